"""The ways to ask an engine for a text. Each returns None if its answer cannot be used."""

from collections.abc import Iterable
from math import inf
from typing import TypeVar

from ..core.find import find_spans
from ..core.kinds import KINDS
from ..core.text import Span, Text
from ..masking.brackets import Bracketed, Tagged
from ..masking.pieces import reveal
from ..masking.restore import Restored
from .batching import Task
from .requester import Requester

Result = TypeVar("Result", Restored, Restored | None)


def masked(text: Text, requester: Requester) -> Task[Restored]:
    """A placeholder for each span."""
    line, spans = requester.render(text)
    answers = (yield from requester.ask(line.line, line.slots)) if line.size else [line.line]
    return best([requester.restore(line, answer, spans) for answer in answers])


def with_pairs(
    text: Text, requester: Requester, terms: dict[str, str] | None = None
) -> Task[Restored | None]:
    """Like `masked`, but tag pairs are shown: as XML if the engine takes it, or as brackets."""
    line, spans = requester.render(text)
    show = Tagged if requester.capabilities.takes_tags else Bracketed
    answers: Iterable[str | None]
    if not line.size:
        answers = [line.line]
    elif has_pairs(spans) and (shown := show(line)):
        answers = yield from requester.ask(shown.line, line.slots, terms)
        answers = map(shown.with_placeholders, answers)
    else:
        answers = yield from requester.ask(line.line, line.slots, terms)
    return best([a if a is None else requester.restore(line, a, spans) for a in answers])


def unmasked(text: Text, requester: Requester) -> Task[Restored | None]:
    """Show each span's wording; each must come back unchanged, and no more often."""
    shown = {at: span for at, span in enumerate(text.spans) if not KINDS[span.kind].never_shown}
    if not shown:
        return None
    wordings = {at: text.wording(span) for at, span in shown.items()}
    source = reveal(text, wordings)
    target, problems = yield from masked(source, requester)
    found = find_spans(text, target, shown.values())
    counts = ((target.string.count(one), source.string.count(one)) for one in wordings.values())
    if len(found) < len(shown) or any(given != asked for given, asked in counts):
        return None
    target.add_spans(found)
    return target, problems


def has_pairs(spans: list[Span]) -> bool:
    return any(span.partner for span in spans)


def best(results: list[Result]) -> Result:
    """The first of the results that needs the fewest guesses."""
    return min(results, key=guess_penalty) if len(results) > 1 else results[0]


def guess_penalty(result: Restored | None) -> float:
    """How much of a result is guessed; 0 if it is sure."""
    if result is None:
        return inf
    # A problem with no span concerns the whole line, and outweighs any number of misplaced spans.
    return sum(1 if problem.span else 1000 for problem in result[1] if problem.guess)
