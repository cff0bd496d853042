"""Shards of the files to translate, and passing them through a pipeline."""

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core import kinds
from ..core.block import Pipeline
from ..core.document import Document, Problem, Segment, State
from ..core.errors import ConfigError
from ..core.files import InMemory, fingerprint, read_blocks
from ..core.scenario import Scenario
from ..core.text import Text
from ..formats.apps.common.history import History
from ..formats.documents import PAGES, File, is_untranslated, load, target_of
from ..formats.lines import Context, format_lines, join_contexts, parse_lines, read_shards
from ..formats.markup.anchors import linked_fragments
from ..formats.structured import only_text
from ..masking.pieces import blanked
from ..runner.signature import OWN_STREAMS

# The state and translation that segments had before the pipeline, by their indices.
Kept = dict[int, tuple[State, str]]


class Given(NamedTuple):
    """A translation that a segment already has, perhaps also as a PO file spells it."""

    target: str
    is_final: bool
    msgstrs: tuple[str, ...] = ()


class Work(NamedTuple):
    """What is to be done with a file in an update. Segments and parts are named by their indices.

    missing: how many segments are not `given`.
    parts: those of a page that are to be written, besides or instead of the `whole` file.
    merged: a catalog to fill in place of the source.
    output: an app's earlier catalog to patch, with what its lock file says.
    """

    given: dict[int, Given]
    missing: int
    parts: list[int] | None = None
    whole: bool = True
    merged: bytes = b""
    output: tuple[bytes, History] | None = None


class Shard(NamedTuple):
    """Some lines of a text file, or a whole file."""

    path: str
    format: str
    first_line: int = 1
    text: str = ""  # for a whole file, a fingerprint: a worker or a resumed run may meet another
    work: Work | None = None
    data: bytes | None = None  # what came through a pipe
    anchors: tuple[str, ...] = ()  # the fragments of other pages' links to it

    @property
    def is_whole(self) -> bool:
        return self.format != "text" or self.work is not None


@dataclass(frozen=True)
class TranslatedShard:
    """`counts` are of the segments that were "translated" or "reused". The rest is for updates."""

    data: bytes
    counts: dict[str, int]
    problems: list[tuple[int, list[Problem]]]
    targets: dict[int, str] = field(default_factory=dict)
    untranslated: set[int] = field(default_factory=set)
    parts: dict[int, str] = field(default_factory=dict)


class Settings(NamedTuple):
    """What a worker needs."""

    scenario: Scenario
    languages: tuple[str, str]
    context: Context | None = None


def whole_file(path: str, format: str) -> Shard:
    if path != "-" and os.path.isfile(path) and not path.startswith(OWN_STREAMS):
        return Shard(path, format, text=fingerprint([path]))
    return Shard(path, format, data=b"".join(read_blocks(path)))


def with_anchors(shards: list[Shard]) -> list[Shard]:
    """Tell each page which of its headings the pages link to."""
    paths = [shard.path for shard in shards if shard.format in PAGES and shard.data is None]
    texts = (b"".join(read_blocks(path)).decode(errors="replace") for path in paths)
    linked = linked_fragments(zip(paths, texts, strict=True))
    return [shard._replace(anchors=linked.get(shard.path, ())) for shard in shards]


def shards_of(path: str, format: str | None, context: Context | None) -> Iterator[Shard]:
    """With no `format` it is text, unless it turns out to have a structure."""
    if format and format != "text":
        yield whole_file(path, format)
        return
    shards = read_shards(path, context or "line")
    for number, text in shards if format else only_text(shards, path):
        yield Shard(path, "text", number, text)


def count_requests(shards: Iterable[Shard], settings: Settings) -> Counter[str]:
    """The segments that are "reused" or would be "sent" to the engine, and their "characters"."""
    scenario, languages, context = settings
    pipeline, counts = scenario.split("Translate")[0].pipeline(), Counter[str]()
    for shard in shards:
        segments = _read(shard, languages, context)[1]
        new = [at for at, segment in enumerate(segments) if segment.target is None]
        segments = pipeline.process(Document(segments, *languages)).segments
        for segment in (segments[at] for at in new):
            if segment.target is not None:
                counts["reused"] += 1
            elif _has_words(segment.source):
                counts.update(sent=1, characters=len(segment.source.string))
    return counts


def _has_words(text: Text) -> bool:
    terms = (text[span] for span in text.spans if span.kind == kinds.TERM)
    return any(map(str.isalpha, blanked(text, " ") + "".join(terms)))


