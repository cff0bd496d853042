"""Translating HTML in place: its text and the attributes that people read, and nothing else."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from html import escape, unescape
from itertools import chain

import webencodings

from ...core.document import Languages, Segment
from ...core.files import BOM, StrPath, display_name, read_blocks
from ...core.languages import standard_language
from ...core.text import apply_edits
from ..declared import declared_language, decode_declared, direction, encode_parts, language_tag
from ..documents import File, Layout, Part, any_changed
from . import jsx
from .passages import SPACE, Passages, Piece, PieceKind
from .tags import MARKUP, closes_itself, find_attributes, set_attributes, unquote
from .templates import ANGULAR, CAPTIONS, TEMPLATE_STATEMENT, TEMPLATE_VALUE, with_captions
from .tex import FORMULA


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _names("""address article aside blockquote body caption center col colgroup dd details
    dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6
    head header hgroup hr html legend li main menu nav noframes noscript ol optgroup option p pre
    search section summary table tbody td tfoot th thead title tr ul xmp""")
# No sentence runs across these either, though they may stand inside a paragraph.
_OTHER_BOUNDARIES = _names("""audio button canvas iframe link meta object rp rt script select
    style template textarea video""")
_VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
_CODE = _names("""code kbd math pre samp svg tt var
    BlockMath Code CodeBlock InlineCode InlineMath Kbd Math Mermaid""")
_RAW_TEXT = _names("script style textarea xmp")
# Elements whose end tag may be left out, with the start tags that imply it.
_ENDED_BY = {
    "p": _BLOCKS,
    "head": _names("body"),
    "li": _names("li"),
    "option": _names("option optgroup"),
    "tr": _names("tr tbody tfoot"),
    **dict.fromkeys(("dt", "dd"), _names("dt dd")),
    **dict.fromkeys(("td", "th"), _names("td th tr tbody tfoot")),
}
# DocBook's spans for a key and a program.
_CODE_SPANS = _names("command keycap")
# In an icon font, a word such as `delete` is the name of a picture.
_KEPT_CLASS = re.compile(
    r"(?<!\S)(notranslate|material-(icons|symbols)\S*|arithmatex|katex|math|mermaid|plantuml)(?!\S)"
)
_READABLE = _names("""abbr alt label placeholder summary title aria-braillelabel
    aria-brailleroledescription aria-colindextext aria-description aria-label aria-placeholder
    aria-roledescription aria-rowindextext aria-valuetext""")
_READABLE_META = re.compile(r"(\w+:)?(description|keywords|title)", re.IGNORECASE)

_MARKUP = re.compile(
    rf"""{MARKUP} | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z) | <[!?][^>]*+>?
    | {TEMPLATE_VALUE} | {TEMPLATE_STATEMENT} | {ANGULAR} | (?P<formula>{FORMULA})""",
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = re.compile(rf"(&#?\w{{1,32}};|{TEMPLATE_VALUE}|{TEMPLATE_STATEMENT}|<[?%][^<>]*+>)")
_OPTION_TEXT = re.compile(r"(?i)[^<]*+(?=</?(?:option|optgroup|select|datalist)\b|\Z)")
_VALUE = re.compile(r"(?i)(?:.*[:.\[])?(?:ng-?)?value\]?")  # also as Vue and Angular bind it
_SPACES = re.compile(f"[{SPACE}](?:[{SPACE}]+|(?<! ))")  # all but a single space
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=[\s"']*([\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)
# Browsers read these as wider encodings. A label that could be read as ASCII is not UTF-16's.
_BROWSER_ENCODINGS = {
    **dict.fromkeys(("utf-8", "utf-16be", "utf-16le"), "UTF-8"),
    "big5": "big5hkscs",
    "euc-kr": "cp949",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "x-user-defined": "windows-1252",
}

escape_text = partial(escape, quote=False)


def read(path: StrPath, languages: Languages) -> File:
    data = b"".join(read_blocks(path))
    label = _declared_encoding(data)
    text, encoding = decode_declared(data, label or "UTF-8", display_name(path))
    if not label and data.isascii() and re.search("(?i)<html", text):
        encoding = "ascii"  # a browser would have to guess at any other
    bom = BOM if text.startswith(BOM) else ""
    segments: list[Segment] = []
    reader = Reader(segments, *languages)
    passages = Passages(reader.read(text.removeprefix(bom), 1), segments, split_at_unpaired=True)
    segments.sort(key=lambda segment: segment.number)

    def render() -> bytes:
        return encode_parts(
            chain([bom], passages.written(escape_text)), encoding, "xmlcharrefreplace"
        )

    def as_saved(write: Callable[[], str]) -> str:
        return write().encode(encoding, "xmlcharrefreplace").decode(encoding)

    def parts() -> Iterator[Part]:
        for part in passages.parts(escape_text):
            yield part._replace(write=partial(as_saved, part.write)) if part.write else part

    def encode(text: str) -> bytes:
        declared = "" if bom else _declared_encoding(text.encode())  # an update may change it
        return (bom + text).encode(declared or encoding, "xmlcharrefreplace")

    return File(segments, render, layout=Layout(parts, encode))


def _declared_encoding(data: bytes) -> str:
    labels = (found[1].decode().lower() for found in _DECLARATION.finditer(data) if found[1])
    label = next(labels, "")
    encoding = webencodings.lookup(label)
    if not encoding or encoding.name == "replacement":
        return label
    return _BROWSER_ENCODINGS.get(encoding.name, str(encoding.codec_info.name))


class Reader:
    """Cuts HTML into pieces, and knows from the open elements whether text is to be translated.

    The segments of attributes are added to `segments`.
    """

    def __init__(self, segments: list[Segment], source_language: str, target_language: str) -> None:
        self.segments = segments
        self.languages = source_language, target_language
        self._own_languages = {"", standard_language(source_language)}
        self._open: list[tuple[str, bool]] = []
        self._open_names: Counter[str] = Counter()
        self._braces: list[bool] = []  # for each that is open, whether it is an Angular block's

    @property
    def translating(self) -> bool:
        return not self._open or (self._open[-1][1] and not self.in_raw_text)

    @property
    def in_raw_text(self) -> bool:
        return bool(self._open) and self._open[-1][0] in _RAW_TEXT

    def read(self, text: str, line: int) -> Iterator[Piece]:
        done = 0
        while done < len(text):
            if self.in_raw_text:
                closer = re.compile(rf"(?i)</{self._open[-1][0]}[\s/>]").search(text, done)
                yield Piece("boundary", raw := text[done : closer.start() if closer else None])
                done, line = done + len(raw), line + raw.count("\n")
            found = _MARKUP.search(text, done)
            start, end = found.span() if found else (len(text), len(text))
            if start > done:
                yield from self._between_tags(raw := text[done:start], line)
                line += raw.count("\n")
            if found:
                piece = self._markup(found, line)
                if piece.name == "option" and not found["slash"] and self.translating:
                    piece = self._with_text(piece, _OPTION_TEXT.match(text, end))
                yield piece
                end, line = start + len(piece.raw), line + piece.raw.count("\n")
            done = end

    def read_jsx(self, raw: str, line: int) -> Piece:
        """One JSX tag, shortcode or expression."""
        if not (found := jsx.TAG_START.match(raw)):
            return self._template("code", raw, line)
        name = found["name"] or "Fragment"
        if found["slash"]:
            return self._end_tag(raw, name, line)
        attributes = jsx.find_attributes(raw, found.end())
        return self._start_tag(raw, name, line, attributes, raw[:-1].rstrip().endswith("/"))

    def _between_tags(self, raw: str, line: int) -> Iterator[Piece]:
        """Text, with the braces that end Angular's blocks as boundaries."""
        done = 0
        for brace in re.finditer("[{}]", raw) if self._braces else ():
            if brace[0] == "{":
                self._braces.append(False)
            elif self._braces and self._braces.pop():
                yield from self._content(raw[done : brace.start()], line)
                yield Piece("boundary", "}")
                done, line = brace.end(), line + raw.count("\n", done, brace.end())
        yield from self._content(raw[done:], line)

    def _content(self, raw: str, line: int) -> Iterable[Piece]:
        return _text(raw, line) if self.translating or not raw else [Piece("code", raw, line)]

    def _with_text(self, option: Piece, content: re.Match[str] | None) -> Piece:
        """An option and its text as one piece. Without a `value`, that text is what it submits."""
        if not content or (self._braces and "}" in content[0].replace("}}", "")):
            return option
        count, raw = len(self.segments), content[0].rstrip(SPACE)
        text = Passages(_text(raw, option.line), self.segments)
        own = self.segments[count:]
        has_value = any(_VALUE.fullmatch(found[1]) for found in find_attributes(option.raw))
        value = _SPACES.sub(" ", raw).lstrip(SPACE).replace('"', "&quot;")

        def rewrite() -> str:
            added = {"value": value} if not has_value and any_changed(own) else {}
            return set_attributes(option.markup(), added) + text.write(escape_text)

        whole = replace(option, raw=option.raw + raw, segments=[*option.segments, *own])
        return replace(whole, rewrite=rewrite) if own else option

    def _markup(self, found: re.Match[str], line: int) -> Piece:
        raw, name = found[0], (found["name"] or "").lower()
        if found["slash"]:
            return self._end_tag(raw, name, line)
        if name:
            return self._start_tag(raw, name, line, list(find_attributes(raw)), closes_itself(raw))
        if raw.startswith("@") and raw.endswith("{"):
            self._braces.append(True)
        if found["formula"] or raw.startswith(("{{", "<?=", "<%=")):
            return self._template("code", raw, line)
        return self._template("empty" if raw.startswith("<!--") else "boundary", raw, line)

    def _template(self, kind: PieceKind, raw: str, line: int) -> Piece:
        piece = Piece(kind, raw, line)
        is_tag = raw.startswith(("{{", "{%"))
        return with_captions(piece, self.segments) if is_tag and self.translating else piece

    def _is_boundary(self, name: str) -> bool:
        # Inside <svg>, an element such as <title> is not a block of the page.
        return (name in _BLOCKS or name in _OTHER_BOUNDARIES) and not self._open_names["svg"]

    def _end_tag(self, raw: str, name: str, line: int) -> Piece:
        boundary = self._is_boundary(name)
        while self._open_names[name] and self._close() != name:
            pass
        return Piece("boundary" if boundary else "close", raw, line, name=name)

    def _start_tag(
        self, raw: str, name: str, line: int, attributes: list[re.Match[str]], is_closed: bool
    ) -> Piece:
        boundary = self._is_boundary(name)
        while self._open and name in _ENDED_BY.get(self._open[-1][0], ()):
            self._close()
        values = {found[1].lower(): unquote(found[2]) for found in reversed(attributes)}
        translating = self._translates(name, values)
        empty = name in _VOID or is_closed
        if not empty:
            self._open.append((name, translating))
            self._open_names[name] += 1
        piece = Piece(
            "boundary" if boundary else "empty" if empty else "open", raw, line, name=name
        )
        if translating and attributes:
            self._translate_attributes(piece, attributes, _readable(name, values))
        if name == "html" or (name == "body" and "dir" in values):
            self._set_direction(piece)
        return piece

    def _translates(self, name: str, attributes: dict[str, str]) -> bool:
        language = _base(attributes.get("lang") or attributes.get("xml:lang", ""))
        if name in ("html", "body"):  # a template often sets it wrongly, so trust `-s` too
            self._own_languages.add(language)
        if (stated := attributes.get("translate", "inherit").lower()) in ("", "yes", "no"):
            return stated != "no"
        classes = attributes.get("class") or attributes.get("classname", "")
        is_code = name in _CODE or (name == "span" and classes in _CODE_SPANS)
        kept = is_code or _KEPT_CLASS.search(classes)
        return self.translating and not kept and language in self._own_languages

    def _set_direction(self, tag: Piece) -> None:
        """Give the page the target's direction of writing, if that is not the source's."""
        old, new = map(direction, self.languages)
        write = tag.rewrite or partial(str, tag.raw)
        tag.rewrite = lambda: set_attributes(
            write(), {"dir": new} if new != old and self._is_translated else {}
        )

    def _close(self) -> str:
        name, _ = self._open.pop()
        self._open_names[name] -= 1
        return name

    def _translate_attributes(
        self, tag: Piece, attributes: list[re.Match[str]], readable: frozenset[str]
    ) -> None:
        writers, count = [], len(self.segments)
        for found in attributes:
            name, value = found[1].lower(), unquote(found[2])
            if value and name in readable:
                passages = Passages(_text(value, tag.line), self.segments)
                escaper = partial(_escape_value, quote=_quote(found))
                writers.append((found, partial(passages.write, escaper)))
            elif name in ("lang", "xml:lang") and _base(value) == _base(self.languages[0]):
                writers.append((found, partial(self._language, value)))

        def rewrite() -> str:
            edits = [
                (*found.span(2), _quote(found) + value + _quote(found))
                for found, write in writers
                if (value := write()) != unquote(found[2])
            ]
            return apply_edits(tag.raw, edits)

        if writers:
            tag.rewrite, tag.segments = rewrite, self.segments[count:]

    def _language(self, old: str) -> str:
        return language_tag(self.languages[1]) if self._is_translated else old

    @cached_property
    def _is_translated(self) -> bool:
        return any_changed(self.segments)


