"""The endings that translators change, which give a word the forms that agreement may need."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator

from rapidfuzz.distance import Prefix

from ..text.tokens import is_word
from .corpus import Corpus

Endings = dict[str, dict[str, float]]  # the probability that one ending becomes another

_SHORTEST_STEM, _LONGEST_ENDING = 3, 4
_LEAST_WORDS = 3  # that must have changed in the same way
_FORMS_KEPT = 4


def learn_endings(corpus: Corpus) -> Endings:
    left, right = corpus.draft_links
    numbers = corpus.draft.words[left].tolist(), corpus.reference.words[right].tolist()
    changes: dict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for pair in sorted(set(zip(*numbers, strict=True))):
        old, new = (corpus.vocabulary.words[number] for number in pair)
        stem = Prefix.similarity(old, new)
        if is_word(old) and stem >= max(_SHORTEST_STEM, max(len(old), len(new)) - _LONGEST_ENDING):
            totals.update(ending for _, ending in _splits(old))
            changes[old[stem:]][new[stem:]] += old != new
    return {
        old: {new: count / totals[old] for new, count in counts.items() if count >= _LEAST_WORDS}
        for old, counts in changes.items()
        if max(counts.values()) >= _LEAST_WORDS
    }


def other_forms(word: str, endings: Endings, known: Container[str]) -> list[tuple[float, str]]:
    """The likeliest known words that differ from this one by a learned change of its ending."""
    forms = [
        (probability, stem + new)
        for stem, old in _splits(word)
        for new, probability in endings.get(old, {}).items()
        if stem + new in known
    ]
    return sorted(forms, reverse=True)[:_FORMS_KEPT]


def _splits(word: str) -> Iterator[tuple[str, str]]:
    for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
        yield word[:cut], word[cut:]
