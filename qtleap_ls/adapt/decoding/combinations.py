"""Options made of others: a function word added or dropped, or two neighbours swapped."""

import numpy as np

from ..arrays import PAD, Array, equal_pairs, within
from ..model import Model
from ..text.batch import Batch
from .features import feature_rows
from .options import WIDTH, Options
from .safety import fixed_kinds, frozen_words, may_edit

_INSERTED = 6  # only the commonest words are tried


def combine(model: Model, batch: Batch, parts: Options) -> Options:
    is_free = may_edit(model, batch, parts) & (parts.lengths < WIDTH)
    parts = parts.take(np.flatnonzero(is_free & (batch.draft.positions[parts.start] > 0)))
    words = model.commonest_insertions[:_INSERTED]
    return Options.join(
        _insertions(model, batch, parts, words),
        _deletions(model, batch, parts),
        *_swaps(model, batch, parts, words[:1]),
    )


def _inserted(model: Model, places: Array, words: Array) -> Options:
    values = {"words": 1, "function words": 1, "edits": 1, "insertion": 1}
    likelihood = np.log(model.facts.added[words] / 0.02)
    features = feature_rows(len(words), values | {"inserted word": likelihood})
    return Options.of_words(places, 0, words, features)


def _insertions(model: Model, batch: Batch, parts: Options, words: Array) -> Options:
    is_word = ~batch.vocabulary["is_mark"][parts.words[:, 0]]
    chosen = np.flatnonzero(is_word & (parts.end - parts.start == 1))
    following = parts.take(chosen.repeat(len(words)))
    return _inserted(model, following.start, np.tile(words, len(chosen))).then(following)


def _deletions(model: Model, batch: Batch, parts: Options) -> Options:
    words, is_frozen = batch.draft.words, frozen_words(model, batch)
    chances = model.facts.dropped[words] * ~(is_frozen | model.facts.is_negation[words])
    is_short = parts.end - parts.start <= 2
    following = parts.take(np.flatnonzero(is_short & (chances[parts.start - 1] > 0)))
    places = following.start - 1
    values = {"edits": 1, "deletion": 1, "deleted word": np.log(chances[places])}
    nothing = np.full(len(places), PAD)
    return Options.of_words(places, 1, nothing, feature_rows(len(places), values)).then(following)


def _swaps(model: Model, batch: Batch, parts: Options, links: Array) -> list[Options]:
    """`B A` for `A B`, and the same with a word between, as in `tarjeta de SIM`."""
    draft, kinds, lengths = batch.draft.words, fixed_kinds(model, batch), parts.lengths
    is_barrier = batch.vocabulary["is_mark"] | (kinds < 0)
    lasts = parts.words[np.arange(len(lengths)), lengths - 1]
    ends = np.stack([draft[parts.start], draft[parts.end - 1], parts.words[:, 0], lasts])
    can_move = ~(is_barrier[ends] | model.facts.is_function[ends]).any(0)
    movable = np.flatnonzero(can_move & (within(is_barrier[draft], parts.start, parts.end) == 0))
    a, b = (movable[at] for at in equal_pairs(parts.end[movable], parts.start[movable]))
    has_symbol = within(kinds[draft] > 0, parts.start, parts.end) > 0
    fits = ~(has_symbol[a] & has_symbol[b]) & (lengths[a] + lengths[b] < WIDTH)
    left, right = parts.take(a[fits]), parts.take(b[fits])
    odds = {
        "swapped left word": model.facts.swaps[draft[left.end - 1]][:, 0],
        "swapped right word": model.facts.swaps[draft[right.start]][:, 1],
    }
    left.values[:] += feature_rows(len(left.start), odds | {"edits": 1, "swap": 1})
    between = (_inserted(model, left.start, np.full(len(left.start), word)) for word in links)
    return [right.then(left), *(right.then(word.then(left)) for word in between)]
