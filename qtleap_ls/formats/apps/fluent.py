"""Fluent's .ftl: messages and terms, each with a value, attributes or both.

A value is read into one spelling with no indentation, however it was laid out:

    { $count ->
    [one] A file
    *[other] { $count } files
    }
"""

import re
from pathlib import Path

from fluent.syntax import FluentParser, ast
from fluent.syntax.serializer import serialize_expression

from ...core import kinds
from ...core.document import Segment
from ...core.text import Span, Text
from .common.catalog import Catalog
from .common.nodes import Comments, Node
from .common.plurals import Frame
from .common.syntax import TAG, Syntax, free_text, is_wording, rewritten

_COMMENTS = Comments(r"(?m:^#(?: .*|\r)?$)")
_EXPRESSION = r'(?:"(?:[^"\\\n]|\\.)*+"|[^{}"\n])'
_VARIANT = r"\n\*?\[([^\]\n]++)\] "
_PIECE = re.compile(
    rf"{TAG}|(?P<first>\{{ {_EXPRESSION}*? ->{_VARIANT})|(?P<next>{_VARIANT})|(?P<last>\n\}})"
    rf"|(?P<variable>\{{{_EXPRESSION}*+\}})"
)
# Attributes that hold keys, styles and addresses.
_NOT_TEXT = re.compile(r"(?i:.*(?:access|command)-?key|key(?:code)?|modifiers|style|href|src)")


class _Pattern(Syntax):
    frame = Frame(
        re.compile(r'\{ (?:(?P<ordinal>.*type: "ordinal")|(?P<cardinal>\$|NUMBER)|)'),
        re.compile(rf"{_VARIANT}\Z"),
        "",
    )

    def read(self, value: str) -> Text:
        spans, opened = [], []
        for piece in _PIECE.finditer(value):
            if piece.lastgroup:
                kind = kinds.VARIABLE if piece["variable"] else kinds.ICU
                spans.append(Span(*piece.span(), kind))
            if piece["first"]:
                opened.append(spans[-1])
            elif piece["last"] and opened:
                opened.pop().pair_with(spans[-1])
        return Text(value, spans)

    def escape(self, target: Text, segment: Segment, value: str) -> Text:
        signs = "(?!)" if "{" in free_text(segment.source) else "[{}]"
        at = 0

        def escaped(string: str, span: Span | None) -> str:
            nonlocal at
            start, at = at, at + len(string)
            if span and (span.kind == kinds.ICU or string[0] == "{") and not is_wording(span):
                return string
            string = re.sub(signs, _literal, string) if is_wording(span) else string
            # At the start of a line, these would start a variant or an attribute.
            previous = target.string[start - 1] if start else "\n" * ("\n" in target.string)
            return re.sub(r"(?<=\n)[\[*.]", _literal, previous + string)[len(previous) :]

        return rewritten(target, escaped)


_PATTERN = _Pattern("fluent")


class Fluent(Catalog):
    def scan(self) -> Node:
        try:
            entries = FluentParser().parse(self.text).body
        except RecursionError as error:
            raise self.error(0, "its placeables are nested too deeply") from error
        nodes: list[Node] = []
        at = 0
        for entry in entries:
            if isinstance(entry, ast.Junk):
                why = entry.annotations[0]
                raise self.error(_span(why)[0], f"cannot be read as Fluent ({why.message})")
            if isinstance(entry, ast.Message | ast.Term):
                start = _span(entry.id)[0] - isinstance(entry, ast.Term)
                node, end = self._entry(entry, start)
                _COMMENTS.add(nodes, self.text[at:start], node)
                for part in node.children or ():
                    part.note = node.note
                at = end
        return _COMMENTS.close(Node("", children=nodes), self.text[at:])

    def _entry(self, entry: ast.Message | ast.Term, start: int) -> tuple[Node, int]:
        is_term, at = isinstance(entry, ast.Term), self.text.index("=", start) + 1
        parts: list[Node] = []
        node = Node("-" * is_term + entry.id.name, head=self.text[start:at], children=parts)
        for attribute in [None] * bool(entry.value) + [*entry.attributes]:
            pattern = attribute.value if attribute else entry.value
            assert pattern
            part = Node(attribute.id.name if attribute else "", value=_spelled(pattern))
            if attribute:
                dot = self.text.index(".", at)
                part.space, at = self.text[at:dot], self.text.index("=", dot) + 1
                part.head = self.text[dot:at]
            part.raw = self.text[at : _span(pattern)[1]].rstrip(" \r\n")
            at += len(part.raw)
            # A term with a capital is a name, as of the product. Its attributes are grammar.
            is_name = is_term and (attribute or part.value[0].isupper())
            part.syntax = None if is_name or _NOT_TEXT.fullmatch(part.name) else _PATTERN
            parts.append(part)
        return node, at

    def spell(self, node: Node, value: str) -> str:
        margin = " " * (len(node.indentation or "") + 4)
        lines, depth = [], 0
        for line in re.sub(r"(?m)^(\*?\[[^\]\n]+\]) *$(?=\n[\[*}])", r'\1 { "" }', value).split(
            "\n"
        ):
            depth -= line.startswith("}")
            indentation = 8 * depth - {"[": 4, "*": 5}.get(line[:1], 0)
            lines.append(line and margin + " " * indentation + line)
            depth += bool(re.search(rf"\{{ {_EXPRESSION}*? ->$", line))
        return f" {value}" if len(lines) == 1 else "\n".join(["", *lines])


read = Fluent.read


def is_catalog(path: Path) -> bool:
    """FreeMarker's templates have the same extension."""
    return not re.search(rb"(?m)^\s*[<\[][#@]|^<[!a-z]", path.read_bytes())


def _spelled(pattern: ast.Pattern) -> str:
    parts = []
    for element in pattern.elements:
        inner: ast.SyntaxNode = element
        while isinstance(inner, ast.Placeable):
            inner = inner.expression
        if isinstance(inner, ast.TextElement):
            parts.append(inner.value)
        elif isinstance(inner, ast.SelectExpression):
            parts.append(f"{{ {serialize_expression(inner.selector)} ->")
            for variant in inner.variants:
                key = (
                    variant.key.name
                    if isinstance(variant.key, ast.Identifier)
                    else variant.key.value
                )
                parts.append(f"\n{'*' * variant.default}[{key}] {_spelled(variant.value)}")
            parts.append("\n}")
        elif isinstance(inner, ast.Expression):
            parts.append(f"{{ {serialize_expression(inner)} }}")
    return "".join(parts)


def _span(node: ast.SyntaxNode) -> tuple[int, int]:
    assert node.span
    return node.span.start, node.span.end


def _literal(sign: re.Match[str]) -> str:
    return f'{{ "{sign[0]}" }}'
