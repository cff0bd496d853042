"""Lines and phrases as arrays of word numbers, so that NumPy works on a whole batch at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from ..lexical.alignment.keys import finder

Array = NDArray[Any]

PAD = 0  # fills a phrase's row after its last word
_MULTIPLIER = np.int64(0x5851F42D4C957F2D)


@dataclass
class Lines:
    """The words of many lines, end to end. Line `n` is `words[starts[n] : starts[n + 1]]`.

    A word's place is its index in `words`, and its position is its index in its line.
    """

    words: Array
    starts: Array

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def line_of(self) -> Array:
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    @cached_property
    def positions(self) -> Array:
        return np.arange(len(self.words)) - self.starts[self.line_of]

    def phrases(self, starts: Array, ends: Array, width: int) -> Array:
        return padded(self.words, starts, ends, width)

    def stretches(self, longest: int) -> tuple[Array, Array]:
        """The start and end of every stretch of a line with up to so many words."""
        remaining = self.lengths[self.line_of] - self.positions
        starts, lasts = ranges(np.arange(len(self.words)), np.minimum(remaining, longest))
        return starts, lasts + 1

    def around(self, places: Array, offsets: Array) -> Array:
        """A row for each place: the words at these offsets from it, or padding outside its line."""
        positions = self.positions[places, None] + offsets
        is_inside = (positions >= 0) & (positions < self.lengths[self.line_of[places], None])
        return np.where(is_inside, self.words.take(places[:, None] + offsets, mode="clip"), PAD)


@dataclass
class Lookup:
    """Numbers or rows by their keys, which are sorted."""

    keys: Array
    values: Array

    @classmethod
    def of(cls, keys: Array, values: Array) -> "Lookup":
        order = np.argsort(keys)
        return cls(keys[order], values[order])

    def __getitem__(self, keys: Array) -> Array:
        """The value of each key, and zero for one that is missing."""
        return np.asarray(self._or_zero.take(self._find(keys), axis=0))

    @cached_property
    def _find(self) -> Callable[[Array], Array]:
        return finder(self.keys)

    @cached_property
    def _or_zero(self) -> Array:
        zero = np.zeros((1, *self.values.shape[1:]), self.values.dtype)
        return np.concatenate([self.values, zero])


def padded(values: Array, starts: Array, ends: Array, width: int) -> Array:
    """A row for each stretch of the values."""
    places = starts[:, None] + np.arange(width)
    return np.where(places < ends[:, None], values.take(places, mode="clip"), PAD)


def extend(hashes: Array | int, words: Array) -> Array:
    """The hash of each phrase with one more word. That of no words is 0."""
    extended = (hashes + words) * _MULTIPLIER
    return np.asarray(extended ^ (extended >> 29))


def hash_rows(rows: Array) -> Array:
    """The hash of each row, whose zeros do not count."""
    hashes = np.zeros(len(rows), np.int64)
    for column in rows.T:
        hashes = np.where(column == PAD, hashes, extend(hashes, column))
    return hashes


def hash_together(*arrays: Array) -> Array:
    hashes: Any = 0
    for array in arrays:
        hashes = extend(hashes + 1, array)
    return np.asarray(hashes)


def ranges(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Every number of each range, after the index of its range.

    Starts of 5 and 9, with lengths of 2 and 1, give `[0, 0, 1]` and `[5, 6, 9]`.
    """
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]


def equal_pairs(left: Array, right: Array) -> tuple[Array, Array]:
    """The two indices of every pair of equal numbers."""
    order = np.argsort(right, kind="stable")
    first, last = (right[order].searchsorted(left, side) for side in ("left", "right"))
    owners, at = ranges(first, last - first)
    return owners, order[at]


def best_of_each(groups: Array, scores: Array, count: int) -> Array:
    """The indices of the `count` highest scores of each group; by group, and the best first."""
    # One sort of integers, with the scores in the lower half, is much faster than `lexsort`.
    order = np.argsort(
        (groups.astype(np.int64) << 32) - (scores * 4096).astype(np.int64), kind="stable"
    )
    ordered = groups[order]
    is_kept = np.ones(len(order), bool)
    is_kept[count:] = ordered[count:] != ordered[:-count]
    return order[is_kept]


def near_best(groups: Array, scores: Array, margin: float) -> Array:
    """Whether each score is within the margin of the highest of its group."""
    highest = np.full(groups.max() + 1, -np.inf, scores.dtype)
    np.maximum.at(highest, groups, scores)
    return np.asarray(scores > highest[groups] - margin)


@contextmanager
def one_thread() -> Iterator[None]:
    """Our matrices are small, so further threads of BLAS would only spin."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


_thread_pools = cache(ThreadpoolController)


def within(flags: Array, starts: Array, ends: Array) -> Array:
    """The sum of each stretch."""
    sums = np.append(0, np.cumsum(flags))
    return np.asarray(sums[ends] - sums[starts])


def filled(partners: Array) -> Array:
    """Each -1 replaced by the next number that is not, or else by the last of all."""
    places = np.where(partners >= 0, np.arange(len(partners)), len(partners) - 1)
    return np.asarray(partners[np.minimum.accumulate(places[::-1])[::-1]])


def run_starts(groups: Array) -> Array:
    """The index at which each run of equal numbers starts."""
    return np.flatnonzero(np.diff(groups, prepend=-1))
