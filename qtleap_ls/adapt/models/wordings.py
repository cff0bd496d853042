"""Choosing among a span's weighted translations, which are D5.7's pseudo-senses (section 7).

A logistic model adds to the log of each weight what the words around the span say for it.
"""

from collections.abc import Iterable, Iterator
from math import exp, log

from ...core import kinds
from ...core.text import Span
from ..text.sentences import Parallel
from ..text.tokens import ModelToken, is_word

Wordings = dict[str, dict[str, float]]  # for each wording, the weight of each clue

_PASSES, _RATE = 3, 0.7
_MARKUP = frozenset("<>&")


def learn_wordings(sentences: Iterable[Parallel]) -> Wordings:
    examples = []
    for source, draft, reference in sentences:
        chosen = {id(token.span.origin): token.text for token in reference if token.span}
        for _, span, clues in _choices(source, draft):
            if (right := chosen.get(id(span))) in span.translations:
                examples.append((span, clues, right))
    wordings: Wordings = {}
    for span, clues, right in examples * _PASSES:
        scores = _scores(span, clues, wordings)
        odds = {wording: exp(score - max(scores.values())) for wording, score in scores.items()}
        for wording, share in odds.items():
            error = (wording == right) - share / sum(odds.values())
            weights = wordings.setdefault(wording, {})
            for clue, value in clues.items():
                weights[clue] = weights.get(clue, 0) + _RATE * error * value
    return wordings


def choose_wordings(sentence: Parallel, wordings: Wordings) -> None:
    for token, span, clues in _choices(sentence[0], sentence[1]):
        scores = _scores(span, clues, wordings)
        best = max(scores, key=scores.__getitem__)
        if scores[best] > scores[token.text] and _MARKUP.isdisjoint(best):
            token.text = best


def _choices(
    source: list[ModelToken], draft: list[ModelToken]
) -> Iterator[tuple[ModelToken, Span, dict[str, float]]]:
    """Each token that may take another wording, with its source's span and its clues."""
    for at, token in enumerate(draft):
        span = token.span.origin if token.span else None
        if not span or span.kind == kinds.TERM or token.frozen:
            continue
        if len(span.translations) > 1 and token.text in span.translations:
            others = [other.stem for other in source if other.span or is_word(other.form)]
            clues = dict.fromkeys(others, len(others) ** -0.5 if others else 0)
            neighbours = f"after {draft[at - 1].form}", f"before {draft[at + 1].form}"
            yield token, span, clues | dict.fromkeys(neighbours, 0.5) | {"": 0.7}


def _scores(span: Span, clues: dict[str, float], wordings: Wordings) -> dict[str, float]:
    scores = {}
    for wording, weight in span.translations.items():
        learned = wordings.get(wording, {})
        evidence = sum(learned.get(clue, 0) * value for clue, value in clues.items())
        scores[wording] = log(max(weight, 1e-9)) + evidence
    return scores
