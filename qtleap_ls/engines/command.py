"""A shell command as an engine: a line in, a line out, started once for a whole stream.

It may answer at once, lag, or read everything first, so feeding and reading are separate threads.
Retries join the running stream; those that are left when the input ends get one further pass.
"""

import os
import signal
import subprocess
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import BufferedIOBase
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread
from typing import Any, Generic, TypeVar, cast

from ..core.errors import EngineError, InputError
from ..core.files import BOM, MAX_ANSWER_LENGTH, chunks_of
from ..translate.batching import Dialogue, Exchange

T = TypeVar("T")

Events = SimpleQueue[tuple[str, Any]]

_READ_AHEAD = 2


def run_command(
    command: str, dialogues: Iterable[Dialogue[T]], timeout: float | None = None
) -> Iterator[T]:
    """The result of each dialogue, in order, as soon as the command has answered it."""
    events: Events = SimpleQueue()
    room = Semaphore(_READ_AHEAD)

    def exchanges() -> Iterator[Exchange[T]]:
        for dialogue in dialogues:
            yield Exchange(dialogue)
            room.acquire()

    _relay(exchanges(), events, "exchange", "input ended")
    unfinished: deque[Exchange[T]] = deque()
    engine = _Process[T](command, events)
    input_open = True
    try:
        while input_open or unfinished or engine.running:
            event, value = engine.next_event(timeout)
            if event == "error":
                raise value
            if event == "exchange":
                unfinished.append(value)
                engine.ask(value, then=room.release)
            elif event == "answers":
                for exchange in engine.distribute(value):
                    if input_open:
                        engine.ask(exchange)
            elif event == "input ended":
                input_open = False
                engine.close_input()
            elif event == "output ended":
                engine.check_exit()
            if not input_open and not engine.running:
                engine = _Process[T](command, events)
                for exchange in unfinished:
                    engine.ask(exchange)
                engine.close_input()
            while unfinished and not unfinished[0].questions:
                yield unfinished.popleft().result
    finally:
        engine.stop()


class _Process(Generic[T]):
    """One run of the command. It starts with the first line that it is asked."""

    def __init__(self, command: str, events: Events) -> None:
        self.running = False
        self.stop: Callable[[], object] = lambda: None
        self._command, self._events = command, events
        self._child: subprocess.Popen[bytes] | None = None
        self._outbox: SimpleQueue[tuple[list[str], Callable[[], None]] | None] = SimpleQueue()
        self._waiting: deque[Exchange[T]] = deque()
        self._answers: list[str] = []
        self._asked = self._answered = 0

    def ask(self, exchange: Exchange[T], then: Callable[[], None] = lambda: None) -> None:
        """Send an exchange's questions, and call `then` once the command has taken them."""
        if not exchange.questions:
            then()
            return
        if self._child is None:
            self._start()
        self._waiting.append(exchange)
        self._asked += len(exchange.questions)
        if not self.running:
            raise self._miscount()
        self._outbox.put((exchange.questions, then))

    def close_input(self) -> None:
        self._outbox.put(None)

    def next_event(self, timeout: float | None) -> tuple[str, Any]:
        try:
            return self._events.get(timeout=timeout if self.running else None)
        except Empty:
            if (
                self._answered == self._asked
                and self._child
                and not _pipe(self._child.stdin).closed
            ):
                return "idle", None
            raise _failure(f"was silent for {timeout:g} s; raise the timeout") from None

    def distribute(self, chunk: str) -> Iterator[Exchange[T]]:
        """Hand the command's lines to the exchanges that wait for them."""
        lines = chunk.removeprefix(BOM).removesuffix("\n").split("\n")
        self._answered += len(lines)
        if self._answered > self._asked:
            raise self._miscount()
        self._answers += lines
        while self._waiting and len(self._answers) >= (count := len(self._waiting[0].questions)):
            exchange = self._waiting.popleft()
            exchange.answer(self._answers[:count])
            del self._answers[:count]
            yield exchange

    def check_exit(self) -> None:
        assert self._child
        status = self._child.wait()
        self.running = False
        self.stop()
        if status:
            how = f"exit status {status}" if status > 0 else f"signal {-status}"
            raise _failure(f"failed with {how} after {self._answered:,} lines")
        if self._answered != self._asked:
            raise self._miscount()

    def _start(self) -> None:
        pipe = subprocess.PIPE
        # Its own process group, so that every program of a shell pipeline can be stopped.
        child = subprocess.Popen(
            self._command, shell=True, stdin=pipe, stdout=pipe, start_new_session=True
        )
        self._child, self.running = child, True
        self.stop = weakref.finalize(self, _stop, child, self._outbox)
        Thread(target=_feed, args=(_pipe(child.stdin), self._outbox), daemon=True).start()
        Thread(target=_reap, args=(child,), daemon=True).start()
        _relay(_read(child), self._events, "answers", "output ended")

    def _miscount(self) -> EngineError:
        counts = f"gave {self._answered:,} lines for {self._asked:,}"
        return _failure(f"{counts}, and must give a line for a line")


def _failure(what: str) -> EngineError:
    # The command is not quoted, since it may hold a key.
    return EngineError(f"the engine {what}; discard the output")


def _relay(items: Iterator[Any], events: Events, each: str, last: str) -> None:
    """Turn what an iterator yields or raises into events, from a thread of its own."""

    def run() -> None:
        try:
            for item in items:
                events.put((each, item))
            events.put((last, None))
        except BaseException as error:
            events.put(("error", error))

    Thread(target=run, daemon=True).start()


def _feed(pipe: BufferedIOBase, outbox: SimpleQueue[Any]) -> None:
    # A command that stops reading is found out by its exit status or its count of lines.
    with suppress(BrokenPipeError), pipe:
        for lines, then in iter(outbox.get, None):
            pipe.write("\n".join([*lines, ""]).encode())
            pipe.flush()
            then()


def _read(child: subprocess.Popen[bytes]) -> Iterator[str]:
    try:
        with _pipe(child.stdout) as pipe:
            yield from chunks_of(pipe, "the engine's output", MAX_ANSWER_LENGTH)
    except InputError as error:
        raise EngineError(str(error)) from error
    child.wait()


def _reap(child: subprocess.Popen[bytes]) -> None:
    """What the command left in the background would keep its output open for ever."""
    child.wait()
    _kill(child)


def _stop(child: subprocess.Popen[bytes], outbox: SimpleQueue[Any]) -> None:
    _kill(child)
    child.wait()
    outbox.put(None)


def _kill(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL) if os.name == "posix" else child.kill()


def _pipe(stream: object) -> BufferedIOBase:
    return cast(BufferedIOBase, stream)
