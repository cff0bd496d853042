"""Lists of word pairs, perhaps with people's ratings, as the similarity data sets are published."""

import re
from typing import NamedTuple

from ...core.errors import InputError
from ...core.files import StrPath, display_name
from .delimited import DELIMITERS, is_numeric, parse_number, read_table
from .headers import Columns, columns_headed, split_header

_WORD_HEADING = re.compile(r"#? ?((word|term|w)[ _.-]?[12ab]|first|second)$", re.IGNORECASE)
_RATING_HEADING = re.compile(r".*(score|rating|sim|related|mean|gold|human)", re.I | re.S)


class WordPair(NamedTuple):
    first: str
    second: str
    rating: float | None = None


def read_pairs(path: StrPath) -> list[WordPair]:
    """The words are the first two columns of text, and the rating is the last one of numbers.

    A header may name other columns for them. Lines that start with `#` are comments.
    """
    name = display_name(path)
    rows = read_table(path, DELIMITERS + " ")
    rows = [row for row in rows if not row.cells[0].startswith("#") or _word_columns(row.cells)]
    header, named, rows = split_header(rows, _word_columns, bilingual=False)
    rows = [row for row in rows if not row.cells[0].startswith("#")]
    if not rows:
        raise InputError.at(name, None, "it has no word pairs; give a pair on each line")
    columns = range(len(rows[0].cells))
    numeric = [column for column in columns if is_numeric(rows, column)]
    words = named or [column for column in columns if column not in numeric][:2]
    if len(words) < 2:
        fix = "expected two words and perhaps a rating; separate them with tabs or semicolons"
        raise InputError.at(name, rows[0].line, fix)
    rated = [column for column in numeric if column > max(words)][-1:]
    rated = [c for c in columns_headed(header, _RATING_HEADING) if c in numeric] or rated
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


def _word_columns(header: list[str]) -> Columns | None:
    """Those headed `word1` and `word2` or the like, in that order."""
    columns = sorted(columns_headed(header, _WORD_HEADING), key=lambda at: header[at].lower())
    return (columns[0], columns[1]) if len(columns) == 2 else None
