"""The driver: it hands shards to a pool of workers, and gives their results back in order."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from msgspec import msgpack

from .ahead import ReadAhead
from .job import Job, Pool, Result
from .processes import Processes
from .rounds import LARGEST_SHARE, SMALLEST_SHARE, Weigh, deal, gather
from .signature import Signature, check_plain
from .store import Store


def drive(
    job: Job[Result],
    shards: Iterable[Any],
    jobs: int,
    scheduler: str | None,
    resume: bool,
    weigh: Weigh | None,
) -> Iterator[Result]:
    check_plain(job.config)
    signature = Signature.of(job) if scheduler or resume else None
    store = Store(signature.digest) if signature and resume else None
    pool: Pool
    if scheduler and signature:
        from .cluster import Cluster

        pool = Cluster(scheduler, job, signature)
    else:
        pool = Processes(jobs, job)

    with closing(pool), ExitStack() as stack:
        if weigh:
            waiting = stack.enter_context(closing(ReadAhead(shards, 8 * pool.capacity)))
            # Only whole rounds are stored, so a run that may be resumed begins with small ones.
            rounds = gather(waiting, weigh, pool, SMALLEST_SHARE if store else LARGEST_SHARE)
            submit, ahead = partial(deal, weigh=weigh, pool=pool), 1
        else:
            rounds = ([shard] for shard in shards)
            submit, ahead = partial(pool.submit), pool.capacity
        start = partial(store.recall, submit=submit) if store else submit
        decode = msgpack.Decoder(job.returns).decode
        for results in stack.enter_context(closing(ReadAhead(map(start, rounds), ahead))):
            yield from map(decode, results)
    if store:
        store.clear()
