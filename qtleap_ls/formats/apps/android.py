"""Android's string resources: `string`, `plurals` and `string-array`."""

import re
from itertools import count
from pathlib import Path

from ...core import kinds
from ...core.document import Segment
from ...core.text import Span, Text
from ..declared import declared_language, language_tag
from ..markup.tags import set_attributes
from .common.nodes import Node, set_children
from .common.plurals import Form, set_forms
from .common.syntax import PRINTF, Piece, Syntax, is_wording, joined, rewritten, variable
from .common.xml_tree import MARKUP, REFERENCE, Element, XmlTree, character, escaped, root_name

_IS_REFERENCE = re.compile(r"\s*+(?:@null|@empty|[@?][*+]?(?:[\w.]+:)?(?:\w+/)?[\w.]+)\s*+")
_PLACEHOLDER = r"(?P<placeholder><(?P<prefix>\w+):g\b[^<>]*+(?<!/)>[\s\S]*?</(?P=prefix):g\s*+>)"
_TOKEN = re.compile(
    rf"{_PLACEHOLDER} | {MARKUP} | (?P<reference>{REFERENCE}) | (?P<entity>&[^;]++;) | [^<&]++",
    re.VERBOSE,
)
_SPECIAL = re.compile(r'\\u([0-9A-Fa-f]{4})|\\([\s\S]?)|(")|([ \t\r\n]+)')
_ESCAPED = str.maketrans({"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\t": r"\t"})


class _Resource(Syntax):
    """A value is an element's content, since tags and escapes cannot be taken apart before."""

    is_parsed = True

    def read(self, value: str) -> Text:
        parts: list[Piece] = []
        opened: list[Span] = []
        run: list[str] = []
        is_quoted = False

        def shown(found: re.Match[str]) -> str:
            nonlocal is_quoted
            is_quoted ^= bool(found[3])
            if found[4]:
                return found[4] if is_quoted else " "
            letter = chr(int(found[1], 16)) if found[1] else found[2] or ""
            return letter if found[1] else {"n": "\n", "t": "\t"}.get(letter, letter)

        def end_run(is_last: bool) -> None:
            text = "".join(run) if parts else "".join(run).lstrip(" \t\r\n")
            text = _SPECIAL.sub(shown, text.rstrip(" \t\r\n") if is_last else text)
            parts.append((text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), None))
            run.clear()

        for token in _TOKEN.finditer(value):
            if token["placeholder"] or token["entity"]:
                span = variable()
            elif token["name"]:
                span = Span(0, 0, kinds.TAG)
                if token["slash"] and opened:
                    opened.pop().pair_with(span)
                elif not token[0].endswith("/>"):
                    opened.append(span)
            else:
                is_text = token[0][0] not in "<&"
                run.append(token[0] if is_text else token["cdata"] or character(token["reference"]))
                continue
            end_run(False)
            parts.append((token[0], span))
            is_quoted &= span.kind != kinds.TAG
        end_run(True)
        return joined(parts)

    def escape(self, target: Text, segment: Segment, value: str) -> Text:
        is_cdata = value.lstrip().startswith("<![CDATA[") and not segment.parsed

        def spelled(string: str, span: Span | None) -> str:
            is_own = span and span.kind in (kinds.TAG, kinds.VARIABLE) and not is_wording(span)
            if is_own and segment.parsed and _is_markup(string, value):
                return string
            letters = string.translate(_ESCAPED)
            if not letters.isprintable():
                letters = "".join(
                    c if c.isprintable() or c > "\uffff" else _code(c) for c in letters
                )
            return letters if is_cdata else escaped(letters)

        string = rewritten(super().escape(target, segment, value), spelled).string
        # Not inside a tag, where the escape would be taken as it is.
        parts = [string] if is_cdata else re.split(r"(<[^<>]*+>)", string)
        parts[::2] = (re.sub("(?<= ) ", r"\\u0020", part) for part in parts[::2])
        string = re.sub(r"^ | $", r"\\u0020", "".join(parts))
        string = f"\\{string}" if string.startswith(("@", "?")) else string
        return Text(
            f"<![CDATA[{string.replace(']]>', ']]]]><![CDATA[>')}]]>" if is_cdata else string
        )


_FORMATTED = _Resource("android", "java-printf", PRINTF)


class Android(XmlTree):
    def scan(self) -> Node:
        root = self.document("resources")
        self.language = declared_language(root.attributes.get("tools:locale", ""))
        self._is_fixed = root.attributes.get("translatable") == "false"
        self._fixed: set[Node] = set()
        return self.whole(root, self._resource)

    def _resource(self, element: Element) -> Node:
        attributes = element.attributes
        kind = attributes.get("type") if element.name == "item" else element.name
        name = "@".join(filter(None, map(attributes.get, ("name", "product"))))
        places = count()

        def item(child: Element) -> Node:
            quantity = child.attributes.get("quantity")
            node = self._string(quantity or str(next(places)), child)
            node.form = Form(quantity) if quantity else None
            return node

        if kind == "string":
            node = self._string(name, element)
        elif kind in ("plurals", "string-array") or (kind == "array" and self._has_words(element)):
            node = self.group(f"{kind.removeprefix('string-')}/{name}", element, element, item)
            node.is_list = kind != "plurals"
        else:
            node = Node(f"{kind}/{name}", raw=self.text[element.start : element.end])
            self._fixed.add(node)
        if self._is_fixed or "false" in map(attributes.get, ("translatable", "translate")):
            self._fixed.add(node)
        return node

    def _string(self, name: str, element: Element) -> Node:
        node = self.leaf(name, element, element)
        # Wrapping a string's lines does not change it.
        node.value = (
            node.raw if '"' in node.raw else re.sub(r"[ \t\r\n]+", " ", node.raw).strip(" ")
        )
        if node.value == '""':
            node.value = ""
        elif not _IS_REFERENCE.fullmatch(node.raw):
            node.syntax = _FORMATTED
        return node

    def _has_words(self, array: Element) -> bool:
        return any(re.match(r"\s*[^\W\d]", self.content(item)) for item in array.children)

    def prepare(self, languages: tuple[str, str]) -> None:
        """Leave out all that is not translated: a copy would hide the original from the app."""
        set_children(self.root, [n for n in self.root.children or () if n not in self._fixed])
        for node in self.root.children or ():
            for item in node.children or ():
                item.note = item.note or node.note
            if node.name.startswith("plurals/"):
                set_forms(node, languages[1], _rename)

    def set_language(self, language: str) -> None:
        if self.language:
            self.set_root_attributes({"tools:locale": language_tag(language)})

    def spell(self, node: Node, value: str) -> str:
        # aapt2 takes two percent signs of plain text for arguments that lack their numbers.
        if value.count("%") > 1 and not node.form and not _FORMATTED.dialect(node.value):
            node.head = set_attributes(node.head, {"formatted": "false"})
        return value


read = Android.read


def is_catalog(path: Path) -> bool:
    if root_name(path) != "resources" or path.name.startswith("donottranslate"):
        return False
    file = Android(path, "en")
    file.prepare(("en", "en"))
    return any(leaf.is_text for leaf in file.root.leaves()) or path.stem == "strings"


def _rename(node: Node, form: Form) -> None:
    node.name, node.head = form.category, set_attributes(node.head, {"quantity": form.category})


def _is_markup(string: str, value: str) -> bool:
    """Whether the source has it as XML, though its arguments may have been numbered since."""
    return string[0] in "<&" and string.partition("%")[0] in value


def _code(letter: str) -> str:
    return f"\\u{ord(letter):04X}"
