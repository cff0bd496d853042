"""Handing out shards many at a time, for work that is slow to start.

A round is the input that is at hand, up to a limit. Each worker gets an equal share of it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from .ahead import ReadAhead

SMALLEST_SHARE = 60_000  # bytes: about one shard
LARGEST_SHARE = 64 * SMALLEST_SHARE
_LARGEST_ROUND = 32 * LARGEST_SHARE
_GROWTH = 4
_SECONDS_TO_FILL = 0.2

Submit = Callable[[list[Any]], Iterator[bytes]]


@dataclass(frozen=True)
class Rounds:
    """`weigh` gives a shard's size in bytes. `live` input may pause, and is not waited for long."""

    weigh: Callable[[Any], int]
    live: bool = True

    def gather(
        self, shards: ReadAhead[Any], workers: Callable[[], int], share: int
    ) -> Iterator[list[Any]]:
        """Rounds in which a worker's share grows from `share` bytes to the largest."""
        for first in shards:
            bytes_left, gathered = min(share * workers(), _LARGEST_ROUND), []
            for shard in chain([first], shards.within(_SECONDS_TO_FILL if self.live else None)):
                gathered.append(shard)
                if (bytes_left := bytes_left - self.weigh(shard)) <= 0:
                    break
            yield gathered
            share = min(share * _GROWTH, LARGEST_SHARE)

    def distribute(
        self, shards: list[Any], workers: Callable[[], int], submit: Submit
    ) -> Iterator[bytes]:
        """Submit an equal share to each worker, and give the results in the shards' order."""
        shares: list[list[Any]] = [[] for _ in shards[: workers()]]
        loads, owners = [0] * len(shares), []
        for shard in shards:
            owners.append(owner := loads.index(min(loads)))
            shares[owner].append(shard)
            loads[owner] += self.weigh(shard) or 1
        results = list(map(submit, shares))
        # Each is read to its end, since a share may fail after its last result.
        return chain((next(results[owner]) for owner in owners), *results)
