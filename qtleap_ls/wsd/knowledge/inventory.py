"""The senses that one language's words may have: WordNet's, and those that a domain adds."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .domain import Domain
from .lexicon import Lexicon, beginnings

REMEMBERED = 30_000  # entries; it bounds memory, and no result depends on it


class Senses(NamedTuple):
    """An entry's senses, with an item for each in every field."""

    synsets: list[str]
    rows: NDArray[np.int32]
    counts: NDArray[np.int32]


class Inventory:
    def __init__(self, lexicon: Lexicon, domain: Domain, language: str) -> None:
        self.lexicon, self.domain, self.wordnet = lexicon, domain, domain.wordnet
        self.added = domain.senses(language)
        self.beginnings = lexicon.beginnings | beginnings(self.added)
        self.senses = lru_cache(REMEMBERED)(self._senses)

    def __contains__(self, entry: str) -> bool:
        return entry in self.lexicon.entries or entry in self.added

    def _senses(self, entry: str) -> Senses:
        """The lexicon's senses in their order, and then the domain's new ones."""
        known = self.lexicon.senses(entry)
        rows, counts = self.lexicon.rows[known], self.lexicon.counts[known]
        synsets = [self.wordnet.identifiers[row] for row in rows.tolist()]
        if entry not in self.added:
            return Senses(synsets, rows, counts)
        # A sense that the domain lists is taken to be far commoner than all others together.
        listed = dict.fromkeys(self.added[entry], 10 * (int(counts.sum()) + 1))
        merged = dict(zip(synsets, counts.tolist(), strict=True)) | listed
        rows = np.array([self.domain.row(synset) for synset in merged], np.int32)
        return Senses(list(merged), rows, np.array(list(merged.values()), np.int32))
