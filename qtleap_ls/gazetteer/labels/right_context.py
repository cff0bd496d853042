"""What follows a phrase. Few different things do, so each is read once."""

import re
from functools import lru_cache

from msgspec import Struct

from .cues import CLOSING, TAG, Cues, any_of

_CLOSES = re.compile(rf"(?:\.\.\.|[.…:,])? ?(?:{TAG}|[{re.escape(CLOSING)}](?![a-zA-Z]))")
_GOES_ON = re.compile(r"[-/+\\@_]\w|=|['’]s\b|\.[a-z]")
_NEXT_WORDS = re.compile(r" ([^\W\d]+)(?: ([^\W\d]+))?")
_REMEMBERED = 10_000


class Sequel(Struct, frozen=True, gc=False):
    noun: str  # says what the phrase names, as "tab" does; perhaps after a closing quote
    word: str  # the next word, if it is no such noun
    closes: bool  # a quotation or a tag
    continues_name: bool
    glued: bool  # a letter or digit, with no space before it
    defines: bool  # a dash, as in "Print - prints the page"


class Sequels:
    def __init__(self, cues: Cues) -> None:
        self._cues = cues
        # "the General Tab" names a tab, but "the Function Wizard" is a name as a whole.
        nouns = [*cues.nouns, *map(str.title, cues.controls)] if cues.nouns_follow else []
        self._noun = re.compile(rf"(?:\.\.\.|…)?[{re.escape(CLOSING)}]* ({any_of(nouns)})(?![\w-])")
        openers = cues.name_links.union(*(noun.split()[:-1] for noun in nouns))
        # As little of the text as tells everything: a stop, or else the next word or two.
        self._enough = re.compile(
            rf"[.,;:!?)] (?=\w)|\S{{0,200}}+(?: (?:(?:{any_of(openers)}) ){{0,2}}+\S{{0,30}}+ ?)?"
        )
        self._read = lru_cache(_REMEMBERED)(self._describe)

    def at(self, string: str, end: int) -> Sequel:
        enough = self._enough.match(string, end)
        return self._read(enough[0] if enough else "")

    def _describe(self, text: str) -> Sequel:
        noun, words = self._noun.match(text), _NEXT_WORDS.match(text)
        word, second = words.groups() if words and not noun else ("", "")
        linked = word in self._cues.name_links and second not in self._cues.small_words
        return Sequel(
            noun=noun[1].lower() if noun else "",
            word=word,
            closes=bool(_CLOSES.match(text)),
            continues_name=word[:1].isupper() or linked or bool(_GOES_ON.match(text)),
            glued=text[:1].isalnum(),
            defines=text.startswith((" - ", " – ")),
        )
