"""qtleap-pre: text in, text with placeholders out."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ..core.document import Languages
from ..core.scenario import Scenario
from ..formats.lines import Context
from ..project.pipe.pre import TextSettings, mask_file
from . import options
from .base import Command
from .moses import MosesOptions, moses_options

if TYPE_CHECKING:
    from ..moses.decoder_input import SpanMode


@click.command(
    cls=Command,
    epilog="qtleap-pre -s en -t de -g po/ --state run.state < in.txt | ENGINE |\n"
    "  qtleap-post --state run.state > out.txt",
)
@click.argument("file", type=options.INPUT, default="-")
@options.source
@options.target
@options.scenario
@options.state
@options.output
@options.context
@options.jobs
@moses_options
@click.option(
    "--spans",
    type=click.Choice(["placeholders", "xml", "ne"]),
    help="For Moses: write spans as placeholders, as XML input, or as XML with <ne> tags.",
)
def command(
    file: str,
    source_language: str,
    target_language: str,
    scenario: Scenario,
    state: str | None,
    output: str | None,
    context: Context | None,
    jobs: int,
    moses: MosesOptions,
    spans: SpanMode | None,
) -> None:
    """Hide what an engine must not translate, and note it in the state file for qtleap-post.

    With --like, --factors, --spans, --truecase-model or --multiwords, it writes Moses tokens.
    """
    if file != "-":
        from ..formats.structured import refuse_as_lines

        refuse_as_lines(file)
    before, translate, _ = scenario.split("Translate")
    style = translate.options.get("style")
    settings: TextSettings | DecoderSettings
    if spans or moses.ask_for_tokens():
        from ..moses.decoder_input import DecoderSettings

        source = moses.source(source_language, target_language, before, "form")
        target = moses.target(target_language, source_language)
        settings = DecoderSettings(source, target, spans or "placeholders", style)
    else:
        settings = TextSettings(moses.configure(before), style)
    languages = Languages(source_language, target_language)
    mask_file(
        file, output, state, settings, languages, context or "line", jobs, moses.configure(scenario)
    )
