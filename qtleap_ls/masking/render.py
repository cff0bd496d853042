"""Rendering a text for an engine: each span becomes a placeholder (D5.7 4.1)."""

import re
from collections.abc import Iterator

from ..core import kinds
from ..core.document import Segment
from ..core.kinds import KINDS
from ..core.masked import Glue, Masked, Slot, TranslatedSlot
from ..core.orthography.scripts import is_spaced_letter
from ..core.text import Span, Text, settle
from .styles import Style

# What would end a line for some engine, or be dropped by it, as colour codes and columns are.
BREAKS = re.compile(r"\x1b\[[0-9;]*+m|[\0-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]+| {3,}")
_LETTER = re.compile(r"[^\W\d_]")
_CLOSERS = frozenset(" .,")
_APART = Glue.NOTHING
_ENTITIES = {"&": "&amp;", "<": "&lt;"}


def spans_to_hide(text: Text, style: Style) -> list[Span]:
    """The text's spans, and spans for line breaks and for what would pass as a placeholder."""
    string = text.string
    if string.isprintable() and "   " not in string and not style.has_lookalike(string):
        return text.spans
    copied = [span for span in text.spans if not span.translations]
    start, end = _trimmed(string, copied)
    spans = settle(text, _find(BREAKS, kinds.BREAK, string, copied, start, end))
    for pattern in (style.tight, style.loose):
        found = _find(pattern, kinds.LOOKALIKE, string, spans, start, end)
        spans = settle(Text(string, spans), found)
    return spans


def unsafe_characters(segment: Segment) -> str:
    """What must be escaped in the translation of a line that has tags or entities of its own."""
    string, spans = segment.source.string, segment.source.spans
    if segment.parsed or not ("<" in string or "&" in string):
        return ""
    markup = (span for span in spans if span.kind in (kinds.TAG, kinds.ENTITY))
    # The `<target>` of reStructuredText ends in a backtick or an underscore, and is no XML.
    if not any(string[span.start] in "<&" and string[span.end - 1] not in "`_" for span in markup):
        return ""
    visible = "".join(between(string, spans, 0, len(string)))
    return "".join(character for character in "&<" if character not in visible)


def render(text: Text, spans: list[Span], style: Style, unsafe: str = "") -> Masked:
    """The line for the engine, and a slot for each span."""
    string, before, after = text.string, "", ""
    if spans:
        gaps = between(string, spans, 0, len(string))
        if string.strip() != string:
            first, last = gaps[0], gaps[-1]
            gaps[0], gaps[-1] = first.lstrip(), last.rstrip()
            before, after = first.removesuffix(gaps[0]), last.removeprefix(gaps[-1])
        slots = _slots(text, spans, gaps, style, unsafe)
        words = "".join(gaps)
        line = gaps[0]
        for index, slot in enumerate(slots, 1):
            line += slot.placeholder + gaps[index]
    else:
        line = words = string.strip()
        if line != string:
            before, _, after = string.partition(line) if line else (string, "", "")
        slots = []
    size = len(words) if words[:1].isalpha() or _LETTER.search(words) else 0
    return Masked(line, slots, size, before, after, unsafe)


def already_translated(target: Text) -> Masked:
    """An empty line for the engine, which is restored to this target."""
    return Masked("", [], before=target.string)


def _slots(text: Text, spans: list[Span], gaps: list[str], style: Style, unsafe: str) -> list[Slot]:
    """A slot for each span; the `gaps` around the spans become what the engine should read."""
    slots = []
    has_pairs = False
    for index, placeholder in enumerate(style.placeholders(text.string, spans)):
        span = spans[index]
        own = text.string[span.start : span.end]
        if span.translations:
            wording = escape(text.wording(span), unsafe) if unsafe else text.wording(span)
            slot: Slot = TranslatedSlot(
                placeholder, span.kind, wording, _APART, _APART, -1, "", own, span.translations
            )
        else:
            slot = Slot(placeholder, span.kind, own)
        slots.append(slot)
        if span.noun and span.noun <= len(after := gaps[index + 1]):
            # Engines translate "the tab X" well, but take the X of "the X tab" for the noun.
            slot.noun = after[1 : span.noun]
            gaps[index : index + 2] = f"{gaps[index]}{slot.noun} ", after[span.noun :]
        has_pairs |= span.partner is not None
    for index, span in enumerate(spans):
        # Most placeholders stand between spaces or before a `.` or `,`, and need nothing more.
        is_apart = gaps[index][-1:] == " " and gaps[index + 1][:1] in _CLOSERS
        if not is_apart or KINDS[span.kind].is_structure:
            _pad(index, span, slots, gaps)
    if has_pairs:
        _link(spans, slots)
    return slots


def between(string: str, spans: list[Span], start: int, end: int) -> list[str]:
    """The text before, between and after the spans."""
    gaps = []
    for span in spans:
        gaps.append(string[start : span.start])
        start = span.end
    gaps.append(string[start:end])
    return gaps


def escape(string: str, characters: str) -> str:
    for character in characters:
        string = string.replace(character, _ENTITIES[character])
    return string


def _trimmed(string: str, spans: list[Span]) -> tuple[int, int]:
    """The text without the white space at its ends."""
    start, end = len(string) - len(string.lstrip()), len(string.rstrip())
    if spans:
        return min(start, spans[0].start), max(end, spans[-1].end)
    return min(start, end), end


def _find(
    pattern: re.Pattern[str], kind: str, string: str, spans: list[Span], start: int, end: int
) -> Iterator[Span]:
    """Matches outside the spans. Each gap is searched alone, as it will be in the answer."""
    offsets = [start, *(span.end for span in spans)]
    for offset, gap in zip(offsets, between(string, spans, start, end), strict=True):
        for match in pattern.finditer(gap):
            yield Span(offset + match.start(), offset + match.end(), kind)


def _pad(index: int, span: Span, slots: list[Slot], gaps: list[str]) -> None:
    """Put spaces between a placeholder and what it touches, so the engine reads it as a word."""
    slot, before, after = slots[index], gaps[index], gaps[index + 1]
    is_structure = KINDS[span.kind].is_structure
    opens = span.partner is not None and span.partner.start > span.start
    closes = span.partner is not None and not opens
    if before and _needs_space(before[-1], is_structure and not opens):
        slot.left, gaps[index] = Glue.WORD, before + " "
    if after and _needs_space(after[0], is_structure and not closes):
        slot.right, gaps[index + 1] = Glue.WORD, " " + after
    elif not after and index + 1 < len(slots):
        following = slots[index + 1]
        slot.right = following.left = Glue.SPAN
        gaps[index + 1] = " "


def _needs_space(neighbour: str, even_punctuation: bool) -> bool:
    if even_punctuation:
        return not neighbour.isspace()
    return is_spaced_letter(neighbour) or neighbour == "_"


def _link(spans: list[Span], slots: list[Slot]) -> None:
    indices = {id(span): index for index, span in enumerate(spans)}
    for index, (span, slot) in enumerate(zip(spans, slots, strict=True)):
        slot.partner = indices.get(id(span.partner), -1)
        # No space may come between a tag and what it encloses, whichever word that now is.
        if slot.partner > index and slot.right:
            slot.right = Glue.WORD
        elif 0 <= slot.partner < index and slot.left:
            slot.left = Glue.WORD
