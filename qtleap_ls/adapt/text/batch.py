"""Many sentences as arrays, and the links between the words of two sides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...lexical.alignment.align import align
from ..arrays import Array, Lines, filled
from .sentences import Parallel
from .tokens import ModelToken
from .vocabulary import Vocabulary, text_hash


@dataclass
class Side(Lines):
    """The sources, the drafts or the references of some sentences."""

    stems: Array
    capitals: Array
    frozen: Array

    @classmethod
    def of(cls, sentences: Sequence[list[ModelToken]], vocabulary: Vocabulary) -> "Side":
        tokens, numbers = list(chain.from_iterable(sentences)), vocabulary.numbers
        return cls(
            np.array([numbers[token.form] for token in tokens], np.int32),
            np.cumsum([0, *map(len, sentences)]),
            np.array([text_hash(token.stem) for token in tokens]),
            np.array([token.text[:1].isupper() for token in tokens]),
            np.array([token.frozen for token in tokens]),
        )


class Links(NamedTuple):
    """The places of linked words on two sides, in the order of the left."""

    left: Array
    right: Array

    @classmethod
    def of(cls, pairs: Iterable[Parallel], left: Side, right: Side) -> "Links":
        """The links that our aligner finds."""
        stems = (([token.stem for token in a], [token.stem for token in b]) for a, b in pairs)
        lines = [pair.links for pair in align(stems)]
        positions = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), np.int64)
        line = np.repeat(np.arange(len(lines)), list(map(len, lines)))
        return cls(left.starts[line] + positions[::2], right.starts[line] + positions[1::2])

    def to_left(self, right: Lines) -> Array:
        """For each word on the right, the place of its first partner, or -1."""
        return _first_partners(self.right, self.left, len(right.words))

    def to_right(self, left: Lines) -> Array:
        return _first_partners(self.left, self.right, len(left.words))


@dataclass
class Batch:
    """Sources and their drafts."""

    vocabulary: Vocabulary
    source: Side
    draft: Side
    links: Links

    @cached_property
    def partners(self) -> Array:
        """For each word of a draft, its partner in the source, or -1."""
        return self.links.to_left(self.draft)

    @cached_property
    def source_of(self) -> Array:
        """The same, with the next word's partner for one that has none."""
        return np.maximum(filled(self.partners), 0)


def forms(sentences: Iterable[Parallel]) -> Iterable[str]:
    return (token.form for sentence in sentences for tokens in sentence for token in tokens)


def _first_partners(own: Array, other: Array, size: int) -> Array:
    partners = np.full(size, -1)
    partners[own[::-1]] = other[::-1]
    return partners
