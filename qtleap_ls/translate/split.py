"""Splitting a segment, so that the engine gets each ICU branch, paragraph or list item alone."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial

from ..core import kinds
from ..core.kinds import KINDS
from ..core.text import Span, Text
from ..masking.pieces import blanked, cut, reveal, splice
from ..masking.restore import Restored
from .batching import Task, gather
from .requester import Requester
from .retry import with_retries

# Anything nested deeper goes to the engine in one piece, with placeholders.
MAX_DEPTH = 30

_WRAPS = re.compile(r"[^\s.:!?。]\ ?\r?\n(?![-*•]\s|\d+[.)]\s)\S")
_BLOCK_TAG = re.compile(r"<(?:p|div|[uod]l|li|d[dt]|table|t[rdh]|h[1-6r]|note|title)\b", re.I)
_BREAK_TAG = re.compile(r"<(?i:br)\b[^<>]*+>\s*+(?![a-z])")
_FULL_STOP = re.compile(r"(?:^|[.!?。]\W{0,2})\s*\Z")

Strategy = Callable[[Text], Task[Restored]]


def in_pieces(text: Text, requester: Requester, depth: int = 0) -> Task[Restored]:
    """Translate a text, split at each tag, break or ICU branch that no sentence crosses."""
    marks = [span for span in text.spans if KINDS[span.kind].is_structure]
    if not marks or depth > MAX_DEPTH:
        return with_retries(text, requester)
    translate = partial(in_pieces, requester=requester, depth=depth + 1)
    if messages := list(_messages(text)):
        return _with_messages(text, messages, translate)
    if boundaries := list(_boundaries(text, marks)):
        return _between(text, boundaries, translate)
    return _unwrapped(text, requester)


def _unwrapped(text: Text, requester: Requester) -> Task[Restored]:
    """Translate a wrapped sentence as one line, and wrap it again at about the same places."""
    wraps = {i: " " for i, span in enumerate(text.spans) if text[span] in ("\n", "\r\n")}
    if not wraps:
        return (yield from with_retries(text, requester))
    line = reveal(text, wraps)
    target, problems = yield from with_retries(line, requester)
    outside = blanked(target)
    spaces, width = [match.start() for match in re.finditer(" ", outside)], 1
    if len(spaces) < len(wraps):  # a script without spaces is wrapped anywhere
        anywhere = [at for at, character in enumerate(outside) if character != "\0"]
        spaces, width = [*anywhere, *[len(outside)] * len(wraps)], 0
    edits, free, shortened = [], 0, 0
    for left, span in zip(range(len(wraps), 0, -1), (text.spans[i] for i in wraps), strict=True):
        wanted = (span.start - shortened) * len(target.string) // len(line.string)
        at = min(max(bisect_left(spaces, wanted), free), len(spaces) - left)
        edits.append((spaces[at], spaces[at] + width, cut(text, span.start, span.end)))
        free, shortened = at + 1, shortened + len(text[span]) - 1
    return splice(target, edits), problems


def _between(text: Text, boundaries: list[Span], translate: Strategy) -> Task[Restored]:
    """Translate what lies between the boundaries piece by piece, and keep the boundaries."""
    starts = [0, *(span.end for span in boundaries)]
    ends = [*(span.start for span in boundaries), len(text.string)]
    gaps = [gap for gap in zip(starts, ends, strict=True) if text.string[slice(*gap)].strip()]
    results = yield from gather(translate(cut(text, *gap)) for gap in gaps)
    edits = ((*gap, translation) for gap, (translation, _) in zip(gaps, results, strict=True))
    return splice(text, edits), [problem for _, problems in results for problem in problems]


def _with_messages(text: Text, messages: list[list[Span]], translate: Strategy) -> Task[Restored]:
    """Translate the sentence with a variable for each ICU message, and each branch alone."""
    variables: dict[int, int] = {}
    edits, branches = [], []
    for syntax in messages:
        start, end = syntax[0].start, syntax[-1].end
        variable = Span(0, 3, kinds.VARIABLE)
        variables[id(variable)] = len(variables)
        edits.append((start, end, Text("{…}", [variable])))
        boundaries = [Span(span.start - start, span.end - start, span.kind) for span in syntax]
        branches.append(_between(cut(text, start, end), boundaries, translate))
    (outer, problems), *inner = yield from gather([translate(splice(text, edits)), *branches])
    filled = [
        (span.start, span.end, inner[variables[id(span.origin)]][0])
        for span in outer.spans
        if id(span.origin) in variables
    ]
    return splice(outer, filled), problems + [problem for _, more in inner for problem in more]


def _messages(text: Text) -> Iterator[list[Span]]:
    """The spans of each outermost ICU message, such as `{n, plural, one {`, `} other {`, `}}`."""
    syntax: list[Span] = []
    depth = 0
    for span in text.spans:
        if span.kind != kinds.ICU:
            continue
        step = _depth_change(span)
        if (depth, step) in ((0, 1), (1, 0), (1, -1)):
            syntax.append(span)
        depth += step
        if syntax and not depth:
            yield syntax
            syntax = []


def _boundaries(text: Text, marks: list[Span]) -> Iterator[Span]:
    """The outermost tags and breaks that no sentence runs across."""
    string, depth, closing = text.string, 0, None
    words = blanked(Text(string, marks), " ")
    first, last = len(words) - len(words.lstrip()), len(words.rstrip())
    for span in marks:
        if span is closing:
            yield span
        elif not depth and (end := span.partner or span).start >= span.start:
            at_ends = span.end <= first and end.start >= last
            if span.partner:
                stands_alone = at_ends or (
                    _follows_full_stop(words, span.start) and _follows_full_stop(words, end.start)
                )
            else:
                stands_alone = span.end <= first or span.start >= last or _ends_line(text, span)
            if stands_alone or _BLOCK_TAG.match(string, span.start):
                closing = span.partner
                yield span
        depth += _depth_change(span)


def _follows_full_stop(string: str, offset: int) -> bool:
    return bool(_FULL_STOP.search(string, max(0, offset - 40), offset))


def _depth_change(span: Span) -> int:
    """1 for a span that opens a pair, and -1 for one that closes it."""
    return 0 if span.partner is None else 1 if span.partner.start > span.start else -1


def _ends_line(text: Text, span: Span) -> bool:
    """Whether a span separates lines or columns, and does not only wrap a sentence."""
    if span.kind == kinds.TAG:
        return bool(_BREAK_TAG.match(text.string, span.start))
    if (sign := text[span].strip()) and sign.isprintable():  # as the `|` between two cells
        return True
    if "\n" in text[span]:
        return not _WRAPS.search(text.string, max(0, span.start - 2), span.end + 4)
    return text[span][0] in " \t"
