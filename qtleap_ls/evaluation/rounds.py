"""Test sets in rounds: small enough for memory, and large since each may start the engine anew."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..core.document import Document, Segment

ROUND = 5_000


def in_rounds(docs: Iterable[Document]) -> Iterator[Document]:
    """Join documents until each has a round's segments."""
    held: list[Segment] = []
    for doc in docs:
        held += doc.segments
        if len(held) >= ROUND:
            yield replace(doc, segments=held)
            held = []
    if held:
        yield replace(doc, segments=held)
