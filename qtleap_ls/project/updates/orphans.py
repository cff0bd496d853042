"""Outputs whose sources are gone, and telling which new source each may have been renamed to."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...core.document import Languages
from .base import Task
from .lock import SUFFIX, Lock, output_of, read_lock, source_of
from .output import Output

_SHARED = 0.5  # of its segments, which a renamed file still has


def outputs_in(folder: Path, below: bool) -> Iterator[tuple[Path, Lock]]:
    """Each output that has a lock file here, or also `below`, with only the header of that."""
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if below and name[0] != ".")
        for name in sorted(names):
            if name.startswith(".") and name.endswith(SUFFIX):
                yield output_of(Path(place, name)), read_lock(Path(place, name), only_header=True)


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


def shared_part(lock: Lock, strings: set[str]) -> float:
    """How much of a recorded source is among these segments, or 0 if it is too little to tell."""
    own = {text for record in lock.records if not record.moved for text in record.source.strings}
    shared = len(own & strings)
    return shared / len(own | strings) if shared and shared >= _SHARED * len(own) else 0


def renamed(orphans: list[Output], new: Mapping[Task, set[str]]) -> dict[Task, Output]:
    """For sources that have no lock file, given their segments: the orphan that each was."""
    scores = [
        (score, at, task)
        for at, orphan in enumerate(orphans)
        for task, strings in new.items()
        if orphan.lock
        and orphan.lock.header.format == task.format
        # Either the source alone was renamed, or its output too.
        and bool(orphan.data) != task.output.exists()
        and (score := shared_part(orphan.lock, strings))
    ]
    found: dict[Task, int] = {}
    for _, at, task in sorted(scores, key=lambda entry: -entry[0]):
        if task not in found and at not in found.values():
            found[task] = at
    return {task: orphans[at] for task, at in found.items()}
