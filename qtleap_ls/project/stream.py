"""Translating one file to standard output, or text to a file that is simply replaced."""

import os
from collections import Counter
from collections.abc import Callable
from io import BufferedIOBase

from ..core.document import Problem
from ..core.progress import track
from .shards import Settings, shards_of
from .workers import translate_shards


def translate_stream(
    source: str,
    format: str | None,
    out: BufferedIOBase,
    settings: Settings,
    jobs: int,
    scheduler: str | None,
    on_problems: Callable[[int, list[Problem]], None],
) -> Counter[str]:
    """Return the counts of its segments."""
    counts = Counter[str]()
    shards = shards_of(source, format, settings.context)
    live = not os.path.isfile(0 if source == "-" else source)
    results = translate_shards(shards, settings, jobs, scheduler, live)
    for done in track(results, "segments translated", lambda done: done.counts["translated"]):
        for line, problems in done.problems:
            on_problems(line, problems)
        out.write(done.data)
        out.flush()
        counts.update(done.counts)
        counts["flagged"] += sum(any(p.guess for p in found) for _, found in done.problems)
    return counts
