"""Counting the terms and the protected spans of a source that reach its translation."""

from collections.abc import Callable, Sequence

from ..core import kinds
from ..core.document import Document
from ..core.find import find_spans
from ..core.scenario import Scenario
from ..core.text import Span, Text


def with_spans(lines: Sequence[str], scenario: Scenario, source: str, target: str) -> list[Text]:
    """The lines with the spans that a scenario's blocks find before the engine."""
    before, _, _ = scenario.split("Translate")
    return before.pipeline().process(Document.from_strings(lines, source, target)).texts()


def term_accuracy(sources: Sequence[Text], lines: Sequence[str], language: str) -> tuple[int, int]:
    """How many glossary terms have their translation in the line, and how many there are."""
    return _count(sources, lines, lambda span: span.kind == kinds.TERM, language)


def span_survival(sources: Sequence[Text], lines: Sequence[str]) -> tuple[int, int]:
    """How many spans that must not change are in the line verbatim, and how many there are."""
    return _count(sources, lines, lambda span: not span.translations)


def _count(
    sources: Sequence[Text],
    lines: Sequence[str],
    keep: Callable[[Span], bool],
    language: str = "",
) -> tuple[int, int]:
    found = total = 0
    for source, line in zip(sources, lines, strict=True):
        if spans := list(filter(keep, source.spans)):
            found += len(find_spans(source, Text(line), spans, language=language))
            total += len(spans)
    return found, total
