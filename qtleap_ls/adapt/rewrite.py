"""Writing a draft again from its new tokens, with its spans and its spacing."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..core.text import Span, Text
from .text.tokens import TIE, ModelToken, is_unspaced


class Edit(NamedTuple):
    """Either may be empty."""

    old: str
    new: str


def rewrite(
    draft: Text, old: Sequence[ModelToken], new: Sequence[ModelToken]
) -> tuple[Text, list[Edit]]:
    """The text of the new tokens, and how it differs from that of the old."""
    string = draft.string
    parts, bounds = [string[: old[0].start]], [(old[0].start, old[0].start)]
    spans: dict[int, Span] = {}
    for before, token in pairwise(new):
        parts += _gap(string, before, token), token.text
        start = bounds[-1][1] + len(parts[-2])
        bounds.append((start, end := start + len(token.text)))
        if own := token.span:
            if id(own) not in spans:
                spans[id(own)] = copy(own)
                spans[id(own)].start += start - token.start
            spans[id(own)].end = own.end + end - token.end
    for span in spans.values():
        span.partner = spans.get(id(span.partner))
    text = Text("".join(parts) + string[old[-1].end :], list(spans.values()))
    old_bounds = [(token.start, token.end) for token in old]
    return text, list(_differences(string, old_bounds, text.string, bounds))


def _gap(string: str, left: ModelToken, right: ModelToken) -> str:
    if 0 <= left.end <= right.start and not (gap := string[left.end : right.start]).strip():
        return gap  # they were neighbours already
    if not (left.text and right.text) or left.form.endswith(TIE) or right.form.startswith(TIE):
        return ""
    # Such as the no-break space before a French colon.
    if right.start > 0 and not right.text[0].isalnum() and string[right.start - 1].isspace():
        return string[right.start - 1]
    # Chinese has no spaces, but around a Latin word it keeps those that the engine wrote.
    if is_unspaced(left.text[-1]):
        return " " * (right.start > 0 and string[right.start - 1] == " ")
    if is_unspaced(right.text[0]):
        return " " * (left.end >= 0 and string[left.end : left.end + 1] == " ")
    return " "


Bounds = list[tuple[int, int]]


def _differences(old: str, old_bounds: Bounds, new: str, new_bounds: Bounds) -> Iterator[Edit]:
    words = [old[slice(*at)] for at in old_bounds], [new[slice(*at)] for at in new_bounds]
    for is_equal, [*run] in groupby(Levenshtein.opcodes(*words), lambda step: step.tag == "equal"):
        if not is_equal:
            removed = old_bounds[run[0].src_start : run[-1].src_end]
            added = new_bounds[run[0].dest_start : run[-1].dest_end]
            yield Edit(_covered(old, removed), _covered(new, added))


def _covered(string: str, bounds: Bounds) -> str:
    return string[bounds[0][0] : bounds[-1][1]] if bounds else ""
