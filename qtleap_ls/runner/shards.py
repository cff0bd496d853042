"""Mapping a job over a stream of shards: here, on local processes, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any

from .job import Job, Result

if TYPE_CHECKING:
    from .rounds import Rounds


def map_shards(
    job: Job[Result],
    shards: Iterable[Any],
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool | None = None,
    rounds: Rounds | None = None,
) -> Generator[Result, None, None]:
    """The job's result for each shard, in order, and as soon as it is ready.

    Shards are plain data, and are read only a little ahead. With `resume`, which is the default
    on a cluster, results are kept until the stream ends, so a stopped run does not repeat them.
    With `rounds`, a worker gets many shards at a time.
    Workers stop when the generator ends or is closed.
    """
    if resume is None:
        resume = bool(scheduler)
    if jobs == 1 and not scheduler and not resume:
        yield from job.build()(shards)
        return
    from .driver import drive

    yield from drive(job, shards, jobs, scheduler, resume, rounds)
