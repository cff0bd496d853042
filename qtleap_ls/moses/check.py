"""Checking factored files for all that Moses would refuse, misread or silently change."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.files import BOM, StrPath, display_name, read_chunks
from ..core.progress import track
from .escape import CONTROLS, ESCAPES
from .factors import MOSES_MAX_FACTORS, Factors

_FORBIDDEN = re.compile(rf"[<>\[\]\s{CONTROLS}]")
_MARKUP = re.compile(r'<(term|ne)(?: \w+="[^"<>]*")+>([^<>]+)</\1>')


class Fault(NamedTuple):
    file: str
    line: int
    token: int  # counted from 1; 0 for a fault of the whole line
    cause: str

    def __str__(self) -> str:
        numbers = {"line": self.line, "token": self.token}
        place = "".join(f", {unit} {number}" for unit, number in numbers.items() if number)
        return f"{self.file}{place}: {self.cause}"


class FileCheck:
    """The faults of one file. Once they are read, it knows the file's `lines` and `width`.

    `width` is the number of factors; by default, as many as the first token has.
    """

    def __init__(self, path: StrPath, width: int = 0, allow_empty: bool = True) -> None:
        self.path, self.name = path, display_name(path)
        self.width, self.allow_empty = width, allow_empty
        self.lines = 0

    def __iter__(self) -> Iterator[Fault]:
        for chunk in track(read_chunks(self.path), "lines checked", lambda c: c.count("\n")):
            for line in chunk.removesuffix("\n").split("\n"):
                self.lines += 1
                for token, cause in self._line_faults(line):
                    yield Fault(self.name, self.lines, token, cause)
            if not chunk.endswith("\n"):
                yield Fault(self.name, self.lines, 0, "Moses drops a last line with no line feed")

    def _line_faults(self, line: str) -> Iterator[tuple[int, str]]:
        if line.startswith(BOM):
            yield 0, "Moses reads a BOM as part of a word; save the file without one"
        if line.endswith("\r"):
            yield 0, "Moses reads CR as part of a word; save the file with LF line endings"
        line = line.removeprefix(BOM).removesuffix("\r")
        if not line:
            if not self.allow_empty:
                yield 0, "the line is empty; drop the pair from both sides"
            return
        tokens = (_MARKUP.sub(r"\2", line) if "<" in line else line).split(" ")
        if not self.width:
            self.width = next((token.count("|") + 1 for token in tokens if token), 0)
            if self.width > MOSES_MAX_FACTORS:
                limit = f"a default build of Moses takes {MOSES_MAX_FACTORS} factors"
                yield 1, f"{limit}, and this has {self.width}; list them in --factors if yours can"
        for at, token in enumerate(tokens, 1):
            if cause := self._token_fault(token):
                yield at, cause

    def _token_fault(self, token: str) -> str:
        if not token:
            return "a space too many; part tokens with single spaces"
        factors = token.split("|")
        if found := _FORBIDDEN.search(token):
            if found[0] in ESCAPES:
                return f"{token[:60]!r} holds {found[0]}; write it as {ESCAPES[found[0]]}"
            return f"{token[:60]!r} holds U+{ord(found[0]):04X}, a space or control; remove it"
        if "" in factors:
            return f"{token[:60]!r} has an empty factor; fill it, and write a | in text as &#124;"
        if len(factors) != self.width:
            found_width = f"{len(factors)} factor{'s' * (len(factors) > 1)}"
            return f"{token[:60]!r} has {found_width}, not {self.width}; give each token as many"
        return ""


def corpus_checks(paths: Sequence[StrPath], factors: Sequence[str | None]) -> list[FileCheck]:
    """A check for each file, given its factors if known. A parallel corpus has no empty line."""
    return [
        FileCheck(path, len(Factors(listing)) if listing else 0, allow_empty=len(paths) == 1)
        for path, listing in zip(paths, factors, strict=False)
    ]


def check_files(checks: Sequence[FileCheck]) -> Iterator[Fault]:
    """The faults of one file, or of the two sides of a corpus."""
    for check in checks:
        yield from check
    first, last = checks[0], checks[-1]
    if first.lines != last.lines:
        counts = f"it has {first.lines:,} lines and {last.name} has {last.lines:,}"
        yield Fault(first.name, 0, 0, f"{counts}; they must match line for line")
