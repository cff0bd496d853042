"""Finding a table's header, if it has one, and the two columns of words that it names."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..languages import language_named
from .delimited import TableRow, is_numeric

HEADER_ROWS = 12  # how far down a header may stand

Columns = tuple[int, int]


class Sheet(NamedTuple):
    """A table whose header is parted from its rows."""

    header: list[str]  # empty if it has none
    columns: Columns | None  # of its two words, if the header names them
    rows: list[TableRow]


def split_header(
    rows: list[TableRow], find_columns: Callable[[list[str]], Columns | None], bilingual: bool
) -> Sheet:
    """The header is the first row in which `find_columns` finds both columns; titles may precede.

    Failing that, the first row is a header if it has a word above a further column of numbers.
    In a `bilingual` table it also is if it names two languages: `Deutsch,English`, but not
    `Deutsch,German`, which is a word and its translation.
    """
    for at, (_, cells) in enumerate(rows[:HEADER_ROWS]):
        if columns := find_columns(header := _without_comment_mark(cells)):
            return Sheet(header, columns, rows[at + 1 :])
    if len(rows) > 1:
        header = _without_comment_mark(rows[0].cells)
        if _has_word_above_numbers(header, rows[1:]) or (bilingual and _names_languages(header)):
            return Sheet(header, None, rows[1:])
    return Sheet([], None, rows)


def columns_headed(header: list[str], heading: re.Pattern[str]) -> list[int]:
    """The columns whose heading starts with a match of the pattern."""
    return [column for column, cell in enumerate(header) if heading.match(cell)]


def _without_comment_mark(cells: list[str]) -> list[str]:
    return [cells[0].removeprefix("#").lstrip(), *cells[1:]]


def _has_word_above_numbers(cells: list[str], below: list[TableRow]) -> bool:
    words = (column for column, cell in enumerate(cells) if cell[:1].isalpha())
    return len(cells) > 2 and any(is_numeric(below, column) for column in words)


def _names_languages(cells: list[str]) -> bool:
    first, second = map(language_named, cells[:2])
    return bool(first and second) and first != second
