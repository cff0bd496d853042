"""Keeping the translation of a segment whose unit has changed only in its markup or numbers."""

from collections.abc import Iterator, Sequence
from copy import copy

from ...core.document import Document, Languages, Segment
from ...core.files import InMemory
from ...core.find import find_spans
from ...core.text import Text, apply_edits
from ...formats.documents import find_format
from ...masking.pieces import cut
from ..shards import Given
from .lock import Record

_MARKUP_SIGNS = frozenset("*_`<[")


def carried_over(
    old: Record, segments: Sequence[Segment], format: str, languages: Languages
) -> Iterator[tuple[int, Given]]:
    """What an old unit has for the new one's segments, by their places among those.

    A picture's text is the same though its address has changed. And a person's translation takes
    a new link or number as a memory's would.
    """
    sources, targets = old.source.strings, old.target_segments
    if len(sources) != len(targets) or old.unsure:
        return
    known, is_final = dict(zip(sources, targets, strict=True)), old.state == "corrected"
    for at, segment in enumerate(segments):
        target = known.get(segment.source.string)
        if target is None and is_final and len(sources) == 1 == len(segments):
            target = _with_new_values(old, segment, format, languages)
        is_missing = old.state == "untranslated" and target == segment.source.string
        if target and not is_missing and _has_same_markup(segment, target):
            yield at, Given(target, is_final)


def _with_new_values(old: Record, new: Segment, format: str, languages: Languages) -> str | None:
    from ...protect.hideit import HideIT
    from ...translate.memory.values import reuse, template

    # The lock file has no spans, so the format finds them again.
    again = find_format(format).read(InMemory.of("", old.source.text.encode()), languages).segments
    if [segment.source.string for segment in again] != old.source.strings:
        return None
    query, hideit = copy(new), HideIT()
    query.source = cut(new.source, 0, len(new.source.string))
    hideit.process(Document([*again, query], *languages))
    if template(again[0].source) != template(query.source):
        return None
    found = reuse(again[0].source, Text(old.target_segments[0]), query, languages, lambda _: None)
    return found[0].string if found else None


def _has_same_markup(segment: Segment, target: str) -> bool:
    """Only the source's markup can be written anew; any other would become text."""
    spans = find_spans(segment.source, Text(target))
    rest = apply_edits(target, [(span.start, span.end, " ") for span in spans])
    source = segment.source
    own = apply_edits(source.string, [(span.start, span.end, " ") for span in source.spans])
    has_others = any(rest.count(sign) > own.count(sign) for sign in _MARKUP_SIGNS)
    return len(spans) == len(source.spans) and not has_others
