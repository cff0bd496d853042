"""A corpus file, which is CoNLL-U if its extension says so and otherwise plain text."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...core.document import Document, Segment
from ...core.errors import InputError
from ...core.files import StrPath, display_name, extension, read_lines
from .. import lines
from ..lines import Context
from . import conllu

TextShard = tuple[int, str]  # a piece of a file: the number of its first line, and its text

_CONLLU_ROW = re.compile(r"^1(?:\t[^\t\n]+){5}\t[\d_]+(?:\t[^\t\n]+){3}$", re.MULTILINE)


class Input(NamedTuple):
    """A corpus and its format: "text", "conllu", or by default what its extension says."""

    path: StrPath
    format: str | None = None

    @property
    def name(self) -> str:
        return display_name(self.path)

    @property
    def is_conllu(self) -> bool:
        return self.format == "conllu" if self.format else is_conllu(self.path)

    def shards(self, context: Context | None = None) -> Iterator[TextShard]:
        """Pieces that hold whole contexts."""
        if self.is_conllu:
            yield from conllu.read_shards(self.path, context)
            return
        for number, text in lines.read_shards(self.path, context or "line"):
            if not self.format and "\t" in text and _CONLLU_ROW.search(text):
                fix = "end its name in .conllu, or give --from conllu if the command has that"
                raise InputError.at(self.name, None, f"this looks like CoNLL-U; {fix}")
            yield number, text

    def parse(self, number: int, shard: str, context: Context | None = None) -> list[Segment]:
        """The segments of one piece. The file itself is not opened."""
        if self.is_conllu:
            return conllu.parse_conllu(shard, number, context, self.name)
        return lines.parse_lines(shard, number, context or "line")

    def documents(
        self, source_language: str, target_language: str = "", context: Context | None = None
    ) -> Iterator[Document]:
        for number, shard in self.shards(context):
            yield Document(self.parse(number, shard, context), source_language, target_language)


def is_conllu(path: StrPath) -> bool:
    return extension(path) in (".conllu", ".conll")


def read_corpus(path: StrPath, source_language: str) -> Iterator[Document]:
    return Input(path).documents(source_language)


def read_parallel_shards(
    source: StrPath, target: StrPath, context: Context | None = None
) -> Iterator[tuple[TextShard, list[TextShard]]]:
    """Each piece of the source with as many segments of the target. Unequal sides are refused."""
    translations = _single_segments(target)
    wanted = found = 0
    for shard in Input(source).shards(context):
        count = _count(source, shard[1])
        taken = list(islice(translations, count))
        wanted, found = wanted + count, found + len(taken)
        if wanted == found:
            yield shard, taken
    found += sum(1 for _ in translations)
    if wanted != found:
        sizes = f"{_size(source, wanted)} but {_size(target, found)}"
        raise InputError(f"{sizes}; the two sides must match one for one")


def _single_segments(path: StrPath) -> Iterator[TextShard]:
    return conllu.read_shards(path, "line", 1) if is_conllu(path) else read_lines(path)


def _count(path: StrPath, shard: str) -> int:
    if is_conllu(path):
        return conllu.count_sentences(shard)
    return shard.count("\n") + (not shard.endswith("\n"))


def _size(path: StrPath, count: int) -> str:
    unit = "sentence" if is_conllu(path) else "line"
    return f"{display_name(path)} has {count} {unit}{'s' * (count != 1)}"
