"""The cells of an Excel workbook, as text."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from ...core.errors import InputError
from ...core.files import StrPath, extension, read_blocks

MAX_UNPACKED = 200_000_000  # bytes
_READABLE = (".xlsx", ".xlsm", ".xltx")
WORKBOOKS = (*_READABLE, ".xls", ".xlsb", ".ods", ".numbers")

Rows = list[tuple[int, list[str]]]


def read_workbook(path: StrPath) -> list[Rows]:
    """The numbered rows of each visible sheet. A formula gives the value that Excel saved."""
    if extension(path) not in _READABLE:
        raise InputError.at(path, None, "this kind of workbook is not read; save it as .xlsx")
    data = BytesIO(b"".join(read_blocks(path)))
    try:
        if sum(member.file_size for member in ZipFile(data).infolist()) <= MAX_UNPACKED:
            # openpyxl warns of each feature that it would not save, such as a drop-down list.
            with warnings.catch_warnings(action="ignore"):
                return list(_sheets(data))
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        fix = "this is no .xlsx workbook, or it has a password; save it again without one"
        raise InputError.at(path, None, fix) from error
    fix = f"it unpacks to over {MAX_UNPACKED:,} bytes; save the one sheet as CSV (UTF-8)"
    raise InputError.at(path, None, fix)


def _sheets(data: BytesIO) -> Iterator[Rows]:
    from openpyxl import load_workbook

    for sheet in load_workbook(data, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs declare too few rows
            rows = enumerate(sheet.iter_rows(values_only=True), 1)
            yield [(line, list(map(_text, row))) for line, row in rows if any(row)]


def _text(value: object) -> str:
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)  # `_x000D_` is a carriage return
    # Excel takes a typed `true` for a truth value.
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
