"""What the tables offer for each stretch of a draft, by its own words and by their source."""

import numpy as np

from ..arrays import (
    PAD,
    Array,
    best_of_each,
    equal_pairs,
    filled,
    hash_rows,
    hash_together,
    padded,
    within,
)
from ..model import Model
from ..models.phrases import LONGEST_INPUT
from ..text.batch import Batch
from .options import WIDTH, Options

# The columns of a candidate's evidence. The counts are of the phrase tables: how often each has
# this output for this stretch, has the output for any input, and has any output for the stretch.
BY_DRAFT, BY_SOURCE, OUTPUT_TOTAL, ENDING, DRAFT_TOTAL, SOURCE_TOTAL = range(6)


def find_candidates(model: Model, batch: Batch) -> Options:
    """Each distinct option once, with all the evidence for it."""
    words = batch.draft.words
    totals = np.zeros((len(words), WIDTH + 1, 2), np.float32)  # by a stretch's start and length
    copies = Options.of_words(np.arange(len(words)), 1, words, _evidence(len(words)))
    phrases = Options.join(_by_draft(model, batch, totals), _by_source(model, batch, totals))
    found = Options.join(copies, phrases, _other_forms(model, batch, phrases))
    keys = hash_together(found.stretches, hash_rows(found.words))
    _, firsts, distinct = np.unique(keys, return_index=True, return_inverse=True)
    sums = np.stack([np.bincount(distinct, column) for column in found.values.T], 1)
    found = found.take(firsts)
    return found._replace(values=np.hstack([sums, totals[found.start, found.end - found.start]]))


def _evidence(size: int, column: int = 0, values: Array | int = 0, total: Array | int = 0) -> Array:
    evidence = np.zeros((size, ENDING + 1), np.float32)
    evidence[:, column], evidence[:, OUTPUT_TOTAL] = values, total
    return evidence


def _by_draft(model: Model, batch: Batch, totals: Array) -> Options:
    table, (start, end) = model.draft_phrases, batch.draft.stretches(LONGEST_INPUT)
    seen, at, entries = table.find(batch.draft.phrases(start, end, LONGEST_INPUT))
    totals[start, end - start, 0] = seen
    evidence = _evidence(len(at), BY_DRAFT, *table.counts[entries].T)
    places = start[at, None] + table.offsets[entries]
    return Options(start[at], end[at], table.words[entries], places, evidence)


def _by_source(model: Model, batch: Batch, totals: Array) -> Options:
    table, (first, last, start, end) = model.source_phrases, _linked_stretches(batch)
    seen, at, entries = table.find(batch.source.phrases(first, last, LONGEST_INPUT))
    np.add.at(totals[..., 1], (start, end - start), seen)
    evidence = _evidence(len(at), BY_SOURCE, *table.counts[entries].T)
    places = filled(batch.links.to_right(batch.source))[first[at, None] + table.offsets[entries]]
    places = np.clip(places, start[at, None], end[at, None] - 1)
    return Options(start[at], end[at], table.words[entries], places, evidence)


def _linked_stretches(batch: Batch) -> Array:
    """The bounds of stretches of the source and of the draft that are linked only to each other."""
    source, size, (left, right) = batch.source, len(batch.draft.words), batch.links
    first, last = source.stretches(LONGEST_INPUT)
    # For each word of the source, how far its partners reach from either end of the drafts.
    from_end, from_start = np.zeros((2, len(source.words)), np.int64)
    np.maximum.at(from_end, left, size - right)
    np.maximum.at(from_start, left, right + 1)
    start = size - padded(from_end, first, last, LONGEST_INPUT).max(1)
    end = padded(from_start, first, last, LONGEST_INPUT).max(1)
    ours, theirs = np.bincount(left, None, len(source.words)), np.bincount(right, None, size)
    fits = (start < end) & (end - start <= WIDTH)
    fits &= within(ours, first, last) == within(theirs, start, end)
    # A neighbour with no partner may be translated inside the stretch, as in a German compound.
    is_free = (ours == 0) & (batch.vocabulary["fixed"][source.words] == 0)
    is_lost = is_free & ~batch.vocabulary["is_short"][source.words]
    fits &= ~is_lost[first - 1] & ~is_lost.take(last, mode="clip")
    return np.stack([first, last, start, end])[:, fits]


def _other_forms(model: Model, batch: Batch, phrases: Options) -> Options:
    """Each word, and its commonest replacement, with other endings."""
    words, vocabulary = batch.draft.words, batch.vocabulary
    is_single = (phrases.end - phrases.start == 1) & (phrases.words[:, 1] == PAD)
    singles = phrases.take(np.flatnonzero(is_single))
    best = singles.take(best_of_each(singles.start, singles.values[:, :OUTPUT_TOTAL].sum(1), 1))
    best = best.take(np.flatnonzero(best.words[:, 0] != words[best.start]))
    bases, places = np.append(words, best.words[:, 0]), np.append(np.arange(len(words)), best.start)
    forms = [
        (base, vocabulary.numbers[form], probability)
        for base in np.unique(bases[~model.facts.is_function[bases]]).tolist()
        for probability, form in model.other_forms(vocabulary.words[base])
    ]
    inflected, form, probability = np.reshape(forms, (-1, 3)).T
    at, which = equal_pairs(bases, inflected)
    evidence = _evidence(len(at), ENDING, probability[which])
    return Options.of_words(places[at], 1, form[which], evidence)
