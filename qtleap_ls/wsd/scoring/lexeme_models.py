"""What the PageRank method needs of each lexeme. None of it depends on the text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..knowledge.inventory import CACHE_SIZE, SenseInventory, Senses
from .local_features import feature_weights
from .pagerank import SparseVector, load_synset_data

Scores = NDArray[np.float64]

# Weights in the logarithm of a sense's odds.
_COUNT_WEIGHT = 0.57
_RANK_WEIGHT = -0.07
_FIRST_WORD_WEIGHT = 0.3  # the lemma is the usual name of the synset
_RELATIONS_WEIGHT = 0.14
_EXAMPLES_WEIGHT = -0.25  # with many examples, some feature matches by chance
_TOPIC_WEIGHT = 1.5
_NEIGHBOURS_WEIGHT = 2.0

_CHANCE_CLOSENESS = 0.02  # closeness well below this makes no difference
_NEIGHBOURS_SHARE = 0.5  # of a word's start vector, beside 1 for its own senses
_LEAST_SHARE = 0.02  # of the likeliest sense's share; a walk does not start from rarer ones
_NOUN_INFORMATIVENESS = 1.5


class LexemeModel(NamedTuple):
    """Each array has an item for each sense."""

    rows: NDArray[np.int32]  # in the table of PageRank vectors
    priors: Scores  # log odds
    features: dict[str, Scores]  # what each local feature adds to them
    discounts: Scores  # a synset with many links is close to every word
    vector: SparseVector  # of the lexeme as a whole, for when it is in another word's window
    informativeness: float  # its weight in a window; a rare noun's is highest


class LexemeModels:
    """`get(lexeme)` builds a model, adapted to the domain and the thesaurus, and caches it."""

    def __init__(
        self, inventory: SenseInventory, thesaurus: Mapping[str, Sequence[str]], english: bool
    ) -> None:
        self.inventory, self.thesaurus, self.english = inventory, thesaurus, english
        self.wordnet, domain = inventory.wordnet, inventory.domain
        self.synset_data = load_synset_data(self.wordnet)
        self.pagerank = self.synset_data.pagerank
        # A synset with new relations gets a new vector, from one more step along them.
        size = len(self.wordnet.identifiers)
        self.new_rows = {synset: row for row, synset in enumerate(domain.related, size)}
        if domain.related:
            self.pagerank = self.pagerank.with_vectors(list(map(self._new_vector, domain.related)))
        self.topics = self._uniform_vector(domain.topics) if domain.topics else None
        self.get = lru_cache(CACHE_SIZE)(self._build)
        self._neighbour_senses = lru_cache(CACHE_SIZE)(self._likely_senses)

    def _new_vector(self, synset: str) -> SparseVector:
        others = [self.wordnet.rows[other] for other in self.inventory.domain.related[synset]]
        own = [self.wordnet.rows[synset]] if synset in self.wordnet else []
        weights = [1.0] * len(own) + [len(others) ** -0.5] * len(others)
        return self.pagerank.start_from(own + others, weights)

    def _uniform_vector(self, synsets: Sequence[str]) -> SparseVector:
        rows = [self.new_rows.get(synset, self.wordnet.rows[synset]) for synset in synsets]
        return self.pagerank.start_from(rows, [1.0] * len(rows))

    def _build(self, lexeme: str) -> LexemeModel:
        senses = self.inventory.senses(lexeme)
        rows = self._rows(senses)
        discounts = ((self.synset_data.degrees[senses.rows] + 1.0) / 20) ** -0.25
        adaptation = np.zeros(len(rows))
        if self.topics:
            adaptation += _TOPIC_WEIGHT * self._log_closeness(rows, discounts, self.topics)
        start: dict[int, float] = defaultdict(float)
        neighbours = self.thesaurus.get(lexeme[:-2], ())
        for neighbour in neighbours:
            for row, share in self._neighbour_senses(neighbour):
                start[row] += _NEIGHBOURS_SHARE * share / len(neighbours) ** 0.5
        if start:
            vector = self.pagerank.start_from(list(start), list(start.values()))
            adaptation += _NEIGHBOURS_WEIGHT * self._log_closeness(rows, discounts, vector)
        for row, share in _likeliest(rows, _smoothed_counts(senses) * np.exp(adaptation)):
            start[row] += share
        return LexemeModel(
            rows,
            self._priors(lexeme, senses) + adaptation,
            self._feature_weights(lexeme, senses) if self.english and len(rows) > 1 else {},
            discounts,
            self.pagerank.start_from(list(start), list(start.values())),
            (_NOUN_INFORMATIVENESS if lexeme.endswith("n") else 1) / log(3 + senses.counts.sum()),
        )

    def _rows(self, senses: Senses) -> NDArray[np.int32]:
        if not self.new_rows:
            return senses.rows
        return np.array(list(map(self.new_rows.get, senses.synsets, senses.rows)), np.int32)

    def _log_closeness(
        self, rows: NDArray[np.int32], discounts: Scores, vector: SparseVector
    ) -> Scores:
        return np.log1p(self.pagerank.closeness_to(rows, vector) * discounts / _CHANCE_CLOSENESS)

    def _likely_senses(self, lemma: str) -> list[tuple[int, float]]:
        """The likely senses of any part of speech, since a thesaurus's words have no tags."""
        lexemes = [self.inventory.senses(f"{lemma} {pos}") for pos in "nvar"]
        rows = np.concatenate([self._rows(senses) for senses in lexemes])
        counts = np.concatenate(list(map(_smoothed_counts, lexemes)))
        return _likeliest(rows, counts) if len(rows) else []

    def _priors(self, lexeme: str, senses: Senses) -> Scores:
        priors = []
        for rank, (row, count) in enumerate(
            zip(senses.rows.tolist(), senses.counts.tolist(), strict=True), 1
        ):
            prior = _COUNT_WEIGHT * log(count + 0.5) + _RANK_WEIGHT * log(rank)
            prior += _RELATIONS_WEIGHT * log1p(self.synset_data.relations[row])
            if self.english:
                name = self.wordnet.words[row].partition(" ")[0].lower()
                prior += _FIRST_WORD_WEIGHT * (name == lexeme[:-2])
                prior += _EXAMPLES_WEIGHT * log1p(self.synset_data.example_features[row].count("<"))
            priors.append(prior)
        return np.array(priors)

    def _feature_weights(self, lexeme: str, senses: Senses) -> dict[str, Scores]:
        known, arrays = self.wordnet.lexicon.senses(lexeme), self.wordnet.arrays
        traits = zip(
            senses.rows.tolist(),
            arrays["frames"][known].tolist(),
            arrays["capitals"][known].tolist(),
            strict=False,  # a domain's own senses come last, and have no features
        )
        features: dict[str, Scores] = defaultdict(lambda: np.zeros(len(senses.rows)))
        for sense, (row, frames, is_name) in enumerate(traits):
            examples = self.synset_data.example_features[row].split()
            for feature, weight in feature_weights(examples, frames, is_name).items():
                features[feature][sense] = weight
        return dict(features)


def _smoothed_counts(senses: Senses) -> Scores:
    uses: Scores = senses.counts + np.arange(1, len(senses.counts) + 1) ** -0.5
    return uses


def _likeliest(rows: NDArray[np.int32], uses: Scores) -> list[tuple[int, float]]:
    shares = uses / uses.sum()
    kept = shares >= _LEAST_SHARE * shares.max()
    return list(zip(rows[kept].tolist(), shares[kept].tolist(), strict=True))
