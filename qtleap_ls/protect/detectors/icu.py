"""ICU's plural and select, and Java's choice: the frame is hidden, and the branches are not."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...core import kinds
from ...core.dialects import CHOICE_RELATIONS
from ...core.text import Span
from ..detector import Detector, Line, Places, compiled

_SELECTOR = r"\s*+[^\s{},]++\s*+\{"
_PIECES = rf"""(?x)
    (?P<first>\{{\s*+[^\s{{}},]++\s*+,\s*+(?P<type>plural|selectordinal|select)\s*+,
        (?:\s*+offset\s*+:\s*+\d++)?{_SELECTOR})
  | '[{{}}\#]++' | [{{}}\#]
"""
_BRANCH_END = rf"\}}(?:(?P<last>\s*+\}})|{_SELECTOR})"

_LIMIT = rf"\s*+-?(?:[\d.]++|∞)\s*+[{CHOICE_RELATIONS}]"
_IN_BRANCH = rf"''|'[{{}}|{CHOICE_RELATIONS}]++'|\{{[^{{}}|]*+\}}"  # may hold the frame's signs
_CHOICE = rf"""(?x) (?P<first>\{{\s*+\d++\s*+,\s*+choice\s*+,{_LIMIT})
    (?:{_IN_BRANCH}|\|{_LIMIT}|[^{{}}|])*+\}}
"""


@dataclass(slots=True)
class _OpenMessage:
    frame: list[Span]
    counts: bool  # `#` stands for its number
    depth: int = 0  # of the plain braces that are open in its current branch


def _find(line: Line, places: Places) -> list[Span]:
    spans: list[Span] = []
    opened: list[_OpenMessage] = []
    position = places[0][0]
    while match := compiled(_PIECES).search(line.string, position):
        position = match.end()
        if match["first"]:
            # The frame counts as code unless the message turns out to be complete.
            spans.append(Span(*match.span(), kinds.CODE))
            counts = match["type"] != "select" or bool(opened and opened[-1].counts)
            opened.append(_OpenMessage([spans[-1]], counts))
        elif not opened:
            continue
        elif match[0] == "{":
            opened[-1].depth += 1
        elif match[0] != "}":
            if not opened[-1].depth and (opened[-1].counts or match[0] != "#"):
                spans.append(Span(*match.span(), kinds.VARIABLE))
        elif opened[-1].depth:
            opened[-1].depth -= 1
        elif piece := compiled(_BRANCH_END).match(line.string, match.start()):
            position = piece.end()
            spans.append(Span(*piece.span(), kinds.CODE))
            opened[-1].frame.append(spans[-1])
            if piece["last"]:
                _complete(opened.pop().frame)
        else:
            opened.pop()
    return spans


def _choices(line: Line, places: Places) -> Iterator[Span]:
    """The frame of `{0,choice,0#no files|1#one file|1<{0} files}`."""
    for choice in line.matches(_CHOICE, places):
        pieces = compiled(rf"{_IN_BRANCH}|(\|{_LIMIT}|\}})")
        rest = pieces.finditer(line.string, choice.end("first"), choice.end())
        frame = [Span(*choice.span("first"), kinds.ICU)]
        frame += (Span(*piece.span(), kinds.ICU) for piece in rest if piece[1])
        _complete(frame)
        yield from frame


def _complete(frame: list[Span]) -> None:
    frame[0].pair_with(frame[-1])
    for span in frame:
        span.kind = kinds.ICU


MESSAGES = Detector(_find, "{")
CHOICES = Detector(_choices, "{")
