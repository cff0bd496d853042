"""Translating files as one stream of shards: here, on several processes, or on a cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.block import Pipeline
from ..core.document import Document, Problem
from ..core.errors import ConfigError
from ..core.files import fingerprint
from ..core.scenario import Scenario
from ..formats.documents import File, load
from ..formats.lines import Context, format_lines, parse_lines, read_shards
from ..runner.job import Job
from ..runner.rounds import Rounds
from ..runner.shards import map_shards
from ..runner.signature import OWN_STREAMS
from ..translate.block import is_command


class Shard(NamedTuple):
    """Some lines of a text file, or a whole file of another format."""

    path: str
    format: str
    first_line: int = 1
    text: str = ""  # for a whole file, a fingerprint: a worker or a resumed run may meet another


@dataclass(frozen=True)
class TranslatedShard:
    path: str
    data: bytes
    segments: int
    problems: list[tuple[int, list[Problem]]]


def translate_files(
    formats: Mapping[str, str],
    scenario: Scenario,
    languages: tuple[str, str],
    context: Context | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[TranslatedShard]:
    """The translation of each file in `formats`, in order, in at least one shard each."""
    shards = (shard for path in formats for shard in _shards(path, formats[path], context))
    config: dict[str, Any] = {"scenario": scenario, "languages": languages, "context": context}
    whole_files = (path for path in formats if formats[path] != "text")
    if (jobs == 1 and not scheduler) or not all(map(_workers_can_open, whole_files)):
        return worker(**config)(shards)
    job = Job(f"{__name__}:worker", config, TranslatedShard, streams=True)
    # A command is started for each stream of shards, and may take long to load.
    restarts = is_command(scenario.split("Translate")[1].options.get("engine"))
    rounds = Rounds(_size, live=not all(os.path.isfile(0 if p == "-" else p) for p in formats))
    return map_shards(
        job, map(_with_fingerprint, shards), jobs, scheduler, rounds=rounds if restarts else None
    )


def worker(
    scenario: Scenario, languages: tuple[str, str], context: Context | None
) -> Callable[[Iterable[Shard]], Iterator[TranslatedShard]]:
    pipeline = scenario.pipeline()
    pipeline.process(Document([], *languages))  # a wrong catalog fails before an engine starts
    return lambda shards: _translate(pipeline, shards, languages, context)


def _workers_can_open(path: str) -> bool:
    return path != "-" and os.path.isfile(path) and not path.startswith(OWN_STREAMS)


def _with_fingerprint(shard: Shard) -> Shard:
    return shard if shard.format == "text" else shard._replace(text=fingerprint([shard.path]))


def _size(shard: Shard) -> int:
    return len(shard.text) if shard.format == "text" else os.path.getsize(shard.path)


def _shards(path: str, format: str, context: Context | None) -> Iterator[Shard]:
    if format != "text":
        yield Shard(path, format)
        return
    shard = None
    for number, text in read_shards(path, context or "line"):
        yield (shard := Shard(path, format, number, text))
    if shard is None:
        yield Shard(path, format)


def _translate(
    pipeline: Pipeline, shards: Iterable[Shard], languages: tuple[str, str], context: Context | None
) -> Iterator[TranslatedShard]:
    # For each document: its file, and the indices of the segments that lacked a translation.
    under_way: deque[tuple[str, File | None, Iterable[int]]] = deque()

    def read(shard: Shard) -> Document:
        if shard.format == "text":
            file, segments = None, parse_lines(shard.text, shard.first_line, context or "line")
        else:
            segments = (file := _load(shard, languages)).segments
            for number, segment in enumerate(segments if context else ()):
                segment.context = 0 if context == "file" else number
        new = [at for at, segment in enumerate(segments) if segment.target is None]
        under_way.append((shard.path, file, new))
        return Document(segments, *languages)

    for doc in pipeline.stream(map(read, shards)):
        path, file, new = under_way.popleft()
        data = _render(file, doc) if file else format_lines(doc).encode()
        segments = [file.segments[at] for at in new] if file else doc.segments
        problems = [(segment.number, segment.problems) for segment in segments if segment.problems]
        yield TranslatedShard(path, data, len(segments), problems)


def _load(shard: Shard, languages: tuple[str, str]) -> File:
    if shard.text and not (os.path.isfile(shard.path) and _with_fingerprint(shard) == shard):
        fix = "put it at the same path on every machine"
        raise ConfigError(f"{shard.path} is missing or different on a worker; {fix}")
    return load(shard.path, shard.format, *languages)


def _render(file: File, doc: Document) -> bytes:
    # A block may have returned copies of the file's own segments.
    for own, translated in zip(file.segments, doc.segments, strict=True):
        own.source, own.target = translated.source, translated.target
        own.accelerator, own.problems = translated.accelerator, translated.problems
    return file.render()
