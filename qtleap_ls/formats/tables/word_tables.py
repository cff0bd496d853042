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
from . import dictd
from .delimited import TableRow, parse_number, read_table
from .headers import Columns, columns_headed, split_header
from .phrase_tables import SEPARATOR

WordTranslation = tuple[str, str, float]  # source, target, P(target | source)

NULL = "NULL"
KIND, VERSION = "lexical table", 1

_DICTD_READER = 3  # raise it when dictd entries are read differently, to renew the cache
_MOSES_LINE = re.compile(r"[^ \t]+ [^ \t]+ [01](\.\d+)?(e-\d+)? ?")
_SAMPLE_LINES = 10
_SOURCE_HEADING = re.compile(r"(source|src|word|term|headword)\b", re.IGNORECASE)
_TARGET_HEADING = re.compile(r"(target|tgt|translations?)\b", re.IGNORECASE)
_WEIGHT_HEADING = re.compile(r"(weight|prob(ability)?|p|count|freq(uency)?|score|uses)\b", re.I)


def read_entries(path: StrPath) -> Iterator[WordTranslation]:
    """The entries of any table or dictionary. The first lines and the name tell its format."""
    if dictd.is_dictd(path):
        return read_entries(_converted(path))
    lines = ((number, line) for number, line in read_lines(path) if line.strip())
    head = list(islice(lines, _SAMPLE_LINES))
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
    looks_like_moses = 2 * sum(bool(_MOSES_LINE.fullmatch(line)) for _, line in head) >= len(head)
    if _named_as_moses(path) or (looks_like_moses and not spreadsheet):
        return _read_table(path, chain(head, lines), moses=True)
    refuse_pipe(path)
    return _normalised(_read_dictionary(path))


def write_entries(path: StrPath | None, entries: Iterable[WordTranslation]) -> None:
    if path and _named_as_moses(path):
        # Moses's tokens have no spaces, so it could never look up a dictionary's phrases.
        lines = (f"{t} {s} {p:.7g}" for s, t, p in entries if " " not in s and " " not in t)
        write_lines(path, lines)
    else:
        lines = (f"{source}\t{target}\t{p:.7g}" for source, target, p in entries)
        write_lines(path, chain([version_line(KIND, VERSION)], lines))


def _named_as_moses(path: StrPath) -> bool:
    return not {"f2e", "e2f"}.isdisjoint(Path(path).name.lower().split("."))


def _read_table(
    path: StrPath, lines: Iterable[tuple[int, str]], moses: bool
) -> Iterator[WordTranslation]:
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


def _read_dictionary(path: StrPath) -> Iterator[WordTranslation]:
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


def _dictionary_rows(path: StrPath) -> list[TableRow]:
    """The rows below any header, as source, target and weight: in that order, or as it says."""
    rows = [row for row in read_table(path) if row.cells[1] or not row.cells[0].startswith("#")]
    header, named, rows = split_header(rows, _word_columns, bilingual=True)
    # The last column is an empty one, added for a table with no weights.
    columns = [*named, *columns_headed(header, _WEIGHT_HEADING), -1][:3] if named else [0, 1, 2]
    rows = [TableRow(line, [[*cells, ""][at] for at in columns]) for line, cells in rows]
    if all(parse_number(cells[0]) or parse_number(cells[1]) for _, cells in rows):
        fix = "it has no words with translations; head their columns source and target"
        raise InputError.at(display_name(path), None, fix)
    return rows


def _word_columns(header: list[str]) -> Columns | None:
    sources, targets = (columns_headed(header, side) for side in (_SOURCE_HEADING, _TARGET_HEADING))
    return (sources[0], targets[0]) if sources and targets else None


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


def _normalised(entries: Iterable[WordTranslation]) -> Iterator[WordTranslation]:
    """Weights as probabilities. Headwords are put in lower case, as a trained table's are."""
    weights: dict[tuple[str, str], float] = defaultdict(float)
    for source, target, weight in entries:
        weights[source.lower(), target] += weight
    return relative_frequencies(weights)


def relative_frequencies(weights: Mapping[tuple[str, str], float]) -> Iterator[WordTranslation]:
    """Each pair's share of its source word's weight."""
    totals: dict[str, float] = defaultdict(float)
    for (source, _), weight in weights.items():
        totals[source] += weight
    return ((*pair, weight / totals[pair[0]]) for pair, weight in weights.items() if weight)
