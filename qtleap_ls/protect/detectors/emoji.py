"""Emoji, each run of whole clusters as one span (the grammar of Unicode Technical Standard 51)."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from ...core import kinds
from ...core.text import Span
from ..detector import NON_ASCII, Detector, Line, Places

if TYPE_CHECKING:
    import regex

# Arrows, triangles and trade mark signs are punctuation, unless a selector asks for a picture.
_CLUSTERS = r"""(?x)(?:
    [\#*0-9]\ufe0f?\u20e3 | \p{Regional_Indicator}
  | (?:(?![©®™‼⁉\u2190-\u21ff\u25a0-\u25fc])|(?=.\ufe0f))
    [\p{Extended_Pictographic}\p{Emoji_Modifier}]
    (?:[\ufe0e\ufe0f\p{Emoji_Modifier}\U000e0020-\U000e007f]|\u200d\p{Extended_Pictographic})*+
)++"""


@cache
def _pattern() -> "regex.Pattern[str]":
    import regex

    return regex.compile(_CLUSTERS)


def _find(line: Line, places: Places) -> Iterator[Span]:
    return (Span(*match.span(), kinds.EMOJI) for match in _pattern().finditer(line.string))


# Spares most texts the import of `regex`.
_HINT = (
    r"[\u20e3\u231a\u231b\u2328\u23cf\u23e9-\u23fa\u25fd-\u27bf\u2b05-\u2b55\ufe0f"
    r"\U0001f000-\U0001f7ff\U0001f900-\U0001faff]"
)
EMOJI = Detector(_find, NON_ASCII, _HINT)
