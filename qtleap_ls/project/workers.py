"""Translating a stream of shards: here, on several processes, or on a cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..core.document import Document
from ..core.scenario import Scenario
from ..formats.lines import Context
from ..runner.job import Job
from ..runner.rounds import Rounds
from ..runner.shards import map_shards
from ..translate.block import is_command
from .shards import Settings, Shard, TranslatedShard, run_pipeline


def translate_shards(
    shards: Iterable[Shard], settings: Settings, jobs: int, scheduler: str | None, live: bool
) -> Iterator[TranslatedShard]:
    """The translation of each shard, in order. `live` input may pause."""
    if jobs == 1 and not scheduler:
        return worker(*settings)(shards)
    config: dict[str, Any] = settings._asdict()
    job = Job(f"{__name__}:worker", config, TranslatedShard, streams=True)
    # A command is started for each stream of shards, and may take long to load.
    restarts = is_command(settings.scenario.split("Translate")[1].options.get("engine"))
    return map_shards(
        job, shards, jobs, scheduler, rounds=Rounds(_size, live) if restarts else None
    )


def worker(
    scenario: Scenario, languages: tuple[str, str], context: Context | None
) -> Callable[[Iterable[Shard]], Iterator[TranslatedShard]]:
    pipeline = scenario.pipeline()
    pipeline.process(Document([], *languages))  # a wrong catalog fails before an engine starts
    return lambda shards: run_pipeline(pipeline, shards, languages, context)


def _size(shard: Shard) -> int:
    if not shard.is_whole:
        return len(shard.text)
    return os.path.getsize(shard.path) if shard.data is None else len(shard.data)
