"""Tables as spreadsheets save them: workbooks or delimited text, with titles and gaps."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from ...core.errors import InputError
from ...core.files import BOM, StrPath, display_name, extension, read_text
from .workbooks import WORKBOOKS, Rows, read_workbook

DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)  # Excel's way to name the delimiter
_OTHER_DELIMITER = re.compile(r"[\t;]|[^\W\d],\w")  # a comma in prose has a space after it
_NUMBER = re.compile(r"[-+]?(\d{1,99}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")
_SAMPLE = 1 << 15


class TableRow(NamedTuple):
    line: int
    cells: list[str]


def read_table(path: StrPath, delimiters: str = DELIMITERS) -> list[TableRow]:
    """The rows of a table with two or more columns. A header, if it has one, is the first.

    Cells are trimmed, their accents are composed, and every row has the same number of them.
    Empty rows and columns are left out, and so are titles: rows at the top with one cell filled.
    Of a workbook, it is the first sheet that has such a table.
    """
    return next(iter(read_tables(path, delimiters)), [])


def read_tables(path: StrPath, delimiters: str = DELIMITERS) -> list[list[TableRow]]:
    """Each table that a file has, as `read_table` gives it. A workbook may have several."""
    if extension(path) in WORKBOOKS:
        tables = [_without_titles(_tidied(sheet)) for sheet in read_workbook(path)]
    else:
        tables = [_read_delimited(path, delimiters)]
    return [_without_empty_columns(table) for table in tables if table]


def _tidied(rows: Rows) -> list[TableRow]:
    tidied = (
        TableRow(line, [unicodedata.normalize("NFC", cell).strip() for cell in cells])
        for line, cells in rows
    )
    return list(filter(_filled, tidied))


def _read_delimited(path: StrPath, delimiters: str) -> list[TableRow]:
    text = unicodedata.normalize("NFC", read_text(path).removeprefix(BOM))
    if declared := _DECLARED.match(text):
        text, delimiters = "\n" + text[declared.end() :], declared[1]
    delimiter = max(delimiters, key=lambda candidate: _regularity(text[:_SAMPLE], candidate))
    try:
        rows = list(_rows(path, text, delimiter))
    except InputError:
        if delimiter != "\t":
            raise
        # Spreadsheets quote the cells of tab-separated files; people and scripts do not.
        rows = list(_rows(path, text, delimiter, quoted=False))
    table = _without_titles(rows)
    if rows and not table:
        fix = "there is only one column; separate the columns with commas, semicolons or tabs"
        raise InputError.at(display_name(path), rows[0].line, fix)
    _check_rows(path, table, delimiter)
    return table


def _without_titles(rows: list[TableRow]) -> list[TableRow]:
    return list(dropwhile(lambda row: _filled(row) < 2, rows))


def _without_empty_columns(table: list[TableRow]) -> list[TableRow]:
    used = sorted({column for row in table for column, cell in enumerate(row.cells) if cell})
    return [
        TableRow(line, [cells[column] if column < len(cells) else "" for column in used])
        for line, cells in table
    ]


def parse_number(cell: str) -> float | None:
    """A spreadsheet's number, with a decimal point or comma; None if it is not one."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def is_numeric(rows: list[TableRow], column: int) -> bool:
    """Whether at least half of a column's filled cells are numbers."""
    filled = [cells[column] for _, cells in rows if cells[column]]
    return 2 * sum(parse_number(cell) is not None for cell in filled) >= len(filled) > 0


def _rows(path: StrPath, text: str, delimiter: str, quoted: bool = True) -> Iterator[TableRow]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield TableRow(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        fix = "a cell's quotes do not pair up; quote the whole cell, and double any quote inside it"
        raise InputError.at(display_name(path), line, fix) from error


def _check_rows(path: StrPath, rows: list[TableRow], delimiter: str) -> None:
    """Refuse a row that was typed so that its cells would land in the wrong columns."""
    widths = Counter(len(row.cells) for row in rows).most_common(1)
    for line, cells in rows:
        if len(cells) == 1 and _OTHER_DELIMITER.search(cells[0].replace(delimiter, " ")):
            fix = f"this row has another delimiter than the rest; use {delimiter!r} throughout"
            raise InputError.at(display_name(path), line, fix)
        if delimiter == "," and any(cells[max(widths[0][0], len(rows[0].cells)) :]):
            fix = "this row has more cells than the rest; put quotes around a cell with a comma"
            raise InputError.at(display_name(path), line, fix)


def _regularity(sample: str, delimiter: str) -> int:
    """How many rows this delimiter cuts into one and the same number of columns."""
    widths: Counter[int] = Counter()
    with suppress(InputError):  # the sample may end inside a quoted cell
        for row in _rows("", sample, delimiter, quoted=delimiter != "\t"):
            widths[len(row.cells)] += _filled(row) > 1
    return max(widths.values(), default=0)


def _filled(row: TableRow) -> int:
    return sum(map(bool, row.cells))
