"""Linear interpolation of lexical tables and of phrase tables (D5.7 section 4.3).

Only the tables that know a word share its weight, so each word's probabilities still sum to one.
The tables stream through DuckDB, which works on disk beyond a fixed amount of memory.
"""

import csv
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import ConfigError, InputError, needs_extra
from ..core.files import StrPath
from ..core.progress import track
from ..formats.tables.dictd import is_dictd
from ..formats.tables.phrase_tables import Phrase, is_phrase_table, read_phrases, write_phrases
from ..formats.tables.word_tables import read_entries, write_entries

_SETTINGS = """
    SET memory_limit = '1GB'; SET threads = 2;
    SET preserve_insertion_order = false; SET enable_progress_bar = false
"""
_LONGEST_ROW = 10_000_000
# A table that is all in lower case takes the other tables' spellings: `haus` becomes `Haus`.
_RESPELL = """
    UPDATE entries SET {side} = spelling FROM (
        SELECT lower({side}) AS folded, max({side}) AS spelling FROM entries
        WHERE origin IN ({cased}) AND {side} != 'NULL' GROUP BY folded
    ) WHERE {side} = folded AND {side} != spelling AND origin NOT IN ({cased})
"""
_CASED = "SELECT DISTINCT origin FROM entries WHERE {side} != lower({side}) AND {side} != 'NULL'"
_QUERY = """
    WITH source_shares AS (
        SELECT source, sum(weight) AS source_share
        FROM (SELECT DISTINCT source, origin, weight FROM entries) GROUP BY source
    ), target_shares AS (
        SELECT target, sum(weight) AS target_share
        FROM (SELECT DISTINCT target, origin, weight FROM entries) GROUP BY target
    ), pairs AS (
        SELECT source, target, arg_min(rest, origin) AS rest, sum(weight) AS pair_share, {sums}
        FROM entries GROUP BY source, target
    )
    SELECT source, target, [{scores}], rest
    FROM pairs JOIN source_shares USING (source) JOIN target_shares USING (target)
    ORDER BY {order}
"""


def interpolate(
    tables: Sequence[StrPath], output: StrPath | None, weights: Sequence[float] | None = None
) -> None:
    """Write the mixture of some tables; by default they count equally. Weights are relative.

    A phrase pair keeps the alignment and counts of the table with the highest weight that has it.
    """
    shares = normalise(weights, len(tables))
    parts = sorted(zip(shares, tables, strict=True), key=lambda part: -part[0])
    parts = [part for part in parts if part[0]]
    if are_phrase_tables(tables):
        # Moses's tools want the lines in the order of `LC_ALL=C sort`.
        write_phrases(output, _mix(parts, True, "source || ' ||| ' || target || ' |||'"))
    else:
        mixed = _mix(parts, False, "source, score0 DESC, target")
        # Rounding in the sums must not take a probability over one.
        write_entries(output, ((source, target, min(p, 1)) for source, target, (p,), _ in mixed))


def normalise(weights: Sequence[float] | None, tables: int) -> list[float]:
    weights = [1.0] * tables if weights is None else weights
    if len(weights) != tables:
        raise ConfigError(f"there are {tables} tables and {len(weights)} weights; give one each")
    if not (0 < sum(weights) < math.inf and min(weights) >= 0):
        raise ConfigError("give weights of 0 or more, and at least one above 0")
    return [weight / sum(weights) for weight in weights]


def are_phrase_tables(tables: Sequence[StrPath]) -> bool:
    kinds = [not is_dictd(table) and is_phrase_table(table) for table in tables]
    if len(set(kinds)) > 1:
        phrases, other = tables[kinds.index(True)], tables[kinds.index(False)]
        fix = f"unlike {phrases}, it does not start with source ||| target; give tables of one kind"
        raise InputError.at(other, 1, fix)
    return all(kinds)


def read_rows(table: StrPath, phrases: bool) -> Iterator[Phrase]:
    """Either kind of table as phrases: a word's entry is a phrase pair with one score."""
    rows = (
        read_phrases(table) if phrases else (Phrase(s, t, [p]) for s, t, p in read_entries(table))
    )
    return track(rows, f"entries read from {table}")


def conditions(scores: int) -> list[str]:
    """What each score is conditioned on, as Moses lays them out. Any others belong to the pair."""
    known = {1: ["source"], 2: ["target", "source"], 3: ["target", "source", "pair"]}
    return known.get(scores, ["target", "target", "source", "source", *["pair"] * (scores - 4)])


def _mix(parts: list[tuple[float, StrPath]], phrases: bool, order: str) -> Iterator[Phrase]:
    with needs_extra("lexical"):
        import duckdb

    with TemporaryDirectory() as folder:
        rows = Path(folder, "entries.csv")
        width = _write_csv(parts, phrases, rows)
        if not width:
            return
        columns = {"origin": "INT", "weight": "DOUBLE", "source": "TEXT", "target": "TEXT"}
        columns |= {"rest": "TEXT"} | {f"p{n}": "DOUBLE" for n in range(width)}
        query = _QUERY.format(
            sums=", ".join(f"sum(weight * p{n}) AS score{n}" for n in range(width)),
            scores=", ".join(f"score{n} / {on}_share" for n, on in enumerate(conditions(width))),
            order=order,
        )
        with duckdb.connect(Path(folder, "work.duckdb")) as database:
            database.execute(_SETTINGS)
            database.execute(
                """CREATE TABLE entries AS FROM read_csv(?, columns = ?, max_line_size = ?,
                auto_detect = false, header = false, escape = '"', allow_quoted_nulls = false)""",
                [str(rows), columns, _LONGEST_ROW],
            )
            for side in () if phrases else ("source", "target"):
                database.execute(_RESPELL.format(side=side, cased=_CASED.format(side=side)))
            database.execute(query)
            batches = iter(lambda: database.fetchmany(10_000), [])
            for batch in track(batches, "entries written", len):
                yield from map(Phrase._make, batch)


def _write_csv(parts: list[tuple[float, StrPath]], phrases: bool, path: Path) -> int:
    """Check all the entries and put them in one file. Return their number of scores."""
    width = 0
    with path.open("w", encoding="utf-8", newline="") as file:
        write = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow
        for origin, (weight, table) in enumerate(parts):
            for source, target, scores, rest in read_rows(table, phrases):
                if len(scores) != (width := width or len(scores)):
                    fix = f"it has {len(scores)} scores, and {parts[0][1]} has {width}"
                    raise InputError.at(table, None, f"{fix}; give tables with the same scores")
                write((origin, weight, source, target, rest, *scores))
    return width
