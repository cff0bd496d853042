"""Training the network by noise-contrastive estimation (Mnih and Teh 2012), with Adagrad."""

from math import ceil

import numpy as np

from ...core.progress import track
from ..arrays import PAD, Array, one_thread
from ..text.vocabulary import PIECES, PerWord, Vocabulary
from .corpus import Corpus
from .network import HISTORY, Network, alike, centres, contexts

_WIDTH, _HIDDEN = 32, 128
_LEAST_COUNT = 3  # a rarer word is known only by its pieces
_BATCH, _NOISE = 256, 128
_EXAMPLES, _MOST_PASSES = 1_500_000, 6
_RATES = {
    "inputs": 0.05,
    "hidden": 0.015,
    "outputs": 0.025,
    "likeness": 0.03,
}
_DROPOUT, _WORD_DROPOUT = 0.1, 0.15
_UNKNOWN = PIECES  # the row of all rare words


@one_thread()
def train_network(corpus: Corpus) -> Network:
    context, references = contexts(corpus), corpus.reference
    trainer = _Trainer(corpus, context)
    examples = np.flatnonzero(references.positions > 0)
    passes = min(max(_EXAMPLES / len(examples), 1), _MOST_PASSES)
    order = np.concatenate([trainer.random.permutation(examples) for _ in range(ceil(passes))])
    steps = ceil(passes * len(examples) / _BATCH)
    for step in track(range(steps), "steps of the network trained", total=steps):
        batch = order[step * _BATCH :][:_BATCH]
        windows = references.around(batch, np.arange(-HISTORY, 1))
        trainer.step(context[corpus.draft_of[batch]], windows, min(1, 2 - 2 * step / steps))
    return trainer.network


class _Trainer:
    def __init__(self, corpus: Corpus, context: Array) -> None:
        self.random, self.vocabulary = np.random.default_rng(0), corpus.vocabulary
        counts = corpus.counts(corpus.reference.words)
        is_common = counts + corpus.counts(centres(context).ravel()) >= _LEAST_COUNT
        is_common[PAD] = True
        rows = _UNKNOWN + is_common * np.cumsum(is_common)
        size, inputs = rows.max() + 1, (context.shape[1] + HISTORY) * _WIDTH
        prior = np.log((counts + 0.5) / counts.sum(), dtype=np.float32)
        self.network = Network(
            PerWord.of(rows, _UNKNOWN),
            PerWord.of(prior, prior.min()),
            0.1 * self.random.standard_normal((size, _WIDTH), np.float32),
            inputs**-0.5 * self.random.standard_normal((inputs, _HIDDEN), np.float32),
            np.zeros((size, _HIDDEN), np.float32),
            np.zeros((_HIDDEN, 4), np.float32),
        )
        noise = (counts + 0.5 * is_common) ** 0.75
        self.noise = np.cumsum(noise)
        self.expected_noise = (_NOISE * noise / noise.sum()).astype(np.float32)
        # Adagrad's sums of squared gradients, one for each row.
        self.squares = {n: np.full(len(getattr(self.network, n)), 0.1, np.float32) for n in _RATES}
        self.decay = 1.0

    def step(self, context: Array, windows: Array, decay: float) -> None:
        network, random, self.decay = self.network, self.random, decay
        words = np.hstack([context, windows[:, :-1]])
        rows, index = _distinct_rows(network, words, self.vocabulary)
        # A word is sometimes taken for an unknown one, as many are in text of another kind.
        rows[random.random(len(rows)) < _WORD_DROPOUT, 0] = _UNKNOWN
        flat = network.inputs[rows].sum(1)[index].reshape(len(words), -1)
        hidden = flat @ network.hidden
        is_active = (hidden > 0) & (random.random(hidden.shape, np.float32) > _DROPOUT)
        slopes = is_active / np.float32(1 - _DROPOUT)

        errors = self._train_outputs(hidden * slopes, windows[:, -1], centres(context)) * slopes
        input_errors = (errors @ network.hidden.T).reshape(words.size, -1)
        self._update("hidden", slice(None), flat.T @ errors)
        self._update_words("inputs", rows, _sums(index, input_errors))

    def _train_outputs(self, hidden: Array, right: Array, centres: Array) -> Array:
        """Tell each right word from noise, and return the errors of the hidden layer.

        An example's noise is its draft's word, and some random words that all examples share.
        """
        network, size = self.network, len(hidden)
        own = np.column_stack([right, centres[:, 0]])
        shared = self.noise.searchsorted(self.random.random(_NOISE) * self.noise[-1])
        words = np.hstack([own, np.broadcast_to(shared, (size, _NOISE))])
        rows, index = _distinct_rows(network, np.append(own, shared), self.vocabulary)
        own_vectors, shared_vectors = np.split(network.outputs[rows].sum(1)[index], [own.size])
        own_vectors = own_vectors.reshape(size, 2, -1)
        same = alike(words, centres, self.vocabulary["stem"])

        scores = np.hstack([(own_vectors @ hidden[:, :, None])[..., 0], hidden @ shared_vectors.T])
        scores += (same @ (hidden @ network.likeness)[:, :, None])[..., 0] + network.prior[words]
        scores -= np.log(self.expected_noise[words] + same[..., 0] + 1e-9)
        errors = 0.5 + 0.5 * np.tanh(scores / 2)  # the logistic function
        errors[:, 0] -= 1

        own_errors, shared_errors = errors[:, :2], errors[:, 2:]
        likeness_errors = (errors[:, None] @ same)[:, 0]
        back = (own_errors[:, None] @ own_vectors)[:, 0] + shared_errors @ shared_vectors
        back += likeness_errors @ network.likeness.T
        own_gradients = (own_errors[:, :, None] * hidden[:, None]).reshape(own.size, -1)
        gradients = np.vstack([own_gradients, shared_errors.T @ hidden])
        self._update("likeness", slice(None), hidden.T @ likeness_errors)
        self._update_words("outputs", rows, _sums(index, gradients))
        return np.asarray(back)

    def _update_words(self, name: str, rows: Array, gradients: Array) -> None:
        used, index = np.unique(rows.ravel(), return_inverse=True)
        self._update(name, used, _sums(index, gradients.repeat(rows.shape[1], axis=0)))

    def _update(self, name: str, rows: Array | slice, gradients: Array) -> None:
        squares = self.squares[name]
        squares[rows] += np.einsum("ij,ij->i", gradients, gradients) / gradients.shape[1]
        rates = self.decay * _RATES[name] / np.sqrt(squares[rows])
        getattr(self.network, name)[rows] -= gradients * rates[:, None]


def _distinct_rows(network: Network, words: Array, vocabulary: Vocabulary) -> tuple[Array, Array]:
    """The rows of each distinct word, and every word's index among those."""
    distinct, index = np.unique(words.ravel(), return_inverse=True)
    return network.rows_of(distinct, vocabulary), index


def _sums(index: Array, rows: Array) -> Array:
    """The sum of the rows that have each index. `add.at` is fast only in one dimension."""
    width = rows.shape[1]
    sums = np.zeros((index.max() + 1) * width, np.float32)
    np.add.at(sums, (index[:, None] * width + np.arange(width)).ravel(), rows.ravel())
    return sums.reshape(-1, width)
