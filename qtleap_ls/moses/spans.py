"""Spans in a Moses corpus: finding the source's in its translation, and the tokens they cover."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import pairwise

from ..core.errors import ConfigError
from ..core.find import find_spans
from ..core.text import Text, Token
from ..masking.styles import Style, find_style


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
    target.spans = find_spans(source, Text(target.string), any_wording=True)
    found = {id(span.origin) for span in target.spans}
    source.spans = [span for span in source.spans if id(span) in found]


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
