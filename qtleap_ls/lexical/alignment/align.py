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

from ...core.progress import track
from ...formats.corpora.alignments import AlignedPair
from ..words import fold
from .keys import Ints, distinct, finder

MAX_TOKENS = 1000  # a longer sentence is left without links
PASSES = 5

_NULL_PRIOR = 0.08
_TENSION = 4.0
_COGNATE = 20.0  # the head start of words that begin alike: names, numbers, punctuation, loans
_LINK_THRESHOLD = 0.1  # on the product of the two directions' posteriors
_BATCH_CELLS = 1 << 18
_FLOOR = 1e-12

Floats = NDArray[np.float32]


def align(pairs: Iterable[tuple[list[str], list[str]]], passes: int = PASSES) -> list[AlignedPair]:
    """Link the tokens of each pair of sentences. Letter case is ignored."""
    corpus = [
        AlignedPair(list(map(intern, source)), list(map(intern, target)), [])
        for source, target in track(pairs, "pairs read")
    ]
    with TemporaryFile() as spool:
        model = _Model(corpus, spool)
        for number in range(1, passes + 1):
            model.improve(f"pairs in pass {number} of {passes}")
        link = cache(lambda i, j: (i, j))  # one tuple for all the links between the same places
        for batch, cells in model.sweep("pairs aligned"):
            found = np.argwhere(model.agreement(batch, cells)[0] > _LINK_THRESHOLD)
            for row, i, j in found.tolist():
                batch.pairs[row].links.append(link(i, j))
    return corpus


@dataclass
class _Batch:
    """Pairs of the same two lengths, so that their words fill two arrays."""

    pairs: list[AlignedPair]
    source: Ints
    target: Ints

    def keys(self) -> Ints:
        """A number for the two words that meet in each cell of (pair, source, target)."""
        return self.source[:, :, None] << 32 | self.target[:, None, :]


class _Direction:
    """One direction's chances that NULL gives a word. `given` has each pair's giving word."""

    def __init__(self, given: NDArray[np.int32], words: int) -> None:
        self.given = given
        self.null, self.null_counts = np.ones(words, np.float32), np.zeros(words, np.float32)

    def posterior(
        self, chances: Floats, prior: Floats, made: Ints, axis: int
    ) -> tuple[Floats, Floats]:
        """For each word that is `made`, the chances of its partners along `axis`, and of NULL."""
        linked = chances * (prior / prior.sum(axis, keepdims=True))
        unlinked = self.null[made] * _NULL_PRIOR / (1 - _NULL_PRIOR)
        total = linked.sum(axis) + unlinked
        linked /= np.expand_dims(total, axis)
        return linked, unlinked / total

    def estimate(self, counts: Floats, chances: Floats) -> None:
        np.divide(counts, np.bincount(self.given, counts)[self.given], out=chances)
        self.null = self.null_counts / max(float(self.null_counts.sum()), _FLOOR) + _FLOOR
        self.null_counts.fill(0)


class _Model:
    """Only the parameters stay in memory. Each cell's index into them is read from `spool`."""

    def __init__(self, corpus: list[AlignedPair], spool: IO[bytes]) -> None:
        self.batches, vocabulary = _make_batches(corpus)
        self.spool = spool
        sources, targets = self._index()
        _, prefixes = np.unique([word[:4] for word in vocabulary], return_inverse=True)
        # That a word gives another, and the reverse; side by side, since both are read at once.
        self.chances = np.ones((len(sources), 2), np.float32)
        self.chances[prefixes[sources] == prefixes[targets]] = _COGNATE
        self.forward = _Direction(sources, len(vocabulary))
        self.backward = _Direction(targets, len(vocabulary))

    def _index(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Number the pairs of words that meet, and return the two words of each."""
        keys = distinct(batch.keys().ravel() for batch in self.batches)
        find = finder(keys)
        for batch in track(self.batches, "pairs indexed", _batch_size):
            self.spool.write(find(batch.keys().ravel()).tobytes())
        return (keys >> 32).astype(np.int32), keys.astype(np.int32)

    def sweep(self, what: str) -> Iterator[tuple[_Batch, Ints]]:
        self.spool.seek(0)
        for batch in track(self.batches, what, _batch_size):
            shape = (*batch.source.shape, batch.target.shape[1])
            data = self.spool.read(4 * batch.source.size * shape[2])
            yield batch, np.frombuffer(data, np.uint32).astype(np.int64).reshape(shape)

    def agreement(self, batch: _Batch, cells: Ints) -> tuple[Floats, Floats, Floats]:
        """The weight of each link, and the chances that source and target words have none."""
        prior = diagonal(*cells.shape[1:])[None]
        chances = self.chances.take(cells, axis=0)
        forward, target_null = self.forward.posterior(chances[..., 0], prior, batch.target, axis=1)
        backward, source_null = self.backward.posterior(
            chances[..., 1], prior, batch.source, axis=2
        )
        return forward * backward, source_null, target_null

    def improve(self, what: str) -> None:
        """One pass of expectation maximisation."""
        counts = np.full(len(self.chances), _FLOOR, np.float32)
        for batch, cells in self.sweep(what):
            links, source_null, target_null = self.agreement(batch, cells)
            np.add.at(counts, cells.ravel(), links.ravel())
            np.add.at(self.forward.null_counts, batch.target.ravel(), target_null.ravel())
            np.add.at(self.backward.null_counts, batch.source.ravel(), source_null.ravel())
        self.forward.estimate(counts, self.chances[:, 0])
        self.backward.estimate(counts, self.chances[:, 1])


def diagonal(sources: int, targets: int) -> Floats:
    """How much each link is expected from the positions of its words alone."""
    i, j = ((np.arange(n, dtype=np.float32) + 0.5) / n for n in (sources, targets))
    prior: Floats = np.exp(-_TENSION * np.abs(i[:, None] - j))
    return prior


def _make_batches(corpus: list[AlignedPair]) -> tuple[list[_Batch], list[str]]:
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
                batches.append(_Batch(some, source, target))
    return batches, list(vocabulary)


def _batch_size(batch: _Batch) -> int:
    return len(batch.pairs)
