"""A Markdown paragraph, heading or cell: its pieces, and writing its translation as Markdown."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, Literal

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from ...core.document import Segment
from .bare_urls import delimited
from .html_reader import Reader
from .markdown_parser import parse_blocks, parse_inline
from .passages import Passages, Piece, PieceKind
from .templates import role_of

Container = Literal["paragraph", "heading", "cell"]

_TITLE = re.compile(r"""(?<=\s)(["'])((?:\\.|(?!\1)[^\\])*+)\1(?=\s*\)$)""", re.DOTALL)
_ACTIVE = re.compile(
    r"""(?P<url>https?://[\w./?=&%\#~+:@-]++)
    | [\\`*\[\]<$] | &(?=\#?\w+;) | (?<![^\W_])_ | _(?![^\W_]) | ~(?=~|$) | (?<=~)~ | ^~
    | \{(?=[{%:]|\ ?[.\#]) | !$ | ^\( | (?<!\S)\#(?=\#*\s*$)""",
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^\s*(?:\d+(?=[.)](?:\s|$))|(?=[#>+=:-]))")
_ACTIVE_IN_MDX = re.compile(r"[{}<]|^(?:import|export) ")
_EMPHASIS = {"*": "em", "_": "em", "**": "strong", "__": "strong", "~~": "s"}


class Inline:
    """Inline content. Its segments are added to `segments`."""

    __slots__ = "_container", "_env", "_languages", "_passages", "_source"

    def __init__(
        self,
        content: str,
        line: int,
        place: Container,
        env: dict[str, Any],
        segments: list[Segment],
        languages: tuple[str, str],
    ) -> None:
        self._container, self._env, self._languages = place, env, languages
        self._source = content
        self._passages = Passages(self._read(content, line, segments), segments)

    def _read(self, content: str, line: int, segments: list[Segment]) -> list[Piece]:
        html = Reader(segments, *self._languages)
        pieces = list(_pieces(parse_inline(content, self._env), line, html, self._env))
        return _with_wrappers_apart(pieces) if self._env.get("paired") else pieces

    def write(self) -> str:
        """The plainest spelling of the translation that reads back as the same text."""
        is_mdx = self._env.get("is_mdx", False)
        pieces = list(_kept_apart(delimited(self._passages.translated(), self._source, is_mdx)))
        if is_mdx:
            pieces = list(_inert_in_mdx(pieces))
        ways: list[Callable[[list[Piece]], Iterator[str]]] = [_plain, _escaped]
        if any(piece.name in _EMPHASIS for piece in pieces):
            ways += _escaped_with_stars, _escaped_with_tags
        *plainer, safest = dict.fromkeys("".join(spell(pieces)) for spell in ways)
        written = next((one for one in plainer if self._reads_back(one, pieces)), safest)
        return written.replace("|", "\\|") if self._container == "cell" else written

    def _reads_back(self, written: str, pieces: list[Piece]) -> bool:
        if self._container != "cell":
            frame = "# " if self._container == "heading" else ""
            blocks = parse_blocks(frame + written, {"is_mdx": self._env.get("is_mdx", False)})
            if len(blocks) != 3 or blocks[1].content != written.strip():
                return False
        return _words(self._read(written, 0, [])) == _words(pieces)


def visible_text(content: str, env: dict[str, Any]) -> str:
    shown = ("text", "text_special", "code_inline")
    return "".join([token.content for token in parse_inline(content, env) if token.type in shown])


def _kept_apart(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Two code spans that the translation brings together would be read as one."""
    last = ""
    for piece in pieces:
        if last.endswith("`") and piece.kind == "code" and piece.raw.startswith("`"):
            yield Piece("new", "", text=" ")
        yield piece
        last = piece.raw if piece.kind == "code" else ""


def _inert_in_mdx(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Even a lone brace or `<` is an error in MDX, and so is a paragraph that starts as code."""
    for piece in pieces:
        done = 0
        for found in _ACTIVE_IN_MDX.finditer(piece.text) if piece.kind == "new" else ():
            sign = found[0][0]
            yield Piece("new", "", text=piece.text[done : found.start()])
            yield Piece("text", f"&#{ord(sign)};" if sign.isalpha() else "\\" + sign, text=sign)
            done = found.start() + 1
        yield Piece("new", "", text=piece.text[done:]) if done else piece


def _with_wrappers_apart(pieces: list[Piece]) -> list[Piece]:
    """Shortcodes around whole lines, as in `{{% note %}} Text. {{% /note %}}`, are boundaries."""
    shown = [piece for piece in pieces if piece.raw.strip(" ")]
    openers: dict[str, Piece | None] = {}
    for at, piece in enumerate(shown):
        if not piece.name.startswith("{"):
            continue
        if piece.kind == "open":
            openers[piece.name] = piece if not at or shown[at - 1].raw.endswith("\n") else None
        elif (opener := openers.pop(piece.name, None)) and (
            at + 1 == len(shown) or shown[at + 1].raw.endswith("\n")
        ):
            opener.kind = piece.kind = "boundary"
    return pieces


def _words(pieces: Iterable[Piece]) -> list[str]:
    return "".join([piece.text for piece in pieces]).split()


def _plain(pieces: list[Piece]) -> Iterator[str]:
    return (piece.text if piece.kind == "new" else piece.markup() for piece in pieces)


def _escaped(pieces: list[Piece], emphasis: Callable[[Piece], str] = Piece.markup) -> Iterator[str]:
    written = "\n"
    for piece in pieces:
        if piece.kind != "new":
            written = emphasis(piece) if piece.name in _EMPHASIS else piece.markup()
        elif written.endswith("\n"):
            written = _BLOCK_START.sub(r"\g<0>\\", _escape(piece.text).lstrip(), count=1)
        else:
            written = _escape(piece.text)
        yield written
        written = written or "\n"


def _escape(text: str) -> str:
    # GitHub makes a link of a bare address, and would take a backslash for part of it.
    return _ACTIVE.sub(lambda found: found["url"] or "\\" + found[0], text)


def _escape_in_mdx(text: str) -> str:
    return "\\{".join(map(_escape, text.split("{")))


def _escaped_with_stars(pieces: list[Piece]) -> Iterator[str]:
    """Underscores cannot emphasise part of a word."""
    return _escaped(pieces, lambda piece: piece.raw.replace("_", "*"))


def _escaped_with_tags(pieces: list[Piece]) -> Iterator[str]:
    """No delimiter works between a letter and punctuation, as is common in Chinese."""
    return _escaped(pieces, lambda p: f"<{'/' * (p.kind == 'close')}{_EMPHASIS[p.name]}>")


def _pieces(tokens: list[Token], line: int, html: Reader, env: dict[str, Any]) -> Iterator[Piece]:
    for token in tokens:
        raw = token.meta.get("raw") or token.markup or token.content
        kind: PieceKind = "open" if token.nesting > 0 else "close" if token.nesting < 0 else "code"
        if token.type == "html_inline":
            yield from html.read(raw, line)
        elif token.type == "jsx":
            yield html.read_jsx(raw, line)
        elif token.type == "template":
            piece = html.read_jsx(raw, line)
            piece.kind, piece.name = role_of(raw, env.get("paired", set()))
            yield piece
        elif token.type == "text_special" and token.content in ("{", "}") and not env.get("is_mdx"):
            yield Piece("code", raw, line)  # it must stay escaped, whatever other braces do
        elif token.type == "softbreak":
            raw = "\n"
            yield Piece("text", raw, line, " ") if html.translating else Piece("code", raw, line)
        elif token.type == "hardbreak":
            raw = "\\\n" if raw.startswith("\\") else "  \n"
            yield Piece("empty", raw, line)
        elif token.type in ("text", "text_special"):
            if raw and html.translating:
                yield Piece("text", raw, line, token.content)
            elif raw:
                yield Piece("code", raw, line)
        elif token.type == "image":
            yield _image(token, line, html, env)
        elif token.type == "link_open":
            yield Piece(kind, "[", line, name="a")
        elif token.type == "link_close":
            yield Piece(kind, raw, line, name="a", rewrite=_link_end(token, line, html))
        else:
            yield Piece(kind, raw, line, name=token.markup if token.nesting else "")
        line += raw.count("\n")


def _image(token: Token, line: int, html: Reader, env: dict[str, Any]) -> Piece:
    alt = Passages(_pieces(token.children or [], line, html, env), html.segments)
    escape = _escape_in_mdx if env.get("is_mdx") else _escape
    end = _link_end(token, line, html)
    raw = f"![{token.meta['label']}{token.meta['raw']}"
    return Piece("empty", raw, line, rewrite=lambda: f"![{alt.write(escape)}{end()}")


def _link_end(token: Token, line: int, html: Reader) -> Callable[[], str]:
    """How to write all that follows a link's label."""
    raw: str = token.meta["raw"]
    if raw in ("]", "][]"):  # the label is also the name of the definition
        return lambda: f"][{token.meta['label']}]"
    found = _TITLE.search(raw) if html.translating else None
    if not found:
        return lambda: raw
    text = " ".join(unescapeAll(found[2]).split())
    title = Passages([Piece("text", found[2], line, text)], html.segments)
    escape = partial(re.sub, rf"[\\{found[1]}]|&(?=#?\w+;)", r"\\\g<0>")
    return lambda: raw[: found.start(2)] + title.write(escape) + raw[found.end(2) :]
