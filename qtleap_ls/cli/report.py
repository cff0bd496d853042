"""Telling the user what was repaired or guessed: a summary, a JSON Lines file, and --strict."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedIOBase

import msgspec

from ..core.document import Problem
from ..core.errors import EngineError
from ..core.files import open_output
from .base import tell

_FIELDS = ("span", "what", "guess", "code", "severity")


class Report:
    def __init__(self, file: BufferedIOBase | None) -> None:
        self._file = file
        self._guessed = 0
        self._first = ""

    def add(self, line: int, problems: Iterable[Problem], file: str = "") -> None:
        place = {"file": file, "line": line} if file else {"line": line}
        guess = None
        for problem in problems:
            if self._file:
                fields = {name: getattr(problem, name) for name in _FIELDS}
                self._file.write(msgspec.json.encode(place | fields) + b"\n")
            guess = guess or (problem if problem.guess else None)
        if guess:
            self._guessed += 1
            where = f"{file}, line {line}" if file else f"line {line}"
            span = f"{guess.span!r:.60} " if guess.span else ""
            self._first = self._first or f"{where}: {span}{guess.what}"

    def summary(self) -> str:
        if not self._guessed:
            return ""
        lines = "1 line" if self._guessed == 1 else f"{self._guessed:,} lines"
        hint = "" if self._file else "; --report FILE lists all"
        return f"{lines} needed a guess ({self._first}){hint}"


@contextmanager
def reporting(path: str | None, strict: bool) -> Iterator[Report]:
    """Collect problems. With `strict`, a guess is an error once the report is written."""
    with ExitStack() as stack:
        report = Report(stack.enter_context(open_output(path)) if path else None)
        yield report
    if summary := report.summary():
        if strict:
            raise EngineError(f"--strict: {summary}")
        tell(summary)
