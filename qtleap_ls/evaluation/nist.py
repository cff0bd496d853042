"""NIST (Doddington 2002), with the value that nltk gives, but without an object for each n-gram."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from .ngrams import Array, Lines, Vocabulary, batches, shared_ngrams

ORDERS = 5
_PARTS = 32


class Nist:
    """Scores translations against these references, whose rare n-grams weigh most."""

    def __init__(self, references: Sequence[Sequence[str]], split: Callable[[str], list[str]]):
        self._split, self._vocabulary = split, Vocabulary()
        self._batches = [list(map(self._encode, batch)) for batch in batches(*references)]
        self._frequencies = _frequencies(Lines.joined(x for batch in self._batches for x in batch))

    def __call__(self, lines: Sequence[str]) -> float:
        from nltk.translate.nist_score import nist_length_penalty

        # By order: the information in the matches, the n-grams given, and the references' words.
        sums, done = np.zeros((ORDERS, 3)), 0
        for [batch], references in zip(batches(lines), self._batches, strict=True):
            rows = self._rows(self._encode(batch), references, done)
            sums = np.concatenate([[sums], rows]).sum(axis=0)
            done += sum(len(reference.symbols) for reference in references)
        information, given, wanted = sums[sums[:, 1] > 0].T
        if not wanted.any():
            return 0.0
        penalty = nist_length_penalty(wanted.sum(), given[0] * len(given))
        return float((information / given).sum() * penalty)

    def _encode(self, lines: Sequence[str]) -> Lines:
        return self._vocabulary.encode(map(self._split, lines))

    def _rows(self, given: Lines, references: list[Lines], offset: int) -> Array:
        """What each line adds to the sums; for each order, its best reference counts."""
        size = len(given.lengths)
        lengths = np.array([reference.lengths for reference in references])
        rows = np.empty((size, ORDERS, 3))
        rows[:, :, 1] = given.ngram_totals(ORDERS)
        for n, shared in enumerate(shared_ngrams(given, references, ORDERS)):
            counts = self._frequencies[:, offset + shared.places]
            ratios = (counts[n - 1] if n else self._frequencies.shape[1]) / counts[n]
            # numpy's logarithm may differ in the last digit, and so break a tie otherwise.
            weights = np.fromiter(map(math.log, ratios.tolist()), float) / math.log(2)
            gains = np.array([np.bincount(shared.lines, weights * x, size) for x in shared.counts])
            best = np.lexsort((lengths, gains), axis=0)[-1], np.arange(size)
            rows[:, n, 0], rows[:, n, 2] = gains[best], lengths[best]
        return rows


def _frequencies(lines: Lines) -> Array:
    """By order and place, how often the lines have the n-gram that starts there."""
    words, ends = lines.symbols, lines.lengths.cumsum()
    frequencies = np.zeros((ORDERS, len(words)), np.int32)
    # Equal n-grams start with the same word, so they can be sorted a part at a time.
    for part in range(_PARTS):
        starts = np.flatnonzero(words % _PARTS == part)
        ngrams = np.zeros_like(starts)
        for n in range(ORDERS):
            fits = starts + n < ends[ends.searchsorted(starts, "right")]
            starts, ngrams = starts[fits], ngrams[fits]
            keys = ngrams << 32 | words[starts + n]
            _, ngrams, counts = np.unique(keys, return_inverse=True, return_counts=True)
            frequencies[n, starts] = counts[ngrams]
    return frequencies
