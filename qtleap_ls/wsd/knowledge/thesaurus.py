"""A thesaurus of each word's nearest neighbours, built from word vectors (D5.7 section 3.1)."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import regex

from ...analysis.vectors import Vectors, load_vectors, train_vectors, unit
from ...core.errors import InputError
from ...core.files import StrPath, read_lines
from ...core.languages import base_language, language_data
from ...core.progress import track
from ...core.versions import check_version, version_line
from .lexicon import lexeme_name
from .omw import load_lexicon
from .wordnet import load_wordnet

VERSION = 1

Lemmatizer = Callable[[str], str]
Thesaurus = dict[str, list[str]]  # each lemma's neighbours, the nearest first

_WORD = regex.compile(r"\p{L}+(?:-\p{L}+)*")
_BLOCK = 256  # words whose similarities to all others are in memory at once


def lemmatizer(
    language: str, folder: StrPath | None = None, omw: Iterable[StrPath] = ()
) -> Lemmatizer:
    """Gives a word's likeliest lemma without a tagger, or nothing if it has no senses."""
    wordnet = load_wordnet(folder)
    lexicon = load_lexicon(wordnet, language, omw)
    stop_words = set(language_data("wsd", language).get("stop_words", "").split())
    english = base_language(language) == "en"

    @lru_cache(100_000)
    def lemma_of(word: str) -> str:
        word = unicodedata.normalize("NFC", word).lower()
        forms = wordnet.lexemes_of(word) if english else [lexeme_name(word, pos) for pos in "nvar"]
        lexemes = [lexeme for lexeme in forms if lexeme in lexicon.lexemes]
        if not lexemes or word in stop_words:
            return ""
        return max(lexemes, key=lambda lexeme: lexicon.counts[lexicon.senses(lexeme)].sum())[:-2]

    return lemma_of


class _LemmaCorpus:
    """Text files as lists of lemmas, for word2vec. Words without senses stay, as context."""

    def __init__(self, paths: Iterable[StrPath], lemma_of: Lemmatizer) -> None:
        self.paths, self.lemma_of = list(paths), lemma_of

    def __iter__(self) -> Iterator[list[str]]:
        for _, line in chain.from_iterable(map(read_lines, self.paths)):
            words = _WORD.findall(unicodedata.normalize("NFC", line).lower())
            yield [self.lemma_of(word) or word for word in words]


def thesaurus_from_corpus(
    paths: Iterable[StrPath], lemma_of: Lemmatizer, neighbours: int, min_count: int, epochs: int
) -> Thesaurus:
    """Train word2vec on the lemmas of text files, and find each lemma's neighbours."""
    vectors = train_vectors(_LemmaCorpus(paths, lemma_of), min_count=min_count, epochs=epochs)
    return _nearest_lemmas(vectors, lemma_of, neighbours)


def thesaurus_from_vectors(name: str, lemma_of: Lemmatizer, neighbours: int) -> Thesaurus:
    """The same from a word2vec file, a GloVe file or a spaCy model."""
    return _nearest_lemmas(load_vectors(name), lemma_of, neighbours)


def _nearest_lemmas(vectors: Vectors, lemma_of: Lemmatizer, neighbours: int) -> Thesaurus:
    """For each lemma with senses, the nearest such lemmas by cosine, the nearest first."""
    rows: dict[str, int] = {}
    for row, word in enumerate(vectors.words):
        if lemma := lemma_of(word):
            rows.setdefault(lemma, vectors.rows.get(lemma, row))
    if len(rows) < 2:
        raise InputError("the wordnet has almost none of these words; check the language")
    lemmas, matrix = list(rows), unit(vectors.matrix[list(rows.values())])
    neighbours = min(neighbours, len(lemmas) - 1)

    def nearest() -> Iterator[list[str]]:
        for start in range(0, len(lemmas), _BLOCK):
            for own, distances in enumerate(-matrix[start : start + _BLOCK] @ matrix.T, start):
                distances[own] = np.inf
                best = np.argpartition(distances, neighbours - 1)[:neighbours]
                yield [lemmas[n] for n in best[np.argsort(distances[best], kind="stable")]]

    return dict(zip(lemmas, track(nearest(), "words compared", total=len(lemmas)), strict=True))


def format_thesaurus(thesaurus: Mapping[str, Sequence[str]]) -> str:
    lines = (" ".join([lemma, *thesaurus[lemma]]) for lemma in sorted(thesaurus))
    return "".join(f"{line}\n" for line in (version_line("thesaurus", VERSION), *lines))


def read_thesaurus(path: StrPath) -> Thesaurus:
    lines = (unicodedata.normalize("NFC", line) for _, line in read_lines(path) if line.strip())
    check_version(path, next(lines, "").strip(), "thesaurus", VERSION)
    rows = (line.lower().split() for line in lines if not line.startswith("#"))
    return {lemma: neighbours for lemma, *neighbours in rows}
