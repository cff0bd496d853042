"""Masking a stream of text for an engine, and writing the state file."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ...core.document import Document, Languages, Segment
from ...core.files import open_output
from ...core.scenario import Scenario, Step
from ...formats.lines import Context, parse_lines, read_shards
from ...masking.blocks import Mask
from ...masking.state import Header, encode_records, write_state
from ...masking.styles import find_style
from ...runner.job import Job
from ...runner.shards import map_shards

if TYPE_CHECKING:
    from ...moses.decoder_input import DecoderSettings

# Gives a document's segments, each with its `masked`, and a line for each.
Prepare = Callable[[Document], tuple[list[Segment], list[str]]]


class TextSettings(NamedTuple):
    """How to mask for an engine that reads running text."""

    scenario: Scenario
    style: str | None

    def header(self) -> Header:
        return Header(find_style(self.style or "default").template)


def mask_file(
    path: str,
    output: str | None,
    state: str | None,
    settings: TextSettings | DecoderSettings,
    languages: Languages,
    context: Context,
    jobs: int,
    scenario: Scenario,
) -> None:
    """Write a line for the engine for each line of a file, and its record to the state file.

    The `settings` hold the blocks to run here; the whole `scenario` tells post of its own.
    """
    config = {"settings": settings, "languages": languages, "context": context}
    job = Job(f"{__name__}:masker", config, returns=tuple[bytes, bytes])
    header = settings.header()
    header.languages, header.context, header.scenario = languages, context, _for_post(scenario)
    with ExitStack() as stack:
        out = stack.enter_context(open_output(output))
        records = stack.enter_context(write_state(state, header)) if state else None
        for encoded, lines in map_shards(job, read_shards(path, context), jobs):
            if records:
                # A line's record is on disk before the engine can answer the line.
                records.write(encoded)
                records.flush()
            out.write(lines)
            out.flush()


def masker(
    settings: TextSettings | DecoderSettings, languages: Languages, context: Context
) -> Callable[[tuple[int, str]], tuple[bytes, bytes]]:
    """A function from a shard of text to its state records and its masked lines."""
    prepare = _preparation(settings)
    prepare(Document([], *languages))  # a wrong catalog fails now, even with no input

    def mask(shard: tuple[int, str]) -> tuple[bytes, bytes]:
        number, text = shard
        segments, lines = prepare(Document(parse_lines(text, number, context), *languages))
        return encode_records(segments), "\n".join([*lines, ""]).encode()

    return mask


def _preparation(settings: TextSettings | DecoderSettings) -> Prepare:
    if not isinstance(settings, TextSettings):
        from ...moses.decoder_input import DecoderInput

        return DecoderInput(settings)
    pipeline, mask = settings.scenario.pipeline(), Mask(settings.style or "default")

    def prepare(doc: Document) -> tuple[list[Segment], list[str]]:
        segments = mask.process(pipeline.process(doc)).segments
        return segments, [segment.masked.line for segment in segments if segment.masked]

    return prepare


def _for_post(scenario: Scenario) -> Scenario | None:
    """The scenario as the state file keeps it, if it has blocks after the engine."""
    before, _, after = scenario.split("Translate")
    if not after.steps:
        return None
    # The engine's command is of no use to post, and may hold a key.
    steps = (*before.steps, Step("Translate", {}), *after.steps)
    return replace(scenario, steps=steps).with_absolute_paths()
