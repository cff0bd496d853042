"""Word alignment: IBM Model 2 with fast_align's preference for the diagonal (Dyer et al. 2013).

Both directions are trained together, and a link counts only as far as they agree on it (Liang
et al. 2006). That keeps a rare word from collecting all the words around it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from sys import intern
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from numpy.typing import NDArray

from ...analysis.vectors import Floats
from ...core.progress import track
from ...formats.corpora.alignments import AlignedPair
from ..words import fold
from .keys import Int64s, distinct, finder

MAX_TOKENS = 1000  # a longer sentence is left without links
PASSES = 5

_NULL_PRIOR = 0.08
_TENSION = 4.0  # fast_align's name for the strength of the preference for the diagonal
_COGNATE_WEIGHT = 20.0  # the initial weight of words that begin alike, as names and numbers do
_LINK_THRESHOLD = 0.1  # on the product of the two directions' posteriors
_BATCH_CELLS = 1 << 18
_FLOOR = 1e-12


def align(pairs: Iterable[tuple[list[str], list[str]]], passes: int = PASSES) -> list[AlignedPair]:
    """Link the tokens of each pair of sentences. Letter case is ignored."""
    corpus = [
        AlignedPair(list(map(intern, source)), list(map(intern, target)), [])
        for source, target in track(pairs, "pairs read")
    ]
    with TemporaryFile() as index_file:
        model = _AlignmentModel(corpus, index_file)
        for number in range(1, passes + 1):
            model.train_pass(f"pairs in pass {number} of {passes}")
        link = cache(lambda i, j: (i, j))  # one tuple for all the links between the same places
        for batch, cells in model.read_batches("pairs aligned"):
            found = np.argwhere(model.agreement(batch, cells)[0] > _LINK_THRESHOLD)
            for row, i, j in found.tolist():
                batch.pairs[row].links.append(link(i, j))
    return corpus


@dataclass
class _PairBatch:
    """Pairs of the same two lengths, so that their words fill two arrays."""

    pairs: list[AlignedPair]
    source: Int64s
    target: Int64s

    def keys(self) -> Int64s:
        """For each cell of (pair, source word, target word), its two words as one number."""
        return self.source[:, :, None] << 32 | self.target[:, None, :]


class _Direction:
    """The estimates for one direction, P(generated word | given word).

    `given` holds the given word of each word pair, and `null` holds P(word | NULL).
    """

    def __init__(self, given: NDArray[np.int32], words: int) -> None:
        self.given = given
        self.null, self.null_counts = np.ones(words, np.float32), np.zeros(words, np.float32)

    def posterior(
        self, probabilities: Floats, prior: Floats, generated: Int64s, axis: int
    ) -> tuple[Floats, Floats]:
        """For each generated word, the posterior of each link along `axis`, and of NULL."""
        linked = probabilities * (prior / prior.sum(axis, keepdims=True))
        unlinked = self.null[generated] * _NULL_PRIOR / (1 - _NULL_PRIOR)
        total = linked.sum(axis) + unlinked
        linked /= np.expand_dims(total, axis)
        return linked, unlinked / total

    def estimate(self, counts: Floats, probabilities: Floats) -> None:
        np.divide(counts, np.bincount(self.given, counts)[self.given], out=probabilities)
        self.null = self.null_counts / max(float(self.null_counts.sum()), _FLOOR) + _FLOOR
        self.null_counts.fill(0)


class _AlignmentModel:
    """The parameters stay in memory. Each cell's index into them is kept in `index_file`."""

    def __init__(self, corpus: list[AlignedPair], index_file: IO[bytes]) -> None:
        self.batches, vocabulary = _make_batches(corpus)
        self.index_file = index_file
        sources, targets = self._index()
        _, prefixes = np.unique([word[:4] for word in vocabulary], return_inverse=True)
        # P(target | source) and P(source | target), side by side since both are read at once.
        self.probabilities = np.ones((len(sources), 2), np.float32)
        self.probabilities[prefixes[sources] == prefixes[targets]] = _COGNATE_WEIGHT
        self.forward = _Direction(sources, len(vocabulary))
        self.backward = _Direction(targets, len(vocabulary))

    def _index(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Number the pairs of words that co-occur, and return the two words of each."""
        keys = distinct(batch.keys().ravel() for batch in self.batches)
        find = finder(keys)
        for batch in track(self.batches, "pairs indexed", _batch_size):
            self.index_file.write(find(batch.keys().ravel()).astype(np.uint32).tobytes())
        return (keys >> 32).astype(np.int32), keys.astype(np.int32)

    def read_batches(self, what: str) -> Iterator[tuple[_PairBatch, Int64s]]:
        self.index_file.seek(0)
        for batch in track(self.batches, what, _batch_size):
            shape = (*batch.source.shape, batch.target.shape[1])
            data = self.index_file.read(4 * batch.source.size * shape[2])
            yield batch, np.frombuffer(data, np.uint32).astype(np.int64).reshape(shape)

    def agreement(self, batch: _PairBatch, cells: Int64s) -> tuple[Floats, Floats, Floats]:
        """The weight of each link, and each source and target word's probability of none."""
        prior = diagonal(*cells.shape[1:])[None]
        probabilities = self.probabilities.take(cells, axis=0)
        forward, target_null = self.forward.posterior(
            probabilities[..., 0], prior, batch.target, axis=1
        )
        backward, source_null = self.backward.posterior(
            probabilities[..., 1], prior, batch.source, axis=2
        )
        return forward * backward, source_null, target_null

    def train_pass(self, what: str) -> None:
        """One pass of expectation maximisation."""
        counts = np.full(len(self.probabilities), _FLOOR, np.float32)
        for batch, cells in self.read_batches(what):
            links, source_null, target_null = self.agreement(batch, cells)
            np.add.at(counts, cells.ravel(), links.ravel())
            np.add.at(self.forward.null_counts, batch.target.ravel(), target_null.ravel())
            np.add.at(self.backward.null_counts, batch.source.ravel(), source_null.ravel())
        self.forward.estimate(counts, self.probabilities[:, 0])
        self.backward.estimate(counts, self.probabilities[:, 1])


def diagonal(sources: int, targets: int) -> Floats:
    """How much each link is expected from the positions of its words alone."""
    i, j = ((np.arange(n, dtype=np.float32) + 0.5) / n for n in (sources, targets))
    prior: Floats = np.exp(-_TENSION * np.abs(i[:, None] - j))
    return prior


def _make_batches(corpus: list[AlignedPair]) -> tuple[list[_PairBatch], list[str]]:
    """The batches, and the one vocabulary that both languages share."""
    shapes = defaultdict(list)
    for pair in corpus:
        shapes[len(pair.source), len(pair.target)].append(pair)
    forms = dict.fromkeys(word for pair in corpus for word in pair.source + pair.target)
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    number = {form: vocabulary[fold(form)] for form in forms}.__getitem__
    batches = []
    for (height, width), pairs in shapes.items():
        if 0 < height <= MAX_TOKENS and 0 < width <= MAX_TOKENS:
            step = max(1, _BATCH_CELLS // (height * width))
            for start in range(0, len(pairs), step):
                some = pairs[start : start + step]
                source = np.array([list(map(number, pair.source)) for pair in some], np.int64)
                target = np.array([list(map(number, pair.target)) for pair in some], np.int64)
                batches.append(_PairBatch(some, source, target))
    return batches, list(vocabulary)


def _batch_size(batch: _PairBatch) -> int:
    return len(batch.pairs)
