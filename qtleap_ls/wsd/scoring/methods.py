"""The ways to weigh senses. Each gives the odds of the senses of some mentions, end to end."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..knowledge.inventory import Inventory
from ..mentions import Mention
from .lexeme_models import Profile, Profiles, Scores
from .local_features import shown_cues

_DECAY = 0.7  # a context word's weight falls by this power of its distance
_SILENCE = 3.0  # the weight of imagined unrelated words, so that a small context says less
_FLOOR = 0.003  # closeness well below this is chance
_CONTEXT_WEIGHTS = {"n": 2.4, "v": 1.8, "a": 1.6, "r": 1.0}  # nouns follow the topic most
_GRAIN = 2.0**18  # whole multiples of its inverse add up exactly, in any order


class FirstSense:
    """WordNet's order, with odds from the counts of the senses."""

    window = 0

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory

    def odds(
        self, mentions: Sequence[Mention], contexts: Sequence[int], targets: Sequence[int]
    ) -> Scores:
        return np.concatenate([self._odds(mentions[target].entry) for target in targets])

    def _odds(self, entry: str) -> Scores:
        counts = np.minimum.accumulate(self.inventory.senses(entry).counts)
        odds: Scores = counts + 1 / np.arange(1, len(counts) + 1)
        return odds


class PersonalizedPageRank:
    """Each sense's prior and cues, times its closeness to the other words of its context."""

    def __init__(self, profiles: Profiles, window: int) -> None:
        self.profiles, self.window = profiles, window

    def odds(
        self, mentions: Sequence[Mention], contexts: Sequence[int], targets: Sequence[int]
    ) -> Scores:
        """`contexts` has an id for each mention, and `targets` indexes those to be weighed."""
        numbers: dict[str, int] = {}
        words = np.array([numbers.setdefault(m.entry, len(numbers)) for m in mentions])
        profiles = list(map(self.profiles.get, numbers))
        weighed = [profiles[word] for word in words[targets].tolist()]
        owners = np.repeat(np.arange(len(targets)), [len(profile.rows) for profile in weighed])

        rows, senses = np.unique(np.concatenate([p.rows for p in weighed]), return_inverse=True)
        closeness = self.profiles.pagerank.closeness(rows, [p.vector for p in profiles])
        weights = self._weights(profiles, words, np.array(contexts), np.array(targets))
        support = np.einsum("sw,sw->s", _exact(closeness)[senses], weights[owners])
        support *= np.concatenate([profile.discounts for profile in weighed])
        support /= (weights.sum(axis=1) + _SILENCE)[owners]

        priors = [_with_cues(p, mentions[t]) for p, t in zip(weighed, targets, strict=True)]
        powers = np.array([_CONTEXT_WEIGHTS[mentions[target].entry[-1]] for target in targets])
        odds: Scores = np.exp(np.concatenate(priors) + np.log(support + _FLOOR) * powers[owners])
        return odds

    def _weights(
        self,
        profiles: Sequence[Profile],
        words: NDArray[np.int64],
        contexts: NDArray[np.int64],
        targets: NDArray[np.int64],
    ) -> Scores:
        """For each target, the weight of each distinct word. No word speaks for itself."""
        distances = np.abs(targets[:, None] - np.arange(len(words)))
        heard = (distances <= self.window) & (contexts[targets, None] == contexts)
        target, other = np.nonzero(heard & (words[targets, None] != words))
        voices = np.array([profile.voice for profile in profiles])
        weights = _exact((distances[target, other] + 1.0) ** -_DECAY * voices[words[other]])
        shape = len(targets), len(profiles)
        sums = np.bincount(target * shape[1] + words[other], weights, shape[0] * shape[1])
        return sums.reshape(shape).astype(np.float64)


def _with_cues(profile: Profile, mention: Mention) -> Scores:
    scores = profile.priors
    if profile.cues:
        for cue in shown_cues(mention.tokens, mention.first, mention.last):
            if cue in profile.cues:
                scores = scores + profile.cues[cue]
    return scores


def _exact(values: NDArray[np.floating]) -> Scores:
    """Values whose sums do not depend on what else is in the batch."""
    return (np.rint(values * _GRAIN) / _GRAIN).astype(np.float64)
