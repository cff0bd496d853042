"""Parallel corpora in two files, and their word alignments in Pharaoh format: `0-0 1-2`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ...core.errors import InputError
from ...core.files import StrPath, display_name, read_lines

Links = list[tuple[int, int]]

_LINKS = re.compile(r"\s*+(?:[0-9]{1,9}-[0-9]{1,9}(?:\s++|$))*+")
_TOKEN = re.compile(r"[^ \t]+")  # as aligners split: a no-break space stays inside its token


class AlignedPair(NamedTuple):
    """The tokens of a sentence and of its translation, and links between their positions."""

    source: list[str]
    target: list[str]
    links: Links


def side_by_side(paths: Sequence[StrPath], *files: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    """Zip what was read from several files, which must be equally long."""
    for count, items in enumerate(zip_longest(*files)):
        if None in items:
            ended = [item is None for item in items]
            short, long = (display_name(paths[ended.index(flag)]) for flag in (True, False))
            length = f"{count} segment{'s' * (count != 1)}"
            fix = f"it ends after {length} and {long} goes on; they must match line for line"
            raise InputError.at(short, None, fix)
        yield items


def read_parallel(*paths: StrPath) -> Iterator[tuple[str, ...]]:
    """The lines of several files side by side."""
    for lines in side_by_side(paths, *map(read_lines, paths)):
        yield tuple(text for _, text in lines)


def read_aligned(source: StrPath, target: StrPath, alignments: StrPath) -> Iterator[AlignedPair]:
    """A tokenised corpus with its links."""
    for number, lines in enumerate(read_parallel(source, target, alignments), 1):
        left, right = split_tokens(lines[0]), split_tokens(lines[1])
        links = parse_links(lines[2], len(left), len(right), alignments, number)
        yield AlignedPair(left, right, links)


def split_tokens(line: str) -> list[str]:
    return _TOKEN.findall(line)


def parse_links(line: str, sources: int, targets: int, path: StrPath, number: int) -> Links:
    """The links on one line of a file, checked against the two sentences' numbers of tokens."""
    if not _LINKS.fullmatch(line):
        wrong = next(link for link in line.split() if not _LINKS.fullmatch(link))
        fix = f"{wrong[:40]!r} is not a link; write links such as 0-0 1-2"
        raise InputError.at(display_name(path), number, fix)
    numbers = list(map(int, line.replace("-", " ").split()))
    links = list(dict.fromkeys(zip(numbers[::2], numbers[1::2], strict=True)))
    for i, j in links:
        if i >= sources or j >= targets:
            fix = (
                f"the link {i}-{j} is outside sentences of {sources} and {targets} tokens; "
                "count from 0, source first, on the text as it was aligned"
            )
            raise InputError.at(display_name(path), number, fix)
    return links


def format_links(links: Links) -> str:
    return " ".join([f"{i}-{j}" for i, j in links])
