"""Running text in markup: from a format's pieces to segments with spans, and back again.

HTML, Markdown and XLIFF each cut their files into pieces, and escape new text. The steps
between those two are here. What the engine leaves as it was is written back with its own bytes.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, groupby
from typing import Any, Literal

from ...core import kinds
from ...core.document import Problem, Segment
from ...core.text import Span, Text
from ..documents import Part, any_changed, target_of

SPACE = " \t\r\n\f"
_LINK_SIGNS = frozenset("¶#§🔗↩\uf0c1\u200b")
_LETTER = re.compile(r"[^\W\d_]")
_MARKUP_LOST = Problem(
    "left untranslated, since its markup was lost", code="untranslated", severity="error"
)

# "code" is content to keep, "empty" a tag without content, and a "boundary" ends a passage.
# "new" is translated text that is still to be escaped.
PieceKind = Literal["text", "open", "close", "empty", "code", "boundary", "new"]


@dataclass(slots=True, eq=False)
class Piece:
    """A stretch of a file."""

    kind: PieceKind
    raw: str
    line: int = 0
    text: str = ""  # what a reader sees of "text" and "new"
    name: str = ""  # what the two ends of a pair share
    rewrite: Callable[[], str] | None = None  # for markup that itself holds text to translate
    partner: Piece | None = field(default=None, repr=False)
    segments: Sequence[Segment] = ()  # those that `rewrite` writes

    def markup(self) -> str:
        return self.rewrite() if self.rewrite else self.raw


class Passages:
    """Pieces with the passages in them. Each passage's segment is added to `segments`.

    With `split_at_unpaired`, a tag whose other end is beyond a boundary is a boundary too.
    """

    def __init__(
        self, pieces: Iterable[Piece], segments: list[Segment], split_at_unpaired: bool = False
    ) -> None:
        self._parts: list[Piece | _Passage] = []
        for is_fixed, group in groupby(
            _find_passages(pieces, segments, split_at_unpaired), _is_fixed
        ):
            parts = list(group)
            self._parts += [_boundary(parts)] if is_fixed else parts

    def translated(self) -> Iterator[Piece]:
        for part in self._parts:
            yield from part.translated() if isinstance(part, _Passage) else [part]

    def written(self, escape: Callable[[str], str]) -> Iterator[str]:
        return _written(self.translated(), escape)

    def write(self, escape: Callable[[str], str]) -> str:
        return "".join(self.written(escape))

    def parts(self, escape: Callable[[str], str]) -> Iterator[Part]:
        for part in self._parts:
            if isinstance(part, _Passage):
                yield part.part(escape)
            else:
                yield Part(part.raw, part.rewrite, part.segments)


def _written(pieces: Iterable[Piece], escape: Callable[[str], str]) -> Iterator[str]:
    return (escape(piece.text) if piece.kind == "new" else piece.markup() for piece in pieces)


def plain_value(
    raw: str, text: str, line: int, segments: list[Segment], spell: Callable[[str], str]
) -> Callable[[], str]:
    """How to write a value such as a title. Blocks find whatever markup it has themselves."""
    if not _LETTER.search(text):
        return lambda: raw
    segments.append(segment := Segment(Text(" ".join(text.split())), number=line))
    return lambda: spell(target_of(segment).string) if any_changed([segment]) else raw


def text_of(pieces: Iterable[Piece]) -> Text:
    """The pieces as one text, with a span for each that is markup."""
    text, _ = _annotate(_pair([piece for piece in pieces if piece.kind != "boundary"]))
    return text


def _find_passages(
    pieces: Iterable[Piece], segments: list[Segment], split_at_unpaired: bool
) -> Iterator[Piece | _Passage]:
    for is_boundary, group in groupby(pieces, lambda piece: piece.kind == "boundary"):
        run = list(group)
        if is_boundary or not _has_words(run):
            yield from run
            continue
        has_markup = any(piece.kind != "text" for piece in run)
        stretches = (
            _split(_merge_nested(_join_textless(_pair(run))), split_at_unpaired)
            if has_markup
            else [run]
        )
        for stretch in stretches:
            if not has_markup or _has_words(stretch):
                segments.append((passage := _Passage(stretch)).segment)
                yield passage
            else:
                yield from stretch


def _is_fixed(part: Piece | _Passage) -> bool:
    if isinstance(part, _Passage):
        return False
    return part.kind in ("boundary", "text") and bool(part.raw) and not part.rewrite


def _boundary(pieces: Iterable[Any]) -> Piece:
    """One piece for all that lies between two passages, which is most of a page."""
    raws, texts = zip(*[(piece.raw, piece.text) for piece in pieces], strict=True)
    return Piece("boundary", "".join(raws), text="".join(texts))


class _Passage:
    """A run of text and inline markup that is translated as one."""

    __slots__ = "_end", "_pieces", "_spans", "_start", "segment"

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        inner = [at for at, piece in enumerate(pieces) if not _is_margin(piece)]
        self._start, self._end = inner[0], inner[-1] + 1
        source, self._spans = _annotate(pieces[self._start : self._end])
        first = pieces[self._start]
        line = first.line + _indent(first).count("\n")
        self.segment = Segment(source, number=line, parsed=True)

    def part(self, escape: Callable[[str], str]) -> Part:
        inner = [segment for piece in self._pieces for segment in piece.segments]
        raw = "".join([piece.raw for piece in self._pieces])
        return Part(raw, partial(self._write, escape), [self.segment, *inner])

    def _write(self, escape: Callable[[str], str]) -> str:
        return "".join(_written(self.translated(), escape))

    def translated(self) -> list[Piece]:
        target = target_of(self.segment)
        if target.string == self.segment.source.string:
            return self._pieces
        own = {id(span): piece for piece, span in self._spans.items()}
        found = [(span, own[id(span.origin)]) for span in target.spans if id(span.origin) in own]
        if len(found) != len(own) or len({piece for _, piece in found}) != len(own):
            self.segment.problems.append(_MARKUP_LOST)
            return self._pieces
        escapes = _escapes(self._pieces)
        indent, trail = _indent(self._pieces[self._start]), _trail(self._pieces[self._end - 1])
        pieces, done = [*self._pieces[: self._start], Piece("text", indent, text=indent)], 0
        for span, piece in found:
            pieces += [*_new_text(target.string[done : span.start], escapes), piece]
            done = span.end
        pieces += _new_text(target.string[done:], escapes)
        return [*pieces, Piece("text", trail, text=trail), *self._pieces[self._end :]]


def _indent(piece: Piece) -> str:
    """The white space that a piece of text starts with, as the file spells it."""
    is_spaced = piece.text != piece.text.lstrip(SPACE)
    return piece.raw.removesuffix(piece.raw.lstrip(SPACE)) if is_spaced else ""


def _trail(piece: Piece) -> str:
    is_spaced = piece.text != piece.text.rstrip(SPACE)
    return piece.raw.removeprefix(piece.raw.rstrip(SPACE)) if is_spaced else ""


def _annotate(pieces: list[Piece]) -> tuple[Text, dict[Piece, Span]]:
    """The text that blocks see, trimmed and with markup spelled on one line, and its spans."""
    strings, end = [], 0
    spans: dict[Piece, Span] = {}
    for piece in pieces:
        string = piece.text if piece.kind == "text" else _spelling(piece.raw)
        strings.append(string)
        start, end = end, end + len(string)
        if piece.kind != "text":
            spans[piece] = Span(start, end, kinds.CODE if piece.kind == "code" else kinds.TAG)
            if piece.partner in spans:
                spans[piece.partner].pair_with(spans[piece])
    string = "".join(strings)
    shift = len(string) - len(string.lstrip(SPACE))
    for span in spans.values():
        span.start, span.end = span.start - shift, span.end - shift
    return Text(string.strip(SPACE), list(spans.values())), spans


def _spelling(markup: str) -> str:
    return " ".join(markup.split()) if markup.strip(SPACE + "\\") else "<br>"


def _escapes(pieces: list[Piece]) -> dict[str, Piece]:
    """The characters that the author always escaped. Their tools may need it, so we do too."""
    texts = [piece for piece in pieces if piece.kind == "text"]
    escapes = {p.text: p for p in texts if len(p.text) == 1 < len(p.raw) and p.raw[0] in "&\\"}
    if not escapes:
        return escapes
    plain = set("".join([piece.text for piece in texts if piece.text not in escapes]) + SPACE)
    return {character: piece for character, piece in escapes.items() if character not in plain}


def _new_text(text: str, escapes: dict[str, Piece]) -> list[Piece]:
    parts = re.split(f"([{re.escape(''.join(escapes))}])", text) if escapes else [text]
    return [escapes.get(part) or Piece("new", "", text=part) for part in parts if part]


def _has_words(pieces: list[Piece]) -> bool:
    return any(_LETTER.search(piece.text) for piece in pieces)


def _is_margin(piece: Piece) -> bool:
    return not piece.text.strip(SPACE) and piece.kind != "code" and not piece.partner


def _pair(pieces: list[Piece]) -> list[Piece]:
    """Give each well-nested tag its partner. The others stay unpaired."""
    stack: list[Piece] = []
    waiting: Counter[str] = Counter()
    for piece in pieces:
        if piece.kind == "open":
            stack.append(piece)
            waiting[piece.name] += 1
        elif piece.kind == "close":
            while waiting[piece.name] and not piece.partner:
                opener = stack.pop()
                waiting[opener.name] -= 1
                if opener.name == piece.name:
                    opener.partner, piece.partner = piece, opener
    return pieces


def _join_textless(pieces: list[Piece]) -> list[Piece]:
    """Join into one piece each pair without text, each heading's ¶ link, and each run of code."""
    texts = list(accumulate(piece.kind == "text" for piece in pieces))
    places = {piece: at for at, piece in enumerate(pieces)}
    folded, at = [], 0
    while at < len(pieces):
        piece = pieces[at]
        end = places[piece.partner] if piece.partner else at
        is_sign = end == at + 2 and piece.name == "a" and pieces[at + 1].text in _LINK_SIGNS
        if is_sign or (end > at and texts[end] == texts[at]):
            piece, at = _join(pieces[at : end + 1]), end
        folded.append(piece)
        at += 1
    runs = groupby(folded, lambda piece: piece.kind == "code" or piece)
    return [_join(list(run)) for _, run in runs]


