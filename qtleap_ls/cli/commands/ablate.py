"""qtleap ablate: what each block gains on the user's own engine and test set."""

import os
from collections import defaultdict

import click

from ...core.scenario import Scenario
from ...core.text import Text
from ...evaluation.ablation import BASELINE, FULL, ablate
from ...evaluation.metrics import evaluate
from ...formats.lines import Context, read_documents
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
    context: Context | None,
    metrics: tuple[str, ...],
    html: str | None,
    as_json: bool,
) -> None:
    """Compare the engine alone, each block alone, and all blocks together."""
    references = scores.read_columns(source, *refs)[1:]
    docs = read_documents(source, source_language, target_language, context or "line")
    sources: list[Text] = []
    lines: dict[str, list[str]] = defaultdict(list)
    shown: dict[str, list[Text]] = defaultdict(list)
    with reporting(os.devnull, strict=False) as log:
        for systems in ablate(docs, scenario):
            for segment in systems[FULL]:
                log.add(segment.number, segment.problems)
            sources += systems[FULL].texts()
            for name, doc in systems.items():
                lines[name] += doc.translations
                if html and name in (BASELINE, FULL):
                    shown[name] += doc.texts("target")
    chosen = metrics or ("BLEU", "chrF", "terms", "spans")
    results = evaluate(lines, references, sources, target_language, chosen)
    scores.show(results, shown, references[0], sources, html, as_json, gains=True)
