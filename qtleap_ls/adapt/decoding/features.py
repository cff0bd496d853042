"""The features of an option. Its score is their weighted sum."""

from collections.abc import Mapping

import numpy as np

from ..arrays import PAD, Array, ranges, run_starts
from ..model import Model
from ..text.batch import Batch
from .options import WIDTH, Options

# With the weights from which tuning starts. The search adds the first three, which need a history.
_FEATURES = {
    "language model": 0.5,
    "ending model": 0.15,
    "network": 0.35,
    "words": 1.7,
    "function words": 0.0,
    "unknown words": 0.7,
    "untranslated words": 0.0,
    "phrases": -0.2,
    "edits": -0.8,
    "words kept": 0.0,
    # From the phrase tables. To weigh the draft's and the source's is D5.7's interpolation (4.3).
    "draft phrase": 0.3,
    "source phrase": 0.1,
    "either phrase": 0.3,
    "inverse phrase": 0.25,
    "seen once": -0.2,
    # From the tables of stems.
    "draft stems": 0.0,
    "source stems": 0.05,
    "inverse draft stems": 0.0,
    "inverse source stems": 0.15,
    "words unexplained": 0.0,
    "words lost": -0.4,
    # Edits that no table has.
    "other form": 0.0,
    "its ending": 0.2,
    "insertion": -0.4,
    "inserted word": 0.3,
    "deletion": -0.8,
    "deleted word": 1.0,
    "swap": -2.0,
    "swapped left word": 0.6,
    "swapped right word": 0.7,
}
COLUMN = {name: column for column, name in enumerate(_FEATURES)}
FIRST_WEIGHTS = np.array(list(_FEATURES.values()), np.float32)

_USUAL_COUNT, _USUAL_SHARE = 3, 0.33
_FUNCTION_WORD = 0.05  # the least probability of one, whatever it stands for
_RELATED = 0.02  # the least geometric mean of the two probabilities of a pair of stems


def feature_rows(size: int, values: Mapping[str, Array | float]) -> Array:
    rows = np.zeros((size, len(COLUMN)), np.float32)
    for name, column in values.items():
        rows[:, COLUMN[name]] = column
    return rows


def with_features(model: Model, batch: Batch, candidates: Options) -> Options:
    """The candidates with their features, but for those that the features show to be doubtful."""
    start, end, words, places, evidence = candidates
    by_draft, by_source, output_total, ending, draft_total, source_total = evidence.T
    facts, old = model.facts, batch.draft.phrases(start, end, WIDTH)
    is_edit, is_word = (old != words).any(1), words != PAD
    is_copy = ~is_edit & (end - start == 1)  # which counts as seen once more
    by_either = by_draft + by_source + is_copy + 0.02
    is_other_form = is_edit & (by_draft + by_source == 0)
    output_total = np.where(output_total, output_total, facts.count[words[:, 0]])
    is_untranslated = words == batch.source.words[batch.source_of[places]]
    values = {
        "words": candidates.lengths,
        "function words": facts.is_function[words].sum(1),
        "unknown words": (is_word & (facts.count[words] == 0)).sum(1),
        "untranslated words": (is_untranslated & (batch.vocabulary["fixed"][words] == 0)).sum(1),
        "phrases": 1,
        "edits": is_edit,
        "draft phrase": np.log((by_draft + is_copy + 0.1) / (draft_total + 2)),
        "source phrase": np.log((by_source + 0.1) / (source_total + 2)),
        "either phrase": np.log(by_either / (draft_total + source_total + 2)),
        "inverse phrase": np.log(by_either / (output_total + 2)),
        "seen once": is_edit & (np.maximum(by_draft, by_source) == 1),
        "other form": is_other_form,
        "its ending": np.log(np.where(is_other_form, ending, 1)),
    }
    values |= _stem_features(model, batch, candidates, old)
    # Words with no counterpart would change the meaning, unless translators often write them.
    is_rare = by_draft < np.maximum(_USUAL_COUNT, _USUAL_SHARE * draft_total)
    is_rare_for_source = by_source < np.maximum(_USUAL_COUNT, _USUAL_SHARE * source_total)
    is_doubtful = is_rare & (values["words lost"] > 0)
    is_doubtful |= is_rare & is_rare_for_source & (values["words unexplained"] > 0)
    options = candidates._replace(values=feature_rows(len(words), values))
    return options.take(np.flatnonzero(~(is_doubtful & is_edit)))


def _stem_features(model: Model, batch: Batch, options: Options, old: Array) -> dict[str, Array]:
    """How well each new word is explained by some old one or its source, and the reverse."""
    draft, vocabulary, is_function = batch.draft, batch.vocabulary, model.facts.is_function
    rows, columns = np.nonzero(options.words)
    words = options.words[rows, columns]
    # Every pair of a new word and a place in its option's stretch.
    new, places = ranges(options.start[rows], (options.end - options.start)[rows])
    stems, sources = vocabulary["stem"][words][new], batch.source.stems[batch.source_of[places]]
    probabilities = np.stack(
        [
            model.draft_stems.probabilities(draft.stems[places], stems),
            model.source_stems.probabilities(sources, stems),
        ]
    )
    is_kept = words[new] == draft.words[places]
    probabilities[:, is_kept & (vocabulary["fixed"][words][new] > 0)] = 1

    forward = np.maximum.reduceat(probabilities[..., 0], run_starts(new), axis=1)
    forward = np.maximum(forward, is_function[words] * np.float32(_FUNCTION_WORD))
    backward = np.where(old == PAD, 1, is_function[old] * np.float32(_FUNCTION_WORD))
    backward = np.stack([backward.ravel()] * 2, dtype=np.float32)
    cells = (rows * WIDTH - options.start[rows])[new] + places
    for best, column in zip(backward, probabilities[..., 1], strict=True):
        np.maximum.at(best, cells, column)
    backward = backward.reshape(2, -1, WIDTH)
    by_draft, by_source = probabilities.prod(2) > _RELATED**2
    is_unexplained = (np.bincount(new, by_draft | by_source) == 0) & ~is_function[words]
    # A word that was there already cannot also stand for its neighbour.
    was_there = np.bincount(new, is_kept) > 0
    is_replaced = (by_draft | (by_source & (batch.partners[places] >= 0))) & ~was_there[new]
    is_replaced |= is_kept
    is_lost = (np.bincount(cells, is_replaced, old.size) == 0).reshape(old.shape) & (old != PAD)
    return {
        "words kept": np.bincount(rows, was_there),
        "draft stems": np.bincount(rows, np.log(forward[0])),
        "source stems": np.bincount(rows, np.log(forward[1])),
        "inverse draft stems": np.log(backward[0]).sum(1),
        "inverse source stems": np.log(backward[1]).sum(1),
        "words unexplained": np.bincount(rows, is_unexplained),
        "words lost": (is_lost & ~is_function[old]).sum(1),
    }
