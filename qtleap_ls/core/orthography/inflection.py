"""How terms inflect: their plurals, and finding one in a translation.

The rules for each language are in resources/terms/.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ..languages import language_data
from .scripts import UNSPACED
from .words import WORD

_SHORTEST_STEM = 3
_LETTER = re.compile(rf"[^\W{UNSPACED}]")
_GAP = re.compile(r"[\s-]*")
_FEW_LETTERS = re.compile(r"\w{0,3}")  # for a language that we have no rules for
_NON_ASCII = re.compile(r"[^\0-\x7f]")


class _TermWord(NamedTuple):
    """A word of a term, with the endings that it may have in a translation."""

    stem: str
    endings: tuple[str, ...] | None  # the likeliest first; None for any few letters
    is_acronym: bool = False  # then its capitals count: `IT` is not `it`


def find_term(output: str, term: str, language: str) -> tuple[int, int] | None:
    """Where a translation has a term, inflected or not, with case and accents ignored."""
    # The term is not made into a regular expression, which would take far longer to compile.
    words, starts_word, ends_word = _parse_term(term, language)
    if not words:
        return None
    plain = _plain(output)
    lower = _lower(plain)
    searched, start = plain if words[0].is_acronym else lower, -1
    while (start := searched.find(words[0].stem, start + 1)) >= 0:
        if not (starts_word and start and _LETTER.match(plain, start - 1)):
            for end in _ends(words, plain, lower, start):
                if not (ends_word and _LETTER.match(plain, end)):
                    return start, end
    return None


@lru_cache(maxsize=50_000)
def base_forms(word: str, language: str, kind: str = "singular") -> tuple[str, ...]:
    """A folded word, and the forms that a glossary may list: `files` gives `files` and `file`."""
    if word in language_data("terms", language).get("uninflected", ()):
        return (word,)
    forms = [rule.sub(ending, word) for rule, ending in _rules(language, kind)]
    return tuple(dict.fromkeys([word, *(form for form in forms if len(form) > 1)]))


def plural(term: str, language: str) -> str:
    """A one-word term with its plural ending, if a rule gives one. No letter is changed."""
    if term.isalpha() and term[1:].islower():
        for rule, ending in _rules(language, "plural"):
            if rule.search(term):
                return term + ending
    return term


@cache
def _rules(language: str, kind: str) -> list[tuple[re.Pattern[str], str]]:
    rules = language_data("terms", language).get(kind, ())
    return [(re.compile(f"(?:{pattern})$"), ending) for pattern, ending in rules]


def _ends(words: list[_TermWord], plain: str, lower: str, start: int) -> list[int]:
    """Where the words may end if they begin at `start`, the likeliest first."""
    ends = [start]
    for number, (stem, endings, is_acronym) in enumerate(words):
        starts = dict.fromkeys(_after_gap(plain, end) for end in ends) if number else ends
        ends = []
        for at in starts:
            if (plain if is_acronym else lower).startswith(stem, at):
                ends += _after_ending(lower, at + len(stem), endings)
        if not ends:
            break
    return ends


def _after_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at


def _after_ending(text: str, at: int, endings: tuple[str, ...] | None) -> Iterable[int]:
    if endings is None:
        letters = _FEW_LETTERS.match(text, at)
        return range(at, (letters.end() if letters else at) + 1)
    return [at + len(ending) for ending in endings if text.startswith(ending, at)]


@lru_cache(maxsize=50_000)
def _parse_term(term: str, language: str) -> tuple[list[_TermWord], bool, bool]:
    """A term's words, and whether a match must start, and end, at the edge of a word."""
    written = WORD.findall(_plain(unicodedata.normalize("NFC", term)))
    words = [_inflected(word, language) for word in written if word != "-"]
    # Where words are compounded, a term of some length may be any part of one.
    if language_data("terms", language).get("compounds") and len(term) > _SHORTEST_STEM:
        return words, False, False
    return words, bool(_LETTER.match(term)), bool(_LETTER.match(term[-1:]))


def _inflected(word: str, language: str) -> _TermWord:
    """A word, with any of the language's endings in place of its own."""
    if word.isupper() and len(word) > 1:
        return _TermWord(word, ("s", ""), is_acronym=True)
    if len(word) < _SHORTEST_STEM or not word.isalpha():
        return _TermWord(_lower(word), ("",))
    if not (endings := language_data("terms", language).get("endings")):
        return _TermWord(_lower(word), None)
    fitting = [e for e in endings if word.endswith(e) and len(word) - len(e) > _SHORTEST_STEM]
    own = max(fitting, key=len, default="")
    return _TermWord(_lower(word.removesuffix(own)), _endings(own, language))


@cache
def _endings(own: str, language: str) -> tuple[str, ...]:
    endings: list[str] = language_data("terms", language)["endings"]
    others = sorted(filter(None, endings), key=len, reverse=True)
    # The bare stem is another word: `Teil` is no form of `teilen`.
    return tuple(dict.fromkeys([*(own + other for other in others), own, *others]))


def _lower(plain: str) -> str:
    return plain.lower().replace("ς", "σ")


def _plain(text: str) -> str:
    return text if text.isascii() else _NON_ASCII.sub(lambda c: _plain_letter(c[0]), text)


@lru_cache(maxsize=4096)
def _plain_letter(character: str) -> str:
    """A Latin letter without its accent, which inflection may move: `conexión`, `conexiones`."""
    if character.islower() and len(usual := character.upper().lower()) == 1:
        character = usual  # Turkish has two small letters for `I`
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "'" if character == "’" else character
