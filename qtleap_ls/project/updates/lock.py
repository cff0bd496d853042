"""The lock file: which part of an output translates which part of its source, as last seen.

It has a line for each record, in the source's order, so git merges it as it merges the source.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from ...core.errors import InputError
from ...core.files import BOM, decode
from ...core.versions import check_version, version_line

VERSION = 1
SUFFIX = ".qtleap.lock"

# Both sides of a conflict are read, but not their common base.
_CONFLICT_MARK = re.compile(r"(?ms)^\|{7}.*?^={7}|^(?:<{7}|={7}|>{7})[^\n]*")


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


class Header(Struct, forbid_unknown_fields=True):
    source: str  # the source's path, from the lock file's folder
    format: str
    languages: tuple[str, str]


@dataclass
class Lock:
    header: Header
    records: list[Record] = field(default_factory=list)
    retired: list[Record] = field(default_factory=list)

    def encode(self) -> bytes:
        lines = [version_line("lock", VERSION).encode(), json.encode(self.header)]
        for record in *self.records, *self.retired:
            if record.source.is_prose:
                lines.append(b"")  # git merges changes only if a line lies between them
            is_copy = record.state == "copied" and record.target == [record.source]
            lines.append(json.encode(replace(record, target=[]) if is_copy else record))
        # msgspec leaves out a default string only if it is the very same object.
        return b"\n".join([*lines, b""]).replace(rb',"space":"\n\n"', b"")


def lock_path(output: Path) -> Path:
    """Hidden, so that a site generator does not publish it."""
    return output.with_name(f".{output.name}{SUFFIX}")


def output_of(lock: Path) -> Path:
    return lock.with_name(lock.name[1:].removesuffix(SUFFIX))


def source_from(output: Path, source: str) -> str:
    """How an output's lock file names its source."""
    return Path(os.path.relpath(source, output.parent)).as_posix() if source != "-" else source


def source_of(output: Path, header: Header) -> Path:
    return Path(os.path.abspath(output.parent / header.source))


def read_lock(path: Path, only_header: bool = False) -> Lock:
    lines = _lines(path)
    number = 2
    try:
        number, line = next(lines, (number, ""))
        lock = Lock(json.decode(line, type=Header))
        for number, line in () if only_header else lines:  # noqa: B007
            if not line.startswith('{"source":"'):  # the other branch's header
                record = json.decode(line, type=Record)
                if record.state == "copied" and not record.target:
                    record.target = [record.source]
                (lock.retired if record.retired else lock.records).append(record)
    except DecodeError as error:
        raise damaged(path, number) from error
    return lock


def damaged(path: Path, line: int | None = None) -> InputError:
    fix = "restore it, or delete it and give --adopt"
    return InputError.at(path, line, f"this lock file is damaged; {fix}")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    text = decode(path.read_bytes(), str(path)).removeprefix(BOM)
    text = _CONFLICT_MARK.sub(lambda mark: "\n" * mark[0].count("\n"), text)
    lines = ((n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    if not (first := next(lines, (1, ""))[1]).startswith("# qtleap lock"):
        raise damaged(path)
    check_version(path, first, "lock", VERSION)
    return ((number, line) for number, line in lines if line != first)
