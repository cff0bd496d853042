"""Translation memories in TMX: units that each hold one text in several languages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from ...core.errors import ConfigError, InputError
from ...core.files import StrPath
from ...core.languages import language_code
from ...core.text import Text
from ..languages import language_named
from ..markup.xml import stream_xml

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

    from ..markup.passages import Piece, PieceKind

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the markup of the file that the text came from.
_CODES: dict[str, PieceKind] = {
    "bpt": "open",
    "ept": "close",
    "ph": "code",
    "it": "empty",
    "ut": "empty",
}
# TMX has no field for a text's origin or status, so each tool has a <prop> of its own.
_MACHINE_AUTHOR = re.compile(r"MT(?:!|$)", re.IGNORECASE)
_ORIGIN = re.compile(r"origin$", re.IGNORECASE)
_MACHINE = re.compile(r"[an]?mt(?:$|[!: ])|(?:adaptive)?machine|automatic.?translation")
_STATUS = re.compile(r"(?:status|confirmationlevel|review)$", re.IGNORECASE)
_UNSURE = re.compile(r"draft|fuzzy|rejected|not.?approved")
_APPROVED = re.compile(r"approved|reviewed|final")


def read_units(path: StrPath) -> Iterator[Element]:
    """Each <tu>, which is valid only until the next is read."""
    name = ""
    for element in stream_xml(path, "{*}tu", "{*}tmx"):
        if (name := _name(element)) == "tu":
            yield element
    if not name:
        raise InputError.at(path, None, "this XML is not TMX; export the memory as TMX")


def variants_of(unit: Element) -> dict[str, Element]:
    """A unit's <tuv> for each language."""
    return {language_of(variant): variant for variant in unit.iter("{*}tuv")}


def language_of(element: Element) -> str:
    """The language that an element declares, or an empty string."""
    return _code(element.get(_XML_LANG) or element.get("lang") or "")


def is_draft(*elements: Element) -> bool:
    """Whether a unit or its variants are marked as in doubt, or as a machine's and not approved."""
    is_machine = is_approved = False
    for element in elements:
        authors = element.get("creationid", ""), element.get("changeid", "")
        is_machine |= any(map(_MACHINE_AUTHOR.match, authors))
        for prop in element.iterchildren("{*}prop"):
            name, value = prop.get("type", ""), (prop.text or "").strip().lower()
            if _ORIGIN.search(name):
                is_machine |= bool(_MACHINE.match(value))
            elif _STATUS.search(name):
                if _UNSURE.match(value):
                    return True
                is_approved |= bool(_APPROVED.match(value))
    return is_machine and not is_approved


def plain_text(element: Element) -> str:
    """The text of a <seg>, without its inline codes."""
    inner = (("" if _name(e) in _CODES else plain_text(e)) + (e.tail or "") for e in element)
    return (element.text or "") + "".join(inner)


def marked_text(variant: Element) -> Text:
    """A variant's text with its inline codes as spans: `<bpt>&lt;b></bpt>` gives the span `<b>`."""
    from ..markup.passages import text_of

    if (seg := next(variant.iterchildren("{*}seg"), None)) is None:
        return Text("")
    if not len(seg):
        return Text((seg.text or "").strip())
    text = text_of(_pieces(seg))
    indent = len(text.string) - len(text.string.lstrip())
    text.string = text.string.strip()
    for span in text.spans:
        span.start, span.end = max(span.start - indent, 0), min(span.end - indent, len(text.string))
    return text


def line_of(element: Element) -> int:
    return cast(int, element.sourceline)


def _pieces(element: Element) -> Iterator[Piece]:
    from ..markup.passages import Piece

    if element.text:
        yield Piece("text", element.text, text=element.text)
    for child in element:
        if not (kind := _CODES.get(_name(child))):
            yield from _pieces(child)
        elif (native := "".join(map(str, child.itertext()))).strip():
            yield Piece(kind, native, name=f"#{child.get('i')}")
        elif native:
            yield Piece("text", native, text=native)
        elif kind == "code":  # Trados leaves its codes empty, but this one may stand for a word
            yield Piece(kind, f'<ph x="{child.get("x", "")}"/>')
        if child.tail:
            yield Piece("text", child.tail, text=child.tail)


@lru_cache(maxsize=256)
def _code(declared: str) -> str:
    try:
        return language_named(declared) or language_code(declared)
    except ConfigError:
        return ""


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
