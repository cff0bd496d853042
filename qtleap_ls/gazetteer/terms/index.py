"""Finding a glossary's terms in a text: whole words, in the singular or the plural."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate, compress
from typing import NamedTuple, TypeVar

from ...core.errors import ConfigError
from ...core.files import StrPath
from ...core.inflection import base_forms, plural
from ...core.languages import language_data
from ...core.text import Span
from ...core.words import WORD, capitalized, fold
from ..sources import read_terms

_LONGEST_ACRONYM = 3  # `it` is not found in `IT`, but `warning` is in `WARNING`
_TERM_WORD = re.compile(rf"(?:(?<=\w)-(?=\w))?+({WORD.pattern})")  # `use-case` is `use case`
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|\n)(?:<[^<>]*>|\d+[.)]|\W)*+$")
_NEGATED = re.compile(r"(?<=n)['’]t\b", re.IGNORECASE)  # `can` is not in "can't"
_LOOSE_MARK = re.compile(r"^[^\w\s]\s|\s[^\w\s]$")  # `.NET` is not in "the end. NET income"
_REACH = 80
_RESULTS_KEPT = 100_000
_LONGEST_KEPT = 30

T = TypeVar("T")
Words = tuple[str, ...]


class Term(NamedTuple):
    words: list[str]
    translation: str
    priority: int
    has_loose_mark: bool


class Match(NamedTuple):
    """A term as a text has it; its translation is in the plural if the text is."""

    term: Term
    translation: str
    is_exact: bool


class Opening(NamedTuple):
    """A word that is a term, or the first of some longer terms' `keys`, or both."""

    word: str
    match: Match | None
    keys: list[Words]


