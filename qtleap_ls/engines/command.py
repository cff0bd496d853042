"""A shell command as an engine: a line in, a line out.

It may answer at once, lag, or read everything first, so feeding and reading are separate threads.
"""

import os
import re
import shutil
import signal
import subprocess
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Self, cast

from ..core.document import Languages
from ..core.errors import EngineError, InputError
from ..core.files import BOM, MAX_ANSWER_LENGTH, MachineFile, chunks_of
from .base import Capabilities, LineEngine
from .transcript import Transcript

Events = SimpleQueue[tuple[str, Any]]

# These are written, and not read.
_REDIRECTED = re.compile(r"""(?:>+\s*|\btee\s+(?:-a\s+)?)(?:'[^']*'|"[^"]*"|[^\s"';|&<>()]+)""")
_WORD = re.compile(r"""'([^']+)'|"([^"]+)"|([^\s"'=;|&<>()`]+)""")


class CommandEngine(LineEngine):
    """Each call starts the command anew. `timeout` is the seconds for which it may stay silent."""

    capabilities = Capabilities(slow_to_start=True)

    def __init__(self, command: str, timeout: float | None = None) -> None:
        self.command, self.timeout = command, timeout

    @classmethod
    def load(cls, name: str, languages: Languages, timeout: float | None) -> Self:
        return cls(name, timeout)

    @classmethod
    def files(cls, name: str) -> Iterator[str]:
        """The command itself if it is a file; or else the programs and files among its words."""
        if os.path.isfile(name):
            yield name
            return
        for quoted, double_quoted, bare in _WORD.findall(_REDIRECTED.sub(" ", name)):
            word = os.path.expanduser(os.path.expandvars(quoted or double_quoted or bare))
            if found := word if os.path.isfile(word) else shutil.which(word):
                yield MachineFile(found)
            elif not bare:
                yield from map(MachineFile, cls.files(quoted or double_quoted))

    def __call__(self, lines: list[str]) -> list[str]:
        process = Process(self, SimpleQueue())
        answers: list[str] = []
        try:
            process.send(lines)
            process.close_input()
            while process.running:
                event, value = process.next_event()
                answers += value if event == "answers" else ()
        finally:
            process.stop()
        return answers


class Process:
    """One run of a command. It starts with the first line that it is sent.

    Its output comes as "answers" events. Callers may put events of their own in the same queue,
    and so wait for both at once. `record` gives a transcript to write, when the command starts.
    """

    def __init__(
        self,
        engine: CommandEngine,
        events: Events,
        record: Callable[[], Transcript | None] = lambda: None,
    ) -> None:
        self.running = False
        self.stop: Callable[[], object] = lambda: None
        self._engine, self._events, self._record = engine, events, record
        self._transcript: Transcript | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[tuple[list[str], Callable[[], None]] | None] = SimpleQueue()
        self._sent = self._answered = 0

    def send(self, lines: list[str], then: Callable[[], None] = lambda: None) -> None:
        """Queue lines for the command, and call `then` once it has taken them."""
        if not lines:
            then()
            return
        if self._child is None:
            self._start()
        self._sent += len(lines)
        if not self.running:
            raise self._miscount()
        self._outbox.put((lines, then))

    def close_input(self) -> None:
        self._outbox.put(None)

    def next_event(self) -> tuple[str, Any]:
        """Wait for an event. A failure of the command, or an "error" event, is raised."""
        timeout = self._engine.timeout if self.running else None
        try:
            event, value = self._events.get(timeout=timeout)
        except Empty:
            assert self._child
            if self._answered == self._sent and not _pipe(self._child.stdin).closed:
                return "idle", None
            raise _failure(f"was silent for {timeout:g} s; raise the timeout") from None
        if event == "error":
            raise value
        if event == "answers":
            self._answered += len(value)
            if self._answered > self._sent:
                raise self._miscount()
        elif event == "output ended":
            self._check_exit()
        return event, value

    def _check_exit(self) -> None:
        assert self._child
        status = self._child.wait()
        self.running = False
        self.stop()
        if status:
            how = f"exit status {status}" if status > 0 else f"signal {-status}"
            raise _failure(f"failed with {how} after {self._answered:,} lines")
        if self._answered != self._sent:
            raise self._miscount()
        if self._transcript:
            self._transcript.complete()

    def _start(self) -> None:
        pipe, transcript = subprocess.PIPE, self._record()
        self._transcript = transcript
        # Its own process group, so that every program of a shell pipeline can be stopped.
        child = subprocess.Popen(
            self._engine.command, shell=True, stdin=pipe, stdout=pipe, start_new_session=True
        )
        self._child, self.running = child, True
        self.stop = weakref.finalize(self, _stop, child, self._outbox)
        Thread(
            target=_feed, args=(_pipe(child.stdin), self._outbox, transcript), daemon=True
        ).start()
        Thread(target=_reap, args=(child, _guard(child)), daemon=True).start()
        relay(_read(child, transcript), self._events, "answers", "output ended")

    def _miscount(self) -> EngineError:
        counts = f"gave {self._answered:,} lines for {self._sent:,}"
        return _failure(f"{counts}, and must give a line for a line")


def _failure(what: str) -> EngineError:
    # The command is not quoted, since it may hold a key.
    return EngineError(f"the engine {what}; discard the output")


def relay(items: Iterator[Any], events: Events, each: str, last: str) -> None:
    """Turn what an iterator yields or raises into events, from a thread of its own."""

    def run() -> None:
        try:
            for item in items:
                events.put((each, item))
            events.put((last, None))
        except BaseException as error:
            events.put(("error", error))

    Thread(target=run, daemon=True).start()


def _feed(pipe: BufferedIOBase, outbox: SimpleQueue[Any], transcript: Transcript | None) -> None:
    # A command that stops reading is found out by its exit status or its count of lines.
    with suppress(BrokenPipeError), pipe:
        for lines, then in iter(outbox.get, None):
            data = "\n".join([*lines, ""]).encode()
            if transcript:
                transcript.add_sent(data)
            pipe.write(data)
            pipe.flush()
            then()


def _read(child: subprocess.Popen[bytes], transcript: Transcript | None) -> Iterator[list[str]]:
    try:
        with _pipe(child.stdout) as pipe:
            for chunk in chunks_of(pipe, "the engine's output", MAX_ANSWER_LENGTH):
                chunk = chunk.removeprefix(BOM)
                if transcript:
                    transcript.add_answered(chunk)
                yield chunk.removesuffix("\n").split("\n")
    except InputError as error:
        raise EngineError(str(error)) from error
    child.wait()


def _guard(child: subprocess.Popen[bytes]) -> subprocess.Popen[bytes] | None:
    """A shell that kills the command once its input closes, as it does if we are killed."""
    if os.name != "posix":
        return None
    script, nowhere = f"read line; kill -s KILL -- -{child.pid}", subprocess.DEVNULL
    return subprocess.Popen(
        script, shell=True, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, process_group=0
    )


def _reap(child: subprocess.Popen[bytes], guard: subprocess.Popen[bytes] | None) -> None:
    """Once the command exits, kill its background processes, which would hold its output open."""
    child.wait()
    _kill(child)
    if guard:
        guard.kill()
        guard.communicate()


def _stop(child: subprocess.Popen[bytes], outbox: SimpleQueue[Any]) -> None:
    _kill(child)
    child.wait()
    outbox.put(None)


def _kill(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL) if os.name == "posix" else child.kill()


def _pipe(stream: object) -> BufferedIOBase:
    return cast(BufferedIOBase, stream)
