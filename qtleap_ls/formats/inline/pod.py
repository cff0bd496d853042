"""POD's formatting codes, such as `B<bold>`. po4a writes a man page's fonts in the same way."""

import re
from functools import partial

from ...core import kinds
from ...core.text import Span
from .parts import Markup, Part, delimited_url, neighbours, pair

_POD = r"(?P<code>[BCEFILSUXZ])(?:(?P<angles><{2,9})\s++|<) | (?P<end>(?:(?<!\s)\s++)?>++)"
_MAN = r"""
    (?P<code>C[WRBI]|[BEIR])<(?P<angles>(?!))? | (?P<end>>++)
  | (?P<literal>\\f(?:\(C[RW]|\[C[RW]?\]|C)(?:[^\\]|\\[^f])*+(?:\\f(?:[PR]|\[R?\]))?)
  | (?P<escape>\\[*fnm]?(?:\(..|\[[^\]\\]{0,40}\]|(?<=[*fnm]).)|\\s[-+]?\d\d?|\\[hvNw]'[^']{0,40}'
      |\\.|``|'')
"""
_NAMES = re.compile(r"(?:[a-z]|\w++::)[\w.:+-]*+(?:, [\w.:+-]++)*+(?= \\?-{1,2} )")  # `ls, dir - `
_SECTION = re.compile(r"\(\d\w{0,5}\)")
_PHRASE = re.compile(r"(?:[A-Z][a-z]*+|[A-Z]++|[a-z]++,? [a-z]++)(?:,? [^\W\d_]++)++[.:!?]?")
_HEADING = re.compile(r"[A-Z][A-Za-z]++:|(?i:not|never|only|must|note|warning)")
_WORD = re.compile(r"[^\W\d_]{2}")
_MAX_DEPTH = 20
_CODES = {"<": "E<lt>", ">": "E<gt>", "|": "E<verbar>", "/": "E<sol>", "\\": "\\e"}


def spans(pattern: str, string: str) -> list[Span]:
    found = [Span(*names.span(), kinds.CODE)] if (names := _NAMES.match(string)) else []
    opened: list[tuple[re.Match[str], int]] = []  # each with how many spans came before it
    for token in re.finditer(pattern, string, re.VERBOSE):
        if token["code"]:
            opened.append((token, len(found)))
        elif not token["end"]:
            found.append(Span(*token.span(), kinds.CODE if token["literal"] else kinds.ENTITY))
        at = token.end() - token[0].count(">") if token["end"] else token.end()
        while opened and at < token.end():
            opening, count = opened[-1]
            # `C<< a->b >>` ends at a space and as many angles.
            width = len(opening["angles"] or ">")
            if width > 1 and not (string[at - 1].isspace() and at + width <= token.end()):
                break
            opened.pop()
            closing = max(token.start(), opening.end()) if width > 1 else at, at + width
            if len(opened) < _MAX_DEPTH:
                found[count:] = _element(string, opening, closing, found[count:])
            at += width
    return found


def _element(
    string: str, opening: re.Match[str], closing: tuple[int, int], inner: list[Span]
) -> list[Span]:
    code, (start, left), (right, end) = opening["code"], opening.span(), closing
    if code == "L" and (bar := string.find("|", left, right)) > left:
        inner = [span for span in inner if span.end <= bar]
        right, code = bar, "I"
    section = _SECTION.match(string, end)  # `B<ls>(1)` names a page
    content = string[left:right]
    # By the convention of man pages, bold is what one types, and italics what one fills in.
    is_text = _PHRASE.fullmatch(content) or _HEADING.fullmatch(content) if code == "B" else True
    if code in "BIRSU" and is_text and not section and _WORD.search(content):
        first, last = pair((start, left), (right, end))
        return [first, *inner, last]
    kind = kinds.ENTITY if code == "E" and content[:1] != "." else kinds.CODE
    return [Span(start, section.end() if section else end, kinds.TAG if code in "XZ" else kind)]


def join_man(parts: list[Part], source: str) -> str:
    """po4a refuses a message with any other `<` or `>`."""
    return "".join([_coded(r"[<>\\]", p.string) if p.role == "text" else p.string for p in parts])


def join_pod(parts: list[Part], source: str) -> str:
    written: list[str] = []
    opened: list[str] = []
    for before, part, after in neighbours(parts):
        string = part.string
        if part.role == "open":
            opened.append(string[0])
        elif part.role == "close":
            del opened[-1:]
        elif part.role == "text":
            signs = "[<>|/]" if "L" in opened else "[<>]" if opened else "(?<=[A-Z])<"
            string = _coded(signs, string)
        elif part.role == "url" and not opened:
            string = delimited_url(before, string, after)
        written.append(string)
    return "".join(written)


def _coded(signs: str, text: str) -> str:
    return re.sub(signs, lambda sign: _CODES[sign[0]], text)


POD = Markup(partial(spans, _POD), join_pod)
MAN = Markup(partial(spans, _MAN), join_man)
