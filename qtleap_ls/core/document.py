"""Segments, and the batches of them that blocks pass along."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from .errors import ConfigError, InputError, check_choice
from .languages import language_code
from .masked import Masked
from .text import Text

MAX_SEGMENT_LENGTH = 4_000_000

Side = Literal["source", "target"]
State = Literal["new", "draft", "final"]
Severity = Literal["error", "warning", "note"]


class Languages(NamedTuple):
    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Problem:
    """Something about a segment that its owner should hear of.

    `code` names the kind of problem, as `span-lost` does. An error means that the translation is
    wrong or missing, and a warning that it may be; both count as a `guess`. A note does not.
    """

    what: str
    span: str = ""
    guess: bool = True
    code: str = "other"
    severity: Severity = "warning"

    def __post_init__(self) -> None:
        if self.severity == "note" or not self.guess:
            object.__setattr__(self, "severity", "note")
            object.__setattr__(self, "guess", False)


class Accelerator(NamedTuple):
    """The shortcut key of a menu item: `E_xit` is read as `Exit`, with ("_", "x", 1)."""

    marker: str
    key: str
    offset: int | None  # of the key in the source; None if it was appended, as in `保存(_S)`
    splits_word: bool = False  # the file shows that `hard_ware` is `hardware`, and no identifier


class Example(NamedTuple):
    """A person's translation of a similar text, with `…` for what is hidden from engines."""

    source: str
    target: str
    score: float  # how similar, up to 100


@dataclass(slots=True)
class Segment:
    """The unit of translation: a line, a catalog entry or a paragraph."""

    source: Text
    target: Text | None = None
    number: int = 0  # its line in the file that it came from
    context: int = 0  # senses and pronouns look only at neighbours with the same id
    margins: tuple[str, str] = ("", "\n")  # what surrounds it in a text file: BOM, line ending
    alignment: list[tuple[int, int]] = field(default_factory=list)  # source and target tokens
    problems: list[Problem] = field(default_factory=list)
    terms: Mapping[str, str] | None = None  # a glossary for this segment alone
    dialect: str = ""  # of its format strings, in gettext's words: "c", "python", "qt"...
    parsed: bool = False  # its format made spans of its markup, and will escape the rest
    masked: Masked | None = None  # set from Mask until ShowIT
    key: str = ""  # what its file tells it apart by: a msgctxt, or a resource's name
    note: str = ""  # the developer's comment for the translator
    state: State = "new"  # of its target: "draft" is a machine's or in doubt, "final" a person's
    plural: bool = False  # it is one of the further forms of a message, such as "%d files"
    accelerator: Accelerator | None = None  # taken out of the source, and marked in the target
    msgid: str = ""  # its whole message as a PO file spells it; a NUL comes before any plural
    msgstrs: tuple[str, ...] = ()  # likewise a person's translation of that, in each plural form
    examples: Callable[[], list[Example]] | None = None  # searches a memory for near matches


@dataclass(slots=True)
class Document:
    """A batch of segments, cut only between contexts."""

    segments: list[Segment]
    source_language: str
    target_language: str = ""

    def __post_init__(self) -> None:
        self.source_language = language_code(self.source_language)
        if self.target_language:
            self.target_language = language_code(self.target_language)
        for segment in self.segments:
            if len(segment.source.string) > MAX_SEGMENT_LENGTH:
                raise InputError(
                    f"segment {segment.number} is over the limit of {MAX_SEGMENT_LENGTH:,} "
                    "characters; split it"
                )

    @classmethod
    def from_strings(
        cls, strings: Iterable[str], source_language: str, target_language: str = ""
    ) -> Document:
        """A document with a segment for each string, each in a context of its own."""
        if isinstance(strings, str):
            raise ConfigError("give a list of strings, not one string")
        segments = [Segment(Text(string), None, n, n) for n, string in enumerate(strings, 1)]
        return cls(segments, source_language, target_language)

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.segments)

    def contexts(self) -> Iterator[list[Segment]]:
        """The runs of segments that belong together."""
        return (list(run) for _, run in groupby(self.segments, attrgetter("context")))

    def texts(self, side: Side = "source") -> list[Text]:
        """One side of every segment."""
        if check_choice("side", side, ("source", "target")) == "source":
            return [segment.source for segment in self.segments]
        targets = [segment.target for segment in self.segments if segment.target is not None]
        if len(targets) < len(self.segments):
            raise ConfigError("the document is not translated yet; put Translate before this")
        return targets

    def language(self, side: Side = "source") -> str:
        return self.source_language if side == "source" else self.target_language

    @property
    def languages(self) -> Languages:
        return Languages(self.source_language, self.target_language)

    @property
    def translations(self) -> list[str]:
        return [text.string for text in self.texts("target")]
