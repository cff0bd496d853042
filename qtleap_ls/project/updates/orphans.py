"""Outputs whose sources are gone, and telling which new source each may have been renamed to."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ...core.document import Languages
from ...core.errors import InputError
from ...core.files import LOCK_SUFFIX
from .base import Task
from .lock import Lock, output_of, read_lock, source_of
from .output import Output

_SHARED = 0.5  # of its segments, which a renamed file still has


def outputs_in(folder: Path, below: bool) -> Iterator[tuple[Path, Lock]]:
    """Each output that has a lock file here, or also `below`, with only the header of that."""
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if below and name[0] != ".")
        for name in sorted(names):
            if name.startswith(".") and name.endswith(LOCK_SUFFIX):
                with suppress(InputError):  # a damaged one stops only its own output's update
                    yield output_of(lock := Path(place, name)), read_lock(lock, only_header=True)


def find_orphans(
    source: Path | None, folder: Path, languages: Languages, in_use: set[Path]
) -> Iterator[Output]:
    """Those in and below a folder that came from the folder `source`; or else all right in it."""
    for output, lock in outputs_in(folder, below=bool(source)):
        origin = source_of(output, lock.header)
        is_ours = not source or origin.is_relative_to(os.path.abspath(source))
        is_gone = lock.header.source != "-" and not origin.exists() and output not in in_use
        if is_ours and is_gone and lock.header.languages == languages:
            yield Output.read(output)


def is_like(lock: Lock, strings: set[str]) -> bool:
    """Whether a source with these segments can be a later version of the recorded one."""
    own = _strings(lock)
    return len(own & strings) >= max(1, _SHARED * len(own))


def renamed(orphans: list[Output], new: Mapping[Task, set[str]]) -> dict[Task, Output]:
    """For sources that have no lock file, given their segments: the orphan that each was."""
    having: dict[str, list[Task]] = defaultdict(list)
    for task, strings in new.items():
        for string in strings:
            having[string].append(task)
    scores = []
    for at, orphan in enumerate(orphans):
        assert orphan.lock
        own = _strings(orphan.lock)
        for task, count in Counter(task for string in own for task in having[string]).items():
            is_alike = count >= _SHARED * len(own) and orphan.lock.header.format == task.format
            # Either the source alone was renamed, or its output too.
            if is_alike and bool(orphan.data) != task.output.exists():
                is_namesake = task.output.name == orphan.path.name
                scores.append((count / len(own | new[task]), is_namesake, task, at))
    found: dict[Task, Output] = {}
    taken: set[int] = set()
    for _, _, task, at in sorted(scores, reverse=True):
        if task not in found and at not in taken:
            found[task] = orphans[at]
            taken.add(at)
    return found


def _strings(lock: Lock) -> set[str]:
    return {text for record in lock.records if not record.moved for text in record.source.strings}
