"""What an edit must gain before it is made: more, the less its sentence is like those learned.

A weak engine's mistakes are wrong anywhere. A good engine mostly words things otherwise than these
translators do, and in text of another kind its wording is as likely to be right as theirs.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Lookup, hash_together, within
from ..text.batch import Batch
from .corpus import Corpus

_LEAST_COST = 0.7
_FAMILIAR = 0.5  # the share of new trigrams up to which an edit costs no more than that
_PRIOR_TRIGRAMS, _PRIOR_SHARE = 3, 0.75  # a short sentence says little about its kind
# The share of an engine's words that translators hardly ever write, for a good engine and for a
# weak one; and for each, the further cost in a sentence that is wholly new.
_SHARES, _COSTS = (0.03, 0.07), (20, 0.7)


@dataclass
class Caution:
    trigrams: Lookup  # of the sources
    most: float

    @classmethod
    def learn(cls, corpus: Corpus) -> "Caution":
        keys = np.unique(_trigrams(corpus)[0])
        drafted, written = corpus.counts(corpus.draft.words), corpus.counts(corpus.reference.words)
        share = drafted[drafted > 10 * written + 3].sum() / drafted.sum()
        return cls(Lookup(keys, np.ones(len(keys), bool)), float(np.interp(share, _SHARES, _COSTS)))

    def costs(self, batch: Batch) -> Array:
        """The cost of an edit in each sentence."""
        (trigrams, lines), size = _trigrams(batch), len(batch.source.lengths)
        new = np.bincount(lines, ~self.trigrams[trigrams], size) + _PRIOR_TRIGRAMS * _PRIOR_SHARE
        share = new / (np.bincount(lines, None, size) + _PRIOR_TRIGRAMS)
        return np.asarray(_LEAST_COST + np.interp(share, (_FAMILIAR, 1), (0, self.most)))


def _trigrams(batch: Batch) -> tuple[Array, Array]:
    """The hash and the sentence of each that has two words: marks and symbols are in any text."""
    source = batch.source
    ends = np.flatnonzero(source.positions > 1)
    ends = ends[within(batch.vocabulary["fixed"][source.words] == 0, ends - 2, ends + 1) > 1]
    return hash_together(*(source.words[ends - back] for back in range(3))), source.line_of[ends]
