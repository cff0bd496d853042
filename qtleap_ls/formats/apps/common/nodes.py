"""A catalog as a tree that keeps every character, so that a change to one key touches no other."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ....core.errors import InputError

if TYPE_CHECKING:
    from .plurals import Form
    from .syntax import Syntax

MAX_DEPTH = 100

_COMMENT_MARKS = re.compile(r"^[ \t]*+(?:<!--|/\*+|//+|#+|!|\*(?!/))|(?:-->|\*/)\Z", re.MULTILINE)


@dataclass(slots=True, eq=False)
class Node:
    """A key with its value, or a group of them. Its fields up to `remark` are in the file's order.

    In `\\n  /* A verb */\\n  "open" = "Open"; // short`, the `space` is `\\n  `, the `comment` runs
    up to the `head` `"open" = `, `raw` is `"Open"`, the `tail` is `;` and the rest is the `remark`.
    """

    name: str  # empty if the key is that of its group, as for the value of a Fluent message
    before: str = ""  # what stays if the key goes, such as the heading of a section
    space: str = ""
    comment: str = ""
    head: str = ""
    raw: str = ""
    children: list[Node] | None = None  # a group has these in place of `raw`
    tail: str = ""
    remark: str = ""

    separator: str = ""  # between its children
    value: str = ""  # `raw` without the file's escapes
    syntax: Syntax | None = None  # None if the value is no text, and is copied
    note: str = ""
    form: Form | None = None
    describes: str | None = None  # it is metadata, and comes and goes with the sibling of this name
    is_list: bool = False  # its children are named by their places
    key: str = ""
    line: int = 0

    # For a file that has sources beside its translations.
    original: str | None = None
    context: str = ""  # what tells it from messages with the same `original`
    is_draft: bool = False
    is_obsolete: bool = False

    @property
    def source(self) -> str:
        return self.value if self.original is None else self.original

    @property
    def is_text(self) -> bool:
        return bool(self.syntax and self.source.strip())

    @property
    def indentation(self) -> str | None:
        """None unless it starts a line."""
        return self.space.rpartition("\n")[2] if "\n" in self.space else None

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children or ():
            yield from child.walk()

    def groups(self) -> Iterator[tuple[Node, list[Node]]]:
        return ((node, node.children) for node in self.walk() if node.children)

    def leaves(self) -> Iterator[Node]:
        """Those that are no metadata."""
        if self.describes is None:
            if self.children is None:
                yield self
            for child in self.children or ():
                yield from child.leaves()

    def copy(self) -> Node:
        twin = copy(self)
        twin.children = self.children and [child.copy() for child in self.children]
        return twin

    def write(self, separator: str = "") -> str:
        body = self.raw
        if self.children:
            *first, last = self.children
            body = "".join([*(child.write(self.separator) for child in first), last.write()])
        lead = self.before + self.space + self.comment
        return f"{lead}{self.head}{body}{self.tail}{separator}{self.remark}"


class Comments:
    """Shares out the text between keys. `pattern` matches one of the format's comments."""

    def __init__(self, pattern: str) -> None:
        self._comment = re.compile(pattern)
        self._remark = re.compile(rf"[ \t]*+(?>{pattern})[ \t\r]*+(?=\n|\Z)")

    def add(self, siblings: list[Node], gap: str, node: Node) -> None:
        """Append a node, with the text that lies between it and the last one."""
        if gap.isspace() or not gap:
            node.space = gap
        else:
            gap = self.after(siblings, gap)
            start, notes = len(gap), []
            for found in reversed(list(self._comment.finditer(gap))):
                between = gap[found.end() : start]
                if between.strip() or between.count("\n") > 1:
                    break
                start = found.start()
                notes.append(plain_comment(found[0]))
            node.before = gap[:start].rstrip()
            node.space, node.comment = gap[len(node.before) : start], gap[start:]
            node.note = node.note or "\n".join(reversed(notes))
        siblings.append(node)

    def after(self, siblings: list[Node], gap: str) -> str:
        """Give the last node a comment that ends its line, and return the rest of the gap."""
        if not (siblings and (found := self._remark.match(gap))) or "\n" in found[0]:
            return gap
        last = siblings[-1]
        while last.children and not last.tail:
            last = last.children[-1]
        last.remark, last.note = found[0], last.note or plain_comment(found[0].strip())
        return gap[found.end() :]

    def close(self, group: Node, gap: str, closer: str = "") -> Node:
        """End a group. If it is empty, its comments stay above the keys that it may get."""
        if group.children:
            group.tail = self.after(group.children, gap) + closer
        else:
            group.head += gap.rstrip()
            group.tail = gap[len(gap.rstrip()) :] + closer
        return group


def plain_comment(comment: str) -> str:
    return " ".join(_COMMENT_MARKS.sub("", comment).split())


def set_children(group: Node, children: list[Node], margin: str | None = None) -> None:
    """Add, remove or reorder children. The headings of the file and of its sections stay.

    `margin` is the indentation of keys, if the group's own do not show it.
    """
    old, kept, carried = group.children or [], set(children), ""
    if children == old:
        return
    lined = (node for node in (*old, *children) if "\n" in node.space)
    inline = " " if group.separator else f"\n{margin or ''}"
    usual = next((f"\n{node.indentation}" for node in lined), inline)
    first_space = old[0].space if old else None
    for node in old:
        if node in kept:
            node.before, carried = carried + node.before, ""
        else:
            carried += node.before
    group.tail, group.children = carried + group.tail, children
    was_later = set(old[1:])
    for node in children[1:]:
        if node not in was_later and ("\n" not in node.space or (old and node is old[0])):
            node.space = usual
    if old and children and (first := children[0]) is not old[0] and first.name and old[0].name:
        if old[0] in kept:
            first.before, old[0].before = old[0].before + first.before, ""
        if first.before == old[0].before or old[0] in kept:
            first.space = first_space or ""


def indent_like(node: Node, old: str, new: str) -> None:
    """Move a node's lines from one indentation to another."""
    if old == new:
        return
    start = re.compile(rf"\n{old}(?![\r\n])")
    for part in node.walk():
        for field in "space", "comment", "head", "raw", "tail":
            setattr(part, field, start.sub(f"\n{new}", getattr(part, field)))


def number_lines(node: Node, line: int = 1) -> int:
    """Give each node the line of its key, and return the last line."""
    node.line = line = line + (node.before + node.space + node.comment).count("\n")
    line += node.head.count("\n") + node.raw.count("\n")
    for child in node.children or ():
        line = number_lines(child, line)
    return line + node.tail.count("\n")


def assign_keys(root: Node) -> None:
    """Give each node its path, as `menu.open`. The second of a name or a path gets `#2`."""
    paths: dict[str, int] = {}

    def unique(name: str, seen: dict[str, int]) -> str:
        seen[name] = count = seen.get(name, 0) + 1
        return name if count == 1 else f"{name}#{count}"

    for group, children in root.groups():
        names: dict[str, int] = {}
        for node in children:
            node.name = unique(node.name, names)
            node.key = ".".join(filter(None, (group.key, node.name)))
            if node.children is None:
                node.key = unique(node.key, paths)


def check_depth(depth: int, name: str) -> None:
    if depth > MAX_DEPTH:
        raise InputError.at(name, None, f"it is nested over the limit of {MAX_DEPTH} levels")
