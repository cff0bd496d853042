"""What no edit may do, whatever its score."""

import numpy as np

from ..arrays import Array, hash_rows, hash_together, within
from ..model import Model
from ..text.batch import Batch
from ..text.tokens import NAME
from .options import WIDTH, Options

_NEGATION = -1


def fixed_kinds(model: Model, batch: Batch) -> Array:
    """For each word of the vocabulary: 0, or a number that the words it may become have too."""
    is_negation = model.facts.is_negation[np.arange(len(batch.vocabulary))]
    return np.where(is_negation, _NEGATION, batch.vocabulary["fixed"])


def frozen_words(model: Model, batch: Batch) -> Array:
    """The words of the drafts that can only be left alone.

    Beside tags and terms, they are those that negate without being listed, as `invalid` may.
    """
    facts, (left, right) = model.facts, batch.links
    negates = np.zeros(len(batch.draft.words), bool)
    negates[right[facts.is_source_negation[batch.source.words[left]]]] = True
    return np.asarray(batch.draft.frozen | (negates & ~facts.is_negation[batch.draft.words]))


def may_edit(model: Model, batch: Batch, options: Options) -> Array:
    """Whether each stretch has no frozen word, and does not end between two parts of a name."""
    is_name = batch.draft.words == batch.vocabulary.numbers.get(NAME, -1)
    is_inside = np.append(is_name & np.roll(is_name, 1), False)
    is_free = within(frozen_words(model, batch), options.start, options.end) == 0
    return np.asarray(is_free & ~is_inside[options.start] & ~is_inside[options.end])


def safe_options(model: Model, batch: Batch, options: Options) -> Options:
    """Those that keep spans, numbers, names, punctuation and negation, in order, and add none."""
    start, end, new = options[:3]
    old, kinds = batch.draft.phrases(start, end, WIDTH), fixed_kinds(model, batch)
    is_safe = hash_rows(kinds[old]) == hash_rows(kinds[new])
    is_safe &= may_edit(model, batch, options)
    is_safe[_adding_names(model, batch, options)] = False
    is_copy = (end - start == 1) & (old == new).all(1)
    return options.take(np.flatnonzero(is_safe | is_copy))


def _adding_names(model: Model, batch: Batch, options: Options) -> Array:
    """The options with a word that translators only ever copy, where there is none to copy."""
    words, stems = options.words, batch.vocabulary["stem"]
    is_free = batch.vocabulary["fixed"][words] == 0
    rows, columns = np.nonzero(model.facts.needs_stem[words] & is_free)
    wanted = hash_together(batch.draft.line_of[options.start[rows]], stems[words[rows, columns]])
    present = [hash_together(s.line_of, stems[s.words]) for s in (batch.source, batch.draft)]
    return np.asarray(rows[~np.isin(wanted, np.concatenate(present))])
