"""Parsing users' XML: nothing is fetched, and entities and nesting are bounded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_blocks

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


def parse_xml(path: StrPath, data: bytes | None = None) -> Element:
    """The root element of a file, in its declared encoding. Give `data` if it is already read.

    Entities that the file itself defines are expanded, within libxml2's limit on their growth;
    any other is an error. Comments and processing instructions are left out.
    """
    from lxml import etree

    if data is None:
        data = b"".join(read_blocks(path))
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0].partition(", see ")[0].partition(", use ")[0]
        message = (
            f"cannot be read as XML ({' '.join(cause.split())}); correct it or export it again"
        )
        raise InputError.at(display_name(path), error.lineno, message) from error
