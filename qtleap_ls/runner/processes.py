"""A pool of local worker processes.

Each has pipes of its own. In multiprocessing's pools they share one, so a worker that is killed
as it answers hangs the run; and there, the caller's script is imported again by every worker.
"""

import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Lock, local
from typing import Any

from ..core.errors import QtleapError
from .job import Job

SECONDS_TO_STOP = 3


class Processes:
    """Up to `size` workers, started as they are needed. A thread waits on each."""

    def __init__(self, size: int, job: Job[Any]) -> None:
        self.capacity = 4 * size
        self._size, self._job = size, job
        # Numerical libraries would each take every core.
        share = {"OMP_NUM_THREADS": str(max((os.cpu_count() or 1) // size, 1))}
        self._environment = share | dict(os.environ) | {"PYTHONPATH": os.pathsep.join(sys.path)}
        self._threads = ThreadPoolExecutor(size)
        self._own = local()
        self._workers: list[Popen[bytes]] = []
        self._lock = Lock()
        self._closed = False

    def size(self) -> int:
        return self._size

    def submit(self, shards: list[Any]) -> Iterator[bytes]:
        ready: SimpleQueue[bytes | None] = SimpleQueue()
        future = self._threads.submit(self._run, shards, ready.put)
        future.add_done_callback(lambda _: ready.put(None))

        def results() -> Iterator[bytes]:
            while result := ready.get():
                yield result
            future.result()

        return results()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.terminate()
        for worker in self._workers:
            with suppress(TimeoutExpired):
                worker.wait(SECONDS_TO_STOP)
            _kill_group(worker)
        self._threads.shutdown()
        for worker in self._workers:
            with suppress(BrokenPipeError), worker:  # closes its pipes, and waits for it
                pass

    def _run(self, shards: list[Any], deliver: Callable[[bytes], None]) -> None:
        messages: list[object] = [shards]
        if not hasattr(self._own, "worker"):
            self._own.worker = self._start()
            messages.insert(0, self._job)
        worker = self._own.worker
        try:
            worker.stdin.writelines(map(pickle.dumps, messages))
            worker.stdin.flush()
            while isinstance(answer := pickle.load(worker.stdout), bytes):
                deliver(answer)
        except (OSError, EOFError, pickle.UnpicklingError):
            status = worker.wait()
            how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
            raise QtleapError(f"a worker {how}; if memory ran out, run fewer jobs") from None
        if isinstance(answer, Exception):
            raise answer

    def _start(self) -> Popen[bytes]:
        with self._lock:
            if self._closed:
                raise QtleapError("the run has stopped")
            # In a session of its own, a worker does not get Ctrl-C: `close` stops it quietly.
            worker = Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker"],
                stdin=PIPE,
                stdout=PIPE,
                env=self._environment,
                start_new_session=True,
            )
            self._workers.append(worker)
            return worker


def _kill_group(worker: Popen[bytes]) -> None:
    """Kill a worker, and whatever it started and left running."""
    worker.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker.pid, signal.SIGKILL)
