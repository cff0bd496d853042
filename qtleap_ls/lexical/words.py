"""Words as the lexical models see them: split as the glossary splits them, in any language."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path
from unicodedata import normalize

from ..analysis.stems import stemmer
from ..core.errors import needs_extra
from ..core.languages import base_language
from ..core.orthography.scripts import UNSPACED
from ..core.orthography.words import WORD

_UNSPACED = re.compile(f"[{UNSPACED}]")
_NO_SPACE = re.compile(f"(?<=['’{UNSPACED}]) | (?=['{UNSPACED}])")


def fold(text: str) -> str:
    """Lower case with composed accents. Unlike `str.casefold`, it keeps `ß`."""
    return normalize("NFC", text.lower())


def tokens(text: str) -> list[str]:
    """The words, numbers and punctuation marks of a text, in their own case."""
    return WORD.findall(normalize("NFC", text))


def words(text: str) -> list[str]:
    """The folded words and numbers of a text."""
    return [token for token in tokens(text.lower()) if len(token) > 1 or token.isalnum()]


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def split_unspaced(text: str) -> str:
    """Put spaces around each character of the scripts that are written without them."""
    return _UNSPACED.sub(r" \g<0> ", text)


def join_words(words: Iterable[str]) -> str:
    """A phrase from its words, with no space at an apostrophe or in a script that has none."""
    return _NO_SPACE.sub("", " ".join(words))


def stems(words: Iterable[str], language: str) -> list[str]:
    """Folded words without their endings: by Snowball, or else their first five letters."""
    stem = stemmer(language)
    return list(map(stem, words)) if stem else [word[:5] for word in words]


@cache
def stop_words(language: str) -> frozenset[str]:
    """spaCy's list of a language's commonest words; empty if it has none."""
    # The list is read by itself, since importing spaCy takes seconds and hundreds of megabytes.
    with needs_extra("analysis"):
        if not (spacy := find_spec("spacy")):
            raise ModuleNotFoundError(name="spacy")
    path = Path(str(spacy.origin)).with_name("lang") / base_language(language) / "stop_words.py"
    return frozenset(run_path(str(path))["STOP_WORDS"] if path.exists() else ())
