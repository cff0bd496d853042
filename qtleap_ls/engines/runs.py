"""The answers of a run that has not ended, for an engine with no signature to cache them by.

Each run has a folder. It holds the answers of earlier attempts, the transcripts of a command, and
what its answers depended on.
"""

import os
import shutil
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from msgspec import DecodeError, Struct, json

from ..core.files import StrPath, fingerprint
from .base import Hypothesis
from .command import CommandEngine
from .store import (
    AnswerStore,
    answers_folder,
    create_private,
    digest,
    has_words,
    size_limit,
    warn,
    warning_on_failure,
)
from .transcript import ANSWERED, Pair, Transcript, ask_again, is_complete, last_pairs, read_pairs

DAYS_KEPT = 14
_LARGEST_READ = 1 << 20  # a larger file is known by its size and time
_LINES_AT_ONCE = 100_000
_MAX_REPEATS = 200  # of one line; the later ones get the last answer that is kept


class _Conditions(Struct):
    """What a command's answers depend on, and some of them by which to tell if it has changed."""

    files: dict[str, str]
    environment: str
    sample: list[Pair] = []


class UnfinishedRun:
    """`name` is the same for each attempt at one job, and for each of its workers."""

    def __init__(self, name: str) -> None:
        self._folder = answers_folder() / "runs" / digest(name).hex()
        self._conditions = self._folder / "conditions.json"
        self.store = AnswerStore(self._folder / "answers.sqlite")
        self._turns = Counter[bytes]()

    def resume(self, command: CommandEngine | None) -> None:
        """Keep what earlier attempts saved, as far as it can be trusted.

        It must come before any worker starts, since it takes up every transcript.
        """
        with warning_on_failure():
            _remove_abandoned(self._folder.parent)
            if command and self._folder.exists():
                try:
                    is_trusted = self._take_transcripts(command)
                except (FileNotFoundError, DecodeError):  # a power cut, or it has just ended
                    is_trusted = False
                if not is_trusted:
                    self.drop()
        if self.store.path.exists():
            warn("resuming with the answers that an unfinished run saved; --no-cache asks again")

    def find(self, lines: list[str]) -> list[list[Hypothesis]]:
        """A command's saved answer for each line, or none.

        A line that repeats gets its answers in turn, since they may depend on the lines before it.
        """
        if not self.store.path.exists():
            return [[]] * len(lines)
        found, answers = self.store.get(keys := list(map(digest, lines))), []
        for key in keys:
            turn = min(self._turns[key], _MAX_REPEATS - 1)
            answers.append(found.get(key, [])[turn : turn + 1])
            if answers[-1]:
                self._turns[key] += 1
        return answers

    def transcript(self, command: CommandEngine) -> Transcript | None:
        """For a start of the command that is about to happen."""
        paths = list(command.files(command.command))
        before = stamps(paths)

        def note_files() -> None:
            # A file that the command has changed by now is its log, and says nothing about it.
            read = dict(before.items() & stamps(paths).items())
            with suppress(OSError), open(self._conditions, "xb", opener=create_private) as file:
                file.write(json.encode(_Conditions(read, _environment())))

        with warning_on_failure():
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            return Transcript(self._folder, size_limit() - _size(self._folder), note_files)
        return None

    def drop(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _take_transcripts(self, command: CommandEngine) -> bool:
        before = json.decode(self._conditions.read_bytes(), type=_Conditions)
        if not stamps(before.files).items() <= before.files.items():
            return False
        paths = sorted(self._folder.glob(f"*{ANSWERED}"))
        sample = next(filter(None, map(last_pairs, reversed(paths))), before.sample)
        ends = [last_pairs(path) for path in paths if not is_complete(path)]
        # A variable may name another model, or only hold a new key.
        if before.environment != _environment() and sample not in ends:
            ends.append(sample)
        if (corrected := ask_again(list(filter(None, ends)), command)) is None:
            return False
        pairs = chain.from_iterable(map(read_pairs, paths))
        while some := list(islice(pairs, _LINES_AT_ONCE)):
            saved = self.store.get(keys := [digest(line) for line, _ in some])
            for key, pair in zip(keys, some, strict=True):
                if has_words(answer := corrected.get(pair, pair[1])):
                    saved.setdefault(key, []).append(Hypothesis(answer))
            self.store.put((key, answers[:_MAX_REPEATS]) for key, answers in saved.items())
        sample = [(pair[0], corrected.get(pair, pair[1])) for pair in sample]
        self._conditions.write_bytes(json.encode(_Conditions(before.files, _environment(), sample)))
        for path in paths:
            for file in self._folder.glob(f"{path.stem}.*"):
                file.unlink(missing_ok=True)
        return True


def stamps(paths: Iterable[StrPath]) -> dict[str, str]:
    """Something that changes with each file. One that is missing or empty has none."""
    found = {}
    for path in paths:
        with suppress(OSError):
            if (status := os.stat(path)).st_size > _LARGEST_READ or os.path.isdir(path):
                found[str(path)] = f"{status.st_size} {status.st_mtime_ns}"
            elif status.st_size:
                found[str(path)] = fingerprint([path])
    return found


def _environment() -> str:
    own = "_", "OLDPWD", "SHLVL"  # the shell's
    return digest(sorted(item for item in os.environ.items() if item[0] not in own)).hex()


def _size(folder: Path) -> int:
    size = 0
    with suppress(FileNotFoundError):
        for file in folder.iterdir():
            size += file.stat().st_size
    return size


def _remove_abandoned(runs: Path) -> None:
    """Remove the old ones, and then the oldest until the others fit the limit."""
    expired, total = time.time() - DAYS_KEPT * 24 * 3600, 0
    with suppress(FileNotFoundError):  # another run is doing the same
        for changed, folder in sorted(
            ((f.stat().st_mtime, f) for f in runs.iterdir()), reverse=True
        ):
            # The newest stays whatever its size, since it is the likeliest to be resumed.
            is_over = total > 0 and total + _size(folder) > size_limit()
            if changed < expired or is_over:
                shutil.rmtree(folder, ignore_errors=True)
            total += _size(folder)
