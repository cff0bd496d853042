"""What a block or an engine loads once for each pair of languages."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from .errors import ConfigError

T = TypeVar("T")


class PerPair(Generic[T]):
    """Calls `load(source, target)` on first use, and keeps the result. Threads may share it.

    `what` names the thing in an error, as in "a glossary".
    """

    def __init__(self, what: str, load: Callable[[str, str], T]) -> None:
        self._what, self._load = what, load
        self._loaded: dict[tuple[str, str], T] = {}
        self._lock = Lock()

    def __call__(self, source: str, target: str) -> T:
        if not target:
            raise ConfigError(f"{self._what} needs a target language; give one with -t")
        with self._lock:
            if (source, target) not in self._loaded:
                self._loaded[source, target] = self._load(source, target)
            return self._loaded[source, target]
