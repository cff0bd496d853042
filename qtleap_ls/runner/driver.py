"""The driver: it hands shards to a pool of workers, and gives their results back in order."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from msgspec import msgpack

from .ahead import ReadAhead
from .job import Job, Pool, Result
from .processes import Processes
from .rounds import LARGEST_SHARE, SMALLEST_SHARE, Rounds, Submit
from .signature import Signature, check_plain
from .store import Store


def drive(
    job: Job[Result],
    shards: Iterable[Any],
    jobs: int,
    scheduler: str | None,
    resume: bool,
    rounds: Rounds | None,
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

    def workers() -> int:
        return store.most_workers(pool.size()) if store else pool.size()

    with closing(pool), ExitStack() as stack:
        submit: Submit = pool.submit
        if rounds:
            waiting = stack.enter_context(closing(ReadAhead(shards, 8 * pool.capacity)))
            # Only whole rounds are stored, so a run that may be resumed begins with small ones.
            batches = rounds.gather(waiting, workers, SMALLEST_SHARE if store else LARGEST_SHARE)
            submit = partial(rounds.distribute, workers=workers, submit=submit)
        else:
            batches = ([shard] for shard in shards)
        if store:
            submit = partial(store.submit_missing, submit=submit)
        started = ReadAhead(map(submit, batches), 1 if rounds else pool.capacity)
        decode = msgpack.Decoder(job.returns).decode
        for results in stack.enter_context(closing(started)):
            yield from map(decode, results)
    if store:
        store.clear()
