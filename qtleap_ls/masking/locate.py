"""Finding the placeholders in an engine's answer, and mending it so that each is there once."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice

from ..core.document import Problem
from ..core.masked import Masked
from ..core.orthography.scripts import SMALL_LETTERS
from .styles import Style, canonical

# The texts of an answer, and the slot between each two: (["Open ", " now"], [0]).
Layout = tuple[list[str], list[int]]

_TOKEN = re.compile(r"\0|\w+|[^\w\s]")
_ENDING = rf"^[{SMALL_LETTERS}]{{1,4}}\b"
_MAX_COMPARED = 50


def locate(masked: Masked, answer: str, style: Style) -> tuple[Layout, list[Problem]]:
    """The texts between the placeholders, and the order of the slots."""
    texts, found = split_loosely(answer, style)
    keys = set(map(canonical, found))
    missing = [slot for slot in masked.slots if canonical(slot.placeholder) not in keys]
    if 0 < len(missing) <= _MAX_COMPARED and len(found) < len(masked.slots):
        words = " ".join(split_loosely(masked.line, style)[0])
        for slot in missing:
            answer = style.mend(answer, slot.placeholder, words)
        texts, found = split_loosely(answer, style)
    owners, problems = _assign(masked, found)
    texts, order = _drop_unowned(texts, owners)
    if lost := sorted(set(range(len(masked.slots))) - set(order)):
        texts, order = _put_back(masked, style, (texts, order), lost)
        what = "lost by the engine; put back at the likeliest place"
        problems += [Problem(what, masked.slots[at].wording, code="span-lost") for at in lost]
    return (texts, order), problems


def is_from_another_line(masked: Masked, answer: str, style: Style) -> bool:
    """Whether an answer has the placeholders of another line, and none of this one's."""
    found = split_loosely(answer, style)[1]
    own = {canonical(slot.placeholder) for slot in masked.slots}
    return own.isdisjoint(map(canonical, found)) and any(map(style.has_valid_id, found))


def split_loosely(answer: str, style: Style) -> tuple[list[str], list[str]]:
    """The texts between an answer's placeholders, and the placeholders, damaged ones included."""
    # Whole placeholders are taken first, or a loose match might cover a neighbouring word.
    parts = []
    for position, part in enumerate(style.tight.split(answer)):
        parts += [part] if position % 2 else style.loose.split(part)
    return parts[::2], parts[1::2]


def _assign(masked: Masked, found: list[str]) -> tuple[list[int | None], list[Problem]]:
    """The slot of each placeholder found, or None for one that is too many."""
    slots = {canonical(slot.placeholder): index for index, slot in enumerate(masked.slots)}
    missing = dict(slots)
    keys = list(map(canonical, found))
    owners: list[int | None] = [missing.pop(key, None) for key in keys]
    problems = []
    for position, key in enumerate(keys):
        if owners[position] is not None:
            continue
        if missing:
            from rapidfuzz.distance import OSA

            # A misspelled placeholder, or a repeated one, most likely took a missing one's place.
            candidates = list(islice(missing, _MAX_COMPARED))
            nearest = min(candidates, key=lambda other: OSA.distance(key, other))
            index = owners[position] = missing.pop(nearest)
            sure = key not in slots and len(candidates) == 1 and OSA.distance(key, nearest) == 1
            what = f"came back as {found[position]}; restored there"
            wording = masked.slots[index].wording
            problems.append(Problem(what, wording, not sure, "placeholder-damaged"))
        elif key in slots:
            what = "repeated by the engine; kept once"
            problems.append(Problem(what, masked.slots[slots[key]].wording, code="span-repeated"))
        else:
            what = "invented by the engine; removed"
            problems.append(Problem(what, found[position], code="placeholder-invented"))
    return owners, problems


def _drop_unowned(texts: list[str], owners: list[int | None]) -> Layout:
    runs, order = [[texts[0]]], []
    for owner, text in zip(owners, texts[1:], strict=True):
        if owner is not None:
            order.append(owner)
            runs.append([text])
            continue
        text = re.sub(_ENDING, "", text)
        if text[:1].isalnum():
            runs[-1].append(text)
        elif len(runs) == 1 and not any(runs[0]):
            runs[0] = [text.lstrip()]
        else:
            runs[-1][-1] = runs[-1][-1].removesuffix(" ")
            runs[-1].append(text)
    return ["".join(run) for run in runs], order


def _put_back(masked: Masked, style: Style, layout: Layout, lost: list[int]) -> Layout:
    """Insert each lost slot by its distance from the nearest words that both sides share."""
    source_texts = split_loosely(masked.line, style)[0]
    source = [token for token, _ in _tokens(source_texts, list(range(len(masked.slots))))]
    answer = list(_tokens(*layout))
    anchors = _anchors(source, [token for token, _ in answer])
    places = {token: position for position, token in enumerate(source)}
    line = "\0".join(layout[0])

    inserts = defaultdict(list)
    for index in lost:
        position = _project(places[index], anchors)
        inserts[answer[position][1] if position < len(answer) else len(line)].append(index)
    marked, done = [], 0
    waiting = iter(layout[1])
    order: list[int] = []
    for offset in sorted(inserts):
        order += [next(waiting) for _ in range(line.count("\0", done, offset))]
        order += inserts[offset]
        opened = offset == 0 or line[offset - 1] in ' (["“„«'
        closed = offset == len(line) or line[offset] in '.,;:!?)]"”»'
        middle = " ".join("\0" * len(inserts[offset]))
        marked += [line[done:offset], " " * (not opened), middle, " " * (not closed)]
        done = offset
    return "".join([*marked, line[done:]]).split("\0"), [*order, *waiting]


def _tokens(texts: list[str], order: list[int]) -> Iterator[tuple[str | int, int]]:
    """Words, marks and slot numbers, each with its offset when a slot is one character."""
    slots = iter(order)
    for match in _TOKEN.finditer("\0".join(texts)):
        yield next(slots) if match[0] == "\0" else match[0].lower(), match.start()


def _anchors(source: list[str | int], answer: list[str | int]) -> list[tuple[int, int]]:
    """The positions, on both sides, of the ends and of each token that both have just once."""
    counts = Counter(source), Counter(answer)
    places = {token: position for position, token in enumerate(answer)}
    anchors = {
        position: places[token]
        for position, token in enumerate(source)
        if counts[0][token] == counts[1][token] == 1
    }
    if source[-1:] == answer[-1:]:
        anchors[len(source) - 1] = len(answer) - 1
    return sorted({-1: -1, **anchors, len(source): len(answer)}.items())


def _project(position: int, anchors: list[tuple[int, int]]) -> int:
    """The answer's token before which the source's token at `position` belongs."""
    at = bisect(anchors, (position, 0))
    (left, left_there), (right, right_there) = anchors[at - 1], anchors[at]
    if position == right - 1 and position != left + 1:
        return right_there
    if right_there <= left_there or position == left + 1:
        return left_there + 1
    share = (position - left - 1) / (right - left - 2)
    return left_there + 1 + round(share * (right_there - left_there - 1))
