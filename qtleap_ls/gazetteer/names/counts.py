"""How often a name occurs in a training corpus, from a full-text index in the cache folder."""

import html
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from ...core.errors import InputError, QtleapError
from ...core.files import atomic_path, cache_folder, fingerprint, read_lines
from ...core.orthography.words import WORD, fold
from ...core.progress import track
from ...formats.corpora.corpus import is_conllu, read_corpus

VERSION = 2
_CAPITAL = "↑"  # SQLite's index ignores case, and `Bush` is not `bush`
_LOWER_CASED = 0.01  # a corpus in which fewer lines have a capital was put in lower case


class NameCounts:
    """Counts are of whole words and ignore punctuation, so the corpus may be tokenised or not."""

    def __init__(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if not path.is_file():
                raise InputError.at(path, None, "no such file; give the training corpus as a file")
        digest = fingerprint(paths, list(map(is_conllu, paths)))
        index = cache_folder("names") / f"{digest}.v{VERSION}.sqlite"
        try:
            if not index.exists():
                _build(index, paths)
            self._db = sqlite3.connect(index, check_same_thread=False)
            [(lines, with_capitals)] = self._db.execute("SELECT * FROM totals")
        except sqlite3.Error as error:
            fix = "remove it if it exists, and check that its disk has room"
            raise QtleapError(f"cannot use the index {index} ({error}); {fix}") from error
        self.has_case: bool = with_capitals > _LOWER_CASED * lines
        self._lock = threading.Lock()
        self.exceeds = lru_cache(50_000)(self._exceeds)

    def _exceeds(self, phrase: str, count: int) -> bool:
        """Whether the phrase occurs more often than this."""
        words = _indexed(phrase if self.has_case else phrase.lower())
        query = "SELECT words FROM lines WHERE lines MATCH ? LIMIT ?"
        with self._lock:
            lines = self._db.execute(query, (f'"{words}"', count + 1)).fetchall()
        return sum(max(line.count(words), 1) for (line,) in lines) > count


def _indexed(text: str) -> str:
    """Words, each between spaces of its own, so that phrases can be counted as substrings."""
    words = [word for word in WORD.findall(text) if word[0].isalnum()]
    return "".join([f" {_CAPITAL * word[0].isupper()}{fold(word)} " for word in words])


def _build(index: Path, paths: Sequence[Path]) -> None:
    with atomic_path(index) as temporary, closing(sqlite3.connect(temporary)) as db, db:
        temporary.touch()
        temporary.chmod(0o600)  # it holds the user's text
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("CREATE VIRTUAL TABLE lines USING fts5(words, tokenize=ascii, columnsize=0)")
        lines = track(_lines(paths), "training lines indexed")
        # Moses's corpora have `&amp;` and `&apos;`.
        rows = ((_indexed(html.unescape(line)),) for line in lines)
        db.executemany("INSERT INTO lines VALUES (?)", rows)
        db.execute(
            "CREATE TABLE totals AS SELECT count(*) AS lines,"
            f" total(instr(words, '{_CAPITAL}') > 0) AS with_capitals FROM lines"
        )


def _lines(paths: Sequence[Path]) -> Iterator[str]:
    for path in paths:
        if is_conllu(path):
            yield from (text.string for doc in read_corpus(path, "und") for text in doc.texts())
        else:
            yield from (line for _, line in read_lines(path))
