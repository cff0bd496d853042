"""The ways to put a text to an engine, tried in turn until one needs no guess."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..analysis.by_sentence import Sentences
from ..core.document import Problem
from ..core.text import Text
from ..masking.restore import Restored
from ..masking.styles import find_style
from .batching import Dialogue, together
from .strategies import Brief, bracketed, has_pairs, masked
from .terms import SHOWN_FIRST, verbatim, with_terms

# A text with more spans goes the plain way only, since the others search once for each span.
MAX_SPANS = 200


def best_attempt(text: Text, brief: Brief) -> Dialogue[Restored]:
    """The first translation that needs no guess, or else the one that needs fewest."""
    attempts = _attempts(text, brief)
    first = yield from next(attempts)
    if first and not first[1]:
        return first
    results = [first]
    while not _is_sure(results[-1]):
        # A command gets all the retries at once, so that one further pass is enough.
        more = yield from together(attempts if brief.streamed else islice(attempts, 1))
        if not more:
            break
        results.append(min(more, key=_doubt))
    best = min(results, key=_doubt)
    assert best, "a masked attempt always has a result"
    if first and first is not best:
        what = "the engine's first answer was damaged; translated again"
        best[1].extend(Problem(what, problem.span, guess=False) for problem in first[1][:1])
    return best


def _attempts(text: Text, brief: Brief) -> Iterator[Dialogue[Restored | None]]:
    spans = text.spans if len(text.spans) <= MAX_SPANS else []
    if spans and any(span.kind in SHOWN_FIRST for span in spans):
        yield with_terms(text, brief)
    if spans and has_pairs(spans):
        yield bracketed(text, brief)
    yield masked(text, brief)
    by_sentence = replace(brief, by_sentence=True)
    if not brief.by_sentence and len(Sentences(text.string, brief.source_language).pieces) > 1:
        yield masked(text, by_sentence)
    if spans:
        other = find_style("word" if brief.style is find_style("short") else "short")
        yield masked(text, replace(by_sentence, style=other, clean=None))
        yield verbatim(text, by_sentence)


def _is_sure(result: Restored | None) -> bool:
    return result is not None and not any(problem.guess for problem in result[1])


def _doubt(result: Restored | None) -> float:
    if result is None:
        return float("inf")
    # A problem with no span concerns the whole line, and outweighs any number of misplaced spans.
    return sum(1 if problem.span else 1000 for problem in result[1] if problem.guess)
