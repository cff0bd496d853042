"""Choosing among an entry's translations, where D5.7 (section 4.2) takes the first.

Each message that attests a translation has a vote, which counts more if its context suits the text.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from ...core.words import letter_case
from ..lexicon import Entry, Reading
from .match import Match

_SUITS = 3  # for a context that is a menu's, and again for one of the control that the text names
_NAMES_NEIGHBOUR = 4  # for a context that names another label of the sentence
_SHARED_DIALOG = 2  # for the only dialog, or catalog, that such a label occurs in
_OTHER_SPELLING = 0.3  # "Page style" for "Page Style"
_OTHER_CASE = 0.01  # "file" or "FILE" for "File"

# Message contexts are written in English, whatever the language of the text. Each pattern takes
# the rest of its line, and so matches once in a context.
_CONTEXTS = {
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
_DIALOG = re.compile(r"([^|\n]++).*")  # a context up to its `|`, as in `optionsdialog|apply`
_NEIGHBOURS = 3  # on each side, these many labels have a say in the wording of one
_REMEMBERED = 20_000

# The best reading's identifier, and the translations with their probabilities, best first.
Choice = tuple[str, dict[str, float]]


class _Ballot(Struct, gc=False):
    """The votes on a phrase, before the other labels of its sentence have had their say."""

    fits: dict[Reading, float]
    weights: dict[str, float]
    outcome: Choice


def choose(string: str, labels: list[Match]) -> None:
    """Give each label its translations, and the identifier of the best reading."""
    for at, label in enumerate(labels):
        if entry := label.entry:
            if len(entry.readings) == 1:
                [reading] = entry.readings
                label.id, label.translations = reading.id, {reading.translation: 1.0}
            else:
                cue = label.cue if label.cue in _CONTEXTS else ""
                ballot = _vote(entry, string[label.start : label.end], cue)
                near = labels[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
                label.id, ranked = _with_neighbours(ballot, entry, near)
                label.translations = ranked.copy()


def _with_neighbours(ballot: _Ballot, entry: Entry, near: list[Match]) -> Choice:
    if len(near) == 1 or len(ballot.weights) == 1:
        return ballot.outcome
    support = [vote for other in near if other.entry for vote in _support(entry, other.entry)]
    if not support:
        return ballot.outcome
    weights = ballot.weights.copy()
    for reading, votes in support:
        if reading in ballot.fits:
            weights[reading.translation] += votes * ballot.fits[reading]
    return _count(ballot.fits, weights)


@lru_cache(_REMEMBERED)
def _vote(entry: Entry, found: str, cue: str) -> _Ballot:
    case = letter_case(found)
    alike = [reading for reading in entry.readings if letter_case(reading.text) == case]
    # A path of higher priority wins, unless it has the phrase only in another case.
    top = (alike or entry.readings)[0].priority
    fits: dict[Reading, float] = {}
    weights: dict[str, float] = {}
    for reading in entry.readings:
        if reading.priority == top:
            fit = _OTHER_SPELLING if reading in alike else _OTHER_CASE
            fits[reading] = fit = 1 if reading.text == found else fit
            suiting = len(_CONTEXTS["menu"].findall(reading.contexts))
            suiting += len(_CONTEXTS[cue].findall(reading.contexts)) if cue else 0
            votes = reading.count + reading.accelerated + _SUITS * suiting
            weights[reading.translation] = weights.get(reading.translation, 0) + votes * fit
    return _Ballot(fits, weights, _count(fits, weights))


def _count(readings: Iterable[Reading], weights: dict[str, float]) -> Choice:
    total = sum(weights.values())
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    best = next(reading for reading in readings if reading.translation == ranked[0])
    return best.id, {translation: weights[translation] / total for translation in ranked}


@lru_cache(_REMEMBERED)
def _support(entry: Entry, neighbour: Entry) -> list[tuple[Reading, float]]:
    """The votes for an entry's readings that another label of the same sentence brings."""
    if neighbour.readings[0].text == entry.readings[0].text:  # a label has no say on itself
        return []
    name, dialogs = _whereabouts(neighbour)
    support = []
    for reading in entry.readings:
        shared = len(dialogs & _dialogs(reading)) / len(dialogs) if dialogs else 0
        if votes := _NAMES_NEIGHBOUR * (name in reading.contexts) + _SHARED_DIALOG * shared:
            support.append((reading, votes))
    return support


@lru_cache(_REMEMBERED)
def _whereabouts(entry: Entry) -> tuple[str, frozenset[str]]:
    """An entry's name as a context would spell it, and the dialogs that show it."""
    name = "".join(entry.readings[0].text.lower().split())
    return name, frozenset().union(*map(_dialogs, entry.readings))


@lru_cache(_REMEMBERED)
def _dialogs(reading: Reading) -> frozenset[str]:
    return frozenset(_DIALOG.findall(reading.contexts))
