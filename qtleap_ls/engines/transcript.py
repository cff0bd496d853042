"""What one start of a shell command was sent and has answered, as two files that only grow.

That costs next to nothing, so pairing the lines is left to the rare run that resumes. A command
that was stopped has not shown that it gave a line for a line, so that run checks it first.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from .store import has_words, warning_on_failure

SENT, ANSWERED, COMPLETE = ".sent", ".answered", ".complete"
_LINES_COMPARED = 8
_MIN_SIMILARITY = 50

Pair = tuple[str, str]  # a line and its answer
Ask = Callable[[list[str]], list[str]]


class Transcript:
    """Two threads write it, a file each. It ends at `limit` bytes, or at the first failure."""

    def __init__(self, folder: Path, limit: int, on_first_answer: Callable[[], None]) -> None:
        self._path, self._bytes_left = folder / f"{time.time_ns()}-{os.urandom(4).hex()}", limit
        self._on_first_answer: Callable[[], None] | None = on_first_answer
        self._has_ended = False
        for suffix in SENT, ANSWERED:
            self._path.with_suffix(suffix).touch(0o600)

    def add_sent(self, data: bytes) -> None:
        self._append(SENT, data)

    def add_answered(self, text: str) -> None:
        if self._on_first_answer:
            self._on_first_answer()
            self._on_first_answer = None
        self._append(ANSWERED, text.encode())

    def complete(self) -> None:
        """Note that the command ended well, with a line for each line."""
        with suppress(OSError):
            self._path.with_suffix(COMPLETE).touch(0o600)

    def _append(self, suffix: str, data: bytes) -> None:
        """A file is never made again: with a gap, or without its start, its lines are shifted."""
        self._bytes_left -= len(data)
        if self._bytes_left >= 0 and not self._has_ended:
            # It is gone if the run was dropped, or if a like run has taken it up.
            with warning_on_failure(), suppress(FileNotFoundError):
                with open(self._path.with_suffix(suffix), "r+b") as file:
                    file.seek(0, os.SEEK_END)
                    file.write(data)
                return
        self._has_ended = True


def read_pairs(path: Path) -> Iterator[Pair]:
    """The lines that got a whole answer with words, each with that answer."""
    with open(path.with_suffix(SENT), "rb") as sent, open(path, "rb") as answered:
        for pair in zip(sent, answered, strict=False):
            line, answer = (side.decode(errors="replace") for side in pair)
            if line[-1] == answer[-1] == "\n" and has_words(answer):
                yield line[:-1], answer[:-1]


def is_complete(path: Path) -> bool:
    return path.with_suffix(COMPLETE).exists()


def last_pairs(path: Path) -> list[Pair]:
    return list(deque(read_pairs(path), _LINES_COMPARED))


def ask_again(ends: list[list[Pair]], ask: Ask) -> dict[Pair, str] | None:
    """New answers for the last pairs of transcripts; None if those before cannot be trusted.

    A line that was dropped or added shifts all later answers, so the last one tells. So it does
    if the command now reaches another model.
    """
    corrected: dict[Pair, str] = {}
    for end, again in zip(ends, ask([end[-1][0] for end in ends]), strict=True):
        if again == end[-1][1]:
            continue
        lines, saved = map(list, zip(*end, strict=True))
        fresh = ask(lines)
        # The last may be an error message; and a model that samples never says the same twice.
        is_same = _is_majority(list(map(str.__eq__, fresh, saved)))
        if not (is_same or (_is_majority(_in_step(fresh, saved)) and ask(lines) != fresh)):
            return None
        corrected.update(zip(end, fresh, strict=True))
    return corrected


def _in_step(fresh: list[str], saved: list[str]) -> list[bool]:
    """Whether each new answer is like the saved one for its line, and more so than any other."""
    from rapidfuzz.fuzz import ratio

    scores = ([ratio(answer, other) for other in saved] for answer in fresh)
    return [row.pop(at) > max([_MIN_SIMILARITY, *row]) for at, row in enumerate(scores)]


def _is_majority(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)
