"""Menu paths such as `File > Save As`: D5.7's chains (section 4.2), with any usual delimiter."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core.orthography.scripts import ACCENTS, CAPITALS
from ..lexicon import Lexicon, LexiconEntry
from .cues import CLOSING, OPENING, Cues, any_of, opens_sentence, words_before
from .evidence import scored
from .match import LabelMatch

_DELIMITER = re.compile(r"[-–=>→▸▶►›»⇒](?:(?<=[-=])>|(?<= [-–])(?= )|(?<![-–=]))>?")

_MOST_WORDS = 7
_LONGEST_QUOTATION = 400
_GUILLEMETS = {"»": "«", "›": "‹"}
_DASHES = {"-", "–"}
_SPACES = " \xa0"
_WORD = rf"\w++(?:['’&/+-]\w++|[{ACCENTS}]\w*+)*+"
_CAPITALIZED = rf"(?=\d?[{CAPITALS}]){_WORD}"
_MEMBER = re.compile(rf"{_WORD}(?: (?:& )?{_WORD}){{0,{_MOST_WORDS - 1}}}(?:\.\.\.|…)?")
_WORD_START = re.compile(rf"(?<![\w{ACCENTS}'’&/+-])\w|(?<=\W')\w")
_NEXT_WORD = re.compile(r" ([^\W\d]+)")

Gap = tuple[int, int]  # a delimiter, with the spaces, quotes and tags around it


def may_have_path(string: str) -> bool:
    """A prefilter for `MenuPaths.find`."""
    may_have = ">" in string or " - " in string or not string.isascii()
    return may_have and _DELIMITER.search(string) is not None


class MenuPaths:
    """Finds the members of menu paths. A member that the lexicon lacks has no `entry`."""

    def __init__(self, lexicon: Lexicon, cues: Cues) -> None:
        self.lexicon, self.cues = lexicon, cues
        self._between_paths = cues.verbs | cues.conjunctions
        # "Terms of Use", "Opciones de red"; but "Options of the program" ends after one word.
        links, small = any_of(cues.name_links), any_of(cues.small_words)
        linked = rf"(?:{links}) (?!(?:{small})\b){_WORD}"
        further = rf" (?:(?:& )?{_CAPITALIZED}|{linked})"
        self._name = re.compile(rf"{_CAPITALIZED}(?:{further}){{0,{_MOST_WORDS - 1}}}")

    def find(self, string: str) -> Iterator[list[LabelMatch]]:
        done = 0
        for gaps in self._runs(string):
            inner = [self._member(string, a[1], b[0]) for a, b in pairwise(gaps)]
            if not (last := self._last(string, gaps[-1][1])) and not inner:
                continue
            first = self._first(string, done, gaps[0][0])
            members = [m for m in (first, *inner, last) if m]
            dashed = string[gaps[0][0] : gaps[0][1]].strip(_SPACES + OPENING + CLOSING) in _DASHES
            if len(members) > 1 and self._is_path(string, members, dashed):
                done = members[-1].end
                yield members

    def _runs(self, string: str) -> Iterator[list[Gap]]:
        """The runs of delimiters that have no more than a label between one and the next."""
        run: list[Gap] = []
        has_quotes = "«" in string or "‹" in string
        for delimiter in _DELIMITER.finditer(string):
            left, right = delimiter.span()
            if (has_quotes and _is_quote(string, left)) or (run and left < run[-1][1]):
                continue
            floor = run[-1][1] if run else 0
            while left > floor and string[left - 1] in _SPACES + CLOSING:
                left -= 1
            while right < len(string) and string[right] in _SPACES + OPENING:
                right += 1
            if run and not self._is_one_member(string, floor, left):
                yield run
                run = []
            run.append((left, right))
        if run:
            yield run

    def _is_one_member(self, string: str, start: int, end: int) -> bool:
        """Whether this is one member, and not the end of one path and the start of the next."""
        if not _MEMBER.fullmatch(string, start, end):
            return False
        phrase = string[start:end].rstrip(".…")
        return (
            self._between_paths.isdisjoint(phrase.split()[1:])
            or self.lexicon.lookup(phrase) is not None
        )

    def _is_path(self, string: str, members: list[LabelMatch], dashed: bool) -> bool:
        known = sum(member.entry is not None for member in members)
        capitals = sum(not string[member.start].islower() for member in members)
        cued = bool(self.cues.cue_before(words_before(string, members[0].start)))
        if not dashed:
            return known > 0 and (cued or known > 2 or (capitals > 0 and known + capitals > 2))
        # A dash may also start a definition, as in "Tables - Print all of them".
        explains = len(members) == 2 and _NEXT_WORD.match(string, members[1].end)
        if explains and opens_sentence(string, members[0].start):
            return False
        return known + cued > 1 and (capitals == len(members) or (cued and known > 1))

    def _first(self, string: str, floor: int, end: int) -> LabelMatch | None:
        """The longest label or name that ends here, without the verb that introduces it."""
        best = None
        words = _WORD_START.finditer(string, max(floor, end - 80), end)
        for start in reversed([word.start() for word in words][-_MOST_WORDS:]):
            if not _MEMBER.fullmatch(string, start, end):
                break
            word, opens = string[start:end].partition(" ")[0], opens_sentence(string, start)
            if best and word.lower() in self.cues.openers and (opens or word.islower()):
                continue
            member = self._member(string, start, end)
            if word.islower():
                quoted = string[start - 1] in OPENING
                introduced = opens or quoted or self.cues.cue_before(words_before(string, start))
                best = member if member.entry and introduced else best
            elif member.entry or (
                self._may_extend(best) and self._name.fullmatch(string, start, end)
            ):
                best = member
        return best

    def _last(self, string: str, start: int) -> LabelMatch | None:
        """The longest label or name that starts here."""
        name = self._name.match(string, start)
        for end, entry in reversed(self.lexicon.matches(string, start)):
            following = _NEXT_WORD.match(string, end)
            goes_on = following and following[1] not in self.cues.conjunctions
            ends_in_small_word = (
                goes_on and string[start:end].rpartition(" ")[2] in self.cues.small_words
            )
            whole = not name or end >= name.end()
            if not ends_in_small_word and (whole or self.cues.capitalizes_nouns):
                return _member(start, end, entry)
        return _member(start, name.end(), None) if name else None

    def _may_extend(self, shorter: LabelMatch | None) -> bool:
        """Whether a capitalised word before a name is part of it; in German it may be any noun."""
        return not (shorter and self.cues.capitalizes_nouns)

    def _member(self, string: str, start: int, end: int) -> LabelMatch:
        phrase = string[start:end].rstrip(".…")
        return _member(start, start + len(phrase), self.lexicon.lookup(phrase))


def _is_quote(string: str, at: int) -> bool:
    """Whether this is the `»` of `« Print »` or `»Print«`, and not that of `File » Print`."""
    if not (partner := _GUILLEMETS.get(string[at])):
        return False
    since_last = string[max(0, at - _LONGEST_QUOTATION) : at].rpartition(string[at])[2]
    return partner in since_last or not (since_last[-1:] + string[at + 1 : at + 2]).isspace()


def _member(start: int, end: int, entry: LexiconEntry | None) -> LabelMatch:
    return scored(start, end, ["in a menu path"], entry, "menu")
