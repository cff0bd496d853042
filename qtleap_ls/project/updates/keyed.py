"""Updating an app's catalog. Its format patches the output, and the lock file has its sources."""

import os
from dataclasses import replace

from ...core.document import Languages, Segment
from ...core.errors import InputError
from ...core.files import InMemory
from ...formats.apps.common.history import History, Recorded
from ...formats.apps.common.messages import Keyed, Message, segments_of
from ...formats.apps.common.paths import slot_for
from ...formats.documents import File
from ...formats.languages import language_named, same_language
from ..shards import Given, TranslatedShard, Work
from .base import Mode, Outcome, Task, Update
from .output import Output
from .records import Record, Unit


class KeyedUpdate(Update):
    is_bilingual = True  # it may be its own gazetteer; `_check_output` guards the source

    def __init__(
        self, task: Task, file: File, found: Output, languages: Languages, mode: Mode
    ) -> None:
        super().__init__(task, found, languages)
        if _keyed(file).languages == 1 and found.data:
            self._check_output(mode)
        self._source = file
        known = {record.key: record for record in found.lock.records} if found.lock else {}
        had_texts = any(record.state != "copied" for record in known.values())
        if had_texts and not file.segments and mode != "overwrite":  # as after a failed export
            fix = f"it has no messages; export it again, or give --overwrite to empty {task.output}"
            raise InputError.at(task.source, None, fix)
        self._history = _history(list(known.values()))
        self._given: dict[int, Given] = {}
        self._patches = bool(found.data) and mode != "overwrite"
        old = (
            self._read(found.data, self._history)
            if self._patches or (found.data and known)
            else None
        )
        self._file = old if old and self._patches else file
        self._messages = _keyed(self._file).messages
        texts = [at for at, message in enumerate(self._messages) if message.syntax]
        self._places = {message.key: at for at, message in enumerate(self._messages)}
        self._segments = {at: index for index, at in enumerate(texts)}

        self.records = [_record(m, known.get(m.key)) for m in self._messages]
        self.wanted = {at for at in texts if not self.records[at].target}
        self.counts["kept"] = len(texts) - len(self.wanted)
        # A file with all languages has one lock file, where each key starts with its language.
        own = {record.key.partition("/")[0] for record in self.records}
        is_shared = _keyed(file).languages is None
        self._others = [
            r for r in known.values() if is_shared and r.key.partition("/")[0] not in own
        ]
        self._emptied: list[Record] = []
        if old:
            self._find_gone(_keyed(old), known)
        else:
            others = set(self._others)
            self.gone = [r for r in known.values() if r.state == "corrected" and r not in others]
        if mode != "overwrite":
            self._follow_texts()

    def _check_output(self, mode: Mode) -> None:
        """A file with one language would lose that to the translation."""
        source, output = self.task.source, self.task.output
        if os.path.isfile(source) and output.exists() and output.samefile(source):
            raise InputError.at(output, None, "this is the source too; write to another file")
        slot = slot_for(output, self.languages.target)
        is_near = len(slot.below.parts) < 2 and language_named(slot.language, *self.languages)
        is_other = is_near and not same_language(slot.language, self.languages.target)
        if is_other and mode == "update" and not self.found.lock:
            cause = f"its path says {slot.language}, not {self.languages.target}"
            fix = "write to another file, or give --adopt if the path is wrong"
            raise InputError.at(output, None, f"{cause}; {fix}")

    def _read(self, data: bytes, history: History) -> File:
        return _keyed(self._source).with_output(InMemory.of(str(self.found.path), data), history)

    def _find_gone(self, old: Keyed, known: dict[str, Record]) -> None:
        """What leaves the output, as the output has it now."""
        sources = {message.key: message.source for message in old.messages}
        for key, value in old.dropped.items():
            earlier = known.get(key)
            if earlier and earlier.target and earlier.target[0].text == value:
                self.gone.append(earlier)
            elif value != sources.get(key):
                source = earlier.source if earlier else Unit("")
                self.gone.append(
                    Record(key, source=source, target=[Unit(value)], state="corrected")
                )
        if not self._patches:
            self.gone += (_record(m, known.get(m.key)) for m in old.messages if m.translation)
        self.gone = [record for record in self.gone if record.state in ("draft", "corrected")]
        # Someone has emptied these, to have them translated again.
        keys = {self.records[at].key for at in self.wanted} - old.dropped.keys()
        self._emptied = [known[key] for key in known if key in keys and self._patches]

    def _follow_texts(self) -> None:
        """A text that has another key now keeps its translation, which is then a draft."""
        by_text = {record.source.text: record for record in self.gone}
        by_identity = {record.identity: record for record in self.gone}
        for at in sorted(self.wanted) if by_text else ():
            new = self.records[at]
            if record := by_identity.get(new.identity) or by_text.get(new.source.text):
                self.take(at, record, moved=record.key == new.key)
                self.taken.add(record)

    def take(self, at: int, record: Record, moved: bool) -> None:
        value = record.target[0].text
        is_final = record.state == "corrected" and (moved or record.retired)
        self._given[self._segments[at]] = Given(value, is_final, (value,))
        self.records[at].target, self.records[at].state = record.target, record.state
        self.wanted.discard(at)
        self.counts["reused"] += 1

    def as_segment(self, record: Record) -> Segment | None:
        """An earlier translation of one of the keys, without the escapes of its syntax."""
        if (at := self._places.get(record.key, -1)) not in self._segments:
            return None
        accelerator = self._file.segments[self._segments[at]].accelerator
        texts = record.source.text, record.target[0].text
        message = replace(self._messages[at], source=texts[0], translation=texts[1])
        return segments_of([message], accelerator.marker if accelerator else "", {})[0]

    def work(self) -> Work | None:
        if not (self.wanted or self._given):
            return None
        output = (self.found.data, self._history) if self._patches else None
        return Work(self._given, len(self.wanted), output=output)

    def finish(self, done: TranslatedShard | None) -> Outcome:
        data = done.data if done else self._file.render()
        if done:
            for at in self.wanted:
                is_refused = self._segments[at] in done.untranslated
                self.records[at].state = "untranslated" if is_refused else "draft"
            # This shows how the translations were spelled, and that the new file can be read.
            written = self._read(data, _history(self.records, "draft"))
            for at, message in enumerate(_keyed(written).messages):
                if at in self.wanted:
                    self.records[at].target = [Unit(message.translation or message.source)]
        lines = {message.key: message.line for message in self._messages}
        for record in self.gone:
            if record.state == "corrected" and record not in self.taken:
                self.notice_replaced(lines.get(record.key), record)
        records = self.records
        if self._others:  # in an order that does not depend on which language came last
            records = sorted([*records, *self._others], key=lambda r: r.key.partition("/")[0])
        lock = self.lock(records, [*self.gone, *self._emptied])
        if self._others and self.found.lock:
            lock.header.languages = self.found.lock.header.languages
        return Outcome(data, lock, done.problems if done else [])


def _keyed(file: File) -> Keyed:
    assert file.keyed
    return file.keyed


def _history(records: list[Record], state: str = "") -> History:
    return {
        r.key: Recorded(r.source.text, r.target[0].text if r.target else "", state or r.state)
        for r in records
    }


def _record(message: Message, known: Record | None) -> Record:
    """A translation is a person's unless it is as we wrote it, and no one has approved it."""
    record = Record(message.key, source=Unit(message.source))
    if not message.syntax and message.translation in (None, message.source):
        record.target, record.state = [record.source], "copied"
    elif message.translation is not None:
        record.target = [Unit(message.translation)]
        is_ours = known and known.target == record.target and not message.is_approved
        record.state = known.state if known and is_ours else "corrected"
    return record
