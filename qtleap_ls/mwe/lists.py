"""Lists of expressions: the ranked table that mining writes, or a user's own."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from operator import not_
from typing import NamedTuple
from unicodedata import normalize

from ..core.errors import InputError
from ..core.files import BOM, StrPath, read_text
from ..core.versions import check_version, version_line
from ..formats.tables.delimited import parse_number

KIND, VERSION = "multiwords", 1
UNDEFINED = -2.0  # below any cosine, so such an expression passes every threshold

_SCORE = re.compile(r'(?:^|[\t;,]) *"?[-−]?\d[\d.,eE+-]{0,30}"? *(?:[\t;,\r]|$)', re.MULTILINE)
_HEADING = re.compile(r"[^\d/#]+")


class Expression(NamedTuple):
    text: str
    compositionality: float
    occurrences: int | None = None
    association: float | None = None


def normalized(text: str) -> str:
    """The spelling in which expressions are compared."""
    return text if text.isascii() else normalize("NFC", text).replace("’", "'")


def format_list(expressions: Iterable[Expression]) -> Iterator[str]:
    yield version_line(KIND, VERSION)
    for text, compositionality, occurrences, association in expressions:
        counted = "" if occurrences is None else f"\t{occurrences}"
        ranked = "" if association is None else f"\t{association:.2f}"
        yield f"{text}\t{compositionality:.4f}{counted}{ranked}"


def read_list(path: StrPath) -> dict[str, float]:
    """Each expression with its compositionality, which is UNDEFINED if the list gives none."""
    text = read_text(path).removeprefix(BOM)
    lines = text.splitlines()
    if text.startswith("# qtleap "):
        check_version(path, lines[0].rstrip("\t;, "), KIND, VERSION)
    scored = _SCORE.search(text)
    delimiter = "\t" if "\t" in text else ";" if ";" in text else ","
    scores: dict[str, float] = {}
    may_be_header = True
    for number, line in enumerate(lines, 1):
        expression, cell = _cells(line, delimiter)
        if not expression or expression.startswith("#"):
            continue
        score = parse_number(cell.replace("−", "-")) if cell else UNDEFINED
        if score is not None:
            scores.setdefault(normalized(expression), score)
        elif not scored:
            scores.setdefault(normalized(expression), UNDEFINED)  # beside a note or a translation
        elif may_be_header and _HEADING.fullmatch(cell):
            scores.clear()  # what stood above the columns' names was a title
        else:
            fix = f"{cell!r} is not a compositionality; put an expression first, then a number"
            raise InputError.at(path, number, fix)
        may_be_header = may_be_header and not cell
    return scores


def _cells(line: str, delimiter: str) -> tuple[str, str]:
    cells = line.split(delimiter)
    if '"' in line and len(line) < csv.field_size_limit():
        [cells] = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    first, second, *_ = *dropwhile(not_, cells), "", ""
    return " ".join(first.split()), second.strip()
