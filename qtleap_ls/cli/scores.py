"""What `qtleap eval` and `qtleap ablate` share: their options, their files and their output."""

from collections.abc import Mapping, Sequence

import click
import msgspec

from ..core.errors import InputError
from ..core.files import open_output
from ..core.text import Text
from ..evaluation.metrics import METRICS, Scores
from ..evaluation.table import score_rows, signatures
from ..formats.corpora.alignments import read_parallel
from . import options
from .tables import print_table

ref = click.option(
    "--ref",
    "refs",
    type=options.FILE,
    multiple=True,
    required=True,
    help="The reference translation, a line for a line. Repeat it for several.",
)
metric = click.option(
    "-m",
    "--metric",
    "metrics",
    type=click.Choice(METRICS, case_sensitive=False),
    multiple=True,
    help="Compute this metric alone. Repeat it for several.",
)
html = click.option(
    "--html",
    type=click.Path(dir_okay=False),
    help="Also write a page with a chart, and the most improved and most harmed lines.",
)


def read_columns(*paths: str) -> list[list[str]]:
    """The lines of each file; the files must match line for line."""
    columns = [list(column) for column in zip(*read_parallel(*paths), strict=True)]
    if not columns:
        raise InputError.at(paths[0], None, "is empty, so there is nothing to score")
    return columns


def show(
    scores: Scores,
    systems: Mapping[str, Sequence[Text]],
    reference: Sequence[str],
    sources: Sequence[Text],
    page: str | None,
    as_json: bool,
    gains: bool = False,
) -> None:
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(scores)))
    else:
        print_table(score_rows(scores, gains))
        click.echo("\n".join(["", *signatures(scores)]))
    if page:
        from ..evaluation.page import report_page

        with open_output(page) as out:
            out.write(report_page(scores, systems, reference, sources, gains))
