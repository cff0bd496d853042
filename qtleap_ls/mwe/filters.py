"""Dropping the commonest kinds of wrong candidate (D5.7 section 6.3)."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from ..core.languages import language_data
from .compositionality import ExpressionScore, similarity
from .counts import Ngram

COHESION = 0.4
SIMILAR = 0.75
_INSEPARABLE = 0.8  # the cohesion of an expression whose words hardly occur apart


def plausible(
    candidates: Sequence[Ngram],
    language: str,
    stop_words: Collection[str],
    cohesion: float = COHESION,
) -> Iterator[Ngram]:
    """The candidates that could be expressions, by their words and their counts."""
    data = language_data("mwe", language) if language else {}
    edges = {*data.get("conjunctions", ()), *data.get("copula", ())}
    never = set(data.get("never", ()))
    never_first = edges.union(never, data.get("never_first", ()))
    never_last = edges.union(never, data.get("never_last", ()))
    texts = {candidate.text for candidate in candidates}

    def fits_patterns(words: list[str]) -> bool:
        return (
            words[0] not in never_first
            and words[-1] not in never_last
            and never.isdisjoint(words)
            and all(any(map(str.isalpha, word)) for word in words)
        )

    def is_only_stop_words(candidate: Ngram) -> bool:
        """In a small corpus a frequent name's words are among them; its cohesion keeps it."""
        words = candidate.text.lower().split()
        return candidate.cohesion < _INSEPARABLE and all(word in stop_words for word in words)

    def is_fragment(candidate: Ngram) -> bool:
        """Whether the same word is usually beside it, unless that is a word such as `the`."""
        before, after = candidate.before.lower(), candidate.after.lower()
        return bool(
            (before and before not in (never_first or stop_words))
            or (after and after not in (never_last or stop_words))
        )

    def only_opens_sentences(text: str) -> bool:
        return text[0].isupper() and text[1:].islower() and text.lower() in texts

    for candidate in candidates:
        if (
            candidate.cohesion >= cohesion
            and fits_patterns(candidate.text.lower().split())
            and not is_only_stop_words(candidate)
            and not is_fragment(candidate)
            and not only_opens_sentences(candidate.text)
        ):
            yield candidate


def nested(scores: Mapping[str, ExpressionScore]) -> set[str]:
    """Substrings and superstrings of a less compositional expression that means much the same."""
    dropped = set()
    for text, score in scores.items():
        for part in text.partition(" ")[2], text.rpartition(" ")[0]:
            if part in scores and similarity(score, scores[part]) >= SIMILAR:
                whole_wins = score.compositionality < scores[part].compositionality
                dropped.add(part if whole_wins else text)
    return dropped
