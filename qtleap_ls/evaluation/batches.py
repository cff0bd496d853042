"""Test sets in batches: small enough for memory, but large, as each may restart the engine."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..core.document import Document, Segment

BATCH_SIZE = 5_000


def in_batches(docs: Iterable[Document]) -> Iterator[Document]:
    """Join documents until each has enough segments."""
    held: list[Segment] = []
    for doc in docs:
        held += doc.segments
        if len(held) >= BATCH_SIZE:
            yield replace(doc, segments=held)
            held = []
    if held:
        yield replace(doc, segments=held)
