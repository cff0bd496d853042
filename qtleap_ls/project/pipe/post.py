"""Restoring an engine's answers from the state file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

import msgspec

from ...core.document import Problem
from ...core.errors import InputError
from ...core.files import BOM, MAX_ANSWER_LENGTH, read_chunks
from ...core.scenario import Step
from ...masking.restore import restore
from ...masking.state import Record, StateReader
from ...masking.styles import find_style

OnProblems = Callable[[int, list[Problem]], None]


def restore_file(
    path: str, state: str, on_problems: OnProblems, steps: Sequence[Step] = ()
) -> Iterator[str]:
    """The translation for a file of the engine's answers, in pieces of whole lines.

    The `steps` run first after restoring, and then those that the state's scenario has after the
    engine. A step that is among those sets its options there, and does not run twice.
    """
    chunks = read_chunks(path, MAX_ANSWER_LENGTH)
    # In a pipe, the state file is not ready until the first line arrives.
    first = [chunk.removeprefix(BOM) for chunk in islice(chunks, 1)]
    with open(state, "rb") as file:
        reader = StateReader(file)
        header = reader.header
        if steps or header.scenario:
            from .after_engine import run_blocks

            batches = _answers(chain(first, chunks), reader, state, in_full=True)
            yield from run_blocks(batches, header, steps, on_problems)
            return
        style, number = find_style(header.style), 0
        for batch in _answers(chain(first, chunks), reader, state):
            pieces: list[str] = []
            for record, answer in batch:
                number += 1
                target, problems = restore(record.masked, answer, style, number)
                if problems:
                    on_problems(number, problems)
                pieces += record.bom, target.string, record.ending
            yield "".join(pieces)


def _answers(
    chunks: Iterable[str], reader: StateReader, state: str, in_full: bool = False
) -> Iterator[Iterable[tuple[Record, str]]]:
    """Each chunk's lines as running text, with their records."""
    moses = None
    if "moses" in reader.header.settings:
        from ...moses.decoder_output import DecoderOutput

        try:
            moses = msgspec.convert(reader.header.settings["moses"], DecoderOutput)
        except msgspec.ValidationError as error:
            raise InputError.at(state, 2, "the state is damaged; run qtleap-pre again") from error
    for chunk in chunks:
        answers = chunk.removesuffix("\n").split("\n")
        pairs = zip(reader.take(len(answers), in_full), answers, strict=True)
        yield ((r, moses.text(answer, r.masked)) for r, answer in pairs) if moses else pairs
    reader.finish()
