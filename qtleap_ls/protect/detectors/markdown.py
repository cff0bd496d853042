"""Inline Markdown and BBCode: the markers of emphasis and links, whose text stays visible.

CommonMark reads `*.doc or *.odt*` and `2*3*4` as emphasis. Text that may not be Markdown at all
needs stricter rules, so a marker here must stand at the edge of a word.
"""

from collections import defaultdict
from collections.abc import Iterator

from ...core import kinds
from ...core.text import Span
from ..detector import Detector, Line, Places, compiled

_BRACKETS = r"""(?x)
    \\. | (?P<opening>!?\[)
  | \](?P<target>
        \((?:<[^<>\n]*+>|[^\s()]|\x1f|\([^\s()]*+\))*+(?:\ (?:"[^"\n]{0,500}"|'[^'\n]{0,500}'))?\)
      | \[[\w\ .-]{0,60}\]
    )?
"""
_FORUM_TAG = r"\[(/?)([A-Za-z]++)(?:=[^\[\]\n]*+)?\]"
_MARKERS = r"\\.|\*++|_++|~~++"
_OPENS = r"""(?x)
    (?<![^\W_])(?<![/\\.=$%)-])[*_~]++(?:[^\s.,;:/\\)|=?!]|\x1f)
  | (?<=[^\W\d_])\*\*[^\W\d] | (?<!\S)\*\*[./]\w
"""
_CLOSES = r"(?<![ \t\n/\\(])(?:[*_~]++(?![\w/\\]|\.\w)|\*\*[^\W\d])"
_PYTHON_NAME = r"__(?:init|main|name|file|all|doc|dict|class|str|repr|call|future|pycache)__"


def _links(line: Line, places: Places) -> Iterator[Span]:
    if line.parsed:
        return
    opened: list[Span] = []
    for match in compiled(_BRACKETS).finditer(line.string):
        if match["opening"]:
            opened.append(Span(*match.span(), kinds.TAG))
        elif match[0][0] == "]" and opened:
            first, target = opened.pop(), match["target"]
            indexing = line.string[first.start - 1 : first.start].isalnum()  # as in a[i][j]
            if target and not (indexing and (target[0] == "[" or "/" not in target)):
                last = Span(*match.span(), kinds.TAG)
                first.pair_with(last)
                yield from (first, last)


def _forum_tags(line: Line, places: Places) -> Iterator[Span]:
    """BBCode, of which only whole pairs count."""
    opened: dict[str, list[Span]] = defaultdict(list)
    for match in compiled(_FORUM_TAG).finditer(line.string):
        span, waiting = Span(*match.span(), kinds.TAG), opened[match[2].lower()]
        if not match[1]:
            waiting.append(span)
        elif waiting:
            waiting[-1].pair_with(span)
            yield from (waiting.pop(), span)


def _emphasis(line: Line, places: Places) -> Iterator[Span]:
    if line.parsed:
        return
    string = line.string
    opened: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for match in compiled(_MARKERS).finditer(string):
        (start, end), runs = match.span(), opened[match[0][0]]
        if end - start > 3 or string[start] == "\\":
            continue
        # Only a few markers can follow each other, and looking further would not be linear.
        limit = end + 8
        if runs and compiled(_CLOSES).match(string, start, limit):
            while runs and start < end:
                left, right = runs.pop()
                width = min(right - left, end - start)
                first, last = (
                    Span(right - width, right, kinds.TAG),
                    Span(start, start + width, kinds.TAG),
                )
                first.pair_with(last)
                yield from (first, last)
                start += width
                if right - width > left:
                    runs.append((left, right - width))
        elif _opens(string, start, limit):
            runs.append((start, end))


def _opens(string: str, start: int, limit: int) -> bool:
    if compiled(_PYTHON_NAME).match(string, start):
        return False
    return bool(compiled(_OPENS).match(string, start, limit))


LINKS = Detector(_links, "]", r"\][(\[]")
FORUM_TAGS = Detector(_forum_tags, "[", r"\[/")
EMPHASIS = Detector(_emphasis, "*_~", r"\*|~~|(?<![^\W_])_")
