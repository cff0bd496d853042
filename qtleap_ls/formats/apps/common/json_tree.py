"""JSON as a tree of nodes. It may have comments, as in WebExtensions, and trailing commas."""

import json
import re

from .nested import Nested
from .nodes import Comments, Node, check_depth
from .syntax import Syntax

_COMMENT = r"//.*|/\*[\s\S]*?\*/"
_COMMENTS = Comments(_COMMENT)
_SPACE = rf"(?:[ \t\r\n]++|{_COMMENT})*+"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_GAP = re.compile(_SPACE)
_COMMA = re.compile(rf"({_SPACE}),")
_KEY = re.compile(rf"({_STRING}){_SPACE}:{_SPACE}")
_SCALAR = re.compile(rf"{_STRING}|-?\d[\d.eE+-]*+|true|false|null")
_TEXT = Syntax("plain")


class JsonTree(Nested):
    def tree(self) -> Node:
        """Each string has a plain syntax, for the format to change."""
        root = Node("", head=self._gap(0))
        if len(root.head) == len(self.text):
            return Node("", head=self.text, children=[])
        end = self._value(root, len(root.head), 0)
        if self._gap(end) != self.text[end:] or root.children is None:
            raise self._invalid(end)
        root.tail += self.text[end:]
        return root

    def spell(self, node: Node, value: str) -> str:
        return json.dumps(value, ensure_ascii=False)

    def _value(self, node: Node, at: int, depth: int) -> int:
        """Read the node's value, and return its end."""
        text = self.text
        if scalar := _SCALAR.match(text, at):
            node.raw = scalar[0]
            if node.raw[0] == '"':
                node.value, node.syntax = self._string(node.raw, at), _TEXT
            elif node.raw != "null":
                node.value = node.raw
            return scalar.end()
        if not (closer := {"{": "}", "[": "]"}.get(text[at : at + 1])):
            raise self._invalid(at)
        check_depth(depth, self.name)
        node.head += text[at]
        node.separator, node.is_list = ",", closer == "]"
        children = node.children = []
        at, comma = at + 1, None
        while not text.startswith(closer, start := at + len(gap := self._gap(at))):
            if children and not comma:
                raise self._invalid(start)
            if node.is_list:
                child = Node(str(len(children)))
            elif key := _KEY.match(text, start):
                child = Node(self._string(key[1], start), head=key[0])
            else:
                raise self._invalid(start)
            at = self._value(child, start + len(child.head), depth + 1)
            _COMMENTS.add(children, gap, child)
            if comma := _COMMA.match(text, at):
                child.tail, at = child.tail + comma[1], comma.end()
        _COMMENTS.close(node, "," + gap if comma else gap, closer)
        return start + 1

    def _gap(self, at: int) -> str:
        found = _GAP.match(self.text, at)
        return found[0] if found else ""

    def _string(self, raw: str, at: int) -> str:
        try:
            return str(json.loads(raw, strict=False)) if "\\" in raw else raw[1:-1]
        except ValueError as error:
            raise self._invalid(at) from error

    def _invalid(self, at: int) -> Exception:
        found = self.text[at : at + 30].strip().partition("\n")[0]
        where = f"at {found}" if found else "where it ends"
        return self.error(at, f"cannot be read as JSON {where}; correct it or export it again")
