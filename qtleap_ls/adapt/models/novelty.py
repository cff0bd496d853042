"""How unlike the sources that were learned from a new sentence is."""

import numpy as np

from ..arrays import Array, Lines, Lookup, hash_together


def learn_trigrams(sources: Lines) -> Lookup:
    keys = np.unique(_trigrams(sources))
    return Lookup(keys, np.ones(len(keys), bool))


def novelty(sources: Lines, known: Lookup) -> Array:
    """The share of each sentence's trigrams that were never seen."""
    is_new = ~known[_trigrams(sources)]
    return np.asarray(
        np.bincount(sources.line_of[sources.positions > 1], is_new) / (sources.lengths - 2)
    )


def _trigrams(lines: Lines) -> Array:
    ends = np.flatnonzero(lines.positions > 1)
    return hash_together(*(lines.words[ends - back] for back in range(3)))
