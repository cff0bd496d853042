"""Phrase tables: what the translators wrote for a few words of the source, or of the draft."""

from array import array
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from ...lexical.alignment.corpus import phrase_pairs
from ..arrays import (
    Array,
    Lookup,
    best_of_each,
    filled,
    hash_rows,
    hash_together,
    padded,
    ranges,
    within,
)
from ..text.batch import Links, Side
from .corpus import Corpus

LONGEST_INPUT, LONGEST_OUTPUT = 4, 6
_OUTPUTS_KEPT = 6
_PART = 100_000
_WIDENING = 2  # unlinked words that a phrase may take in at each end
# A pair that drops or adds more than function words must be this usual for its input.
_LEAST_COUNT, _LEAST_SHARE = 2, 0.1


@dataclass
class PhraseTable:
    """`inputs` has how often each phrase was seen, its first entry, and its number of entries.

    An entry is a row of the other arrays: an output's words, the input's word that each translates,
    and how often the output was seen, for this input and for any.
    """

    inputs: Lookup
    words: Array
    offsets: Array
    counts: Array

    def find(self, phrases: Array) -> tuple[Array, Array, Array]:
        """How often each phrase was seen; and every entry of theirs, after its phrase's index."""
        totals, firsts, sizes = self.inputs[hash_rows(phrases)].T
        return totals, *ranges(firsts, sizes)


def extract_phrases(corpus: Corpus, left: Side, links: Links) -> PhraseTable:
    """The table from the sources or the drafts to the references."""
    right = corpus.reference
    bounds, inputs, outputs, is_doubtful = _occurrences(corpus, left, links)
    _, firsts, pair_of, counts = np.unique(hash_together(inputs, outputs), True, True, True)
    keys, input_of = np.unique(inputs[firsts], return_inverse=True)
    output_of = np.unique(outputs[firsts], return_inverse=True)[1]
    least = np.maximum(_LEAST_COUNT, _LEAST_SHARE * np.bincount(input_of, counts)[input_of])
    counts *= (np.bincount(pair_of, ~is_doubtful) > 0) | (counts >= least)
    totals, output_totals = np.bincount(input_of, counts), np.bincount(output_of, counts)[output_of]

    kept = best_of_each(input_of, counts + counts / (output_totals + 1), _OUTPUTS_KEPT)
    kept = kept[counts[kept] > 0]
    used, entries, sizes = np.unique(input_of[kept], return_index=True, return_counts=True)
    (first, last), (start, end) = bounds[..., firsts[kept]]
    partners = padded(filled(links.to_left(right)), start, end, LONGEST_OUTPUT)
    return PhraseTable(
        Lookup(keys[used], np.stack([totals[used], entries, sizes], 1).astype(np.int32)),
        right.phrases(start, end, LONGEST_OUTPUT),
        np.clip(partners - first[:, None], 0, (last - first - 1)[:, None]).astype(np.int8),
        np.stack([counts[kept], output_totals[kept]], 1).astype(np.int32),
    )


def _occurrences(corpus: Corpus, left: Side, links: Links) -> tuple[Array, Array, Array, Array]:
    """Each pair's bounds, its two hashes, and whether it has an unlinked word that matters."""
    sides = [(left, links.left, LONGEST_INPUT), (corpus.reference, links.right, LONGEST_OUTPUT)]
    bounds, fixed = _consistent_pairs(left, corpus.reference, links), corpus.vocabulary["fixed"]
    unexplained = []
    for at, (side, linked, longest) in enumerate(sides):
        is_free = fixed[side.words] == 0
        is_free[linked] = False
        bounds = _widened(bounds, at, is_free, longest)
        unexplained.append(is_free & (corpus.function_words(side, linked)[side.words] == 0))

    phrases, symbols, doubts = [], [], []
    for (side, _, longest), (start, end), flags in zip(sides, bounds, unexplained, strict=True):
        # A symbol counts by its text, so that a pair that swaps two names is left out.
        texts = np.where(fixed[side.words], fixed[side.words] + side.stems, 0)
        symbols.append(_hashes(texts, start, end, longest))
        phrases.append(_hashes(side.words, start, end, longest))
        doubts.append(within(flags, start, end) > 0)
    # An unlinked neighbour may be translated inside the pair: `separator`, beside `thousands`,
    # is in `Tausendertrennzeichen`.
    is_loose = unexplained[0] & ~corpus.vocabulary["is_short"][left.words]
    has_loose_end = is_loose[bounds[0, 0] - 1] | is_loose.take(bounds[0, 1], mode="clip")
    safe = (symbols[0] == symbols[1]) & ~has_loose_end
    return bounds[..., safe], phrases[0][safe], phrases[1][safe], (doubts[0] | doubts[1])[safe]


def _hashes(values: Array, start: Array, end: Array, longest: int) -> Array:
    """The hash of each stretch. A part at a time, since there are millions."""
    parts = (slice(at, at + _PART) for at in range(0, len(start), _PART))
    return np.concatenate([hash_rows(padded(values, start[p], end[p], longest)) for p in parts])


def _consistent_pairs(left: Side, right: Side, links: Links) -> Array:
    """The places where each pair starts and ends, as `[side][start or end][pair]`."""
    positions = np.stack([left.positions[links.left], right.positions[links.right]], 1)
    found, counts = array("i"), [0]
    for first, last in pairwise(links.left.searchsorted(left.starts).tolist()):
        own = list(map(tuple, positions[first:last].tolist()))
        for ours, theirs in phrase_pairs(own, LONGEST_OUTPUT, LONGEST_INPUT):
            found.extend((ours.start, ours.stop, theirs.start, theirs.stop))
        counts.append(len(found) // 4)
    starts = np.repeat(np.stack([left.starts[:-1], right.starts[:-1]]), np.diff(counts), axis=1)
    return np.asarray(np.reshape(found, (-1, 2, 2)).transpose(1, 2, 0) + starts[:, None], np.int32)


def _widened(bounds: Array, side: int, is_free: Array, longest: int) -> Array:
    """The pairs, and the same with free words taken in at the ends of one side."""
    parts = []
    start, end = bounds[side]
    for before, after in product(range(_WIDENING + 1), repeat=2):
        low, high = np.maximum(start - before, 0), np.minimum(end + after, len(is_free))
        taken = within(is_free, low, start) + within(is_free, end, high)
        parts.append(bounds[..., (taken == before + after) & (high - low <= longest)])
        parts[-1][side] += np.array([[-before], [after]], np.int32)
    return np.concatenate(parts, axis=2)
