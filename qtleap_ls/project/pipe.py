"""The two halves of the pipe: masking a stream of text, and restoring an engine's answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from ..core.document import Document, Languages, Problem, Segment
from ..core.errors import ConfigError, InputError
from ..core.files import BOM, MAX_ANSWER_LENGTH, open_output, read_chunks
from ..core.masked import Masked
from ..core.scenario import Scenario
from ..formats.lines import Context, parse_lines, read_shards
from ..masking.blocks import Mask
from ..masking.restore import restore
from ..masking.state import Header, StateReader, encode_records, write_state
from ..masking.styles import find_style
from ..runner.job import Job
from ..runner.shards import map_shards

if TYPE_CHECKING:
    from ..moses.decoder_input import DecoderSettings

# Gives a document's segments, each with its `masked`, and a line for each.
Prepare = Callable[[Document], tuple[list[Segment], list[str]]]


class TextSettings(NamedTuple):
    """How to mask for an engine that reads running text."""

    scenario: Scenario
    style: str | None

    def header(self) -> Header:
        return Header(find_style(self.style or "default").template)


def source_side(scenario: Scenario) -> TextSettings:
    """The blocks of a scenario that come before the engine."""
    before, translate, after = scenario.split("Translate")
    if after.steps:
        names = ", ".join(step.name for step in after.steps)
        raise ConfigError(f"the pipe cannot run {names} after the engine; use qtleap translate")
    return TextSettings(before, translate.options.get("style"))


def mask_file(
    path: str,
    output: str | None,
    state: str | None,
    settings: TextSettings | DecoderSettings,
    languages: Languages,
    context: Context,
    jobs: int,
) -> None:
    """Write a line for the engine for each line of a file, and its record to the state file."""
    config = {"settings": settings, "languages": languages, "context": context}
    job = Job(f"{__name__}:masker", config, returns=tuple[bytes, bytes])
    header = settings.header()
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
        from ..moses.decoder_input import DecoderInput

        return DecoderInput(settings)
    pipeline, mask = settings.scenario.pipeline(), Mask(settings.style or "default")

    def prepare(doc: Document) -> tuple[list[Segment], list[str]]:
        segments = mask.process(pipeline.process(doc)).segments
        return segments, [segment.masked.line for segment in segments if segment.masked]

    return prepare


def restore_file(
    path: str, state: str, on_problems: Callable[[int, list[Problem]], None]
) -> Iterator[str]:
    """The translation for a file of the engine's answers, in pieces of whole lines."""
    chunks = read_chunks(path, MAX_ANSWER_LENGTH)
    # In a pipe, the state file is not ready until the first line arrives.
    first = [chunk.removeprefix(BOM) for chunk in islice(chunks, 1)]
    with open(state, "rb") as records:
        reader = StateReader(records)
        style, decode = find_style(reader.header.style), _moses_decoding(reader.header, state)
        for chunk in chain(first, chunks):
            answers, number = chunk.removesuffix("\n").split("\n"), reader.count
            pieces: list[str] = []
            for record, answer in zip(reader.take(len(answers)), answers, strict=True):
                number += 1
                line = decode(answer, record.masked) if decode else answer
                target, problems = restore(record.masked, line, style, number)
                if problems:
                    on_problems(number, problems)
                pieces += record.bom, target.string, record.ending
            yield "".join(pieces)
        reader.finish()


def _moses_decoding(header: Header, state: str) -> Callable[[str, Masked], str] | None:
    if "moses" not in header.settings:
        return None
    from ..moses.decoder_output import DecoderOutput

    try:
        return msgspec.convert(header.settings["moses"], DecoderOutput).text
    except msgspec.ValidationError as error:
        raise InputError.at(state, 2, "the state is damaged; run qtleap-pre again") from error
