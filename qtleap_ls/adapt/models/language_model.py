"""An n-gram language model with interpolated Kneser-Ney smoothing (Chen and Goodman 1998)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Lines, Lookup, extend

ORDER = 4


@dataclass
class LanguageModel:
    """`ngrams` has each one's log probability, and its log weight as the history of others.

    An n-gram is hashed from its last word backwards.
    """

    ngrams: Lookup
    unknown: float  # the log probability of a word that was never seen

    def score(self, windows: Array) -> Array:
        """The log probability of the last word of each row, after the others."""
        history, ngram = np.zeros(len(windows), np.int64), extend(0, windows[:, -1])
        found = self.ngrams[ngram][:, 0]
        scores = np.where(found, found, np.float32(self.unknown))
        rows = np.arange(len(windows))
        for column in windows.T[-2::-1]:
            history, ngram = extend(history, column[rows]), extend(ngram, column[rows])
            weights = self.ngrams[history][:, 1]
            seen = np.flatnonzero(weights)  # the others cannot have a longer history either
            rows, history, ngram = rows[seen], history[seen], ngram[seen]
            found = self.ngrams[ngram][:, 0]
            scores[rows] = np.where(found, found, scores[rows] + weights[seen])
        return scores

    def has_seen(self, first: Array, second: Array) -> Array:
        return np.asarray(self.ngrams[extend(extend(0, second), first)][:, 0] != 0)


def train_language_model(lines: Lines) -> LanguageModel:
    words, reach = lines.words, lines.positions  # an n-gram reaches back to its line's start
    keys, firsts, counts, ids = [], [], [], []
    hashes = np.zeros(len(words), np.int64)
    for n in range(ORDER):
        hashes = extend(hashes, np.roll(words, n))
        ends = np.flatnonzero(reach >= n)
        distinct, first, inverse, count = np.unique(hashes[ends], True, True, True)
        ids.append(np.zeros(len(words), np.int32))
        ids[n][ends] = inverse
        keys.append(distinct)
        firsts.append(ends[first])
        counts.append(count)
    for n in range(ORDER - 1):
        # A shorter n-gram counts once for each word that comes before it, if any can.
        before = np.bincount(ids[n][firsts[n + 1]], minlength=len(keys[n]))
        counts[n] = np.where(reach[firsts[n]] > n, before, counts[n])
    probabilities: list[Array] = []
    weights: list[Array] = []
    for n in range(ORDER):
        histories = ids[n - 1][firsts[n] - 1] if n else np.zeros(len(keys[0]), np.int32)
        size = len(keys[n - 1]) if n else 1
        discounts = _discounts(counts[n])[np.minimum(counts[n], 3)]
        totals = np.bincount(histories, counts[n], size)
        weight = np.bincount(histories, discounts, size) / np.maximum(totals, 1)
        shorter = probabilities[-1][ids[n - 1][firsts[n]]] if n else 1 / (len(keys[0]) + 1)
        own = (counts[n] - discounts) / totals[histories]
        probabilities.append(own + weight[histories] * shorter)
        weights.append(np.where(totals > 0, weight, 1))
    columns = np.concatenate(probabilities), np.concatenate([*weights[1:], np.ones(len(keys[-1]))])
    values = np.log(np.stack(columns, axis=1)).astype(np.float32)
    unknown = float(np.log(weights[0][0] / (len(keys[0]) + 1)))
    return LanguageModel(Lookup.of(np.concatenate(keys), values), unknown)


def _discounts(counts: Array) -> Array:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5] + 1
    k = np.arange(1, 4)
    estimate = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
    return np.append(0, np.clip(estimate, 0.1, k - 0.05))
