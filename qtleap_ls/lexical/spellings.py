"""Restoring the usual letter case of words that were put in lower case."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from .words import fold


class Spellings:
    """The letter case that a corpus gives each word where it does not open a sentence."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def learn(self, words: Iterable[str]) -> None:
        is_first = True
        for word in words:
            # A first word's spelling counts only if there is no other.
            self._counts[fold(word)][word] += not is_first
            is_first = word in ".!?:" or (is_first and not word[0].isalnum())

    def usual(self, word: str) -> str:
        """Titles and menus capitalise freely, so lower case wins with a fifth of the uses."""
        counts = self._counts.get(folded := fold(word))
        if not counts:
            return word
        common = folded in counts and 5 * counts[folded] >= counts.total()
        return folded if common else counts.most_common(1)[0][0]
