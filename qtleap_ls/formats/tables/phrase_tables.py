"""Moses phrase tables: `source ||| target ||| scores ||| alignment ||| counts`."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_lines, refuse_pipe, write_lines

SEPARATOR = " ||| "


class Phrase(NamedTuple):
    """`scores` are usually p(f|e), lex(f|e), p(e|f) and lex(e|f). `rest` is kept as it is."""

    source: str
    target: str
    scores: list[float]
    rest: str = ""


def is_phrase_table(path: StrPath) -> bool:
    refuse_pipe(path)
    return SEPARATOR in next((line for _, line in read_lines(path) if line.strip()), "")


def read_phrases(path: StrPath) -> Iterator[Phrase]:
    width = 0
    for number, line in read_lines(path):
        if not line.strip():
            continue
        try:
            source, target, tail = line.split(SEPARATOR, 2)
            field, bars, rest = tail.partition(" |||")
            scores = list(map(float, field.split()))
        except ValueError:
            scores = []
        width = width or len(scores)
        if not (
            scores and len(scores) == width and min(scores) >= 0 and math.isfinite(sum(scores))
        ):
            count = f"{width} " if width else ""
            fix = f"expected source ||| target ||| {count}scores, none of them negative"
            raise InputError.at(display_name(path), number, fix)
        yield Phrase(source, target, scores, bars + rest)


def write_phrases(path: StrPath | None, phrases: Iterable[Phrase]) -> None:
    lines = (
        f"{source} ||| {target} ||| {' '.join([f'{score:.6g}' for score in scores])}{rest}"
        for source, target, scores, rest in phrases
    )
    write_lines(path, lines)
