"""Pairs of tags and the frames of ICU messages must nest, and not too deeply."""

from ..core import kinds
from ..core.text import Span

MAX_NESTING = 100


def unpair_crossing(spans: list[Span]) -> int:
    """Unpair the pairs that cross another pair or an ICU branch; return the deepest nesting."""
    opened: list[Span] = []
    deepest = 0
    for span in spans:
        if span.partner and span.partner.start > span.start:
            opened.append(span)
            deepest = max(deepest, len(opened))
        elif span.kind == kinds.ICU:
            while opened and opened[-1].kind != kinds.ICU:
                opened.pop().unpair()
            if opened and opened[-1] is span.partner:
                opened.pop()
        elif span.partner:
            while opened and opened[-1] is not span.partner and opened[-1].kind != kinds.ICU:
                opened.pop().unpair()
            if opened and opened[-1] is span.partner:
                opened.pop()
            else:
                span.unpair()
    return deepest
