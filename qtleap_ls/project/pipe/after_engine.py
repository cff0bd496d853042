"""Running blocks in qtleap-post, on segments that are rebuilt from the state file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import cast

from ...core import kinds
from ...core.block import Block, Pipeline
from ...core.document import Document, Languages, Problem, Segment
from ...core.errors import ConfigError
from ...core.scenario import Scenario, Step
from ...formats.lines import format_lines
from ...masking.rebuild import rebuild_segment
from ...masking.state import FullRecord, Header, Record
from ...masking.styles import find_style

Batches = Iterable[Iterable[tuple[Record, str]]]

_ADDED_BY_MASKING = (kinds.BREAK, kinds.LOOKALIKE)


def run_blocks(
    batches: Batches,
    header: Header,
    steps: Sequence[Step],
    on_problems: Callable[[int, list[Problem]], None],
) -> Iterator[str]:
    """The finished lines for the engine's answers, a context as soon as it is whole."""
    pipeline = _pipeline(header.scenario or Scenario("default", ()), steps)
    languages = _languages(header)
    pipeline.process(Document([], *languages))  # a wrong model fails now, even with no input
    runs = _whole_contexts(batches, header, languages)
    for doc in pipeline.stream(Document(segments, *languages) for segments in runs):
        for segment in doc:
            if segment.problems:
                on_problems(segment.number, segment.problems)
        yield format_lines(doc)


def _pipeline(scenario: Scenario, steps: Sequence[Step]) -> Pipeline:
    """The blocks after the engine, led by those before it whose annotations they require."""
    before, _, after = scenario.split("Translate")
    for step in reversed(steps):
        if step.name in after:
            after = after.configure(step.name, **step.options)
        else:
            after = replace(after, steps=(step, *after.steps))
    blocks = after.blocks()
    for step in reversed(before.steps):
        if not (missing := _missing(blocks)):
            break
        [block] = replace(before, steps=(step,)).blocks()
        if missing.intersection(block.provides):
            blocks.insert(0, _BeforeEngine(block))
    try:
        return Pipeline(blocks, given=["translation"])
    except ConfigError as error:
        raise ConfigError(f"scenario {scenario.name}: {error}") from error


class _BeforeEngine(Block):
    """A block that is run again. As in qtleap-pre, it sees none of the spans that masking adds."""

    def __init__(self, block: Block) -> None:
        self.block, self.requires, self.provides = block, block.requires, block.provides

    def process(self, doc: Document) -> Document:
        added = []
        for text in doc.texts():
            added.append([span for span in text.spans if span.kind in _ADDED_BY_MASKING])
            text.spans = [span for span in text.spans if span.kind not in _ADDED_BY_MASKING]
        doc = Pipeline([self.block], given=self.requires).process(doc)
        for text, spans in zip(doc.texts(), added, strict=True):
            text.add_spans(spans)
        return doc


def _missing(blocks: list[Block]) -> set[str]:
    """The annotations that a block requires and none before it provides."""
    missing: set[str] = set()
    for block in reversed(blocks):
        missing = missing.difference(block.provides).union(block.requires)
    return missing - {"translation"}


def _languages(header: Header) -> Languages:
    """Release 0.2.0 noted them only for Moses."""
    moses = header.settings.get("moses", {})
    return header.languages or Languages(
        moses.get("source_language", "und"), moses.get("target_language", "")
    )


def _whole_contexts(
    batches: Batches, header: Header, languages: Languages
) -> Iterator[list[Segment]]:
    """The segments of each batch, but for those whose context may go on in the next."""
    style, number, context = find_style(header.style), 0, 1
    held: list[Segment] = []
    for batch in batches:
        whole = 0
        for record, answer in batch:
            number += 1
            segment = rebuild_segment(cast(FullRecord, record), answer, style, number, languages)
            segment.context = context
            held.append(segment)
            is_blank = not segment.source.string.strip()
            if header.context == "line" or (header.context == "paragraph" and is_blank):
                whole, context = len(held), number + 1
        if whole:
            yield held[:whole]
            del held[:whole]
    if held:
        yield held
