"""Finding a glossary's terms in a text: whole words, in the singular or the plural."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate, compress
from typing import NamedTuple, TypeVar

from ...core import kinds
from ...core.errors import ConfigError
from ...core.files import StrPath
from ...core.languages import language_data
from ...core.orthography.inflection import base_forms, plural
from ...core.orthography.words import WORD, capitalized, fold
from ...core.text import Span
from ..sources import read_terms

_LONGEST_ACRONYM = 3  # `it` is not found in `IT`, but `warning` is in `WARNING`
_TERM_WORD = re.compile(rf"(?:(?<=\w)-(?=\w))?+({WORD.pattern})")  # `use-case` is `use case`
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\s|\n)(?:<[^<>]*>|\d+[.)]|\W)*+$")
_NEGATED = re.compile(r"(?<=n)['’]t\b", re.IGNORECASE)  # `can` is not in "can't"
_SPACED_MARK = re.compile(r"^[^\w\s]\s|\s[^\w\s]$")  # `.NET` is not in "the end. NET income"
_LEFT_CONTEXT = 80  # characters
_CACHE_SIZE = 100_000
_LONGEST_CACHED = 30  # characters; a whole line of Chinese has no space, and will not recur

T = TypeVar("T")
Words = tuple[str, ...]


class GlossaryTerm(NamedTuple):
    """A term as a glossary lists it."""

    words: list[str]
    translation: str
    priority: int
    has_spaced_mark: bool  # it starts or ends with a punctuation mark that stands apart


class TermMatch(NamedTuple):
    """A term as a text has it; its translations are in the plural if the text is."""

    term: GlossaryTerm
    translations: dict[str, float]  # the first is written, and any is accepted
    is_exact: bool


class TermStart(NamedTuple):
    """What starts at a word: a term of that word alone, or longer terms, or both."""

    word: str
    match: TermMatch | None
    prefixes: list[Words]  # the forms of the word that longer terms start with


class _ShortStringCache(dict[str, T]):
    """`cache[string]` is `function(string)`, which is stored if the string is short."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, string: str) -> T:
        result = self._function(string)
        if len(self) >= _CACHE_SIZE:
            self.clear()
        if len(string) <= _LONGEST_CACHED:
            self[string] = result
        return result


