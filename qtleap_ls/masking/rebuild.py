"""Rebuilding a segment from its record in the state file, as Translate would have left it."""

from collections.abc import Sequence

from ..core.document import Languages, Segment
from ..core.find import find_spans
from ..core.masked import Masked, TranslatedSlot
from ..core.text import Span, Text
from .restore import restore
from .state import FullRecord, StoredSpan
from .styles import Style


def rebuild_segment(
    record: FullRecord, answer: str, style: Style, number: int, languages: Languages
) -> Segment:
    """The source with its spans, and the restored answer, whose spans have those as `origin`."""
    masked, stored = record.masked, record.stored
    source = source_of(masked)
    target, problems = restore(masked, answer, style, number, source.spans)
    segment = Segment(source, target, number, margins=(record.bom, record.ending), state="draft")
    segment.problems = problems
    if not stored:
        return segment
    if stored.target_spans is None:
        # Moses was offered these spans' translations, and has chosen among them.
        hidden = {span.start for span in source.spans}
        offered = [span for span in _spans(stored.spans) if span.start not in hidden]
        source.add_spans(offered)
        target.add_spans(
            find_spans(source, target, offered, language=languages.target, any_wording=True)
        )
    else:
        segment.source = Text(stored.source, _spans(stored.spans))
        target.spans = _spans(stored.target_spans, segment.source.spans)
        segment.state = stored.state
    return segment


def source_of(masked: Masked) -> Text:
    """The text that was rendered. A slot that lacks its span's own text gives its wording."""
    slots, gaps, rest = masked.slots, [], masked.line
    for slot in slots:
        gap, _, rest = rest.partition(slot.placeholder)
        gaps.append(gap)
    gaps.append(rest)
    for at, slot in enumerate(slots):  # the spaces that parted it from what it touched
        gaps[at] = gaps[at][:-1] if slot.left else gaps[at]
        gaps[at + 1] = gaps[at + 1][1:] if slot.right else gaps[at + 1]
    for at, slot in reversed(list(enumerate(slots))):
        if slot.noun:
            gaps[at : at + 2] = gaps[at][: -len(slot.noun) - 1], f" {slot.noun}{gaps[at + 1]}"

    parts, spans = [masked.before, gaps[0]], []
    start = len(masked.before) + len(gaps[0])
    for slot, gap in zip(slots, gaps[1:], strict=True):
        own, translations = slot.wording, {}
        if isinstance(slot, TranslatedSlot) and slot.translations:
            own, translations = slot.text, slot.translations
        noun = len(slot.noun) + 1 if slot.noun else 0
        spans.append(Span(start, start + len(own), slot.kind, 0.0, translations, noun))
        parts += own, gap
        start += len(own) + len(gap)
    for span, slot in zip(spans, slots, strict=True):
        span.partner = spans[slot.partner] if slot.partner >= 0 else None
    return Text("".join(parts) + masked.after, spans)


def _spans(stored: list[StoredSpan], origins: Sequence[Span] = ()) -> list[Span]:
    spans = [Span(s.start, s.end, s.kind, 0.0, s.translations, s.noun) for s in stored]
    for span, entry in zip(spans, stored, strict=True):
        span.partner = spans[entry.partner] if entry.partner >= 0 else None
        span.origin = origins[entry.origin] if origins and entry.origin >= 0 else None
    return spans
