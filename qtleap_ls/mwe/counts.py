"""Counting bigrams and trigrams, and ranking them by the Poisson measure (D5.7 section 6.1).

DuckDB does the counting, and spills to a temporary folder what does not fit in its memory.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import QtleapError, needs_extra
from ..core.progress import track
from .words import BREAK

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

TOP = 0.1
MEMORY = 1000  # megabytes
COMMON_WORDS = 250
NEIGHBOUR_SHARE = 0.75  # of an n-gram's occurrences, for a word beside it to be its usual one

_PART = 2_000_000  # characters that are counted at once
_MIN_COUNTS = ((800_000_000, 20), (400_000_000, 15), (100_000_000, 10), (0, 5))  # D5.7 Table 16

# Each word starts one 4-gram, padded with NULLs, so shorter n-grams are summed from these.
_ADD_FOURGRAMS = """
    INSERT INTO fourgrams
    SELECT a, b, c, d, count(*) FROM (
        SELECT unnest(w) AS a, unnest(w[2:]) AS b, unnest(w[3:]) AS c, unnest(w[4:]) AS d
        FROM (
            SELECT string_split(trim(phrase), ' ') AS w
            FROM unnest(string_split($text, $break)) AS t(phrase) WHERE trim(phrase) <> ''
        )
    ) GROUP BY ALL
"""
_ADD_GRAMS = """
    INSERT INTO grams
    SELECT {length}, concat_ws(' ', {words}), sum(n) FROM fourgrams WHERE {last} NOT NULL
    GROUP BY {words} HAVING sum(n) >= $least
"""
_RANK = """
    CREATE TABLE ranked AS
    WITH expectations AS (
        SELECT g.text, g.n, x.n * (y.n / $total) * coalesce(z.n / $total, 1) AS expected,
            greatest(x.n::DOUBLE * rest.n, start.n::DOUBLE * coalesce(z.n, y.n)) AS halves
        FROM (FROM grams WHERE length IN (2, 3) AND n >= $least) g
            JOIN grams x ON x.text = split_part(g.text, ' ', 1)
            JOIN grams y ON y.text = split_part(g.text, ' ', 2)
            LEFT JOIN grams z ON z.text = split_part(g.text, ' ', 3)
            JOIN grams start ON start.text = without_last(g.text)
            JOIN grams rest ON rest.text = without_first(g.text)
    )
    SELECT text, n,
        -- The measure is high for words that avoid each other too, so those count as negative.
        sign(n - expected) * (expected - n * ln(expected) + lgamma(n + 1)) / ln($total) AS poisson,
        ln(n::DOUBLE * $total / halves) / ln($total / n) AS cohesion
    FROM expectations
"""
_BEST = """
    SELECT best.*,
        coalesce(split_part(leftward.text, ' ', 1), ''),
        coalesce(split_part(rightward.text, ' ', -1), '')
    FROM (FROM ranked WHERE poisson > 0 ORDER BY poisson DESC, text LIMIT $count) best
        LEFT JOIN grams leftward
            ON without_first(leftward.text) = best.text AND leftward.n >= $share * best.n
        LEFT JOIN grams rightward
            ON without_last(rightward.text) = best.text AND rightward.n >= $share * best.n
    ORDER BY poisson DESC, best.text
"""


class Ngram(NamedTuple):
    """`cohesion` is the normalised PMI of its two parts, at the split where that is lowest.

    `before` and `after` are the words that it usually has beside it, if any.
    """

    text: str
    occurrences: int
    association: float
    cohesion: float
    before: str
    after: str


class NgramCounts(NamedTuple):
    words: int
    min_count: int
    commonest: list[str]  # words, in lower case
    candidates: list[Ngram]  # the most strongly associated first


def count_candidates(
    batches: Iterable[list[str]],
    min_count: int | None = None,
    top: float = TOP,
    memory: int = MEMORY,
    threads: int = 1,
) -> NgramCounts:
    """The `top` share of the n-grams that occur `min_count` times, from `read_words`."""
    with _database(memory, threads) as db:
        for part in track(_parts(batches), "words counted", _size):
            db.execute(_ADD_FOURGRAMS, {"text": part, "break": BREAK})
        [(total,)] = db.execute("SELECT coalesce(sum(n), 0) FROM fourgrams").fetchall()
        least = min_count or next(count for size, count in _MIN_COUNTS if total >= size)
        for words in track(("a", "ab", "abc", "abcd"), "n-gram lengths summed", total=4):
            query = _ADD_GRAMS.format(length=len(words), words=", ".join(words), last=words[-1])
            db.execute(query, {"least": NEIGHBOUR_SHARE * least})
        db.execute(_RANK, {"least": least, "total": total})
        [(ranked,)] = db.execute("SELECT count(*) FROM ranked").fetchall()
        best = db.execute(
            _BEST, {"count": math.ceil(ranked * top), "share": NEIGHBOUR_SHARE}
        ).fetchall()
        commonest = db.execute(
            "SELECT lower(text) AS word FROM grams WHERE length = 1"
            f" GROUP BY word ORDER BY sum(n) DESC, word LIMIT {COMMON_WORDS}"
        ).fetchall()
    return NgramCounts(total, least, [word for (word,) in commonest], [Ngram(*row) for row in best])


@contextmanager
def _database(memory: int, threads: int) -> Iterator[DuckDBPyConnection]:
    with needs_extra("lexical"):
        import duckdb

    with TemporaryDirectory(prefix="qtleap-") as folder:
        try:
            with duckdb.connect(f"{folder}/counts.duckdb") as db:
                db.execute(f"""
                    SET memory_limit = '{memory:d}MB'; SET threads = {threads:d};
                    SET preserve_insertion_order = false; SET enable_progress_bar = false;
                    CREATE TABLE fourgrams (a TEXT, b TEXT, c TEXT, d TEXT, n INTEGER);
                    CREATE TABLE grams (length TINYINT, text TEXT, n BIGINT);
                    CREATE MACRO without_first(text) AS regexp_replace(text, '^[^ ]+ ?', '');
                    CREATE MACRO without_last(text) AS regexp_replace(text, ' ?[^ ]+$', '');
                """)
                yield db
        except duckdb.OutOfMemoryException as error:
            fix = "raise --memory, or set TMPDIR to a larger disk"
            raise QtleapError(f"counting ran out of room with {memory} MB; {fix}") from error
        except duckdb.IOException as error:
            raise QtleapError(f"counting failed ({error}); set TMPDIR to a larger disk") from error
        except RuntimeError as error:
            # DuckDB reports Ctrl-C as an error of its own.
            raise (error.__cause__ or error) from None


def _parts(batches: Iterable[list[str]]) -> Iterator[str]:
    lines: list[str] = []
    size = 0
    for batch in batches:
        lines += batch
        size += sum(map(len, batch))
        if size >= _PART:
            yield f" {BREAK} ".join(lines)
            lines, size = [], 0
    yield f" {BREAK} ".join(lines)


def _size(part: str) -> int:
    return part.count(" ") + 1 - part.count(BREAK)
