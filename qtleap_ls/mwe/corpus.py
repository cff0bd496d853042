"""Collapsing and expanding the expressions of a text or CoNLL-U file, a shard at a time."""

import os
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from typing import Any, NamedTuple

from ..analysis.parse import Analyze
from ..analysis.tokens import Tokenize
from ..core.document import Document
from ..core.files import StrPath, open_output, write_lines
from ..core.progress import track
from ..core.text import Text
from ..formats.corpora.conllu_output import add_metadata, format_conllu
from ..formats.corpora.corpus import Input
from ..runner.job import Job
from ..runner.shards import map_shards
from .collapse import CollapseMultiwords, ExpandMultiwords
from .lists import Expression, format_list
from .spelling import escape, tie, untie

NamedShard = tuple[Input, int, str]  # the corpus, the number of a piece's first line, and the piece


class CollapsedShard(NamedTuple):
    text: str
    merged: list[tuple[str, float, int]]  # each expression, with its score and its count


def collapse_file(
    corpus: Input,
    output: StrPath | None,
    record: StrPath | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    **config: Any,
) -> list[Expression]:
    """Write the collapsed corpus, and return what was merged. `config` is `collapser`'s."""
    files = [*CollapseMultiwords.files(config), *Analyze.files(config)]
    job = Job(f"{__name__}:collapser", config, CollapsedShard, files=files)
    # The corpus is named in each shard, since a job's configuration may not name a pipe.
    shards = ((corpus._replace(path=os.fspath(corpus.path)), *s) for s in corpus.shards("line"))
    seen: Counter[tuple[float, str]] = Counter()
    with (
        open_output(output) as file,
        closing(map_shards(job, shards, jobs, scheduler)) as results,
    ):
        for text, counted in track(results, "lines written", lambda done: done.text.count("\n")):
            file.write(text.encode())
            file.flush()
            seen.update({(score, expression): count for expression, score, count in counted})
        merged = [Expression(text, score, n) for (score, text), n in sorted(seen.items())]
        if record:
            write_lines(record, format_list(merged))
    return merged


def expand_file(corpus: Input, output: StrPath | None) -> None:
    with open_output(output) as file:
        for number, text in corpus.shards("line"):
            file.write(_expand(corpus, number, text).encode())
            file.flush()


def collapser(
    language: str, model: str | None = None, to: str | None = None, **options: Any
) -> Callable[[NamedShard], CollapsedShard]:
    """The runner's job. `options` are those of CollapseMultiwords."""
    block = CollapseMultiwords(**options)
    analyze = Analyze(model) if block.matcher.treelets else Tokenize()

    def collapse(shard: NamedShard) -> CollapsedShard:
        corpus, number, piece = shard
        doc = analyze.process(Document(corpus.parse(number, piece), language))
        if to == "conllu" and not corpus.is_conllu:
            add_metadata(doc)
        seen = block.collapse(doc)
        counted = [(text, block.matcher.scores[text], count) for text, count in seen.items()]
        if to == "conllu" or (corpus.is_conllu and not to):
            return CollapsedShard(format_conllu(doc), counted)
        return CollapsedShard("".join(_tied(s.source).join(s.margins) for s in doc), counted)

    return collapse


def _expand(corpus: Input, number: int, text: str) -> str:
    if not corpus.is_conllu:
        return untie(text)
    # Splitting needs no language: "und" is the code for an undetermined one.
    doc = Document(corpus.parse(number, text), "und")
    return format_conllu(ExpandMultiwords().process(doc))


def _tied(text: Text) -> str:
    """The text with each merged expression as one token: `He set‿foot‿in the house`."""
    pieces, end = [], 0
    for node in text.tokens:
        if node.parts:
            pieces += [escape(text.string[end : node.start]), tie(text[node])]
            end = node.end
    return "".join([*pieces, escape(text.string[end:])])
