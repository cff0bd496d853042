"""Choosing among an entry's translations, where D5.7 (section 4.2) takes the first.

Each message has a vote for its translation, which counts more if the message's key suits the text.
A message with the segment's own key wins outright.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ...core.orthography.words import letter_case
from ..lexicon import LexiconEntry, LexiconVariant
from .match import LabelMatch

# Further votes for a message...
_SUITS = 3  # whose key is a menu's, and again if it is of the control that the text names
_NAMES_NEIGHBOUR = 4  # whose key names another label of the segment
_SHARED_DIALOG = 2  # in the same dialog, or catalog, as that label; shared among its dialogs
# What a vote is worth if the message differs from the text.
_OTHER_SPELLING = 0.3  # "Page style" for "Page Style"
_OTHER_CASE = 0.01  # "file" or "FILE" for "File"

# The keys that suit each cue word. Keys are written in English, whatever the language of the text.
# Each pattern takes the rest of its line, and so matches a key only once.
_SUITING_KEYS = {
    cue: re.compile(f"(?:{pattern}).*")
    for cues, pattern in (
        ("menu submenu command choose", "menu|command"),
        ("icon", "command|tool"),
        ("toolbar", "toolbar|windowstate"),
        ("button click", "button|btn|stock|action"),
        ("tab", "tab|page|notebook"),
        ("dialog", "dialog|dlg|title"),
    )
    for cue in cues.split()
}
_DIALOG = re.compile(r"([^|\n]++).*")  # a key up to its `|`, as in `optionsdialog|apply`
_NEIGHBOURS = 3  # how many labels on each side may add votes
_CACHE_SIZE = 20_000

# The best variant's identifier, and the translations with their probabilities, best first.
Choice = tuple[str, dict[str, float]]


class _Votes(Struct, gc=False):
    """The votes on a phrase, without those that neighbouring labels add."""

    worth: dict[LexiconVariant, float]  # of one vote for each variant
    totals: dict[str, float]  # for each translation
    choice: Choice


def choose(string: str, labels: list[LabelMatch], key: str) -> None:
    """Give each label its translations, and the identifier of the best variant."""
    for at, label in enumerate(labels):
        if entry := label.entry:
            if key:
                entry = _for_key(entry, string[label.start : label.end], key)
            if len(entry.variants) == 1:
                [variant] = entry.variants
                label.id, label.translations = variant.id, {variant.translation: 1.0}
            else:
                cue = label.cue if label.cue in _SUITING_KEYS else ""
                votes = _vote(entry, string[label.start : label.end], cue)
                near = labels[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
                label.id, ranked = _with_neighbours(votes, entry, near)
                label.translations = ranked.copy()


def _for_key(entry: LexiconEntry, found: str, key: str) -> LexiconEntry:
    """If some variants have this key, only those, or only an earlier path's that have no key.

    A message without a key, as in a user's own list, is meant for every use of its text.
    """
    if not (equal := [variant for variant in entry.variants if variant.has_key(key)]):
        return entry
    usable = _in_case_of(entry, found) or entry.variants
    overrides = [v for v in usable if v.priority < equal[0].priority and v.has_key("")]
    return LexiconEntry(overrides or equal)


def _in_case_of(entry: LexiconEntry, found: str) -> list[LexiconVariant]:
    case = letter_case(found)
    return [variant for variant in entry.variants if letter_case(variant.text) == case]


@lru_cache(_CACHE_SIZE)
def _vote(entry: LexiconEntry, found: str, cue: str) -> _Votes:
    same_case = _in_case_of(entry, found)
    # A path of higher priority wins, unless it has the phrase only in another case.
    top = (same_case or entry.variants)[0].priority
    worth: dict[LexiconVariant, float] = {}
    totals: dict[str, float] = {}
    for variant in entry.variants:
        if variant.priority == top:
            factor = _OTHER_SPELLING if variant in same_case else _OTHER_CASE
            worth[variant] = factor = 1 if variant.text == found else factor
            suiting = len(_SUITING_KEYS["menu"].findall(variant.qualified_keys))
            suiting += len(_SUITING_KEYS[cue].findall(variant.qualified_keys)) if cue else 0
            votes = variant.count + variant.accelerated + _SUITS * suiting
            totals[variant.translation] = totals.get(variant.translation, 0) + votes * factor
    return _Votes(worth, totals, _rank(worth, totals))


def _rank(variants: Iterable[LexiconVariant], totals: dict[str, float]) -> Choice:
    whole = sum(totals.values())
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    best = next(variant for variant in variants if variant.translation == ranked[0])
    return best.id, {translation: totals[translation] / whole for translation in ranked}


def _with_neighbours(votes: _Votes, entry: LexiconEntry, near: list[LabelMatch]) -> Choice:
    if len(near) == 1 or len(votes.totals) == 1:
        return votes.choice
    added = [vote for other in near if other.entry for vote in _added_votes(entry, other.entry)]
    if not added:
        return votes.choice
    totals = votes.totals.copy()
    for variant, count in added:
        if variant in votes.worth:
            totals[variant.translation] += count * votes.worth[variant]
    return _rank(votes.worth, totals)


@lru_cache(_CACHE_SIZE)
def _added_votes(
    entry: LexiconEntry, neighbour: LexiconEntry
) -> list[tuple[LexiconVariant, float]]:
    """The votes for an entry's variants that another label of the same segment adds."""
    if neighbour.variants[0].text.casefold() == entry.variants[0].text.casefold():  # the same label
        return []
    name, dialogs = _name_and_dialogs(neighbour)
    added = []
    for variant in entry.variants:
        shared = len(dialogs & _dialogs(variant)) / len(dialogs) if dialogs else 0
        if votes := _NAMES_NEIGHBOUR * (name in variant.qualified_keys) + _SHARED_DIALOG * shared:
            added.append((variant, votes))
    return added


@lru_cache(_CACHE_SIZE)
def _name_and_dialogs(entry: LexiconEntry) -> tuple[str, frozenset[str]]:
    """An entry's name as a key would spell it, and the dialogs that show it."""
    name = "".join(entry.variants[0].text.lower().split())
    return name, frozenset().union(*map(_dialogs, entry.variants))


@lru_cache(_CACHE_SIZE)
def _dialogs(variant: LexiconVariant) -> frozenset[str]:
    return frozenset(_DIALOG.findall(variant.qualified_keys))
