"""Arguments without numbers are filled from left to right, so an engine must not swap them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import is_
from typing import NamedTuple

from ..core import kinds
from ..core.dialects import DIALECTS, Dialect
from ..core.document import Problem, Severity
from ..core.text import Span, Text, apply_edits


class _Fallback(NamedTuple):
    """How to find the arguments without numbers in a segment whose dialect is not known."""

    kind: str
    whole: Dialect  # for a span of that kind
    inner: Dialect  # for one inside another span, as in <a href="%s">


_FALLBACKS = (
    _Fallback(
        kinds.FORMAT,
        # Python's `%r` shows that the string is not C's, and so cannot be numbered.
        Dialect("%", r"^%(?![%(]|\d+\$|L?\d+$|L?n$|m$|<(?!PRI))(?P<number>).+(?P<fixed>(?<=r))?"),
        Dialect("%", r"(?<!%)%(?P<number>)(?:l?[diu]|[s@])(?![\da-fA-F](?:\W|$))"),
    ),
    _Fallback(
        kinds.VARIABLE,
        Dialect("{", r"^\{(?P<number>)(?:[:!][^{}]*)?\}$"),
        Dialect("{", r"(?<!\{)\{(?P<number>)\}"),
    ),
)
_WIDTH_ARGUMENT = re.compile(r"\*|.\{")  # `%*d` and `{:{}}` take two arguments


class _Argument(NamedTuple):
    """A directive whose place matters: its span in the target, and its match in that span."""

    span: Span
    match: re.Match[str]

    @property
    def key(self) -> tuple[int, int]:
        return self.span.start, self.match.start()

    @property
    def has_number(self) -> bool:
        return bool(self.match["number"])

    @property
    def takes_number(self) -> bool:
        is_fixed = self.match.groupdict().get("fixed") is not None
        return not (self.has_number or is_fixed or _WIDTH_ARGUMENT.search(self.match[0]))

    def numbered(self, form: str, index: int) -> str:
        directive, at = self.match[0], self.match.start("number") - self.match.start()
        return directive[:at] + form.format(zero=index, one=index + 1) + directive[at:]


def keep_arguments(target: Text, spans: Sequence[Span], dialect: str) -> list[Problem]:
    """Number the arguments that changed places, or else move them back.

    `spans` are the target's own, in the order of the source. So `%d bei %s`, from `%s has %d`,
    becomes `%2$d bei %1$s` in C, and `%s bei %d` in Python.
    """
    if all(map(is_, spans, target.spans)):
        return []
    problems = []
    if syntax := DIALECTS.get(dialect):
        # A translated span's wording is literal text, whatever signs it has.
        copied = [span for span in spans if not (span.origin or span).translations]
        wanted = [argument for span in copied for argument in _arguments(target, span, syntax)]
        problems += _keep_order(target, wanted, syntax.number, is_sure=True)
    for fallback in _FALLBACKS:
        if not syntax or syntax.sign != fallback.whole.sign:
            # Printf's directives in text of no dialect are taken for C's, and reported.
            is_c = not dialect and fallback.kind == kinds.FORMAT
            wanted = list(_fallback_arguments(target, spans, fallback, bool(dialect)))
            problems += _keep_order(target, wanted, DIALECTS["c"].number * is_c, is_sure=False)
    return problems


def _arguments(target: Text, span: Span, syntax: Dialect) -> Iterator[_Argument]:
    for match in syntax.directives(target[span]):
        groups = match.groupdict()
        if groups.get("number") is not None or groups.get("fixed"):
            yield _Argument(span, match)


def _fallback_arguments(
    target: Text, spans: Iterable[Span], fallback: _Fallback, is_format_string: bool
) -> Iterator[_Argument]:
    for span in spans:
        is_literal = not kinds.KINDS[span.kind].is_argument and span.kind != kinds.ICU
        if span.kind == fallback.kind:
            yield from _arguments(target, span, fallback.whole)
        elif span.kind == kinds.TAG or (is_format_string and is_literal):
            yield from _arguments(target, span, fallback.inner)


def _keep_order(target: Text, wanted: list[_Argument], number: str, is_sure: bool) -> list[Problem]:
    """Make each of `wanted` get the argument that it got in the source."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index].key)
    if order == sorted(order) or all(argument.has_number for argument in wanted):
        return []
    names = [argument.match[0] for argument in wanted]
    can_number = bool(number) and all(argument.takes_number for argument in wanted)
    new = [wanted[index].numbered(number, index) for index in order] if can_number else names
    _rewrite(target, zip((wanted[index] for index in order), new, strict=True))
    what = f"swapped by the engine; {'numbered' if can_number else 'put back in order'}"
    severity: Severity = "note" if can_number and is_sure else "warning"
    return [Problem(what, " ".join(names), code="arguments-swapped", severity=severity)]


def _rewrite(target: Text, changes: Iterable[tuple[_Argument, str]]) -> None:
    """Replace the directives, which come from left to right, and move the spans along."""
    edits, growth = [], Counter[int]()
    for (span, match), new in changes:
        edits.append((span.start + match.start(), span.start + match.end(), new))
        growth[span.start] += len(new) - len(match[0])
    target.string = apply_edits(target.string, edits)
    shift = 0
    for span in target.spans:
        grown = growth[span.start]
        span.start, span.end = span.start + shift, span.end + shift + grown
        shift += grown
