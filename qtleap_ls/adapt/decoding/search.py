"""Beam search through the options of all the sentences of a batch at once, from left to right."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, best_of_each, hash_together, near_best, run_starts
from ..model import Model
from ..models.network import HISTORY, BatchScorer
from ..text.batch import Batch
from .options import Options, windows_of

BEAM = 5
_TRIED = 16  # ways to reach a place that are scored in full
_MARGIN = 7.0  # and none of them may seem worse than the best by more than this
_FORETOLD = 0.3  # how much of the other two scores of fluency the bigrams stand for
_DISAGREEING, _TELLING = 4.0, 20  # a cost, and the uses of a word that make it apply
_NONE = -1e5


class Edges(NamedTuple):
    """Each is an option that leads from one hypothesis to another.

    A hypothesis has the number `place * BEAM + rank`, by the last word that it covers. The place
    after the last of all is that of the empty hypothesis.
    """

    origin: Array
    target: Array
    option: Array
    score: Array  # of the best path that ends with it
    fluency: Array  # its own scores by the two language models and the network


def bigram_scores(model: Model, histories: Array, words: Array) -> Array:
    """A quick estimate of the fluency of each row of words after one other."""
    rows, _, windows = windows_of(histories[:, None], words)
    weight = model.weights[0] + _FORETOLD * model.weights[1:3].sum()
    return np.asarray(weight * np.bincount(rows, model.language_model.score(windows), len(words)))


class Search:
    def __init__(self, model: Model, batch: Batch, options: Options, scores: Array) -> None:
        self.model, self.draft, self.options, self.own = model, batch.draft, options, scores
        self.network = BatchScorer(model.network, batch, options.words)
        self.classes = model.facts.classes(batch.vocabulary)
        size = len(self.draft.words)
        self.scores = np.full((size + 1, BEAM), _NONE, np.float32)
        self.scores[size, 0] = 0
        self.histories = np.zeros((size + 1, BEAM, HISTORY), np.int32)
        self.before = np.where(self.draft.positions[options.start], options.start - 1, size)
        self.estimates = scores + bigram_scores(model, options.words[:, 0], options.words[:, 1:])

    def run(self) -> Edges:
        steps = self.draft.positions[self.options.end - 1]
        order = np.argsort(steps, kind="stable")
        parts = [self._step(options) for options in np.split(order, run_starts(steps[order])[1:])]
        return Edges(*map(np.concatenate, zip(*parts, strict=True)))

    def _step(self, options: Array) -> Edges:
        """Make the hypotheses that end at the same position of each sentence."""
        options, ranks = self._promising(options)
        before, places = self.before[options], self.options.end[options] - 1
        words = self.options.words[options]
        rows, columns, windows = windows_of(self.histories[before, ranks], words)
        word_scores = self._word_scores(windows, self.options.places[options[rows], columns])
        fluency = np.stack([np.bincount(rows, scores) for scores in word_scores], 1)
        scores = self.scores[before, ranks] + self.own[options] + fluency @ self.model.weights[:3]
        scores -= _DISAGREEING * self._disagrees(options, self.histories[before, ranks, -1])
        histories = windows[np.append(run_starts(rows)[1:], len(rows)) - 1, 1:]
        # All the paths through a sentence meet at its end.
        histories[self.draft.positions.take(places + 1, mode="wrap") == 0] = 0

        order = best_of_each(places, scores, _TRIED)
        places, scores, histories = places[order], scores[order], histories[order]
        # Paths with the same history become one hypothesis, whose score is that of the first.
        _, firsts, merged = np.unique(hash_together(places, *histories.T), True, True)
        is_first = np.zeros(len(order), bool)
        is_first[firsts] = True
        earlier = np.cumsum(is_first)
        new_ranks = (earlier - earlier[places.searchsorted(places)])[firsts[merged]]
        is_kept = new_ranks < BEAM
        best = is_first & is_kept
        self.scores[places[best], new_ranks[best]] = scores[best]
        self.histories[places[best], new_ranks[best]] = histories[best]
        origins, targets = (before * BEAM + ranks)[order], places * BEAM + new_ranks
        edges = origins, targets, options[order], scores, fluency[order]
        return Edges(*(column[is_kept] for column in edges))

    def _disagrees(self, options: Array, lasts: Array) -> Array:
        """Whether each brings a common word after an ending that it never had: `das Tabelle`."""
        firsts, facts = self.options.words[options, 0], self.model.facts
        is_new = firsts != self.draft.words[self.options.start[options]]
        is_telling = (facts.count[firsts] >= _TELLING) & ~facts.is_function[firsts]
        is_seen = self.model.ending_model.has_seen(self.classes[lasts], self.classes[firsts])
        return np.asarray(is_new & is_telling & (facts.count[lasts] > 0) & ~is_seen)

    def _word_scores(self, windows: Array, places: Array) -> list[Array]:
        """Many options share their words, so each distinct one is scored once."""
        keys, distinct = np.unique(hash_together(places, *windows.T), return_inverse=True)
        ones = np.empty(len(keys), np.int64)
        ones[distinct] = np.arange(len(distinct))
        windows = windows[ones]
        scores = (
            self.model.language_model.score(windows),
            self.model.ending_model.score(self.classes[windows]),
            self.network.score(windows, places[ones]),
        )
        return [column[distinct] for column in scores]

    def _promising(self, options: Array) -> tuple[Array, Array]:
        """The pairs of an option and the rank of a hypothesis before it that are worth scoring."""
        before, places = self.before[options], self.options.end[options] - 1
        rough = (self.scores[before] + self.estimates[options, None]).ravel()
        at, ranks = np.divmod(np.flatnonzero(near_best(places.repeat(BEAM), rough, _MARGIN)), BEAM)
        lasts, firsts = self.histories[before[at], ranks, -1], self.options.words[options[at], :1]
        rough = rough[at * BEAM + ranks] + bigram_scores(self.model, lasts, firsts)
        good = np.flatnonzero(near_best(places[at], rough, _MARGIN))
        tried = good[best_of_each(places[at[good]], rough[good], _TRIED)]
        return options[at[tried]], ranks[tried]


def paths(edges: Edges, batch: Batch, count: int = 1) -> tuple[Array, Array]:
    """The best path through each sentence, and then random ones, up to `count` for each.

    It returns their edges in order, after the number of the path that each belongs to.
    """
    order = best_of_each(edges.target, edges.score, _TRIED)
    targets, scores = edges.target[order], edges.score[order]
    empty = len(batch.draft.words) * BEAM
    firsts = targets.searchsorted(np.arange(empty + 1))
    masses = np.append(0, np.cumsum(np.exp(scores - scores[firsts[targets]])))
    random = np.random.default_rng(0)
    hypotheses = ((batch.draft.starts[1:] - 1) * BEAM).repeat(count)
    steps = []
    while len(active := np.flatnonzero(hypotheses < empty)):
        low, high = firsts[hypotheses[active]], firsts[hypotheses[active] + 1]
        drawn = masses.searchsorted(random.uniform(masses[low], masses[high]), "right") - 1
        chosen = order[np.where(active % count, np.clip(drawn, low, high - 1), low)]
        steps.append((active, chosen))
        hypotheses[active] = edges.origin[chosen]
    numbers, chosen = map(np.concatenate, zip(*reversed(steps), strict=True))
    by_path = np.argsort(numbers, kind="stable")
    return numbers[by_path], chosen[by_path]
