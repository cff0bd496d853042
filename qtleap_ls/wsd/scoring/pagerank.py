"""Personalised PageRank over WordNet's graph, after UKB (D5.7 section 2.1).

PageRank is linear in its start vector, so the vector of each synset is computed once, and a word's
is a weighted sum of them. The closeness of a sense to a word of its window is the overlap of their
two vectors. So walks of two steps from each end cover paths of four links.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ...core.progress import track
from ..knowledge.array_cache import Arrays, cached, pack, unpack
from ..knowledge.wordnet import WordNet
from .graph import Glosses, normalize_rows, relation_links

VERSION = 3

_RELATION_WEIGHT = 1.5  # where a link to a word of a gloss has about 1
_DAMPING = 0.9
_STEPS = 2
_LEAST_RANK = 0.0015  # of a node that a step keeps, relative to the rank of the start
_LEAST_VALUE = 0.012  # of a node that a finished vector keeps, at length one
_FLATTENING = 0.75  # a power that lets far nodes count for more
_BLOCK = 4000  # rows that are computed at once, which bounds memory


class SparseVector(NamedTuple):
    """The synsets that a walk reaches, and how much."""

    nodes: NDArray[np.int32]
    values: NDArray[np.float32]


class PageRank:
    """The PageRank vector of each synset, at length one, as the rows of a sparse matrix."""

    def __init__(self, table: sparse.csr_array) -> None:
        self.table = table

    def start_from(self, rows: Sequence[int], weights: Sequence[float]) -> SparseVector:
        """The vector of a walk that starts at these synsets, without its smallest values."""
        table = self.table
        parts = [slice(table.indptr[row], table.indptr[row + 1]) for row in rows]
        nodes = np.concatenate([table.indices[part] for part in parts])
        values = np.concatenate([table.data[p] * w for p, w in zip(parts, weights, strict=True)])
        if len(rows) > 1:
            nodes, places = np.unique(nodes, return_inverse=True)
            values = np.bincount(places, values)
        values = (values / np.sqrt(np.square(values).sum())).astype(np.float32)
        kept = values >= _LEAST_VALUE
        return SparseVector(nodes[kept], values[kept])

    def closeness(
        self, rows: NDArray[np.int32], vectors: Sequence[SparseVector]
    ) -> NDArray[np.float32]:
        """From 0 to 1, for each synset and vector. The square root lets weak paths count."""
        overlap: NDArray[np.float32] = (self.table[rows] @ self._stack(vectors).T).toarray()
        return np.sqrt(overlap)

    def closeness_to(self, rows: NDArray[np.int32], vector: SparseVector) -> NDArray[np.float32]:
        """The same for one vector, which is quicker."""
        dense = np.zeros(self.table.shape[1], np.float32)
        dense[vector.nodes] = vector.values
        overlap: NDArray[np.float32] = self.table[rows] @ dense
        return np.sqrt(overlap)

    def with_vectors(self, vectors: Sequence[SparseVector]) -> PageRank:
        """A copy with more rows."""
        return PageRank(sparse.vstack([self.table, self._stack(vectors)], format="csr"))

    def _stack(self, vectors: Sequence[SparseVector]) -> sparse.csr_array:
        nodes, values = zip(*vectors, strict=True)
        starts = np.cumsum([0, *map(len, nodes)], dtype=np.int32)
        shape = len(vectors), self.table.shape[1]
        return sparse.csr_array((np.concatenate(values), np.concatenate(nodes), starts), shape)


class SynsetData(NamedTuple):
    """What is derived from WordNet, with a row for each synset."""

    pagerank: PageRank
    degrees: NDArray[np.float32]  # the weight of all its links
    relations: NDArray[np.float32]  # the number of its relations
    example_features: list[str]  # the local features in its examples, separated by spaces


@cache
def load_synset_data(wordnet: WordNet) -> SynsetData:
    arrays = cached("pagerank", VERSION, wordnet.key, lambda: _derive(wordnet))
    size = len(wordnet.identifiers)
    table = sparse.csr_array((arrays["values"], arrays["nodes"], arrays["starts"]), (size, size))
    return SynsetData(
        PageRank(table), arrays["degrees"], arrays["relations"], unpack(arrays["cues"])
    )


def _derive(wordnet: WordNet) -> Arrays:
    glosses, relations = Glosses(wordnet), relation_links(wordnet)
    graph = (_RELATION_WEIGHT * relations + glosses.links()).tocsr()
    table = personalized_pagerank(graph)
    return {
        "values": table.data.astype(np.float32),
        "nodes": table.indices.astype(np.int32),
        "starts": table.indptr.astype(np.int32),
        "degrees": graph.sum(axis=1),
        "relations": relations.sum(axis=1),
        "cues": pack(" ".join(glosses.example_features(row)) for row in range(graph.shape[0])),
    }


def personalized_pagerank(graph: sparse.csr_array) -> sparse.csr_array:
    """A vector for each node, by power iteration. Hubs, which most walks reach, count less."""
    size = graph.shape[0]
    transitions = (_DAMPING * normalize_rows(graph)).astype(np.float32)
    scale = ((graph.sum(axis=1) + 1) ** -0.5).astype(np.float32)
    ranks = restarts = sparse.diags_array(scale, format="csr")
    for _ in range(_STEPS):
        blocks = []
        for start in track(range(0, size, _BLOCK), "blocks of PageRank vectors computed"):
            rows = slice(start, start + _BLOCK)
            block = restarts[rows] + transitions[rows] @ ranks
            block.data[block.data < np.repeat(_LEAST_RANK * scale[rows], np.diff(block.indptr))] = 0
            block.eliminate_zeros()
            blocks.append(block)
        ranks = sparse.vstack(blocks, format="csr")
    ranks.data **= _FLATTENING
    lengths = np.sqrt(np.add.reduceat(np.square(ranks.data), ranks.indptr[:-1]))
    ranks.data /= np.repeat(lengths, np.diff(ranks.indptr))
    ranks.data[ranks.data < _LEAST_VALUE] = 0
    ranks.eliminate_zeros()
    return ranks
