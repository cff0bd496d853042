"""Rails' YAML catalogs, with a language as their top key; and those like them that have none.

They are parsed by libyaml, as Rails does it. Only the offsets of its events are used.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import yaml

from ...core.errors import InputError
from .common.message_format import MessageFormat
from .common.nested import Nested
from .common.nodes import Comments, Node, check_depth, set_children
from .common.recognition import has_messages, is_surely_catalog
from .common.syntax import Syntax

# Rails reads `%%` as `%` only in a message that has variables.
_RAILS = Syntax("rails", "ruby", r"(?s)%<\w+>|\A(?=.*%%)(?=.*%\{)")
_OTHER = MessageFormat("unknown", r"(?P<variable>%\w+%)")  # Symfony's and Hugo's
_COMMENTS = Comments(r"#.*")
_SPACE = r"(?:\s++|#.*)*+"
_PROPERTIES = r"(?:\s++[&!][^\s,\[\]{}]*+)*+"  # anchors and tags
_COLON = re.compile(rf"[ \t]*+:?{_PROPERTIES}")
_DASH = re.compile(rf"({_SPACE})(-{_PROPERTIES})")
_COMMA = re.compile(rf"(?:({_SPACE}),)?")
_REMARK = re.compile(r"(?:[ \t]++#.*)?")
_OWN_PROPERTIES = re.compile(r"\s*+(?:[&!]\S*+\s++)*+")
_ANCHOR = re.compile(r"(?<!\S)&([^\s,\[\]{}]++)")
_BLOCK = re.compile(r"([|>])[-+]?([ \t]*+(?:#.*)?)\n(?: *+\r?\n)*+( ++)")
# Ruby reads these as booleans, symbols, numbers or dates, in any letter case.
_NO_STRING = re.compile(r"(?i:y|n|yes|no|on|off|true|false|null|\.inf|\.nan)|:.+|[-+\d.,_: ]+")
_PLAIN = re.compile(r"[^\W\d](?:[^:#,\[\]{}]|(?<=\S)#|:(?=\S))*+(?<![ :])")
# What Rails itself keeps among the translations.
_SETTINGS = re.compile(r"(?:^|\.)(?:date\.order|i18n\.(?:plural|transliterate)|round_mode)$")


class Yaml(Nested):
    def scan(self) -> Node:
        root = Node("", children=[])
        try:
            events: Iterator[Any] = yaml.parse(
                self.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)
            )
            self._events: Iterator[Any] = (
                e for e in events if not isinstance(e, yaml.DocumentEndEvent)
            )
            first = next((e for e in self._events if isinstance(e, yaml.NodeEvent)), None)
            is_group = isinstance(first, yaml.CollectionStartEvent)
            end = self._value(root, first, 0, "", 0) if is_group else 0
            if any(isinstance(e, yaml.CollectionStartEvent) for e in self._events) or (
                isinstance(first, yaml.ScalarEvent) and first.value
            ):
                raise self.error(end, "a YAML catalog is one document with keys, and this is not")
        except yaml.YAMLError as error:
            mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
            cause = cause or str(error).partition("\n")[0]
            message = f"cannot be read as YAML ({cause}); correct it or export it again"
            raise InputError.at(self.name, mark and mark.line + 1, message) from error
        _COMMENTS.close(root, root.tail + self.text[end:])
        self.read_structure(root)
        for leaf in root.leaves():
            leaf.syntax = leaf.syntax and (_RAILS if self.language else _OTHER)
        return root

    def _value(self, node: Node, event: Any, at: int, path: str, depth: int) -> int:
        """Read the node's value, which follows its head at `at`, and return its end."""
        text, start, end = self.text, event.start_mark.index, event.end_mark.index
        if not isinstance(event, yaml.CollectionStartEvent):
            start = max(at, start)
            start = start if end <= start else _end(_OWN_PROPERTIES, text, start)
            node.head += text[at:start]
            node.value = node.raw = text[start:end].rstrip(" \t\r\n")
            if isinstance(event, yaml.ScalarEvent) and _is_string(event):
                node.value, node.syntax = event.value, None if _SETTINGS.search(path) else _RAILS
            elif node.raw in ("~", "null"):
                node.value = ""
            return start + len(node.raw)
        check_depth(depth, self.name)
        opening = end if event.flow_style else _end(_REMARK, text, at) if depth else at
        node.head, at = node.head + text[at:opening], opening
        node.is_list = isinstance(event, yaml.SequenceStartEvent)
        node.separator = "," if event.flow_style else ""
        children = node.children = []
        for item in self._events:
            if isinstance(item, yaml.CollectionEndEvent):
                break
            if event.flow_style and children and (comma := _COMMA.match(text, at)):
                children[-1].tail, at = children[-1].tail + (comma[1] or ""), comma.end()
            child, start = Node(str(len(children))), item.start_mark.index
            if not node.is_list:
                if not hasattr(item, "value") or text[at:start].endswith("? "):
                    raise self.error(start, "this key is no plain text; write it as `key: value`")
                child.name, child.head = (
                    item.value,
                    text[start : _end(_COLON, text, item.end_mark.index)],
                )
                item = next(self._events)
            elif not event.flow_style and (dash := _DASH.match(text, at)):
                child.head, start = dash[2], dash.start(2)
            inner = path if node.is_list or _SETTINGS.search(path) else f"{path}.{child.name}"
            end = self._value(child, item, start + len(child.head), inner, depth + 1)
            _COMMENTS.add(children, text[at:start], child)
            at = end
        if event.flow_style:
            node.tail, at = text[at : item.end_mark.index], item.end_mark.index
        return at

    def spell(self, node: Node, value: str) -> str:
        """In the source's style, if that can hold the value."""
        lines = value.removesuffix("\n").split("\n")
        is_simple = all(line.isprintable() and line == line.strip() for line in lines)
        block = _BLOCK.match(node.raw)
        if block and is_simple and lines[0] and lines[-1] and not node.remark:
            sign = block[1] if len(lines) == 1 else "|"
            body = "\n".join(line and block[3] + line for line in lines)
            return f"{sign}{'' if value.endswith(chr(10)) else '-'}{block[2]}\n{body}"
        if value.isprintable() and node.raw[:1] == "'":
            return "'" + value.replace("'", "''") + "'"
        is_plain = (
            value.isprintable() and _PLAIN.fullmatch(value) and not _NO_STRING.fullmatch(value)
        )
        if is_plain and node.raw[:1] != '"':
            return value
        quoted = json.dumps(value, ensure_ascii=False)
        return re.sub("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", _escape, quoted)

    def finish(self, source: Self, filled: dict[Node, bool]) -> None:
        """An alias that came from the source needs its anchor, or else cannot stay."""
        used = {leaf.raw[1:] for leaf in self.root.leaves() if leaf.raw.startswith("*")}
        if source is self or not used:
            return
        anchors = {n.key: found[1] for n in source.root.walk() if (found := _ANCHOR.search(n.head))}
        missing = used - {name for node in self.root.walk() for name in _ANCHOR.findall(node.head)}
        defined: set[str] = set()

        def is_valid(node: Node) -> bool:
            if (name := anchors.get(node.key)) in missing and not _ANCHOR.search(node.head):
                node.head = re.sub(r":(?=\s|$)", f": &{name}", node.head, count=1)
            defined.update(_ANCHOR.findall(node.head))
            if node.children:
                set_children(node, list(filter(is_valid, node.children)))
            return not node.raw.startswith("*") or node.raw[1:] in defined

        is_valid(self.root)


read = Yaml.read


def is_catalog(path: Path) -> bool:
    file = Yaml(path, "en")
    is_likely = bool(file.language) or is_surely_catalog(path)
    return is_likely and has_messages(file.root, path, is_likely)


def _is_string(event: Any) -> bool:
    if event.tag or event.style:
        return event.tag in (None, "!", "tag:yaml.org,2002:str")
    resolver: Any = yaml.resolver.Resolver()
    tag = resolver.resolve(yaml.ScalarNode, event.value, (True, False))
    return tag.endswith(":str") and not event.value.startswith(":")


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _escape(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04x}"
