"""The cross-language measures of D5.7 section 4.5, as vectors whose product is a cosine.

Each measure gives a pair of matrices, with a row for each sentence of one side. Features are
weighted by their rarity in the two documents, since a common one says little about a pair.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, count
from sys import intern
from unicodedata import combining, normalize

import numpy as np

from ..lexical.arrays import Matrix, sparse
from ..lexical.table import LexicalTable
from ..lexical.words import tokens

TokenLists = Sequence[Sequence[str]]

_NGRAM_LENGTH = 3
_COGNATE_LETTERS = 4
_STEM_LETTERS = 5
_LEAST_PROBABILITY = 0.02
_COPY_WEIGHT = 0.3  # the weight of a word staying as it is, though the table translates it
_LEAST_NORM = 0.8  # or a sentence with one translatable word would be scaled up to full weight
_UNSHARED_WEIGHT = 0.4  # the weight of a feature that the other document lacks: it can never match
# How loans differ in spelling: system and sistema, graphic and gráfico, command and Kommando.
_SIMILAR_LETTERS = str.maketrans("kqzyw", "ccciv", "h")
_DIGITS = re.compile(r"\d{1,20}")
_DOUBLED = re.compile(r"(.)\1+")


def plain_tokens(sentence: str) -> list[str]:
    """Tokens in lower case, without accents."""
    return list(map(_plain, tokens(sentence)))


def character_ngrams(left: TokenLists, right: TokenLists) -> tuple[Matrix, Matrix]:
    """After McNamee and Mayfield (2004)."""
    bags = (chain.from_iterable(map(_grams, sentence)) for sentence in chain(left, right))
    return _tf_idf(bags, len(left), _UNSHARED_WEIGHT)[:2]


def pseudo_cognates(left: TokenLists, right: TokenLists) -> tuple[Matrix, Matrix]:
    """After Simard et al. (1992): words' first letters, and numbers and punctuation whole."""
    bags = (filter(None, map(_cognate, sentence)) for sentence in chain(left, right))
    return _tf_idf(bags, len(left), _UNSHARED_WEIGHT)[:2]


def numbers(left: Sequence[str], right: Sequence[str]) -> tuple[Matrix, Matrix]:
    """A 1 in a sentence's row for each number that it has, in whatever script."""
    bags = ((str(int(run)) for run in _DIGITS.findall(text)) for text in chain(left, right))
    ours, theirs, _ = _tf_idf(bags, len(left))
    return ours.sign(), theirs.sign()


class StemTable:
    """A lexical table between stems, so that an unseen inflection is still translated."""

    def __init__(self, tables: Iterable[LexicalTable]) -> None:
        self.rows: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for table in tables:
            for source in table.rows:
                if " " not in source:
                    for target, probability in table.translations(source).items():
                        if probability >= _LEAST_PROBABILITY:
                            for word in plain_tokens(target):
                                self.rows[_stem(_plain(source))][_stem(word)] += probability

    def translated_words(self, left: TokenLists, right: TokenLists) -> list[tuple[Matrix, Matrix]]:
        """Two measures: with the source translated word by word, and with the target.

        A word may also stay as it is, as a name does.
        """
        bags = (map(_stem, sentence) for sentence in chain(left, right))
        ours, theirs, index = _tf_idf(bags, len(left))
        cells = []
        for stem, at in index.items():
            row = self.rows.get(stem, {})
            total = sum(row.values())
            cells += [(p / total, at, index[t]) for t, p in row.items() if t in index]
            cells.append((_COPY_WEIGHT if row else 1.0, at, at))
        values, rows, columns = zip(*cells, strict=True)
        table = sparse().csr_array((np.sqrt(values), (rows, columns)), (len(index),) * 2)
        present = [sparse().diags_array(1.0 * (side.sum(axis=0) > 0)) for side in (ours, theirs)]
        table = present[0] @ table @ present[1]
        return [
            (_unit(ours @ table, _LEAST_NORM), theirs),
            (ours, _unit(theirs @ table.T, _LEAST_NORM)),
        ]


def _tf_idf(
    bags: Iterable[Iterable[str]], split: int, unshared_weight: float = 1
) -> tuple[Matrix, Matrix, dict[str, int]]:
    """TF-IDF rows of length one, cut into those before `split` and the rest."""
    index: dict[str, int] = defaultdict(count().__next__)
    columns: list[int] = []
    ends = [0]
    for bag in bags:
        columns += map(index.__getitem__, bag)
        ends.append(len(columns))
    shape = len(ends) - 1, len(index)
    matrix = sparse().csr_array((np.ones(len(columns)), np.array(columns, int), ends), shape)
    matrix.sum_duplicates()
    sides = np.split(matrix.indices, [matrix.indptr[split]])
    ours, theirs = (np.bincount(side, minlength=len(index)) for side in sides)
    weights = np.log(1 + shape[0] / (ours + theirs)) * np.where(ours * theirs, 1, unshared_weight)
    matrix.data = np.sqrt(matrix.data) * weights[matrix.indices]
    matrix = _unit(matrix)
    return matrix[:split], matrix[split:], index


def _unit(matrix: Matrix, least: float = 0) -> Matrix:
    lengths = np.sqrt(matrix.power(2).sum(axis=1)).clip(least)
    matrix.data /= np.repeat(lengths, np.diff(matrix.indptr))
    return matrix


@lru_cache(200_000)
def _plain(word: str) -> str:
    return normalize("NFC", "".join(c for c in normalize("NFKD", word.lower()) if not combining(c)))


@lru_cache(200_000)
def _grams(word: str) -> tuple[str, ...]:
    padded = f" {_simplified_spelling(word)} " if word.isalnum() else ""
    # Interned, since many words share each n-gram and looking them up is then quicker.
    return tuple(intern(padded[at : at + _NGRAM_LENGTH]) for at in range(len(padded) - 2))


@lru_cache(200_000)
def _cognate(word: str) -> str:
    if not word.isalpha():
        return word
    letters = _simplified_spelling(word)
    return letters[:_COGNATE_LETTERS] if len(letters) >= _COGNATE_LETTERS else ""


def _simplified_spelling(word: str) -> str:
    if not word.isalpha():
        return word
    return _DOUBLED.sub(r"\1", word.replace("ph", "f").translate(_SIMILAR_LETTERS))


def _stem(word: str) -> str:
    return word[:_STEM_LETTERS] if word.isalpha() else word
