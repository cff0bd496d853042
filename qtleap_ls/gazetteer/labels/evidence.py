"""How likely a match is to be a label: the default scoring, in place of D5.7's (section 4.2)."""

from functools import cache

from msgspec import Struct

from ..lexicon import LexiconEntry
from .cues import OPENING, Cues, opens_sentence, words_before
from .match import LabelMatch
from .right_context import RightContext

# A match is kept if its evidence adds up to more than zero.
WEIGHTS = {
    "marked as a label": 10,
    "whole segment": 9,
    "in a menu path": 4,
    "in quotes or tags": 4,
    "starts a definition": 4,
    "name of a key": 2,
    "name of a program": 2,
    "after a cue word": 2,
    "before a cue word": 2,
    "capital": 1,
    "more capitals": 1,
    "modifies a noun": -1,
    "other case than the entry": -4,
    "opens the sentence": -3,
    "ends in a small word": -3,
    "ends a longer name": -3,
    "lower case": -5,
    "starts a longer name": -5,
    "part of a quotation": -3,
    "ends in its own noun": -9,
    "a single letter": -9,
}

_LONGEST_ACRONYM = 3


class LeftContext(Struct, gc=False):
    """Where a match starts, and what comes before it."""

    start: int
    previous: str  # word
    cue: str  # the word that introduces it, as "click" does
    after_quote: bool
    opens_sentence: bool
    inside_name: bool  # as `Play` is in `Google Play`, and `Use` in `Terms of Use`
    capitals_count: bool  # not in a heading, nor in a language that capitalises nouns


def left_context(string: str, run: int, start: int, cues: Cues) -> LeftContext:
    """The left context of a word in a run of capitalised words that starts at `run`."""
    opens, inside_name = opens_sentence(string, run), start > run
    if opens and inside_name:
        opens = False
        inside_name = string[run : min(start - 1, run + 24)].lower() not in cues.openers
    before = words_before(string, start)
    previous = before[-1] if before else ""
    if previous in cues.name_links and len(before) > 1 and before[-2] not in cues.openers:
        inside_name = string[max(0, start - 40) : start].split()[-2:][0].lstrip(OPENING).istitle()
    after_quote = start > 0 and string[start - 1] in OPENING
    counts = not (cues.capitalizes_nouns or cues.is_heading(string))
    return LeftContext(
        start, previous, cues.cue_before(before), after_quote, opens, inside_name, counts
    )


def weigh(
    found: str, entry: LexiconEntry, left: LeftContext, right: RightContext, cues: Cues
) -> LabelMatch:
    """A match of the lexicon, scored by the features of its text and its neighbours."""
    head, _, last = found.rpartition(" ")
    features = []
    if left.cue:
        features.append("after a cue word")
    if right.noun:
        features.append("before a cue word")

    if found[0].islower():
        features.append("lower case")
    elif not entry.has_case_of(found):
        features.append("other case than the entry")
    elif left.capitals_count and not (len(found) <= _LONGEST_ACRONYM and found.isupper()):
        features.append("capital")
        if head and last.istitle() and not (left.opens_sentence and head.lower() in cues.verbs):
            features.append("more capitals")
    if len(found) < 2 and found.isascii():
        features.append("a single letter")

    if left.after_quote and right.closes_quote:
        features.append("in quotes or tags")
    else:
        if right.continues_name or (right.is_attached and found[-1] in "-/+"):
            features.append("starts a longer name")
        elif right.word and left.after_quote:
            features.append("part of a quotation")
        elif right.word and last in cues.small_words:
            features.append("ends in a small word")
        elif left.previous in cues.determiners and (
            last.islower() or (right.word and right.word not in cues.small_words)
        ):
            features.append("modifies a noun")
        if head and last in cues.nouns and left.previous in cues.articles and not right.noun:
            features.append("ends in its own noun")
        if left.inside_name and not (left.cue and cues.capitalizes_nouns):
            features.append("ends a longer name")
        if left.opens_sentence and not found.isupper():
            if right.starts_definition:
                features.append("starts a definition")
            features.append("opens the sentence")
    return scored(left.start, left.start + len(found), features, entry, right.noun or left.cue)


def scored(
    start: int, end: int, features: list[str], entry: LexiconEntry | None, cue: str = ""
) -> LabelMatch:
    score, evidence = _add_up(*features)
    return LabelMatch(start, end, score, evidence, "", {}, entry, cue)


@cache
def _add_up(*features: str) -> tuple[float, dict[str, float]]:
    evidence: dict[str, float] = {feature: WEIGHTS[feature] for feature in features}
    return sum(evidence.values()), evidence
