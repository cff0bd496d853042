"""How likely a match is to be a label: the default scoring, in place of D5.7's (section 4.2)."""

from functools import cache

from msgspec import Struct

from ..lexicon import Entry
from .cues import OPENING, Cues, opens_sentence, words_before
from .match import Match
from .right_context import Sequel

# A match is kept if its evidence adds up to more than nothing.
WEIGHTS = {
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


class Place(Struct, gc=False):
    """Where a match starts."""

    start: int
    previous: str  # word
    announcer: str
    after_quote: bool
    opens_sentence: bool
    inside_name: bool  # as `Play` is in `Google Play`, and `Use` in `Terms of Use`
    capitals_tell: bool


def locate(string: str, run: int, start: int, cues: Cues) -> Place:
    """The place of a word in a run of capitalised words that starts at `run`."""
    opens, inside_name = opens_sentence(string, run), start > run
    if opens and inside_name:
        opens = False
        inside_name = string[run : min(start - 1, run + 24)].lower() not in cues.openers
    before = words_before(string, start)
    previous = before[-1] if before else ""
    if previous in cues.name_links and len(before) > 1 and before[-2] not in cues.openers:
        inside_name = string[max(0, start - 40) : start].split()[-2:][0].lstrip(OPENING).istitle()
    after_quote = start > 0 and string[start - 1] in OPENING
    tell = not (cues.capitalizes_nouns or cues.is_heading(string))
    return Place(start, previous, cues.announcer(before), after_quote, opens, inside_name, tell)


def weigh(found: str, entry: Entry, place: Place, sequel: Sequel, cues: Cues) -> Match:
    """A match of the lexicon, with what speaks for and against it."""
    head, _, last = found.rpartition(" ")
    signs = []
    if place.announcer:
        signs.append("after a cue word")
    if sequel.noun:
        signs.append("before a cue word")

    if found[0].islower():
        signs.append("lower case")
    elif not entry.has_case_of(found):
        signs.append("other case than the entry")
    elif place.capitals_tell and not (len(found) <= _LONGEST_ACRONYM and found.isupper()):
        signs.append("capital")
        if head and last.istitle() and not (place.opens_sentence and head.lower() in cues.verbs):
            signs.append("more capitals")
    if len(found) < 2 and found.isascii():
        signs.append("a single letter")

    if place.after_quote and sequel.closes:
        signs.append("in quotes or tags")
    else:
        if sequel.continues_name or (sequel.glued and found[-1] in "-/+"):
            signs.append("starts a longer name")
        elif sequel.word and place.after_quote:
            signs.append("part of a quotation")
        elif sequel.word and last in cues.small_words:
            signs.append("ends in a small word")
        elif place.previous in cues.determiners and (
            last.islower() or (sequel.word and sequel.word not in cues.small_words)
        ):
            signs.append("modifies a noun")
        if head and last in cues.nouns and place.previous in cues.articles and not sequel.noun:
            signs.append("ends in its own noun")
        if place.inside_name and not (place.announcer and cues.capitalizes_nouns):
            signs.append("ends a longer name")
        if place.opens_sentence and not found.isupper():
            if sequel.defines:
                signs.append("starts a definition")
            signs.append("opens the sentence")
    return scored(
        place.start, place.start + len(found), signs, entry, sequel.noun or place.announcer
    )


def scored(start: int, end: int, signs: list[str], entry: Entry | None, cue: str = "") -> Match:
    score, evidence = _add_up(*signs)
    return Match(start, end, score, evidence, "", {}, entry, cue)


@cache
def _add_up(*signs: str) -> tuple[float, dict[str, float]]:
    return sum(WEIGHTS[sign] for sign in signs), {sign: WEIGHTS[sign] for sign in signs}
