"""A small neural joint model (Devlin et al. 2014).

It gives the probability of a word after three others, given the draft's words around the one that
it replaces, and the source's around the one that it translates. A word's vector is a sum for the
word, its stem and its endings, so what is learned of agreement holds for new words too.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import PAD, Array
from ..text.batch import Batch
from ..text.vocabulary import PerWord, Vocabulary

HISTORY = 3
_OFFSETS = np.arange(-2, 4)
_CENTRES = [2, 2 + len(_OFFSETS)]


@dataclass
class Network:
    """`inputs` and `outputs` have a row for each piece, and then those that `rows` gives words.

    It is trained to need no normalising, so scoring a word does not take the whole vocabulary.
    `likeness` adds to the score if the word, or its stem, is that of the draft or of the source.
    """

    rows: PerWord
    prior: PerWord  # the log frequency of each word
    inputs: Array
    hidden: Array
    outputs: Array
    likeness: Array

    def rows_of(self, words: Array, vocabulary: Vocabulary) -> Array:
        return np.column_stack([self.rows[words], vocabulary["pieces"][words]])


class BatchScorer:
    """The network for one batch and some `words`. What needs no history is computed once."""

    def __init__(self, network: Network, batch: Batch, words: Array) -> None:
        context = contexts(batch)
        is_used = np.zeros(len(batch.vocabulary), bool)
        is_used[context] = is_used[words] = is_used[PAD] = True
        used, self._index = np.flatnonzero(is_used), np.cumsum(is_used) - 1
        rows = network.rows_of(used, batch.vocabulary)
        vectors = network.inputs[rows].sum(1)
        flat = vectors[self._index[context]].reshape(len(context), -1)
        for_context, for_history = np.split(network.hidden, [flat.shape[1]])
        self._context = flat @ for_context
        self._history = vectors @ for_history.reshape(HISTORY, vectors.shape[1], -1)
        self._outputs, self._prior = network.outputs[rows].sum(1), network.prior[used]
        self._likeness, self._stems = network.likeness, batch.vocabulary["stem"]
        self._centres = centres(context)

    def score(self, windows: Array, places: Array) -> Array:
        """The log probability of the last word of each row, in the place of a word of the draft."""
        *history, words = self._index[windows].T
        hidden = self._context.take(places, axis=0)
        for layer, column in zip(self._history, history, strict=True):
            hidden += layer.take(column, axis=0)
        np.maximum(hidden, 0, out=hidden)
        scores = np.einsum("ij,ij->i", hidden, self._outputs.take(words, axis=0))
        same = alike(windows[:, -1:], self._centres[places], self._stems)[:, 0]
        scores += np.einsum("ij,ij->i", hidden @ self._likeness, same) + self._prior[words]
        return np.asarray(np.minimum(scores, 0))


def contexts(batch: Batch) -> Array:
    """For each word of the drafts, the words around it and around its partner in the source."""
    own = batch.draft.around(np.arange(len(batch.draft.words)), _OFFSETS)
    return np.hstack([own, batch.source.around(batch.source_of, _OFFSETS)])


def centres(context: Array) -> Array:
    """The draft's word and the source's."""
    return context[:, _CENTRES]


def alike(words: Array, centres: Array, stems: Array) -> Array:
    """For each word of a row: whether it is either of the row's centres, or has the stem of one."""
    words, centres = words[:, :, None], centres[:, None, :]
    return np.concatenate([words == centres, stems[words] == stems[centres]], 2, dtype=np.float32)
