"""Matching, scoring and collapsing as published in D5.7 section 4.2 (Figure 4).

The paper gives no formula. These weights are Treex's, and give the figure's 24 and 44.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from unicodedata import normalize

from pygtrie import Trie

from ...core.kinds import LABEL
from ...core.orthography.words import WORD, fold
from ...core.text import Span, Text, settle
from ..lexicon import MAX_WORDS, Lexicon
from .match import LabelMatch, collapse

_CACHE_SIZE = 20_000
_BETWEEN_NEIGHBOURS = re.compile(r" *>? *")
_SENTENCE_ENDS = (".", "!", "?")


class PaperScoring:
    """Finds labels by their capitals, and takes the first translation in the lists."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._subtree = lru_cache(_CACHE_SIZE)(self._build_subtree)

    def matches(self, text: Text) -> list[LabelMatch]:
        """Every entry in the text with its score (Figure 4b), and the best that fit marked (4c)."""
        matches = list(self._scored(text.string))
        # Given no translation, a label replaces no earlier span; in the paper, those always win.
        candidates = [(Span(m.start, m.end, LABEL, m.score), m) for m in matches if m.score > 0]
        winners = set(map(id, settle(text, [span for span, _ in candidates])))
        for span, match in candidates:
            match.won = id(span) in winners
        return matches

    def spans(self, text: Text, key: str = "") -> list[Span]:
        """The winners, with neighbours and `>` chains collapsed (Figure 4d)."""
        runs: list[list[Span]] = []
        for span in (match.span() for match in self.matches(text) if match.won):
            if runs and _BETWEEN_NEIGHBOURS.fullmatch(text.string, runs[-1][-1].end, span.start):
                runs[-1].append(span)
            else:
                runs.append([span])
        return [collapse(text.string, run) for run in runs]

    def _scored(self, string: str) -> Iterator[LabelMatch]:
        opens_sentence = True
        words = list(WORD.finditer(string))
        folded = [fold(word[0]) for word in words]
        for at, word in enumerate(words):
            start, first = word.start(), normalize("NFC", word[0])
            for prefix, entry in self._subtree(folded[at]).prefixes(folded[at : at + MAX_WORDS]):
                end = words[at + len(prefix) - 1].end()
                # The paper's trie holds only an expression's first translation.
                if variant := next((r for r in entry.variants if r.text.startswith(first)), None):
                    found = normalize("NFC", string[start:end])
                    evidence = _evidence(found, variant.text, opens_sentence)
                    score = sum(evidence.values()) * len(WORD.findall(found))
                    yield LabelMatch(
                        start, end, score, evidence, variant.id, {variant.translation: 1.0}
                    )
            opens_sentence = first in _SENTENCE_ENDS

    def _build_subtree(self, word: str) -> Trie:
        """A word's part of the paper's trie, built when a text first has the word."""
        return Trie(self.lexicon.starting_with(word))


def _evidence(found: str, entry: str, opens_sentence: bool) -> dict[str, float]:
    words = WORD.findall(found)
    return {
        "equals the entry": 2 if found == entry else 0,
        "no letter": 0 if any(map(str.isalpha, found)) else -100,
        "capital": 10 if found[0].isupper() else -10,
        "entry's capital": 10 if entry[0].isupper() else -50,
        "all words' capitals": 1 if all(word[0].isupper() for word in words) else -1,
        "place in the sentence": -50 if opens_sentence else 1,
        "ends in menu": -50 if words[-1].lower() == "menu" else 0,
    }
