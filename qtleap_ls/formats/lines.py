"""Plain text, a segment a line. The BOM and each line's ending are kept for the output."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Literal

from ..core.document import Document, Languages, Segment
from ..core.files import BOM, StrPath, read_chunks, read_text
from ..core.text import Text
from .documents import File, Layout, Part, target_of

Context = Literal["line", "paragraph", "file"]


def read(path: StrPath, languages: Languages) -> File:
    """A whole text file, as a page whose paragraphs are its lines."""
    text = read_text(path)
    bom = BOM if text.startswith(BOM) else ""
    segments = parse_lines(text) if text else []
    for segment in segments:
        if not segment.source.string.strip():
            segment.target = Text(segment.source.string)

    def parts() -> Iterator[Part]:
        for segment in segments:
            yield Part(segment.source.string, partial(_target, segment), [segment])
            yield Part(segment.margins[1])

    def render() -> bytes:
        return format_lines(Document(segments, *languages)).encode()

    return File(segments, render, layout=Layout(parts, lambda text: (bom + text).encode()))


def _target(segment: Segment) -> str:
    return target_of(segment).string


def read_documents(
    path: StrPath, source_language: str, target_language: str = "", context: Context = "line"
) -> Iterator[Document]:
    """Stream a text file, or standard input for `-`, in batches that end between contexts."""
    for segments in read_segments(path, context):
        yield Document(segments, source_language, target_language)


def read_segments(path: StrPath, context: Context = "line") -> Iterator[list[Segment]]:
    for number, chunk in read_shards(path, context):
        yield parse_lines(chunk, number, context)


def read_shards(path: StrPath, context: Context = "line") -> Iterator[tuple[int, str]]:
    """Pieces of a file that hold whole contexts, each with the number of its first line."""
    number = 1
    held: list[str] = []
    for chunk in read_chunks(path):
        cut = _last_boundary(chunk, context)
        if cut:
            shard = "".join([*held, chunk[:cut]])
            yield number, shard
            number += shard.count("\n")
            held.clear()
        if cut < len(chunk):
            held.append(chunk[cut:])
    if held:
        yield number, "".join(held)


def parse_lines(shard: str, first_number: int = 1, context: Context = "line") -> list[Segment]:
    """The segments of one piece from `read_shards`."""
    bom = BOM if first_number == 1 and shard.startswith(BOM) else ""
    lines = shard.removeprefix(bom).split("\n")
    ended = len(lines) > 1 and not lines[-1]
    if ended:
        lines.pop()
    segments = [Segment(Text(line), None, n, n) for n, line in enumerate(lines, first_number)]
    if not ended:
        segments[-1].margins = ("", "")
    if "\r" in shard:
        for segment in segments:
            if segment.source.string.endswith("\r"):
                segment.source.string = segment.source.string[:-1]
                segment.margins = ("", "\r" + segment.margins[1])
    if bom:
        segments[0].margins = (bom, segments[0].margins[1])
    join_contexts(segments, context)
    return segments


def join_contexts(lines: list[Segment], context: Context) -> None:
    for previous, segment in pairwise(lines if context != "line" else ()):
        if context == "file" or previous.source.string.strip():
            segment.context = previous.context


def format_lines(doc: Document) -> str:
    """A translated document as text, with the margins that its lines came with."""
    pairs = zip(doc.segments, doc.translations, strict=True)
    return "".join([segment.margins[0] + line + segment.margins[1] for segment, line in pairs])


def _last_boundary(chunk: str, context: Context) -> int:
    """The offset after the last whole context, or 0 if none ends in this chunk."""
    if context != "paragraph":
        return len(chunk) if context == "line" else 0
    end = len(chunk)
    while end:
        start = chunk.rfind("\n", 0, end - 1) + 1
        if not chunk[start:end].strip():
            return end
        end = start
    return 0
