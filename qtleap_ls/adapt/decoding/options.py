"""Options: the words that may replace a stretch of a draft. Leaving a word alone is one too."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..models.phrases import LONGEST_OUTPUT

WIDTH = LONGEST_OUTPUT


class Options(NamedTuple):
    """Each array has a row for each option."""

    start: Array
    end: Array
    words: Array
    places: Array  # for each word, the draft's word that it replaces
    values: Array  # the evidence for a candidate, and later its features

    @classmethod
    def of_words(cls, start: Array, length: int, words: Array, values: Array) -> "Options":
        """Options of one word each, or of none where that is the padding."""
        rows = np.zeros((len(words), WIDTH), np.int32)
        rows[:, 0] = words
        return cls(start, start + length, rows, start[:, None].repeat(WIDTH, 1), values)

    @classmethod
    def join(cls, *parts: "Options") -> "Options":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, indices: Array) -> "Options":
        return Options(*(column.take(indices, axis=0) for column in self))

    @property
    def lengths(self) -> Array:
        return np.asarray(np.count_nonzero(self.words, axis=1))

    @property
    def stretches(self) -> Array:
        """A number that is equal for options that replace the same words."""
        return np.asarray(self.start * (WIDTH + 1) + self.end - self.start)

    def then(self, others: "Options") -> "Options":
        """Each option with the other's words after its own."""
        columns, lengths = np.arange(WIDTH), self.lengths[:, None]
        order = np.where(columns < lengths, columns, WIDTH + columns - lengths)
        return Options(
            np.minimum(self.start, others.start),
            np.maximum(self.end, others.end),
            np.take_along_axis(np.hstack([self.words, others.words]), order, 1),
            np.take_along_axis(np.hstack([self.places, others.places]), order, 1),
            self.values + others.values,
        )


def windows_of(histories: Array, words: Array) -> tuple[Array, Array, Array]:
    """For each word of the rows: its row, its column, and itself after as many as a history has."""
    rows, columns = np.nonzero(words)
    whole = np.hstack([histories, words])
    firsts = rows * whole.shape[1] + columns
    return rows, columns, whole.ravel().take(firsts[:, None] + np.arange(histories.shape[1] + 1))
