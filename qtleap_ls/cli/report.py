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
        self._untranslated = 0
        self._first_untranslated = ""

    def add(
        self, line: int, problems: Iterable[Problem], file: str = "", language: str = ""
    ) -> None:
        named = {"language": language, "file": file}
        place = {name: value for name, value in named.items() if value} | {"line": line}
        guess = untranslated = None
        for problem in problems:
            if self._file:
                fields = {name: getattr(problem, name) for name in _FIELDS}
                self._file.write(msgspec.json.encode(place | fields) + b"\n")
            guess = guess or (problem if problem.guess else None)
            untranslated = problem if problem.code == "untranslated" else untranslated
        if guess:
            self._guessed += 1
            self._first = self._first or _describe(guess, line, file)
        if untranslated:
            self._untranslated += 1
            first = self._first_untranslated or _describe(untranslated, line, file)
            self._first_untranslated = first

    def fail_if_untranslated(self) -> None:
        """Call this once the output is written, so that the exit status shows what it lacks."""
        if count := self._untranslated:
            segments = "1 segment is" if count == 1 else f"{count:,} segments are"
            is_told = self._first_untranslated == self._first  # by the summary
            first = "" if is_told else f" ({self._first_untranslated})"
            fix = "the rest is written, and the next run asks again"
            raise EngineError(f"{segments} not translated{first}; {fix}")

    def summary(self) -> str:
        if not self._guessed:
            return ""
        lines = "1 line" if self._guessed == 1 else f"{self._guessed:,} lines"
        hint = "" if self._file else "; --report FILE lists all"
        return f"{lines} needed a guess ({self._first}){hint}"


def _describe(problem: Problem, line: int, file: str) -> str:
    where = f"{file}, line {line}" if file else f"line {line}"
    span = f"{problem.span!r:.60} " if problem.span else ""
    return f"{where}: {span}{problem.what}"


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
