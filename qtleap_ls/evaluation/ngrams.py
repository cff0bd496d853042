"""The n-grams that translations share with their references, counted for many lines at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Array = NDArray[Any]

BATCH = 200  # lines whose arrays fit in the processor's cache


class Lines(NamedTuple):
    """Lines of words or characters: their numbers end to end, and each line's length."""

    symbols: Array
    lengths: Array

    @classmethod
    def of_characters(cls, lines: Iterable[str]) -> Self:
        """White space is left out."""
        strings = ["".join(line.split()) for line in lines]
        data = "".join(strings).encode("utf-32-le", "surrogatepass")
        return cls(np.frombuffer(data, "<i4"), np.fromiter(map(len, strings), np.int64))

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def ngram_totals(self, orders: int) -> Array:
        """How many n-grams there are, by line and order."""
        return np.maximum(self.lengths[:, None] - np.arange(orders), 0)


class Vocabulary:
    """Gives each word a number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)

    def encode(self, lines: Iterable[list[str]]) -> Lines:
        lines = list(lines)
        numbers = map(self._numbers.__getitem__, chain.from_iterable(lines))
        return Lines(np.fromiter(numbers, np.int32), np.fromiter(map(len, lines), np.int64))


class Shared(NamedTuple):
    """The n-grams of one order that are in a line and in a reference of it, as the line has them.

    `counts` has a row for each reference: the lesser of its count and the translation's.
    `places` says where each n-gram starts among the references' symbols.
    """

    lines: Array
    counts: Array
    places: Array


def shared_ngrams(given: Lines, references: Sequence[Lines], orders: int) -> Iterator[Shared]:
    symbols, lengths = Lines.joined([given, *references])
    owner = np.repeat(np.arange(len(lengths)), lengths)
    side, line = np.divmod(owner, len(given.lengths))
    ends = lengths.cumsum()[owner]
    # An n-gram's number stands for its line too, so only a line's own references can match.
    starts, ngrams = np.arange(len(symbols)), line
    for n in range(orders):
        distinct, ngrams = np.unique(ngrams << 32 | symbols[starts + n], return_inverse=True)
        size, sides = len(distinct), 1 + len(references)
        counts = np.bincount(side[starts] * size + ngrams, minlength=sides * size)
        counts = counts.reshape(sides, size)
        clipped = np.minimum(counts[0], counts[1:])
        is_shared = clipped.any(axis=0)[ngrams]
        first, last = np.empty((2, size), np.int64)
        first[ngrams[::-1]], last[ngrams] = starts[::-1], starts
        chosen = np.flatnonzero(is_shared & (first[ngrams] == starts))
        found = ngrams[chosen]
        yield Shared(line[starts[chosen]], clipped[:, found], last[found] - len(given.symbols))
        goes_on = is_shared & (starts + n + 1 < ends[starts])
        starts, ngrams = starts[goes_on], ngrams[goes_on]


def batches(*columns: Sequence[T]) -> Iterator[list[Sequence[T]]]:
    """The same few lines of each column at a time."""
    for start in range(0, len(columns[0]), BATCH):
        yield [column[start : start + BATCH] for column in columns]
