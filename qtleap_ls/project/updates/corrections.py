"""Corrections that have left their outputs, as entries of the run's memory."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...core.document import Languages
from ...core.errors import InputError
from ...core.files import InMemory, lock_path
from ...core.text import Text
from ...formats.documents import PAGES, find_format
from ...translate.memory.entries import Correction, StoredText
from .base import Update
from .keyed import KeyedUpdate
from .records import Record, Unit


def old_corrections(updates: Iterable[Update]) -> Iterator[Correction]:
    """Those that lock files keep, and then those whose sources have just changed or gone."""
    for update in updates:
        file, format = str(lock_path(update.task.output)), update.task.format
        for record in *update.retired, *update.gone:
            is_sure = record.state == "corrected" and record.target and not record.unsure
            if not is_sure or record in update.taken or not record.source.words:
                continue
            if format in PAGES:
                yield from _of_page(file, record, format, update.languages)
            elif not isinstance(update, KeyedUpdate):
                yield _of_message(file, record, is_po=format == "po")
            elif (old := update.as_segment(record)) and old.target:
                texts = StoredText.of(old.source), StoredText.of(old.target)
                yield Correction(file, *texts, old.key, old.plural, parsed=old.parsed)


def _of_page(file: str, record: Record, format: str, languages: Languages) -> Iterator[Correction]:
    sources = _texts(record.source, format, languages)
    targets = [text for unit in record.target for text in _texts(unit, format, languages)]
    if len(sources) == 1 < len(targets) == len(record.target):  # a paragraph that was split
        whole = Unit(record.translation, segments=[" ".join(record.target_segments)])
        targets = _texts(whole, format, languages)
    if len(sources) == len(targets):
        for source, target in zip(sources, targets, strict=True):
            yield Correction(file, StoredText.of(source), StoredText.of(target), parsed=True)


def _texts(unit: Unit, format: str, languages: Languages) -> list[Text]:
    """A unit's segments. The lock file has no spans, so the format finds them again."""
    words = [string.split() for string in unit.strings]
    # The heading `1. Install` would be a list without its `#`.
    for text in unit.words, unit.head.lstrip() + unit.words + unit.tail:
        with suppress(InputError):
            segments = find_format(format).read(InMemory.of("", text.encode()), languages).segments
            if [segment.source.string.split() for segment in segments] == words:
                return [segment.source for segment in segments]
    return []


def _of_message(file: str, record: Record, is_po: bool) -> Correction:
    source, target = record.source.text, record.target[0]
    texts = StoredText(source, ()), StoredText(" ".join(u.text for u in record.target), ())
    correction = Correction(file, *texts, record.key, record.plural)
    if is_po:
        msgstrs = tuple(target.segments or [target.text])
        return correction._replace(msgid=record.msgid or source, msgstrs=msgstrs)
    return correction
