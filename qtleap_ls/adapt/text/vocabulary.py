"""One numbering for the words of both languages, so that a copied word keeps its number."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from ..arrays import Array
from .tokens import STEM_LENGTH, TIE, is_mark, is_word

PIECES = 1 << 13  # distinct hashes of beginnings and endings

# What the spelling of a word tells.
_PROPERTIES = np.dtype(
    [
        ("fixed", np.int64),  # 0 if an edit may add or drop it, and otherwise its hash
        ("is_mark", bool),
        ("is_short", bool),  # as most function words are
        ("is_stop", bool),  # a capital may follow it
        ("stem", np.int64),
        ("pieces", np.int32, 4),  # by which the network knows a new word
    ]
)
OPENING_MARKS = {f"¿{TIE}": "?", f"¡{TIE}": "!"}  # each has the stem of the mark that it needs
_FREE_MARKS = frozenset(("", f"{TIE},", f"{TIE}-{TIE}", *OPENING_MARKS))
_STOPS = frozenset(TIE + mark for mark in ".!?:")


@dataclass
class Vocabulary:
    """Words and their `properties`. Word 0 is the padding."""

    words: list[str]
    properties: Array

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        return cls([], np.empty(0, _PROPERTIES)).with_words([""]).with_words(words)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self.properties[name])

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def with_words(self, words: Iterable[str]) -> "Vocabulary":
        """A copy that also has these."""
        new = [word for word in dict.fromkeys(words) if word not in self.numbers]
        properties = np.append(self.properties, np.array(list(map(_describe, new)), _PROPERTIES))
        larger = Vocabulary(self.words + new, properties)
        larger.numbers = self.numbers | {word: n for n, word in enumerate(new, len(self))}
        return larger


@dataclass
class PerWord:
    """A value for each word that a model knows, and a last one for all others."""

    values: Array

    @classmethod
    def of(cls, known: Array, unknown: float = 0) -> "PerWord":
        return cls(np.append(known, np.full((1, *known.shape[1:]), unknown, known.dtype), axis=0))

    def __getitem__(self, words: Array) -> Array:
        return np.asarray(self.values.take(words, axis=0, mode="clip"))


@lru_cache(50_000)
def text_hash(text: str) -> int:
    return crc32(text.encode(errors="replace")) + 1


def _describe(word: str) -> tuple[int, bool, bool, bool, int, list[int]]:
    stem = text_hash(OPENING_MARKS.get(word) or word.strip(TIE)[:STEM_LENGTH].lower())
    endings = (text_hash(f"-{word[-length:]}") for length in (1, 2, 3))
    fixed = 0 if is_word(word) or word in _FREE_MARKS else text_hash(word)
    pieces = [piece % PIECES for piece in (stem, *endings)]
    return fixed, is_mark(word), len(word) <= 3, word in _STOPS, stem, pieces
