"""JSON catalogs: flat or nested, i18next's, FormatJS's and WebExtensions'."""

import re
from pathlib import Path

from ..catalogs.plurals import numbers_by_form, plural_rule
from ..declared import declared_language, language_tag
from .common.json_tree import JsonTree
from .common.message_format import ICU_ARGUMENT, MessageFormat
from .common.nodes import Node, set_children
from .common.plurals import CATEGORIES, Form, shows_number
from .common.recognition import has_messages, is_surely_catalog
from .common.syntax import Syntax

# Vue's links, literals and plurals; i18next's intervals.
_SPANS = r"""(?x:
    (?P<variable>(?<!\w)@(?:\.\w++)?:(?:\([^()]++\)|\{[^{}]++\}|[\w-]++(?:\.[\w-]++)*+)|\{'[^']*+'\})
  | (?P<format>(?:^|\];)\(\d++(?:-\w++)?\)\[|\];$)
  | (?P<break>\ \|\ )
)"""
_ICU, _UNKNOWN = MessageFormat("icu"), MessageFormat("unknown", _SPANS)
_WEB_EXTENSION = Syntax("webextension", spans=r"(?P<variable>\$[\w@]++\$|\$[1-9$])")

# A file may give each message an object, with the text in one of these fields.
_TEXT_FIELDS = ("message", "defaultMessage", "string")
_NOTE_FIELDS = ("description", "developer_comment", "context", "meaning")
_OTHER_FIELDS = ("placeholders", "id", "file", "start", "end", "line", "col", "character_limit")
_FIELDS = {*_TEXT_FIELDS, *_NOTE_FIELDS, *_OTHER_FIELDS}
_METADATA = re.compile(r"@metadata$|\$schema$|//|_+comment|@@")
_SUFFIX = re.compile(rf"(.+?(_ordinal)?)_({'|'.join(CATEGORIES)})")


class Json(JsonTree):
    markers = "&"

    def scan(self) -> Node:
        root = self.tree()
        self._locale = None
        for node in root.children or ():
            if node.name in ("locale", "@@locale") and re.fullmatch(
                r"[a-z]{2}(\W\w+)*", node.value
            ):
                self._locale, node.describes = node, node.name
            elif _METADATA.match(node.name):
                node.describes = node.name
        entries = [node for node in root.children or () if node.describes is None]
        self.field = field = _text_field(entries, "_locales" in Path(self.name).absolute().parts)
        if field:
            _read_entries(root, entries, field)
        else:
            self.read_structure(root)
            for _, children in root.groups():
                _read_suffixes(children)
        if self._locale:
            self.language = declared_language(self._locale.value)
        texts = [leaf for leaf in root.leaves() if leaf.syntax]
        is_icu = field == "defaultMessage" or any(ICU_ARGUMENT.search(t.value) for t in texts)
        for leaf in texts:
            is_extension = field == "message" and "$" in leaf.value
            leaf.syntax = _ICU if is_icu else _WEB_EXTENSION if is_extension else _UNKNOWN
        return root

    def prepare(self, languages: tuple[str, str]) -> None:
        super().prepare(languages)
        for group, children in list(self.root.groups()):
            names = {node.name: node for node in children}
            for node in children:
                if (form := node.form) and form.group:
                    # `file` may serve as the singular of `file_other`.
                    is_shadowing = form.category == "one" != form.origin and form.group in names
                    node.form = form._replace(is_required=bool(form.numbers))
                    if is_shadowing:
                        del names[node.name]
            if len(names) < len(children):
                set_children(group, [n for n in children if n.name in names])
            if any(name.endswith("_plural") for name in names):
                _set_numbered_forms(group, languages[1])

    def set_language(self, language: str) -> None:
        super().set_language(language)
        if self._locale:
            self._locale.raw = self.spell(self._locale, language_tag(language))


read = Json.read


def is_catalog(path: Path) -> bool:
    file = Json(path, "en")
    if file.root.is_list:  # most lists are data
        return has_messages(file.root, path, file.field == "defaultMessage")
    is_likely = bool(file.field or file.top()) or is_surely_catalog(path)
    return has_messages(file.root, path, is_likely)


def _text_field(entries: list[Node], is_extension: bool) -> str:
    objects = [{field.name for field in entry.children or () if field.syntax} for entry in entries]
    field = next((f for f in _TEXT_FIELDS if objects and all(f in names for names in objects)), "")
    return field if is_extension or all(names <= _FIELDS for names in objects) else ""


def _read_entries(root: Node, entries: list[Node], field: str) -> None:
    """Make all but the text of each entry its metadata. In a list, an entry's name is its id."""
    for entry in entries:
        fields = {node.name: node for node in entry.children or ()}
        for node in fields.values():
            node.describes = None if node.name == field else ""
        fields[field].name = ""
        notes = (fields[name].value for name in _NOTE_FIELDS if name in fields)
        fields[field].note = "\n".join(filter(None, notes))
        if root.is_list and "id" in fields:
            entry.name = fields["id"].value
    root.is_list &= all(entry.name.isdigit() for entry in entries)


def _read_suffixes(nodes: list[Node]) -> None:
    """Mark i18next's plurals. Neither `arrowhead_one` nor `gender_other` is one on its own."""
    messages: dict[str, dict[str, Node]] = {}
    for node in nodes:
        if node.syntax and (found := _SUFFIX.fullmatch(node.name)):
            messages.setdefault(found[1], {})[found[3]] = node
    for name, forms in messages.items():
        counts = any(re.search(r"\{\{-? ?count\b", node.value) for node in forms.values())
        if counts if len(forms) == 1 else counts or {"other", "many"} & forms.keys():
            for category, node in forms.items():
                node.form = Form(category, name, name.endswith("_ordinal"))


def _set_numbered_forms(group: Node, language: str) -> None:
    """Before version 21, i18next had `file` and `file_plural`, or else `file_0`, `file_1`…"""
    rule = plural_rule(language)
    if not rule or len(forms := numbers_by_form(rule)) == 2:
        return
    texts = {node.name: node for node in group.children or () if node.syntax}
    children = []
    for node in group.children or ():
        if plural := node.syntax and texts.get(f"{node.name}_plural"):
            for at, numbers in enumerate(forms):
                is_one = numbers == [1] or (1 in numbers and shows_number(node.value, plural.value))
                new = (node if is_one and len(forms) > 1 else plural).copy()
                new.name, new.before = f"{node.name}_{at}", ""
                new.head = f'{node.head[: node.head.rindex(chr(34))]}_{at}": '
                is_shared = not is_one and len(forms) > 2
                new.form = Form(str(at), node.name, False, numbers, "", is_shared, True)
                children.append(new)
        elif not (node.name.endswith("_plural") and node.name.removesuffix("_plural") in texts):
            children.append(node)
    set_children(group, children)