class _Memo(dict[str, T]):
    """A function's results for short strings. It is quicker than lru_cache to make and to ask."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, key: str) -> T:
        result = self._function(key)
        if len(self) >= _RESULTS_KEPT:
            self.clear()
        if len(key) <= _LONGEST_KEPT:
            self[key] = result
        return result


class TermIndex:
    """Terms by their words. A `loose` index also finds other inflections, and ignores capitals."""

    def __init__(self, source: str, target: str, loose: bool = False) -> None:
        self.source, self.target, self.loose = source, target, loose
        self._terms: dict[Words, list[Term]] = {}
        self._prefixes: set[Words] = set()
        self._products: frozenset[str] = frozenset()
        self._firsts: dict[str, bool] = {}  # each first word, and whether a term goes on from it
        self._opening = _Memo(self._find_opening)
        self._openings = _Memo(self._find_openings)

    @classmethod
    def load(cls, paths: Iterable[StrPath], source: str, target: str) -> TermIndex:
        index = cls(source, target)
        index._products = frozenset(language_data("labels", source).get("products", ()))
        for priority, path in enumerate(paths):
            pairs = read_terms(path, source, target)
            for term, translation in pairs + _in_lower_case(pairs, target):
                index.add(term, translation, priority)
        return index

    def add(self, term: str, translation: str, priority: int = 0) -> None:
        """Add a term. All must be added before the first search."""
        if words := _TERM_WORD.findall(term):
            *first, last = map(fold, words)
            listed = Term(words, translation, priority, bool(_LOOSE_MARK.search(term)))
            for form in base_forms(last, self.source) if self.loose else [last]:
                key = (*first, form)
                self._terms.setdefault(key, []).append(listed)
                self._firsts[key[0]] = bool(first) or self._firsts.get(key[0], False)
                self._prefixes.update(key[:length] for length in range(2, len(key) + 1))

    def find(self, string: str) -> list[Span]:
        """Every term in the string. They may overlap, and the longer has the higher score."""
        chunks = string.split(" ")
        openings = list(map(self._openings.__getitem__, chunks))
        if not any(openings):
            return []
        lengths = [0, *accumulate(map(len, chunks))]
        places = [
            (lengths[index] + index + offset, opening)
            for index in compress(range(len(chunks)), openings)
            for offset, opening in openings[index]
        ]
        return self._spans(string, places)

    def find_once(self, string: str) -> list[Span]:
        """The same, for an index that is not used again, and so gains nothing by remembering."""
        return self._spans(string, self._find_openings(string))

    def _spans(self, string: str, places: Iterable[tuple[int, Opening]]) -> list[Span]:
        spans = []
        for start, (word, match, keys) in places:
            if match and (span := self._span(string, start, start + len(word), match)):
                spans.append(span)
            if keys:
                spans += self._phrases(string, start, word, keys)
        return spans

    def _find_openings(self, chunk: str) -> tuple[tuple[int, Opening], ...]:
        """The openings in some text, each with its offset."""
        return tuple(
            [
                (word.start(1), opening)
                for word in _TERM_WORD.finditer(chunk)
                if (opening := self._opening[word[1]])
            ]
        )

    def _find_opening(self, word: str) -> Opening | None:
        if self._firsts.keys().isdisjoint(forms := self._forms(word)):
            return None
        keys: list[Words] = [(form,) for form in forms]
        return Opening(word, self._match(keys, [word]), [k for k in keys if self._firsts.get(k[0])])

    def _phrases(self, string: str, start: int, first: str, keys: list[Words]) -> Iterator[Span]:
        """The terms of several words that start here."""
        found, end = [first], start + len(first)
        while keys and (word := _TERM_WORD.search(string, end)):
            forms, end = self._forms(word[1]), word.end()
            keys = [
                key for old in keys for form in forms if (key := (*old, form)) in self._prefixes
            ]
            found.append(word[1])
            match = self._match(keys, found) if keys else None
            if match and (span := self._span(string, start, end, match)):
                yield span

    def _forms(self, word: str) -> Words:
        forms = base_forms(fold(word), self.source)
        return forms + base_forms(forms[0], self.source, "base")[1:] if self.loose else forms

    def _match(self, keys: list[Words], found: list[str]) -> Match | None:
        """The term for these words: from the first file that has one, the most exact."""
        terms = [t for key in keys for t in self._terms.get(key, ()) if self._fits(t.words, found)]
        if not terms:
            return None
        term = min(terms, key=lambda term: (term.priority, term.words != found))
        is_plural = fold(term.words[-1]) in base_forms(fold(found[-1]), self.source)[1:]
        translation = plural(term.translation, self.target) if is_plural else term.translation
        return Match(term, translation, is_exact=found == term.words)

    def _fits(self, listed: list[str], found: list[str]) -> bool:
        """Whether the capitals agree: the text may add some, but a term's own must be there."""
        for term, word in zip(listed, found, strict=True):
            if len(term) > 1 and term.isupper():
                if word.removesuffix("s") != term:
                    return False
            elif word.isupper() and 1 < len(word) <= _LONGEST_ACRONYM and len(listed) == 1:
                return False
        return self.loose or not (listed[0][0].isupper() and found[0].islower())

    def _span(self, string: str, start: int, end: int, match: Match) -> Span | None:
        """A span for the term, unless what surrounds it here makes it something else."""
        term, translation, is_exact = match
        length = len(term.words)
        is_torn = length > 1 and not term.has_loose_mark and _LOOSE_MARK.search(string[start:end])
        if is_torn or _NEGATED.match(string, end):
            return None
        if string[start].isupper():
            if _SENTENCE_START.search(string, max(0, start - _REACH), start):
                translation = capitalized(translation)
            elif string[start:end] in self._products and not is_exact:
                return None  # `window` is not in "Windows 11"
        return Span(start, end, "term", length, {translation: 1.0})


def find_own_terms(string: str, terms: Mapping[str, str], source: str, target: str) -> list[Span]:
    """A segment's own terms are said to be in it, so one that is not found is sought loosely."""
    if not isinstance(terms, Mapping) or not all(
        isinstance(side, str) for pair in terms.items() for side in pair
    ):
        raise ConfigError("a segment's `terms` must map each term to its translation, as strings")
    spans: list[Span] = []
    for term, translation in terms.items():
        for loose in (False, True) if translation.strip() else ():
            index = TermIndex(source, target, loose)
            index.add(term, translation.strip())
            if found := index.find_once(string):
                spans += found
                break
    return spans


def _in_lower_case(pairs: list[tuple[str, str]], target: str) -> list[tuple[str, str]]:
    """Where every cell starts with a capital, that is the sheet's style and marks no names."""
    if any(term[0].islower() and term.partition(" ")[0].islower() for term, _ in pairs):
        return []
    keeps_capital = language_data("labels", target).get("capitalizes_nouns", False)
    return [
        (_uncapitalized(term), translation if keeps_capital else _uncapitalized(translation))
        for term, translation in pairs
        if f" {term} " not in f" {translation} " and term != _uncapitalized(term)
    ]


def _uncapitalized(phrase: str) -> str:
    first = phrase.partition(" ")[0]
    return phrase[0].lower() + phrase[1:] if first[1:].islower() else phrase
