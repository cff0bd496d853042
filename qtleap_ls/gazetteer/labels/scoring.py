"""Finding labels by their surroundings. Only the places where one can start are looked at."""

import re
from functools import lru_cache
from itertools import chain

from ...core import kinds
from ...core.orthography.scripts import ACCENTS, CAPITALS
from ...core.text import Span, Text, apply_edits
from ...masking.render import BREAKS
from ..lexicon import FINAL_MARKS, EntryGroup, Lexicon
from .choice import choose
from .cues import HIDDEN, OPENING, TAG, Cues
from .evidence import left_context, scored, weigh
from .marked import Marked, find_marked
from .match import LabelMatch
from .menu_paths import MenuPaths, may_have_path
from .right_context import RightContextReader
from .spans import SpanBuilder
from .special import SpecialNames

_REST = rf"[\w{ACCENTS}-]*+"  # of a word, with any decomposed accents
# Where a label can start. The pattern opens with one set of characters, which `re` scans for fast.
_START = re.compile(
    rf"""[{CAPITALS}{re.escape(OPENING)}](?<![a-zA-Z_/\\@+-].)
    (?:
        (?<=\w)(?<![^\W\d].)(?<!\w\w.)              # a capital that starts a word, or that of 3D,
        (?: (?<!^.)(?<![.!?]\ .)                    # inside a sentence,
          | (?![a-z]++\ [a-z])                      # or opening one, but not as any word does,
          | (?=[a-z\ ]{{1,40}}+-\ ) )               # or opening a definition,
        {_REST}(?:\ [{CAPITALS}]{_REST})*+          # with the capitalised words that follow;
      | (?<!\w)(?=([^\W{CAPITALS}]\S{{0,60}}))      # or a quote before any other word
    )""",
    re.VERBOSE,
)
_PLAIN_WORDS = re.compile(r"[\w .-]+")
_QUOTE_ENTITIES = frozenset(("&quot;", "&ldquo;", "&rdquo;"))
_DELIMITER_ENTITIES = frozenset(("&gt;", "&rarr;", "&raquo;"))
_CACHE_SIZE = 20_000
_AROUND_SEGMENT = " \t" + TAG

# What may start at a word: the lexicon's entries, the length of their first word, and the name of
# a key or a program.
_Candidates = tuple[EntryGroup | None, int, str]


