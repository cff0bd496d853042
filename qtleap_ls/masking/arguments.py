"""Variables without numbers are filled from left to right, so an engine must not swap them."""

import re
from collections.abc import Iterator, Sequence
from operator import is_
from typing import NamedTuple

from ..core.document import Problem
from ..core.text import Span, Text
from .render import between


class _Syntax(NamedTuple):
    whole: re.Pattern[str]  # a span that is such a variable
    inner: re.Pattern[str]  # one inside another span, as in <a href="%s">
    kind: str
    numbered: str
    dialects: frozenset[str]  # those that allow numbers


_SYNTAXES = (
    # Text of no known dialect is taken for C, and reported.
    _Syntax(
        re.compile(r"^%(?![%(]|\d+\$|L?\d+$|Ln$|m$|<(?!PRI)).+"),
        re.compile(r"(?<!%)%(?:l?[diu]|[s@])(?![\da-fA-F](?:\W|$))"),
        "format",
        "%{one}${rest}",
        frozenset(("", "c", "objc", "java-printf", "php", "perl", "awk", "tcl", "javascript")),
    ),
    _Syntax(
        re.compile(r"^\{(?:[:!][^{}]*)?\}$"),
        re.compile(r"(?<!\{)\{\}"),
        "variable",
        "{{{zero}{rest}",
        frozenset(("python-brace", "rust", "c++")),
    ),
)
_UNNUMBERABLE = re.compile(r"\*|r$")  # a width that is an argument too, and Python's %r


def keep_arguments(target: Text, spans: Sequence[Span], dialect: str) -> list[Problem]:
    """Number the variables that changed places, or else move them back.

    `spans` are the target's own, in the order of the source.
    """
    if all(map(is_, spans, target.spans)):
        return []
    problems = []
    for syntax in _SYNTAXES:
        patterns = {id(span): _pattern(syntax, target, span, dialect) for span in spans}
        wanted = list(_variables(target, spans, patterns))
        found = list(_variables(target, target.spans, patterns))
        if found == wanted:
            continue
        names = [name for name, _ in wanted]
        if dialect in syntax.dialects and not any(map(_UNNUMBERABLE.search, names)):
            ranks = {variable: rank for rank, variable in enumerate(wanted)}
            numbers = [(ranks[variable], variable[0][1:]) for variable in found]
            new = [syntax.numbered.format(zero=n, one=n + 1, rest=rest) for n, rest in numbers]
            problem = Problem("swapped by the engine; numbered", " ".join(names), not dialect)
        else:
            new, problem = (
                names,
                Problem("swapped by the engine; put back in order", " ".join(names)),
            )
        _rewrite(target, patterns, iter(new))
        problems.append(problem)
    return problems


Patterns = dict[int, re.Pattern[str] | None]


def _pattern(syntax: _Syntax, target: Text, span: Span, dialect: str) -> re.Pattern[str] | None:
    if target[span] == "%n" and dialect not in ("c", "objc"):
        return None  # a line break in Java, and the count in Qt
    if span.kind == syntax.kind:
        return syntax.whole
    is_code = dialect and span.kind not in ("format", "variable", "icu")
    return syntax.inner if is_code or span.kind == "tag" else None


def _variables(
    target: Text, spans: Sequence[Span], patterns: Patterns
) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each variable, with what tells it from its twins."""
    for span in spans:
        if pattern := patterns[id(span)]:
            for match in pattern.finditer(target[span]):
                yield match[0], (id(span), match.start())


def _rewrite(target: Text, patterns: Patterns, variables: Iterator[str]) -> None:
    first, *gaps = between(target.string, target.spans, 0, len(target.string))
    pieces, length = [first], len(first)
    for span, gap in zip(target.spans, gaps, strict=True):
        pattern, wording = patterns[id(span)], target[span]
        wording = pattern.sub(lambda _: next(variables), wording) if pattern else wording
        span.start, span.end = length, length + len(wording)
        pieces += wording, gap
        length = span.end + len(gap)
    target.string = "".join(pieces)