def _merge_nested(pieces: list[Piece]) -> list[Piece]:
    """Make one pair of `<a><b>` and `</b></a>`: engines lose fewer marks, the fewer they get."""
    places = {piece: at for at, piece in enumerate(pieces)}

    def nesting_key(piece: Piece) -> object:
        """Equal for directly nested tags, since their positions have the same sum."""
        # Not for Markdown's `*` and `_`, which may have to be respelled one by one.
        if piece.partner and piece.name.isalnum():
            return piece.kind, places[piece] + places[piece.partner]
        return piece

    merged = {}
    for _, group in groupby(pieces, nesting_key):
        run = list(group)
        merged[run[0 if run[0].kind == "open" else -1]] = _join(run)
    for outer, piece in merged.items():
        piece.kind, piece.name = outer.kind, outer.name
        piece.partner = outer.partner and merged[outer.partner]
    return list(merged.values())


def _join(pieces: list[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    return Piece(
        "code" if any(piece.kind == "code" for piece in pieces) else "empty",
        "".join([piece.raw for piece in pieces]),
        pieces[0].line,
        rewrite=lambda: "".join([piece.markup() for piece in pieces]),
        segments=[segment for piece in pieces for segment in piece.segments],
    )


def _split(pieces: list[Piece], at_unpaired: bool) -> Iterator[list[Piece]]:
    """Cut a run at unpaired tags, and between links that stand in a row, as in a menu."""
    outermost, depth = [], 0
    for at, piece in enumerate(pieces):
        depth -= piece.kind == "close" and piece.partner is not None
        if not depth:
            outermost.append((at, piece))
        depth += piece.kind == "open" and piece.partner is not None
    menu = not any(
        _LETTER.search(piece.text) or (piece.partner and piece.name not in ("a", "label"))
        for _, piece in outermost
    )
    done = 0
    for at, piece in outermost:
        if menu if piece.partner else at_unpaired and piece.kind in ("open", "close"):
            yield pieces[done:at]
            yield [piece]
            done = at + 1
    yield pieces[done:]
