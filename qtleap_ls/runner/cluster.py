"""A pool of workers on a Dask cluster. Dask itself repeats the shards of a worker that is lost."""

import logging
import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from threading import Condition, Lock
from typing import Any

from msgspec import msgpack

from ..core.errors import QtleapError, needs_extra
from .job import Job
from .signature import Signature

_SECONDS_TO_CONNECT = 10
_JOBS_KEPT = 2

# A worker's state: it outlives a run, and may serve several at once.
_built: dict[str, Callable[[Any], Iterator[Any]]] = {}
_building = Lock()
_task_folders: list[str] = []  # the folder of each running task
_restore_folder, _folder_change = ExitStack(), Condition()


class Cluster:
    def __init__(self, address: str, job: Job[Any], signature: Signature) -> None:
        with needs_extra("cluster"):
            from distributed import Client
            from distributed.utils import silence_logging_cmgr

        try:
            self._client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            fix = "start `dask scheduler`, and give its address as tcp://HOST:PORT"
            raise QtleapError(f"no Dask scheduler answers at {address}; {fix}") from error
        self._resources = ExitStack()
        # Dask logs tracebacks for a lost connection, which we report in a line of our own.
        self._resources.enter_context(silence_logging_cmgr(logging.CRITICAL))
        self._resources.callback(self._client.close)
        threads = sum(self._client.nthreads().values())
        if not threads:
            logging.getLogger(__name__).warning("waiting for a worker to join %s", address)
        # Generous, since workers may join later, and a slow shard must not leave the others idle.
        self.capacity = max(64, 8 * threads)
        self._task = partial(_run, job, signature)
        self._submitted = 0

    def size(self) -> int:
        with _with_clear_errors():
            return sum(self._client.nthreads().values()) or 1

    def submit(self, shards: list[Any]) -> Iterator[bytes]:
        self._submitted += 1
        # Inside a partial, the shards are hidden from Dask, which searches arguments for tasks.
        task = partial(self._task, shards)
        key = f"qtleap-{os.urandom(16).hex()}"
        with _with_clear_errors():
            return _results(self._client.submit(task, key=key, priority=-self._submitted))

    def close(self) -> None:
        self._resources.close()


def _results(future: Any) -> Iterator[bytes]:
    with _with_clear_errors():
        results = future.result()
    yield from results


@contextmanager
def _with_clear_errors() -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm import CommClosedError

    again = "run the same command again to resume"
    try:
        yield
    except KilledWorker as error:
        cause = "each worker that took one shard died, perhaps for lack of memory"
        raise QtleapError(f"{cause}; see their logs, and {again}") from error
    except (CancelledError, ClosedClientError, CommClosedError) as error:
        raise QtleapError(f"the scheduler was lost; start it, and {again}") from error


def _run(job: Job[Any], signature: Signature, shards: list[Any]) -> list[bytes]:
    with _in_folder(signature.folder if os.path.isdir(signature.folder) else os.curdir):
        return list(map(msgpack.encode, _build_once(job, signature)(shards)))


@contextmanager
def _in_folder(folder: str) -> Iterator[None]:
    """Run in the driver's working directory, so that relative paths name the same files.

    A process has only one, so a task that needs another waits until the running tasks have ended.
    """
    with _folder_change:
        _folder_change.wait_for(lambda: folder in _task_folders or not _task_folders)
        if not _task_folders:
            _restore_folder.enter_context(chdir(folder))
        _task_folders.append(folder)
    try:
        yield
    finally:
        with _folder_change:
            _task_folders.pop()
            if not _task_folders:
                _restore_folder.close()
                _folder_change.notify_all()


def _build_once(job: Job[Any], signature: Signature) -> Callable[[Any], Iterator[Any]]:
    with _building:
        if signature.digest not in _built:
            signature.verify()
            _built[signature.digest] = job.build()
            for old in list(_built)[:-_JOBS_KEPT]:
                del _built[old]
        return _built[signature.digest]