def _base(declared: str) -> str:
    code = declared and declared_language(declared)
    return code and standard_language(code)


def _readable(name: str, attributes: dict[str, str]) -> frozenset[str]:
    """The attributes of this element that people read."""
    if jsx.is_component(name):
        return _READABLE | CAPTIONS
    about = attributes.get("name") or attributes.get("property", "")
    if name == "meta" and _READABLE_META.fullmatch(about):
        return _READABLE | {"content"}
    # The value of a button that has a name is also data for the server.
    button = attributes.get("type", "").lower() in ("button", "reset", "submit")
    return _READABLE | {"value"} if name == "input" and button and not about else _READABLE


def _text(raw: str, line: int) -> Iterator[Piece]:
    for at, part in enumerate(_SPECIAL.split(raw)):
        text = unescape(part)
        if at % 2 and (part[0] != "&" or len(text) > 2 or not text):
            yield Piece("code", part, line)  # template syntax, or an unknown entity
        elif part:
            yield Piece("text", part, line, _SPACES.sub(" ", text))
        line += part.count("\n")


def _quote(attribute: re.Match[str]) -> str:
    return "'" if attribute[2].startswith("'") else '"'


def _escape_value(text: str, quote: str) -> str:
    return escape_text(text).replace(quote, escape(quote))
