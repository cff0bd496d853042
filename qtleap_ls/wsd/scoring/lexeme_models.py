"""All that is known of an entry before its context is seen, adapted to the domain."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..knowledge.inventory import REMEMBERED, Inventory, Senses
from .local_features import expected_cues
from .pagerank import Vector, load_knowledge

Scores = NDArray[np.float64]

# Weights in the logarithm of a sense's odds.
_COUNT_WEIGHT = 0.57
_RANK_WEIGHT = -0.07
_FIRST_WORD_WEIGHT = 0.3  # the lemma is the usual name of the synset
_RELATIONS_WEIGHT = 0.14
_EXAMPLES_WEIGHT = -0.25  # a sense with many examples meets their cues by chance
_TOPIC_WEIGHT = 1.5
_NEIGHBOURS_WEIGHT = 2.0

_TOPIC_FLOOR = 0.02  # closeness well below this is chance
_NEIGHBOURS_SHARE = 0.5  # of a word's start vector, beside 1 for its own senses
_LEAST_SHARE = 0.02  # of a sense that a walk starts from
_NOUN_VOICE = 1.5


class Profile(NamedTuple):
    """Each array has an item for each sense."""

    rows: NDArray[np.int32]  # in the table of PageRank vectors
    priors: Scores
    cues: dict[str, Scores]
    discounts: Scores  # a synset with many links is close to every word
    vector: Vector  # the entry's, as a context word
    voice: float  # how much it says as a context word; a rare noun says most


class Profiles:
    def __init__(
        self, inventory: Inventory, thesaurus: Mapping[str, Sequence[str]], english: bool
    ) -> None:
        self.inventory, self.thesaurus, self.english = inventory, thesaurus, english
        self.wordnet, domain = inventory.wordnet, inventory.domain
        self.knowledge = load_knowledge(self.wordnet)
        self.pagerank = self.knowledge.pagerank
        # A synset with new relations gets a new vector, from one more step along them.
        size = len(self.wordnet.identifiers)
        self.new_rows = {synset: row for row, synset in enumerate(domain.related, size)}
        if domain.related:
            self.pagerank = self.pagerank.with_vectors(list(map(self._related, domain.related)))
        self.topics = self._evenly_from(domain.topics) if domain.topics else None
        self.get = lru_cache(REMEMBERED)(self._profile)
        self._start = lru_cache(REMEMBERED)(self._neighbour_start)

    def _related(self, synset: str) -> Vector:
        others = [self.wordnet.rows[other] for other in self.inventory.domain.related[synset]]
        own = [self.wordnet.rows[synset]] if synset in self.wordnet else []
        weights = [1.0] * len(own) + [len(others) ** -0.5] * len(others)
        return self.pagerank.start_from(own + others, weights)

    def _evenly_from(self, synsets: Sequence[str]) -> Vector:
        rows = [self.new_rows.get(synset, self.wordnet.rows[synset]) for synset in synsets]
        return self.pagerank.start_from(rows, [1.0] * len(rows))

    def _profile(self, entry: str) -> Profile:
        senses = self.inventory.senses(entry)
        rows = self._rows(senses)
        discounts = ((self.knowledge.degrees[senses.rows] + 1.0) / 20) ** -0.25
        shift = np.zeros(len(rows))
        if self.topics:
            shift += _TOPIC_WEIGHT * self._affinity(rows, discounts, self.topics)
        start: dict[int, float] = defaultdict(float)
        neighbours = self.thesaurus.get(entry[:-2], ())
        for neighbour in neighbours:
            for row, share in self._start(neighbour):
                start[row] += _NEIGHBOURS_SHARE * share / len(neighbours) ** 0.5
        if start:
            vector = self.pagerank.start_from(list(start), list(start.values()))
            shift += _NEIGHBOURS_WEIGHT * self._affinity(rows, discounts, vector)
        for row, share in _likeliest(rows, _uses(senses) * np.exp(shift)):
            start[row] += share
        return Profile(
            rows,
            self._priors(entry, senses) + shift,
            self._cues(entry, senses) if self.english and len(rows) > 1 else {},
            discounts,
            self.pagerank.start_from(list(start), list(start.values())),
            (_NOUN_VOICE if entry.endswith("n") else 1) / log(3 + senses.counts.sum()),
        )

    def _rows(self, senses: Senses) -> NDArray[np.int32]:
        if not self.new_rows:
            return senses.rows
        return np.array(list(map(self.new_rows.get, senses.synsets, senses.rows)), np.int32)

    def _affinity(self, rows: NDArray[np.int32], discounts: Scores, vector: Vector) -> Scores:
        return np.log1p(self.pagerank.closeness_to(rows, vector) * discounts / _TOPIC_FLOOR)

    def _neighbour_start(self, lemma: str) -> list[tuple[int, float]]:
        """A neighbour has no tag, so it stands for the likely senses of any part of speech."""
        entries = [self.inventory.senses(f"{lemma} {pos}") for pos in "nvar"]
        rows = np.concatenate([self._rows(senses) for senses in entries])
        return _likeliest(rows, np.concatenate(list(map(_uses, entries)))) if len(rows) else []

    def _priors(self, entry: str, senses: Senses) -> Scores:
        priors = []
        for rank, (row, count) in enumerate(
            zip(senses.rows.tolist(), senses.counts.tolist(), strict=True), 1
        ):
            prior = _COUNT_WEIGHT * log(count + 0.5) + _RANK_WEIGHT * log(rank)
            prior += _RELATIONS_WEIGHT * log1p(self.knowledge.relations[row])
            if self.english:
                name = self.wordnet.words[row].partition(" ")[0].lower()
                prior += _FIRST_WORD_WEIGHT * (name == entry[:-2])
                prior += _EXAMPLES_WEIGHT * log1p(self.knowledge.example_cues[row].count("<"))
            priors.append(prior)
        return np.array(priors)

    def _cues(self, entry: str, senses: Senses) -> dict[str, Scores]:
        known, arrays = self.wordnet.lexicon.senses(entry), self.wordnet.arrays
        traits = zip(
            senses.rows.tolist(),
            arrays["frames"][known].tolist(),
            arrays["capitals"][known].tolist(),
            strict=False,  # a domain's own senses come last, and have no cues
        )
        cues: dict[str, Scores] = defaultdict(lambda: np.zeros(len(senses.rows)))
        for sense, (row, frames, is_name) in enumerate(traits):
            examples = self.knowledge.example_cues[row].split()
            for cue, weight in expected_cues(examples, frames, is_name).items():
                cues[cue][sense] = weight
        return dict(cues)


def _uses(senses: Senses) -> Scores:
    uses: Scores = senses.counts + np.arange(1, len(senses.counts) + 1) ** -0.5
    return uses


def _likeliest(rows: NDArray[np.int32], uses: Scores) -> list[tuple[int, float]]:
    shares = uses / uses.sum()
    kept = shares >= _LEAST_SHARE * shares.max()
    return list(zip(rows[kept].tolist(), shares[kept].tolist(), strict=True))
