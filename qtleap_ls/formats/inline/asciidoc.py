"""AsciiDoc's inline markup, and the marks of lists and tables that po4a leaves in a message."""

import re
from collections.abc import Iterator
from functools import partial

from ...core import kinds
from ...core.text import Span
from .parts import Markup, Part, delimited_url, neighbours, pair

_ROLE = r"(?:\[[\w.#% -]{1,60}\])?"
_TOKEN = re.compile(
    rf"""
    (?P<break>\ \+$\n? | (?:\A|\n)(?:[\ \t]*+(?:\*{{1,5}}|\.{{1,5}}|-|\d++\.|<\d++>)
        (?:\ \[[\ x*]\])?|NOTE:|TIP:|IMPORTANT:|WARNING:|CAUTION:)\ ++)
  | (?P<entity>\\[^\w\s{{] | \((?:C|R|TM)\))
  | (?P<variable>\$?\\?\{{[\w:-]++\\?\}})
  | (?P<tag>\[\[\[?[\w:.-]++(?:,[^\[\]]*+)?\]\]\]? | \(\(\([^()]++\)\)\))
  | (?P<code>\+\+\+.{{1,2000}}?\+\+\+ | \+\+[^+]++\+\+ | \$\$[^$]++\$\$ | {_ROLE}``[^`']++``
      | (?<![\w"'`]){_ROLE}`(?![\s`])[^`]++(?<!\s)`(?![\w"'])
      | (?<![\w+])\+(?!\s)[^+]++(?<!\s)\+(?!\w)
      | \^[^\s^]++\^ | ~[^\s~/]++~)
  | <<(?P<id>[\w"\#/.:{{][^<>,]*+)(?:,\ *+(?P<title>[^<>]++))?>>
  | (?P<macro>footnote|(?<![A-Za-z/])(?![a-z]{{1,15}}footnote:)[a-z][a-z\d]{{1,15}}+):
    (?P<target>(?<=menu:)\w[^\[\]:]{{0,80}}+|(?<=image:)[^\s\[][^\n\[]{{0,300}}+|[^\s\[\]]{{0,2000}}+)
    \[(?P<text>(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+)\]
  | (?P<url>\b(?:https?|ftp)://[^\s\[\]<>]*[^\s\[\]<>,.?!)*_])
  | (?P<mark>{_ROLE}(?:\*\*|__|\#\#|[*_\#]) | ["']` | `["'] | \(\( | \)\))
    """,
    re.VERBOSE | re.MULTILINE,
)
# A cell may start with its span, alignment and style, as in `2+^a|`.
_CELL = re.compile(r"(?:(?:\A|(?<!\s)\s++)(?:[\d.]{1,5}[+*])?[<^>.]{0,3}[adehlms]?|(?<!\\))\|\ *+")
_OPENING_OF = {'`"': '"`', "`'": "'`", "))": "(("}
_TITLED = ("http", "https", "ftp", "irc", "mailto", "link", "xref", "footnote", "btn", "image")
_ATTRIBUTES = re.compile(r"\^?(?:\Z|,\s*+[\w-]++=)|\A[\w-]++=")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\0-\u2e7f]")
_CONSTRAINED = re.compile(rf"({_ROLE})([*_#]|([`+])(?![`+]).*)", re.DOTALL)
_SIGN = re.compile(r"(?<![^\W_])(?<!&)[*_#`+](?=\S)")


def spans(string: str, is_table: bool = False) -> list[Span]:
    found: list[Span] = []
    done = 0
    for cell in _CELL.finditer(string) if is_table else ():
        found += *_inline(string, done, cell.start()), Span(*cell.span(), kinds.BREAK)
        done = cell.end()
    return sorted([*found, *_inline(string, done, len(string))], key=lambda span: span.start)


