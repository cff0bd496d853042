"""Finding labels by their surroundings. Only the places where one can start are looked at."""

import re
from functools import lru_cache
from itertools import chain

from ...core.text import Span, Text, apply_edits
from ...masking.render import BREAKS
from ..lexicon import FINAL_MARKS, Lexicon, Shelf
from .chains import Chains, has_delimiter
from .choice import choose
from .cues import CAPITALS, HIDDEN, OPENING, TAG, Cues
from .evidence import locate, scored, weigh
from .match import Match
from .phrasing import Phrasing
from .right_context import Sequels
from .special import SpecialNames

_REST = r"[\w\u0300-\u036f-]*+"  # of a word, with any decomposed accents
# Where a label can start. The pattern opens with one set of characters, which `re` scans for fast.
_START = re.compile(
    rf"""[{CAPITALS}{re.escape(OPENING)}](?<![a-zA-Z_/\\@+-].)
    (?:
        (?<=[{CAPITALS}])(?<![^\W\d].)(?<!\w\w.)  # a capital that starts a word, or that of 3D,
        (?: (?<!^.)(?<![.!?]\ .)                    # inside a sentence,
          | (?![a-z]++\ [a-z])                      # or opening one, but not as any word does,
          | (?=[a-z\ ]{{1,40}}+-\ ) )               # or opening a definition,
        {_REST}(?:\ [{CAPITALS}]{_REST})*+          # with the capitalised words that follow;
      | (?<![{CAPITALS}])(?=([^\W{CAPITALS}]\S{{0,60}}))  # or a quote before any other word
    )""",
    re.VERBOSE,
)
_PLAIN_WORDS = re.compile(r"[\w .-]+")
_QUOTE_ENTITIES = frozenset(("&quot;", "&ldquo;", "&rdquo;"))
_DELIMITER_ENTITIES = frozenset(("&gt;", "&rarr;", "&raquo;"))
_REMEMBERED = 20_000
_AROUND_SEGMENT = " \t" + TAG

# A word that can start a label: its shelf, the length of that shelf's word, and a special name.
_Starter = tuple[Shelf | None, int, str]


class ContextScoring:
    """Finds labels by the words, quotes and tags around them, and chooses their wording."""

    def __init__(self, lexicon: Lexicon, source: str, target: str) -> None:
        self.lexicon, self.cues = lexicon, Cues(source)
        self.chains = Chains(lexicon, self.cues)
        self.sequels = Sequels(self.cues)
        self.phrasing = Phrasing(self.cues, self.sequels, source, target)
        self.special = SpecialNames(lexicon, self.cues, target)
        self._starter = lru_cache(_REMEMBERED)(self._find_starter)

    def matches(self, text: Text) -> list[Match]:
        """Every match that was weighed, with its score."""
        seen: list[Match] = []
        paths, singles = self._find(_view(text), seen)
        winners = [*chain(*paths), *singles]
        for match in winners:
            match.won = True
        losers = [match for match in seen if not match.won]
        for match in losers:
            match.id = match.entry.readings[0].id if match.entry else ""
        return sorted(winners + losers, key=lambda match: (match.start, match.end))

    def spans(self, text: Text, key: str = "") -> list[Span]:
        string = _view(text) if text.spans else text.string
        paths, singles = self._find(string, [])
        spans: list[Span] = []
        if paths or singles:
            edges = {at for s in text.spans for at in (s.start, s.end)} if text.spans else set()
            for path in paths:
                spans += self.phrasing.chain(string, path, edges)
            for label in singles:
                spans.append(self.phrasing.label(string, label, edges))
        return spans

    def _find(self, string: str, seen: list[Match]) -> tuple[list[list[Match]], list[Match]]:
        """The winners, with their translations: the menu paths, and the labels outside them."""
        phrase = string.strip(_AROUND_SEGMENT)
        paths: list[list[Match]] = []
        if self.lexicon.may_have(phrase) and (whole := self._whole(string, phrase)):
            singles = [whole]
        elif has_delimiter(string) and (paths := list(self.chains.find(string))):
            bounds = [(path[0].start, path[-1].end) for path in paths]
            taken = [(start, end, HIDDEN * (end - start)) for start, end in bounds]
            singles = self._singles(apply_edits(string, taken), seen)
        else:
            singles = self._singles(string, seen)
        if winners := [*chain(*paths), *singles] if paths else singles:
            choose(string, winners)
        return paths, singles

    def _whole(self, string: str, phrase: str) -> Match | None:
        """A segment that the lexicon has as a whole, with or without its final mark."""
        entry = self.lexicon.lookup(phrase)
        entry = entry or self.lexicon.lookup(phrase := phrase.rstrip(FINAL_MARKS + " "))
        if not entry or len(phrase) < 2 or not entry.has_case_of(phrase):
            return None
        if BREAKS.search(phrase):  # a translation of the whole would lose them
            return None
        start = string.index(phrase)
        return scored(start, start + len(phrase), ["whole segment"], entry)

    def _singles(self, string: str, seen: list[Match]) -> list[Match]:
        """The labels outside menu paths."""
        labels, done = [], 0
        for run in _START.finditer(string):
            first, stop = run.span(run.lastindex or 0)
            if first and string[first - 1].isdigit():
                first -= 1  # 3D
            start = first
            for word in string[first:stop].split(" "):
                starter = self._starter(word) if start >= done else None
                if starter and (label := self._label(string, first, start, starter, seen)):
                    done = label.end
                    labels.append(label)
                start += len(word) + 1
        return labels

    def _find_starter(self, word: str) -> _Starter | None:
        shelf, length = self.lexicon.opening(word) or (None, 0)
        special = word if word in self.special.words else ""
        return (shelf, length, special) if shelf or special else None

    def _label(
        self, string: str, run: int, start: int, starter: _Starter, seen: list[Match]
    ) -> Match | None:
        """The longest match at a word that the evidence supports."""
        shelf, length, special = starter
        matches = shelf.matches(string, start + length) if shelf else []
        if not (matches or special):
            return None
        place, label = locate(string, run, start, self.cues), None
        while matches and not label:
            end, entry = matches.pop()
            sequel = self.sequels.at(string, end)
            seen.append(match := weigh(string[start:end], entry, place, sequel, self.cues))
            label = match if match.score > 0 else None
        return self.special.review(string, place, special, label) if special else label


def _view(text: Text) -> str:
    """The string with earlier spans blanked out, but for plain words that a label may hold."""
    string = text.string
    blanks = []
    for span in text.spans:
        found = string[span.start : span.end]
        if span.kind == "tag" or found in _QUOTE_ENTITIES:
            blanks.append((span.start, span.end, TAG * len(found)))
        elif found in _DELIMITER_ENTITIES:
            blanks.append((span.start, span.end, f"{TAG}>".ljust(len(found), TAG)))
        elif not _PLAIN_WORDS.fullmatch(found):
            blanks.append((span.start, span.end, HIDDEN * len(found)))
    return apply_edits(string, blanks)
