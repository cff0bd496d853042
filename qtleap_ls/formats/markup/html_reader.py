"""Cutting HTML and JSX into pieces: tags, text to translate, and code to keep."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from html import escape, unescape
from itertools import pairwise

from ...core.document import Segment
from ...core.languages import standard_language
from ...core.text import apply_edits
from ..declared import declared_language, direction, language_tag
from ..documents import any_changed
from . import jsx
from .html_elements import (
    BLOCKS,
    CODE,
    CODE_SPANS,
    ENDED_BY,
    KEPT_CLASS,
    OTHER_BOUNDARIES,
    RAW_TEXT,
    VOID,
    readable_attributes,
)
from .passages import SPACE, Passages, Piece, PieceKind
from .tags import MARKUP, closes_itself, find_attributes, set_attributes, unquote
from .templates import ANGULAR, TEMPLATE_STATEMENT, TEMPLATE_VALUE, with_captions
from .tex import FORMULA, IN_DOLLARS

_MARKUP = re.compile(
    rf"""{MARKUP} | <\?(?:php|=).*?(?:\?>|\Z) | <%.*?(?:%>|\Z) | <[!?][^>]*+>?
    | {TEMPLATE_VALUE} | {TEMPLATE_STATEMENT} | {ANGULAR}""",
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = re.compile(
    rf"""&\#?\w{{1,32}}; | {TEMPLATE_VALUE} | {TEMPLATE_STATEMENT} | <[?%][^<>]*+>
    | {FORMULA} | (?=\$[^$\\^]*+[\\^]){IN_DOLLARS}""",
    re.VERBOSE | re.DOTALL,
)
_OPTION_TEXT = re.compile(r"(?i)[^<]*+(?=</?(?:option|optgroup|select|datalist)\b|\Z)")
_VALUE = re.compile(r"(?i)(?:.*[:.\[])?(?:ng-?)?value\]?")  # also as Vue and Angular bind it
_SPACES = re.compile(f"[{SPACE}](?:[{SPACE}]+|(?<! ))")  # all but a single space
escape_text = partial(escape, quote=False)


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
        return bool(self._open) and self._open[-1][0] in RAW_TEXT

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
        if raw.startswith(("{{", "<?=", "<%=")):
            return self._template("code", raw, line)
        return self._template("empty" if raw.startswith("<!--") else "boundary", raw, line)

    def _template(self, kind: PieceKind, raw: str, line: int) -> Piece:
        piece = Piece(kind, raw, line)
        is_tag = raw.startswith(("{{", "{%"))
        return with_captions(piece, self.segments) if is_tag and self.translating else piece

    def _is_boundary(self, name: str) -> bool:
        # Inside <svg>, an element such as <title> is not a block of the page.
        return (name in BLOCKS or name in OTHER_BOUNDARIES) and not self._open_names["svg"]

    def _end_tag(self, raw: str, name: str, line: int) -> Piece:
        boundary = self._is_boundary(name)
        while self._open_names[name] and self._close() != name:
            pass
        return Piece("boundary" if boundary else "close", raw, line, name=name)

    def _start_tag(
        self, raw: str, name: str, line: int, attributes: list[re.Match[str]], is_closed: bool
    ) -> Piece:
        boundary = self._is_boundary(name)
        while self._open and name in ENDED_BY.get(self._open[-1][0], ()):
            self._close()
        values = {found[1].lower(): unquote(found[2]) for found in reversed(attributes)}
        translating = self._translates(name, values)
        empty = name in VOID or is_closed
        if not empty:
            self._open.append((name, translating))
            self._open_names[name] += 1
        piece = Piece(
            "boundary" if boundary else "empty" if empty else "open", raw, line, name=name
        )
        if translating and attributes:
            self._translate_attributes(piece, attributes, readable_attributes(name, values))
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
        is_code = name in CODE or (name == "span" and classes in CODE_SPANS)
        kept = is_code or KEPT_CLASS.search(classes)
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


def _text(raw: str, line: int) -> Iterator[Piece]:
    edges = [0, *(edge for found in _SPECIAL.finditer(raw) for edge in found.span()), len(raw)]
    for at, part in enumerate(raw[start:end] for start, end in pairwise(edges)):
        text = unescape(part)
        if at % 2 and (part[0] != "&" or len(text) > 2 or not text):
            yield Piece("code", part, line)  # template syntax, a formula or an unknown entity
        elif part:
            yield Piece("text", part, line, _SPACES.sub(" ", text))
        line += part.count("\n")


def _quote(attribute: re.Match[str]) -> str:
    return "'" if attribute[2].startswith("'") else '"'


def _escape_value(text: str, quote: str) -> str:
    return escape_text(text).replace(quote, escape(quote))
