"""qtleap ablate: what each block gains on the user's own engine and test set."""

import os

import click

from ...core.scenario import Scenario
from ...evaluation.ablation import ablate
from ...evaluation.metrics import evaluate
from ...formats.lines import Context, read_documents
from ...translate.settings import configure
from .. import options, scores
from ..base import Command
from ..report import reporting


@click.command(
    cls=Command,
    epilog="qtleap ablate -s en -t de -g po/ --engine ./engine.sh --ref test.de test.en",
)
@click.argument("source", type=options.FILE)
@scores.ref
@options.source
@options.target
@options.scenario_with_engine
@options.post_edit
@options.context
@scores.metric
@scores.html
@options.as_json
def command(
    source: str,
    refs: tuple[str, ...],
    source_language: str,
    target_language: str,
    scenario: Scenario,
    post_edit: str | None,
    context: Context | None,
    metrics: tuple[str, ...],
    html: str | None,
    as_json: bool,
) -> None:
    """Compare the engine alone, each block alone, and all blocks together."""
    references = scores.read_columns(source, *refs)[1:]
    docs = read_documents(source, source_language, target_language, context or "line")
    with reporting(os.devnull, strict=False) as log:
        outputs = ablate(docs, configure(scenario, post_edit=post_edit), log.add)
    chosen = metrics or ("BLEU", "chrF", "terms", "spans")
    results = evaluate(outputs.lines, references, outputs.sources, target_language, chosen)
    scores.show(results, outputs.texts, references[0], outputs.sources, html, as_json, gains=True)
