"""Reading an output that has no layout: what each of its translations is of, and whose it is."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from ...core.document import Segment
from ...core.errors import InputError
from ...formats.documents import File
from ...masking.pieces import cut
from .alignment import align
from .base import NoRecordError
from .edits import is_copied_sentence
from .records import Record, Unit


def record_of(segment: Segment) -> Record:
    """Its translation is a person's until a lock file says otherwise, and `unsure` if a draft."""
    text = segment.source.string
    record = Record(key=segment.key, plural=segment.plural, source=Unit(text), state="corrected")
    record.msgid = "" if segment.msgid == text else segment.msgid
    if segment.target:
        is_spelled = segment.msgstrs not in ((), (segment.target.string,))
        msgstrs = list(segment.msgstrs) if is_spelled else None
        record.target = [Unit(segment.target.string, segments=msgstrs)]
        record.unsure = segment.state == "draft"
    return record


def read_translations(
    output: File,
    source: File,
    known: list[Record],
    path: Path,
    adopt: bool,
    bilingual: bool,
) -> list[Record]:
    """A record for each translation of the output. `known` are those of its lock file."""
    if bilingual:
        found = [record_of(segment) for segment in output.segments if segment.target]
    else:
        found = list(_values(output, source, known, path, adopt))
    states = {(record.identity, record.translation): record.state for record in known}
    for record in found:
        # Only a format that merges is trusted to tell a person's translation from a draft.
        if record.unsure or not output.merge:
            record.state = states.get((record.identity, record.translation), "corrected")
    return [record for record in found if record.translation and record.state != "untranslated"]


def outdated_lines(output: File, known: list[Record]) -> dict[int, bool]:
    """For the lines that the lock file can judge: whether the draft there is another message's."""
    identities = {record.identity for record in known}
    translations = {record.translation for record in known}
    verdicts: dict[int, bool] = {}
    for segment in output.segments:
        record = record_of(segment)
        if segment.state != "draft" or record.identity in identities:
            verdicts[segment.number] = False
        elif record.translation in translations:
            verdicts.setdefault(segment.number, True)
    return verdicts


def is_bilingual(file: File, load: Callable[[bytes], File]) -> bool:
    """Whether it holds sources beside their translations, which shows once it has some."""
    if file.merge or any(segment.target for segment in file.segments):
        return True
    for segment in file.segments:
        segment.target = cut(segment.source, 0, len(segment.source.string))
    filled = load(file.render())
    for segment in file.segments:
        segment.target = None
    return any(segment.target for segment in filled.segments)


def _values(
    output: File, source: File, known: list[Record], path: Path, adopt: bool
) -> Iterator[Record]:
    """The translations of a file that has one language, and so gives them as its sources."""
    values = [Unit(segment.source.string) for segment in output.segments]
    current = list(map(record_of, source.segments))
    texts = {record.source.text for record in current}
    if not known and all(value.text in texts for value in values):
        return  # a copy of the source
    if all(segment.key for segment in output.segments):
        origins = _by_key(output.segments, known, current)
    elif not (known or adopt):
        raise NoRecordError(str(path))
    else:
        origins = _by_place(values, known or current, path)
    for origin, value in zip(origins, values, strict=True):
        if known or not is_copied_sentence(origin.source, value):
            yield replace(origin, target=[value], state="corrected", unsure=False)


def _by_key(segments: list[Segment], known: list[Record], current: list[Record]) -> list[Record]:
    waiting: dict[tuple[str, bool], deque[Record]] = defaultdict(deque)
    for record in *known, *current:
        waiting[record.key, record.plural].append(record)
    queues = ((segment, waiting[segment.key, segment.plural]) for segment in segments)
    return [queue.popleft() if queue else Record(segment.key) for segment, queue in queues]


def _by_place(values: list[Unit], records: list[Record], path: Path) -> list[Record]:
    old = [(record.target or [record.source])[0] for record in records]
    links = align(old, values, [unit.words for unit in old], [unit.words for unit in values])
    if any(len(link.old) != 1 or len(link.new) != 1 for link in links):
        cause = "segments were added, split or deleted here, which an update of this format"
        raise InputError.at(path, None, f"{cause} cannot follow; undo that, or give --overwrite")
    return [records[link.old[0]] for link in sorted(links, key=lambda link: link.new)]
