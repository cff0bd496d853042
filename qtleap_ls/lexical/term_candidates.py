"""The phrases of an aligned corpus that could be terms, and their translations.

Most phrases are too rare to be proposed, so to save memory each use is stored as five integers.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice, product, repeat
from sys import intern
from typing import NamedTuple

from ..core.document import Document, Segment
from .alignment.corpus import phrase_pairs
from .spellings import Spellings
from .words import fold, stop_words

PhraseWords = tuple[str, ...]
Occurrence = tuple[str, int, int]  # a line, and the phrase's offsets in it

_LONGEST_TERM = 4
_LONGEST_TRANSLATION = 7
_SAMPLES = 7  # uses of a phrase that are tagged
_USE_FIELDS = 5  # the sentence pair, two offsets in its source, and a range of target words
_WORD = re.compile(r"[^\W\d_][^\s_/\\<>=%$@.{}&;]*|'\w+")
_CODE = re.compile(r"[a-z]\d*")  # a variable, a cell, a key, or what is left of %d
_CONTENT, _FUNCTION, _OTHER = "cfo"  # the classes of word: `file`, `of` and `%s`


class _SentencePair(NamedTuple):
    source: str
    target: PhraseWords
    classes: str  # a letter for the class of each target word
    is_linked: bytearray


class TermCandidates:
    """Each phrase that could be a term, with its translation wherever the links show one."""

    def __init__(self) -> None:
        self.languages = "", ""
        self.phrases: dict[PhraseWords, array[int]] = defaultdict(partial(array, "i"))
        self.wordings: Counter[PhraseWords] = Counter()
        self.spellings = Spellings(), Spellings()
        self._pairs: list[_SentencePair] = []

    def add(self, doc: Document) -> None:
        self.languages = doc.source_language, doc.target_language
        for segment, target in zip(doc, doc.texts("target"), strict=True):
            sides = [[token.form for token in text.tokens] for text in (segment.source, target)]
            for spellings, forms in zip(self.spellings, sides, strict=True):
                spellings.learn(forms)
            self._count(segment, *(tuple(map(intern, map(fold, forms))) for forms in sides))

    def uses(self, phrase: PhraseWords) -> int:
        return len(self.phrases.get(phrase, ())) // _USE_FIELDS

    def samples(self, phrase: PhraseWords) -> list[Occurrence]:
        uses = islice(self._uses(phrase), _SAMPLES)
        return [(self._pairs[pair].source, start, end) for pair, start, end, _, _ in uses]

    def linked(self, phrase: PhraseWords) -> list[PhraseWords]:
        """A translation for each use that has one."""
        uses = self._uses(phrase)
        return [self._pairs[pair].target[low:high] for pair, _, _, low, high in uses if high]

    def widened(self, phrase: PhraseWords) -> Iterator[PhraseWords]:
        """The same translations, extended by up to two unlinked words on each side."""
        for pair, _, _, low, high in self._uses(phrase):
            if high:
                _, target, classes, is_linked = self._pairs[pair]
                lows = [n for n in range(max(low - 2, 0), low + 1) if 1 not in is_linked[n:low]]
                highs = [n for n in range(high, high + 3) if 1 not in is_linked[high:n]]
                for a, b in product(lows, highs):
                    if b - a > high - low and _may_translate(classes, a, b):
                        yield target[a:b]

    def _uses(self, phrase: PhraseWords) -> Iterator[tuple[int, ...]]:
        return zip(*[iter(self.phrases[phrase])] * _USE_FIELDS, strict=True)

    def _count(self, segment: Segment, source: PhraseWords, target: PhraseWords) -> None:
        tokens, links = segment.source.tokens, segment.alignment
        classes, is_linked = _word_classes(target, self.languages[1]), bytearray(len(target))
        for _, j in links:
            is_linked[j] = True
        partners = {
            (ours.start, ours.stop): (theirs.start, theirs.stop)
            for ours, theirs in phrase_pairs(links, _LONGEST_TRANSLATION, _LONGEST_TERM)
        }
        for start, stop in _possible_terms(_word_classes(source, self.languages[0])):
            low, high = partners.get((start, stop), (0, 0))
            if high and _may_translate(classes, low, high):
                self.wordings[target[low:high]] += 1
            else:
                high = 0
            use = [len(self._pairs), tokens[start].start, tokens[stop - 1].end, low, high]
            self.phrases[source[start:stop]].fromlist(use)
        self._pairs.append(_SentencePair(segment.source.string, target, classes, is_linked))


def _possible_terms(classes: str) -> Iterator[tuple[int, int]]:
    """Runs of words that neither start nor end with a function word."""
    for start in (at for at, word_class in enumerate(classes) if word_class == _CONTENT):
        for stop, word_class in enumerate(classes[start : start + _LONGEST_TERM], start + 1):
            if word_class == _OTHER:
                break
            if word_class == _CONTENT:
                yield start, stop


def _may_translate(classes: str, start: int, stop: int) -> bool:
    """Whether these target words could be a term's translation, by the same rule."""
    run = classes[start:stop]
    fits = stop <= len(classes) and len(run) <= _LONGEST_TRANSLATION
    return fits and run[0] == run[-1] == _CONTENT and _OTHER not in run


def _word_classes(words: PhraseWords, language: str) -> str:
    return "".join(map(_word_class, words, repeat(language)))


@lru_cache(100_000)
def _word_class(word: str, language: str) -> str:
    if not _WORD.fullmatch(word):
        return _OTHER
    # Only the short stop words: the lists also hold nouns such as "name" and "estado".
    small = len(word) <= 3 and word in stop_words(language)
    return _FUNCTION if small or word[0] == "'" or _CODE.fullmatch(word) else _CONTENT
