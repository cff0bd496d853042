"""Words as the gazetteer and the glossary compare them."""

import re
import unicodedata

# Thai, Lao, Burmese, Khmer, kana, Han and Hangul join words: each character counts as one.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
# Accents and vowel signs, which `\w` leaves out.
MARKS = "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u3099\u309a"
WORD = re.compile(
    r"[0-9A-Z_a-z]++(?![^\0-\x7f])"  # most words, found quickly
    rf"|(?:[^\W{UNSPACED}]++[{MARKS}]*+)++|\S[\u3099\u309a]?"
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