def run_pipeline(
    pipeline: Pipeline, shards: Iterable[Shard], languages: tuple[str, str], context: Context | None
) -> Iterator[TranslatedShard]:
    under_way: deque[tuple[Work | None, File | None, Kept]] = deque()

    def read(shard: Shard) -> Document:
        file, segments = _read(shard, languages, context)
        under_way.append((shard.work, file, _make_final(segments)))
        return Document(segments, *languages)

    for doc in pipeline.stream(map(read, shards)):
        work, file, kept = under_way.popleft()
        if file:
            yield _written(file, doc, kept, work)
        else:
            yield TranslatedShard(format_lines(doc).encode(), *_summary(doc.segments))


def load_shard(shard: Shard, languages: tuple[str, str]) -> File:
    if (data := (shard.work and shard.work.merged) or shard.data) is not None:
        return load(InMemory.of(shard.path, data), shard.format, *languages)
    if not (os.path.isfile(shard.path) and fingerprint([shard.path]) == shard.text):
        fix = (
            "if it was changed meanwhile, run again; else put it at the same path on every machine"
        )
        raise ConfigError(f"{shard.path} is missing or different on a worker; {fix}")
    file = load(shard.path, shard.format, *languages)
    if file.keep_anchors:
        file.keep_anchors(shard.anchors)
    return file


def _read(
    shard: Shard, languages: tuple[str, str], context: Context | None
) -> tuple[File | None, list[Segment]]:
    if shard.format == "text" and not shard.is_whole:
        return None, parse_lines(shard.text, shard.first_line, context or "line")
    file = load_shard(shard, languages)
    if file.keyed and shard.work and shard.work.output:
        data, history = shard.work.output
        file = file.keyed.with_output(InMemory.of(shard.path, data), history)
    if shard.format == "text":
        join_contexts(file.segments, context or "line")
    elif context:
        for number, segment in enumerate(file.segments):
            segment.context = 0 if context == "file" else number
    for at, given in shard.work.given.items() if shard.work else ():
        segment = file.segments[at]
        segment.target, segment.msgstrs = Text(given.target), given.msgstrs
        segment.state = "final" if given.is_final else "draft"
    return file, file.segments


def _make_final(segments: list[Segment]) -> Kept:
    """Blocks leave a final segment alone, so each that has a translation, even a draft, is one."""
    kept: Kept = {}
    for at, segment in enumerate(segments):
        if (target := segment.target) is not None:
            kept[at] = segment.state, target.string
            segment.state = "final"
    return kept


def _written(file: File, doc: Document, kept: Kept, work: Work | None) -> TranslatedShard:
    # A block may have returned copies of the file's own segments.
    for own, translated in zip(file.segments, doc.segments, strict=True):
        own.source, own.target, own.state = translated.source, translated.target, translated.state
        own.accelerator, own.problems = translated.accelerator, translated.problems
        own.msgstrs = translated.msgstrs
    for at, (state, string) in kept.items():
        own = file.segments[at]
        own.state = state
        if own.target is None or own.target.string != string:  # a block has ignored the state
            own.target = Text(string)
    new = [at for at in range(len(file.segments)) if at not in kept]
    parts: dict[int, str] = {}
    if work and work.parts is not None and file.layout:
        every = list(file.layout.parts())
        parts = {at: every[at].translated() for at in work.parts}
        texts = (parts.get(at, part.raw) for at, part in enumerate(every))
        data = file.layout.encode("".join(texts)) if work.whole else b""
    else:
        data = file.render()
    summary = _summary([file.segments[at] for at in new])
    if not work:
        summary[0].update(kept=(len(file.segments) - len(new)), skipped=file.skipped)
        return TranslatedShard(data, *summary)
    targets = {at: target_of(file.segments[at]).string for at in new}
    untranslated = {at for at in new if is_untranslated(file.segments[at])}
    return TranslatedShard(data, *summary, targets, untranslated, parts)


def _summary(segments: list[Segment]) -> tuple[dict[str, int], list[tuple[int, list[Problem]]]]:
    problems = [(segment.number, segment.problems) for segment in segments if segment.problems]
    codes = Counter(code for _, found in problems for code in {one.code for one in found})
    translated = len(segments) - codes["memory"] - codes["untranslated"]
    return {"translated": translated, "reused": codes["memory"]}, problems
