"""The JavaScript in MDX: where an expression, a JSX tag or an import ends."""

import re
from collections.abc import Iterator

_MAX_DEPTH = 12  # of braces; with a limit, one that is never closed costs little

# Braces in strings and comments do not count. The apostrophe of `<p>don't</p>` opens no string.
_OPAQUE = r"""
    "(?:[^"\\\n]|\\.)*+" | (?<!\w)'(?:[^'\\\n]|\\.)*+' | `(?:[^`\\]|\\.)*+`
  | /\*(?:(?!\*/|\{[^{]*?/\*).)*+\*/ | (?<![^\s{])//[^\n]*+
"""
_CODE = rf"""[^{{}}"'`/\\]++ | \\. | {_OPAQUE} | [^{{}}]"""
_BRACES = rf"\{{(?:{_CODE}|" * _MAX_DEPTH + "(?!)" + r")*+\}" * _MAX_DEPTH

EXPRESSION = re.compile(_BRACES, re.VERBOSE | re.DOTALL)
TAG_START = re.compile(r"<(?P<slash>/?)(?P<name>(?:[^\W\d]|\$)[\w$.:-]*+|(?=>))")
_ATTRIBUTE = re.compile(r"""\s*+([^\s/<>={}"']++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|(?=\{)))?""")
_BEFORE_EXPRESSION = re.compile(r"\s*+(?=\{)")
_TAG_END = re.compile(r"\s*+/?\s*+>")
_STATEMENT = re.compile(
    rf"(?P<end>\n[ \t]*+(?=\n)) | {_OPAQUE} | (?P<open>[(\[{{]) | (?P<close>[)\]}}])",
    re.VERBOSE | re.DOTALL,
)


def tag_end(text: str, start: int, limit: int) -> int:
    """Where the tag that starts here ends, or 0 if it is none."""
    if not (name := TAG_START.match(text, start, limit)):
        return 0
    at = max((found.end() for found in _inside(text, name.end(), limit)), default=name.end())
    return end.end() if (end := _TAG_END.match(text, at, limit)) else 0


def find_attributes(tag: str, start: int) -> list[re.Match[str]]:
    """Those with a name. The value of `style={...}` is empty."""
    return [found for found in _inside(tag, start, len(tag)) if found.re is _ATTRIBUTE]


def _inside(text: str, at: int, limit: int) -> Iterator[re.Match[str]]:
    while True:
        gap = _BEFORE_EXPRESSION.match(text, at, limit)
        pattern, start = (EXPRESSION, gap.end()) if gap else (_ATTRIBUTE, at)
        if not (found := pattern.match(text, start, limit)):
            return
        yield found
        at = found.end()


def statement_end(text: str, start: int) -> int:
    """Imports and exports end at the first blank line that is outside all brackets."""
    depth, first_blank = 0, 0
    for found in _STATEMENT.finditer(text, start):
        depth += bool(found["open"]) - bool(found["close"])
        if found["end"]:
            first_blank = first_blank or found.start()
            if depth <= 0:
                return found.start()
            if text.startswith(("\nimport ", "\nexport "), found.end()):
                return first_blank
    return first_blank if depth > 0 and first_blank else len(text)


def is_component(name: str) -> bool:
    """`Tabs` and the fragment `<>` are, unlike `div` and the `DIV` of old HTML."""
    return not name or "." in name or (name[0].isupper() and not name.isupper())
