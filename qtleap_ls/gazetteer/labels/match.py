"""A stretch of text that may be a label, and joining neighbouring ones (D5.7 section 4.2)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from ...core import kinds
from ...core.text import Span

if TYPE_CHECKING:
    from ..lexicon import LexiconEntry


class LabelMatch(Struct, gc=False):
    """A candidate label. `evidence` holds the features that make up its score."""

    start: int
    end: int
    score: float
    evidence: dict[str, float]
    id: str = ""
    translations: dict[str, float] = {}
    entry: LexiconEntry | None = None
    cue: str = ""  # the word that says what kind of control it is
    won: bool = False

    def span(self) -> Span:
        return Span(self.start, self.end, kinds.LABEL, self.score, self.translations)


def collapse(string: str, members: Iterable[Span]) -> Span:
    """One span for consecutive labels. Its translation keeps what stands between them."""
    first, *rest = members
    if not rest:
        return first
    wording, end = _wording(string, first), first.end
    for member in rest:
        wording += string[end : member.start] + _wording(string, member)
        end = member.end
    score = first.score + sum(member.score for member in rest)
    return Span(first.start, end, first.kind, score, {wording: 1.0})


def _wording(string: str, span: Span) -> str:
    return next(iter(span.translations), string[span.start : span.end])
