"""Java's .properties: lines of `key=value`, which a backslash continues."""

import re
from pathlib import Path

from ...core.errors import InputError
from .common.catalog import Catalog
from .common.message_format import MessageFormat
from .common.nodes import Comments, Node
from .common.recognition import has_messages, is_surely_catalog
from .common.syntax import PRINTF, Syntax

_PRINTF = Syntax("plain", "java-printf", PRINTF)
_MESSAGE = MessageFormat("java")
_CHOICE = Syntax("java-choice", "java")  # its branches are read twice, and so escaped twice

_COMMENTS = Comments(r"[#!].*")
_BLANK = r"(?:[ \t\f]|\\\r?\n)*+"
_ENTRY = re.compile(
    rf"""(?x) (?P<gap>(?:[ \t\f\r\n]++|[\#!].*)*+)
    (?P<head>(?P<key>(?:[^\\=:\ \t\f\r\n]++|\\\r?\n[ \t\f]*+|\\.)*+){_BLANK}[=:]?{_BLANK})
    (?P<raw>(?:[^\\\r\n]++|\\\r?\n|\\.?)*+)"""
)
_ESCAPE = re.compile(r"\\(?:\r?\n[ \t\f]*+|u(.{0,4})|(.?))")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f"}
_ESCAPED = {"\\": r"\\"} | {character: f"\\{letter}" for letter, character in _CONTROLS.items()}


class Properties(Catalog):
    markers = "&_"

    def decode(self, data: bytes) -> tuple[str, str]:
        try:
            return super().decode(data)
        except InputError:  # as Java does
            return data.decode("latin-1"), "latin-1"

    def scan(self) -> Node:
        # Escapes are right for every version of Java, and UTF-8 only for later ones.
        self._is_unicode = self.encoding != "latin-1" and not self.text.isascii()
        nodes: list[Node] = []
        for entry in _ENTRY.finditer(self.text):
            if not (entry["head"] or entry["raw"]):
                break
            node = Node(self._unescaped(entry, "key"), head=entry["head"], raw=entry["raw"])
            node.value = self._unescaped(entry, "raw")
            node.syntax = _syntax(node.value)
            _COMMENTS.add(nodes, entry["gap"], node)
        return _COMMENTS.close(Node("", children=nodes), entry["gap"])

    def spell(self, node: Node, value: str) -> str:
        def escaped(character: str) -> str:
            if character.isprintable() and (character.isascii() or self._is_unicode):
                return character
            digits = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).upper()
            return "".join(f"\\u{unit}" for unit in digits.split())

        raw = "".join([_ESCAPED.get(character) or escaped(character) for character in value])
        return f"\\{raw}" if raw.startswith((" ", "=", ":")) else raw

    def _unescaped(self, entry: re.Match[str], group: str) -> str:
        def character(escape: re.Match[str]) -> str:
            if escape[1] is None:
                return _CONTROLS.get(escape[2], escape[2] or "")
            if not re.fullmatch("[0-9A-Fa-f]{4}", escape[1]):
                fix = f"{escape[0]} is no escape; give it four digits, or double the backslash"
                raise self.error(entry.start(group), fix)
            return chr(int(escape[1], 16))

        if "\\" not in entry[group]:
            return entry[group]
        units = _ESCAPE.sub(character, entry[group]).encode("utf-16", "surrogatepass")
        return units.decode("utf-16", "surrogatepass")


read = Properties.read


def is_catalog(path: Path) -> bool:
    return has_messages(Properties(path, "en").root, path, is_surely_catalog(path))


def _syntax(value: str) -> Syntax:
    """Apps pass a message through MessageFormat only if it has arguments."""
    if re.search(r"\{\d+\s*,\s*choice", value):
        return _CHOICE
    return _MESSAGE if re.search(r"\{\d+[,}]|\w''\w", value) else _PRINTF
