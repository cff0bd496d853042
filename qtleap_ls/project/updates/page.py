"""Updating a page: the changes of its source are applied to the output, unit by unit."""

from collections import defaultdict

from msgspec.structs import replace

from ...core.document import Languages, Problem
from ...formats.documents import File
from ..shards import TranslatedShard, Work
from .alignment import align
from .arrangement import arrange, in_frame_of, loses_markup, reframed
from .base import Mode, Outcome, Task, Update
from .edits import (
    Edits,
    checksum,
    claim_additions,
    has_same_changes,
    without_duplicates,
)
from .lock import Lock
from .output import Output
from .page_output import PageOutput
from .page_source import PageSource
from .records import Record, Unit
from .units import join, units_of

_LEFT = "this may translate an earlier source, and is still in the output; correct or delete it"
_NOTICES = {
    "output-deleted": "its translation was deleted from the output, and stays so",
    "output-reverted": "the output has the translation of its earlier wording again",
    "match-unsure": "cannot tell where its translation starts and ends; check the output",
    "changed-together": "its translation seems to have been changed with it, and stays; check it",
    "added-twice": "the output had new text here too; delete one if they say the same",
}


class PageUpdate(Update):
    """With no `file`, the source is gone, and what the output has can only move elsewhere."""

    def __init__(
        self, task: Task, file: File | None, found: Output, languages: Languages, mode: Mode
    ) -> None:
        super().__init__(task, found, languages)
        self._source = PageSource(file)
        self.records = self._source.records
        self._output = PageOutput(found, self._source, task.format, languages.target, mode)
        old, self._edits = self._output.records, self._output.edits
        self._places: dict[Record, Record] = {}  # the old record whose place a new one has
        self._earlier: dict[Record, Record] = {}  # the old record that a new one has come from
        self._later: dict[Record, Record] = {}  # the reverse; several may have been joined
        self._carried: set[Record] = set()  # old records that have moved within the page
        self._discarded: list[Record] = []
        self._is_new = mode == "overwrite" or not (old and (found.data or any(map(_is_own, old))))
        if self._is_new:
            ends = [self.records[0], self.records[-1]]
            self._edits, self._places = Edits(ends), {end: end for end in ends}
            self._discarded, self.wanted = old, set(range(1, len(self.records) - 1))
        else:
            self._compare(without_duplicates(old, self.records))

    @property
    def has_own_work(self) -> bool:
        """Whether the output has text of a person's that has found no other place."""
        left = (old for old in self._edits.order if not (old.moved or old in self.taken))
        return bool(self.found.data) and any(map(_is_own, left))

    def lock_as_orphan(self) -> Lock:
        """If the page stays, its lock says what has moved, so that no later run takes it again."""
        assert self.found.lock
        if not self.has_own_work:
            return self.lock([], self.gone)
        for record in self.taken:
            record.moved = True
        self.found.lock.order = self._edits.order
        return self.found.lock

    def _compare(self, old: list[Record]) -> None:
        """Find each unit of the source among the old records."""
        units = [[record.source for record in side] for side in (old, self.records)]
        keys = [[record.identity for record in side] for side in (old, self.records)]
        gone = []
        for link in align(units[0], units[1], keys[0], keys[1]):
            if link.old and link.new:
                was, now = old[link.old[0]], self.records[link.new[0]]
                self._earlier[now] = was
                self._later.update((old[at], now) for at in link.old)
                if not link.moved:
                    self._places[now] = was
                if link.is_equal and was.state != "untranslated":
                    self._keep(now, was, link.moved)
                    self.counts["kept"] += len(now.source.strings)
                    continue
                if not (was.target or now.source.is_prose):  # a line of code that was deleted
                    now.target, now.state = [], "corrected"
                    continue
            gone += link.old
            self.wanted.update(link.new)
        self.gone = [old[at] for at in sorted(gone)]
        for record in set(self._edits.reverted).intersection(self.gone):
            record.state = "draft"  # git has put back both files, so it is no correction of this

    def take(self, at: int, record: Record, moved: bool) -> None:
        self.wanted.remove(at)
        self._keep(self.records[at], record, moved or record.retired)
        self.counts["reused"] += len(record.source.strings)

    def _keep(self, new: Record, old: Record, moved: bool) -> None:
        new.target, new.state = reframed(old, new.source), old.state
        new.unsure, new.before = old.unsure, old.before
        if old.target and loses_markup(old, new.source):
            lost = Record(target=[Unit(join(old.target).strip())], state="corrected")
            self._later[lost] = new
            self._discarded.append(lost)
        if moved:
            new.added = list(old.added)
            self._carried.add(old)
            if old.unsure:
                self._notice(new, "match-unsure")

    def _new_records(self) -> list[Record]:
        return [self.records[at] for at in sorted(self.wanted)]

    def work(self) -> Work | None:
        is_whole = self._is_new and len(self.wanted) == len(self.records) - 2
        work = self._source.work(new := self._new_records(), self._earlier, is_whole)
        self.counts["reused"] += self._source.count_given(new)
        return work

    def finish(self, done: TranslatedShard | None) -> Outcome:
        for record in self._new_records() if done else ():
            assert done
            self._source.fill(record, done)
            if (old := self._places.get(record)) and old.target and old.source.is_prose:
                self._replace(old, record)
        self._find_added_twice()
        leaving = self._leaving()
        for old in (self._carried | self.taken).intersection(self._edits.order):
            old.added = []
        order = arrange(self._edits.order, self.records, self._places)
        text = join(units_of(order))
        data = done.data if done and done.data else None
        if data is None and (text != self._output.text or not self.found.data):
            data = self._output.encode(text)
        self._notice_edits()
        problems = [*(done.problems if done else ())]
        for record in self.records:
            if left := [unit.words for unit in record.added if unit.outdated]:
                warnings = [Problem(_LEFT, words, code="old-text-left") for words in left]
                problems.append((self._source.line(record), warnings))
        lock = self.lock(self.records, leaving)
        lock.order = order
        return Outcome(data, lock, problems)

    def _replace(self, old: Record, new: Record) -> None:
        """Put a new translation in an old one's place, unless a person has already done that."""
        draft = self._edits.drafts.get(old) if new.state == "draft" else None
        is_same = _says_the_same(old, new)
        if draft and not is_same and has_same_changes(old.translation, draft, new.translation):
            self._keep(new, old, moved=False)
            self._notice(new, "changed-together")
        else:
            new.target = in_frame_of(old, new)
            new.before = 0 if old.unsure or is_same else checksum(old)

    def _find_added_twice(self) -> None:
        """Text may be new at one place of both files, as when a person has translated it too."""
        new, fresh = set(self._new_records()), set(map(id, self._edits.added))
        runs: dict[Record, list[Record]] = defaultdict(list)
        anchor = self._edits.order[0]
        for record in self.records:
            if (old := self._places.get(record)) and old.target:
                anchor = old
            elif record in new and anchor.added and anchor not in self.taken:
                runs[anchor].append(record)
        for anchor, run in runs.items():
            others = claim_additions(anchor.added, run)
            if any(id(unit) in fresh and unit.is_prose for unit in anchor.added):
                for record in others[:1]:
                    self._notice(record, "added-twice")

    def _leaving(self) -> list[Record]:
        """The old records that leave the page. Text that may be another's too stays in it."""
        leaving = []
        for old in *self.gone, *self._discarded:
            new = self._later.get(old)
            if old in self.taken:
                leaving.append(replace(old))
            elif old.unsure and old.state == "corrected" and not self._is_new:
                left = [replace(unit, outdated=True) for unit in old.target]
                if left and old is self._edits.order[1]:
                    left[0].space = "\n\n"
                old.added = [*left, *old.added]
                if new and not left:
                    self._notice(new, "match-unsure")
            elif not (new and _says_the_same(old, new)):
                leaving.append(replace(old, added=old.added if self._is_new else []))
                if old.state == "corrected" and old.target:
                    self.notice_replaced(self._source.line(new) if new else None, old)
        return leaving

    def _notice_edits(self) -> None:
        edits, gone = self._edits, set(self.gone)
        for code, records in (
            ("output-deleted", edits.deleted),
            ("output-reverted", edits.reverted),
            ("match-unsure", edits.unsure),
        ):
            for old in records:
                if old.source.is_prose and old not in gone and (new := self._later.get(old)):
                    self._notice(new, code)

    def _notice(self, record: Record, code: str) -> None:
        self.notice(self._source.line(record), code, _NOTICES[code], record.source.text)


def _is_own(record: Record) -> bool:
    return record.state == "corrected" or bool(record.added)


def _says_the_same(old: Record, new: Record) -> bool:
    words = [" ".join(record.target_segments).split() for record in (old, new)]
    return words[0] == words[1] != [] or old.translation == new.translation
