"""Finding what people have done to a page since its lock file was written."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from zlib import crc32

from .alignment import align, similarity
from .records import Record, Unit
from .units import join, units_of

_WORD = re.compile(r"\w+")
_SAME_PARAGRAPH = 0.6  # the similarity of a person's text to a draft of the same source
_NEAREST = 20  # how many additions a draft is compared with
_SHORTEST_SENTENCE = 4  # words; a shorter text may be the same in both languages


@dataclass
class Edits:
    """`order` has the records that are in the output, as it has them. The rest is news."""

    order: list[Record]
    added: list[Unit] = field(default_factory=list)
    deleted: list[Record] = field(default_factory=list)
    unsure: list[Record] = field(default_factory=list)
    reverted: list[Record] = field(default_factory=list)
    drafts: dict[Record, str] = field(default_factory=dict)  # what someone has now corrected


def checksum(record: Record) -> int:
    return crc32(record.translation.encode())


def find_edits(records: list[Record], page: list[Unit]) -> Edits:
    """Give each record the units that the page now has for it, and mark it if they are new.

    `records` are those that the page had, in its order.
    """
    old = units_of(records)
    if join(old) == join(page):
        return Edits(list(records))
    owners = [owner for r in records for owner in [r] * len(r.target) + [None] * len(r.added)]
    edits = Edits([])
    new_owners: dict[int, Record] = {}
    unsure: set[Record] = set()
    for link in align(old, page, [*map(_key, old)], [*map(_key, page)]):
        own = list(dict.fromkeys(filter(None, (owners[at] for at in link.old))))
        # Text that joins several paragraphs, or one and a note, cannot be taken apart again.
        if link.unsure or len({owners[at] for at in link.old}) > 1:
            unsure.update(record for record in own if record.source.is_prose)
        for at in link.new:
            if own:
                new_owners[at] = own[0]
            elif not link.old:
                edits.added.append(page[at])
            page[at].outdated = link.is_equal and old[link.old[0]].outdated

    before = {record: record.translation for record in records}
    for record in records:
        record.target, record.added = [], []
    for at, unit in enumerate(page):
        owner = new_owners.get(at)
        if owner and not owner.target:
            edits.order.append(owner)
        last = edits.order[-1]
        if owner is last:
            last.target += [*last.added, unit]
            last.added = []
        else:
            last.added.append(unit)

    for record in records:
        if record in unsure and not record.unsure:
            record.unsure = True
            edits.unsure.append(record)
        if record.translation != before[record]:
            if record.state == "draft" and not record.unsure:
                edits.drafts[record] = before[record]
            record.state, record.moved = "corrected", False
            if not record.target and not record.unsure:
                edits.deleted.append(record)
            elif record.target and checksum(record) == record.before:
                edits.reverted.append(record)
    return edits


def has_same_changes(correction: str, old_draft: str, new_draft: str) -> bool:
    """Whether a correction is of the new source: it has gained and lost the words that drafts have.

    From `Tür zu` to `Tor zu`, that holds for `Das Tor zu`, and not for `Die Tür zu`.
    """
    own, old, new = (
        Counter(_WORD.findall(t.casefold())) for t in (correction, old_draft, new_draft)
    )
    changed = (new - old) + (old - new)
    return bool(new - old) and all(own[word] == new[word] for word in changed)


def claim_additions(added: list[Unit], new: list[Record]) -> list[Record]:
    """Give new records the additions that already translate them. Return the other paragraphs."""
    # One fence is like another, so lines of markup count only if all are there.
    markup = Counter(record.translation for record in new if not record.source.is_prose)
    has_markup = markup <= Counter(unit.words for unit in added)
    others = []
    for record in new:
        scores = [_likeness(record, unit) for unit in added[:_NEAREST]]
        if max(scores, default=0) >= _SAME_PARAGRAPH and (record.source.is_prose or has_markup):
            own = added.pop(scores.index(max(scores)))
            record.state = record.state if own.words == record.translation else "corrected"
            record.target = [own]
        elif record.source.is_prose:
            others.append(record)
    return others


def _likeness(record: Record, unit: Unit) -> float:
    if record.source.is_prose and unit.is_prose and not unit.outdated:
        return similarity(record.translation, unit.words)
    return record.translation == unit.words


def without_duplicates(records: list[Record], source: list[Record]) -> list[Record]:
    """A merge in git may leave two records of one unit. The one that the page lacks goes."""
    spare = Counter(record.identity for record in records)
    spare.subtract(record.identity for record in source)
    present, kept = {record.identity for record in records if record.target}, []
    for record in records:
        if record.target or spare[record.identity] <= 0 or record.identity not in present:
            kept.append(record)
        else:
            spare[record.identity] -= 1
    return kept


def adopt(source: list[Record], page: list[Unit]) -> tuple[list[Record], Edits]:
    """Records for a page that is taken to translate this source. What it lacks gets none."""
    records = [Record(source=one.source, target=[one.source], state="copied") for one in source]
    edits = find_edits(records, page)
    for record in records:
        if record.state == "copied" and record.source.is_prose:
            is_copied = is_copied_sentence(record.source, record.target[0])
            record.state = "untranslated" if is_copied else "corrected"
    return [record for record in records if record.target], Edits(edits.order, unsure=edits.unsure)


def is_copied_sentence(source: Unit, target: Unit) -> bool:
    return source.words == target.words and len(source.words.split()) >= _SHORTEST_SENTENCE


def _key(unit: Unit) -> Hashable:
    return unit.words
