"""From a batch of sentences to the words that each should have."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import PAD, Array, Lines, best_of_each, near_best, one_thread
from ..model import Model
from ..text.batch import Batch, Side, forms
from ..text.sentences import Parallel
from .candidates import find_candidates
from .combinations import combine
from .features import COLUMN, with_features
from .options import WIDTH, Options
from .safety import safe_options
from .search import Search, bigram_scores, paths

_PER_STRETCH, _COMBINED = 6, 2  # how many of the best options are kept, and are combined
_LONGEST_COMBINED = 3
_MARGIN = 5.0


class Output(NamedTuple):
    lines: Lines
    places: Array  # for each word, the draft's word that it is or replaces
    capitals: Array


def make_batch(model: Model, sentences: Sequence[Parallel]) -> Batch:
    vocabulary = model.vocabulary.with_words(forms(sentences))
    source, draft = (Side.of([sides[at] for sides in sentences], vocabulary) for at in (0, 1))
    return Batch(vocabulary, source, draft, model.engine_stems.link(source, draft))


def find_options(model: Model, batch: Batch, costs: Array) -> tuple[Options, Array]:
    """The options worth searching, and their scores without those of their fluency."""

    def score(options: Options) -> Array:
        cost = costs[batch.draft.line_of[options.start]] * options.values[:, COLUMN["edits"]]
        return np.asarray(options.values @ model.weights - cost, np.float32)

    options = with_features(model, batch, safe_options(model, batch, find_candidates(model, batch)))
    stretches, lengths = options.stretches, options.end - options.start
    estimates = score(options) + bigram_scores(model, np.full(len(lengths), PAD), options.words)
    is_close = near_best(stretches, estimates, _MARGIN)
    best = best_of_each(stretches, estimates, _COMBINED)
    best = best[(is_close & (lengths <= _LONGEST_COMBINED))[best]]
    is_kept = (lengths == 1) & (options.values[:, COLUMN["edits"]] == 0)  # a word may always stay
    kept = best_of_each(stretches, estimates, _PER_STRETCH)
    is_kept[kept[is_close[kept]]] = True
    combined = combine(model, batch, options.take(best))
    options = Options.join(options.take(np.flatnonzero(is_kept)), combined)
    return options, score(options)


@one_thread()
def decode(model: Model, batch: Batch, costs: Array) -> Output:
    options, scores = find_options(model, batch, costs)
    edges = Search(model, batch, options, scores).run()
    sentences, path = paths(edges, batch)
    chosen = options.take(edges.option[path])
    lines = joined_words(chosen.words, sentences)
    rows, columns = np.nonzero(chosen.words)
    places, draft = chosen.places[rows, columns], batch.draft.words
    # A word that its stretch has already is that word, whatever the table links it to.
    is_same = batch.draft.phrases(chosen.start, chosen.end, WIDTH)[rows] == lines.words[:, None]
    is_moved = is_same.any(1) & (draft[places] != lines.words)
    places = np.where(is_moved, chosen.start[rows] + is_same.argmax(1), places)
    is_fixed = batch.vocabulary["fixed"] > 0
    places[is_fixed[lines.words]] = np.flatnonzero(is_fixed[draft])  # these keep their order
    return Output(lines, places, model.capitals.predict(batch, model.facts, lines, places))


def joined_words(phrases: Array, lines: Array) -> Lines:
    """The words of the phrases, given the number of each one's line."""
    rows, columns = np.nonzero(phrases)
    return Lines(phrases[rows, columns], np.append(0, np.cumsum(np.bincount(lines[rows]))))
