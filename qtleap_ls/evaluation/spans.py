"""Counting the terms and the protected spans of a source that reach its translation."""

from collections import Counter
from collections.abc import Sequence

from ..core.inflection import find_term
from ..core.text import Text


def term_accuracy(sources: Sequence[Text], lines: Sequence[str], language: str) -> tuple[int, int]:
    """How many glossary terms have their translation in the line, and how many there are."""
    found = [
        find_term(line, source.wording(span), language) is not None
        for source, line in zip(sources, lines, strict=True)
        for span in source.spans
        if span.kind == "term"
    ]
    return sum(found), len(found)


def span_survival(sources: Sequence[Text], lines: Sequence[str]) -> tuple[int, int]:
    """How many spans that must not change are in the line verbatim, and how many there are."""
    kept = total = 0
    for source, line in zip(sources, lines, strict=True):
        wanted = Counter(source[span] for span in source.spans if not span.translations)
        kept += sum(min(count, line.count(string)) for string, count in wanted.items())
        total += wanted.total()
    return kept, total
