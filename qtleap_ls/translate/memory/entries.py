"""A memory's entries, and making them from people's translations."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from ...core.document import Document, Languages, Segment
from ...core.errors import InputError
from ...core.text import Span, Text
from ...masking.pieces import cut
from ...protect.hideit import HideIT
from .values import template


class StoredText(NamedTuple):
    string: str
    spans: tuple[tuple[int, int, str, int], ...]  # the last of each is its partner's index, or -1

    @classmethod
    def of(cls, text: Text) -> "StoredText":
        at = {id(span): index for index, span in enumerate(text.spans)}
        spans = ((s.start, s.end, s.kind, at.get(id(s.partner), -1)) for s in text.spans)
        return cls(text.string, tuple(spans))

    def text(self) -> Text:
        spans = [Span(start, end, kind) for start, end, kind, _ in self.spans]
        for span, (*_, partner) in zip(spans, self.spans, strict=True):
            span.partner = spans[partner] if partner >= 0 else None
        return Text(self.string, spans)


class Entry(Struct, array_like=True, gc=False):
    """A person's translation, with those fields of its Segment that a match depends on."""

    source: StoredText
    target: StoredText
    template: str
    key: str
    plural: bool
    parsed: bool
    dialect: str
    msgid: str
    msgstrs: tuple[str, ...]
    file: str
    line: int
    priority: int  # 0 for the first path given, and -1 for a correction
    count: int = 0  # how often its source has this translation


class Correction(NamedTuple):
    """A translation that a lock file keeps, as plain data that can go to a worker."""

    file: str
    source: StoredText
    target: StoredText
    key: str = ""
    plural: bool = False
    parsed: bool = False
    msgid: str = ""
    msgstrs: tuple[str, ...] = ()

    def segment(self) -> Segment:
        segment = Segment(self.source.text(), self.target.text(), key=self.key, msgid=self.msgid)
        segment.plural, segment.parsed, segment.msgstrs = self.plural, self.parsed, self.msgstrs
        return segment


def entry_of(
    segment: Segment, file: str, priority: int, hideit: HideIT, languages: Languages
) -> Entry:
    assert segment.target
    source, target = _stripped(segment.source), _stripped(segment.target)
    segment.source, accelerator = source, segment.accelerator
    with suppress(InputError):  # past a limit, it can match nothing
        hideit.process(Document([segment], *languages))
    if accelerator != segment.accelerator and len(segment.msgstrs) == 1:
        target = Text(segment.msgstrs[0].strip())  # the `_` of `user_id` was no marker
    return Entry(
        *(StoredText.of(source), StoredText.of(target), template(source), segment.key),
        *(segment.plural, segment.parsed, segment.dialect),
        *(segment.msgid, segment.msgstrs),
        file=file,
        line=segment.number,
        priority=priority,
    )


def _stripped(text: Text) -> Text:
    start, end = len(text.string) - len(text.string.lstrip()), len(text.string.rstrip())
    return text if end - start == len(text.string) else cut(text, start, end)
