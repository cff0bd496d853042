"""Numbering hundreds of millions of integer keys, most of which are repeats.

Sorting and bisecting are slow, so a hash table is tried first. It holds one key in each slot, and
a key that lost its slot to another takes the slow way.
"""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

Int64s = NDArray[np.int64]

_RECENT_BITS = 20
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # the multiplier of Fibonacci hashing
_CHUNK = 1 << 20


def distinct(arrays: Iterable[Int64s]) -> Int64s:
    """The distinct keys, none negative, of many arrays, sorted. Memory grows only with these."""
    recent = np.full(1 << _RECENT_BITS, -1)
    known, waiting, size = np.empty(0, np.int64), [], 0
    for keys in arrays:
        slots = _slots(keys, _RECENT_BITS)
        waiting.append(keys[recent[slots] != keys])
        recent[slots] = keys
        if (size := size + waiting[-1].size) > max(known.size // 4, _CHUNK):
            known, waiting, size = _merge(known, waiting), [], 0
    return _merge(known, waiting) if waiting else known


def finder(known: Int64s) -> Callable[[Int64s], Int64s]:
    """A function that gives the places of keys among these sorted ones; -1 for one that is not."""
    if not known.size:
        return lambda keys: np.full(keys.shape, -1)
    bits = known.size.bit_length() + (1 if known.size > _CHUNK else 2)
    table, is_shared = np.zeros(1 << bits, np.uint32), np.zeros(1 << bits, bool)
    # Backwards, so that low keys, which are those of common words, win a shared slot.
    for start in reversed(range(0, known.size, _CHUNK)):
        places = np.arange(start, min(start + _CHUNK, known.size))[::-1]
        slots = _slots(known[places], bits)
        is_taken = table[slots] > 0
        table[slots] = places
        is_shared[slots[is_taken | (table[slots] != places)]] = True

    def find(keys: Int64s) -> Int64s:
        slots = _slots(keys, bits)
        places = table.take(slots).astype(np.int64)
        missed = known.take(places) != keys
        doubtful = np.flatnonzero(missed & is_shared.take(slots))
        places[doubtful] = known.searchsorted(keys[doubtful])
        missed[doubtful] = known.take(places[doubtful], mode="clip") != keys[doubtful]
        places[missed] = -1
        return places

    return find


def _slots(keys: Int64s, bits: int) -> Int64s:
    return (keys.view(np.uint64) * _GOLDEN >> np.uint64(64 - bits)).view(np.int64)


def _merge(known: Int64s, arrays: list[Int64s]) -> Int64s:
    keys = np.concatenate([known, np.sort(np.concatenate(arrays))])
    keys.sort(kind="stable")  # which only has to merge the two runs
    is_first = np.ones(keys.size, bool)
    is_first[1:] = keys[1:] != keys[:-1]
    return keys[is_first]
