"""Feeding an engine a sentence at a time, since many drop all but one of a line's sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .sentences import split_sentences


class Sentences:
    """A line cut into `pieces`, and the way to join their translations."""

    def __init__(self, line: str, language: str) -> None:
        bounds = split_sentences(line, language)
        self.pieces = [line[start:end] for start, end in bounds]
        self._gaps = [line[end:start] for (_, end), (start, _) in pairwise(bounds)]

    def join(self, translations: Sequence[str]) -> str:
        """The whole translation; if a sentence has none, the line has none."""
        if not all(translations):
            return ""
        return "".join(self._weave(translations))

    def _weave(self, translations: Sequence[str]) -> Iterator[str]:
        yield from translations[:1]
        for gap, (previous, translation) in zip(self._gaps, pairwise(translations), strict=True):
            # Chinese and Japanese leave no gap, but their translations may need one.
            yield gap or " " * previous[-1].isascii()
            yield translation
