"""One language's lemmas, each with its synsets and how likely they are out of context."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def spelling(lemma: str) -> str:
    """A lemma as WordNet's index has it."""
    return unicodedata.normalize("NFC", lemma).lower().replace(" ", "_").replace("’", "'")


def lexeme_name(lemma: str, pos: str) -> str:
    """A lexeme is a lemma in lower case with a part of speech: `hard_disk n`."""
    return f"{spelling(lemma)} {pos}"


class SenseLexicon:
    """Lexemes, and their senses in flat arrays, each lexeme's commonest first.

    The senses of the nth lexeme lie from `starts[n]` to `starts[n + 1]`. Each has the row of its
    synset in WordNet, and the count of its uses in sense-tagged text.
    """

    def __init__(
        self,
        lexemes: Sequence[str],
        starts: NDArray[np.int64],
        rows: NDArray[np.int32],
        counts: NDArray[np.int32],
    ) -> None:
        self.lexemes = dict(zip(lexemes, range(len(lexemes)), strict=True))
        self.starts, self.rows, self.counts = starts, rows, counts

    def senses(self, lexeme: str) -> slice:
        number = self.lexemes.get(lexeme)
        return slice(0) if number is None else slice(self.starts[number], self.starts[number + 1])

    @cached_property
    def ranks(self) -> NDArray[np.int64]:
        """Each sense's number within its lexeme, from 1."""
        firsts = np.repeat(self.starts[:-1], np.diff(self.starts))
        return np.arange(1, len(self.rows) + 1) - firsts

    @cached_property
    def prefixes(self) -> set[str]:
        return prefixes(self.lexemes)


def prefixes(lexemes: Iterable[str]) -> set[str]:
    """The multiwords and their prefixes: `point`, `point_of` and `point_of_view`."""
    found: set[str] = set()
    for lemma in [lexeme[:-2] for lexeme in lexemes if "_" in lexeme or "-" in lexeme]:
        while lemma and lemma not in found:
            found.add(lemma)
            lemma = lemma[: max(lemma.rfind("_"), lemma.rfind("-"), 0)]
    return found
