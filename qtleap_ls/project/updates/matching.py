"""Finding the equal items of two lists, though some have moved and some occur several times."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

Keys = Sequence[Hashable]
Pairs = dict[int, int]  # from an index of the new list to one of the old


def match(old: Keys, new: Keys, may_stand_alone: Callable[[int], bool] = lambda _: True) -> Pairs:
    """Of several equal items, each is paired with the one that has the same neighbours.

    The longest common runs come first. Last come the equal items that no neighbour tells apart,
    in their order, if the new one `may_stand_alone`.
    """
    pairs: Pairs = {}
    taken: set[int] = set()
    for length, old_start, new_start in sorted(_runs(old, new), key=lambda run: -run[0]):
        for step in range(length):
            if new_start + step not in pairs and old_start + step not in taken:
                pairs[new_start + step] = old_start + step
                taken.add(old_start + step)

    def pair_rest(old_keys: Keys, new_keys: Keys, allowed: Callable[[int], bool]) -> None:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at, key in enumerate(old_keys):
            if at not in taken:
                waiting[key].append(at)
        for at, key in enumerate(new_keys):
            if at not in pairs and waiting.get(key) and allowed(at):
                pairs[at] = waiting[key].popleft()
                taken.add(pairs[at])

    if len(pairs) < min(len(old), len(new)):
        old_sides, new_sides = _between(old, {at: at for at in taken}), _between(new, pairs)
        for side in slice(0, 3), slice(0, 2), slice(1, 3):
            pair_rest([s[side] for s in old_sides], [s[side] for s in new_sides], lambda _: True)
        pair_rest(old, new, may_stand_alone)
    return pairs


def in_order(pairs: Pairs) -> Pairs:
    """The most pairs that have the same order in both lists. The others have moved."""
    ends: list[int] = []  # for each length of a rising chain, the one that ends lowest
    before: dict[int, int | None] = {}
    for at in sorted(pairs):
        length = bisect_left(ends, pairs[at], key=pairs.__getitem__)
        before[at] = ends[length - 1] if length else None
        ends[length : length + 1] = [at]
    chain, last = [], ends[-1] if ends else None
    while last is not None:
        chain.append(last)
        last = before[last]
    return {at: pairs[at] for at in reversed(chain)}


def _runs(old: Keys, new: Keys) -> Iterator[tuple[int, int, int]]:
    """The common runs at the two ends, and around each item that both lists have just once."""
    counts = Counter(old), Counter(new)
    places = {key: at for at, key in enumerate(old) if counts[0][key] == 1 == counts[1][key]}
    seeds = [(places[key], at) for at, key in enumerate(new) if key in places]
    reached: dict[int, int] = {}  # for each shift between the lists, where its last run ended
    for i, j in (0, 0), *seeds, (len(old), len(new)):
        if reached.get(i - j, -1) > j:
            continue
        back = ahead = 0
        while back < min(i, j) and old[i - back - 1] == new[j - back - 1]:
            back += 1
        while ahead < min(len(old) - i, len(new) - j) and old[i + ahead] == new[j + ahead]:
            ahead += 1
        reached[i - j] = j + ahead
        yield back + ahead, i - back, j - back


def _between(keys: Keys, paired: Pairs) -> list[tuple[Hashable, ...]]:
    """Each key, between the old indices of the nearest paired items before and after it."""

    def nearest(indices: range) -> list[int]:
        last = -1
        return [last := paired.get(at, last) for at in indices]

    indices = range(len(keys))
    return list(zip(nearest(indices), keys, reversed(nearest(indices[::-1])), strict=True))