class TermIndex:
    """Terms by their words. A `loose` index also finds other inflections, and ignores capitals."""

    def __init__(self, source: str, target: str, loose: bool = False) -> None:
        self.source, self.target, self.loose = source, target, loose
        self._terms: dict[Words, list[GlossaryTerm]] = {}
        self._prefixes: set[Words] = set()
        self._products: frozenset[str] = frozenset()
        self._first_words: dict[str, bool] = {}  # whether a longer term starts with each
        self._start = _ShortStringCache(self._find_start)
        self._starts = _ShortStringCache(self._find_starts)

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
            listed = GlossaryTerm(words, translation, priority, bool(_SPACED_MARK.search(term)))
            for form in base_forms(last, self.source) if self.loose else [last]:
                phrase = (*first, form)
                head = phrase[0]
                self._terms.setdefault(phrase, []).append(listed)
                self._first_words[head] = bool(first) or self._first_words.get(head, False)
                self._prefixes.update(phrase[:length] for length in range(2, len(phrase) + 1))

    def find(self, string: str) -> list[Span]:
        """Every term in the string. They may overlap, and the longer has the higher score."""
        # Looking up what lies between spaces is quicker than splitting every line into words.
        chunks = string.split(" ")
        starts = list(map(self._starts.__getitem__, chunks))
        if not any(starts):
            return []
        lengths = [0, *accumulate(map(len, chunks))]
        spans = []
        for index in compress(range(len(chunks)), starts):
            for offset, (word, match, prefixes) in starts[index]:
                start = lengths[index] + index + offset
                if match and (span := self._span(string, start, start + len(word), match)):
                    spans.append(span)
                if prefixes:
                    spans += self._phrases(string, start, word, prefixes)
        return spans

    def _find_starts(self, chunk: str) -> tuple[tuple[int, TermStart], ...]:
        """The words of some text at which a term may start, each with its offset."""
        words = _TERM_WORD.finditer(chunk)
        return tuple([(word.start(1), found) for word in words if (found := self._start[word[1]])])

    def _find_start(self, word: str) -> TermStart | None:
        if self._first_words.keys().isdisjoint(forms := self._forms(word)):
            return None
        prefixes: list[Words] = [(form,) for form in forms if self._first_words.get(form)]
        return TermStart(word, self._match([(form,) for form in forms], [word]), prefixes)

    def _phrases(
        self, string: str, start: int, first: str, prefixes: list[Words]
    ) -> Iterator[Span]:
        """The terms of several words that start here."""
        found, end = [first], start + len(first)
        while prefixes and (word := _TERM_WORD.search(string, end)):
            forms, end = self._forms(word[1]), word.end()
            longer = [(*prefix, form) for prefix in prefixes for form in forms]
            prefixes = [prefix for prefix in longer if prefix in self._prefixes]
            found.append(word[1])
            match = self._match(prefixes, found) if prefixes else None
            if match and (span := self._span(string, start, end, match)):
                yield span

    def _forms(self, word: str) -> Words:
        forms = base_forms(fold(word), self.source)
        return forms + base_forms(forms[0], self.source, "base")[1:] if self.loose else forms

    def _match(self, phrases: list[Words], found: list[str]) -> TermMatch | None:
        """The term for these words: from the first file that has one, the most exact."""
        terms = [t for p in phrases for t in self._terms.get(p, ()) if self._fits(t.words, found)]
        if not terms:
            return None
        term = min(terms, key=lambda term: (term.priority, term.words != found))
        is_plural = fold(term.words[-1]) in base_forms(fold(found[-1]), self.source)[1:]
        rows = (t for t in terms if (t.priority, t.words) == (term.priority, term.words))
        wordings = (
            plural(t.translation, self.target) if is_plural else t.translation for t in rows
        )
        return TermMatch(term, dict.fromkeys(wordings, 1.0), is_exact=found == term.words)

    def _fits(self, listed: list[str], found: list[str]) -> bool:
        """Whether the capitals agree: the text may add some, but a term's own must be there."""
        for term, word in zip(listed, found, strict=True):
            if len(term) > 1 and term.isupper():
                if word.removesuffix("s") != term:
                    return False
            elif word.isupper() and 1 < len(word) <= _LONGEST_ACRONYM and len(listed) == 1:
                return False
        return self.loose or not (listed[0][0].isupper() and found[0].islower())

    def _span(self, string: str, start: int, end: int, match: TermMatch) -> Span | None:
        """A span for the term, unless what surrounds it here makes it something else."""
        term, translations, is_exact = match
        length = len(term.words)
        is_split = (
            length > 1 and not term.has_spaced_mark and _SPACED_MARK.search(string[start:end])
        )
        if is_split or _NEGATED.match(string, end):
            return None
        if string[start].isupper():
            if _SENTENCE_START.search(string, max(0, start - _LEFT_CONTEXT), start):
                translations = dict.fromkeys(map(capitalized, translations), 1.0)
            elif string[start:end] in self._products and not is_exact:
                return None  # `window` is not in "Windows 11"
        return Span(start, end, kinds.TERM, length, translations.copy())


def find_own_terms(string: str, terms: Mapping[str, str], source: str, target: str) -> list[Span]:
    """A segment's own terms should be in it, so one that is missed is sought in other forms too."""
    if not isinstance(terms, Mapping) or not all(
        isinstance(side, str) for pair in terms.items() for side in pair
    ):
        raise ConfigError("a segment's `terms` must map each term to its translation, as strings")
    spans: list[Span] = []
    for term, translation in terms.items():
        for loose in (False, True) if translation.strip() else ():
            index = TermIndex(source, target, loose)
            index.add(term, translation.strip())
            if found := index.find(string):
                spans += found
                break
    return spans


def _in_lower_case(pairs: list[tuple[str, str]], target: str) -> list[tuple[str, str]]:
    """Lower-case copies of the terms, if all are capitalised: then capitals do not mark names."""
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
