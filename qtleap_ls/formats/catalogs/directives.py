"""What a PO entry's format flag means for its text, beyond the directives that HideIT finds."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from copy import copy

from ...core.text import Span, Text

_FLAG = re.compile(r"(?!no-)(?:possible-)?(.+)-format")
# The characters that a dialect's strings must double to have them as text.
_DOUBLED = {
    **dict.fromkeys(("c", "objc", "python", "php", "perl", "ruby", "lua", "awk", "tcl"), "%"),
    **dict.fromkeys(("javascript", "java-printf", "boost", "gcc-internal", "elisp", "go"), "%"),
    **dict.fromkeys(("python-brace", "csharp", "c++", "rust"), "{}"),
    "java": "'",
}
_ACCIDENTAL = re.compile(r"(?<!\S)\S*?(?<!%)%'? (?!l+[diu]\b)[A-Za-z]{2,}")


def dialect_of(flags: list[str]) -> str:
    """The dialect that the first format flag names: `c` for `c-format`."""
    return next((found[1] for found in map(_FLAG.fullmatch, flags) if found), "")


def accidental_directives(string: str, dialect: str) -> list[Span]:
    """Prose such as `100% sure`, which xgettext flags for its `% s` and msgfmt then insists on."""
    if _DOUBLED.get(dialect) != "%":
        return []
    return [Span(*found.span(), "format") for found in _ACCIDENTAL.finditer(string)]


def escape_directives(target: Text, source: Text, dialect: str) -> Text:
    """Keep the engine's `50 %` or `l'option` from being read as part of a directive."""
    characters = _DOUBLED.get(dialect, "")
    # If the source has such characters outside its spans, nothing tells directives from text.
    if not characters or any(True for _ in _singles(source, characters)):
        return target
    doubled = list(_singles(target, characters))
    string = list(target.string)
    for at in doubled:
        string[at] *= 2

    spans = list(map(copy, target.spans))
    for span in spans:
        span.start += bisect_left(doubled, span.start)
        span.end += bisect_left(doubled, span.end)
    return Text("".join(string), spans)


def _singles(text: Text, characters: str) -> Iterator[int]:
    """Where the characters stand alone, other than in spans that are copied from the source."""
    pattern = re.compile(rf"([{characters}])(\1)?")
    copied = [span for span in text.spans if not (span.origin or span).translations]
    starts = [0, *(span.end for span in copied)]
    ends = [*(span.start for span in copied), len(text.string)]
    for start, end in zip(starts, ends, strict=True):
        yield from (one.start() for one in pattern.finditer(text.string, start, end) if not one[2])
