"""Flutter's ARB: ICU messages in JSON, each perhaps with its metadata under `@` and its name."""

from ..declared import declared_language, language_tag
from .common.json_tree import JsonTree
from .common.message_format import MessageFormat
from .common.nodes import Node, set_children

# Apostrophes quote only in a project that sets `use-escaping`.
_MESSAGE = MessageFormat("flutter")
_LOCALE = "@@locale"


class Arb(JsonTree):
    def scan(self) -> Node:
        root = self.tree()
        if root.is_list:
            raise self.error(0, "an ARB file is a JSON object, and this is a list")
        nodes = {node.name: node for node in root.children or ()}
        for node in root.children or ():
            if node.name.startswith("@"):
                node.describes = node.name[1:]
            elif node.syntax:
                _describe(node, nodes.get(f"@{node.name}"))
        if _LOCALE in nodes:
            self.language = declared_language(nodes[_LOCALE].value)
        return root

    def prepare(self, languages: tuple[str, str]) -> None:
        """Plurals lie inside the messages, and get their forms once they are translated."""

    def set_language(self, language: str) -> None:
        nodes = self.root.children or []
        if not (locale := next((node for node in nodes if node.name == _LOCALE), None)):
            if not nodes:
                return
            locale = Node(_LOCALE, head=f'"{_LOCALE}": ', describes=_LOCALE[1:])
            set_children(self.root, [locale, *nodes])
        locale.raw = self.spell(locale, language_tag(language).replace("-", "_"))


read = Arb.read


def _describe(message: Node, metadata: Node | None) -> None:
    fields = {node.name: node.value for node in (metadata and metadata.children) or ()}
    message.note = "\n".join(filter(None, map(fields.get, ("description", "context"))))
    message.syntax = None if fields.get("type") in ("image", "css") else _MESSAGE
