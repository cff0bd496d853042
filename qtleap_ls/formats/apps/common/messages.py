"""From a catalog's messages to segments, and from their translations back to messages."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ....core.document import Problem, Segment
from ....core.files import StrPath
from ....core.text import Text
from ...catalogs.accelerators import mark_key, markers_in, shown_translation, take_accelerator
from ...documents import is_untranslated, target_of
from .history import History
from .plurals import Form, with_target_branches
from .syntax import Syntax

if TYPE_CHECKING:
    from ...documents import File

_SHARED = Problem("one translation fills several plural forms", code="plural-copied")


@dataclass(slots=True)
class Message:
    """A key of the source. Its texts are without the file's escapes, but in the app's syntax."""

    key: str  # no other message of the file has it
    source: str
    syntax: Syntax | None  # None if it is no text, and is copied
    line: int
    note: str = ""
    form: Form | None = None
    context: str = ""  # for `Segment.key`, if that is not its key
    translation: str | None = None  # the one that the output has
    translation_line: int = 0
    is_draft: bool = False
    is_approved: bool = False  # the file has states, and says that it is finished
    put: Callable[[str, bool], None] | None = None  # writes a translation, which may be final


class Keyed(NamedTuple):
    """What an update needs of a catalog whose messages are found by their keys.

    messages: those with a `syntax` are the file's segments, in order.
    with_output: gives the file with the translations of an earlier output, which it then patches.
    dropped: the values that this takes out of that output, by key.
    languages: how many a file has: one, a source and a target, or any number.
    """

    messages: list[Message]
    with_output: Callable[[StrPath, History], File]
    dropped: Mapping[str, str]
    languages: int | None = 1


def segments_of(messages: list[Message], markers: str, history: History) -> list[Segment]:
    """`markers` are the signs that the platform may mark accelerators with."""
    texts = [message for message in messages if message.syntax]
    in_use = markers_in(message.source for message in texts) & {*markers} if markers else set()
    segments = [_segment(message, in_use) for message in texts]
    for context, (message, segment) in enumerate(zip(texts, segments, strict=True)):
        segment.context = context
        if (value := message.translation) is not None:
            recorded = history.get(message.key)
            is_ours = recorded and recorded.state != "corrected" and recorded.translation == value
            segment.target, segment.msgstrs = _shown(value, message, segment), (value,)
            is_draft = message.is_draft or (is_ours and not message.is_approved)
            segment.state = "draft" if is_draft else "final"
    return segments


def fill(messages: list[Message], segments: list[Segment], language: str) -> None:
    """Write the target of each segment that had none."""
    texts = (message for message in messages if message.syntax)
    for message, segment in zip(texts, segments, strict=True):
        if message.put and message.translation is None:
            message.put(_value(message, segment, language), segment.state == "final")


def _segment(message: Message, markers: set[str]) -> Segment:
    assert message.syntax
    value, syntax, form = message.source, message.syntax, message.form
    shown, accelerator = take_accelerator(value, markers) if markers else (value, None)
    segment = Segment(syntax.read(shown), number=message.line, key=message.context or message.key)
    segment.note, segment.accelerator = message.note, accelerator
    segment.dialect = syntax.dialect(value)
    segment.parsed = syntax.is_parsed and bool(segment.source.spans)
    # A memory's translation is copied as it is spelled only within one syntax.
    segment.msgid = f"{syntax.name}\0{value}"
    if form:
        segment.plural = form.category != "one" and list(form.numbers[:1]) != [1]
        numbers = ", ".join(map(str, form.numbers[:4])) + "…" * (len(form.numbers) > 4)
        hint = f"The form for {numbers}" if numbers else f"The plural form `{form.category}`"
        segment.note = f"{message.note}\n{hint}".lstrip()
    return segment


def _shown(value: str, message: Message, segment: Segment) -> Text:
    assert message.syntax
    if segment.accelerator:
        value = shown_translation(value, segment.source.string, segment.accelerator)
    return message.syntax.read(value)


def _value(message: Message, segment: Segment, language: str) -> str:
    assert message.syntax
    target, syntax = target_of(segment), message.syntax
    if is_untranslated(segment) or not target.string.strip():
        return message.source
    for value in segment.msgstrs:  # unless a block has changed what a memory gave
        if target.string.split() in (value.split(), _shown(value, message, segment).string.split()):
            return value
    is_same = target.string == segment.source.string
    target = syntax.escape(target, segment, message.source)
    value, is_shared = target.string, bool(message.form and message.form.is_shared)
    if segment.accelerator:
        value = mark_key(target, segment.accelerator)
    elif syntax.frame:
        value, is_shared = with_target_branches(target, syntax.frame, language)
        is_shared |= bool(message.form and message.form.is_shared)
    if is_shared and not is_same and _SHARED not in segment.problems:
        segment.problems.append(_SHARED)
    return message.source if is_same and (segment.accelerator or value == target.string) else value
