"""What JSON and YAML catalogs share: a language as the top key, and groups of plural forms."""

import re

from ...declared import declared_language, language_tag
from ...languages import closest
from .catalog import Catalog
from .nodes import Node, set_children
from .paths import slots
from .plurals import CATEGORIES, Form, set_forms


class Nested(Catalog):
    def read_structure(self, root: Node) -> Node:
        for _, children in root.groups():
            names = {node.name for node in children}
            is_flat = all(node.children is None and node.syntax for node in children)
            if is_flat and names <= {*CATEGORIES} and (len(names) > 1 or _counts(children[0])):
                for node in children:
                    node.form = Form(node.name)
        tops = {
            declared_language(n.name): n
            for n in root.children or ()
            if _is_language(n, self.expected)
        }
        if tops and len(tops) == len(root.children or ()):
            self.language = closest(tops, self.expected) or next(iter(tops))
            tops[self.language].name = ""
        return root

    def prepare(self, languages: tuple[str, str]) -> None:
        if top := self.top():
            set_children(self.root, [top])
        for group, children in list(self.root.groups()):
            if any(node.form for node in children):
                set_forms(group, languages[1], rename)

    def set_language(self, language: str) -> None:
        if top := self.top():
            top.head = re.sub(r"\w[\w-]*", language_tag(language), top.head, count=1)
            top.head = re.sub(r"^no(?=\s*:)", '"no"', top.head)  # else YAML reads it as false

    def top(self) -> Node | None:
        """The group that the language names."""
        nodes = self.root.children or () if self.language else ()
        return next((node for node in nodes if not node.name), None)


def rename(node: Node, form: Form) -> None:
    """Make the copy of the form `other` one of another category."""
    node.name = node.name.removesuffix("other") + form.category
    node.head = form.category.join(node.head.rsplit("other", 1))


def _counts(node: Node) -> bool:
    return node.name == "other" and bool(re.search(r"\{[ .]?[Cc]ount\b", node.value))


def _is_language(node: Node, expected: str) -> bool:
    is_group = node.children is not None or not node.value
    if not (is_group and re.fullmatch(r"[\w-]{2,12}", node.name)):
        return False
    slot = slots(f"/{node.name}.json")[0]
    return (bool(slot.language) and not slot.before) or declared_language(node.name) == expected
