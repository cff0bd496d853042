"""Keeping the translation of a segment whose unit has changed only around it."""

from collections.abc import Iterator, Sequence

from ...core.document import Segment
from ...core.find import find_spans
from ...core.text import Text, apply_edits
from ..shards import Given
from .records import Record

_MARKUP_SIGNS = frozenset("*_`<[")


def carried_over(old: Record, segments: Sequence[Segment]) -> Iterator[tuple[int, Given]]:
    """What an old unit has for the new one's segments, by their places among those.

    A picture's text is the same though its address has changed.
    """
    sources, targets = old.source.strings, old.target_segments
    if len(sources) != len(targets) or old.unsure:
        return
    known, is_final = dict(zip(sources, targets, strict=True)), old.state == "corrected"
    for at, segment in enumerate(segments):
        target = known.get(segment.source.string)
        is_missing = old.state == "untranslated" and target == segment.source.string
        if target and not is_missing and _has_same_markup(segment, target):
            yield at, Given(target, is_final)


def _has_same_markup(segment: Segment, target: str) -> bool:
    """Only the source's markup can be written anew; any other would become text."""
    spans = find_spans(segment.source, Text(target))
    rest = apply_edits(target, [(span.start, span.end, " ") for span in spans])
    source = segment.source
    own = apply_edits(source.string, [(span.start, span.end, " ") for span in source.spans])
    has_others = any(rest.count(sign) > own.count(sign) for sign in _MARKUP_SIGNS)
    return len(spans) == len(source.spans) and not has_others
