"""What an update knows of each unit of a page, and of each message of a catalog."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace


class Unit(Struct, omit_defaults=True, gc=False):
    """A paragraph, heading or cell, or else a line of markup, which has no `segments`.

    `\\n\\n## Setup ##` has the `space` `\\n\\n`, the `head` `## ` and the `tail` ` ##`.
    """

    text: str
    space: str = "\n\n"
    head: str = ""
    tail: str = ""
    margin: str = ""  # what starts each further line
    segments: list[str] | None = None  # None if its words are its one segment
    outdated: bool = False  # it was left in the output, though it may translate an earlier source

    @property
    def words(self) -> str:
        """Its text, however it is wrapped."""
        text = self.text.replace("\n" + self.margin.rstrip(), "\n") if self.margin else self.text
        return " ".join(text.split())

    @property
    def strings(self) -> list[str]:
        return [self.words] if self.segments is None else self.segments

    @property
    def is_prose(self) -> bool:
        return self.segments != []

    def with_segments(self, strings: list[str]) -> "Unit":
        return replace(self, segments=None if strings == [self.words] else strings)


class Record(Struct, omit_defaults=True, eq=False):
    """A unit or a message of the source, and what the output has for it.

    msgid: as a PO file spells it, if that is not its text. Its target's `segments` are the msgstrs.
    target: several units if a person split it, and none if they deleted it.
    added: what a person wrote after it.
    unsure: its target may hold more or less than its translation.
    before: a checksum of the translation that its earlier wording had.
    moved: its source file is gone, and another output has taken it over.
    retired: it has left the output, and is kept since it is a person's work.
    """

    key: str = ""
    plural: bool = False
    msgid: str = ""
    source: Unit = msgspec.field(default_factory=lambda: Unit(""))
    target: list[Unit] = []
    added: list[Unit] = []
    state: Literal["draft", "corrected", "untranslated", "copied"] = "draft"
    unsure: bool = False
    before: int = 0
    moved: bool = False
    retired: bool = False

    @property
    def identity(self) -> tuple[object, ...]:
        source = self.source
        segments = None if source.segments is None else tuple(source.segments)
        return self.key, self.plural, self.msgid, source.text, segments

    @property
    def translation(self) -> str:
        return " ".join(unit.words for unit in self.target)

    @property
    def target_segments(self) -> list[str]:
        return [string for unit in self.target for string in unit.strings]
