"""Cutting a page into units, which joined give its text back."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...formats.documents import Part
from .records import Record, Unit

_SPACE = " \t\r\n\f"
_LINE = re.compile(r"((?:[ \t]*+\n)*+)([^\n]*+)")
_CLOSING = re.compile(r"(?:[ \t]*+</[^<>]*+>)*+")


class Cut(NamedTuple):
    """A unit, with its line and the index of its part. A line of markup has no part."""

    unit: Unit
    line: int
    part: int | None = None


def cut(parts: list[Part]) -> Iterator[Cut]:
    """The units, with LF for each line ending, between two empty ones for the start and end."""
    line, pending = 1, [Cut(Unit("", "", segments=[]), 1)]
    markup: list[str] = []
    for at, part in enumerate([*parts, Part("")]):
        raw = part.raw.replace("\r\n", "\n")
        if not (part.write and raw.strip(_SPACE)) and at < len(parts):
            markup.append(raw)
            continue
        text = raw.strip(_SPACE)
        before, _, after = raw.partition(text) if text else ("", "", "")
        between = "".join([*markup, before])
        if pending[-1].part is not None:
            # The rest of its line, unless the next unit stands there too.
            ends_line = "\n" in between or at == len(parts)
            tail = between.partition("\n")[0] if ends_line else _closing(between)
            pending[-1].unit.tail, between = tail, between[len(tail) :]
        *lines, (space, head) = _lines(between)
        if at == len(parts) and head.strip():
            lines, space, head = [*lines, (space, head)], "", ""
        for gap, row in lines:
            line += gap.count("\n")
            indent, content, trail = row.partition(row.strip() or row)
            pending.append(Cut(Unit(content, gap, indent, trail, segments=[]), line))
        yield from pending
        line += space.count("\n")
        strings = [segment.source.string for segment in part.segments]
        unit = Unit(text, space, head, margin=part.margin).with_segments(strings)
        pending, markup = [Cut(unit, line, at if at < len(parts) else None)], [after]
        line += text.count("\n")
    yield from pending


def units_of(records: Iterable[Record]) -> list[Unit]:
    return [unit for record in records for unit in (*record.target, *record.added)]


def join(units: Iterable[Unit]) -> str:
    return "".join([unit.space + unit.head + unit.text + unit.tail for unit in units])


def newline_of(parts: list[Part]) -> str:
    """The line ending that most lines have."""
    text = "".join([part.raw for part in parts])
    return "\r\n" if 2 * text.count("\r\n") > text.count("\n") else "\n"


def trimmed(text: str) -> str:
    """A part's text as a unit has it."""
    return text.replace("\r\n", "\n").strip(_SPACE)


def _closing(markup: str) -> str:
    return next(_CLOSING.finditer(markup))[0]


def _lines(text: str) -> list[tuple[str, str]]:
    """Each line with the line breaks and blank lines before it. The last one may be empty."""
    lines: list[tuple[str, str]] = _LINE.findall(text)
    return lines[:-1] or lines
