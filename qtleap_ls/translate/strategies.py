"""Asking an engine once for a text whose spans it does not see."""

from dataclasses import dataclass
from operator import attrgetter

from ..analysis.by_sentence import Sentences
from ..core.masked import Masked
from ..core.text import Span, Text
from ..masking.brackets import Bracketed
from ..masking.pieces import first_of
from ..masking.render import render, with_hazards
from ..masking.restore import Restored, restore
from ..masking.styles import Style
from .batching import Dialogue

_partner = attrgetter("partner")


@dataclass(slots=True)
class Brief:
    """What is the same for every attempt at one segment."""

    style: Style
    source_language: str
    target_language: str
    by_sentence: bool
    streamed: bool  # the engine is a command, so a further round may cost a restart
    line: int = 0  # the segment's number, if the engine could mix up its lines
    unsafe: str = ""
    depth: int = 0  # how often the segment has been taken apart to get this piece
    clean: Text | None = None  # the segment, if it is known to have no hazards in this style


def masked(text: Text, brief: Brief) -> Dialogue[Restored]:
    """The plain way: a placeholder for each span."""
    line, spans = _render(text, brief)
    answer = (yield from _ask(line.line, brief)) if line.size else line.line
    return _restore(line, answer, spans, brief)


def bracketed(text: Text, brief: Brief) -> Dialogue[Restored | None]:
    """The same, with brackets for tag pairs."""
    line, spans = _render(text, brief)
    if line.size and has_pairs(spans) and (shown := Bracketed(line)):
        answer = shown.unbracket((yield from _ask(shown.line, brief)))
    else:
        answer = (yield from _ask(line.line, brief)) if line.size else line.line
    return None if answer is None else _restore(line, answer, spans, brief)


def has_pairs(spans: list[Span]) -> bool:
    return any(map(_partner, spans))


def _render(text: Text, brief: Brief) -> tuple[Masked, list[Span]]:
    spans = text.spans if text is brief.clean else with_hazards(text, brief.style)
    return render(text, spans, brief.style, brief.unsafe), spans


def _ask(line: str, brief: Brief) -> Dialogue[str]:
    if not brief.by_sentence:
        return (yield [line])[0]
    sentences = Sentences(line, brief.source_language)
    return sentences.join([answer.strip() for answer in (yield sentences.pieces)])


def _restore(line: Masked, answer: str, spans: list[Span], brief: Brief) -> Restored:
    # Variables are numbered across the whole segment, of which this may be a piece.
    origins = list(map(first_of, spans)) if spans else ()
    return restore(line, answer, brief.style, brief.line, origins, dialect=None)
