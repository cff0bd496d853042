"""Parsing users' XML: nothing is fetched, and entities and nesting are bounded."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import TYPE_CHECKING, Any

from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_blocks

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}


def parse_xml(path: StrPath, data: bytes | None = None) -> Element:
    """The root element of a file, in its declared encoding. Give `data` if it is already read.

    Entities that the file itself defines are expanded, within libxml2's limit on their growth;
    any other is an error. Comments and processing instructions are left out.
    """
    from lxml import etree

    if data is None:
        data = b"".join(read_blocks(path))
    with _errors_named(path):
        return etree.fromstring(data, etree.XMLParser(**_OPTIONS))


def stream_xml(path: StrPath, *tags: str) -> Iterator[Element]:
    """The elements with these tags, parsed as `parse_xml` does. Each is dropped after its turn."""
    from lxml import etree

    parser: Any = etree.XMLPullParser(tag=tags, **_OPTIONS)
    with _errors_named(path):
        for block in chain(read_blocks(path), [None]):
            if block is None:
                parser.close()
            else:
                parser.feed(block)
            for _, element in parser.read_events():
                yield element
                if (parent := element.getparent()) is not None:
                    del parent[: parent.index(element)]


@contextmanager
def _errors_named(path: StrPath) -> Iterator[None]:
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = error.msg.partition(", line ")[0].partition(", see ")[0].partition(", use ")[0]
        message = (
            f"cannot be read as XML ({' '.join(cause.split())}); correct it or export it again"
        )
        raise InputError.at(display_name(path), error.lineno, message) from error
