"""What a PO entry's format flag means for its text, beyond the directives that HideIT finds."""

import re
from copy import copy

from ...core import kinds
from ...core.dialects import CHOICE_RELATIONS, DIALECTS, Dialect
from ...core.text import Span, Text

_FLAG = re.compile(r"(?!no-)(?:possible-)?(.+)-format")
_ACCIDENTAL = re.compile(r"(?<!\S)\S*?(?<!%)%'? (?!l+[diu]\b)[A-Za-z]{2,}")


def dialect_of(flags: list[str]) -> str:
    """The dialect that the first format flag names: `c` for `c-format`."""
    return next((found[1] for found in map(_FLAG.fullmatch, flags) if found), "")


def accidental_directives(string: str, dialect: str) -> list[Span]:
    """Prose such as `100% sure`, which xgettext flags for its `% s` and msgfmt then insists on."""
    syntax = DIALECTS.get(dialect)
    if not syntax or not (matches := list(_ACCIDENTAL.finditer(string))):
        return []
    signs = {found.start() for found in syntax.directives(string) if found[0][0] == "%"}
    return [
        Span(*found.span(), kinds.FORMAT)
        for found in matches
        if string.rindex("%", *found.span()) in signs
    ]


def escape_directives(target: Text, source: Text, dialect: str) -> Text:
    """Keep the engine's `50 %` or `l'option` from being read as part of a directive."""
    if not (syntax := DIALECTS.get(dialect)):
        return target
    free = " ".join(_gaps(source))
    if syntax.sign in free.replace(2 * syntax.sign, ""):
        # The source's directives were not hidden, so their characters must stay as they are.
        doubled = [one for one in syntax.doubled if one not in free.replace(2 * one, "")]
        syntax = syntax._replace(doubled="".join(doubled), quoted="")

    first, *gaps = _gaps(target)
    branches = _choice_branches(target) if syntax.quoted else {}
    string, spans, readings = _escaped(first, syntax), [], 0
    for span, gap in zip(map(copy, target.spans), gaps, strict=True):
        wording = target[span]
        if span.kind == kinds.ICU:
            readings = branches.get(span.end, 0)
        elif (span.origin or span).translations:
            wording = _escaped(wording, syntax, readings)
        span.start, span.end = len(string), len(string) + len(wording)
        string += wording + _escaped(gap, syntax, readings)
        spans.append(span)
    return Text(string, spans)


def _gaps(text: Text) -> list[str]:
    """The text before, between and after the spans."""
    edges = [0, *(edge for span in text.spans for edge in (span.start, span.end)), len(text.string)]
    return [text.string[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _choice_branches(text: Text) -> dict[int, int]:
    """Where each branch of Java's `choice` starts, and how often Java reads it.

    A branch that has a brace is read a second time, as a message of its own.
    """
    readings, start = {}, None
    for span in text.spans:
        if span.kind == kinds.ICU:
            start = span.end if text[span][-1] in CHOICE_RELATIONS else None
            if start:
                readings[start] = 1
        elif start and "{" in text[span] and not (span.origin or span).translations:
            readings[start] = 2
    return readings


def _escaped(string: str, syntax: Dialect, readings: int = 0) -> str:
    """Literal text as the dialect writes it. `readings` is 0 outside the branches of a `choice`."""
    quoted = syntax.quoted
    if readings:
        # There msgfmt refuses a lone brace, even a quoted one.
        string, quoted = string.replace("{", "(").replace("}", ")"), f"|{CHOICE_RELATIONS}"
    copies = 4 if readings == 2 else 2
    for character in syntax.doubled:
        string = re.sub(f"[{character}]{{1,{copies}}}", character * copies, string)
    return re.sub(f"[{quoted}](?:'*+[{quoted}])*+", r"'\g<0>'", string) if quoted else string
