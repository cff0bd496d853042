"""A linear-chain conditional random field, which gives each label of each token a probability."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...core.progress import track

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

UNKNOWN = 0  # the number of any feature that has no weights

_BATCH = 32  # sequences
_LEARNING_RATE = 0.15
_DROPOUT = 0.25  # features are dropped at random, so that general ones learn too


@dataclass
class LinearChainCRF:
    """Weights for each feature and label, and for each label and the next.

    A sequence is an array of feature numbers, with a row for each token.
    """

    weights: NDArray[np.float32]
    transitions: Floats

    def marginals(self, sequences: Sequence[Ints]) -> Floats:
        """The probability of each label, for the tokens of all sequences end to end."""
        return self._forward_backward(np.concatenate(sequences), list(map(len, sequences)))[0]

    @classmethod
    def train(
        cls, sequences: Sequence[Ints], labels: Sequence[Ints], shape: tuple[int, int], epochs: int
    ) -> LinearChainCRF:
        """Maximise likelihood by AdaGrad. `shape` is the numbers of features and of labels."""
        from scipy import sparse

        crf = cls(np.zeros(shape, np.float32), np.zeros((shape[1], shape[1])))
        # AdaGrad's sums of squared gradients.
        squares = cls(np.full(shape, 0.1, np.float32), np.ones_like(crf.transitions))
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(sequences)) for _ in range(epochs)])
        starts = range(0, len(order), _BATCH)
        for start in track(starts, "batches learned from", total=len(starts)):
            batch = order[start : start + _BATCH].tolist()
            features = np.concatenate([sequences[n] for n in batch])
            features[random.random(features.shape) < _DROPOUT] = UNKNOWN
            errors, pair_errors = crf._forward_backward(features, [len(labels[n]) for n in batch])
            errors[np.arange(len(errors)), np.concatenate([labels[n] for n in batch])] -= 1
            for n in batch:
                np.subtract.at(pair_errors, (labels[n][:-1], labels[n][1:]), 1)

            tokens, places = np.nonzero(features != UNKNOWN)
            used, rows = np.unique(features[tokens, places], return_inverse=True)
            uses = sparse.csr_array((np.ones(len(rows)), (rows, tokens)), (len(used), len(errors)))
            gradient = (uses @ errors).astype(np.float32)
            squares.weights[used] += gradient**2
            crf.weights[used] -= _LEARNING_RATE * gradient / np.sqrt(squares.weights[used])
            squares.transitions += pair_errors**2
            crf.transitions -= _LEARNING_RATE * pair_errors / np.sqrt(squares.transitions)
        crf.weights *= 1 - _DROPOUT
        return crf

    def _forward_backward(self, features: Ints, lengths: list[int]) -> tuple[Floats, Floats]:
        """The marginals, and the expected count of each pair of labels."""
        scores = sum((self.weights[column] for column in features.T), np.float64(0))
        emissions = np.exp(scores - scores.max(axis=1, keepdims=True))
        transitions = np.exp(self.transitions)
        # All sequences advance together: a step holds the nth token of each that has one.
        sizes = np.array(lengths)
        starts = np.cumsum(sizes) - sizes
        steps = [starts[sizes > n] + n for n in range(sizes.max())]

        forward, backward = _normalized(emissions), np.ones_like(emissions)
        pairs = np.zeros_like(transitions)
        for at in steps[1:]:
            forward[at] = _normalized(forward[at - 1] @ transitions * emissions[at])
        for at in reversed(steps[1:]):
            ahead = backward[at] * emissions[at]
            behind = ahead @ transitions.T
            totals = (forward[at - 1] * behind).sum(axis=1, keepdims=True)
            pairs += forward[at - 1].T @ (ahead / totals)
            backward[at - 1] = behind / totals
        return _normalized(forward * backward), pairs * transitions


def _normalized(rows: Floats) -> Floats:
    shares: Floats = rows / rows.sum(axis=1, keepdims=True)
    return shares
