"""What a post-editor learns from: sources, drafts and references, each aligned with the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import numpy as np

from ...core.document import Languages
from ...core.languages import resource, standard_language
from ..arrays import Array, filled
from ..text.batch import Batch, Links, Side, forms
from ..text.sentences import Parallel
from ..text.tokens import TIE
from ..text.vocabulary import Vocabulary

# A function word has this share of all the words without a partner, and lacks one this often.
_OF_ALL_UNLINKED, _OF_ITS_USES = 0.003, 0.12
_OF_ALL_WORDS = 0.003  # and unless it is short, it is this common


@dataclass
class Corpus(Batch):
    reference: Side
    source_links: Links  # from the sources to the references
    draft_links: Links  # from the drafts to the references

    @classmethod
    def align(cls, sentences: Sequence[Parallel], languages: Languages) -> "Corpus":
        # A negation must be known even if no sentence has it.
        negations = [word for code in languages for word in negation_words(code)]
        vocabulary = Vocabulary.of(negations).with_words(forms(sentences))
        sides = [Side.of(side, vocabulary) for side in zip(*sentences, strict=True)]
        links = [
            Links.of(map(itemgetter(a, b), sentences), sides[a], sides[b])
            for a, b in ((0, 1), (0, 2), (1, 2))
        ]
        return cls(vocabulary, sides[0], sides[1], links[0], sides[2], links[1], links[2])

    @cached_property
    def draft_of(self) -> Array:
        """For each word of a reference, its partner in the draft, or else the next word's."""
        return np.maximum(filled(self.draft_links.to_left(self.reference)), 0)

    def counts(self, words: Array, weights: Array | None = None) -> Array:
        """How often each word of the vocabulary is among these."""
        return np.bincount(words, weights, len(self.vocabulary))

    def function_words(self, side: Side, linked: Array) -> Array:
        """For each common word that often has no partner, as an article does: how often."""
        counts = self.counts(side.words)
        unlinked = counts - self.counts(side.words[np.unique(linked)])
        least = np.maximum(max(unlinked.sum() * _OF_ALL_UNLINKED, 3), counts * _OF_ITS_USES)
        may_be = self.vocabulary["is_short"] | (counts > _OF_ALL_WORDS * len(side.words))
        return np.where(may_be & (unlinked > least) & (self.vocabulary["fixed"] == 0), unlinked, 0)


def negation_words(language: str) -> list[str]:
    words = resource("languages/negation").get(standard_language(language), "").split()
    return [form + TIE * form.endswith("'") for word in words for form in (word, word.upper())]
