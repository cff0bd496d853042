"""`qtleap gazetteer`: build .gaz lists, and see why a phrase was or was not taken for a label."""

import json
from pathlib import Path

import click

from ...core.errors import InputError
from ...core.scenario import Scenario
from .. import options
from ..base import Group, tell


@click.group(cls=Group, epilog='qtleap gazetteer explain -s en -t de -g po/ "Click Save As."')
def command() -> None:
    """Build and inspect gazetteers of interface labels."""


@command.command(epilog="qtleap gazetteer build -s en -t de po/ extra.mo -o editor")
@click.argument("paths", nargs=-1, required=True, type=options.FILE_OR_FOLDER)
@options.source
@options.target
@click.option(
    "-o",
    "--output",
    metavar="PREFIX",
    required=True,
    help="Write PREFIX.en-de.en.gaz and PREFIX.en-de.de.gaz.",
)
@click.option("--gzip", "compress", is_flag=True, help="Compress the two lists.")
def build(
    paths: tuple[str, ...], source_language: str, target_language: str, output: str, compress: bool
) -> None:
    """Write the labels of catalogs, lists or folders, given in order of priority, as .gaz lists."""
    from ...formats.catalogs.gaz import write_gaz
    from ...gazetteer.sources import merge_messages

    rows = merge_messages(map(Path, paths), source_language, target_language)
    if not rows:
        fix = "no message is translated; fuzzy and obsolete ones do not count"
        raise InputError.at(", ".join(paths), None, fix)
    written = write_gaz(output, source_language, target_language, rows, compress)
    tell(f"wrote {len(rows):,} entries to {written[0]} and {written[1]}")


@command.command(epilog='qtleap gazetteer explain -s en -t de -g po/ "Choose File > Save As."')
@click.argument("sentences", nargs=-1)
@options.source
@options.target
@options.scenario
@options.as_json
def explain(
    sentences: tuple[str, ...],
    source_language: str,
    target_language: str,
    scenario: Scenario,
    as_json: bool,
) -> None:
    """Show each match in the sentences, or in standard input, with its score and the reasons."""
    from dataclasses import asdict

    from ...core.files import read_lines
    from ...gazetteer.labels.explain import Explainer

    explainer = Explainer(scenario, source_language, target_language)
    for sentence in sentences or (line for _, line in read_lines("-")):
        explanation = explainer(sentence)
        click.echo(json.dumps(asdict(explanation), ensure_ascii=False) if as_json else explanation)
