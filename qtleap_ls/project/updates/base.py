"""What the update of a page and that of a catalog have in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ...core.document import Languages, Problem
from ...core.errors import InputError
from ..shards import TranslatedShard, Work
from .lock import Header, Lock, source_from
from .output import Output
from .records import Record

# What to do with an output: "adopt" is an update that accepts a page with no lock file.
Mode = Literal["update", "adopt", "overwrite"]


class Task(NamedTuple):
    source: str
    output: Path
    format: str


class NoRecordError(InputError):
    """An output exists, and nothing says what it translates."""


@dataclass
class Outcome:
    """`data` is None if the output stays as it is. Each problem has a line of the source."""

    data: bytes | None
    lock: Lock
    problems: list[tuple[int, list[Problem]]] = field(default_factory=list)


class Update(ABC):
    """The plan for one output. It is made, offered other files' translations, and then finished.

    records: one for each unit or message of the source.
    wanted: the indices of those that have no translation yet.
    gone: the output's records whose sources are not in this file any more.
    taken: those of `gone` that have a place again, here or in another file.
    notices: what to tell of people's work, by the line of the source.
    counts: of segments that are "kept" and "reused".
    """

    is_bilingual = False  # the output holds its sources too, so it may be the source itself

    def __init__(self, task: Task, found: Output, languages: Languages) -> None:
        self.task, self.found, self.languages = task, found, languages
        self.records: list[Record] = []
        self.wanted: set[int] = set()
        self.gone: list[Record] = []
        self.taken: set[Record] = set()
        self.retired = list(found.lock.retired) if found.lock else []
        self.notices: list[tuple[int, Problem]] = []
        self.counts: Counter[str] = Counter()

    @abstractmethod
    def take(self, at: int, record: Record, moved: bool) -> None:
        """Give a wanted record the translation of another, which has `moved` here or is copied."""

    @abstractmethod
    def work(self) -> Work | None:
        """What the format and the engine have to do, if anything."""

    @abstractmethod
    def finish(self, done: TranslatedShard | None) -> Outcome: ...

    def notice(self, line: int, code: str, what: str, text: str) -> None:
        self.notices.append((line, Problem(what, text, code=code, severity="note")))

    def notice_replaced(self, line: int | None, record: Record) -> None:
        """Show a correction that leaves the output, with the line of its new source if any."""
        if line is None:
            what = "this correction has left the output; the lock file keeps it"
            self.notice(0, "correction-removed", what, record.translation)
        else:
            what = (
                "this correction was replaced, since its source has changed; the lock file keeps it"
            )
            self.notice(line, "correction-replaced", what, record.translation)

    def lock(self, records: list[Record], leaving: Iterable[Record]) -> Lock:
        """The new lock. It keeps people's work for good, unless that is back in this output."""
        own = (r for r in leaving if r.target and (r.state == "corrected" or r.added))
        retired = [replace(record, retired=True) for record in own]
        unique = {(r.identity, r.translation): r for r in (*self.retired, *retired)}
        for record in records if unique else ():
            unique.pop((record.identity, record.translation), None)
        source = source_from(self.task.output, self.task.source)
        return Lock(Header(source, self.task.format, self.languages), records, [*unique.values()])
