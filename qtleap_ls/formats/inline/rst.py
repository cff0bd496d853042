"""reStructuredText's inline markup, by docutils' rules of recognition, with Sphinx's roles."""

import re
from collections.abc import Iterator

from ...core import kinds
from ...core.text import Span
from .parts import Markup, Part, delimited_url, neighbours, pair

# Markup starts and ends only next to white space and certain punctuation.
_NOT_BEFORE = r"[\w\\*`|=+#$%&.,;!?@^~)\]}>]"
_NOT_AFTER = r"[\w*`|=+#$%&@^~(\[{<]"
_ROLE = r":[\w.+-]{1,40}+(?::[\w.+-]{1,40}+){0,3}:"
_NAME = r"[^\W_]++(?:[-._+:][^\W_]++){0,20}"
_START = re.compile(
    rf"""(?P<escape>\\.) | (?<!:)::\Z | (?<!{_NOT_BEFORE})(?:
        (?P<opening>``|\*\*|\*(?!\*)|(?:{_ROLE}|_)?`(?!`)|\|(?!\|))(?=\S)
      | (?P<reference>\[(?:\#?{_NAME}|[\#*])\]_|{_NAME}__?)(?!{_NOT_AFTER})
    )""",
    re.VERBOSE,
)
_UNESCAPED = r"(?<!\s)(?<!(?<!\\)\\)"
_ENDS = {
    opening: re.compile(rf"{end}(?!{_NOT_AFTER})")
    for opening, end in {
        "``": r"(?<=\S)``",
        "**": rf"{_UNESCAPED}\*\*",
        "*": rf"{_UNESCAPED}\*",
        "`": rf"{_UNESCAPED}`(?:{_ROLE}|__?)?",
        "|": rf"{_UNESCAPED}\|(?:__?)?",
    }.items()
}
_QUOTED = ("''", '""', "<>", "()", "[]", "{}", "“”", "‘’", "«»")  # `"*"` starts nothing
_MYST_ROLE = re.compile(r"(\{[\w:.+-]{1,60}\}`)[^`]++`")
_CERTAIN = re.compile(rf"(?<!\w){_ROLE}`[^`]++`|(?<![\w`])`[^`]++`__?(?!\w)")
_TARGET = re.compile(r" ?(?<!\\)<(?:[^<>\\]|\\.)++>\Z")
_EXPANSION = re.compile(r"[^()]++\((?=[^()]++\)\Z)")  # of `:abbr:`, as in `OS (operating system)`
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\0-\u2e7f]")
_INSIDE = re.compile(r"\\.|-->")
_PHRASE = re.compile(r"[^\W\d_]{2} [^\W\d_]")

_TEXT_ROLES = ("guilabel", "menuselection", "dfn", "emphasis", "strong", "term")
_LINK_ROLES = ("ref", "doc", "term", "download", "numref")
_CODE_ROLES = ("code", "literal", "samp", "file", "math", "kbd", "command", "regexp", "raw")

_SIGN = re.compile(r"[\\*`|]|(?<=[^\W_]|\])_++(?![^\W_])")
_BLOCK_START = re.compile(r"(?:[-+•]|\(?(?:\d+|[A-Za-z#])[.)]|\.\.|>>>|:[^:`]+:)(?= |\Z)")


def is_certain(string: str) -> bool:
    """Whether it has a role or a link, which no other markup writes so."""
    return "`" in string and bool(_CERTAIN.search(string))


def spans(string: str) -> list[Span]:
    found: list[Span] = []
    unclosed: set[str] = set()  # searching for their ends again would not be linear
    # Anonymous links get their targets by their order, which only lone tags keep.
    has_ordered_links = string.count("`__") - string.count(">`__") > 1
    done = 0
    while start := _START.search(string, done):
        done = start.end()
        if not (opening := start["opening"]):
            is_word = start["reference"] and start[0][0] != "["
            kind = kinds.ENTITY if start["escape"] else kinds.CODE if is_word else kinds.TAG
            found.append(Span(*start.span(), kind))
            continue
        mark = opening if opening in _ENDS else "`"
        if mark in unclosed or string[start.start() - 1 : start.start()] + string[done] in _QUOTED:
            continue
        if not (end := _ENDS[mark].search(string, done + 1)):
            unclosed.add(mark)
        elif has_ordered_links and end[0] == "`__" and string[end.start() - 1] != ">":
            found.append(Span(start.start(), done := end.end(), kinds.TAG))
        else:
            found += _element(string, start.start(), done, end.start(), done := end.end())
    return found


def myst_roles(string: str) -> Iterator[Span]:
    """The same roles as MyST's Markdown writes them: {ref}`title <target>`."""
    for role in _MYST_ROLE.finditer(string):
        if role[1] == "{term}`" and not role[0].endswith(">`"):
            yield Span(*role.span(), kinds.CODE)  # nothing would add its target
        else:
            yield from _element(string, role.start(), role.end(1), role.end() - 1, role.end())


