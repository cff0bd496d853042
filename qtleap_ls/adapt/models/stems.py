"""How likely one stem is to translate another, and linking the words of new sentences by that."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Lookup, hash_together, ranges
from ..text.batch import Links, Side

_UNSEEN = 1e-4  # the probability of two stems that were never linked
_EQUAL = 0.3  # and the least that equal stems have
_DISCOUNT = 0.7  # from each count, since a single link is often an accident
_NO_LINK = 3e-4
_TENSION = 4.0  # the preference for words at the same point of their sentences
_LINK_THRESHOLD = 0.15


@dataclass
class StemTable:
    """For two stems, the probability of the right one given the left, and the reverse."""

    pairs: Lookup

    @classmethod
    def count(cls, left: Side, right: Side, links: Links) -> "StemTable":
        pairs = hash_together(left.stems[links.left], right.stems[links.right])
        keys, first, counts = np.unique(pairs, return_index=True, return_counts=True)
        totals = _counts(left.stems)[links.left[first]], _counts(right.stems)[links.right[first]]
        return cls(
            Lookup(
                keys,
                ((counts[:, None] - _DISCOUNT) / (np.stack(totals, 1) + 1)).astype(np.float32),
            )
        )

    def probabilities(self, left: Array, right: Array) -> Array:
        least = np.where(left == right, np.float32(_EQUAL), np.float32(_UNSEEN))
        return np.asarray(np.maximum(self.pairs[hash_together(left, right)], least[:, None]))

    def link(self, left: Side, right: Side) -> Links:
        """One step of the aligner, on all the sentences at once."""
        i, j = ranges(right.starts[left.line_of], right.lengths[left.line_of])
        ours, theirs = ((s.positions + 0.5) / s.lengths[s.line_of] for s in (left, right))
        prior = np.exp(-_TENSION * np.abs(ours[i] - theirs[j]))
        forward, backward = self.probabilities(left.stems[i], right.stems[j]).T * prior
        forward /= np.bincount(j, forward)[j] + _NO_LINK
        backward /= np.bincount(i, backward)[i] + _NO_LINK
        is_linked = forward * backward > _LINK_THRESHOLD
        return Links(i[is_linked], j[is_linked])


def _counts(values: Array) -> Array:
    """How often each value occurs."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray(counts[inverse])
