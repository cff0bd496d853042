"""Translating HTML in place: its text and the attributes that people read, and nothing else."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

import webencodings

from ...core.document import Languages, Segment
from ...core.files import BOM, StrPath, display_name, read_blocks
from ..declared import decode_declared, encode_parts
from ..documents import File, Layout, Part
from .html_reader import Reader, escape_text
from .passages import Passages

_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=[\s"']*([\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)
# Browsers read these as wider encodings. A label that could be read as ASCII is not UTF-16's.
_BROWSER_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-16be", "utf-16le"), "UTF-8"),
    "big5": "big5hkscs",
    "euc-kr": "cp949",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "x-user-defined": "windows-1252",
}


def read(path: StrPath, languages: Languages) -> File:
    data = b"".join(read_blocks(path))
    label = _declared_encoding(data)
    text, encoding = decode_declared(data, label or "UTF-8", display_name(path))
    if not label and data.isascii() and re.search("(?i)<html", text):
        encoding = "ascii"  # a browser would have to guess at any other
    bom = BOM if text.startswith(BOM) else ""
    segments: list[Segment] = []
    reader = Reader(segments, *languages)
    passages = Passages(reader.read(text.removeprefix(bom), 1), segments, split_at_unpaired=True)
    segments.sort(key=lambda segment: segment.number)

    def render() -> bytes:
        return encode_parts(
            chain([bom], passages.written(escape_text)), encoding, "xmlcharrefreplace"
        )

    def as_saved(write: Callable[[], str]) -> str:
        return write().encode(encoding, "xmlcharrefreplace").decode(encoding)

    def parts() -> Iterator[Part]:
        for part in passages.parts(escape_text):
            yield part._replace(write=partial(as_saved, part.write)) if part.write else part

    def encode(text: str) -> bytes:
        declared = "" if bom else _declared_encoding(text.encode())  # an update may change it
        return (bom + text).encode(declared or encoding, "xmlcharrefreplace")

    return File(segments, render, layout=Layout(parts, encode))


def _declared_encoding(data: bytes) -> str:
    labels = (found[1].decode().lower() for found in _DECLARATION.finditer(data) if found[1])
    label = next(labels, "")
    encoding = webencodings.lookup(label)
    if not encoding or encoding.name == "replacement":
        return label
    return _BROWSER_ENCODINGS.get(encoding.name, str(encoding.codec_info.name))
