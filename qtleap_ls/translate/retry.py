"""Trying the strategies in turn, until one needs no guess."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..analysis.by_sentence import Sentences
from ..core.document import Problem
from ..core.kinds import KINDS
from ..core.text import Text
from ..masking.restore import Restored
from ..masking.styles import find_style
from .batching import Task, gather
from .requester import Requester
from .strategies import best, guess_penalty, has_pairs, masked, unmasked, with_pairs
from .terms import with_terms

# A text with more spans is only masked, since the other strategies search once for each span.
MAX_SPANS = 200


def with_retries(text: Text, requester: Requester) -> Task[Restored]:
    """The first translation that needs no guess, or else the one that needs fewest."""
    strategies = _strategies(text, requester)
    first = result = yield from next(strategies)
    if first and not first[1]:
        return first
    at_once = None if requester.capabilities.slow_to_start else 1
    while guess_penalty(result) and (retried := (yield from gather(islice(strategies, at_once)))):
        result = best([result, *retried])
    assert result, "a masked text always has a result"
    if first and first is not result:
        what = "the engine's first answer was damaged; translated again"
        result[1].append(Problem(what, first[1][0].span, code="retried", severity="note"))
    return result


def _strategies(text: Text, requester: Requester) -> Iterator[Task[Restored | None]]:
    spans = text.spans if len(text.spans) <= MAX_SPANS else []
    if spans and any(KINDS[span.kind].shown_first for span in spans):
        yield with_terms(text, requester)
    if spans and has_pairs(spans):
        yield with_pairs(text, requester)
    yield masked(text, requester)
    by_sentence = replace(requester, by_sentence=True)
    if not requester.by_sentence and Sentences(text.string, requester.languages.source).pieces[1:]:
        yield masked(text, by_sentence)
    if spans and not requester.refusals:  # other placeholders would not change its mind
        other = find_style("word" if requester.style is find_style("short") else "short")
        yield masked(text, replace(by_sentence, style=other))
        yield unmasked(text, by_sentence)
