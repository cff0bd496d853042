"""Mapping a job over a stream of shards: here, on local processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from typing import Any

from .job import Job, Result


def map_shards(
    job: Job[Result],
    shards: Iterable[Any],
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool | None = None,
    weigh: Callable[[Any], int] | None = None,
) -> Generator[Result, None, None]:
    """The job's result for each shard, in order, and as soon as it is ready.

    Shards are plain data, and are read only a little ahead. With `resume`, which is the default
    on a cluster, results are kept until the stream ends, so a stopped run does not repeat them.
    With `weigh`, which gives a shard's size in bytes, a worker gets many shards at a time.
    Workers stop when the generator ends or is closed.
    """
    if resume is None:
        resume = bool(scheduler)
    if jobs == 1 and not scheduler and not resume:
        yield from job.build()(shards)
        return
    from .driver import drive

    yield from drive(job, shards, jobs, scheduler, resume, weigh)
