"""Giving new text the translations that a run's outputs already have for it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from .base import Update
from .matching import match
from .records import Record


def share_translations(updates: Sequence[Update]) -> None:
    """First what has moved between files, then a file's own past, then a copy from anywhere."""
    if not any(update.wanted for update in updates):
        return
    gone = [(update, record) for update in updates for record in update.gone if _movable(record)]
    wanted = [(update, at) for update in updates for at in sorted(update.wanted)]
    moves = match(
        [_key(update, record) for update, record in gone],
        [_key(update, update.records[at]) for update, at in wanted] if gone else [],
    )
    for new, old in moves.items():
        (update, at), (origin, record) = wanted[new], gone[old]
        update.take(at, record, moved=True)
        origin.taken.add(record)

    copies: dict[Hashable, list[Record]] = defaultdict(list)
    for update in updates:
        kept = (record for at, record in enumerate(update.records) if at not in update.wanted)
        for record in filter(_usable, (*kept, *update.retired)):
            if record.source.is_prose and not record.unsure:
                copies[_key(update, record)].append(record)
    for update in updates if copies or any(update.retired for update in updates) else ():
        own = {record.identity: record for record in update.retired}
        for at in sorted(update.wanted):
            record = update.records[at]
            others = copies.get(_key(update, record), ())
            if found := own.get(record.identity) or _undisputed(others):
                update.take(at, found, moved=False)


def _key(update: Update, record: Record) -> Hashable:
    return update.task.format, record.identity


def _usable(record: Record) -> bool:
    return bool(record.target) and record.state in ("draft", "corrected")


def _movable(record: Record) -> bool:
    """That a person has deleted a paragraph moves with it too."""
    is_deleted = record.source.is_prose and not (record.target or record.unsure)
    return (_usable(record) or is_deleted) and not record.moved


def _undisputed(records: Iterable[Record]) -> Record | None:
    """A correction, unless people have corrected the same text in several ways; or else a draft."""
    corrections, draft = {}, None
    for record in records:
        if record.state == "corrected":
            corrections[record.translation] = record
        else:
            draft = draft or record
    return next(iter(corrections.values())) if len(corrections) == 1 else draft
