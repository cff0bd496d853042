"""Pairing the words of a sentence with those of its translation when no alignment says how."""

from collections.abc import Callable, Iterable, Sequence

from ..tree import Word

Likeness = Callable[[Word, Word], float]

_LONGEST_SENTENCE = 200  # words; beyond it, only an alignment is believed
_CLOSE = 0.5  # a candidate that scores within this of the best may be the right one


def opposite_sentences(source: Sequence[Word], target: Sequence[Word]) -> dict[Word, list[Word]]:
    """For each source word, the words of its sentence's translation, if sentences pair off."""
    for split in (_at_full_stops, _as_parsed):
        sources, targets = split(source), split(target)
        if len(sources) == len(targets):
            return {
                word: theirs
                for ours, theirs in zip(sources, targets, strict=True)
                if max(len(ours), len(theirs)) <= _LONGEST_SENTENCE
                for word in ours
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
    sources: Sequence[Word], targets: Sequence[Word], likeness: Likeness, at_least: float
) -> dict[Word, Word]:
    """Pair words one to one, the likest first; repeated words pair in order."""
    scored = [(likeness(ours, theirs), ours, theirs) for ours in sources for theirs in targets]
    pairs: dict[Word, Word] = {}
    for score, ours, theirs in sorted(scored, key=lambda item: -item[0]):
        if score >= at_least and ours not in pairs and theirs not in pairs.values():
            pairs[ours] = theirs
    return pairs


def contenders(
    word: Word, pairs: dict[Word, Word], targets: Sequence[Word], likeness: Likeness
) -> list[Word]:
    """A word's match, and then the unmatched words that are nearly as like it."""
    if word not in pairs:
        return []
    bar = likeness(word, pairs[word]) - _CLOSE
    spare = [target for target in targets if target not in pairs.values()]
    return [pairs[word], *(target for target in spare if likeness(word, target) >= bar)]


def same_role(source: Word, target: Word) -> float:
    """1 for the same role in the clause, 0.5 for one that languages often swap or none at all."""
    roles = {role(source), role(target)}
    return 1 if len(roles) == 1 else 0.5 if roles == {"obj", "obl"} or "" in roles else 0


def role(word: Word) -> str:
    relation = word.first_conjunct.relation
    return {"expl": "nsubj", "iobj": "obl", "nmod": "obl", "det": "obl"}.get(relation, relation)


def distance(source: Word, sources: Sequence[Word], target: Word, targets: Sequence[Word]) -> float:
    """How far apart two words stand in their lists, from 0 to 1."""
    ours = (sources.index(source) + 0.5) / len(sources)
    return abs(ours - (targets.index(target) + 0.5) / len(targets))
