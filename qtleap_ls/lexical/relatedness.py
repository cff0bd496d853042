"""Word relatedness in any language, through a lexical table and English vectors.

These are Algorithms 1 and 2 of Barzegar et al. (2018), section III.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Literal, NamedTuple

import numpy as np

from ..analysis.vectors import Floats, Vectors, unit
from ..core.errors import ConfigError, check_choice, needs_extra
from ..core.files import StrPath
from ..formats.tables.word_pairs import WordPair
from .lsa_esa import ConceptVectors, load_space
from .table import LexicalTable
from .words import fold, has_letter, tokens

ScoringMethod = Literal["weighted", "paper"]
TableOrPath = LexicalTable | StrPath

_PENALTY = 0.03  # a cosine loses this much times ln(best probability / a translation's own)
_MEAN_SHARE = 1 / 3  # the rest of a score is the maximum
_CENTRED_WORDS = 20_000
_COMMON_RANK = 300  # a word of this rank counts half in a phrase or a window
_WINDOW = 25  # the words on each side that help to choose a word's translation


class Meaning(NamedTuple):
    """A word of a sentence, the translation that fits there, and that translation's vector."""

    word: str
    translation: str
    vector: Floats


@dataclass(frozen=True)
class PairScores:
    """`spearman` gives uncovered pairs the median score; `spearman_covered` leaves them out."""

    scores: list[float | None]
    coverage: float
    spearman: float | None
    spearman_covered: float | None

    @property
    def covered(self) -> int:
        """How many pairs have a score."""
        return len(self.scores) - self.scores.count(None)


class _Translations(NamedTuple):
    translations: list[str]
    probabilities: Floats
    unit_vectors: Floats


