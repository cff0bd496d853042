"""Taking items on a thread, so that input that pauses never holds back a finished result."""

from collections.abc import Iterable, Iterator
from queue import Empty, SimpleQueue
from threading import Event, Semaphore, Thread
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")


class ReadAhead(Generic[T]):
    """The items, of which at most `limit` are taken beyond the one in use."""

    def __init__(self, items: Iterable[T], limit: int) -> None:
        self._ready: SimpleQueue[tuple[T] | None] = SimpleQueue()
        self._may_read, self._stopped = Semaphore(limit), Event()
        self._error: BaseException | None = None
        # A daemon, since nothing can interrupt a thread that waits on a pipe.
        Thread(target=self._feed, args=(items,), daemon=True).start()

    def __iter__(self) -> Iterator[T]:
        while entry := self._ready.get():
            yield entry[0]
            self._may_read.release()
        if self._error:
            raise self._error

    def within(self, seconds: float | None) -> Iterator[T]:
        """The items that come in this time. An error, or the end, is left to the main loop."""
        start = monotonic()
        try:
            while entry := self._ready.get(
                timeout=seconds and max(start + seconds - monotonic(), 0)
            ):
                self._may_read.release()
                yield entry[0]
        except Empty:
            return
        self._ready.put(None)

    def close(self) -> None:
        self._stopped.set()
        self._may_read.release()

    def _feed(self, items: Iterable[T]) -> None:
        try:
            for item in items:
                self._ready.put((item,))
                self._may_read.acquire()
                if self._stopped.is_set():
                    break
        except BaseException as error:
            self._error = error
        self._ready.put(None)
