"""What a post-editor learns from: people's translations, each beside the engine's draft."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from ...core import kinds
from ...core.block import Block, Pipeline
from ...core.document import Document, Languages, Segment
from ...core.errors import ConfigError, InputError
from ...core.files import StrPath, as_paths, read_lines
from ...core.find import find_spans
from ...core.progress import track
from ...core.scenario import Scenario
from ...core.text import Text
from ...formats.documents import is_untranslated
from ...masking.pieces import blanked
from ...translate.memory_files import read_memory

MIN_PAIRS = 50
MAX_CHARACTERS = 5_000  # a longer pair could not be aligned, and is not worth paying for
_BATCH = 1000
_LEAST_WORDS = 5  # that must be left beside the labels of a source


class Pair(NamedTuple):
    """A segment with no target yet, and a person's translation of it."""

    segment: Segment
    reference: Text
    file: Path
    is_memory: bool  # or else it is from a gazetteer


class Triplet(NamedTuple):
    source: Text
    draft: Text
    reference: Text


def read_pairs(
    scenario: Scenario, memory: Sequence[StrPath], languages: Languages, sample: int | None
) -> list[Pair]:
    """The distinct pairs of the memories and the gazetteers. A sample takes the memories' first."""
    memory = [*memory, *_paths(scenario, "Memory")]
    if not memory and not _paths(scenario, "Gazetteer"):
        raise ConfigError("give the translations to learn from, with --memory or -g")
    distinct: dict[tuple[str, str], Pair] = {}
    for paths in memory, _paths(scenario, "Gazetteer"):
        for file, segment in track(read_memory(paths, *languages), "translations read"):
            source, reference = segment.source, segment.target
            if reference and max(len(source.string), len(reference.string)) <= MAX_CHARACTERS:
                segment.target, segment.state = None, "new"
                pair = Pair(segment, reference, file, paths is memory)
                distinct.setdefault((source.string, reference.string), pair)
    pairs = list(distinct.values())
    order = Random(0).sample(range(len(pairs)), len(pairs))
    chosen = sorted(order, key=lambda at: not pairs[at].is_memory)[:sample]
    if len(chosen) < MIN_PAIRS:
        needed = f"learning takes at least {MIN_PAIRS}, and gains much only with thousands"
        raise InputError(f"there are only {len(chosen)} distinct translations; {needed}")
    return [pairs[at] for at in sorted(chosen)]


def source_lines(pairs: Iterable[Pair]) -> Iterator[str]:
    return (" ".join(pair.segment.source.string.split()) for pair in pairs)


def with_engine(pairs: list[Pair], scenario: Scenario, languages: Languages) -> list[Triplet]:
    """Run the scenario as far as its engine. What the engine refuses is left out."""
    before, translate, _ = scenario.split("Translate")
    engine = replace(scenario, steps=(translate,)).blocks() if "Translate" in scenario else []
    segments = _run(Pipeline([*_source_blocks(before), *engine]), pairs, languages)
    return [
        _triplet(segment.source, segment.target, pair.reference, languages)
        for segment, pair in zip(segments, pairs, strict=True)
        if segment.target and not is_untranslated(segment)
    ]


def with_output(
    pairs: list[Pair], path: StrPath, scenario: Scenario, languages: Languages
) -> list[Triplet]:
    """The drafts are in a file: a line for each of `source_lines`, or of the memory's own file."""
    lines = _lines(path)
    if len(lines) != len(pairs):
        own = [pair for pair in pairs if pair.is_memory]
        files = {pair.file for pair in own}
        if len(files) != 1 or len(_lines(*files)) != len(lines):
            counts = f"has {len(lines):,} lines for {len(pairs):,} sources"
            raise InputError.at(path, None, f"{counts}; translate those of --write-sources")
        pairs, lines = own, [lines[pair.segment.number - 1] for pair in own]
    segments = _run(Pipeline(_source_blocks(scenario.split("Translate")[0])), pairs, languages)
    triplets = []
    for segment, line, pair in zip(segments, lines, pairs, strict=True):
        source, draft = segment.source, Text(line)
        draft.spans = find_spans(source, draft, language=languages.target)
        kept = {id(span.origin) for span in draft.spans}
        source.spans = [span for span in source.spans if id(span) in kept]
        triplets.append(_triplet(source, draft, pair.reference, languages))
    return triplets


def _lines(path: StrPath) -> list[str]:
    """Without the blank ones at the end, which editors add and remove."""
    return "\n".join(line for _, line in read_lines(path)).rstrip().split("\n")


class _DropWholeLabels(Block):
    """Leave to the engine a source that is little but labels, or there is nothing to learn."""

    def process(self, doc: Document) -> Document:
        for text in doc.texts():
            if len(blanked(text, " ").split()) < _LEAST_WORDS:
                text.spans = [span for span in text.spans if span.kind != kinds.LABEL]
        return doc


def _source_blocks(scenario: Scenario) -> list[Block]:
    """Neither a memory nor a gazetteer may answer a source with the very translation to learn."""
    steps = tuple(step for step in scenario.steps if step.name != "Memory")
    blocks = replace(scenario, steps=steps).configure("Gazetteer", whole_segments=False).blocks()
    return [*blocks, _DropWholeLabels()]


def _run(pipeline: Pipeline, pairs: list[Pair], languages: Languages) -> Iterator[Segment]:
    segments = [pair.segment for pair in pairs]
    docs = (Document(segments[at : at + _BATCH], *languages) for at in range(0, len(pairs), _BATCH))
    done = (segment for doc in pipeline.stream(docs) for segment in doc)
    return track(done, "segments translated", total=len(pairs))


def _triplet(source: Text, draft: Text, reference: Text, languages: Languages) -> Triplet:
    reference.add_spans(find_spans(source, reference, language=languages.target, any_wording=True))
    return Triplet(source, draft, reference)


def _paths(scenario: Scenario, block: str) -> list[Path]:
    steps = (step for step in scenario.steps if step.name == block)
    return [path for step in steps for path in as_paths(step.options.get("paths", ()))]
