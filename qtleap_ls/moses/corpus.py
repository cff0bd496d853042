"""Preparing a corpus for Moses, one side or both. Its files are written whole or not at all."""

import os
from collections import ChainMap, Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from io import BufferedIOBase
from typing import Any

from ..analysis.truecase import add_casing, format_casing
from ..core.errors import ConfigError
from ..core.files import StrPath, display_name, open_output
from ..core.progress import track
from ..formats.corpora.corpus import Input, is_conllu, read_parallel_shards
from ..mwe.lists import Expression, format_list, read_list
from ..runner.job import Job
from ..runner.shards import map_shards
from .plan import OutputNames
from .shards import CorpusSettings, CorpusShard, FactoredShard, Factorer, casing_counter


@dataclass
class CorpusSummary:
    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)


def factor_corpus(
    paths: Sequence[StrPath],
    settings: CorpusSettings,
    outputs: OutputNames,
    jobs: int = 1,
    scheduler: str | None = None,
) -> CorpusSummary:
    """Factor a file, or the two sides of a corpus."""
    _check_names(paths, settings, outputs)
    if len(paths) == 2 and all(map(os.path.isfile, paths)):
        for _ in _shards(paths, settings):  # unequal sides are refused before the long work
            pass
    run = partial(_run, paths, jobs, scheduler)
    with ExitStack() as stack:

        def create(name: str | None) -> BufferedIOBase:
            return stack.enter_context(open_output(name))

        files = list(map(create, outputs.corpus))
        lines = create(outputs.lines) if outputs.lines else None
        sides = list(settings.sides)
        for at, path in enumerate(paths):
            if settings.format == "conllu" and not is_conllu(path):
                sides[at] = sides[at]._replace(needs=["tree"])
        if outputs.casing:
            counts: list[Counter[str]] = [Counter() for _ in sides]
            counted = run(casing_counter, settings, list[dict[str, int]])
            for parts in track(counted, "pieces read for truecasing"):
                for total, part in zip(counts, parts, strict=True):
                    add_casing(total, part)
            for at, name in outputs.casing.items():
                sides[at] = sides[at]._replace(casing=dict(counts[at]))
                _write(create(name), format_casing(counts[at]))

        summary, multiwords = CorpusSummary(), Counter[str]()
        results = stack.enter_context(
            closing(run(Factorer, settings._replace(sides=sides), FactoredShard))
        )
        for result in track(results, "lines factored", lambda result: len(result.drop_reasons)):
            for file, text in zip(files, result.outputs, strict=False):
                file.write(text.encode())
                file.flush()
            numbered = enumerate(result.drop_reasons, summary.kept + summary.dropped.total() + 1)
            if lines:
                _write(lines, (str(number) for number, reason in numbered if not reason))
            summary.kept += result.drop_reasons.count("")
            summary.dropped.update(filter(None, result.drop_reasons))
            multiwords.update(result.multiwords)
        if outputs.multiwords:
            _write(create(outputs.multiwords), _seen_list(multiwords, sides[0].multiwords))
    return summary


def _run(
    paths: Sequence[StrPath],
    jobs: int,
    scheduler: str | None,
    factory: Callable[[CorpusSettings], Any],
    settings: CorpusSettings,
    returns: Any,
) -> Generator[Any, None, None]:
    name = f"{factory.__module__}:{factory.__name__}"
    files = [file for side in settings.sides for file in side.files()]
    job = Job(name, {"settings": settings}, returns, files=files)
    return map_shards(job, _shards(paths, settings), jobs, scheduler)


def _shards(paths: Sequence[StrPath], settings: CorpusSettings) -> Iterator[CorpusShard]:
    names = list(map(display_name, paths))
    if len(paths) == 1:
        for shard in Input(paths[0]).shards(settings.context):
            yield [(names[0], [shard])]
    else:
        for shard, translations in read_parallel_shards(paths[0], paths[1], settings.context):
            yield [(names[0], [shard]), (names[1], translations)]


def _check_names(paths: Sequence[StrPath], settings: CorpusSettings, outputs: OutputNames) -> None:
    if len(set(outputs.corpus)) < len(outputs.corpus):
        raise ConfigError("both sides would go to one file; give them different language codes")
    for path in paths:
        if outputs.casing and not os.path.isfile(path):
            fix = "save it to a file, give a truecasing model, or use --no-truecase"
            raise ConfigError(f"truecasing must read {display_name(path)} twice; {fix}")
    for path in (*paths, *settings.sides[0].multiwords):
        for name in filter(None, (*outputs.corpus, outputs.lines, outputs.multiwords)):
            if os.path.isfile(path) and os.path.isfile(name) and os.path.samefile(path, name):
                raise ConfigError(f"the output {name} would replace an input; give another -o")


def _seen_list(seen: Counter[str], lists: Sequence[str]) -> Iterator[str]:
    """The multiwords that training saw, as a list that later runs can be limited to."""
    scores = ChainMap(*map(read_list, lists))
    return format_list(Expression(text, scores[text], seen[text]) for text in sorted(seen))


def _write(file: BufferedIOBase, lines: Iterable[str]) -> None:
    file.writelines(f"{line}\n".encode() for line in lines)
