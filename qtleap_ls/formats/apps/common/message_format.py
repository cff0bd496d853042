"""Messages with `{name}` and `{n, plural, …}`: ICU's MessageFormat, Java's, and their look-alikes.

They differ in apostrophes. Java needs each one doubled, and ICU only those that would start a
quotation, as in `l''{name}`. Flutter and Vue usually show both, so there we write `l’{name}`.
"""

import re
from typing import Literal

from ....core import kinds
from ....core.document import Segment
from ....core.text import Span, Text
from .plurals import Frame
from .syntax import Piece, Syntax, free_text, is_wording, joined, rewritten, variable

Quoting = Literal["java", "icu", "flutter", "unknown"]

# What only ICU has.
ICU_ARGUMENT = re.compile(r"(?<!\{)\{\s*+\w++\s*+,\s*+(?:plural|select|number|date|time)")

_QUOTED = re.compile(r"''|'[{}<#][^'\s]*+'")
_ARGUMENT = re.compile(r"(?<![{%$])\{\s*+\w")
_STARTS_QUOTATION = re.compile(r"'(?=[{}<>#'])")
_PARENTHESES = str.maketrans("{}", "()")
_FRAME = Frame(
    re.compile(r"\{[^,]*+,\s*+(?:(?P<cardinal>plural)|(?P<ordinal>selectordinal)|select)"),
    re.compile(r"(?:(?<!\s)\s++|(?<=[,}]))([^\s{},]++)\s*+\{\Z"),
    "}",
)


class MessageFormat(Syntax):
    frame = _FRAME

    def __init__(self, quoting: Quoting, spans: str = "") -> None:
        super().__init__(quoting, spans=spans)

    def read(self, value: str) -> Text:
        if not (self._doubles_all(value) or (self.name == "icu" and "'" in value)):
            return super().read(value)
        parts: list[Piece] = []
        done = 0
        for found in _QUOTED.finditer(value):
            parts.append((value[done : found.start()], None))
            parts.append(("'", None) if found[0] == "''" else (found[0], variable()))
            done = found.end()
        return joined([*parts, (value[done:], None)])

    def escape(self, target: Text, segment: Segment, value: str) -> Text:
        doubles_all, free = self._doubles_all(value), free_text(segment.source)
        has_arguments = self.name != "unknown" or bool(_ARGUMENT.search(value))
        if not (doubles_all or has_arguments):
            return target
        quoted = set(_QUOTED.findall(value)) - {"''"}
        # A source that has `'{name} menu'` is of an app that knows no quotations.
        may_quote = not _STARTS_QUOTATION.search(_QUOTED.sub("", value))
        may_quote &= self.name == "icu" or not (quoted or "''" in value)
        counts = self.name == "icu" and "plural" in value and "#" not in free
        at = depth = 0

        def escaped(string: str, span: Span | None) -> str:
            nonlocal at, depth
            at += len(string)
            if span and span.kind == kinds.ICU:
                depth += string.startswith("{") - string.endswith("}")
            if span and string in quoted:
                return string
            if doubles_all:
                string = string.replace("'", "''")
            elif may_quote and "'" in string:
                following = target.string[at : at + 1] or " "
                mark = "''" if self.name == "icu" else "’"
                string = _STARTS_QUOTATION.sub(mark, string + following)[:-1]
            if is_wording(span) and "{" not in free and "}" not in free:
                string = string.translate(_PARENTHESES)
                string = re.sub("#+", r"'\g<0>'", string) if counts and depth else string
            return string

        return rewritten(target, escaped)

    def _doubles_all(self, value: str) -> bool:
        """A message with a lone apostrophe is of an app that does not need it doubled."""
        return (self.name == "java" or "''" in value) and "'" not in _QUOTED.sub("", value)
