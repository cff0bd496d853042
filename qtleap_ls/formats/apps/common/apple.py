"""The syntax of Apple's messages, which .strings and .xcstrings files share."""

import re

from ....core import kinds
from ....core.text import Span, Text
from .syntax import PRINTF, Syntax

_AGREEMENT = re.compile(r"(\^\[)[^\[\]]*+(\]\([^()]*+\))")  # as in ^[%lld file](inflect: true)


class _Apple(Syntax):
    def read(self, value: str) -> Text:
        text = super().read(value)
        for found in _AGREEMENT.finditer(value):
            opening, closing = (Span(*found.span(group), kinds.TAG) for group in (1, 2))
            opening.pair_with(closing)
            text.add_spans([opening, closing])
        return text


# `%arg` is the number in a substitution.
APPLE = _Apple("apple", "objc", rf"%#@|{PRINTF}", r"(?P<variable>%arg|%\d+\$#@\w+@)")
