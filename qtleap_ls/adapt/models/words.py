"""What the user's translations show of each single word."""

from dataclasses import dataclass

import numpy as np

from ...core.document import Languages
from ..arrays import PAD, Array, hash_together
from ..text.vocabulary import OPENING_MARKS, PerWord, Vocabulary
from .corpus import Corpus, negation_words

_COMMON = 100  # uses
_PRIOR_USES = 3  # a rarer word is taken to behave much as the average one does


@dataclass
class WordFacts:
    count: PerWord  # in the references
    is_target: PerWord  # it is a word of the target language
    is_function: PerWord  # it says little by itself, in the target language
    added: PerWord  # the probability that a translator adds this function word at any place
    dropped: PerWord  # and that one drops it from a draft
    needs_stem: PerWord  # it is written only where the source has its stem, as `PDF` and `¿` are
    is_source_negation: PerWord
    is_negation: PerWord
    swaps: PerWord  # the log odds that it changes places with the next word, and with the last

    @classmethod
    def learn(cls, corpus: Corpus, languages: Languages) -> "WordFacts":
        source, draft, reference = corpus.source, corpus.draft, corpus.reference
        in_source, in_draft, count = (corpus.counts(s.words) for s in (source, draft, reference))
        added = corpus.function_words(reference, corpus.draft_links.right)
        dropped = corpus.function_words(draft, corpus.draft_links.left)
        written, read = (hash_together(side.line_of, side.words) for side in (reference, source))
        is_copied = corpus.counts(reference.words, np.isin(written, read)) > count / 2
        is_function = added + dropped > 0
        is_opening = np.array([word in OPENING_MARKS for word in corpus.vocabulary.words])
        columns = (
            count,
            (count > 0) | (in_draft > in_source),
            is_function,
            added / len(reference.words),
            dropped / (in_draft + 1),
            (is_copied & ~is_function) | is_opening,
            *_negations(corpus, languages),
            _swaps(corpus),
        )
        return cls(*map(PerWord.of, columns))

    def classes(self, vocabulary: Vocabulary) -> Array:
        """A number for each word's last three letters. A common word is a class by itself."""
        words = np.arange(len(vocabulary))
        is_alone = self.is_function[words] | (self.count[words] > _COMMON) | (words == PAD)
        return np.where(
            is_alone | (vocabulary["fixed"] > 0), words, -1 - vocabulary["pieces"][:, -1]
        )


def _negations(corpus: Corpus, languages: Languages) -> tuple[Array, Array]:
    """Those of each language's list, and the target's words that mostly translate the source's."""
    lists = (set(negation_words(code)) for code in languages)
    in_source, in_target = (np.array([w in own for w in corpus.vocabulary.words]) for own in lists)
    reference, (left, right) = corpus.reference, corpus.source_links
    # `hay` is linked to `no` as well, but only where `no` is there to negate.
    is_explained = np.bincount(reference.line_of, in_target[reference.words]) > 0
    partners = right[in_source[corpus.source.words[left]] & ~is_explained[reference.line_of[right]]]
    counts = corpus.counts(reference.words[partners])
    is_usual = counts > np.maximum(corpus.counts(reference.words) / 2, 2)
    return in_source, in_target | is_usual


def _swaps(corpus: Corpus) -> Array:
    words, partners = corpus.draft.words, corpus.draft_links.to_right(corpus.draft)
    counts = (partners >= 0) & ~corpus.vocabulary["is_mark"][words]
    firsts = np.flatnonzero(counts[:-1] & counts[1:])
    is_swapped = partners[firsts] > partners[firsts + 1]
    usual = (is_swapped.sum() + 1) / (len(firsts) + 2)
    odds = [
        (corpus.counts(own, is_swapped) + _PRIOR_USES * usual)
        / (corpus.counts(own, ~is_swapped) + _PRIOR_USES * (1 - usual))
        for own in (words[firsts], words[firsts + 1])
    ]
    return np.asarray(np.log(np.stack(odds, 1) / usual))
