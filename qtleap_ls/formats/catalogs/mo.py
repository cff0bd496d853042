"""gettext's compiled catalogs, which can be read for their translations but not written."""

import struct

import polib

from ...core.document import Languages
from ...core.errors import InputError
from ...core.files import StrPath, read_blocks
from ..documents import File
from .po import Catalog
from .po_entries import PoEntry


def read(path: StrPath, languages: Languages) -> File:
    data = b"".join(read_blocks(path))
    try:
        # polib takes a message that is cut off for a short one, so look where the last one ends.
        order = "<" if data[:1] == b"\xde" else ">"
        count, _, table = struct.unpack_from(f"{order}3I", data, 8)
        if count and sum(struct.unpack_from(f"{order}2I", data, table + 8 * count - 8)) > len(data):
            raise OSError("cut off")
        compiled = polib.mofile(data)  # type: ignore[call-overload]
    except (OSError, struct.error, UnicodeDecodeError) as error:
        fix = "this is not a whole .mo catalog; compile it again with msgfmt"
        raise InputError.at(path, None, fix) from error
    entries = [
        PoEntry(
            entry.msgctxt or "",
            entry.msgid,
            entry.msgid_plural or None,
            list(entry.msgstr_plural.values()) or [entry.msgstr],
        )
        for entry in [compiled.metadata_as_entry(), *compiled]
    ]
    catalog = Catalog("", entries, str(path), languages)
    refusal = InputError.at(path, None, "this catalog is compiled; translate its .po file")
    return File(catalog.segments, lambda: data, catalog.declared_languages(), refusal)