def _element(string: str, start: int, left: int, right: int, end: int) -> list[Span]:
    """Tags around what is to be translated of the content, from `left` to `right`; or one span."""
    opening, content, closing = string[start:left], string[left:right], string[right:end]
    role = (opening + closing).strip("`:{}_").rpartition(":")[2]
    if opening in ("``", "|", "_`") or role in _CODE_ROLES:
        is_text = False
    elif opening[0] == "*":
        is_text = True
    elif role == "abbr" and (expansion := _EXPANSION.match(content)):
        is_text, left, right = True, left + expansion.end(), right - 1
    elif (role or closing[-1] == "_") and (target := _TARGET.search(content)):
        right = left + target.start()
        is_text = role in ("", *_LINK_ROLES) or bool(_PHRASE.search(string, left, right))
    elif closing == "`_":  # one word with a capital is a name, as in `Python`_
        is_text = (content.islower() or " " in content) and not re.search("[<>:@]", content)
    else:
        is_text = role in _TEXT_ROLES or closing == "`__"
    if not (is_text and _WORD.search(string, left, right)):
        return [Span(start, end, kinds.VARIABLE if opening == "|" else kinds.CODE)]
    first, last = pair((start, left), (right, end))
    inner = (Span(*found.span(), kinds.ENTITY) for found in _INSIDE.finditer(string, left, right))
    return [first, *inner, last]


def join(parts: list[Part], source: str) -> str:
    written: list[str] = []
    opening, title, has_alias = "", "", False
    for before, part, after in neighbours(_unnested(parts)):
        string = part.string
        if part.role == "text":
            string = _escaped(string, opening, before)
        elif part.role == "url" and not opening:
            string = delimited_url(before, string, after)
        elif part.role == "close" and title != part.between:
            # The title was the target's name too.
            if string == "`_":
                string, has_alias = f" <{part.between}_>`__", True
            elif string == "`" and opening.endswith(":term:`"):
                string = f" <{part.between}>`"
        # An escaped space delimits markup, and is not shown.
        is_whole = part.role == "single" and not _is_inner(part) and string != "::"
        if (is_whole or part.role == "open") and _touches(before, _NOT_BEFORE):
            string = f"\\ {string}" if not written[-1].endswith("\\ ") else string
        if (is_whole or part.role == "close") and _touches(after, _NOT_AFTER):
            string += "\\ "
        if part.role in ("open", "close"):
            opening, title = part.string if part.role == "open" else "", ""
        elif opening:
            title += string
        written.append(string)
    text = "".join(written)
    if _BLOCK_START.match(text) and not _BLOCK_START.match(source):
        text = f"\\{text}"  # or it would be a list
    # Sphinx warns of a named link whose title has changed, unless it is told that this is meant.
    return f"{text} #noqa" if has_alias else text


def _is_inner(part: Part) -> bool:
    return bool(_INSIDE.fullmatch(part.string))


def _touches(character: str, forbidden: str) -> bool:
    """Beyond ASCII, docutils allows only some punctuation, and an escaped space does no harm."""
    is_allowed = character.isascii() or character.isspace() or character in "。、，：；！？¿¡—–"
    return not is_allowed or bool(re.match(forbidden, character))


def _unnested(parts: list[Part]) -> list[Part]:
    """Markup does not nest, so what the engine has moved into a pair goes after it."""
    flat: list[Part] = []
    moved: list[Part] = []
    is_inside = False
    for part in parts:
        if is_inside and part.role == "single" and not _is_inner(part):
            moved += Part("text", " "), part
            continue
        if part.role == "close" and moved:
            while flat[-1].role == "text" and not flat[-1].string.strip():
                flat.pop()
            flat[-1].string = flat[-1].string.rstrip()
            flat += [Part("kept", part.between)] * (flat[-1].role == "open")
        elif moved and flat[-1].role == "open" and part.role == "text":
            part.string = part.string.lstrip()
        flat += [part] * bool(part.string)
        if part.role in ("open", "close"):
            is_inside = part.role == "open"
            flat += moved
            moved = []
    return flat


def _escaped(text: str, opening: str, before: str) -> str:
    """Inside a pair only its own end, or a target, could be misread."""
    if opening:
        return re.sub(r"[\\*]" if opening[0] == "*" else r"[\\`<]", r"\\\g<0>", text)

    def escape(sign: re.Match[str]) -> str:
        left, right = (
            text[sign.start() - 1] if sign.start() else before,
            text[sign.end() : sign.end() + 1],
        )
        is_inert = sign[0] in "*`|" and (right.isspace() or left.isalnum())
        return sign[0] if is_inert else f"\\{sign[0]}"

    return _SIGN.sub(escape, text)


MARKUP = Markup(spans, join)
