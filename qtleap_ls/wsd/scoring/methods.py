"""The ways to weigh senses. Each gives the odds of the senses of some mentions, end to end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..knowledge.inventory import SenseInventory
from ..mentions import LexemeMention
from .lexeme_models import LexemeModel, LexemeModels, Scores
from .local_features import local_features

_DECAY = 0.7  # a word's weight falls by this power of its distance
_SMOOTHING = 3.0  # added to the window's total weight, so that a few words are weak evidence
_CHANCE = 0.003  # closeness well below this makes no difference
_CLOSENESS_WEIGHTS = {"n": 2.4, "v": 1.8, "a": 1.6, "r": 1.0}  # nouns depend most on the topic
_FIXED_POINT = 2.0**18  # multiples of its inverse add up exactly, in any order


class FirstSense:
    """WordNet's order, with odds from the counts of the senses."""

    window = 0

    def __init__(self, inventory: SenseInventory) -> None:
        self.inventory = inventory

    def odds(
        self, mentions: Sequence[LexemeMention], contexts: Sequence[int], targets: Sequence[int]
    ) -> Scores:
        return np.concatenate([self._odds(mentions[target].lexeme) for target in targets])

    def _odds(self, lexeme: str) -> Scores:
        counts = np.minimum.accumulate(self.inventory.senses(lexeme).counts)
        odds: Scores = counts + 1 / np.arange(1, len(counts) + 1)
        return odds


class PersonalizedPageRank:
    """Each sense's prior and local features, times its closeness to the words of its window."""

    def __init__(self, models: LexemeModels, window: int) -> None:
        self.models, self.window = models, window

    def odds(
        self, mentions: Sequence[LexemeMention], contexts: Sequence[int], targets: Sequence[int]
    ) -> Scores:
        """`contexts` has an id for each mention, and `targets` indexes those to be scored."""
        numbers: dict[str, int] = {}
        words = np.array([numbers.setdefault(m.lexeme, len(numbers)) for m in mentions])
        models = list(map(self.models.get, numbers))
        scored = [models[word] for word in words[targets].tolist()]
        target_of = np.repeat(np.arange(len(targets)), [len(model.rows) for model in scored])

        rows, senses = np.unique(np.concatenate([m.rows for m in scored]), return_inverse=True)
        closeness = self.models.pagerank.closeness(rows, [m.vector for m in models])
        weights = self._weights(models, words, np.array(contexts), np.array(targets))
        support = np.einsum("sw,sw->s", _to_fixed_point(closeness)[senses], weights[target_of])
        support *= np.concatenate([model.discounts for model in scored])
        support /= (weights.sum(axis=1) + _SMOOTHING)[target_of]

        priors = [_with_features(m, mentions[t]) for m, t in zip(scored, targets, strict=True)]
        powers = np.array([_CLOSENESS_WEIGHTS[mentions[target].lexeme[-1]] for target in targets])
        odds: Scores = np.exp(
            np.concatenate(priors) + np.log(support + _CHANCE) * powers[target_of]
        )
        return odds

    def _weights(
        self,
        models: Sequence[LexemeModel],
        words: NDArray[np.int64],
        contexts: NDArray[np.int64],
        targets: NDArray[np.int64],
    ) -> Scores:
        """For each target, the weight of each distinct word. Its own lexeme has none."""
        distances = np.abs(targets[:, None] - np.arange(len(words)))
        in_window = (distances <= self.window) & (contexts[targets, None] == contexts)
        target, other = np.nonzero(in_window & (words[targets, None] != words))
        informativeness = np.array([model.informativeness for model in models])
        weights = _to_fixed_point(
            (distances[target, other] + 1.0) ** -_DECAY * informativeness[words[other]]
        )
        shape = len(targets), len(models)
        sums = np.bincount(target * shape[1] + words[other], weights, shape[0] * shape[1])
        return sums.reshape(shape).astype(np.float64)


def _with_features(model: LexemeModel, mention: LexemeMention) -> Scores:
    scores = model.priors
    if model.features:
        for feature in local_features(mention.tokens, mention.first, mention.last):
            if feature in model.features:
                scores = scores + model.features[feature]
    return scores


def _to_fixed_point(values: NDArray[np.floating]) -> Scores:
    """Round values, so that their sums do not depend on what else is in the batch."""
    return (np.rint(values * _FIXED_POINT) / _FIXED_POINT).astype(np.float64)
