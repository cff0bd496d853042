"""Aligning two versions of a page, whose units may have been edited, split, joined or moved."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby, pairwise
from math import fsum
from typing import NamedTuple

from .matching import Keys, Pairs, in_order, match
from .records import Unit

Grams = frozenset[str]

ALIKE = 0.3  # the similarity above which a unit is surely an edit of another
_MOST_PARTS = 8  # that a unit may be split into
_MOST_COMPARISONS = 400_000
_SAMPLE = 400  # units, in which trigrams are counted
_CACHED = 2000  # sets of trigrams, each of some kilobytes
_BAND = 12  # how far an alignment may stray from the diagonal


class Link(NamedTuple):
    """Old units, and the new ones that they have become. Either side may be empty.

    It is `unsure` if its place alone speaks for it, and units were added or deleted beside it.
    """

    old: list[int]
    new: list[int]
    similarity: float = 0
    is_equal: bool = False
    moved: bool = False
    unsure: bool = False


def align(old: list[Unit], new: list[Unit], old_keys: Keys, new_keys: Keys) -> list[Link]:
    """Links that have each unit once. Units are equal if their keys are."""
    equal = match(old_keys, new_keys, lambda at: new[at].is_prose)
    compare = _Comparison(old, new)
    taken = set(equal.values())
    alike = compare.likest(
        [at for at, unit in enumerate(old) if at not in taken and unit.is_prose],
        [at for at, unit in enumerate(new) if at not in equal and unit.is_prose],
    )
    anchors = in_order(equal)
    ordered = in_order(anchors | alike) if alike else anchors
    pairs = equal | {j: i for j, i in alike.items() if j not in ordered}
    anchors = {j: i for j, i in ordered.items() if j in equal}
    links = [Link([i], [j], 1, j in equal, j not in anchors) for j, i in pairs.items()]
    taken = set(pairs.values())
    for (j0, i0), (j1, i1) in pairwise([(-1, -1), *anchors.items(), (len(new), len(old))]):
        if i1 - i0 > 1 or j1 - j0 > 1:
            left = [i for i in range(i0 + 1, i1) if i not in taken]
            right = [j for j in range(j0 + 1, j1) if j not in pairs]
            links += _with_doubts(compare.link(left, right), old, new)
    return links


def similarity(one: str, other: str) -> float:
    """From 0 to 1, by their letter trigrams."""
    first, second = _grams(one), _grams(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _grams(text: str) -> Grams:
    words = (f" {word} " for word in text.casefold().split())
    return frozenset(word[at : at + 3] for word in words for at in range(len(word) - 2))


class _Comparison:
    """Units are compared by their letter trigrams. One counts the less, the more units have it."""

    def __init__(self, old: list[Unit], new: list[Unit]) -> None:
        self._old, self._new = old, new
        self._old_grams = lru_cache(_CACHED)(lambda at: _grams(old[at].words))
        self._new_grams = lru_cache(_CACHED)(lambda at: _grams(new[at].words))
        self._weigh_whole = lru_cache(2 * _CACHED)(self._weigh)

    @cached_property
    def _weights(self) -> dict[str, float]:
        counts: Counter[str] = Counter()
        for side in self._old, self._new:
            texts = {unit.words for unit in side[:: len(side) // _SAMPLE + 1]}
            counts |= Counter(gram for text in texts for gram in _grams(text))
        return defaultdict(lambda: 1.0, {gram: 1 / count for gram, count in counts.items()})

    def _weigh(self, grams: Grams) -> float:
        return fsum(map(self._weights.__getitem__, grams))

    def _likeness(self, one: Grams, other: Grams) -> float:
        total = self._weigh_whole(one) + self._weigh_whole(other)
        return 2 * self._weigh(one & other) / (total or 1)

    def likest(self, left: list[int], right: list[int]) -> Pairs:
        """The units that are much more like each other than like any other."""
        if not left or len(left) * len(right) > _MOST_COMPARISONS:
            return {}
        old = list(map(self._old_grams, left if right else ()))
        rows = [
            [self._likeness(one, other) for one in old] for other in map(self._new_grams, right)
        ]
        columns = [sorted([0, *column])[-2:] for column in zip(*rows, strict=True)]
        pairs = {}
        for j, row in zip(right, rows, strict=True):
            second, best = sorted([0, *row])[-2:]
            at = row.index(best)
            if best >= max(ALIKE, second + 0.1, columns[at][0] + 0.1):
                pairs[j] = left[at]
        return pairs

    def link(self, left: list[int], right: list[int]) -> list[Link]:
        """The best links that keep the order of both sides."""
        below, above = max(0, len(left) - len(right)), max(0, len(right) - len(left))
        cells = min(len(left), len(right)) * (below + above + 2 * _BAND)
        if not (left and right) or (cells > _MOST_COMPARISONS and below + above > _BAND):
            links = [Link([i], [j]) for i, j in zip(left, right, strict=False)]
            links += [Link([i], []) for i in left[len(right) :]]
            return links + [Link([], [j]) for j in right[len(left) :]]
        best = {(0, 0): (0.0, Link([], []))}
        for a in range(len(left) + 1):
            for b in range(max(0, a - below - _BAND), min(len(right), a + above + _BAND) + 1):
                ways = (
                    (best[before][0] + score, link)
                    for score, link in self._last_links(left, right, a, b)
                    if (before := (a - len(link.old), b - len(link.new))) in best
                )
                best[a, b] = max(ways, key=lambda way: way[0], default=best[0, 0])
        links, a, b = [], len(left), len(right)
        while a or b:
            links.append(link := best[a, b][1])
            a, b = a - len(link.old), b - len(link.new)
        return links[::-1]

    def _last_links(
        self, left: list[int], right: list[int], a: int, b: int
    ) -> Iterator[tuple[float, Link]]:
        """Each link that can end after `a` units on the left and `b` on the right, scored."""
        if b:
            yield 0, Link([], [right[b - 1]])
        if a:
            yield 0, Link([left[a - 1]], [])
        if not (a and b):
            return
        i, j = left[a - 1], right[b - 1]
        one, other = self._old_grams(i), self._new_grams(j)
        yield self._scored([i], [j], self._likeness(one, other))
        if self._old[i].is_prose and self._new[j].is_prose:
            parts = (self._new_grams(right[at]) for at in range(b - 1, -1, -1))
            for count, likeness in self._joined(parts, one):
                yield self._scored([i], right[b - count : b], likeness)
            parts = (self._old_grams(left[at]) for at in range(a - 1, -1, -1))
            for count, likeness in self._joined(parts, other):
                yield self._scored(left[a - count : a], [j], likeness)

    def _scored(self, left: list[int], right: list[int], likeness: float) -> tuple[float, Link]:
        """One close likeness outweighs two vague ones. Length and markup decide where none is."""
        one, other = self._old[left[0]], self._new[right[0]]
        lengths = [
            sum(len(units[at].text) for at in side) + 20
            for units, side in ((self._old, left), (self._new, right))
        ]
        score = 2 * likeness**2 + likeness / 2 + 0.15 * min(lengths) / max(lengths)
        score += 0.15 * (one.head.strip() == other.head.strip())
        is_possible = one.is_prose == other.is_prose or likeness >= 0.5
        return score if is_possible else -1, Link(left, right, likeness)

    def _joined(self, parts: Iterator[Grams], whole: Grams) -> Iterator[tuple[int, float]]:
        """For two parts, then three and so on, how like the whole they are, if each is in it."""
        union = next(parts)
        for count, part in zip(range(2, _MOST_PARTS + 1), parts, strict=False):
            for own in union - part, part - union:
                if not own or 2 * self._weigh(own & whole) < self._weigh(own):
                    return
            union |= part
            yield count, self._likeness(union, whole)


def _with_doubts(links: list[Link], old: list[Unit], new: list[Unit]) -> Iterator[Link]:
    for _, group in groupby(links, lambda link: link.similarity >= ALIKE):
        run = list(group)
        prose = [one for one in run if (old[one.old[0]] if one.old else new[one.new[0]]).is_prose]
        # Pairs alone are edits, and lone units alone are additions or deletions.
        unsure = len({bool(link.old and link.new) for link in prose}) > 1
        yield from (link._replace(unsure=unsure) for link in run)
