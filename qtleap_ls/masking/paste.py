"""Putting each span's wording into an answer, with the spacing that it had in the source."""

import re
from collections.abc import Sequence
from itertools import accumulate

from ..core import kinds
from ..core.kinds import KINDS
from ..core.masked import Glue, Masked, Slot
from ..core.orthography.scripts import is_spaced_letter
from ..core.text import Span
from .styles import INVISIBLE

_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")


def paste(masked: Masked, texts: list[str], order: Sequence[int]) -> list[str]:
    """The pieces of the translation: the engine's texts and the slots' wordings in turn."""
    if masked.unsafe:
        texts = [_escaped(text, masked.unsafe) for text in texts]
    pieces: list[str] = []
    left, text = None, texts[0]
    for place, index in enumerate(order, 1):
        slot = masked.slots[index]
        pieces += _spaced(left, text, slot), slot.wording
        left, text = slot, texts[place]
    pieces.append(_spaced(left, text, None) if left else text)
    return pieces


def place_spans(
    masked: Masked, pieces: list[str], order: Sequence[int], origins: Sequence[Span]
) -> list[Span]:
    """Where each slot's wording has come to be, in the order of the slots."""
    offsets = list(accumulate(map(len, pieces), initial=len(masked.before)))
    places = dict(zip(order, zip(offsets[1::2], offsets[2::2], strict=False), strict=True))
    spans = [Span(*places[index], slot.kind) for index, slot in enumerate(masked.slots)]
    for span, origin in zip(spans, origins, strict=False):
        span.origin = origin
    for span, slot in zip(spans, masked.slots, strict=True):
        span.partner = spans[slot.partner] if slot.partner >= 0 else None
    return spans


def _escaped(text: str, unsafe: str) -> str:
    text = _BARE_AMPERSAND.sub("&amp;", text) if "&" in unsafe else text
    return text.replace("<", "&lt;") if "<" in unsafe else text


def _spaced(left: Slot | None, text: str, right: Slot | None) -> str:
    """The text between two slots, less the spaces that rendering added."""
    if left:
        if left.right is Glue.WORD:
            text = text.lstrip(INVISIBLE).lstrip(" ")
        elif text[:1].isalnum() and is_spaced_letter(text[0]) and not _takes_ending(left):
            text = " " + text
        if text[:1].isdigit() and left.kind == kinds.FORMAT and left.wording[-1].isdigit():
            text = " " + text  # or `%1` and `5` would be read as `%15`
    if right:
        if right.left is Glue.WORD:
            text = text.rstrip(" ")
        elif text[-1:].isalnum() and is_spaced_letter(text[-1]) and _stands_apart(right):
            text += " "
    touched = left and right and Glue.SPAN in (left.right, right.left)
    return "" if touched and not text.strip(f" {INVISIBLE}") else text


def _stands_apart(slot: Slot) -> bool:
    return not KINDS[slot.kind].takes_ending


def _takes_ending(slot: Slot) -> bool:
    return KINDS[slot.kind].takes_ending or slot.wording.endswith(("}", ">", "`"))
