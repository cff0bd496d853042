"""A page's source as records, and what the format and the engine are to do for the new ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, repeat

from msgspec.structs import replace

from ...formats.documents import File
from ..shards import Given, TranslatedShard, Work
from .carry_over import carried_over
from .records import Record
from .units import cut, newline_of, trimmed


@dataclass(slots=True)
class _Place:
    """A unit's line, and the indices of its part and its segments."""

    line: int
    part: int | None = None
    segments: list[int] = field(default_factory=list)


class PageSource:
    """Each of its `records` starts as a copy of the source. With no file, it is an empty page."""

    def __init__(self, file: File | None) -> None:
        parts = list(file.layout.parts()) if file and file.layout else []
        self.text = "".join([part.raw for part in parts]).replace("\r\n", "\n")
        self.newline = newline_of(parts)
        self.encode = file.layout.encode if file and file.layout else str.encode
        self.records: list[Record] = []
        self._places: dict[Record, _Place] = {}
        self._segments = file.segments if file else []
        self._given: dict[int, Given] = {}
        indices = {id(segment): at for at, segment in enumerate(self._segments)}
        for segment in self._segments:
            segment.target = segment.source
        for unit, line, at in cut(parts):
            place = _Place(line, at)
            if at is not None and (write := parts[at].write):
                # As it is written, it shows what else it depends on, such as links to a heading.
                words = replace(unit, text=trimmed(write())).words
                unit = replace(unit, text=words).with_segments(unit.strings)
                place.segments = [indices[id(segment)] for segment in parts[at].segments]
            self.records.append(record := Record(source=unit, target=[unit], state="copied"))
            self._places[record] = place

    def line(self, record: Record) -> int:
        return self._places[record].line

    def work(self, new: list[Record], earlier: Mapping[Record, Record], whole: bool) -> Work | None:
        """The `new` records are to be written. The others are only their neighbours."""
        parts = [at for record in new if (at := self._places[record].part) is not None]
        if not (parts or whole):
            return None
        for record in set(self.records).difference(new):
            targets = chain(record.target_segments, repeat(record.translation))
            for at, target in zip(self._places[record].segments, targets, strict=False):
                self._given[at] = Given(target, is_final=True)
        for record in new:
            if old := earlier.get(record):
                indices = self._places[record].segments
                found = carried_over(old, [self._segments[at] for at in indices])
                self._given.update((indices[at], given) for at, given in found)
        missing = sum(len(self._places[record].segments) for record in new) - self.count_given(new)
        return Work(self._given, missing, parts, whole)

    def count_given(self, records: list[Record]) -> int:
        return sum(at in self._given for record in records for at in self._places[record].segments)

    def fill(self, record: Record, done: TranslatedShard) -> None:
        """Give a new record what was written for it."""
        place = self._places[record]
        if place.part is None:
            return
        given = {at: self._given[at] for at in place.segments if at in self._given}
        unit = replace(record.source, text=trimmed(done.parts[place.part]))
        strings = [given[at].target if at in given else done.targets[at] for at in place.segments]
        record.target = [unit.with_segments([" ".join(string.split()) for string in strings])]
        record.state = "corrected" if any(one.is_final for one in given.values()) else "draft"
        if not done.untranslated.isdisjoint(place.segments):
            record.state = "untranslated"
