"""The perplexity of tables on a development set, and the weights that make it least (D5.7 4.3)."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..core.errors import InputError, needs_extra
from ..core.files import StrPath
from ..formats.corpora.alignments import AlignedPair, read_parallel, split_tokens
from .alignment.align import MAX_TOKENS, diagonal
from .alignment.corpus import aligned_corpus, phrase_pairs
from .arrays import Doubles
from .interpolate import are_phrase_tables, conditions, normalise, read_rows
from .words import fold, tokens

_FLOOR = 1e-6  # added to every probability, so that one unknown word is not infinitely surprising
_LONGEST_PHRASE = 7  # Moses's default
_LOGIT_BOUND = 4.0  # no weight falls to zero, since a table may know words that the others lack

# A target word or phrase, and the sources that may have given it, with the chance of each.
Event = tuple[str, list[str], Sequence[float]]


class DevelopmentSet:
    """The probabilities that tables give each target word or phrase of a small parallel corpus.

    With `alignments`, a word is output from the words that it is linked to. Without, it is
    output from all of its source sentence, as in IBM Model 2. Letter case is ignored.
    """

    def __init__(
        self,
        tables: Sequence[StrPath],
        source: StrPath,
        target: StrPath,
        alignments: StrPath | None = None,
        tokenized: bool = False,
    ) -> None:
        phrases = are_phrase_tables(tables)
        if phrases or alignments:
            corpus = aligned_corpus(source, target, alignments, tokenized)
            events = _phrase_events(corpus) if phrases else _linked_events(corpus)
        else:
            events = _unlinked_events(source, target, tokenized)
        numbers: dict[tuple[str, str], int] = {}
        # Each pair of a source and a target word is numbered, and kept in arrays to save memory.
        pairs, event_ids, priors = array("i"), array("i"), array("d")
        for event, (output, sources, chances) in enumerate(events):
            pairs.fromlist([numbers.setdefault((word, output), len(numbers)) for word in sources])
            event_ids.fromlist([event] * len(sources))
            priors.extend(chances)
        if not pairs:
            raise InputError.at(source, None, "it has no translated words; give a parallel corpus")
        self._pairs, self._event_ids, self._priors = map(np.asarray, (pairs, event_ids, priors))
        looked_up = [_look_up(table, phrases, list(numbers)) for table in tables]
        self._probabilities, self._known = (
            np.array(part).T for part in zip(*looked_up, strict=True)
        )
        if not self._probabilities.any():
            fix = "the tables have none of its translations; check that the source comes first"
            raise InputError.at(source, None, fix)

    def perplexity(self, weights: Sequence[float] | None = None) -> float:
        """Of the tables' mixture; by default they count equally."""
        return float(np.exp(self._entropy(np.array(normalise(weights, self._known.shape[1])))))

    def perplexity_of_each(self) -> list[float]:
        """Of each table by itself."""
        return [self.perplexity(weights) for weights in np.eye(self._known.shape[1]).tolist()]

    def best_weights(self) -> list[float]:
        with needs_extra("lexical"):
            from scipy.optimize import minimize
            from scipy.special import softmax

        start = np.zeros(self._known.shape[1])
        bounds = [(-_LOGIT_BOUND, _LOGIT_BOUND)] * len(start)
        best = minimize(lambda logits: self._entropy(softmax(logits)), start, bounds=bounds)
        return list(map(float, softmax(best.x)))

    def _entropy(self, weights: Doubles) -> float:
        mixed = self._probabilities @ weights / np.maximum(self._known @ weights, 1e-300)
        chances = np.bincount(self._event_ids, mixed[self._pairs] * self._priors)
        return float(-np.log(np.minimum(chances + _FLOOR, 1)).mean())


def _look_up(
    table: StrPath, phrases: bool, pairs: list[tuple[str, str]]
) -> tuple[list[float], list[float]]:
    """Each pair's probability, and whether its source is known. The table is not kept in memory."""
    probabilities = dict.fromkeys(pairs, 0.0)
    spellings: dict[str, set[str]] = {source: set() for source, _ in pairs}
    for source, target, scores, _ in read_rows(table, phrases):
        if (word := fold(source)) in spellings:
            spellings[word].add(source)
            if (pair := (word, fold(target))) in probabilities:
                probabilities[pair] += scores[conditions(len(scores)).index("source")]
    counts = [len(spellings[source]) for source, _ in pairs]
    means = [p / max(count, 1) for p, count in zip(probabilities.values(), counts, strict=True)]
    return means, [float(count > 0) for count in counts]


def _unlinked_events(source: StrPath, target: StrPath, tokenized: bool) -> Iterator[Event]:
    for lines in read_parallel(source, target):
        left, right = ((split_tokens if tokenized else tokens)(fold(line)) for line in lines)
        if 0 < len(left) <= MAX_TOKENS and len(right) <= MAX_TOKENS:
            prior = diagonal(len(left), len(right))
            for word, chances in zip(right, (prior / prior.sum(0)).T.tolist(), strict=True):
                yield word, left, chances


def _linked_events(corpus: Iterable[AlignedPair]) -> Iterator[Event]:
    for source, target, links in corpus:
        partners = defaultdict(list)
        for i, j in links:
            partners[j].append(fold(source[i]))
        for j, words in partners.items():
            yield fold(target[j]), words, [1 / len(words)] * len(words)


def _phrase_events(corpus: Iterable[AlignedPair]) -> Iterator[Event]:
    for source, target, links in corpus:
        for left, right in phrase_pairs(links, _LONGEST_PHRASE):
            yield fold(" ".join(target[right])), [fold(" ".join(source[left]))], [1]
