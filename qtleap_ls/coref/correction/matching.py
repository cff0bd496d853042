"""Pairing the words of a sentence with those of its translation when there is no word alignment."""

from collections.abc import Callable, Iterable, Sequence

from ..tree import Word

Similarity = Callable[[Word, Word], float]

_LONGEST_SENTENCE = 200  # words; beyond it, only a word alignment is used
_MARGIN = 0.5  # a candidate that scores within this of the best may be the right one


def align_sentences(source: Sequence[Word], target: Sequence[Word]) -> dict[Word, list[Word]]:
    """For each source word, its sentence's translation; none if the sentence counts differ."""
    for split in (_at_full_stops, _as_parsed):
        sources, targets = split(source), split(target)
        if len(sources) == len(targets):
            return {
                word: translation
                for sentence, translation in zip(sources, targets, strict=True)
                if max(len(sentence), len(translation)) <= _LONGEST_SENTENCE
                for word in sentence
            }
    return {}


def _at_full_stops(words: Iterable[Word]) -> list[list[Word]]:
    found: list[list[Word]] = [[]]
    for word in words:
        found[-1].append(word)
        if word.form in (".", "?", "!"):
            found.append([])
    return list(filter(None, found))


def _as_parsed(words: Iterable[Word]) -> list[list[Word]]:
    return [word.sentence for word in words if word.position == 0]


def match(
    sources: Sequence[Word], targets: Sequence[Word], similarity: Similarity, at_least: float
) -> dict[Word, Word]:
    """Pair words one to one, the most similar first; repeated words pair in order."""
    scored = [
        (similarity(source, target), source, target) for source in sources for target in targets
    ]
    pairs: dict[Word, Word] = {}
    for score, source, target in sorted(scored, key=lambda item: -item[0]):
        if score >= at_least and source not in pairs and target not in pairs.values():
            pairs[source] = target
    return pairs


def candidates_for(
    word: Word, pairs: dict[Word, Word], targets: Sequence[Word], similarity: Similarity
) -> list[Word]:
    """A word's match, and then the unmatched words that score nearly as well."""
    if word not in pairs:
        return []
    threshold = similarity(word, pairs[word]) - _MARGIN
    unmatched = [target for target in targets if target not in pairs.values()]
    return [pairs[word], *(target for target in unmatched if similarity(word, target) >= threshold)]


def same_role(source: Word, target: Word) -> float:
    """1 for the same role in the clause, 0.5 for object and oblique or for an unknown role."""
    roles = {role(source), role(target)}
    return 1 if len(roles) == 1 else 0.5 if roles == {"obj", "obl"} or "" in roles else 0


def role(word: Word) -> str:
    relation = word.first_conjunct.relation
    return {"expl": "nsubj", "iobj": "obl", "nmod": "obl", "det": "obl"}.get(relation, relation)


def distance(source: Word, sources: Sequence[Word], target: Word, targets: Sequence[Word]) -> float:
    """How far apart two words stand in their lists, from 0 to 1."""
    position = (sources.index(source) + 0.5) / len(sources)
    return abs(position - (targets.index(target) + 0.5) / len(targets))
