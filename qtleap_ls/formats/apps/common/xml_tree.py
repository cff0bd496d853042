"""XML catalogs. libxml2 checks a file, and its elements are then found with their offsets."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import Self

from ....core.files import read_blocks
from ...declared import decode_declared
from ...markup.tags import find_attributes, set_attributes, unquote
from ...markup.xml import parse_xml
from .catalog import Catalog
from .nodes import Comments, Node

_COMMENT = r"<!--[\s\S]*?-->"
_DOCTYPE = rf"""<!DOCTYPE[^\[>]*+(?:\[(?:{_COMMENT}|"[^"]*+"|'[^']*+'|[^\]])*+\]\s*+)?>"""
MARKUP = rf"""
    <(?P<slash>/?)(?P<name>[^\s/>!?]++)(?:[^>"']++|"[^"]*+"|'[^']*+')*+>
  | <!\[CDATA\[(?P<cdata>[\s\S]*?)\]\]> | {_COMMENT} | <\?[\s\S]*?\?> | {_DOCTYPE}
"""
REFERENCE = r"&(?:\#\w++|amp|lt|gt|quot|apos);"
COMMENTS = Comments(_COMMENT)

_MARKUP = re.compile(MARKUP, re.VERBOSE)
_NOT_TEXT = re.compile(f"{MARKUP}|(?P<reference>{REFERENCE})", re.VERBOSE)
_ENCODING = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(slots=True)
class Element:
    """It runs from `start` to `end`, and its content from `inside` to `closing`."""

    name: str
    tag: str
    start: int
    inside: int
    closing: int
    end: int
    children: list["Element"] = field(default_factory=list)

    @property
    def attributes(self) -> dict[str, str]:
        return {found[1]: plain(unquote(found[2])) for found in find_attributes(self.tag)}

    def find(self, name: str) -> "Element | None":
        return next((child for child in self.children if child.name == name), None)


class XmlTree(Catalog):
    unencodable = "xmlcharrefreplace"

    def decode(self, data: bytes) -> tuple[str, str]:
        declared = _ENCODING.match(data)
        decoded = decode_declared(data, declared[1].decode() if declared else "UTF-8", self.name)
        if "\n<<<<<<< " not in decoded[0]:  # that gets a plainer message
            parse_xml(self.name, data)
        return decoded

    def document(self, name: str) -> Element:
        """The root element, which must have this name."""
        opened = [Element("", "", 0, 0, 0, 0)]
        for tag in _MARKUP.finditer(self.text):
            if tag["slash"]:
                element = opened.pop()
                element.closing, element.end = tag.span()
            elif tag["name"]:
                start, end = tag.span()
                element = Element(tag["name"], tag[0], start, end, end, end)
                opened[-1].children.append(element)
                if not tag[0].endswith("/>"):
                    opened.append(element)
        [root] = opened[0].children
        if root.name != name:
            raise self.error(root.start, f"its root is <{root.name}>, and not <{name}>")
        return root

    def content(self, element: Element | None) -> str:
        return self.text[element.inside : element.closing] if element else ""

    def leaf(self, name: str, element: Element, holder: Element) -> Node:
        """A node for an element whose value is the content of `holder`, which may be itself."""
        if holder.inside == holder.end and not self.has_sources:  # it will never be filled
            return Node(name, head=self.text[element.start : element.end])
        head, tail = self._around(element, holder)
        return Node(name, head=head, raw=self.content(holder), tail=tail)

    def group(
        self,
        name: str,
        element: Element,
        holder: Element,
        node_for: Callable[[Element], Node | None],
    ) -> Node:
        """Likewise, with the children of `holder`. One that gets no node stays as it is."""
        (head, tail), at = self._around(element, holder), holder.inside
        nodes: list[Node] = []
        for child in holder.children:
            if node := node_for(child):
                COMMENTS.add(nodes, self.text[at : child.start], node)
                at = child.end
        group = Node(name, head=head, children=nodes)
        return COMMENTS.close(group, self.text[at : holder.closing], tail)

    def whole(self, root: Element, node_for: Callable[[Element], Node | None]) -> Node:
        self.prolog, self.root_tag = self.text[: root.start], root.tag
        return self.group("", Element("", "", 0, 0, 0, len(self.text)), root, node_for)

    def set_root_attributes(self, values: dict[str, str]) -> None:
        rest = self.root.head[len(self.prolog) :]
        tag = _MARKUP.match(rest)
        assert tag
        self.root_tag = set_attributes(tag[0], values)
        self.root.head = self.prolog + self.root_tag + rest[tag.end() :]

    def finish(self, source: Self, filled: dict[Node, bool]) -> None:
        """Declare the namespaces and entities that have come from the source."""
        if source is self:
            return
        text = self.root.write()
        declared = {found[1] for found in find_attributes(self.root_tag)}
        for found in find_attributes(source.root_tag):
            prefix = found[1].partition("xmlns:")[2]
            if (
                prefix
                and found[1] not in declared
                and re.search(rf"[<\s]{re.escape(prefix)}:", text)
            ):
                self.set_root_attributes({found[1]: unquote(found[2])})
        for entity in re.finditer(r"""<!ENTITY\s+(\S+)\s+(?:"[^"]*"|'[^']*')\s*>""", source.prolog):
            if f"&{entity[1]};" in text and not re.search(
                rf"<!ENTITY\s+{re.escape(entity[1])}\s", self.prolog
            ):
                self._declare(entity[0])

    def _declare(self, entity: str) -> None:
        prolog, count = re.subn(r"\]\s*>(?=\s*$)", lambda end: f"{entity}\n{end[0]}", self.prolog)
        if not count:
            prolog += f"<!DOCTYPE resources [\n{entity}\n]>\n"
        self.root.head, self.prolog = prolog + self.root.head[len(self.prolog) :], prolog

    def _around(self, element: Element, holder: Element) -> tuple[str, str]:
        head, tail = (
            self.text[element.start : holder.inside],
            self.text[holder.closing : element.end],
        )
        if holder.inside == holder.end:
            return f"{head[:-2].rstrip()}>", f"</{holder.name}>{tail}"
        return head, tail


def plain(content: str) -> str:
    """The text of an element's content."""
    if "<" not in content and "&" not in content:
        return content
    return _NOT_TEXT.sub(lambda found: found["cdata"] or character(found["reference"]), content)


def character(reference: str | None) -> str:
    if reference and reference[1] == "#":  # HTML would read some numbers as Windows-1252
        return chr(int(reference[3:-1], 16) if reference[2] == "x" else int(reference[2:-1]))
    return unescape(reference or "")


def escaped(text: str) -> str:
    text = _FORBIDDEN.sub("", text).replace("&", "&amp;").replace("<", "&lt;")
    return text.replace(">", "&gt;").replace("\r", "&#13;")


def root_name(path: Path) -> str:
    """That of the first element, if the file starts as XML does."""
    start = next(read_blocks(path), b"")
    text = start.decode("utf-16" if b"\0" in start[:4] else "utf-8-sig", "replace").lstrip()
    names = (tag["name"] for tag in _MARKUP.finditer(text)) if text.startswith("<") else ()
    return next(filter(None, names), "")
