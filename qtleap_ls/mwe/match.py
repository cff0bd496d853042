"""Finding listed expressions in a sentence, as connected treelets (D5.7 section 6.3)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ..core.text import Sentence, Text, Token
from .lists import normalized

# Prepositions and subordinators. In D5.7's trees `in` heads `house` in `set foot in the house`;
# in Universal Dependencies it depends on `house`, and still counts as attached to `set`.
_MARKERS = ("case", "mark")


class ExpressionMatch(NamedTuple):
    """The tokens from `start` up to `end`."""

    compositionality: float
    start: int
    end: int
    expression: str


class ExpressionMatcher:
    def __init__(self, scores: Mapping[str, float], treelets: bool = True) -> None:
        self.scores, self.treelets = scores, treelets
        self._sorted = sorted(scores)

    def matches(self, text: Text, sentence: Sentence) -> list[ExpressionMatch]:
        """Matches that do not overlap: the least compositional, then the leftmost, then longest."""
        found = [
            match
            for match in self._candidates(text, sentence)
            if _may_merge(text, sentence, match)
            and (not self.treelets or is_treelet(text.tokens, range(match.start, match.end)))
        ]
        taken: set[int] = set()
        chosen = []
        for match in sorted(found, key=lambda m: (m.compositionality, m.start, -m.end)):
            if taken.isdisjoint(words := range(match.start, match.end)):
                taken.update(words)
                chosen.append(match)
        return sorted(chosen, key=attrgetter("start"))

    def _candidates(self, text: Text, sentence: Sentence) -> Iterator[ExpressionMatch]:
        is_first_word = True
        for start in range(sentence.start, sentence.end - 1):
            for end in range(start + 1, sentence.end + 1):
                spellings = _spellings(text, text.tokens[start:end])
                if is_first_word:
                    spellings += [s[:1].lower() + s[1:] for s in spellings]
                if not any(map(self._is_listed_prefix, spellings)):
                    break
                listed = next((s for s in spellings if s in self.scores), None)
                if listed and end - start > 1:
                    yield ExpressionMatch(self.scores[listed], start, end, listed)
            is_first_word = is_first_word and not any(map(str.isalnum, text.tokens[start].form))

    def _is_listed_prefix(self, prefix: str) -> bool:
        at = bisect_left(self._sorted, prefix)
        return at < len(self._sorted) and self._sorted[at].startswith(prefix)


def is_treelet(tokens: list[Token], words: range) -> bool:
    """Whether all of these words but one depend on another of them."""

    def is_attached(token: Token) -> bool:
        if token.head is None:
            return False
        if token.head in words:
            return True
        return token.deprel in _MARKERS and tokens[token.head].head in words

    return sum(not is_attached(tokens[at]) for at in words) == 1


def surface_form(text: Text, tokens: list[Token]) -> str:
    """Neighbouring tokens as the text has them: `don't know`, and not `do n't know`."""
    pairs = list(pairwise(tokens))
    if any(right.start < left.end for left, right in pairs):  # the words of a contraction
        return " ".join(text.string[tokens[0].start : tokens[-1].end].split())
    return tokens[0].form + "".join(" " * (a.end < b.start) + b.form for a, b in pairs)


def _spellings(text: Text, tokens: list[Token]) -> list[str]:
    """The tokens joined by spaces, and as the text has them: a list may have either spelling."""
    if len(tokens) > 1:
        spaced, surface = " ".join([token.form for token in tokens]), surface_form(text, tokens)
    else:
        spaced, surface = tokens[0].form, text[tokens[0]]
    return [normalized(spaced)] if spaced == surface else [normalized(spaced), normalized(surface)]


def _may_merge(text: Text, sentence: Sentence, match: ExpressionMatch) -> bool:
    """A match holds no span and no empty node, and all of a contraction or none of it."""
    start, end = text.tokens[match.start].start, text.tokens[match.end - 1].end
    at = bisect_right(text.spans, start, key=attrgetter("end"))
    if at < len(text.spans) and text.spans[at].start < end:
        return False
    ids = range(match.start - sentence.start + 1, match.end - sentence.start + 1)
    for row in sentence.extra_rows:
        identifier = row.partition("\t")[0]
        if "." in identifier:
            if int(identifier.partition(".")[0]) in ids[:-1]:
                return False
        else:
            first, last = map(int, identifier.split("-"))
            if first <= ids[-1] and last >= ids[0] and not (first in ids and last in ids):
                return False
    return True
