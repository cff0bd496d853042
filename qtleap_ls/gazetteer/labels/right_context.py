"""The right context of a match: the words and marks that follow it."""

import re
from functools import lru_cache

from msgspec import Struct

from .cues import CLOSING, TAG, Cues, any_of

_QUOTE_END = re.compile(rf"(?:\.\.\.|[.…:,])? ?(?:{TAG}|[{re.escape(CLOSING)}](?![a-zA-Z]))")
_SAME_WORD = re.compile(r"[-/+\\@_]\w|=|['’]s\b|\.[a-z]")  # `Save-2`, `Word's`, `Print.txt`
_NEXT_WORDS = re.compile(r" ([^\W\d]+)(?: ([^\W\d]+))?")
_CACHE_SIZE = 10_000


class RightContext(Struct, frozen=True, gc=False):
    """What follows a match."""

    noun: str  # says what the match names, as "tab" does; perhaps after a closing quote
    word: str  # the next word, if it is no such noun
    closes_quote: bool  # or a tag
    continues_name: bool  # as `Shop` does after `Print`
    is_attached: bool  # a letter or digit, with no space before it
    starts_definition: bool  # a dash, as in "Print - prints the page"


class RightContextReader:
    """Reads right contexts with one language's cue words."""

    def __init__(self, cues: Cues) -> None:
        self._cues = cues
        # "the General Tab" names a tab, but "the Function Wizard" is a name as a whole.
        nouns = [*cues.nouns, *map(str.title, cues.controls)] if cues.nouns_follow else []
        self._noun = re.compile(rf"(?:\.\.\.|…)?[{re.escape(CLOSING)}]* ({any_of(nouns)})(?![\w-])")
        # Only a stop or the next word or two matter. These often recur, so results are cached.
        first_words = any_of(cues.name_links.union(*(noun.split()[:-1] for noun in nouns)))
        self._relevant_text = re.compile(
            rf"[.,;:!?)] (?=\w)|\S{{0,200}}+(?: (?:(?:{first_words}) ){{0,2}}+\S{{0,30}}+ ?)?"
        )
        self._cached = lru_cache(_CACHE_SIZE)(self._read)

    def at(self, string: str, end: int) -> RightContext:
        relevant = self._relevant_text.match(string, end)
        return self._cached(relevant[0] if relevant else "")

    def _read(self, text: str) -> RightContext:
        noun, words = self._noun.match(text), _NEXT_WORDS.match(text)
        word, second = words.groups() if words and not noun else ("", "")
        linked = word in self._cues.name_links and second not in self._cues.small_words
        return RightContext(
            noun=noun[1].lower() if noun else "",
            word=word,
            closes_quote=bool(_QUOTE_END.match(text)),
            continues_name=word[:1].isupper() or linked or bool(_SAME_WORD.match(text)),
            is_attached=text[:1].isalnum(),
            starts_definition=text.startswith((" - ", " – ")),
        )
