"""Finding a source's spans in a translation that was not made from placeholders."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from . import kinds
from .orthography.inflection import find_term
from .orthography.scripts import UNSPACED
from .text import Span, Text

# A position inside a word, a path or a file name. Thai and CJK have no spaces, so none counts.
_LETTER = rf"[^\W{UNSPACED}]"
_INSIDE = rf"(?<={_LETTER})[./]?{_LETTER}|(?<={_LETTER}[./]){_LETTER}"

Places = Iterator[tuple[int, int]]


def find_spans(
    source: Text,
    target: Text,
    spans: Iterable[Span] | None = None,
    *,
    language: str = "",
    any_wording: bool = False,
) -> list[Span]:
    """A span of the target for each of the source's `spans` that it has, with that as `origin`.

    No two share a place, with each other or with the spans that the target has already. Given the
    target's `language`, a term may be inflected; all else must be there exactly, and not inside a
    longer word. With `any_wording`, a span's less likely translations count too.
    """
    taken = bytearray(len(target.string))
    for span in target.spans:
        taken[span.start : span.end] = b"\1" * (span.end - span.start)
    searches: dict[tuple[str, str, bool], Places] = {}  # each goes on from its last place
    found: dict[int, Span] = {}

    def places(span: Span) -> Places:
        inflects = language if span.kind == kinds.TERM else ""
        is_glued = _cuts_a_word(source.string, span.start, span.end)  # as the `%d` of `%dpx` is
        for wording in _wordings(source, span, any_wording):
            search = wording, inflects, is_glued
            for start, end in searches.setdefault(search, _search(target.string, *search)):
                if 1 not in taken[start:end]:
                    yield start, end

    # The longest first, so that `/usr` does not take the place of `ls /usr`.
    for span in sorted(source.spans if spans is None else spans, key=lambda s: s.start - s.end):
        if place := next(places(span), None):
            taken[slice(*place)] = b"\1" * (place[1] - place[0])
            found[id(span)] = Span(*place, span.kind, origin=span.origin or span)
            if partner := found.get(id(span.partner)):
                partner.pair_with(found[id(span)])
    return sorted(found.values(), key=lambda span: span.start)


def _wordings(source: Text, span: Span, any_wording: bool) -> Iterator[str]:
    ranked = sorted(span.translations, key=span.translations.__getitem__, reverse=True)
    if not any_wording:  # a term's alternatives have equal weights, and any will do
        best = [one for one in ranked if span.translations[one] == span.translations[ranked[0]]]
        ranked = best if span.kind == kinds.TERM else best[:1]
    for wording in ranked or [source[span]]:
        yield wording
        if ranked and (escaped := escape(wording, quote=False)) != wording:
            yield escaped  # in a line of markup


def _search(string: str, wording: str, language: str, may_cut: bool) -> Places:
    """Each place of the wording, from the left; in any of its forms, given a language."""
    start = 0
    while language and (place := find_term(string[start:], wording, language)):
        yield start + place[0], start + place[1]
        start += place[1]
    while wording and not language and (start := string.find(wording, start)) >= 0:
        if may_cut or not _cuts_a_word(string, start, start + len(wording)):
            yield start, start + len(wording)
        start += 1


def _cuts_a_word(string: str, start: int, end: int) -> bool:
    inside = re.compile(_INSIDE).match  # on first use, since its classes are slow to compile
    return bool(inside(string, start) or inside(string, end))
