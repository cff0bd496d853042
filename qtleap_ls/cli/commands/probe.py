"""qtleap probe: which style of placeholder suits an engine."""

import click
import msgspec

from ...core.errors import EngineError
from ...core.scenario import Scenario
from ...evaluation.probe import probe, sample_text
from ...formats.lines import read_documents
from ...masking.styles import STYLES
from .. import options
from ..base import Command
from ..tables import print_table


@click.command(cls=Command, epilog="qtleap probe -s en -t de --engine ./engine.sh")
@click.argument("file", type=options.INPUT, required=False)
@options.language("source", required=False)
@options.language("target", required=False)
@options.scenario_with_engine
@options.as_json
def command(
    file: str | None, source_language: str, target_language: str, scenario: Scenario, as_json: bool
) -> None:
    """Measure how each style of placeholder survives an engine, on FILE or on sample sentences.

    The source language is English unless you say otherwise. A template given with --style is
    measured too.
    """
    source_language = source_language or "en"
    docs = read_documents(file or sample_text(source_language), source_language, target_language)
    own = scenario.split("Translate")[1].options.get("style", "default")
    results = probe(docs, scenario, dict.fromkeys([*STYLES, own]))
    if not results[0].recognised:
        raise EngineError("no style of placeholder came back; check that the engine translates")
    if as_json:
        report = {"best": results[0].style, "styles": results}
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
        return
    rows = [[r.style, r.template, f"{r.intact:.1%}", f"{r.recognised:.1%}"] for r in results]
    print_table([["style", "template", "intact", "recognised"], *rows], text_columns=2)
    click.echo(f"\nbest of {results[0].placeholders:,} placeholders: --style {results[0].style}")
