"""The strategy for terms: the engine reads them, and so gets their gender, ending and place right.

Say that the glossary has `Ordner` for `folder`, and the engine makes `Öffne die Mappe` of `Open
the folder`. Then we ask it for `Open the Ordner`, or else replace its `Mappe` with `Ordner`.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..core.find import find_spans
from ..core.kinds import KINDS
from ..core.orthography.inflection import find_term
from ..core.orthography.words import capitalized
from ..core.text import Span, Text
from ..masking.pieces import blanked, original_of, reveal, splice
from ..masking.render import escape
from ..masking.restore import Restored
from .batching import Task, gather
from .requester import Requester
from .strategies import guess_penalty, with_pairs

_STEM = re.compile(r"\b\w{4,5}")


class _ShownTerm(NamedTuple):
    at: int  # among the text's spans
    span: Span
    source: str
    wording: str


def with_terms(text: Text, requester: Requester) -> Task[Restored | None]:
    """The engine's own translation if it has the terms; otherwise one with them put in."""
    terms = [
        _ShownTerm(at, span, text[span], text.wording(span))
        for at, span in enumerate(text.spans)
        if KINDS[span.kind].shown_first
    ]
    shown = reveal(text, {term.at: term.source for term in terms})
    first = with_pairs(shown, requester, {term.source: term.wording for term in terms})
    # Asked for a term alone, the engine tells which word of its answer stands for it.
    unsure = [] if requester.capabilities.takes_terms else terms
    alone = [term.source for term in unsure if term.source != term.wording]
    tasks: list[Task[Any]] = [first, *map(requester.ask, alone)]
    answers = yield from gather(tasks)
    own: Restored | None = answers.pop(0)
    if own is None or not (missing := _mark_terms(text, own[0], terms, requester)):
        return own
    choices = {source: lines[0] for source, lines in zip(alone, answers, strict=True)}
    replaced = _replace_in_target(own[0], missing, choices, requester)
    retried = yield from _replace_in_source(text, terms, missing, requester)
    if replaced is None:
        return retried
    # With the term in the source, the engine gets its article and ending right. But it may take
    # the term for an unknown word and scramble the sentence, so the word order must be unchanged.
    if retried and not guess_penalty(retried) and _same_order(retried[0], replaced):
        return retried
    return replaced, own[1]


def _replace_in_target(
    target: Text, missing: Iterable[_ShownTerm], choices: dict[str, str], requester: Requester
) -> Text | None:
    """The translation with each missing term in the place of the engine's own choice for it."""
    language = requester.languages.target
    for _, span, source, wording in missing:
        if source not in choices:
            return None
        answer, choice = blanked(target), choices[source].strip(" .\r")
        place = find_term(answer, choice, language) or find_term(answer, source, language)
        if not place:
            return None
        had_capital = span.start == 0 and source[0].isupper()
        wording = _with_case(
            escape(wording, requester.unsafe), target.string, place[0], had_capital
        )
        term = Text(wording, [Span(0, len(wording), span.kind, origin=original_of(span))])
        target = splice(target, [(*place, term)])
    return target


def _replace_in_source(
    text: Text, terms: list[_ShownTerm], missing: list[_ShownTerm], requester: Requester
) -> Task[Restored | None]:
    """Ask again with the missing terms already translated: a neural engine inflects them."""
    wordings = {term.at: term.wording for term in missing if term.wording != term.source}
    if not wordings:
        return None
    hidden = {term.at for term in missing} - wordings.keys()
    shown = [term for term in terms if term.at not in hidden]
    source = reveal(text, {term.at: wordings.get(term.at, term.source) for term in shown})
    result = yield from with_pairs(source, requester, {t.source: t.wording for t in shown})
    return result if result and not _mark_terms(text, result[0], shown, requester) else None


def _mark_terms(
    source: Text, target: Text, terms: list[_ShownTerm], requester: Requester
) -> list[_ShownTerm]:
    """Give the translation a span for each term that it has, and return the others."""
    spans = [term.span for term in terms]
    found = find_spans(source, target, spans, language=requester.languages.target)
    target.add_spans(found)
    origins = {id(span.origin) for span in found}
    return [term for term in terms if id(original_of(term.span)) not in origins]


def _same_order(one: Text, other: Text) -> bool:
    """Whether the longer words that two translations share, once each, come in the same order."""
    if one.string == other.string:
        return True
    first, second = (Counter(_STEM.findall(text.string.lower())) for text in (one, other))
    shared = {stem for stem, count in first.items() if count == 1 == second[stem]}
    return [stem for stem in first if stem in shared] == [stem for stem in second if stem in shared]


def _with_case(wording: str, target: str, start: int, had_capital: bool) -> str:
    """A term with the capital, or none, that suits the place of the word which it replaces."""
    if not target[:start].strip():
        return capitalized(wording)
    in_compound = target[start - 1].isalpha()
    moved_back = had_capital and target[start].islower() and wording[1:].islower()
    return wording[:1].lower() + wording[1:] if in_compound or moved_back else wording
