"""Spans in a Moses corpus: finding the source's in its translation, and the tokens they cover."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ..core.errors import ConfigError
from ..core.text import Span, Text, Token
from ..masking.styles import Style, find_style

# Where a word, a path or a file name goes on. Thai and CJK have no spaces to tell by.
_LETTER = r"[^\W\u0e00-\u109f\u2e80-\U0010ffff]"
_INSIDE = re.compile(rf"(?<={_LETTER})[./]?{_LETTER}|(?<={_LETTER}[./]){_LETTER}")


def closed_style(name: str | None) -> Style:
    """A style whose placeholders recur, so that a model that is trained on them knows them all."""
    style = find_style(name or "numbered")
    if style.has_ids:
        raise ConfigError(
            f"the style {name} differs from line to line, so Moses cannot learn it; "
            "give one with {n}, such as numbered"
        )
    return style


def pair_spans(source: Text, target: Text) -> None:
    """Keep the source's spans that the target has too. There, each is the `origin` of a span."""
    target.spans = []
    taken = bytearray(len(target.string))
    places: dict[str, Iterator[int]] = {}  # a repeated wording goes on from its last place
    # The longest first, so that `/usr` does not take the place of `ls /usr`.
    for span in sorted(source.spans, key=lambda span: span.start - span.end):
        options = span.translations
        for wording in sorted(options, key=options.__getitem__, reverse=True) or [source[span]]:
            waiting = places.setdefault(wording, _places(wording, target.string))
            start = next((at for at in waiting if 1 not in taken[at : at + len(wording)]), None)
            if start is not None:
                taken[start : start + len(wording)] = b"\1" * len(wording)
                target.spans.append(Span(start, start + len(wording), span.kind, origin=span))
                break
    target.spans.sort(key=lambda span: span.start)
    found = {id(span.origin) for span in target.spans}
    source.spans = [span for span in source.spans if id(span) in found]


def _places(wording: str, string: str) -> Iterator[int]:
    start = -1
    while wording and (start := string.find(wording, start + 1)) >= 0:
        if not (_INSIDE.match(string, start) or _INSIDE.match(string, start + len(wording))):
            yield start


def group_tokens(text: Text) -> list[list[Token]]:
    """The tokens before the first span, in it, after it, and so on."""
    if not text.spans:
        return [text.tokens]
    edges = [edge for span in text.spans for edge in (span.start, span.end)]
    groups: list[list[Token]] = [[] for _ in range(len(edges) + 1)]
    for token in text.tokens:
        first, last = bisect_right(edges, token.start), bisect_left(edges, token.end)
        if first >= last:
            groups[first].append(token)
            continue
        # A span that was found after tokenising may end inside a token.
        cuts = [token.start, *edges[first:last], token.end]
        for at, (start, end) in enumerate(pairwise(cuts), first):
            if form := text.string[start:end].strip():
                groups[at].append(
                    replace(token, start=start, end=end, form=form, lemma=form, senses={})
                )
    return groups
