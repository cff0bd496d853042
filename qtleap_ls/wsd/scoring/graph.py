"""The graph of synsets: WordNet's relations, and links to the words of each gloss."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np
from scipy import sparse

from ...core.languages import language_data
from ...core.progress import track
from ..knowledge.wordnet import WordNet
from .local_features import neighbour_features

_STOP_WORDS = frozenset(language_data("wsd", "en")["stop_words"].split())
_TOKEN = re.compile(r"[a-z]+(?:-[a-z]+)*|[,.;!?]")
_EXAMPLE = re.compile(r'"([^"]*)"')

_EXAMPLE_WEIGHT = 1.3  # of a word in an example, where one in a definition has 1
_BACKWARD_WEIGHT = 0.5  # of a link from a word to a gloss that uses it
_LEAST_SHARE = 0.15  # a gloss word links only to senses with this share of its uses


def relation_links(wordnet: WordNet) -> sparse.csr_array:
    sources, targets, _ = wordnet.arrays["pointers"].T
    size = len(wordnet.identifiers)
    links = sparse.csr_array((np.ones(len(sources)), (sources, targets)), (size, size))
    return ((links + links.T) > 0).astype(np.float32)


def normalize_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """The matrix with each row scaled to sum to one."""
    return (sparse.diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-12)) @ matrix).tocsr()


class Glosses:
    """Reads definitions and examples, which WordNet gives as plain, untagged text."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.lexemes_of = cache(wordnet.lexemes_of)

    def links(self) -> sparse.csr_array:
        """Links between each synset and the likely senses of its gloss's words."""
        size = len(self.wordnet.identifiers)
        columns: dict[str, int] = {}
        uses = [
            (weight, row, columns.setdefault(word, len(columns)))
            for row in track(range(size), "glosses read", total=size)
            for word, weight in self._words(row).items()
        ]
        weights, rows, used = map(np.array, zip(*uses, strict=True))
        rarity = np.log(size / (1 + np.bincount(used))) / 8
        words = sparse.csr_array((weights * rarity[used], (rows, used)), (size, len(columns)))
        links = words @ self._likely_senses(list(columns))
        return (links + _BACKWARD_WEIGHT * links.T).astype(np.float32)

    def example_features(self, row: int) -> Iterator[str]:
        """The local features of a synset's words in its examples."""
        for example in _EXAMPLE.findall(self.wordnet.glosses[row].lower()):
            words, own = [".", *_TOKEN.findall(example), "."], self._own_lexemes(row)
            for before, word, after in zip(words, words[1:], words[2:], strict=False):
                if not own.isdisjoint(self.lexemes_of(word)):
                    yield from neighbour_features(before, after)

    def _words(self, row: int) -> dict[str, float]:
        definition, _, examples = self.wordnet.glosses[row].lower().partition('"')
        own = self._own_lexemes(row)
        return {
            word: weight
            for text, weight in ((definition, 1), (examples, _EXAMPLE_WEIGHT))
            for word in self._content_words(text)
            if own.isdisjoint(self.lexemes_of(word))
        }

    def _own_lexemes(self, row: int) -> set[str]:
        words = self.wordnet.words[row].lower().split()
        return {lexeme for word in words for lexeme in self.lexemes_of(word)}

    def _content_words(self, text: str) -> list[str]:
        """Its words but for stop words, with multiwords joined: "a hard disk" gives `hard_disk`."""
        words: list[str] = []
        previous = ""
        for word in _TOKEN.findall(text):
            if word in _STOP_WORDS or not word[0].isalpha():
                previous = ""
            elif previous in self.wordnet.lexicon.prefixes and self.lexemes_of(
                f"{previous}_{word}"
            ):
                words[-1], previous = f"{previous}_{word}", ""
            else:
                words.append(previous := word)
        return words

    def _likely_senses(self, words: list[str]) -> sparse.csr_array:
        lexicon = self.wordnet.lexicon
        size = len(self.wordnet.identifiers)
        uses = (lexicon.counts + lexicon.ranks**-0.5) ** 1.5
        senses = sparse.csr_array(
            (uses, lexicon.rows, lexicon.starts), (len(lexicon.lexemes), size)
        )
        pairs = [(n, lexicon.lexemes[e]) for n, w in enumerate(words) for e in self.lexemes_of(w)]
        shape = len(words), len(lexicon.lexemes)
        lexemes = sparse.csr_array((np.ones(len(pairs)), np.transpose(pairs)), shape)
        shares = normalize_rows(lexemes @ senses)
        return normalize_rows(shares * (shares >= _LEAST_SHARE))
