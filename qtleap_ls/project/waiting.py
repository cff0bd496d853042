"""Runs that update one output take turns, so that the second keeps what the first has paid for."""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import BinaryIO
from zlib import crc32

from ..core.files import StrPath, cache_folder


@contextmanager
def one_run_at_a_time(outputs: Iterable[StrPath]) -> Iterator[None]:
    """Each output has a byte of one file, which the system unlocks however the process ends.

    Without locks, as on Windows, a run still notices that another has changed its output.
    """
    offsets = {crc32(os.fsencode(os.path.realpath(path))): path for path in outputs}
    with ExitStack() as stack:
        with suppress(OSError, ImportError):
            if offsets:
                file = stack.enter_context(open(cache_folder("updates") / "running", "ab"))
            for offset in sorted(offsets):  # in one order, so that no two wait for each other
                _lock(file, offset, offsets[offset])
        yield


def _lock(file: BinaryIO, offset: int, output: StrPath) -> None:
    import fcntl

    try:
        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, offset)
    except (BlockingIOError, PermissionError):
        logging.getLogger("qtleap_ls").warning(f"waiting for another run that updates {output}")
        fcntl.lockf(file, fcntl.LOCK_EX, 1, offset)
