""".NET's .resx and .resw: the `data` elements that hold strings."""

import re

from .common.nodes import Node
from .common.syntax import Syntax
from .common.xml_tree import Element, XmlTree, escaped, plain

_COMPOSITE = Syntax("dotnet", "csharp", r"\{\d+[,:}]")
# The Windows Forms designer keeps these of a control's properties as strings too.
_NOT_SHOWN = re.compile(
    r">>|.*\.(?:Name|Type|Parent|ZOrder|ImageKey|SelectedImageKey|Mask|CustomFormat|HelpKeyword"
    r"|FontFamily|FlowDirection|Width|Height|Margin|Visibility|NavigateUri|NavigateUrl|ImageUrl"
    r"|AccessKey|Glyph)$"
)


class Resx(XmlTree):
    markers = "&_"

    def scan(self) -> Node:
        return self.whole(self.document("root"), self._data)

    def _data(self, element: Element) -> Node | None:
        """Headers, pictures and the designer's own entries stay as they are."""
        attributes = element.attributes
        name, kind = attributes.get("name", ""), attributes.get("type", "System.String")
        is_string = kind.partition(",")[0] == "System.String" and "mimetype" not in attributes
        if element.name != "data" or not is_string or _NOT_SHOWN.match(name):
            return None
        # Older files have the text right inside `data`.
        if not (holder := element.find("value") or (None if element.children else element)):
            return None
        node = self.leaf(name, element, holder)
        node.value, node.syntax = plain(node.raw), _COMPOSITE
        node.note = plain(self.content(element.find("comment")))
        return node

    def spell(self, node: Node, value: str) -> str:
        return escaped(value)


read = Resx.read
