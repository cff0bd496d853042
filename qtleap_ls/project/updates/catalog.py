"""Updating a file that has no layout: its translations are found by their keys and sources.

The output is its source written anew with them, unless the format can merge the two itself.
"""

import re
from collections.abc import Iterator

from ...core.document import Languages
from ...core.files import InMemory
from ...formats.documents import File, load
from ..shards import Given, TranslatedShard, Work
from .alignment import ALIKE, align
from .base import Mode, Outcome, Task, Update
from .catalog_output import is_bilingual, outdated_lines, read_translations, record_of
from .matching import match
from .output import Output
from .records import Record, Unit

_WORD = re.compile(r"\w+")
_FUZZY = "this translation is marked as in doubt, and is not our draft; it is kept, so check it"


class CatalogUpdate(Update):
    def __init__(
        self, task: Task, file: File, found: Output, languages: Languages, mode: Mode
    ) -> None:
        super().__init__(task, found, languages)
        self._merges, self._merged, self._is_same = bool(file.merge), b"", False
        self._given: dict[int, Given] = {}
        self._discarded: list[Record] = []
        self._lines = {record_of(s).identity: s.number for s in reversed(file.segments)}
        known = found.lock.records if found.lock else []
        old = [record for record in known if record.state == "corrected"]
        dropped = []
        if found.data and (mode != "overwrite" or known):
            existing = self._load(found.data)
            self.is_bilingual = is_bilingual(existing, self._load)
            present = read_translations(
                existing, file, known, found.path, mode == "adopt", self.is_bilingual
            )
            # Another program, such as msgmerge, may have dropped these or given them to others.
            identities = {record.identity for record in present}
            old, dropped = present, [r for r in old if r.identity not in identities]
            if file.merge and mode != "overwrite":
                path = InMemory.of(str(found.path), found.data)
                self._merged = file.merge(path, outdated_lines(existing, known))
                file = existing if self._merged == found.data else self._load(self._merged)
        self.records = list(map(record_of, file.segments))
        self.counts["skipped"] = file.skipped
        self._numbers = [segment.number for segment in file.segments]
        self.wanted = {at for at, segment in enumerate(file.segments) if segment.target is None}
        if mode == "overwrite":
            self.gone = old
        else:
            self._compare(self._without_stale(old, known))
            for record in dropped:
                if record.identity in self._lines:  # it was emptied, so it is not to return
                    self._discard(record, None)
                else:
                    self.gone.append(record)
            self.counts["kept"] = len(self.records) - len(self.wanted)
            self._follow_keys()
        if self._merged:
            self._notice_fuzzy(known)

    def _load(self, data: bytes) -> File:
        return load(InMemory.of(str(self.found.path), data), self.task.format, *self.languages)

    def _without_stale(self, old: list[Record], known: list[Record]) -> list[Record]:
        """A draft that the merge has emptied was the translation of another message."""
        emptied = {self.records[at].identity for at in self.wanted} if self._merged else set()
        stale = {record for record in old if record.unsure and record.identity in emptied}
        translations = {record.translation for record in known}
        for record in old:
            if record in stale and record.translation not in translations:
                self._discard(record, self._lines.get(record.identity))
        return [record for record in old if record not in stale]

    def _discard(self, record: Record, line: int | None) -> None:
        self._discarded.append(Record(record.key, target=record.target, state="corrected"))
        self.notice_replaced(line, record)

    def _compare(self, old: list[Record]) -> None:
        keys = [record.identity for record in old], [record.identity for record in self.records]
        texts = [record.identity for record in self.records if record.source.words]
        self._is_same = bool(self.found.data) and keys[0] == texts
        pairs = match(*keys)
        for at, old_at in pairs.items():
            new, record = self.records[at], old[old_at]
            if not self._merged or at in self.wanted:
                self._give(at, record, record.state == "corrected" and not self._merged)
            elif new.translation == record.translation:
                new.state = record.state
            elif record.state == "corrected":  # the source has a finished translation of its own
                self._discard(record, self._line(at))
        for at in [at for at in self.wanted if not self.records[at].source.words]:
            self._give(at, Record(target=[self.records[at].source]), is_final=False)
        paired = set(pairs.values())
        self.gone = [record for at, record in enumerate(old) if at not in paired]

    def _follow_keys(self) -> None:
        """A message with a new key or accelerator may mean something else, so it is a draft."""
        by_text = {(record.plural, record.source.text): record for record in self.gone}
        for at in sorted(self.wanted) if by_text else ():
            new = self.records[at]
            if record := by_text.get((new.plural, new.source.text)):
                self.take(at, record, moved=False)
                self.taken.add(record)

    def _notice_fuzzy(self, known: list[Record]) -> None:
        seen = {record.identity for record in known}
        for at, record in enumerate(self.records):
            if record.unsure and record.identity not in seen:
                seen.add(record.identity)
                self.notice(self._line(at), "fuzzy", _FUZZY, record.translation)

    def _line(self, at: int) -> int:
        return self._lines.get(self.records[at].identity, 0)

    def take(self, at: int, record: Record, moved: bool) -> None:
        self._give(at, record, record.state == "corrected" and (moved or record.retired))
        self.counts["reused"] += 1

    def _give(self, at: int, record: Record, is_final: bool) -> None:
        self.wanted.discard(at)
        target = record.target[0]
        msgstrs = tuple(target.segments or ()) if record.msgid == self.records[at].msgid else ()
        self._given[at] = Given(target.text, is_final and not record.unsure, msgstrs)
        self.records[at].target, self.records[at].state = record.target, record.state

    def work(self) -> Work | None:
        is_filled = self._merged and not self._given
        if not self.wanted and (is_filled or (self._is_same and not self._merged)):
            return None
        return Work(self._given, len(self.wanted), merged=self._merged)

    def finish(self, done: TranslatedShard | None) -> Outcome:
        data = done.data if done else self._merged or None
        problems = []
        if done:
            lines = {number: self._line(at) for at, number in enumerate(self._numbers)}
            problems = [(lines[number], found) for number, found in done.problems]
            for at in self.wanted:
                self.records[at].target = [Unit(done.targets[at])]
                self.records[at].state = "untranslated" if at in done.untranslated else "draft"
        self._notice_gone()
        records = self.records
        if done and self._merges:  # the format may have spelled them otherwise, or left them out
            records = list(self._read_back(done.data))
        elif done and self.found.data:
            self._keep_other_text(done.data)
        return Outcome(data, self.lock(records, [*self.gone, *self._discarded]), problems)

    def _read_back(self, data: bytes) -> Iterator[Record]:
        states = {record.identity: record.state for record in self.records}
        for segment in self._load(data).segments:
            if (record := record_of(segment)).translation:
                if segment.state == "draft":
                    record.state = states.get(record.identity, "draft")
                yield record

    def _notice_gone(self) -> None:
        """Show each correction that leaves, at the new message that has its key or is like it."""
        old = [r for r in self.gone if r.state == "corrected" and r not in self.taken]
        new = sorted(self.wanted)
        units = [r.source for r in old], [self.records[at].source for at in new]
        links = align(*units, range(len(old)), [None] * len(new)) if old else []
        alike = {
            k.old[0]: new[k.new[0]] for k in links if k.old and k.new and k.similarity >= ALIKE
        }
        by_key = {self.records[at].key: at for at in new}
        for at, record in enumerate(old):
            later = by_key.get(record.key, alike.get(at)) if record.key else alike.get(at)
            self.notice_replaced(None if later is None else self._line(later), record)

    def _keep_other_text(self, data: bytes) -> None:
        """Show the lines that only the old output had, such as a translator's comments."""
        leaving = (f"{r.key} {r.source.text} {r.translation}" for r in self.gone)
        words = set(_WORD.findall(" ".join([data.decode(errors="replace"), *leaving])))
        for line in self.found.data.decode(errors="replace").splitlines():
            if not words.issuperset(_WORD.findall(line)):
                what = (
                    "this line of the output is no translation, and is gone; the lock file has it"
                )
                self.notice(0, "output-line-removed", what, line.strip())
                self._discarded.append(Record(target=[Unit(line.strip())], state="corrected"))
