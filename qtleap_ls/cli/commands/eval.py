"""qtleap eval: score translations against a reference."""

import click

from ...core.errors import ConfigError
from ...core.scenario import Scenario
from ...core.text import Text
from ...evaluation.metrics import METRICS, evaluate
from ...evaluation.spans import with_spans
from .. import options, scores
from ..base import Command


@click.command(cls=Command, epilog="qtleap eval --ref reference.de engine.de ours.de")
@click.argument("hypotheses", metavar="HYP...", type=options.INPUT, nargs=-1, required=True)
@scores.ref
@click.option(
    "--input",
    "source",
    type=options.FILE,
    help="The text that was translated. With -s and -t, it adds span survival and term accuracy.",
)
@options.language("source", required=False)
@options.language("target", required=False)
@options.scenario
@scores.metric
@scores.html
@options.as_json
def command(
    hypotheses: tuple[str, ...],
    refs: tuple[str, ...],
    source: str | None,
    source_language: str,
    target_language: str,
    scenario: Scenario,
    metrics: tuple[str, ...],
    html: str | None,
    as_json: bool,
) -> None:
    """Score translations, and test each against the first."""
    has_glossary = any(step.name == "Glossary" and step.options for step in scenario.steps)
    needs_source = source or has_glossary or {"terms", "spans"} & set(metrics)
    if needs_source and not (source and source_language and target_language):
        raise ConfigError("term accuracy and span survival need --input, -s and -t")
    files = scores.read_columns(*refs, *hypotheses, *filter(None, [source]))
    references = files[: len(refs)]
    systems: dict[str, list[str]] = {}
    for path, lines in zip(hypotheses, files[len(refs) :], strict=False):
        systems[f"{path} ({len(systems) + 1})" if path in systems else path] = lines
    sources = []
    if source:
        sources = with_spans(files[-1], scenario, source_language, target_language)
    results = evaluate(systems, references, sources, target_language, metrics or METRICS)
    if absent := [name for name in metrics if name not in results[hypotheses[0]]]:
        raise ConfigError(f"{source} has no {absent[0]} to count; see --glossary and --scenario")
    texts = {name: list(map(Text, lines)) for name, lines in systems.items() if html}
    scores.show(results, texts, references[0], sources, html, as_json)
