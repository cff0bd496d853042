"""The tables that Wikimedia publishes as MariaDB dumps, such as `enwiki-latest-page.sql.gz`.

Columns are found by name, since MediaWiki adds, drops and moves them. Values stay bytes, since
sort keys are not UTF-8. A statement may hold all its rows on one line, or each on its own.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ...core.errors import InputError
from ...core.files import StrPath, read_blocks
from ...core.progress import track

NULL = b"NULL"

_LONGEST_LINE = 1 << 26
_HEAD_LINES = 1000
_COLUMN = re.compile(rb"[(,]\s*`(\w+)` (\w+)")
_INSERT = re.compile(rb"INSERT INTO `?\w+`? VALUES\s*")
_INTEGER = rb"\d{1,19}+|-\d{1,19}+|NULL"
_VALUE = rb"'[^'\\]*+(?:(?:\\.|'')[^'\\]*+)*+'|[\w.+-]++"
_ESCAPE = re.compile(rb"\\(.)|'(')", re.DOTALL)
_ESCAPED = {b"0": b"\0", b"b": b"\b", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a"}


def read_columns(path: StrPath) -> list[str]:
    return list(_read_head(path, _lines(path)))


def read_rows(path: StrPath, columns: Sequence[str]) -> Iterator[tuple[bytes, ...]]:
    """The values of some columns as SQL literals, which `int` or `text` can convert."""
    lines = _lines(path)
    types = _read_head(path, lines)
    for column in columns:
        if column not in types:
            raise InputError.at(path, None, f"it has no column {column}; is it the right table?")
    fields = (
        b"(?:_binary )?(%b%b)"
        % (b"" if name in columns else b"?:", _INTEGER if b"int" in kind else _VALUE)
        for name, kind in types.items()
    )
    # The last group takes the rest of a line from the first thing that is not a row.
    row = re.compile(rb"\(%b\)[,;]\s*|(.+)" % b",".join(fields), re.DOTALL)
    kept = [name for name in types if name in columns]
    order = [kept.index(name) for name in columns]
    inside, number = False, 0
    for number, line in track(lines, f"bytes of {path} read", lambda numbered: len(numbered[1])):
        start = None if inside else _INSERT.match(line)
        if start or inside:
            rows = row.findall(line, start.end() if start else 0)
            if rows and rows[-1][-1]:
                wrong = rows[-1][-1][:40].decode(errors="replace")
                fix = f"{wrong!r} is not a row of {len(types)} values; download the file again"
                raise InputError.at(path, number, fix)
            if rows:
                values = list(zip(*rows, strict=True))
                yield from zip(*[values[at] for at in order], strict=True)
            inside = not line.rstrip().endswith(b";")
        elif line.startswith((b"INSERT", b"(")):
            raise InputError.at(
                path, number, "expected INSERT INTO and VALUES, as Wikimedia writes"
            )
    if inside:
        raise InputError.at(path, number, "the file is cut short; download it again")


def text(value: bytes) -> str:
    """A quoted value as text; NULL gives the empty string."""
    body = b"" if value == NULL else value[1:-1]
    if b"\\" in body or b"'" in body:
        body = _ESCAPE.sub(lambda found: found[2] or _ESCAPED.get(found[1], found[1]), body)
    return body.decode(errors="replace")


def _read_head(path: StrPath, lines: Iterator[tuple[int, bytes]]) -> dict[str, bytes]:
    """The columns and their types, from the CREATE TABLE statement."""
    statement = b""
    for _, line in islice(lines, _HEAD_LINES):
        if statement or line.startswith(b"CREATE TABLE"):
            statement += line
            if line.rstrip().endswith(b";"):
                return {name.decode(): kind.lower() for name, kind in _COLUMN.findall(statement)}
    raise InputError.at(path, None, "it has no CREATE TABLE; give the .sql.gz file as published")


def _lines(path: StrPath) -> Iterator[tuple[int, bytes]]:
    number, pending = 0, bytearray()
    for block in read_blocks(path):
        pending += block
        if b"\n" in block:
            *lines, rest = bytes(pending).split(b"\n")
            yield from enumerate(lines, number + 1)
            number, pending = number + len(lines), bytearray(rest)
        if len(pending) > _LONGEST_LINE:
            raise InputError.at(path, number + 1, "the line is over 64 MB; is this an SQL dump?")
    if pending:
        yield number + 1, bytes(pending)
