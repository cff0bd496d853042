"""Qt Linguist's .ts: messages in contexts, each with its source and its translation."""

import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Self

from ...core.document import Languages
from ...core.errors import InputError
from ...core.files import InMemory, StrPath, read_blocks
from ...core.languages import standard_language
from ..catalogs.plurals import numbers_by_form, plural_rule
from ..declared import declared_language, whose_language
from ..documents import File
from ..languages import same_language
from .common.nodes import Node, assign_keys, set_children
from .common.plurals import Form, shows_number
from .common.syntax import Syntax
from .common.xml_tree import Element, XmlTree, escaped, plain, root_name

_QT = Syntax("plain", "qt", r"%L?[\dn]")
_BYTE = re.compile(r"""<byte\s+value=["'](x?)(\w+)["']\s*/>""")
_CONTROL = re.compile("([\0-\x08\x0b\x0c\x0e-\x1f])")
_TRANSLATION = re.compile(r"<translation\b[^<>]*>")
_FIRST_VARIANT = re.compile(r"<lengthvariant\b[^<>]*>(.*?)</lengthvariant>", re.DOTALL)
_ENGLISH_RULE = "nplurals=2; plural=n != 1;"
# Where Qt has another number of forms than gettext's catalogs do.
_RULES = {
    **dict.fromkeys(("fa", "gn", "hu", "om", "tr", "tt", "za"), "nplurals=1; plural=0;"),
    **dict.fromkeys(("km", "kw", "lo", "to", "wo"), _ENGLISH_RULE),
    **dict.fromkeys(("dv", "ga", "gv", "mi", "sa"), "nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;"),
    "cy": "nplurals=5; plural=n<2 ? n : n<6 ? 2 : n==6 ? 3 : 4;",
    "mk": "nplurals=3; plural=n%10==1 ? 0 : n%10==2 ? 1 : 2;",
}


