"""Gives the words of a document their senses and supersenses, a batch at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..core.document import Document
from .knowledge.wordnet import SUPERSENSES
from .mentions import LexemeMention, MentionFinder
from .scoring.lexeme_models import Scores
from .scoring.methods import FirstSense, PersonalizedPageRank

_BATCH = 100  # mentions; the work on a batch grows with the square of its size


class SenseAnnotator:
    """Finds mentions, has `method` score the ambiguous ones (the targets), and sets the tokens."""

    def __init__(self, finder: MentionFinder, method: FirstSense | PersonalizedPageRank) -> None:
        self.find_mentions, self.inventory, self.method = finder, finder.inventory, method
        self.lexnames = self.inventory.wordnet.arrays["lexnames"]

    def __call__(self, doc: Document) -> None:
        mentions: list[LexemeMention] = []
        contexts: list[int] = []
        for number, segments in enumerate(doc.contexts()):
            for segment in segments:
                for token in segment.source.tokens:
                    if token.senses or token.supersenses:
                        token.senses, token.supersenses = {}, {}
            mentions += self.find_mentions([segment.source for segment in segments])
            contexts += [number] * (len(mentions) - len(contexts))
        for start in range(0, len(mentions), _BATCH):
            self._annotate(mentions, contexts, range(start, min(start + _BATCH, len(mentions))))

    def _annotate(self, mentions: list[LexemeMention], contexts: list[int], batch: range) -> None:
        targets, ambiguous, senses_of = [], [], self.inventory.senses
        for at in batch:
            senses = senses_of(mentions[at].lexeme)
            if len(senses.synsets) > 1:
                targets.append(at)
                ambiguous.append(senses)
            else:
                supersense = SUPERSENSES[self.lexnames[senses.rows[0]]]
                _assign(mentions[at], {senses.synsets[0]: 1.0}, {supersense: 1.0})
        if not targets:
            return
        first, last, window = targets[0], targets[-1], self.method.window
        start = max(first - window, bisect_left(contexts, contexts[first]))
        end = min(last + window + 1, bisect_right(contexts, contexts[last]))
        odds = self.method.odds(
            mentions[start:end], contexts[start:end], [t - start for t in targets]
        )

        # All targets' senses lie end to end in `odds`, and `target_of` gives each one's target.
        target_of = np.repeat(np.arange(len(targets)), [len(senses.rows) for senses in ambiguous])
        probabilities = odds / np.bincount(target_of, odds)[target_of]
        synsets = [synset for senses in ambiguous for synset in senses.synsets]
        lexnames = self.lexnames[np.concatenate([senses.rows for senses in ambiguous])]
        sums = np.bincount(target_of * len(SUPERSENSES) + lexnames, probabilities)
        sum_targets, sum_lexnames = np.divmod(present := np.flatnonzero(sums), len(SUPERSENSES))
        supersenses = [SUPERSENSES[lexname] for lexname in sum_lexnames.tolist()]
        for at, by_synset, by_supersense in zip(
            targets,
            _ranked(target_of, synsets, probabilities),
            _ranked(sum_targets, supersenses, np.minimum(sums[present], 1)),
            strict=True,
        ):
            _assign(mentions[at], by_synset, by_supersense)


def _ranked(
    target_of: NDArray[np.int64], names: Sequence[str], probabilities: Scores
) -> list[dict[str, float]]:
    """For each target, its senses or supersenses with their probabilities, the largest first."""
    order = np.lexsort((-probabilities, target_of))
    ranked = zip([names[at] for at in order.tolist()], probabilities[order].tolist(), strict=True)
    return [dict(islice(ranked, size)) for size in np.bincount(target_of).tolist()]


def _assign(
    mention: LexemeMention, senses: dict[str, float], supersenses: dict[str, float]
) -> None:
    first = mention.members[0]
    first.senses, first.supersenses = senses, supersenses
    for token in mention.members[1:]:
        token.senses, token.supersenses = senses.copy(), supersenses.copy()
