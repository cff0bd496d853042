"""Gives the words of a document their senses, a hundred at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..core.document import Document
from .knowledge.wordnet import SUPERSENSES
from .mentions import Mention, MentionFinder
from .scoring.lexeme_models import Scores
from .scoring.methods import FirstSense, PersonalizedPageRank

_BATCH = 100  # mentions; the work on a batch grows with the square of its size


class Annotator:
    def __init__(self, finder: MentionFinder, method: FirstSense | PersonalizedPageRank) -> None:
        self.find_mentions, self.inventory, self.method = finder, finder.inventory, method
        self.lexnames = self.inventory.wordnet.arrays["lexnames"]

    def __call__(self, doc: Document) -> None:
        mentions: list[Mention] = []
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

    def _annotate(self, mentions: list[Mention], contexts: list[int], batch: range) -> None:
        targets, ambiguous, senses_of = [], [], self.inventory.senses
        for at in batch:
            senses = senses_of(mentions[at].entry)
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

        owners = np.repeat(np.arange(len(targets)), [len(senses.rows) for senses in ambiguous])
        shares = odds / np.bincount(owners, odds)[owners]
        synsets = [synset for senses in ambiguous for synset in senses.synsets]
        lexnames = self.lexnames[np.concatenate([senses.rows for senses in ambiguous])]
        sums = np.bincount(owners * len(SUPERSENSES) + lexnames, shares)
        sum_owners, sum_lexnames = np.divmod(present := np.flatnonzero(sums), len(SUPERSENSES))
        supersenses = [SUPERSENSES[lexname] for lexname in sum_lexnames.tolist()]
        for at, by_synset, by_supersense in zip(
            targets,
            _rankings(owners, synsets, shares),
            _rankings(sum_owners, supersenses, np.minimum(sums[present], 1)),
            strict=True,
        ):
            _assign(mentions[at], by_synset, by_supersense)


def _rankings(
    owners: NDArray[np.int64], names: Sequence[str], shares: Scores
) -> list[dict[str, float]]:
    """Each owner's names with their shares, the largest first."""
    order = np.lexsort((-shares, owners))
    ranked = zip([names[at] for at in order.tolist()], shares[order].tolist(), strict=True)
    return [dict(islice(ranked, size)) for size in np.bincount(owners).tolist()]


def _assign(mention: Mention, senses: dict[str, float], supersenses: dict[str, float]) -> None:
    first = mention.bearers[0]
    first.senses, first.supersenses = senses, supersenses
    for token in mention.bearers[1:]:
        token.senses, token.supersenses = senses.copy(), supersenses.copy()