def _inline(string: str, start: int, end: int) -> Iterator[Span]:
    opened: dict[str, re.Match[str]] = {}  # in order; a mark does not nest in itself
    for token in _TOKEN.finditer(string, start, end):
        if token["macro"]:
            yield from _macro(string, token)
        elif token["id"]:
            yield from _titled(string, token, *token.span("title"))
        elif not token["mark"]:
            yield Span(*token.span(), str(token.lastgroup))  # the groups are named as the kinds
        else:
            mark = token[0].rpartition("]")[2]
            before, after = (
                string[token.start() - 1 : token.start()],
                string[token.end() : token.end() + 1],
            )
            opening = opened.get(_OPENING_OF.get(mark, mark))
            is_free = len(mark) > 1  # a single mark stands only at the edge of a word
            if opening and mark not in _OPENING_OF.values() and opening.end() < token.start():
                if is_free or not (before.isspace() or after.isalnum()):
                    while opened.popitem()[1] is not opening:
                        pass
                    yield from pair(opening.span(), (token.end() - len(mark), token.end()))
            elif is_free or not (before.isalnum() or after.isspace()):
                opened.setdefault(mark, token)


def _macro(string: str, token: re.Match[str]) -> Iterator[Span]:
    name, (left, right) = token["macro"], token.span("text")
    if name == "menu" and token["target"]:
        start, bracket = token.span("target")
        yield from pair((token.start(), start), (right if token["text"] else bracket, token.end()))
        if token["text"]:
            yield Span(bracket, left, kinds.TAG)
            steps = re.finditer("[>,]", token["text"])
            yield from (Span(left + s.start(), left + s.end(), kinds.ENTITY) for s in steps)
        return
    text = token["text"]
    if name not in _TITLED:
        right = left
    elif text.startswith('"') and '"' in text[1:]:
        left, right = left + 1, left + text.index('"', 1)
    elif name in ("image", "mailto") and "," in text and "=" not in text.partition(",")[0]:
        right = left + text.index(",")
    elif name != "footnote" and (attributes := _ATTRIBUTES.search(text)):
        right = left + attributes.start()
    yield from _titled(string, token, left, right)


def _titled(string: str, token: re.Match[str], left: int, right: int) -> Iterator[Span]:
    if left < right and _WORD.search(string, left, right):
        yield from pair((token.start(), left), (right, token.end()))
        yield from _inline(string, left, right)
    else:
        yield Span(*token.span(), kinds.CODE)


def join(parts: list[Part], source: str, is_table: bool = False) -> str:
    written: list[str] = []
    opened: list[tuple[int, str, bool]] = []  # place, tag, and whether it follows a letter
    in_brackets = 0
    for before, part, after in neighbours(parts):
        string = part.string
        if part.role == "text":
            string = _escaped(string, source, in_brackets > 0, is_table)
        elif part.role == "url" or (part.role == "single" and re.fullmatch(r"\w+://[^[]+", string)):
            string = delimited_url(before, string, after)
        elif part.role == "close" and opened:
            at, opening, is_glued = opened.pop()
            in_brackets -= string[-1] == "]"
            if (is_glued or after.isalnum()) and _CONSTRAINED.fullmatch(opening):
                written[at], string = opening + string, 2 * string
        elif part.role != "kept":
            mark = _CONSTRAINED.fullmatch(string)
            is_glued = before.isalnum() or before in ";:}"
            if part.role == "open":
                opened.append((len(written), string, is_glued))
                in_brackets += string.endswith(("[", '["', "menu:"))
            elif mark and mark[3] and (is_glued or after.isalnum()):
                string = mark[1] + mark[3] + mark[2] + mark[3]  # doubled, it may touch a word
            if re.match(r'\w+://|["\']`', string) and not (before.isspace() or before in "(>*_"):
                string = f" {string}"
        written.append(string)
    return "".join(written)


def _escaped(text: str, source: str, in_brackets: bool, is_table: bool) -> str:
    """A mark that the source lacks is the engine's, and must not start a pair."""
    text = text.replace("]", "&#93;") if in_brackets and "[" not in text else text
    text = text.replace("|", "\\|") if is_table else text
    return _SIGN.sub(lambda sign: sign[0] if sign[0] in source else f"pass:[{sign[0]}]", text)


MARKUP = Markup(spans, join)
TABLE = Markup(partial(spans, is_table=True), partial(join, is_table=True))
