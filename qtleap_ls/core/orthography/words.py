"""Words as the gazetteer and the glossary compare them."""

import re
import unicodedata

from .scripts import MARKS, UNSPACED

# A run of letters and digits, or any other character; so each Han or Thai letter is a word.
WORD = re.compile(
    r"[0-9A-Z_a-z]++(?![^\0-\x7f])"  # most words, found quickly
    rf"|(?:[^\W{UNSPACED}]++[{MARKS}]*+)++"
    r"|\S[\u3099\u309a]?"  # in NFD, a kana is followed by its voicing mark
)


def fold(word: str) -> str:
    """A word without the differences of case, accent encoding and apostrophe shape."""
    if word.isascii():
        return word.lower()
    return unicodedata.normalize("NFC", word.casefold()).replace("’", "'")


def folded_words(phrase: str) -> tuple[str, ...]:
    return tuple(
        WORD.findall(phrase.lower()) if phrase.isascii() else map(fold, WORD.findall(phrase))
    )


def capitalized(phrase: str) -> str:
    """The phrase with a capital first, unless its first word has its own, as `iPhone` does."""
    return phrase[:1].title() + phrase[1:] if phrase.partition(" ")[0].islower() else phrase


def letter_case(phrase: str) -> tuple[bool, bool]:
    """Whether a phrase starts with a capital, and whether it is all in capitals."""
    return phrase[:1].isupper(), phrase.isupper()
