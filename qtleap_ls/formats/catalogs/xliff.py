"""XLIFF 1.2 and 2.0. A source that lacks a target gets one, and other targets are kept."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from operator import attrgetter
from typing import NamedTuple

from lxml.etree import _Element as Element

from ...core.document import Languages, Segment
from ...core.errors import InputError
from ...core.files import StrPath
from ...core.text import Text, apply_edits, edited
from ..declared import (
    declared_language,
    encode_parts,
    is_other_source,
    language_tag,
    whose_language,
)
from ..documents import UNDECLARED, File, is_reused, is_untranslated, target_of
from ..inline import rst
from ..languages import closeness
from ..markup.passages import Passages, Piece, PieceKind, text_of
from ..markup.tags import find_attributes, set_attributes
from .xliff_elements import (
    Xliff,
    is_finished,
    is_locked,
    lacks_translation,
    line_of,
    locked_sentences,
    name_of,
    read_xliff,
    review_state,
    words_of,
)
from .xliff_merge import merge

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SOFT_WRAP = re.compile(r"(?<![ \t])[ \t]*+\n[ \t]++")
_INDENT = re.compile(r"(?:\r\n|\n)[ \t]*\Z")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_HTML_TAG = re.compile(r"</\w+>|<\w+\s[^<>=]*+=|<br ?/?>")
# Angular writes the two ends of an element as placeholders, and numbers only the first.
_ANGULAR_TAG = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")
_LANGUAGE_ATTRIBUTES_1 = ("source-language", "target-language")
_NEW_1 = {"state": "needs-review-translation", "state-qualifier": "mt-suggestion"}
_NEW_2 = {"state": "translated", "subState": "qtleap:machine-translation"}
_MACHINE_MARK = re.compile(' state-qualifier="mt-suggestion"| subState="qtleap:[^"]*"')
# Codes that are two elements: the kind of each, and the attributes that name its pair.
_PAIRED_CODES: dict[str, tuple[PieceKind, tuple[str, ...]]] = {
    **dict.fromkeys(("bpt", "bx"), ("open", ("rid", "id"))),
    **dict.fromkeys(("ept", "ex"), ("close", ("rid", "id"))),
    **dict.fromkeys(("sc", "sm"), ("open", ("id",))),
    **dict.fromkeys(("ec", "em"), ("close", ("startRef", "id"))),
}


class _Edit(NamedTuple):
    """A start tag to put between two offsets. With `passages`, its content and end tag follow.

    `segments` are those whose targets it writes or marks.
    """

    start: int
    end: int
    tag: str
    passages: Passages | None = None
    segments: Sequence[Segment] = ()

    def write(self, text: str) -> str:
        for segment in self.segments if self.passages else ():
            _write_roles(segment)
        content = self.passages.write(_escape) if self.passages else ""
        if any(map(is_untranslated, self.segments)):
            return text[self.start : self.end]
        tag = self.tag
        if self.segments and all(segment.state == "final" for segment in self.segments):
            tag = _MACHINE_MARK.sub("", tag).replace(_NEW_1["state"], "translated")
        return f"{tag}{content}</{tag.split()[0].strip('<>')}>" if self.passages else tag


def read(path: StrPath, languages: Languages) -> File:
    xliff = read_xliff(path)
    file, text, encoding = _XliffReader(xliff, languages), xliff.text, xliff.encoding
    edits = sorted(file.edits, key=attrgetter("start", "end"))

    # This refers to neither the tree nor its offsets, so that their memory is freed.
    def render() -> bytes:
        parts = edited(text, ((edit.start, edit.end, edit.write(text)) for edit in edits))
        return encode_parts(parts, encoding, "xmlcharrefreplace")

    merges = partial(merge, path)
    return File(
        file.segments, render, file.declared, file.refusal, merge=merges, skipped=file.skipped
    )


class _XliffReader:
    def __init__(self, xliff: Xliff, languages: Languages) -> None:
        self._name, self._text, _, root, self._offsets = xliff
        self.segments: list[Segment] = []
        self._languages = languages
        self.edits: list[_Edit] = []
        self.declared = UNDECLARED
        self.refusal: InputError | None = None
        self.skipped = 0
        self._locked: set[str | None] = set()  # the `mid`s of a unit's locked sentences
        self._prefix = root.tag.removesuffix("xliff")
        self._parts = [self._prefix + name for name in ("source", "seg-source", "target")]
        self._kept: set[str] = set()  # the open <sm translate="no"> markers of a unit
        self._is_version_2 = xliff.is_version_2
        for scope in [root] if self._is_version_2 else root.iter(self._prefix + "file"):
            self._read_languages(scope)
        for unit in root.iter(self._prefix + ("unit" if self._is_version_2 else "trans-unit")):
            count = len(self.segments)
            self._kept.clear()
            self._locked = locked_sentences(unit)
            for holder in (
                unit.iterchildren(self._prefix + "segment") if self._is_version_2 else [unit]
            ):
                self._read(holder)
            self.skipped += len(self.segments) == count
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
            self.refusal = InputError.at(self._name, line_of(element), cause)
        if is_other_source(source, self._languages.source) and not self.refusal:
            cause = f"its {names[0]} is {source}, not {self._languages.source}; correct it or -s"
            self.refusal = InputError.at(self._name, line_of(element), cause)
        if whose != "target":
            self._set_attributes(element, {names[1]: language_tag(target)})
        own = Languages(declared_language(source), declared_language(declared))
        if own.target and own.target != own.source:
            if self.declared.target and not closeness(own.target, self.declared.target):
                cause = f"it has both {self.declared.target} and {own.target} as targets; split it"
                raise InputError.at(self._name, line_of(element), cause)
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
        if target is not None and not lacks_translation(holder, source, target):
            self._read_translated(holder, source, target, translating)
            return
        if is_finished(holder, target) or is_locked(holder):
            return
        if any(code.get("canReorder") in ("no", "firstNo") for code in source.iter()):
            for piece in pieces:  # tags without partners are restored in the source's order
                piece.kind = piece.kind if piece.kind in ("text", "boundary") else "empty"
        edits, count = len(self.edits), len(self.segments)
        self._place_target(holder, source, target, Passages(pieces, self.segments))
        segments = self.segments[count:]
        self.edits[edits:] = [edit._replace(segments=segments) for edit in self.edits[edits:]]

    def _read_translated(
        self, holder: Element, source: Element, target: Element, translating: bool
    ) -> None:
        """Add the sentences of a target, and plan those that a half-translated one still lacks."""
        sources, state = _sentences(source), review_state(holder, target)
        pairs = [(sources[mid], mark) for mid, mark in _sentences(target).items() if mid in sources]
        edits, is_closed = len(self.edits), is_finished(holder, target) or is_locked(holder)
        for original, translation in pairs or [(source, target)]:
            pieces = self._content(original, translating)
            if len(translation) or words_of(translation):
                texts = text_of(pieces), text_of(self._content(translation, translating))
                self.segments.append(Segment(*texts, number=line_of(original), state=state))
            elif not (is_closed or original.get("mid") in self._locked):
                count = len(self.segments)
                passages = Passages(pieces, self.segments)
                self._fill(translation, self._opening(translation), passages)
                self.edits[-1] = self.edits[-1]._replace(segments=self.segments[count:])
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
            yield Piece("text", _escape(text), line_of(parent), seen)
        elif text:
            yield Piece("code", _escape(text), line_of(parent))

    def _inline(self, element: Element, translating: bool) -> Iterator[Piece]:
        name, place, line = name_of(element), self._offsets[element], line_of(element)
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
            stated = "no" if boundary and element.get("mid") in self._locked else stated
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


def _write_roles(segment: Segment) -> None:
    """Delimit and escape reStructuredText, in a unit that was converted from Sphinx's PO file."""
    source, target = segment.source, target_of(segment)
    is_new = target.string != source.string and not is_reused(segment)
    has_codes = any(source[span][0] == "<" and source[span][-1] == ">" for span in source.spans)
    if is_new and not has_codes and rst.is_certain(source.string):
        segment.target = Text(rst.MARKUP.write(target, source.string))


def _notes(unit: Element) -> Iterator[str]:
    for note in (*unit.iterfind("{*}note"), *unit.iterfind("{*}notes/{*}note")):
        if note.get("from") != "translator" and note.get("category") != "location":
            yield " ".join(words_of(note))


def _sentences(element: Element) -> dict[str | None, Element]:
    marks = element.iter("{*}mrk")
    return {mark.get("mid"): mark for mark in marks if mark.get("mtype") == "seg"}


def _may_hold_markup(text: Text) -> bool:
    """Whether a source may hold markup as plain text, as in `&lt;b&gt;`, for HideIT to find."""
    if not text.spans:
        return True
    between = apply_edits(text.string, [(span.start, span.end, " ") for span in text.spans])
    return bool(_HTML_TAG.search(between))


def _inherited(element: Element, attribute: str) -> str | None:
    values = (holder.get(attribute) for holder in (element, *element.iterancestors()))
    return next(filter(None, values), None)


def _escape(text: str) -> str:
    return escape(_NOT_XML.sub("", text), quote=False).replace("\r", "&#13;")
