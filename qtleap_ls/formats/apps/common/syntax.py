"""What an app reads into a message: its variables, and the characters that text must escape."""

import re
from collections.abc import Callable, Iterator
from copy import copy

from ....core import kinds
from ....core.dialects import CONVERSION, WIDTH
from ....core.document import Segment
from ....core.text import Span, Text
from ...catalogs.directives import escape_directives
from .plurals import Frame

# `50% off` and the `%20` of a URL are no directives.
PRINTF = (
    rf"%%|%(?![\dA-F]{{2}}[\w%]{{2}}|[\dA-F][A-F])(?:\d+\$|<)?[-+#0,(]{{0,4}}{WIDTH}{CONVERSION}"
)
TAG = r"</?[A-Za-z][^<>]*+>"

Piece = tuple[str, Span | None]


class Syntax:
    """Messages that need no escapes, but for those of a dialect of format strings.

    directive: a message is of the `dialect` only if this matches, since `50%` is text in others.
    spans: matches what HideIT cannot know to keep; a group's name is the kind of its span.
    """

    frame: Frame | None = None
    is_parsed = False

    def __init__(self, name: str, dialect: str = "", directive: str = "", spans: str = "") -> None:
        self.name, self._dialect = name, dialect
        self._directive = re.compile(directive)
        # A tag stays whole, for HideIT to pair.
        self._spans = re.compile(f"{TAG}|{spans}") if spans else None

    def dialect(self, value: str) -> str:
        return self._dialect if self._dialect and self._directive.search(value) else ""

    def read(self, value: str) -> Text:
        """The message as the app shows it, with spans for its syntax."""
        found = self._spans.finditer(value) if self._spans else ()
        return Text(value, [Span(*one.span(), one.lastgroup) for one in found if one.lastgroup])

    def escape(self, target: Text, segment: Segment, value: str) -> Text:
        """The inverse of `read`, for a translation of the message `value`."""
        return escape_directives(target, segment.source, segment.dialect)


def pieces(text: Text) -> Iterator[Piece]:
    """The spans, and the stretches between them."""
    done = 0
    for span in text.spans:
        yield text.string[done : span.start], None
        yield text[span], span
        done = span.end
    yield text.string[done:], None


def joined(parts: list[Piece]) -> Text:
    """The inverse of `pieces`. Each span is moved to its place."""
    at = 0
    for string, span in parts:
        if span:
            span.start, span.end = at, at + len(string)
        at += len(string)
    return Text("".join([string for string, _ in parts]), [span for _, span in parts if span])


def rewritten(text: Text, change: Callable[[str, Span | None], str]) -> Text:
    return joined([(change(string, span), span and copy(span)) for string, span in pieces(text)])


def is_wording(span: Span | None) -> bool:
    """Whether an engine, a gazetteer or a glossary wrote a piece, which is then never syntax."""
    return span is None or bool((span.origin or span).translations)


def free_text(text: Text) -> str:
    return " ".join([string for string, span in pieces(text) if is_wording(span)])


def variable() -> Span:
    return Span(0, 0, kinds.VARIABLE)
