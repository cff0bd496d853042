"""Apple's .strings: `"key" = "value";` with C's comments, in UTF-8 or UTF-16."""

import re

from .common.apple import APPLE
from .common.catalog import Catalog
from .common.nodes import Comments, Node

_COMMENT = r"//.*|/\*[\s\S]*?\*/"
_COMMENTS = Comments(_COMMENT)
_SPACE = rf"(?:\s++|{_COMMENT})*+"
_STRING = r"""(?:"(?:[^"\\]++|\\[\s\S])*+"|'(?:[^'\\]++|\\[\s\S])*+'|[\w$/:.-]++)"""
_GAP = re.compile(_SPACE)
_ENTRY = re.compile(
    rf"(?P<head>(?P<key>{_STRING}){_SPACE}(?:={_SPACE}|(?=;)))(?P<raw>{_STRING}|)(?P<tail>{_SPACE};)"
)
_ESCAPE = re.compile(r"\\(?:[Uu]([0-9A-Fa-f]{1,4})|([0-7]{1,3})|([\s\S]))")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_ESCAPED = str.maketrans({"\\": r"\\", '"': r"\""} | {v: f"\\{k}" for k, v in _CONTROLS.items()})
_NO_COMMENT = "No comment provided by engineer."
# Keys of InfoPlist.strings that people do not read.
_SETTINGS = ("CFBundleShortVersionString", "CFBundleVersion", "CFBundleIdentifier")


class Strings(Catalog):
    def scan(self) -> Node:
        nodes: list[Node] = []
        at = 0
        while (gap := _GAP.match(self.text, at)) and gap.end() < len(self.text):
            if not (entry := _ENTRY.match(self.text, gap.end())):
                fix = 'this is no entry such as "key" = "value"; check its quotes and semicolon'
                raise self.error(gap.end(), fix)
            node = Node(_unescaped(entry["key"]), head=entry["head"], raw=entry["raw"])
            # `"Open";` is short for `"Open" = "Open";`.
            node.tail, node.value = entry["tail"], _unescaped(entry["raw"] or entry["key"])
            node.syntax = None if node.name in _SETTINGS else APPLE
            _COMMENTS.add(nodes, gap[0], node)
            node.note = node.note.removesuffix(_NO_COMMENT)
            at = entry.end()
        return _COMMENTS.close(Node("", children=nodes), self.text[at:])

    def spell(self, node: Node, value: str) -> str:
        return f'{"" if node.raw else " = "}"{value.translate(_ESCAPED)}"'


read = Strings.read


def _unescaped(raw: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[3]:
            return _CONTROLS.get(escape[3], escape[3])
        return chr(int(escape[1], 16) if escape[1] else int(escape[2], 8))

    string = raw[1:-1] if raw[0] in "\"'" else raw
    if "\\" not in string:
        return string
    units = _ESCAPE.sub(character, string).encode("utf-16", "surrogatepass")
    return units.decode("utf-16", "replace")
