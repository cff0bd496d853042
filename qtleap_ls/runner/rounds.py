"""Handing out shards many at a time, for work that is slow to start.

A round is the input that is at hand, up to a limit. Each worker gets an equal share of it.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from .ahead import ReadAhead
from .job import Pool

Weigh = Callable[[Any], int]

SMALLEST_SHARE = 60_000  # bytes: about one shard
LARGEST_SHARE = 64 * SMALLEST_SHARE
_LARGEST_ROUND = 32 * LARGEST_SHARE
_GROWTH = 4
_SECONDS_TO_FILL = 0.2


def gather(shards: ReadAhead[Any], weigh: Weigh, pool: Pool, share: int) -> Iterator[list[Any]]:
    """Rounds in which a worker's share grows from `share` bytes to the largest."""
    for first in shards:
        room, gathered = min(share * pool.size(), _LARGEST_ROUND), []
        for shard in chain([first], shards.within(_SECONDS_TO_FILL)):
            gathered.append(shard)
            if (room := room - weigh(shard)) <= 0:
                break
        yield gathered
        share = min(share * _GROWTH, LARGEST_SHARE)


def deal(shards: list[Any], weigh: Weigh, pool: Pool) -> Iterator[bytes]:
    """Like `pool.submit`, but on all of the workers."""
    shares: list[list[Any]] = [[] for _ in shards[: pool.size()]]
    loads, owners = [0] * len(shares), []
    for shard in shards:
        owners.append(owner := loads.index(min(loads)))
        shares[owner].append(shard)
        loads[owner] += weigh(shard) or 1
    results = list(map(pool.submit, shares))
    # Each is read to its end, since a share may fail after its last result.
    return chain((next(results[owner]) for owner in owners), *results)
