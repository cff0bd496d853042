"""A local worker. It reads a job and then lists of shards from its parent.

It answers each list with a result for each shard and then None, or else ends it with an error.
"""

import gc
import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import BinaryIO

from msgspec import msgpack

from .processes import SECONDS_TO_STOP


def serve(from_parent: BinaryIO, to_parent: BinaryIO) -> None:
    job = pickle.load(from_parent)
    build = cache(lambda: job.build())  # on the first shard, so that its error is an answer

    def work(shards: list[object]) -> Iterator[bytes | Exception | None]:
        try:
            yield from map(msgpack.encode, build()(shards))
            yield None
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            yield error

    while True:
        for answer in work(pickle.load(from_parent)):
            pickle.dump(answer, to_parent)
            to_parent.flush()


def stop_with_parent() -> None:
    """A parent that is killed cannot stop its workers, and a busy worker would not notice."""
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(SECONDS_TO_STOP)
    os.killpg(0, signal.SIGKILL)  # its own group: it was started in a session of its own


def main() -> None:
    gc.set_threshold(50_000, 20)  # as the commands do: a shard makes many objects and few cycles
    # As an exception, a request to stop lets the job end its own child processes.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    Thread(target=stop_with_parent, daemon=True).start()
    parent_gone = suppress(EOFError, BrokenPipeError, pickle.UnpicklingError)
    with parent_gone, open(os.dup(0), "rb") as from_parent, open(os.dup(1), "wb") as to_parent:
        # What a job prints or reads must not touch the pipes.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        serve(from_parent, to_parent)


if __name__ == "__main__":
    main()
