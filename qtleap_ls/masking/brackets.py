"""Showing an engine the tag pairs of a line: as brackets, or as XML if it takes that.

An engine takes a placeholder for a noun, and moves it as it would one. Brackets it keeps around
their words. They have no numbers, so each kind of bracket serves one kind of tag, and pairs
for which no kind is left stay placeholders.
"""

import re
from collections import defaultdict, deque
from html import escape

from ..core import kinds
from ..core.masked import Glue, Masked, Slot

BRACKETS = ("[]", "()")
PAIRED_TAG = re.compile(r"</?g\d+>")
_OUR_TAG = re.compile(rf"({PAIRED_TAG.pattern}|<x\d+/>)")


class Bracketed:
    """A masked line with brackets for its tag pairs, if it has brackets to spare."""

    def __init__(self, masked: Masked) -> None:
        free = [pair for pair in BRACKETS if not set(pair) & set(masked.line)]
        self._pairs: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.line = masked.line
        chosen: dict[str, str] = {}
        for opening, closing in _tag_pairs(masked):
            tags = "".join(slot.wording for slot in opening)
            if tags not in chosen and free:
                chosen[tags] = free.pop(0)
            if not (pair := chosen.get(tags)):
                continue
            self._pairs[pair].append(ends := _ends_in_line(opening, closing))
            for placeholders, sign in zip(ends, pair, strict=True):
                self.line = _replace(self.line, placeholders, sign)

    def __bool__(self) -> bool:
        return bool(self._pairs)

    def with_placeholders(self, answer: str) -> str | None:
        """The answer with placeholders again; None if its brackets are not those that it got."""
        signs = re.compile(f"([{re.escape(''.join(self._pairs))}])")
        waiting = {
            pair[0]: deque((pair[1], *ends) for ends in self._pairs[pair]) for pair in self._pairs
        }
        parts = signs.split(answer)
        unclosed = []
        for at in range(1, len(parts), 2):
            if waiting.get(parts[at]):
                sign, parts[at], end = waiting[parts[at]].popleft()
                unclosed.append((sign, end))
            elif unclosed and unclosed[-1][0] == parts[at]:
                parts[at] = unclosed.pop()[1]
            else:
                return None
        return None if unclosed or any(waiting.values()) else "".join(parts)


class Tagged:
    """A masked line with `<g1>` and `</g1>` for its first tag pair, and so on."""

    def __init__(self, masked: Masked) -> None:
        self.line = masked.line
        self._placeholders: dict[str, str] = {}
        for number, slots in enumerate(_tag_pairs(masked), 1):
            tags = f"<g{number}>", f"</g{number}>"
            for placeholders, tag in zip(_ends_in_line(*slots), tags, strict=True):
                self.line = _replace(self.line, placeholders, tag)
                self._placeholders[tag] = placeholders

    def __bool__(self) -> bool:
        return bool(self._placeholders)

    def with_placeholders(self, answer: str) -> str | None:
        """The answer with placeholders again; None if its tags are not those that it got."""
        if sorted(PAIRED_TAG.findall(answer)) != sorted(self._placeholders):
            return None
        return PAIRED_TAG.sub(lambda tag: self._placeholders[tag[0]], answer)


def as_xml(line: str) -> str:
    """The line with its text escaped. Our tags, and placeholders such as `<x1/>`, stay tags."""
    parts = _OUR_TAG.split(line)
    parts[::2] = (escape(text, quote=False) for text in parts[::2])
    return "".join(parts)


def _ends_in_line(opening: list[Slot], closing: list[Slot]) -> tuple[str, str]:
    """The two ends of a pair as the masked line has them, with the spaces that it added."""
    start = " ".join(slot.placeholder for slot in opening) + " " * bool(opening[-1].right)
    return start, " " * bool(closing[0].left) + " ".join(slot.placeholder for slot in closing)


def _replace(line: str, placeholders: str, sign: str) -> str:
    """Replace them once. `Zq1` must not match the start of `Zq12`."""
    return re.sub(rf"{re.escape(placeholders)}(?!(?<=\d)\d)", sign, line, count=1)


def _tag_pairs(masked: Masked) -> list[tuple[list[Slot], list[Slot]]]:
    """The opening and closing slots of each pair; `<a><b>x</b></a>` counts as one pair."""
    slots = masked.slots
    pairs: list[tuple[list[Slot], list[Slot]]] = []
    for index, slot in enumerate(slots):
        if slot.kind != kinds.TAG or slot.partner < index:
            continue
        closing = slots[slot.partner]
        is_nested = index and slots[index - 1].partner == slot.partner + 1
        touches = slot.left is closing.right is Glue.SPAN
        if is_nested and touches and pairs and pairs[-1][0][-1] is slots[index - 1]:
            pairs[-1][0].append(slot)
            pairs[-1][1].insert(0, closing)
        elif f"{slot.placeholder} {closing.placeholder}" not in masked.line:
            pairs.append(([slot], [closing]))
    return pairs
