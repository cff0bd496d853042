"""Putting a page together: the output's own order and markup, with the source's changes applied."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise, takewhile

from msgspec.structs import replace

from .records import Record, Unit


def arrange(
    order: list[Record], records: list[Record], places: Mapping[Record, Record]
) -> list[Record]:
    """The `records` in the page's order. Each gets its units as they are written, with additions.

    order: the old records, as the output has them. What they have `added` stays where it is.
    places: the old record whose place a new one has. The others follow the one before them.
    """
    successors: dict[Record, Record] = {}
    following: dict[Record, list[Record]] = defaultdict(list)
    anchor = order[0]
    for record in (record for record in records if record.target):
        if (old := places.get(record)) and old.target:
            successors[anchor := old] = record
        else:
            following[anchor].append(record)

    page = _Page(records)
    for old in order:
        if own := successors.get(old):
            page.keep(own, old)
        else:
            page.skip(old)
        # A row or an item stays with its table or list. A paragraph comes after a person's note.
        close = list(takewhile(lambda r: r.source.space.count("\n") < 2, following[old]))
        for record in close:
            page.insert(record)
        page.add(old.added)
        for record in following[old][len(close) :]:
            page.insert(record)
    return page.order


def reframed(record: Record, source: Unit) -> list[Unit]:
    """A record's translation, with the markup around it changed as that of its source has."""
    return [_reframed(unit, record.source, source) for unit in record.target]


def in_frame_of(old: Record, new: Record) -> list[Unit]:
    """A new translation, with the markup that a person gave the one that it replaces."""
    head = _merged(old.source.head, old.target[0].head, new.source.head)
    tail = _merged(old.source.tail, old.target[-1].tail, new.source.tail)
    return [replace(new.target[0], head=head, tail=tail)]


def loses_markup(record: Record, source: Unit) -> bool:
    """Whether a person has changed the same markup as the source has, which then wins."""
    old, (first, last) = record.source, (record.target[0], record.target[-1])
    sides = (old.head, first.head, source.head), (old.tail, last.tail, source.tail)
    return any(len({"".join(version.split()) for version in side}) == 3 for side in sides)


def _reframed(unit: Unit, old: Unit, new: Unit) -> Unit:
    if (old.head, old.tail, old.margin) == (new.head, new.tail, new.margin):
        return unit
    head, tail = _merged(old.head, unit.head, new.head), _merged(old.tail, unit.tail, new.tail)
    text = unit.text.replace("\n" + unit.margin, "\n" + new.margin)
    if re.search("[#|]", new.head + new.tail):  # a heading or a cell has one line
        text = re.sub(r"(?<!  )(?<!\\)\n" + re.escape(new.margin), " ", text)
    return replace(unit, text=text, head=head, tail=tail, margin=new.margin)


def _merged(base: str, own: str, new: str) -> str:
    return own if new == base else new


def _widest(*spaces: str) -> str:
    return max(spaces, key=lambda space: space.count("\n"))


class _Page:
    """Records so far. The line breaks before each come from a file that has it after the last."""

    def __init__(self, records: list[Record]) -> None:
        self.order: list[Record] = []
        self._next = dict(pairwise(records))
        self._first_space = records[1].source.space
        self._last = records[0]
        self._skipped: str | None = None  # the widest space since the output's order was left

    def keep(self, record: Record, old: Record) -> None:
        space = old.target[0].space
        if self._skipped is not None:
            space = self._space_for(record, space)
        elif self._follows_last(record):
            space = _merged(old.source.space, space, record.source.space)
        self._put(record, space)
        self._skipped = None

    def skip(self, old: Record) -> None:
        self._skipped = _widest(self._skipped or "", old.target[0].space)

    def insert(self, record: Record) -> None:
        self._put(record, self._space_for(record))
        self._skipped = ""

    def add(self, units: list[Unit]) -> None:
        if units and self._skipped is not None:
            space = _widest(units[0].space, self._skipped) or "\n\n"
            units = list(_spaced(units, self._first_space if self._is_empty() else space))
            self._skipped = None
        self._last.added = [*self._last.added, *units]

    def _is_empty(self) -> bool:
        return len(self.order) == 1 and not self._last.added

    def _follows_last(self, record: Record) -> bool:
        return self._next.get(self._last) is record and not self._last.added

    def _space_for(self, record: Record, in_output: str = "") -> str:
        if self._is_empty():
            return self._first_space
        if self._follows_last(record) or record not in self._next:  # the end of the file
            return record.source.space
        after_last = self._next[self._last].source.space
        return _widest(record.source.space, in_output, self._skipped or "", after_last)

    def _put(self, record: Record, space: str) -> None:
        record.target = list(_spaced(record.target, space))
        self.order.append(record)
        self._last = record


def _spaced(units: list[Unit], space: str) -> Iterator[Unit]:
    yield units[0] if units[0].space == space else replace(units[0], space=space)
    yield from units[1:]
