"""Reading gettext's message catalogs."""

import re
import struct
from pathlib import Path

import polib

from ...core.errors import ConfigError, InputError
from ...core.files import COMPRESSED, StrPath, extension
from ...core.languages import language_code
from ..languages import language_named

_UNQUOTED = re.compile(
    r'^[ \t]*(?:msg(?:id|str|ctxt)\S*+[ \t]++|(?="))(?!"(?:[^\\\n]|\\.)*"[ \t\r]*$)', re.MULTILINE
)


def read_catalog(path: StrPath) -> polib.POFile | polib.MOFile:
    """A compiled catalog if the name ends in `.mo` or `.gmo`, and otherwise a PO file."""
    if Path(path).suffix.lower() in COMPRESSED:
        raise InputError.at(path, None, "this catalog is compressed; unpack it first")
    return _read_mo(path) if extension(path) in (".mo", ".gmo") else read_po(path)


def read_po(path: StrPath) -> polib.POFile:
    """A PO file, in the encoding that its header declares."""
    data = Path(path).read_bytes()
    encoding = polib.detect_encoding(str(path))
    try:
        text = data.decode(encoding)
        if unquoted := _UNQUOTED.search(text):  # polib would take off a character at each end
            fix = "the string's quotes are not closed; check the file with msgfmt"
            raise InputError.at(path, text.count("\n", 0, unquoted.start()) + 1, fix)
        return polib.pofile(str(path), encoding=encoding)
    except UnicodeDecodeError as error:
        fix = f"the text is not {encoding}; save it so, or correct the charset in its header"
        raise InputError.at(path, data.count(b"\n", 0, error.start) + 1, fix) from error
    except OSError as error:
        line = re.findall(r"\(line (\d+)\)", str(error))
        cause = 'a quote lacks its backslash (\\")' if "quote" in str(error) else "not PO syntax"
        fix = f"{cause}; check the file with msgfmt"
        raise InputError.at(path, int(line[-1]) if line else None, fix) from error


def _read_mo(path: StrPath) -> polib.MOFile:
    data = Path(path).read_bytes()
    try:
        # polib takes a message that is cut off for a short one, so look where the last one ends.
        order = "<" if data[:1] == b"\xde" else ">"
        count, _, table = struct.unpack_from(f"{order}3I", data, 8)
        if count and sum(struct.unpack_from(f"{order}2I", data, table + 8 * count - 8)) > len(data):
            raise OSError("cut off")
        return polib.mofile(str(path))
    except (OSError, struct.error, UnicodeDecodeError) as error:
        fix = "this is not a whole .mo catalog; compile it again with msgfmt"
        raise InputError.at(path, None, fix) from error


def catalog_language(catalog: polib.POFile | polib.MOFile, field: str = "Language") -> str:
    """The language that a catalog's header declares by code or name, or an empty string."""
    declared = catalog.metadata.get(field, "")
    try:
        return language_named(declared) or language_code(declared)
    except ConfigError:
        return ""
