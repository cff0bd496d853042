"""Cutting and splicing texts. A piece's spans are copies, whose `origin` is the original."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from operator import attrgetter

from ..core.text import Span, Text, apply_edits

_start = attrgetter("start")


def cut(text: Text, start: int, end: int) -> Text:
    """The text from `start` to `end`, which must not fall inside a span."""
    first, last = (bisect_left(text.spans, at, key=_start) for at in (start, end))
    spans = [_moved(span, -start) for span in text.spans[first:last]]
    return Text(text.string[start:end], _paired(spans))


def splice(text: Text, edits: Iterable[tuple[int, int, Text]]) -> Text:
    """The text with each stretch, given in order, replaced by another text."""
    string, own = text.string, text.spans
    parts: list[str] = []
    spans: list[Span] = []
    done = shift = index = 0
    for start, end, new in edits:
        while index < len(own) and (span := own[index]).start < end:
            if span.start < start:
                spans.append(_moved(span, shift))
            index += 1
        for span in new.spans:
            spans.append(_moved(span, start + shift))
        parts += string[done:start], new.string
        done, shift = end, shift + len(new.string) - (end - start)
    for span in own[index:]:
        spans.append(_moved(span, shift))
    return Text("".join(parts) + string[done:], _paired(spans))


def reveal(text: Text, strings: Mapping[int, str]) -> Text:
    """The text with plain strings in place of some spans, which are given by their index."""
    spans = text.spans
    return splice(text, [(spans[i].start, spans[i].end, Text(strings[i])) for i in sorted(strings)])


def blanked(text: Text, blank: str = "\0") -> str:
    """The string with its spans overwritten, so that a search finds nothing in them."""
    if not text.spans:
        return text.string
    blanks = ((span.start, span.end, blank * (span.end - span.start)) for span in text.spans)
    return apply_edits(text.string, blanks)


def original_of(span: Span) -> Span:
    return span.origin or span


def _moved(span: Span, shift: int) -> Span:
    start, end, origin = span.start + shift, span.end + shift, span.origin or span
    return Span(start, end, span.kind, span.score, span.translations, span.noun, None, origin)


def _paired(spans: list[Span]) -> list[Span]:
    """Copies of tags, paired again where both ends are there."""
    copies = None
    for span in spans:
        if span.origin and span.origin.partner:
            copies = copies or {id(copy.origin): copy for copy in spans}
            span.partner = copies.get(id(span.origin.partner))
    return spans
