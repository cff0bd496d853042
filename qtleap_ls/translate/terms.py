"""Letting an engine see some spans, and finding them in its answer.

An engine that reads a term gets its gender, ending and place right. These ways give None unless
every span that was shown is found.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..core.inflection import find_term
from ..core.text import Span, Text
from ..core.words import capitalized
from ..masking.pieces import blanked, first_of, reveal, splice
from ..masking.render import MARKS, escape
from ..masking.restore import Restored
from .batching import Dialogue, alongside
from .strategies import Brief, bracketed, masked

SHOWN_FIRST = ("term", "product")
_STEM = re.compile(r"\b\w{4,5}")


class _Term(NamedTuple):
    at: int  # among the text's spans
    span: Span
    source: str
    wording: str


def with_terms(text: Text, brief: Brief) -> Dialogue[Restored | None]:
    """The engine's own translation if it has the terms; otherwise one with them put in.

    Planting a term gets its article and ending right, but an engine that takes it for an unknown
    word loses the order of the words around it. Then the swapped translation is the better.
    """
    terms = [
        _Term(at, span, text[span], text.wording(span))
        for at, span in enumerate(text.spans)
        if span.kind in SHOWN_FIRST
    ]
    # Asked for a term alone, the engine tells which word of its answer stands for it.
    doubtful = [term.source for term in terms if term.source != term.wording]
    shown = {term.at: term.source for term in terms}
    own, alone = yield from alongside(bracketed(reveal(text, shown), brief), doubtful)
    if own is None or not (missing := _mark_terms(own[0], terms, brief)):
        return own
    target = _swapped(own[0], missing, dict(zip(doubtful, alone, strict=True)), brief)
    planted = yield from _planted(text, terms, missing, brief)
    if target is None:
        return planted
    sure = planted and not any(problem.guess for problem in planted[1])
    return planted if planted and sure and _same_order(planted[0], target) else (target, own[1])


def _swapped(
    target: Text, missing: Iterable[_Term], choices: dict[str, str], brief: Brief
) -> Text | None:
    """The translation with each missing term in the place of the engine's own choice for it."""
    for _, span, source, wording in missing:
        if source not in choices:
            return None
        answer, language = blanked(target), brief.target_language
        choice = choices[source].strip(" .\r")
        if not (
            place := find_term(answer, choice, language) or find_term(answer, source, language)
        ):
            return None
        had_capital = span.start == 0 and source[0].isupper()
        wording = _in_place_of(escape(wording, brief.unsafe), target.string, place[0], had_capital)
        term = Text(wording, [_rendering(span, 0, len(wording))])
        target = splice(target, [(*place, term)])
    return target


def _planted(
    text: Text, terms: list[_Term], missing: list[_Term], brief: Brief
) -> Dialogue[Restored | None]:
    """Put the missing terms into the source sentence: a neural engine copies and inflects them."""
    planted = {term.at: term.wording for term in missing if term.wording != term.source}
    if not planted:
        return None
    hidden = {term.at for term in missing} - planted.keys()
    shown = [term for term in terms if term.at not in hidden]
    source = reveal(text, {term.at: planted.get(term.at, term.source) for term in shown})
    result = yield from bracketed(source, brief)
    return result if result and not _mark_terms(result[0], shown, brief) else None


def verbatim(text: Text, brief: Brief) -> Dialogue[Restored | None]:
    """Show each span's wording; each must come back unchanged, and no more often."""
    shown = {
        index: text.wording(span)
        for index, span in enumerate(text.spans)
        if span.kind not in MARKS | {"format", "variable", "entity"}  # these must be watched
    }
    if not shown:
        return None
    source = reveal(text, shown)
    target, problems = yield from masked(source, brief)
    for index, wording in sorted(shown.items(), key=lambda item: -len(item[1])):
        found = re.search(rf"(?<!\w){re.escape(wording)}(?!\w)", blanked(target))
        if not found or target.string.count(wording) != source.string.count(wording):
            return None
        target.add_spans([_rendering(text.spans[index], *found.span())])
    return target, problems


def _same_order(one: Text, other: Text) -> bool:
    """Whether the longer words that two translations share, once each, come in the same order."""
    if one.string == other.string:
        return True
    first, second = (Counter(_STEM.findall(text.string.lower())) for text in (one, other))
    shared = {stem for stem, count in first.items() if count == 1 == second[stem]}
    return [stem for stem in first if stem in shared] == [stem for stem in second if stem in shared]


def _in_place_of(wording: str, target: str, start: int, had_capital: bool) -> str:
    """A term with the capital, or none, that suits the place of the word which it replaces."""
    if not target[:start].strip():
        return capitalized(wording)
    in_compound = target[start - 1].isalpha()
    moved_back = had_capital and target[start].islower() and wording[1:].islower()
    return wording[:1].lower() + wording[1:] if in_compound or moved_back else wording


def _mark_terms(target: Text, terms: list[_Term], brief: Brief) -> list[_Term]:
    """Give the translation a span for each term that it has, and return the others."""
    answer, found, missing = blanked(target), [], []
    for term in terms:
        find = _find_product if term.span.kind == "product" else find_term
        if place := find(answer, escape(term.wording, brief.unsafe), brief.target_language):
            start, end = place
            found.append(_rendering(term.span, start, end))
            answer = answer[:start] + "\0" * (end - start) + answer[end:]
        else:
            missing.append(term)
    if found:
        target.add_spans(found)
    return missing


def _find_product(answer: str, name: str, _: str) -> tuple[int, int] | None:
    found = re.search(rf"(?<![a-zA-Z]){re.escape(name)}(?![a-zA-Z])", answer)
    return found.span() if found else None


def _rendering(span: Span, start: int, end: int) -> Span:
    return Span(start, end, span.kind, origin=first_of(span))
