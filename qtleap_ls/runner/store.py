"""The finished shards of a run, kept in the cache folder until it ends so that it can resume."""

import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from msgspec import msgpack

from ..core.files import atomic_path, cache_folder
from ..core.versions import version_line
from .rounds import Submit

VERSION = 1
DAYS_KEPT = 14


class Store:
    """A file for each result, named by the signatures of its job and its shard."""

    def __init__(self, signature: str) -> None:
        self._signature = signature
        self._folder = cache_folder("shards")
        self._folder.chmod(0o700)  # it holds the user's text
        self._used: set[str] = set()

    def submit_missing(self, shards: list[Any], submit: Submit) -> Iterator[bytes]:
        """Like `submit`, but only for the shards that no earlier run has finished."""
        paths = [self._path(sha256(msgpack.encode(shard)).hexdigest()[:32]) for shard in shards]
        stored = list(map(_load, paths))
        missing = [shard for shard, result in zip(shards, stored, strict=True) if not result]
        pending = submit(missing) if missing else ()

        def results() -> Iterator[bytes]:
            # Nothing is saved until all have come, since a late error may make earlier ones wrong.
            new = iter(list(pending))
            yield from [r or _save(path, next(new)) for path, r in zip(paths, stored, strict=True)]

        return results()

    def most_workers(self, now: int) -> int:
        """The most workers that this run has had, so that a resumed run has the same rounds."""
        path = self._path("workers")
        most = msgpack.decode(stored, type=int) if (stored := _load(path)) else 0
        if now > most:
            _save(path, msgpack.encode(now))
        return max(now, most)

    def clear(self) -> None:
        """Remove this run's results, and those of runs that were given up long ago."""
        expired = time.time() - DAYS_KEPT * 24 * 3600
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                if path.name in self._used or path.stat().st_mtime < expired:
                    path.unlink()

    def _path(self, key: str) -> Path:
        name = f"{self._signature}-{key}"
        self._used.add(name)
        return self._folder / name


def _header(result: bytes) -> bytes:
    # The checksum finds a file that a power cut left short.
    return f"{version_line('shard', VERSION)} {sha256(result).hexdigest()}".encode()


def _load(path: Path) -> bytes | None:
    try:
        header, _, result = path.read_bytes().partition(b"\n")
    except FileNotFoundError:
        return None
    return result if header == _header(result) else None


def _save(path: Path, result: bytes) -> bytes:
    with atomic_path(path) as temporary:
        temporary.write_bytes(_header(result) + b"\n" + result)
    return result
