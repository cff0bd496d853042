"""The lock file: which part of an output translates which part of its source, as last seen.

It has a line for each record, in the source's order, so git merges it as it merges the source.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, convert, json, to_builtins
from msgspec.structs import asdict, replace

from ...core.errors import InputError
from ...core.files import BOM, LOCK_SUFFIX, decode
from ...core.versions import check_version, version_line
from .records import Record, Unit

VERSION = 1

# Both sides of a conflict are read, but not their common base.
_CONFLICT_MARK = re.compile(r"(?ms)^\|{7}.*?^={7}|^(?:<{7}|={7}|>{7})[^\n]*")


_PARAGRAPH, _LINE_OF_MARKUP = Unit(""), Unit("", "\n", segments=[])


class Header(Struct, forbid_unknown_fields=True):
    source: str  # the source's path, from the lock file's folder
    format: str
    languages: tuple[str, str]


@dataclass
class Lock:
    """`records` are in the source's order. `order` has a page's as the output has them."""

    header: Header
    records: list[Record] = field(default_factory=list)
    retired: list[Record] = field(default_factory=list)
    order: list[Record] = field(default_factory=list)

    def encode(self) -> bytes:
        lines = [version_line("lock", VERSION).encode(), json.encode(self.header)]
        moves = _moves(self.records, self.order)
        for record in *self.records, *self.retired:
            if record.source.is_prose:
                lines.append(b"")  # git merges changes only if a line lies between them
            after = {"after": moves[record]} if record in moves else {}
            lines.append(json.encode(_fields(record) | after))
        return b"\n".join([*lines, b""])


def output_of(lock: Path) -> Path:
    return lock.with_name(lock.name[1:].removesuffix(LOCK_SUFFIX))


def source_from(output: Path, source: str) -> str:
    """How an output's lock file names its source."""
    return Path(os.path.relpath(source, output.parent)).as_posix() if source != "-" else source


def source_of(output: Path, header: Header) -> Path:
    return Path(os.path.abspath(output.parent / header.source))


def read_lock(path: Path, only_header: bool = False) -> Lock:
    lines = _lines(path)
    number, moves = 2, dict[Record, int]()
    try:
        number, line = next(lines, (number, ""))
        lock = Lock(json.decode(line, type=Header))
        for number, line in () if only_header else lines:  # noqa: B007
            fields = json.decode(line, type=dict[str, Any])
            if "languages" not in fields:  # as the other branch's header has
                after = convert(fields.pop("after", 0), int)
                record = _record(fields)
                (lock.retired if record.retired else lock.records).append(record)
                moves[record] = after
    except (DecodeError, KeyError, TypeError) as error:
        raise damaged(path, number) from error
    lock.order = _order(lock.records, moves)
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


def _fields(record: Record) -> dict[str, Any]:
    """A unit of the translation has only what differs from its source. Copied markup has none."""
    source = record.source
    fields: dict[str, Any] = to_builtins(replace(record, target=[], added=[]))
    if record.state == "copied" and record.target == [source]:
        del fields["source"], fields["state"]
        fields["copy"] = _differences(source, _LINE_OF_MARKUP)
    else:
        fields["source"] = _differences(source, _PARAGRAPH)
        target = [_differences(unit, source) for unit in record.target]
        fields["target"] = target[0] if len(target) == 1 else target
    if record.added:
        fields["added"] = [_differences(unit, _PARAGRAPH) for unit in record.added]
    return fields


def _record(fields: dict[str, Any]) -> Record:
    added = [_unit(one, _PARAGRAPH) for one in fields.pop("added", [])]
    if "copy" in fields:
        source = _unit(fields.pop("copy"), _LINE_OF_MARKUP)
        fields["state"], target = "copied", [source]
    else:
        source, stored = _unit(fields.pop("source"), _PARAGRAPH), fields.pop("target")
        target = [_unit(one, source) for one in (stored if isinstance(stored, list) else [stored])]
    return replace(convert(fields, Record), source=source, target=target, added=added)


def _differences(unit: Unit, base: Unit) -> str | dict[str, Any]:
    """Its text alone, if all else is as in `base`."""
    if replace(base, text=unit.text) == unit:
        return unit.text
    own = {name: value for name, value in asdict(unit).items() if value != getattr(base, name)}
    return {"text": unit.text} | own


def _unit(stored: str | dict[str, Any], base: Unit) -> Unit:
    if isinstance(stored, str):
        return replace(base, text=stored)
    return convert(asdict(base) | stored, Unit)


def _moves(records: list[Record], order: list[Record]) -> dict[Record, int]:
    """Where the output has another record before one than the source has: how far away that is."""
    places = {record: at for at, record in enumerate(r for r in records if r.target)}
    distances = {record: places[before] - places[record] for before, record in pairwise(order)}
    return {record: distance for record, distance in distances.items() if distance != -1}


def _order(records: list[Record], moves: dict[Record, int]) -> list[Record]:
    """The reverse of `_moves`; or the source's order, if a merge in git has upset them."""
    present = [record for record in records if record.target]
    following = {at + (moves[record] or -1): at for at, record in enumerate(present)}
    order, at = [], -1
    while at in following:
        order.append(present[at := following.pop(at)])
    return order if len(order) == len(present) else present
