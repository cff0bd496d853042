"""A string and its annotations: spans, tokens and sentences, all as offsets into the string."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter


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

    def add_spans(self, candidates: Iterable[Span]) -> None:
        """Add the candidates that win their place; spans that are already here always do."""
        self.spans = settle(candidates, self.spans)


def settle(candidates: Iterable[Span], kept: Iterable[Span] = ()) -> list[Span]:
    """Choose spans that do not overlap: the kept ones, then by score, length and position."""
    kept, candidates = [*kept], [*candidates]
    if len(spans := kept + candidates) > 1:
        spans.sort(key=_start)
    end = 0
    for span in spans:
        if span.start < end or span.start >= span.end:
            break
        end = span.end
    else:
        return spans

    candidates.sort(key=lambda span: (-span.score, span.start - span.end, span.start))
    taken = bytearray(max(span.end for span in spans))
    winners = []
    for span in kept + candidates:
        if span.start < span.end and taken.find(1, span.start, span.end) < 0:
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            winners.append(span)
        elif span.partner:
            span.partner.partner = None
    return sorted(winners, key=_start)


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


_start = attrgetter("start")
