"""Translating Markdown in place. Only the stretches that hold prose are written anew."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from typing import Any

from markdown_it.token import Token

from ...core.document import Languages, Segment
from ...core.errors import InputError
from ...core.files import BOM, StrPath, display_name, read_text
from ...core.text import edited
from ..declared import encode_parts
from ..documents import File, Layout, Part, any_changed
from .anchors import Slugs, own_fragments
from .front_matter import FRONT_MATTER, readable_values
from .html_reader import Reader, escape_text
from .markdown_blocks import tag_end
from .markdown_inline import Container, Inline, visible_text
from .markdown_parser import MAX_NESTING, define_cross_references, parse_blocks, parse_inline
from .passages import Passages, Piece, plain_value
from .templates import paired_names

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n|\Z)")
# Common extensions give a meaning to what CommonMark takes for a paragraph's own lines.
_KEPT_LINE = re.compile(
    r""":::.* | (!!!|\?\?\?\+?)\ .* | \[!\w+\] | \[\[?_?(?i:toc)_?\]\]? | \{:.*\}
    | \*\[[^\]]+\]:.* | import\ .*\ from\ ["'].* | ===[!+]?\ .* | --8<--.* | /{3,}(\ .*)?
    | \([^\s()]+\)= | %\ .* | \+\+\+.*""",
    re.VERBOSE,
)
_BOX_TITLE = re.compile(
    r"""[!?=]{3}[!+]?\ [^"]*"(.+)"
    | :{3,}\ ?(?:note|tip|info|important|warning|caution|danger|details)(?:\ +([^{]+)|\[(.+)\])
    | /{3,}\ [\w-]+\ *\|\ *(.+)""",
    re.VERBOSE,
)
_LINE_MARK = re.compile(r"(\[[ xX]\]|\[\^[^\]\s]+\]:|\[!\w+\][+-]?|:(?: +[-*+](?= ))?)[ \t]+")
_HEADING_ID = re.compile(r"\\?\{:? ?[#.][^{}]*\}$|\{/\*[^{}]*\*/\}$")
_RAW_TEXT_END = re.compile(r"</(?:script|style|textarea|xmp)\s*+>")
_TAG_START = re.compile("[<{]")
_LONE_TAG = re.compile(r"\s*<[^<>]*>[ \t]*\n")


@dataclass(slots=True)
class _Stretch:
    """A part of the file that holds segments, and how to write it anew."""

    start: int
    end: int
    segments: list[Segment]
    write: Callable[[], str]
    newline: str = "\n"  # with the margin of its quotes and lists

    def written(self) -> str:
        return self.write().replace("\n", self.newline)


def read(path: StrPath, languages: Languages, is_mdx: bool = False) -> File:
    text = read_text(path)
    bom = BOM if text.startswith(BOM) else ""
    text = text.removeprefix(bom)
    file = _MarkdownReader(text, display_name(path), is_mdx, *languages)
    segments = sorted(file.segments, key=lambda segment: segment.number)
    layout = Layout(partial(_parts, text, file.stretches), lambda text: (bom + text).encode())
    render = partial(_render, bom, text, file.stretches)
    return File(segments, render, layout=layout, keep_anchors=file.linked.update)


def _parts(text: str, stretches: list[_Stretch]) -> Iterator[Part]:
    done = 0
    for one in stretches:
        yield Part(text[done : one.start])
        yield Part(text[one.start : one.end], one.written, one.segments, one.newline.lstrip("\r\n"))
        done = one.end
    yield Part(text[done:])


def _render(bom: str, text: str, stretches: list[_Stretch]) -> bytes:
    changed = (stretch for stretch in stretches if any_changed(stretch.segments))
    edits = ((one.start, one.end, one.written()) for one in changed)
    return encode_parts(chain([bom], edited(text, edits)), "UTF-8")


class _MarkdownReader:
    def __init__(self, text: str, name: str, is_mdx: bool, *languages: str) -> None:
        self.segments: list[Segment] = []
        lines = _LINE.findall(text.replace("\0", "\ufffd"))
        self._starts = [0, *accumulate(map(len, lines))]
        self._lines = [line.rstrip("\r\n") for line in lines]
        self._newline = lines[0][len(self._lines[0]) :] or "\n"
        self._html = Reader(self.segments, *languages)
        self._env: dict[str, Any] = {"is_mdx": is_mdx, "paired": paired_names(text)}
        self.stretches: list[_Stretch] = []
        self.linked = own_fragments(text)
        self._slugs = Slugs()
        self._cursor = 0

        body = "\n".join(self._lines)
        if front := FRONT_MATTER.match(body):
            count = front[0].count("\n")
            self._read_front_matter(text[: self._starts[count + 1]])
            body = "\n" * count + body[front.end() :]
        parent = None
        tokens = deque(parse_blocks(body, self._env))
        if self._env.get("has_imports") and not is_mdx:
            self._env["is_mdx"] = True
            tokens = deque(parse_blocks(body, self._env))
        define_cross_references(body, self._env)
        while tokens:
            token = tokens.popleft()  # to free its memory
            line = token.map[0] if token.map else 0
            if token.level >= MAX_NESTING - 1:
                raise InputError.at(
                    name, line + 1, "lists and quotes nest too deeply; flatten them"
                )
            if token.type == "html_block":
                self._read_html(token.content, line)
            elif token.type == "tags":
                self._add(token.content, line, self._tags)
            elif token.type == "inline" and parent and self._html.translating:
                self._read_inline(token.content, line, parent)
            elif token.type == "inline" or (token.type == "code_block" and self._html.in_raw_text):
                self._look_for_end_tags(token.content)
            parent = token

    def _read_front_matter(self, front: str) -> None:
        for start, end, text, spell in readable_values(front):
            count, line = len(self.segments), bisect_right(self._starts, start)
            raw = front[start:end].replace("\r\n", "\n")
            write = plain_value(raw, text, line, self.segments, spell)
            if segments := self.segments[count:]:
                self.stretches.append(_Stretch(start, end, segments, write, self._newline))

    def _look_for_end_tags(self, content: str) -> None:
        """An element that is not translated, such as a script, may end inside a paragraph."""
        if self._html.in_raw_text:
            tags = _RAW_TEXT_END.findall(content.lower())
        else:
            tokens = parse_inline(content, self._env)
            tags = [token.content for token in tokens if token.type in ("html_inline", "jsx")]
        count = len(self.segments)
        for tag in tags:
            if not self._html.translating:
                self._html.read_jsx(tag, 0)
        del self.segments[count:]

    def _read_inline(self, content: str, line: int, parent: Token) -> None:
        if parent.tag in ("th", "td"):
            # The parser gives no columns, so each cell is looked for after the one before it.
            raw = content.replace("|", "\\|")
            column = max(0, self._cursor - self._starts[line])
            start = self._starts[line] + self._lines[line].index(raw, column)
            self._cursor = start + len(raw)
            count = len(self.segments)
            write = self._inline(content, line, "cell").write
            self.stretches.append(_Stretch(start, self._cursor, self.segments[count:], write))
        elif parent.tag == "p":
            for offset, prose in _prose(content):
                self._add(prose, line + offset, self._paragraph)
        else:
            place: Container = "heading" if "#" in parent.markup else "paragraph"
            self._add(content, line, partial(self._heading, place))

    def _inline(self, content: str, line: int, place: Container) -> Inline:
        return Inline(content, line + 1, place, self._env, self.segments, self._html.languages)

    def _paragraph(self, content: str, line: int) -> Callable[[], str]:
        return self._inline(content, line, "paragraph").write

    def _heading(self, place: Container, content: str, line: int) -> Callable[[], str]:
        """A heading that a link reaches keeps its old name as an anchor."""
        title = _HEADING_ID.sub("", content).rstrip()
        inline, stated = self._inline(title, line, place), content[len(title) :]
        slugs = self._slugs.of(visible_text(title, self._env))
        # Above an underline, even an escaped bar would begin a table.
        bar = "|" if place == "heading" or "|" in title else "&#124;"

        def write() -> str:
            # An id that the heading states, as in `{#setup}` or `{/*setup*/}`, stays as it is.
            lost = (slug for slug in slugs if slug in self.linked and slug not in stated)
            anchors = "" if "#" in stated else "".join([f'<a id="{slug}"></a>' for slug in lost])
            return inline.write().replace("|", bar) + anchors + stated

        return write

    def _tags(self, content: str, line: int) -> Callable[[], str]:
        pieces, done = [], 0
        while found := _TAG_START.search(content, done):
            start = found.start()
            end = tag_end(content, start, len(content), True) or len(content)
            pieces += [Piece("boundary", content[done:start])]
            pieces += [self._html.read_jsx(content[start:end], line)]
            done, line = end, line + content.count("\n", done, end)
        return lambda: "".join([piece.markup() for piece in pieces]) + content[done:]

    def _read_html(self, content: str, line: int) -> None:
        # Some HTML blocks are such only while their first tag is alone on its line.
        cut = lone.end() if (lone := _LONE_TAG.match(content)) else 0
        self._add(content[:cut], line, self._html_passages)
        self._add(content[cut:], line + content.count("\n", 0, cut), self._html_passages)

    def _html_passages(self, content: str, line: int) -> Callable[[], str]:
        passages = Passages(
            self._html.read(content, line + 1), self.segments, split_at_unpaired=True
        )
        return partial(passages.write, escape_text)

    def _add(self, content: str, line: int, read: Callable[[str, int], Callable[[], str]]) -> None:
        """Read content that the parser took out of its quotes and lists, and find its place."""
        count, lead = len(self.segments), content.removesuffix(content.lstrip())
        line += lead.count("\n")
        write = read(content.strip(), line)
        if len(self.segments) == count:
            return
        rows = [row.strip() for row in content.strip().split("\n")]
        last = line + len(rows) - 1
        column = self._lines[line].rindex(rows[0])
        end = self._starts[last] + self._lines[last].rindex(rows[-1]) + len(rows[-1])
        indent = len(lead.rpartition("\n")[2])
        margin = re.sub(r"[^>\t]", " ", self._lines[line][: max(0, column - indent)])
        newline = self._newline + (margin + " " if margin.endswith(">") else margin)
        start = self._starts[line] + column
        self.stretches.append(_Stretch(start, end, self.segments[count:], write, newline))


def _prose(paragraph: str) -> Iterator[tuple[int, str]]:
    """The runs of prose among a paragraph's lines, each with the offset of its first line."""
    first = 0
    rows: list[str] = []
    for offset, row in enumerate(paragraph.split("\n")):
        kept, mark = _KEPT_LINE.fullmatch(row.strip()), _LINE_MARK.match(row.lstrip())
        if rows and (kept or mark):
            yield first, "\n".join(rows)
            rows = []
        if kept and (title := _BOX_TITLE.fullmatch(kept[0])):
            yield offset, "".join(title.groups(""))
        elif not kept:
            if not rows:
                first, row = offset, row.lstrip()[mark.end() if mark else 0 :]
            rows.append(row)
    if rows:
        yield first, "\n".join(rows)