class Relatedness:
    """Scores the words of another language by the vectors of their English translations.

    table: a table into English, its path, or several, which then count equally.
    vectors: English vectors, or their file or spaCy model.
    method: "paper" takes the highest cosine of any two translations. "weighted" discounts the
        less likely ones, adds the mean cosine, and removes what all vectors have in common.
    cutoff: a translation is ignored below this fraction of the best one's probability.
    """

    def __init__(
        self,
        table: TableOrPath | Iterable[TableOrPath],
        vectors: Vectors | ConceptVectors | StrPath,
        method: ScoringMethod = "weighted",
        cutoff: float = 0.05,
    ) -> None:
        self.weighted = check_choice("method", method, ("weighted", "paper")) == "weighted"
        if not 0 <= cutoff <= 1:
            raise ConfigError(f"the cutoff is a fraction from 0 to 1, not {cutoff}")
        self.cutoff = cutoff
        tables = [table] if isinstance(table, LexicalTable | str | PathLike) else table
        self.tables = [t if isinstance(t, LexicalTable) else LexicalTable.load(t) for t in tables]
        self.vectors = load_space(vectors) if isinstance(vectors, str | PathLike) else vectors
        self._centre: Floats | float = 0.0
        if self.weighted and isinstance(self.vectors, Vectors):
            # The mean vector, scaled down for a small vocabulary, where it would carry meaning.
            self._centre = unit(self.vectors.matrix[:_CENTRED_WORDS]).sum(0) / _CENTRED_WORDS

    def score(self, first: str, second: str) -> float | None:
        """How related two words are, from -1 to 1; None unless both are covered (Algorithm 1)."""
        left, right = self._translations(first), self._translations(second)
        if not (left and right):
            return None
        cosines = left.unit_vectors @ right.unit_vectors.T
        best = (cosines + self._penalties(left)[:, None] + self._penalties(right)).max()
        mean = left.probabilities @ cosines @ right.probabilities
        return float(np.clip(best + self.weighted * _MEAN_SHARE * (mean - best), -1, 1))

    def vector(self, word: str, sentence: str | Sequence[str] = ()) -> Floats | None:
        """A word's English vector in a sentence, or alone; None if it is not covered."""
        words = tokens(sentence) if isinstance(sentence, str) else list(sentence)
        folded = list(map(fold, words))
        if fold(word) not in folded:
            words, folded = [word, *words], [fold(word), *folded]
        meaning = self.meanings(words)[folded.index(fold(word))]
        return meaning.vector if meaning else None

    def meanings(self, sentence: str | Sequence[str]) -> list[Meaning | None]:
        """For each token, the translation that is closest to the other words' (Algorithm 2)."""
        words = tokens(sentence) if isinstance(sentence, str) else list(sentence)
        found = {word: self._translations(word) for word in words if has_letter(word)}
        meanings: list[Meaning | None] = []
        for at, word in enumerate(words):
            if own := found.get(word):
                near = dict.fromkeys(words[max(0, at - _WINDOW) : at + _WINDOW + 1])
                others = [found.get(other) for other in near if fold(other) != fold(word)]
                translation = own.translations[self._fit(own, filter(None, others)).argmax()]
                meanings.append(Meaning(word, translation, self._vector(translation)))
            else:
                meanings.append(None)
        return meanings

    def evaluate(self, pairs: Sequence[WordPair]) -> PairScores:
        """Score pairs, and compare the scores with the pairs' ratings if they all have one."""
        scores = [self.score(first, second) for first, second, _ in pairs]
        ours = np.array(scores, float)
        theirs = np.array([rating for *_, rating in pairs], float)
        covered = ~np.isnan(ours)
        if not covered.any():
            return PairScores(scores, 0.0, None, None)
        filled = np.where(covered, ours, np.median(ours[covered]))
        overall, partial = _spearman(filled, theirs), _spearman(ours[covered], theirs[covered])
        return PairScores(scores, float(covered.mean()), overall, partial)

    def _translations(self, word: str) -> _Translations | None:
        weights: dict[str, float] = defaultdict(float)
        for table in self.tables:
            for translation, probability in table.translations(word).items():
                weights[translation] += probability
        # Cut off first: if the best translation has no vector, an unlikely one must not replace it.
        floor = self.cutoff * max(weights.values(), default=0)
        likely = [t for t, p in weights.items() if p >= floor and p > 0 and self._spell(t)]
        if not likely:
            return None
        likely.sort(key=weights.__getitem__, reverse=True)
        probabilities = np.array([weights[translation] for translation in likely], np.float32)
        unit_vectors = unit(unit(np.array(list(map(self._vector, likely)))) - self._centre)
        return _Translations(likely, probabilities / probabilities.sum(), unit_vectors)

    def _penalties(self, word: _Translations) -> Floats:
        penalties: Floats = np.log(word.probabilities / word.probabilities[0]) * _PENALTY
        return penalties * self.weighted

    def _fit(self, own: _Translations, others: Iterable[_Translations]) -> Floats:
        """Each translation's best cosine with a meaningful word of the window."""
        fits = [
            (own.unit_vectors @ other.unit_vectors.T + self._penalties(other)).max(axis=1)
            * self._word_weight(other.translations[0])
            for other in others
        ]
        best: Floats = np.max(fits, axis=0) + self._penalties(own) if fits else own.probabilities
        return best

    def _spell(self, phrase: str) -> list[str]:
        """A phrase's words as the vectors spell them; none unless they have them all."""
        for parts in [phrase], [phrase.replace(" ", "_")], phrase.replace("-", " ").split():
            spellings = ((part, part.lower(), part.title()) for part in parts)
            known = [next(filter(self.vectors.__contains__, forms), "") for forms in spellings]
            if all(known):
                return known
        return []

    def _vector(self, phrase: str) -> Floats:
        words = self._spell(phrase)
        if len(words) == 1:
            return self.vectors[words[0]].copy()
        weights = [self._word_weight(word) for word in words]
        vector: Floats = np.average([self.vectors[word] for word in words], 0, weights)
        return vector.astype(np.float32)

    def _word_weight(self, phrase: str) -> float:
        """Near 0 for words such as "the", and near 1 for rare ones, which come in later rows."""
        rank = 1 + max(self.vectors.rows[word] for word in self._spell(phrase))
        return rank / (rank + min(_COMMON_RANK, len(self.vectors) / 100))


def _spearman(ours: Floats, theirs: Floats) -> float | None:
    if np.isnan(theirs).any() or not (np.ptp(ours) and np.ptp(theirs)):
        return None
    with needs_extra("analysis"):
        from scipy.stats import spearmanr
    return float(spearmanr(ours, theirs).statistic)