class DefaultScoring:
    """Finds labels by the words, quotes and tags around them, and chooses their wording."""

    def __init__(self, lexicon: Lexicon, source: str, target: str, whole: bool = True) -> None:
        self.lexicon, self.cues, self.matches_whole = lexicon, Cues(source), whole
        self.menu_paths = MenuPaths(lexicon, self.cues)
        self.right_context = RightContextReader(self.cues)
        self.builder = SpanBuilder(self.cues, self.right_context, source, target)
        self.special = SpecialNames(lexicon, self.cues, target)
        self._candidates = lru_cache(_CACHE_SIZE)(self._find_candidates)

    def matches(self, text: Text) -> list[LabelMatch]:
        """Every match that was weighed, with its score."""
        seen: list[LabelMatch] = []
        paths, singles = self._find(_blanked(text), "", seen)
        marked = [member for one in self._marked(text, "") for member in one.members]
        starts = {member.start for member in marked}
        winners = marked + [one for one in chain(*paths, singles) if one.start not in starts]
        for match in winners:
            match.won = True
        losers = [match for match in seen if not (match.won or match.start in starts)]
        for match in losers:
            match.id = match.entry.variants[0].id if match.entry else ""
        return sorted(winners + losers, key=lambda match: (match.start, match.end))

    def spans(self, text: Text, key: str = "") -> list[Span]:
        """The spans of the labels. `key` is the segment's."""
        string = _blanked(text) if text.spans else text.string
        paths, singles = self._find(string, key, [])
        spans: list[Span] = []
        marked = self._marked(text, key) if len(text.spans) > 1 else []
        if paths or singles or marked:
            edges = {at for s in text.spans for at in (s.start, s.end)} if text.spans else set()
            for one in marked:
                spans.append(self.builder.extended(string, one.span(text), edges))
            for path in paths:
                spans += self.builder.menu_path(string, path, edges)
            for label in singles:
                spans.append(self.builder.label(string, label, edges))
        return spans

    def _marked(self, text: Text, key: str) -> list[Marked]:
        marked = list(find_marked(text, self.lexicon))
        choose(text.string, [member for one in marked for member in one.members], key)
        return marked

    def _find(
        self, string: str, key: str, seen: list[LabelMatch]
    ) -> tuple[list[list[LabelMatch]], list[LabelMatch]]:
        """The winners, with their translations: the menu paths, and the labels outside them."""
        phrase = string.strip(_AROUND_SEGMENT)
        paths: list[list[LabelMatch]] = []
        if self.lexicon.may_have(phrase) and (whole := self._whole(string, phrase)):
            singles = [whole]
        elif may_have_path(string) and (paths := list(self.menu_paths.find(string))):
            bounds = [(path[0].start, path[-1].end) for path in paths]
            taken = [(start, end, HIDDEN * (end - start)) for start, end in bounds]
            singles = self._singles(apply_edits(string, taken), seen)
        else:
            singles = self._singles(string, seen)
        if winners := [*chain(*paths), *singles] if paths else singles:
            choose(string, winners, key)
        return paths, singles

    def _whole(self, string: str, phrase: str) -> LabelMatch | None:
        """A segment that the lexicon has as a whole, with or without its final mark."""
        entry = self.lexicon.lookup(phrase)
        entry = entry or self.lexicon.lookup(phrase := phrase.rstrip(FINAL_MARKS + " "))
        if not entry or len(phrase) < 2 or not entry.has_case_of(phrase) or not self.matches_whole:
            return None
        if BREAKS.search(phrase):  # a translation of the whole would lose them
            return None
        start = string.index(phrase)
        return scored(start, start + len(phrase), ["whole segment"], entry)

    def _singles(self, string: str, seen: list[LabelMatch]) -> list[LabelMatch]:
        """The labels outside menu paths."""
        labels, done = [], 0
        for run in _START.finditer(string):
            first, stop = run.span(run.lastindex or 0)
            if first and string[first - 1].isdigit():
                first -= 1  # 3D
            start = first
            for word in string[first:stop].split(" "):
                candidates = self._candidates(word) if start >= done else None
                if candidates and (label := self._label(string, first, start, candidates, seen)):
                    done = label.end
                    labels.append(label)
                start += len(word) + 1
        return labels

    def _find_candidates(self, word: str) -> _Candidates | None:
        group, length = self.lexicon.group_at(word)
        special = word if word in self.special.words else ""
        return (group, length, special) if group or special else None

    def _label(
        self, string: str, run: int, start: int, candidates: _Candidates, seen: list[LabelMatch]
    ) -> LabelMatch | None:
        """The longest match at a word that the evidence supports."""
        group, length, special = candidates
        matches = group.matches(string, start + length) if group else []
        if not (matches or special):
            return None
        left, label = left_context(string, run, start, self.cues), None
        while matches and not label:
            end, entry = matches.pop()
            right = self.right_context.at(string, end)
            seen.append(match := weigh(string[start:end], entry, left, right, self.cues))
            label = match if match.score > 0 else None
        return self.special.review(string, left, special, label) if special else label


def _blanked(text: Text) -> str:
    """The string with earlier spans blanked out, except plain words, which a label may include."""
    string = text.string
    blanks = []
    for span in text.spans:
        found = string[span.start : span.end]
        if span.kind == kinds.TAG or found in _QUOTE_ENTITIES:
            blanks.append((span.start, span.end, TAG * len(found)))
        elif found in _DELIMITER_ENTITIES:
            blanks.append((span.start, span.end, f"{TAG}>".ljust(len(found), TAG)))
        elif not _PLAIN_WORDS.fullmatch(found):
            blanks.append((span.start, span.end, HIDDEN * len(found)))
    return apply_edits(string, blanks)
