"""XLIFF 1.2 and 2.0. A source that lacks a target gets one, and other targets are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from operator import attrgetter
from typing import NamedTuple, cast

from lxml.etree import _Element as Element

from ...core.document import Languages, Segment, State
from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_blocks
from ...core.text import Text, apply_edits, edited
from ..declared import (
    declared_language,
    decode_declared,
    encode_parts,
    language_tag,
    whose_language,
)
from ..documents import UNDECLARED, File
from ..languages import closeness
from ..markup.passages import Passages, Piece, PieceKind, text_of
from ..markup.tags import MARKUP, find_attributes, set_attributes
from ..markup.xml import parse_xml

_MARKUP = re.compile(
    rf"""{MARKUP} | <\?.*?\?> | <!(?:[^"'>\[]++|"[^"]*+"|'[^']*+')*+""", re.VERBOSE | re.DOTALL
)
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SOFT_WRAP = re.compile(r"(?<![ \t])[ \t]*+\n[ \t]++")
_INDENT = re.compile(r"(?:\r\n|\n)[ \t]*\Z")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HTML_TAG = re.compile(r"</\w+>|<\w+\s[^<>=]*+=|<br ?/?>")
# Angular writes the two ends of an element as placeholders, and numbers only the first.
_ANGULAR_TAG = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")
_FINISHED = ("final", "signed-off", "reviewed")
_UNTRANSLATED = ("new", "needs-translation", "initial")
_UNSURE = re.compile("new|initial|needs-|mt-|fuzzy-|leveraged-mt|.*machine-translation")
_LANGUAGE_ATTRIBUTES_1 = ("source-language", "target-language")
_NEW_1 = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
_NEW_2 = {"state": "translated", "subState": "qtleap:machine-translation"}
# Codes that are two elements: the kind of each, and the attributes that name its pair.
_PAIRED_CODES: dict[str, tuple[PieceKind, tuple[str, ...]]] = {
    **dict.fromkeys(("bpt", "bx"), ("open", ("rid", "id"))),
    **dict.fromkeys(("ept", "ex"), ("close", ("rid", "id"))),
    **dict.fromkeys(("sc", "sm"), ("open", ("id",))),
    **dict.fromkeys(("ec", "em"), ("close", ("startRef", "id"))),
}


@dataclass(slots=True)
class _Offsets:
    """The offsets of an element's two tags. An empty element's end tag has no length."""

    start: int
    content_start: int
    content_end: int
    end: int


class _Edit(NamedTuple):
    """A start tag to put between two offsets. With `passages`, its content and end tag follow."""

    start: int
    end: int
    tag: str
    passages: Passages | None = None

    def write(self) -> str:
        if self.passages is None:
            return self.tag
        return f"{self.tag}{self.passages.write(_escape)}</{self.tag.split()[0].strip('<>')}>"


def read(path: StrPath, languages: Languages) -> File:
    data = b"".join(read_blocks(path))
    name, root = display_name(path), parse_xml(path, data)
    if _name(root) != "xliff":
        cause = f"this is not XLIFF, since its root is <{_name(root)}>; give the right --format"
        raise InputError.at(name, _line(root), cause)
    text, encoding = decode_declared(data, root.getroottree().docinfo.encoding or "UTF-8", name)
    file = _XliffReader(text, name, root, languages)
    edits = sorted(file.edits, key=attrgetter("start", "end"))

    # This refers to neither the tree nor its offsets, so that their memory is freed.
    def render() -> bytes:
        parts = edited(text, ((edit.start, edit.end, edit.write()) for edit in edits))
        return encode_parts(parts, encoding, "xmlcharrefreplace")

    return File(file.segments, render, file.declared, file.refusal)


class _XliffReader:
    def __init__(self, text: str, name: str, root: Element, languages: Languages) -> None:
        self.segments: list[Segment] = []
        self._text, self._name, self._languages = text, name, languages
        self.edits: list[_Edit] = []
        self.declared = UNDECLARED
        self.refusal: InputError | None = None
        try:
            self._offsets = dict(zip(root.iter(), _find_offsets(text), strict=True))
        except ValueError as error:
            cause = "an entity holds elements; expand it with xmllint --noent"
            raise InputError.at(name, None, cause) from error
        self._prefix = root.tag.removesuffix("xliff")
        self._parts = [self._prefix + name for name in ("source", "seg-source", "target")]
        self._kept: set[str] = set()  # the open <sm translate="no"> markers of a unit
        self._is_version_2 = root.get("version", "").startswith("2") or ":document:2" in root.tag
        for scope in [root] if self._is_version_2 else root.iter(self._prefix + "file"):
            self._read_languages(scope)
        for unit in root.iter(self._prefix + ("unit" if self._is_version_2 else "trans-unit")):
            count = len(self.segments)
            self._kept.clear()
            for holder in (
                unit.iterchildren(self._prefix + "segment") if self._is_version_2 else [unit]
            ):
                self._read(holder)
            key = unit.get("resname") or unit.get("name") or unit.get("id", "")
            note = "\n".join(_notes(unit))
            for segment in self.segments[count:]:
                segment.context, segment.key, segment.note = count, key, note
                segment.parsed = not _may_hold_markup(segment.source)
            if next(unit.iterdescendants(unit.tag), None) is None:
                for element in unit.iter():  # to free their memory
                    del self._offsets[element]

    def _read_languages(self, element: Element) -> None:
        names = ("srcLang", "trgLang") if self._is_version_2 else _LANGUAGE_ATTRIBUTES_1
        source, declared = (element.get(name, "") for name in names)
        whose, target = whose_language(declared, *self._languages), self._languages.target
        if whose == "other" and not self.refusal:
            cause = f"its {names[1]} is {declared}, not {target}; correct it or -t"
            self.refusal = InputError.at(self._name, _line(element), cause)
        if whose != "target":
            self._set_attributes(element, {names[1]: language_tag(target)})
        own = Languages(declared_language(source), declared_language(declared))
        if own.target and own.target != own.source:
            if self.declared.target and not closeness(own.target, self.declared.target):
                cause = f"it has both {self.declared.target} and {own.target} as targets; split it"
                raise InputError.at(self._name, _line(element), cause)
            self.declared = own

    def _set_attributes(self, element: Element, values: dict[str, str]) -> None:
        place = self._offsets[element]
        tag = set_attributes(self._start_tag(element), values)
        self.edits.append(_Edit(place.start, place.content_start, tag))

    def _start_tag(self, element: Element) -> str:
        place = self._offsets[element]
        return self._text[place.start : place.content_start]

    def _read(self, holder: Element) -> None:
        """Plan the target of a <trans-unit> or a <segment>."""
        children = {child.tag: child for child in reversed(holder)}
        source, segmented, target = map(children.get, self._parts)
        if (source := source if segmented is None else segmented) is None:
            return
        translating = _inherited(holder, "translate") != "no"
        pieces = list(self._content(source, translating))
        has_work = any(translating or piece.kind == "text" for piece in pieces)
        if not has_work:
            return
        if target is not None and not _is_untranslated(holder, source, target):
            self._read_translated(holder, source, target, translating)
            return
        if _is_finished(holder, target):
            return
        if any(code.get("canReorder") in ("no", "firstNo") for code in source.iter()):
            for piece in pieces:  # tags without partners are restored in the source's order
                piece.kind = piece.kind if piece.kind in ("text", "boundary") else "empty"
        self._place_target(holder, source, target, Passages(pieces, self.segments))

    def _read_translated(
        self, holder: Element, source: Element, target: Element, translating: bool
    ) -> None:
        """Add the sentences of a target, and plan those that a half-translated one still lacks."""
        sources, state = _sentences(source), _review_state(holder, target)
        pairs = [(sources[mid], mark) for mid, mark in _sentences(target).items() if mid in sources]
        edits = len(self.edits)
        for original, translation in pairs or [(source, target)]:
            pieces = self._content(original, translating)
            if len(translation) or _words(translation):
                texts = text_of(pieces), text_of(self._content(translation, translating))
                self.segments.append(Segment(*texts, number=_line(original), state=state))
            elif not _is_finished(holder, target):
                passages = Passages(pieces, self.segments)
                self._fill(translation, self._opening(translation), passages)
        if len(self.edits) > edits:
            self._set_attributes(target, _NEW_1)

    def _place_target(
        self, holder: Element, source: Element, target: Element | None, passages: Passages
    ) -> None:
        values = {} if self._is_version_2 else _NEW_1
        if self._is_version_2:
            self._set_attributes(holder, _NEW_2)
        if target is None:
            tag = f"{source.prefix}:target" if source.prefix else "target"
            attributes = find_attributes(self._start_tag(source))
            shared = [f" {a[0]}" for a in attributes if a[1].startswith(("xmlns", "xml:space"))]
            opening = self._indent(source) + set_attributes(f"<{tag}{''.join(shared)}>", values)
            end = self._offsets[source].end
            self.edits.append(_Edit(end, end, opening, passages))
            return
        if "xml:lang" in (opening := self._opening(target)):
            values = values | {"xml:lang": language_tag(self._languages.target)}
        self._fill(target, set_attributes(opening, values), passages)

    def _opening(self, element: Element) -> str:
        return re.sub(r"\s*/>$", ">", self._start_tag(element))

    def _fill(self, element: Element, opening: str, passages: Passages) -> None:
        place = self._offsets[element]
        self.edits.append(_Edit(place.start, place.end, opening, passages))

    def _indent(self, element: Element) -> str:
        """The line break and spaces before an element, if it starts a line."""
        start = self._offsets[element].start
        found = _INDENT.search(self._text, max(0, start - 200), start)
        return found[0] if found else ""

    def _content(self, element: Element, translating: bool) -> Iterator[Piece]:
        yield from self._text_of(element, element.text, translating)
        for child in element:
            yield from self._inline(child, translating)
            yield from self._text_of(element, child.tail, translating)

    def _text_of(self, parent: Element, text: str | None, translating: bool) -> Iterator[Piece]:
        if text and translating and not self._kept:
            wrapped = "\n" in text and _inherited(parent, _SPACE) != "preserve"
            seen = _SOFT_WRAP.sub(" ", text) if wrapped else text
            yield Piece("text", _escape(text), _line(parent), seen)
        elif text:
            yield Piece("code", _escape(text), _line(parent))

    def _inline(self, element: Element, translating: bool) -> Iterator[Piece]:
        name, place, line = _name(element), self._offsets[element], _line(element)
        whole = self._text[place.start : place.end]
        if name in _PAIRED_CODES:
            kind, keys = _PAIRED_CODES[name]
            pair = next(filter(None, map(element.get, keys)), "")
            if name == "sm" and element.get("translate") == "no":
                self._kept.add(pair)
            elif name == "em":
                self._kept.discard(pair)
            yield Piece(kind, whole, line, name=f"#{pair}")
        elif name in ("g", "pc", "mrk") and place.content_end < place.end:
            stated = "no" if element.get("mtype") == "protected" else element.get("translate")
            boundary = element.get("mtype") == "seg"
            closing = self._text[place.content_end : place.end]
            yield Piece(
                "boundary" if boundary else "open", self._start_tag(element), line, name=name
            )
            yield from self._content(element, stated != "no" if stated else translating)
            yield Piece("boundary" if boundary else "close", closing, line, name=name)
        elif name == "x" and (tag := _ANGULAR_TAG.fullmatch(element.get("id", ""))):
            yield Piece("open" if tag[1] == "START" else "close", whole, line, name=tag[2])
        else:
            # A placeholder mostly stands for a value, which the sentence needs as a word.
            yield Piece("code" if name in ("x", "ph") else "empty", whole, line)


def _state(holder: Element, target: Element | None) -> str | None:
    return holder.get("state") or (None if target is None else target.get("state"))


def _is_finished(holder: Element, target: Element | None) -> bool:
    return holder.get("approved") == "yes" or _state(holder, target) in _FINISHED


def _review_state(holder: Element, target: Element) -> State:
    """A target is a person's, unless its attributes say that it needs work or is a machine's."""
    said = _state(holder, target), holder.get("subState"), target.get("state-qualifier")
    is_unsure = any(_UNSURE.match(value) for value in said if value)
    return "draft" if is_unsure and not _is_finished(holder, target) else "final"


def _notes(unit: Element) -> Iterator[str]:
    for note in (*unit.iterfind("{*}note"), *unit.iterfind("{*}notes/{*}note")):
        if note.get("from") != "translator" and note.get("category") != "location":
            yield " ".join(_words(note))


def _is_untranslated(holder: Element, source: Element, target: Element) -> bool:
    # Some tools prepare an empty target with the marks of its sentences.
    is_empty = not _words(target) and all(_name(child) == "mrk" for child in target)
    return is_empty or (
        _state(holder, target) in _UNTRANSLATED and _words(target) == _words(source)
    )


def _sentences(element: Element) -> dict[str | None, Element]:
    marks = element.iter("{*}mrk")
    return {mark.get("mid"): mark for mark in marks if mark.get("mtype") == "seg"}


def _may_hold_markup(text: Text) -> bool:
    """Whether a source may hold markup as plain text, as in `&lt;b&gt;`, for HideIT to find."""
    if not text.spans:
        return True
    between = apply_edits(text.string, [(span.start, span.end, " ") for span in text.spans])
    return bool(_HTML_TAG.search(between))


def _words(element: Element) -> list[str]:
    return "".join(map(str, element.itertext())).split()


def _inherited(element: Element, attribute: str) -> str | None:
    values = (holder.get(attribute) for holder in (element, *element.iterancestors()))
    return next(filter(None, values), None)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _line(element: Element) -> int:
    return cast(int, element.sourceline)


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub("", text), quote=False).replace("\r", "&#13;")


def _find_offsets(text: str) -> list[_Offsets]:
    """Where each element of a well-formed file is, in document order."""
    offsets: list[_Offsets] = []
    unclosed: list[_Offsets] = []
    for tag in _MARKUP.finditer(text):
        if tag["slash"]:
            place = unclosed.pop()
            place.content_end, place.end = tag.span()
        elif tag["name"]:
            offsets.append(_Offsets(tag.start(), tag.end(), tag.end(), tag.end()))
            if not tag[0].endswith("/>"):
                unclosed.append(offsets[-1])
    return offsets
