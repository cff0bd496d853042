"""The files that a lexical table is read from: ours, Moses's `lex.f2e`, and dictionaries."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from unicodedata import normalize

from ...core.errors import InputError
from ...core.files import (
    StrPath,
    cache_folder,
    display_name,
    extension,
    fingerprint,
    read_lines,
    refuse_pipe,
    write_lines,
)
from ...core.versions import check_version, version_line
from ..languages import language_named
from . import dictd
from .delimited import Row, read_table
from .phrase_tables import SEPARATOR

Entry = tuple[str, str, float]  # source, target, P(target | source)

NULL = "NULL"
KIND, VERSION = "lexical table", 1

_DICTD_READER = 3  # raise it when dictd entries are read differently, to renew the cache
_MOSES_LINE = re.compile(r"[^ \t]+ [^ \t]+ [01](\.\d+)?(e-\d+)? ?")
_NUMBER = re.compile(r"[-+]?(\d{1,99}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")
_HEADER_ROWS = 10
_HEADINGS = [
    re.compile(rf"({names})\b.*", re.IGNORECASE)
    for names in (
        "source|src|word|term|headword",
        "target|tgt|translations?",
        "weight|prob(ability)?|p|count|freq(uency)?|score|uses",
    )
]


def read_entries(path: StrPath) -> Iterator[Entry]:
    """The entries of any table or dictionary. The first lines and the name tell its format."""
    if dictd.is_dictd(path):
        return read_entries(_converted(path))
    lines = ((number, line) for number, line in read_lines(path) if line.strip())
    head = list(islice(lines, _HEADER_ROWS))
    if not head:
        raise InputError.at(display_name(path), None, "it is empty; give a table or a dictionary")
    first = head[0][1]
    if first.startswith("# qtleap "):
        check_version(path, first, KIND, VERSION)
        return _read_table(path, chain(head[1:], lines), moses=False)
    if SEPARATOR in first:
        raise InputError.at(
            path, None, "this is a phrase table; give a lexical one, such as lex.f2e"
        )
    spreadsheet = extension(path) in (".csv", ".tsv")
    shaped = 2 * sum(bool(_MOSES_LINE.fullmatch(line)) for _, line in head) >= len(head)
    if _named_as_moses(path) or (shaped and not spreadsheet):
        return _read_table(path, chain(head, lines), moses=True)
    refuse_pipe(path)
    return _normalised(_read_dictionary(path))


def write_entries(path: StrPath | None, entries: Iterable[Entry]) -> None:
    if path and _named_as_moses(path):
        # Moses's tokens have no spaces, so it could never look up a dictionary's phrases.
        lines = (f"{t} {s} {p:.7g}" for s, t, p in entries if " " not in s and " " not in t)
        write_lines(path, lines)
    else:
        lines = (f"{source}\t{target}\t{p:.7g}" for source, target, p in entries)
        write_lines(path, chain([version_line(KIND, VERSION)], lines))


def _named_as_moses(path: StrPath) -> bool:
    return not {"f2e", "e2f"}.isdisjoint(Path(path).name.lower().split("."))


def _read_table(path: StrPath, lines: Iterable[tuple[int, str]], moses: bool) -> Iterator[Entry]:
    separator = " " if moses else "\t"
    for number, line in lines:
        try:
            first, second, value = normalize("NFC", line).rstrip().split(separator)
            probability = float(value)
        except ValueError:
            probability = math.nan
        if not 0 <= probability <= 1:
            layout = "target, source" if moses else "source, target"
            gaps = "spaces" if moses else "tabs"
            fix = f"expected {layout} and a probability from 0 to 1, with {gaps} between them"
            raise InputError.at(display_name(path), number, fix)
        yield (second, first, probability) if moses else (first, second, probability)


def _read_dictionary(path: StrPath) -> Iterator[Entry]:
    """Rows of a word, one translation and perhaps its weight. Other columns are notes."""
    name, rows = display_name(path), _dictionary_rows(path)
    thirds = [third for _, (_, _, third) in rows if third]
    weighted = 2 * sum(parse_number(third) is not None for third in thirds) >= len(thirds)
    for line, (source, target, third) in rows:
        weight = parse_number(third) if weighted and third else 1.0
        if weight is None or weight < 0:
            raise InputError.at(name, line, f"the weight {third!r} is not a number of 0 or more")
        if not (source and target):
            fix = "a word or its translation is missing; fill both columns, or remove the row"
            raise InputError.at(name, line, fix)
        yield " ".join(source.split()), " ".join(target.split()), weight


def _dictionary_rows(path: StrPath) -> list[Row]:
    """The rows below any header, as source, target and weight: in that order, or as it says."""
    rows = [Row(line, [*cells, ""]) for line, cells in read_table(path)]
    rows = [row for row in rows if row.cells[1] or not row.cells[0].startswith("#")]
    if rows and rows[0].cells[0].startswith("# "):  # a header, written as a comment
        rows[0].cells[0] = rows[0].cells[0][2:]
    start, columns = int(_starts_with_header(rows)), [0, 1, 2]
    for at, (_, cells) in enumerate(rows[:_HEADER_ROWS]):
        named = [
            next((n for n, cell in enumerate(cells) if heading.fullmatch(cell)), -1)
            for heading in _HEADINGS
        ]
        if -1 not in named[:2]:
            start, columns = at + 1, named
            break
    rows = [Row(line, [cells[column] for column in columns]) for line, cells in rows[start:]]
    if all(parse_number(cells[0]) or parse_number(cells[1]) for _, cells in rows):
        fix = "it has no words with translations; head their columns source and target"
        raise InputError.at(display_name(path), None, fix)
    return rows


def _starts_with_header(rows: list[Row]) -> bool:
    """Two languages, or a word above a weight. "Deutsch" and "German", being one, are an entry."""
    if len(rows) < 2:
        return False
    first, second = rows[0].cells, rows[1].cells
    languages = set(map(language_named, first[:2]))
    above_weight = first[2][:1].isalpha() and parse_number(second[2]) is not None
    return above_weight or (len(languages) == 2 and all(languages))


def parse_number(cell: str) -> float | None:
    """A spreadsheet's number, with a decimal point or comma; None if it is not one."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def _converted(dictionary: StrPath) -> Path:
    """A dictd dictionary as a cached table. A sense's first translation is its usual one."""
    key = fingerprint(dictd.dictd_files(dictionary), VERSION, _DICTD_READER)
    table = cache_folder("dictionaries") / f"{key}.lex"
    if not table.exists():
        entries = (
            (headword, translation, 1 / rank)
            for headword, translations in dictd.read_senses(dictionary)
            for rank, translation in enumerate(translations, 1)
        )
        write_entries(table, _normalised(entries))
    return table


def _normalised(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Weights as probabilities. Headwords are put in lower case, as a trained table's are."""
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for source, target, weight in entries:
        weights[source.lower(), target] += weight
    return relative_frequencies(weights)


def relative_frequencies(weights: Mapping[tuple[str, str], float]) -> Iterator[Entry]:
    """Each pair's share of its source word's weight."""
    totals: dict[str, float] = defaultdict(float)
    for (source, _), weight in weights.items():
        totals[source] += weight
    return ((*pair, weight / totals[pair[0]]) for pair, weight in weights.items() if weight)