class Qt(XmlTree):
    markers = "&"
    has_sources = True

    def scan(self) -> Node:
        root = self.document("TS")
        self.language = declared_language(root.attributes.get("language", ""))
        self.source_language = declared_language(root.attributes.get("sourcelanguage", ""))
        return self.whole(root, self._context)

    def _context(self, context: Element) -> Node | None:
        name = self._text(context.find("name"))
        if context.name != "context":
            return None
        return self.group(name, context, context, lambda child: self._message(child, name))

    def _message(self, message: Element, context: str) -> Node | None:
        if message.name != "message":
            return None
        source, comment = self._text(message.find("source")), self._text(message.find("comment"))
        attributes, translation = message.attributes, message.find("translation")
        name = attributes.get("id") or "\x04".join(filter(None, (source, comment)))
        places = count()

        def form(child: Element) -> Node:
            node = self.leaf(str(next(places)), child, child)
            node.form = Form(node.name)
            return node

        if not translation:
            end = message.closing
            node = Node(name, head=f"{self.text[message.start : end]}<translation>")
            node.tail = f"</translation>{self.text[end : message.end]}"
            node.children = [] if attributes.get("numerus") == "yes" else None
        elif attributes.get("numerus") == "yes":
            node = self.group(name, message, translation, form)
        else:
            node = self.leaf(name, message, translation)
        state = translation.attributes.get("type") if translation else None
        note = "\n".join(filter(None, (comment, self._text(message.find("extracomment")))))
        for one in node.walk():
            one.original, one.value, one.syntax, one.note = source, _plain(one.raw), _QT, note
            one.context = "|".join(filter(None, (attributes.get("id") or context, comment)))
            one.is_draft, one.is_obsolete = bool(state), state in ("vanished", "obsolete")
        return node

    def _text(self, element: Element | None) -> str:
        return _plain(self.content(element))

    def is_template(self, languages: Languages) -> bool:
        """Whether its translations, if any, are only the source language's own wordings."""
        if not any(leaf.value for leaf in self.root.leaves()):
            return whose_language(self.language, *languages) != "other"
        original = self.source_language or "en"
        return same_language(self.language, original) and self.language != languages.target

    def make_template(self, language: str, keeps_translations: bool) -> None:
        for context in self.root.children or ():
            set_children(context, [node for node in context.children or () if not node.is_obsolete])
            for message in context.children or ():
                wordings = [leaf.value or leaf.source for leaf in message.leaves()]
                if keeps_translations:
                    wordings = []
                else:
                    for leaf in message.leaves():
                        leaf.original, leaf.value, leaf.raw = leaf.value or leaf.source, "", ""
                if message.children is not None:
                    self._set_forms(message, wordings or [message.source], language)
        set_children(self.root, [node for node in self.root.children or () if node.children])

    def _set_forms(self, message: Node, wordings: list[str], language: str) -> None:
        rule = _RULES.get(standard_language(language)) or plural_rule(language) or _ENGLISH_RULE
        forms, old = numbers_by_form(rule), message.children or []
        one, other = wordings[0], wordings[-1]
        children = []
        for at, numbers in enumerate(forms):
            new = Node(str(at), head="<numerusform>", tail="</numerusform>", syntax=_QT)
            new.space = old[0].space if old else ""
            node = old[at] if at < len(old) else new
            is_one = numbers == [1] or (
                1 in numbers and len(forms) > 1 and shows_number(one, other)
            )
            node.original, node.line = one if is_one else other, message.line
            node.note, node.context = message.note, message.context
            is_shared = len(forms) > 2 and not is_one
            node.form = Form(str(at), "", False, numbers, "", is_shared, is_required=True)
            children.append(node)
        message.children = children

    def set_language(self, language: str) -> None:
        self.set_root_attributes({"language": language})

    def spell(self, node: Node, value: str) -> str:
        parts = _CONTROL.split(value)
        parts[::2] = (escaped(p).replace('"', "&quot;").replace("'", "&apos;") for p in parts[::2])
        parts[1::2] = (f'<byte value="x{ord(control):x}"/>' for control in parts[1::2])
        return "".join(parts)

    def finish(self, source: Self, filled: dict[Node, bool]) -> None:
        """Mark drafts as unfinished; and so a vanished message that its source has again."""
        wanted = {leaf.key for leaf in source.root.leaves()}
        for context in self.root.children or ():
            for message in context.children or ():
                leaves = list(message.leaves())
                is_back = message.is_obsolete and any(leaf.key in wanted for leaf in leaves)
                if is_back or any(leaf in filled for leaf in leaves):
                    is_final = all(filled.get(leaf, not leaf.is_draft) for leaf in leaves)
                    tag = "<translation>" if is_final else '<translation type="unfinished">'
                    message.head = _TRANSLATION.sub(tag, message.head)


def read(path: StrPath, languages: Languages) -> File:
    """A file that has translations is its own earlier output."""
    path = InMemory.of(str(path), b"".join(read_blocks(path)))
    source = Qt(path, languages.source)
    declared, refusal = Languages(source.source_language, source.language), None
    is_template = source.is_template(languages)
    if declared.source and not same_language(declared.source, languages.source):
        refusal = f"its sourcelanguage is {declared.source}, not {languages.source}; correct -s"
    elif not is_template and whose_language(declared.target, *languages) in ("source", "other"):
        refusal = f"its language is {declared.target}, not {languages.target}; correct it or -t"
    language = declared.target if refusal and declared.target else languages.target
    source.make_template(language, keeps_translations=not is_template)
    if whose_language(declared.target, *languages) != "target":
        source.set_language(languages.target)
    assign_keys(source.root)
    if is_template:
        file = source.file(languages)
    else:
        file = source.with_output(Languages(languages.source, language), path, {})
    error = InputError.at(source.name, None, refusal) if refusal else None
    return replace(file, languages=declared, refusal=error)


def is_catalog(path: Path) -> bool:
    return root_name(path) == "TS"


def _plain(content: str) -> str:
    """The text, or its longest variant. Qt writes control characters as elements."""
    if "<" in content:
        content = variant[1] if (variant := _FIRST_VARIANT.search(content)) else content
        content = _BYTE.sub(lambda byte: f"&#{byte[1]}{byte[2]};", content)
    return plain(content)
