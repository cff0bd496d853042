"""Where answers are kept: a folder that only its owner may read, and SQLite files in it.

Saving is a help, so a full disk or a damaged file gives a warning and never fails a run.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ..core.errors import ConfigError
from ..core.files import cache_folder
from .base import Hypothesis

if TYPE_CHECKING:
    import sqlite3

VERSION = 1
DEFAULT_MEGABYTES = 1000
_SECONDS_TO_WAIT = 30  # for another run that is writing
_KEYS_AT_ONCE = 500
_TABLE = "CREATE TABLE IF NOT EXISTS answers (key BLOB UNIQUE, hypotheses BLOB, day INTEGER)"
_REMOVE_OLDEST_QUARTER = """DELETE FROM answers WHERE rowid IN (
    SELECT rowid FROM answers ORDER BY day, rowid LIMIT (SELECT count(*) / 4 + 1 FROM answers))"""
_ALPHANUMERIC = re.compile(r"[^\W_]")


def is_enabled() -> bool:
    return os.environ.get("QTLEAP_ANSWERS", "").strip().lower() != "off" and size_limit() > 0


def size_limit() -> int:
    """In bytes, of the cache; and again of the runs that have not ended."""
    given = os.environ.get("QTLEAP_ANSWERS_MB", "").strip() or str(DEFAULT_MEGABYTES)
    if not given.isdecimal():
        raise ConfigError(f"QTLEAP_ANSWERS_MB must be a whole number of megabytes, not {given!r}")
    return int(given) * 1_000_000


def answers_folder() -> Path:
    """It is named for the version, so that two releases never read each other's files."""
    root = os.environ.get("QTLEAP_ANSWERS", "").strip() or cache_folder("answers")
    folder = Path(root, f"v{VERSION}")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def create_private(path: str | Path, flags: int) -> int:
    """An `opener` for `open`."""
    return os.open(path, flags, 0o600)


def digest(*parts: object) -> bytes:
    """A key that gives nothing away: a command may hold a password."""
    return blake2b(repr(parts).encode(), digest_size=16).digest()


def has_words(answer: str) -> bool:
    return bool(_ALPHANUMERIC.search(answer))


@contextmanager
def warning_on_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.filename or 'the cache'}: {error.strerror or error}"
        fix = "if that lasts, set QTLEAP_ANSWERS to another folder, or to off"
        _warn_once(f"answers could not be saved or read ({cause}); {fix}")


def warn(message: str) -> None:
    import logging

    logging.getLogger("qtleap_ls").warning(message)


_warn_once = cache(warn)


class AnswerStore:
    """Hypotheses by key. Threads and processes may share a file; the least recently used go."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def get(self, keys: Sequence[bytes]) -> dict[bytes, list[Hypothesis]]:
        found: dict[bytes, list[Hypothesis]] = {}
        today, used = _today(), []
        with warning_on_failure(), self._transaction() as database:
            for start in range(0, len(keys), _KEYS_AT_ONCE):
                some = keys[start : start + _KEYS_AT_ONCE]
                query = f"SELECT * FROM answers WHERE key IN ({','.join('?' * len(some))})"
                for key, hypotheses, day in database.execute(query, some).fetchall():
                    found[key] = _decode(hypotheses)
                    if day != today:
                        used.append((today, key))
            database.executemany("UPDATE answers SET day = ? WHERE key = ?", used)
        return found

    def put(self, answers: Iterable[tuple[bytes, list[Hypothesis]]]) -> None:
        today = _today()
        rows = ((key, _encode(hypotheses), today) for key, hypotheses in answers)
        with warning_on_failure(), self._transaction() as database:
            database.executemany("REPLACE INTO answers VALUES (?, ?, ?)", rows)
            while _bytes_used(database) > size_limit():
                database.execute(_REMOVE_OLDEST_QUARTER)

    def remove(self, keys: Iterable[bytes]) -> None:
        with warning_on_failure(), self._transaction() as database:
            database.executemany("DELETE FROM answers WHERE key = ?", zip(keys))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """Each has a connection of its own. No write-ahead log, which a network drive corrupts."""
        import sqlite3

        if not self.path.exists():
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                os.close(create_private(self.path, os.O_CREAT | os.O_EXCL))
        try:
            with closing(sqlite3.connect(self.path, _SECONDS_TO_WAIT)) as database, database:
                database.execute(_TABLE)
                yield database
        except sqlite3.OperationalError as error:  # such as a full disk
            raise OSError(None, str(error), str(self.path)) from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            self.path.unlink(missing_ok=True)
            raise OSError(None, "it was damaged, and is started anew", str(self.path)) from error


def shared_store() -> AnswerStore:
    """The cache of all engines that have a signature."""
    return AnswerStore(answers_folder() / "answers.sqlite")


def _bytes_used(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _today() -> int:
    return int(time.time() // (24 * 3600))


def _plain(value: Any) -> Any:
    """An engine may give a score or an alignment in NumPy's types."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


_encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode
_decode = msgspec.msgpack.Decoder(list[Hypothesis]).decode
