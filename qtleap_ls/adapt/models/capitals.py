"""Giving capitals back to the words, which the other models have in lower case."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Lines, filled
from ..text.batch import Batch
from ..text.vocabulary import PerWord, Vocabulary
from .corpus import Corpus
from .words import WordFacts

# The answers to the questions of `_situations`.
_NEITHER, _SMALL, _CAPITAL = range(3)
_OUTSIDE, _FIRST, _LATER = range(3)
_SHAPE = 2, 3, 3, 3, 3
_PRIOR_USES = 10
_OVERRULING_SHARE = 0.25  # a word keeps its expected case if at least so many did


@dataclass
class Capitals:
    counts: PerWord  # of its small and capital uses where nothing else explains a capital
    rules: Array  # whether a word has a capital, in each situation

    @classmethod
    def learn(cls, corpus: Corpus, facts: WordFacts) -> "Capitals":
        words, capitals = corpus.reference.words, corpus.reference.capitals
        situations = _situations(corpus, facts, corpus.reference, corpus.draft_of)
        is_word = (corpus.vocabulary["fixed"] == 0) & ~corpus.vocabulary["is_mark"]
        *_, opening, in_title = situations
        weights = (opening == _NEITHER) * np.where(in_title == _OUTSIDE, 1, 0.05)
        own = np.stack([~capitals, capitals], 1) * weights[:, None]
        counts = np.stack([corpus.counts(words, column) for column in own.T], 1)
        seen = np.zeros((*_SHAPE, 2))
        # A word's own use is left out, since the rules are for words that are yet to come.
        cells = *situations, _usual(counts[words] - own), capitals.astype(int)
        np.add.at(seen, cells, is_word[words])

        is_kept, drafted, opening, in_title, usual = np.indices(_SHAPE)
        expected = (in_title == _FIRST) | (usual == _CAPITAL)
        expected = np.where(is_kept & (drafted != _NEITHER), drafted == _CAPITAL, expected)
        share = (seen[..., 1] + _PRIOR_USES * expected) / (seen.sum(-1) + _PRIOR_USES)
        least = np.where(expected, _OVERRULING_SHARE, 1 - _OVERRULING_SHARE)
        rules = share > np.where(is_kept, least, 0.5)
        rules |= expected & (in_title == _FIRST)  # a label never loses its capital
        rules = np.where(opening == _NEITHER, rules, opening == _CAPITAL)
        return cls(PerWord.of(counts.astype(np.float32)), rules)

    def predict(self, batch: Batch, facts: WordFacts, output: Lines, places: Array) -> Array:
        """Whether each word starts with a capital, given the draft's word that it replaces."""
        situations = _situations(batch, facts, output, places)
        return np.asarray(self.rules[*situations, _usual(self.counts[output.words])])


def _situations(batch: Batch, facts: WordFacts, output: Lines, places: Array) -> tuple[Array, ...]:
    """Four answers for each word.

    Is it the draft's own word? What case had that, unless it opened a sentence? If this one opens
    a sentence, what case had the draft's first word? Does it translate a title such as `Page
    Style`, and is it the first to do so?
    """
    draft, source, vocabulary = batch.draft, batch.source, batch.vocabulary
    is_symbol = vocabulary["fixed"] > 0
    opener = _openers(draft, vocabulary)[places]
    drafted = (opener != places) * (_SMALL + draft.capitals[places])
    opens = _openers(output, vocabulary) == np.arange(len(places))
    opening = opens * (_SMALL + (draft.capitals[opener] | is_symbol[draft.words[opener]]))

    is_title = source.capitals & ~is_symbol[source.words]
    is_title[_openers(source, vocabulary)] = False
    titles = np.cumsum(is_title & ~np.roll(is_title, 1)) * is_title
    can_start = ~(facts.is_function[output.words] | is_symbol[output.words])
    title = titles[batch.source_of[places]] * can_start
    in_title = (title > 0) * _LATER
    in_title[np.unique(title, return_index=True)[1]] //= _LATER
    return (output.words == draft.words[places]).astype(int), drafted, opening, in_title


def _openers(lines: Lines, vocabulary: Vocabulary) -> Array:
    """For each word, the place of the first word after the last stop."""
    places = np.arange(len(lines.words))
    is_break = (lines.positions == 0) | vocabulary["is_stop"][lines.words]
    next_word = filled(np.where(vocabulary["is_mark"][lines.words], -1, places))
    return np.asarray(next_word[np.maximum.accumulate(places * is_break)])


def _usual(counts: Array) -> Array:
    return np.where(counts.sum(1) < 1e-4, _NEITHER, _SMALL + (counts[:, 1] > counts[:, 0]))
