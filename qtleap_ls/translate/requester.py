"""Making the requests for one segment, and restoring their answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape

from ..analysis.by_sentence import Sentences
from ..core.document import Example, Languages, Segment
from ..core.masked import Masked, Slot
from ..core.text import Span, Text
from ..engines.base import Capabilities, Hypothesis, Refusal, Request
from ..masking.brackets import PAIRED_TAG, as_xml
from ..masking.pieces import original_of
from ..masking.render import render, spans_to_hide
from ..masking.restore import Restored, restore
from ..masking.styles import Style
from .batching import Task


@dataclass(slots=True)
class Requester:
    """What is the same for all the pieces of a segment. A retry changes a copy."""

    capabilities: Capabilities
    languages: Languages
    style: Style
    by_sentence: bool
    segment: Segment
    before: Segment | None
    after: Segment | None
    unsafe: str  # characters that would break the segment's markup
    refusals: list[str]  # the engine's reasons so far; copies share the list
    examples: Sequence[Example] = ()

    def render(self, text: Text) -> tuple[Masked, list[Span]]:
        """The text with placeholders, and the span that each stands for."""
        spans = spans_to_hide(text, self.style)
        return render(text, spans, self.style, self.unsafe), spans

    def ask(
        self, line: str, slots: Sequence[Slot] = (), terms: dict[str, str] | None = None
    ) -> Task[list[str]]:
        """The engine's translations of a line, the best first. There is always one."""
        if not self.by_sentence or (self.capabilities.takes_tags and PAIRED_TAG.search(line)):
            [hypotheses] = yield [self._request(line, slots, terms)]
            return self._lines(hypotheses)
        sentences = Sentences(line, self.languages.source)
        answers = yield [self._request(piece, slots, terms) for piece in sentences.pieces]
        return [sentences.join([self._lines(answer)[0].strip() for answer in answers])]

    def restore(self, masked: Masked, answer: str, spans: list[Span]) -> Restored:
        number = 0 if self.capabilities.keeps_lines else self.segment.number or 1
        origins = list(map(original_of, spans)) if spans else ()
        # With no dialect, since variables are numbered later, across the whole segment.
        return restore(masked, answer, self.style, number, origins, dialect=None)

    def _request(self, line: str, slots: Sequence[Slot], terms: dict[str, str] | None) -> Request:
        return Request(
            as_xml(line) if self.capabilities.takes_tags else line,
            [slot for slot in slots if slot.placeholder in line],
            {term: terms[term] for term in terms if term in line} if terms else {},
            *(self.segment, self.before, self.after, self.examples),
        )

    def _lines(self, hypotheses: list[Hypothesis]) -> list[str]:
        if not hypotheses and isinstance(hypotheses, Refusal):
            self.refusals.append(hypotheses.reason)
        lines = [hypothesis.line for hypothesis in hypotheses] or [""]
        return list(map(unescape, lines)) if self.capabilities.takes_tags else lines
