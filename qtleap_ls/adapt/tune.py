"""Choosing the weights that give the highest expected BLEU on held-back sentences.

Each round draws translations from the search, and fits the weights to all that were drawn so far.
"""

from collections.abc import Sequence

import numpy as np

from ..core.progress import track
from .arrays import Array, Lines, Lookup, extend, one_thread, run_starts
from .decoding.decode import find_options, joined_words, make_batch
from .decoding.features import FIRST_WEIGHTS
from .decoding.search import Search, paths
from .model import Model
from .text.batch import Side
from .text.sentences import Parallel

_ROUNDS, _DRAWN, _STEPS = 4, 30, 60
_RATE = 0.02
_PRIOR = 2.0  # how strongly a weight is drawn back to its first value
_ORDER = 4
_BATCH = 400  # sentences


@one_thread()
def tune(model: Model, sentences: Sequence[Parallel]) -> None:
    parts = [sentences[start : start + _BATCH] for start in range(0, len(sentences), _BATCH)]
    features, statistics = [], []
    for _ in track(range(_ROUNDS), "rounds of tuning", total=_ROUNDS):
        new_features, new_statistics = zip(*(_draw(model, part) for part in parts), strict=True)
        features.append(np.concatenate(new_features))
        statistics.append(np.concatenate(new_statistics))
        model.weights = _fit(model.weights, np.hstack(features), np.hstack(statistics))


def _draw(model: Model, sentences: Sequence[Parallel]) -> tuple[Array, Array]:
    """The features and BLEU's counts of some translations, as `[sentence][translation][column]`."""
    batch = make_batch(model, sentences)
    options, scores = find_options(model, batch, np.zeros(len(sentences)))
    edges = Search(model, batch, options, scores).run()
    numbers, path = paths(edges, batch, _DRAWN)
    values = options.values[edges.option]
    values[:, :3] = edges.fluency
    features = np.add.reduceat(values[path], run_starts(numbers))
    references = Side.of([reference for *_, reference in sentences], batch.vocabulary)
    statistics = _counts(joined_words(options.words[edges.option[path]], numbers), references)
    shape = len(sentences), _DRAWN, -1
    return features.reshape(shape), statistics.reshape(shape)


def _counts(outputs: Lines, references: Lines) -> Array:
    """For each output: its matching n-grams, all its n-grams, and its reference's length."""
    size, matches, totals = len(outputs.lengths), [], []
    for order in range(1, _ORDER + 1):
        ngrams, lines = _ngrams(outputs, order)
        wanted = Lookup(*np.unique(extend(*_ngrams(references, order)), return_counts=True))
        allowed = wanted[extend(ngrams, lines // _DRAWN)]
        hits = np.flatnonzero(allowed)
        _, inverse, counts = np.unique(extend(ngrams[hits], lines[hits]), False, True, True)
        shares = np.minimum(allowed[hits] / counts[inverse], 1)
        matches.append(np.bincount(lines[hits], shares, size))
        totals.append(np.bincount(lines, None, size))
    lengths = (references.lengths - 2).repeat(_DRAWN)
    return np.stack([*matches, *totals, lengths], 1, dtype=np.float32)


def _ngrams(lines: Lines, order: int) -> tuple[Array, Array]:
    """The hash and the line of each, but for those with either end of their sentence."""
    is_last = lines.positions == lines.lengths[lines.line_of] - 1
    ends = np.flatnonzero((lines.positions >= order) & ~is_last)
    hashes = np.zeros(len(ends), np.int64)
    for back in range(order):
        hashes = extend(hashes, lines.words[ends - back])
    return hashes, lines.line_of[ends]


def _fit(weights: Array, features: Array, statistics: Array) -> Array:
    """Gradient ascent by Adam, with each weight's step scaled to its feature's spread."""
    features = features - features[:, :1]
    spread = features.std((0, 1)) + 0.1
    rows, counts = (array.reshape(-1, array.shape[2]) for array in (features, statistics))
    mean = square = np.zeros_like(weights)
    for step in range(1, _STEPS + 1):
        scores = (rows @ weights).reshape(features.shape[:2])
        chances = np.exp(scores - scores.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        gains = (counts @ _slopes(chances.ravel() @ counts)).reshape(chances.shape)
        gradient = (chances * (gains - (chances * gains).sum(1, keepdims=True))).ravel() @ rows
        gradient -= _PRIOR / len(features) * (weights - FIRST_WEIGHTS) * spread**2
        mean, square = 0.8 * mean + 0.2 * gradient, 0.95 * square + 0.05 * gradient**2
        weights = weights + _RATE / spread * mean / (np.sqrt(square / (1 - 0.95**step)) + 1e-9)
    return weights


def _slopes(sums: Array) -> Array:
    """How the log of BLEU changes with each count. The brevity penalty sets in smoothly."""
    matches, totals, wanted = sums[:_ORDER] + 1, sums[_ORDER:-1] + 1, sums[-1] + 1
    slopes = np.concatenate([1 / matches, -1 / totals, [0]], dtype=np.float32) / _ORDER
    is_short = 0.5 - 0.5 * np.tanh(50 * (totals[0] / wanted - 1))
    slopes[_ORDER] += is_short * wanted / totals[0] ** 2
    return slopes
