"""Cue words, such as "click" and "tab", which mark a label. The lists are in resources/labels/."""

import re
from collections.abc import Iterable

from ...core.languages import language_data

# Labels are sought in a copy of the text in which these replace each character of earlier spans.
TAG = "\x01"  # of markup
HIDDEN = "\x02"  # of a span that no label may cover
OPENING = "\"'“„‘‚«»‹「『【［[" + TAG
CLOSING = "\"'”“’‘»«›」』】］]" + TAG

_SENTENCE_ENDS = ".!?:\n"
_BULLETS = "-–—*•#|"
_LEADING, _TRAILING = " \t\xa0(¿¡" + TAG, '"”)' + TAG  # what may stand at a sentence's ends
_LEFT_CONTEXT = 48  # characters
_LONGEST_HEADING = 200


class Cues:
    """One language's cue words."""

    def __init__(self, language: str) -> None:
        data = language_data("labels", language)

        def words(key: str) -> frozenset[str]:
            return frozenset(data.get(key, "").split())

        self.capitalizes_nouns: bool = data.get("capitalizes_nouns", False)
        self.controls = frozenset(data.get("controls", ()))
        self.nouns = self.controls.union(data.get("nouns", ()))
        self.links, self.small_words = words("links"), words("small_words")
        self.articles, self.determiners = words("articles"), words("determiners")
        self.conjunctions, self.name_links = words("conjunctions"), words("name_links")
        self.key_names, self.key_words = words("key_names"), words("key_words")
        self.makers, self.program_words = words("makers"), words("program_words")
        self.products: list[str] = data.get("products", [])
        self.verbs = words("verbs")
        self.openers = self.verbs | self.small_words | words("openers")
        self.nouns_follow: bool = data.get("nouns_follow", False)
        self._cues_before = self.verbs if self.nouns_follow else self.verbs | self.nouns

    def cue_before(self, before: list[str]) -> str:
        """The verb or noun among the words before a phrase that introduces a label, if any."""
        for word in reversed(before):
            if word in self._cues_before:
                return word
            if word not in self.links:
                break
        return ""

    def is_heading(self, string: str) -> bool:
        """Whether the string is in title case, where a capital is no sign of a label."""
        if len(string) > _LONGEST_HEADING or string.endswith((".", ":")):
            return False
        words = string.split()
        for word in filter(str.islower, words):
            if word not in self.small_words and word[0].isalpha():
                return False
        return words[0].lower() not in self.verbs


def words_before(string: str, start: int) -> list[str]:
    """The last few words before an offset, in lower case and with their punctuation."""
    stretch = string[start - _LEFT_CONTEXT if start > _LEFT_CONTEXT else 0 : start]
    return stretch.rstrip(OPENING).lower().rsplit(None, 5)


def opens_sentence(string: str, start: int) -> bool:
    """Whether a capital here may be due only to its position: after a stop, a dash or a bullet."""
    before = string[start - _LEFT_CONTEXT if start > _LEFT_CONTEXT else 0 : start].rstrip(_LEADING)
    return before.rstrip(_TRAILING)[-1:] in _SENTENCE_ENDS or before[-1] in _BULLETS


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of these words that fits."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
