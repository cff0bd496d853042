"""Tag pairs and the pieces of ICU messages must come back nested as they were, and around words."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..core.document import Problem
from ..core.kinds import KINDS
from ..core.masked import Masked, Slot
from .styles import Style

_WORD = re.compile(r"\w\S*")


def nest(slots: list[Slot], order: list[int]) -> tuple[list[int], list[Problem]]:
    """An order in which the slots enclose each other as they did in the source."""
    tags = [index for index, slot in enumerate(slots) if KINDS[slot.kind].nests]
    wanted = _structure(slots, tags)
    if _structure(slots, order) == wanted:
        return order, []
    places = {index: place for place, index in enumerate(order)}
    mended = list(order)
    for index in tags:
        if (partner := slots[index].partner) > index:
            first, second = sorted((places[index], places[partner]))
            mended[first], mended[second] = index, partner
    if _structure(slots, mended) != wanted:
        mended = _in_source_order(order, tags)
    moved = next(index for index, was in zip(mended, order, strict=True) if index != was)
    what = "came back badly nested; put in order"
    return mended, [Problem(what, slots[moved].wording, code="tags-misnested")]


def fill_empty_pairs(
    masked: Masked, style: Style, texts: list[str], order: Sequence[int]
) -> list[Problem]:
    """Give words to tag pairs that came back empty: engines tend to put both tags after them."""
    slots, problems = masked.slots, []
    emptied = [
        (place, index)
        for place, (index, following) in enumerate(pairwise(order))
        if slots[index].partner == following == index + 1 and not texts[place + 1].strip()
    ]
    source = style.tight.split(masked.line)[::2] if emptied else []
    for place, index in emptied:
        if count := len(source[index + 1].split()):
            if words := list(_WORD.finditer(texts[place]))[-count:]:
                start = words[0].start()
                texts[place : place + 2] = texts[place][:start], texts[place][start:].rstrip()
            what = "came back around nothing; put around the words before it"
            problems.append(Problem(what, slots[index].wording, code="tags-emptied"))
    return problems


def _structure(slots: list[Slot], order: Iterable[int]) -> tuple[dict[int, int], list[int]] | None:
    """The pair around each tag, and the order of the unpaired ones; None if pairs cross."""
    open_pairs, parents = [-1], {}
    single: list[int] = []
    for index in order:
        slot = slots[index]
        if not KINDS[slot.kind].nests:
            continue
        if 0 <= slot.partner < index:
            if open_pairs.pop() != slot.partner:
                return None
            continue
        parents[index] = open_pairs[-1]
        (single if slot.partner < 0 else open_pairs).append(index)
    return parents, single


def _in_source_order(order: list[int], chosen: list[int]) -> list[int]:
    """Refill the places of the chosen slots with those slots in their first order."""
    members, waiting = set(chosen), iter(chosen)
    return [next(waiting) if index in members else index for index in order]
