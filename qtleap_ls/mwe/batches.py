"""Sorting candidates into batches within which none overlap (D5.7 section 6.2).

`red tape` and `tape drive` go to different batches, so `red tape drive` can be merged in only one
way for each batch.
"""

from collections.abc import Iterable

BATCHES = 10


class _DisjointBatch:
    def __init__(self) -> None:
        self.expressions: list[str] = []
        self._prefixes: set[tuple[str, ...]] = set()
        self._suffixes: set[tuple[str, ...]] = set()

    def try_add(self, expression: str) -> bool:
        """Add an expression unless it overlaps one that is here."""
        words = tuple(expression.split())
        prefixes = {words[:at] for at in range(1, len(words) + 1)}
        suffixes = {words[at:] for at in range(len(words))}
        # With three words at most, one that lies inside another is a prefix or a suffix of it.
        if prefixes & self._suffixes or suffixes & self._prefixes:
            return False
        self.expressions.append(expression)
        self._prefixes |= prefixes
        self._suffixes |= suffixes
        return True


def sort_into_batches(expressions: Iterable[str], count: int = BATCHES) -> list[list[str]]:
    """Give each expression, in order, to the first batch that it fits, or else drop it."""
    batches = [_DisjointBatch() for _ in range(count)]
    for expression in expressions:
        any(batch.try_add(expression) for batch in batches)
    return [batch.expressions for batch in batches if batch.expressions]
