"""The senses that one language's words may have: WordNet's, and those that a domain adds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .domain import SenseDomain
from .lexicon import SenseLexicon, prefixes

CACHE_SIZE = 30_000  # lexemes; it bounds memory, and no result depends on it


class Senses(NamedTuple):
    """A lexeme's senses, with an item for each in every field."""

    synsets: list[str]
    rows: NDArray[np.int32]
    counts: NDArray[np.int32]


class SenseInventory:
    def __init__(self, lexicon: SenseLexicon, domain: SenseDomain, language: str) -> None:
        self.lexicon, self.domain, self.wordnet = lexicon, domain, domain.wordnet
        self.added = domain.senses(language)
        self.prefixes = lexicon.prefixes | prefixes(self.added)
        self.senses = lru_cache(CACHE_SIZE)(self._senses)

    def __contains__(self, lexeme: str) -> bool:
        return lexeme in self.lexicon.lexemes or lexeme in self.added

    def _senses(self, lexeme: str) -> Senses:
        """The lexicon's senses in their order, and then the domain's new ones."""
        known = self.lexicon.senses(lexeme)
        rows, counts = self.lexicon.rows[known], self.lexicon.counts[known]
        synsets = [self.wordnet.identifiers[row] for row in rows.tolist()]
        if lexeme not in self.added:
            return Senses(synsets, rows, counts)
        # A sense that the domain lists is taken to be far commoner than all others together.
        listed = dict.fromkeys(self.added[lexeme], 10 * (int(counts.sum()) + 1))
        merged = dict(zip(synsets, counts.tolist(), strict=True)) | listed
        rows = np.array([self.domain.row(synset) for synset in merged], np.int32)
        return Senses(list(merged), rows, np.array(list(merged.values()), np.int32))
