"""Lists of word pairs, perhaps with people's ratings, as the similarity data sets are published."""

import re
from typing import NamedTuple

from ...core.errors import InputError
from ...core.files import StrPath, display_name
from .delimited import DELIMITERS, Row, read_table
from .word_tables import parse_number

_WORD_HEADING = re.compile(r"#? ?((word|term|w)[ _.-]?[12ab]|first|second)", re.IGNORECASE)
_SCORE_HEADING = re.compile(r"score|rating|sim|related|mean|gold|human", re.IGNORECASE)


class WordPair(NamedTuple):
    first: str
    second: str
    rating: float | None = None


def read_pairs(path: StrPath) -> list[WordPair]:
    """The words are the first two columns of text, and the rating is the last one of numbers.

    A header may name other columns for them. Lines that start with `#` are comments.
    """
    name = display_name(path)
    header, rows = _split_header(read_table(path, DELIMITERS + " "))
    if not rows:
        raise InputError.at(name, None, "it has no word pairs; give a pair on each line")
    columns = range(len(rows[0].cells))
    numeric = [column for column in columns if _is_numeric(rows, column)]
    words = [column for column, cell in enumerate(header) if _WORD_HEADING.fullmatch(cell)]
    words.sort(key=lambda column: header[column].lower())
    words = words if len(words) == 2 else [c for c in columns if c not in numeric][:2]
    if len(words) < 2:
        fix = "expected two words and perhaps a rating; separate them with tabs or semicolons"
        raise InputError.at(name, rows[0].line, fix)
    rated = [column for column in numeric if column > max(words)][-1:]
    rated = [c for c in numeric if header and _SCORE_HEADING.search(header[c])] or rated
    pairs = []
    for line, cells in rows:
        first, second = (" ".join(cells[column].split()) for column in words)
        rating = parse_number(cells[rated[0]]) if rated else None
        if not (first and second):
            raise InputError.at(name, line, "a word is missing; give two words on each line")
        if rated and rating is None:
            fix = f"the rating {cells[rated[0]]!r} is not a number; rate every pair or none"
            raise InputError.at(name, line, fix)
        pairs.append(WordPair(first, second, rating))
    return pairs


def _split_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    def pairs(rows: list[Row]) -> list[Row]:
        return [row for row in rows if not row.cells[0].startswith("#")]

    for at, (_, cells) in enumerate(rows[:10]):
        if sum(bool(_WORD_HEADING.fullmatch(cell)) for cell in cells) == 2:
            return cells, pairs(rows[at + 1 :])
    rows = pairs(rows)
    cells = rows[0].cells if rows else []
    # In any language, a header has a word above a column of numbers.
    if any(cell[:1].isalpha() and _is_numeric(rows[1:], at) for at, cell in enumerate(cells)):
        return cells, rows[1:]
    return [], rows


def _is_numeric(rows: list[Row], column: int) -> bool:
    filled = [cells[column] for _, cells in rows if cells[column]]
    return 2 * sum(parse_number(cell) is not None for cell in filled) >= len(filled) > 0
