"""Other languages' lemmas for WordNet's synsets, from Open Multilingual Wordnet `.tab` files."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.resources import as_file
from importlib.resources.abc import Traversable
from pathlib import Path

import numpy as np

from ...core.errors import InputError, MissingError
from ...core.files import StrPath, as_paths, read_lines
from ...core.languages import base_language, language_data
from .corpora import OMW, files_in, find_corpus
from .lexicon import SenseLexicon, lexeme_name
from .wordnet import WordNet

_SYNSET = re.compile(r"(?:wn30-)?(\d{8})-([nvars])")
_SYNSET_COUNT_POWER = 0.6  # a count of the English synset is weaker evidence than the word's own


def read_lemmas(language: str, paths: StrPath | Iterable[StrPath] = ()) -> list[tuple[str, str]]:
    """Pairs of a synset and a lemma, from these files or folders, or else the installed ones."""
    code = base_language(language)
    code = language_data("wsd", "omw").get(code, code)
    pairs = [pair for path in as_paths(paths) for pair in _read_path(path, code)]
    if not pairs:
        with suppress(MissingError):
            pairs = list(_read_folder(find_corpus(OMW), code))
    if not pairs:
        fix = f"give a file such as wn-data-{code}.tab as --omw"
        if code in language_data("wsd", "omw")["downloaded"].split():
            fix = f"run `qtleap download omw`, or {fix}"
        raise MissingError(f"no wordnet for {language} was found; {fix}")
    return list(dict.fromkeys(pairs))


def load_lexicon(wordnet: WordNet, language: str, paths: Iterable[StrPath] = ()) -> SenseLexicon:
    """These files have no counts, so a sense is as common as its synset is in English."""
    if base_language(language) == "en":
        return wordnet.lexicon
    english = wordnet.lexicon
    totals = np.bincount(english.rows, english.counts) ** _SYNSET_COUNT_POWER
    counts = np.rint(totals).astype(np.int32)
    lexemes = defaultdict(set)
    for synset, lemma in read_lemmas(language, paths):
        if synset in wordnet:
            lexemes[lexeme_name(lemma, synset[-1])].add(wordnet.rows[synset])
    senses = [sorted(rows, key=lambda row: (-totals[row], row)) for rows in lexemes.values()]
    rows = np.array([row for lexeme in senses for row in lexeme], np.int32)
    return SenseLexicon(list(lexemes), np.cumsum([0, *map(len, senses)]), rows, counts[rows])


def _read_path(path: Path, code: str) -> Iterator[tuple[str, str]]:
    return _read_folder(path, code) if path.is_dir() else _read_file(path, code)


def _read_folder(folder: Traversable, code: str) -> Iterator[tuple[str, str]]:
    for file in files_in(folder, f"-{code}.tab"):
        with as_file(file) as path:
            yield from _read_file(path, code)


def _read_file(path: Path, code: str) -> Iterator[tuple[str, str]]:
    """Its lemmas, but for those that the header or a row gives to another language."""
    language = code
    for number, line in read_lines(path):
        fields = [field.strip() for field in line.split("\t")]
        if line.startswith("#"):
            if number == 1 and len(fields) > 1 and re.fullmatch("[a-z]{3}", fields[1]):
                language = fields[1]
        elif any(fields):
            if len(fields) < 3 or not (synset := _SYNSET.fullmatch(fields[0].lower())):
                expected = "expected a synset such as 03793489-n, `lemma` and a word, with tabs"
                raise InputError.at(path, number, expected)
            named, _, kind = fields[1].lower().rpartition(":")
            if kind == "lemma" and (named or language) == code and fields[2]:
                lemma = unicodedata.normalize("NFC", fields[2])
                yield f"wn30-{synset[1]}-{synset[2].replace('s', 'a')}", lemma
