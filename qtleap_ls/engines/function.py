"""A Python function as an engine: a list of strings in, a list of strings out."""

from collections.abc import Callable, Iterable, Sequence

from ..core.errors import EngineError
from .base import LineEngine

LineFunction = Callable[[list[str]], Sequence[str]]


class FunctionEngine(LineEngine):
    def __init__(self, function: LineFunction) -> None:
        self._function = function

    def __call__(self, lines: list[str]) -> list[str]:
        returned = self._function(lines)
        answers = list(returned) if isinstance(returned, Iterable) else [returned]
        if isinstance(returned, str) or not all(isinstance(line, str) for line in answers):
            raise EngineError(f"the engine must return a list of strings, not {returned!r:.80}")
        return answers
