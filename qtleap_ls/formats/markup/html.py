"""Translating HTML in place: its text and the attributes that people read, and nothing else."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from html import escape, unescape
from itertools import chain

from ...core.document import Languages, Segment
from ...core.files import BOM, StrPath, display_name, read_blocks
from ...core.languages import standard_language
from ...core.text import apply_edits
from ..declared import declared_language, decode_declared, direction, encode_parts, language_tag
from ..documents import File, Layout, Part, any_changed
from .passages import SPACE, Passages, Piece, PieceKind
from .tags import MARKUP, find_attributes, set_attributes, unquote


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
_CODE = _names("code kbd math pre samp svg tt var")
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
_KEPT_CLASS = re.compile(r"(?<!\S)(notranslate|material-(icons|symbols)\S*)(?!\S)")
_READABLE = _names("abbr alt aria-description aria-label label placeholder summary title")
_READABLE_META = re.compile(r"(\w+:)?(description|keywords|title)", re.IGNORECASE)

TEMPLATE_VALUE = r"\{\{[^{}]*+\}\}\}?"
TEMPLATE_STATEMENT = r"\{%(?:(?!\{%|%\}).)*+%\}"
_MARKUP = re.compile(
    rf"""{MARKUP} | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z) | <[!?][^>]*+>?
    | {TEMPLATE_VALUE} | {TEMPLATE_STATEMENT}""",
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = re.compile(rf"(&#?\w{{1,32}};|{TEMPLATE_VALUE}|{TEMPLATE_STATEMENT}|<[?%][^<>]*+>)")
_SPACES = re.compile(f"[{SPACE}](?:[{SPACE}]+|(?<! ))")  # all but a single space
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=[\s"']*([\w.:-]+)""",
    re.IGNORECASE | re.DOTALL,
)
# Browsers read these labels as another encoding than the one that they name.
_BROWSER_ENCODINGS = {
    **dict.fromkeys(("iso-8859-1", "latin1"), "windows-1252"),
    **dict.fromkeys(("utf-16", "unicode"), "UTF-8"),
    "gb2312": "gbk",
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
    return _BROWSER_ENCODINGS.get(label, label)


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

    @property
    def translating(self) -> bool:
        return not self._open or self._open[-1][1]

    def read(self, text: str, line: int) -> Iterator[Piece]:
        done = 0
        while done < len(text):
            found = _MARKUP.search(text, done)
            start, end = found.span() if found else (len(text), len(text))
            if start > done:
                raw = text[done:start]
                yield from _text(raw, line) if self.translating else [Piece("code", raw, line)]
                line += raw.count("\n")
            if found:
                yield (piece := self._markup(found, line))
                if piece.name in _RAW_TEXT and self._open_names[piece.name]:
                    closer = re.compile(rf"(?i)</{piece.name}[\s/>]").search(text, end)
                    end = closer.start() if closer else len(text)
                    yield Piece("boundary", text[found.end() : end])
                line += text.count("\n", start, end)
            done = end

    def _markup(self, found: re.Match[str], line: int) -> Piece:
        raw, name = found[0], (found["name"] or "").lower()
        kind: PieceKind
        if not name:
            value = raw.startswith(("{{", "<?=", "<%="))
            kind = "code" if value else "empty" if raw.startswith("<!--") else "boundary"
            return Piece(kind, raw, line)
        # Inside <svg>, an element such as <title> is not a block of the page.
        boundary = (name in _BLOCKS or name in _OTHER_BOUNDARIES) and not self._open_names["svg"]
        if found["slash"]:
            while self._open_names[name] and self._close() != name:
                pass
            return Piece("boundary" if boundary else "close", raw, line, name=name)
        while self._open and name in _ENDED_BY.get(self._open[-1][0], ()):
            self._close()
        attributes = list(find_attributes(raw))
        values = {found[1].lower(): unquote(found[2]) for found in reversed(attributes)}
        translating = self._translates(name, values)
        empty = name in _VOID or raw.endswith("/>")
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
        classes = attributes.get("class", "")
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
