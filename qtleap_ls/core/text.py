"""A string and its annotations: spans, tokens and sentences, all as offsets into the string."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from . import kinds


@dataclass(slots=True)
class Span:
    """A stretch of text to keep from the engine.

    `translations` maps each wording to its weight; with none, the text is kept as it is.
    `noun` is the length of the words after it that say what it is, as " tab" in "the Font tab".
    The two ends of a tag pair are each other's `partner`. In a restored translation,
    `origin` is the source's span that this one renders.
    """

    start: int
    end: int
    kind: str
    score: float = 0.0
    translations: dict[str, float] = field(default_factory=dict)
    noun: int = 0
    partner: Span | None = field(default=None, repr=False, compare=False)
    origin: Span | None = field(default=None, repr=False, compare=False)

    def pair_with(self, other: Span) -> None:
        self.partner, other.partner = other, self

    def unpair(self) -> None:
        if self.partner:
            self.partner.partner = None
            self.partner = None


@dataclass(slots=True)
class Token:
    """A word, with CoNLL-U's field names; an empty field is one that nothing has filled.

    `head` indexes the text's tokens, and is None for a root. `senses` and `supersenses` map
    identifiers to probabilities, the likeliest first. `antecedent` may lie in an earlier
    segment of the same context, and `rivals` are the nouns that were nearly as likely.
    A collapsed multiword keeps its words in `parts`.
    """

    start: int
    end: int
    form: str
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: dict[str, str] = field(default_factory=dict)
    head: int | None = None
    deprel: str = ""
    deps: str = ""
    misc: dict[str, str] = field(default_factory=dict)
    senses: dict[str, float] = field(default_factory=dict)
    supersenses: dict[str, float] = field(default_factory=dict)
    antecedent: Token | None = field(default=None, repr=False, compare=False)
    rivals: tuple[Token, ...] = field(default=(), repr=False, compare=False)
    parts: tuple[Token, ...] = ()


@dataclass(slots=True)
class Sentence:
    """The tokens from index `start` up to `end`.

    `comments` are its CoNLL-U comment lines. `extra_rows` are its multiword-token ranges and
    empty nodes, kept verbatim so that a file is written back whole.
    """

    start: int
    end: int
    comments: list[str] = field(default_factory=list)
    extra_rows: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Text:
    """One side of a segment. Its spans are in order and never overlap."""

    string: str
    spans: list[Span] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    guessed: bool = False  # its tags or its tree are a model's, and not given

    def __getitem__(self, stretch: Span | Token) -> str:
        return self.string[stretch.start : stretch.end]

    def wording(self, span: Span) -> str:
        """What the translation should say for a span: its best translation, or its own text."""
        if options := span.translations:
            return (
                max(options, key=options.__getitem__) if len(options) > 1 else next(iter(options))
            )
        return self.string[span.start : span.end]

    def add_spans(self, candidates: Iterable[Span], *, merge: bool = False) -> None:
        """Add the candidates that win their place, as `settle` decides."""
        self.spans = settle(self, candidates, merge=merge)


def settle(text: Text, candidates: Iterable[Span], *, merge: bool = False) -> list[Span]:
    """The spans that a text has once the candidates are added. All overlaps are decided here.

    The text's own spans win, but for the two cases of `_replaces`. Among candidates, the higher
    score wins, then the longer, then the leftmost. With `merge`, no candidate loses: those that
    overlap become one, and it keeps its parts outside the text's own spans.
    """
    candidates = [*candidates]
    spans = text.spans + candidates
    if len(spans) > 1:
        spans.sort(key=_start)
    end = 0
    for span in spans:
        if span.start < end or span.start >= span.end:
            break
        end = span.end
    else:
        return spans

    candidates = [span for span in candidates if span.start < span.end]
    if merge:
        parts = [part for span in _merged(candidates) for part in _uncovered_parts(text, span)]
        return sorted(text.spans + parts, key=_start)

    candidates.sort(key=lambda span: (-span.score, span.start - span.end, span.start))
    taken = bytearray(max(map(_end, spans)))
    winners: list[Span] = []
    replaced: set[int] = set()
    for span in candidates:
        earlier = _overlapped(text, span)
        is_free = taken.find(1, span.start, span.end) < 0
        if is_free and all(_replaces(text, span, other) for other in earlier):
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            winners.append(span)
            replaced.update(map(id, earlier))
        else:
            span.unpair()
    return sorted([span for span in text.spans if id(span) not in replaced] + winners, key=_start)


def _replaces(text: Text, new: Span, old: Span) -> bool:
    """Whether a candidate wins over a span that the text already has."""
    if new.kind == kinds.BREAK:
        return bool(old.translations)  # the translation would drop the line break
    if new.kind != kinds.LABEL or not new.translations:
        return False
    # A label wins over a part of it: `PDF`, which its translation keeps, or the term `export`,
    # in `Export as PDF`. A label that scores 1 or less is too doubtful to overrule a term.
    is_part = new.start <= old.start and old.end <= new.end and text[old] != text[new]
    return is_part and (
        text[old] in text.wording(new) or (old.kind == kinds.TERM and new.score > 1)
    )


def _overlapped(text: Text, span: Span) -> list[Span]:
    """Those of the text's spans that share a character with this one."""
    first = bisect_right(text.spans, span.start, key=_end)
    return text.spans[first : bisect_left(text.spans, span.end, first, key=_start)]


def _merged(spans: list[Span]) -> list[Span]:
    """Join spans that overlap. The longest names the kind, and of equal ones the first."""
    merged: list[Span] = []
    longest = 0
    for span in sorted(spans, key=_start):
        length = span.end - span.start
        if not merged or span.start >= merged[-1].end:
            merged.append(span)
            longest = length
            continue
        merged[-1].end = max(merged[-1].end, span.end)
        if length > longest:
            merged[-1].kind, longest = span.kind, length
    return merged


def _uncovered_parts(text: Text, span: Span) -> list[Span]:
    """The parts of a span that lie outside the text's spans, and are more than white space."""
    if not (earlier := _overlapped(text, span)):
        return [span]
    span.unpair()
    gaps = zip([span.start, *map(_end, earlier)], [*map(_start, earlier), span.end], strict=True)
    return [Span(start, end, span.kind) for start, end in gaps if text.string[start:end].strip()]


def apply_edits(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    """The text with some stretches replaced. They must be in order, and not overlap."""
    return "".join(edited(text, edits))


def edited(text: str, edits: Iterable[tuple[int, int, str]], done: int = 0) -> Iterator[str]:
    """The same in parts, from offset `done` on."""
    for start, end, new in edits:
        yield text[done:start]
        yield new
        done = end
    yield text[done:]


_start, _end = attrgetter("start"), attrgetter("end")
