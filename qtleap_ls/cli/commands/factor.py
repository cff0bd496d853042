"""qtleap factor: corpora for factored Moses, and checking them."""

from __future__ import annotations

import shlex
from itertools import islice
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from ...core.errors import ConfigError, InputError
from ...core.scenario import Scenario
from ...formats.lines import Context
from .. import options
from ..base import Command, tell
from ..moses import MosesOptions, moses_options

if TYPE_CHECKING:
    from ...moses.corpus import CorpusSummary
    from ...moses.plan import CorpusPlan, OutputNames
    from ...moses.shards import OutputFormat

_FAULTS_SHOWN = 20
_NOT_IN_RECIPE = {"files", "output", "like", "check", "jobs", "scheduler", "clean"}


@click.command(
    cls=Command,
    epilog="qtleap factor -s en --factors form,lemma,pos,synset text.en\n"
    "qtleap factor -s en -t de --factors form,pos,sense/lemma help.en help.de -o train\n"
    "qtleap factor --like train.recipe tune.en tune.de -o dev\n"
    "qtleap factor --check train.en train.de",
)
@click.argument("files", metavar="[FILE [TARGET_FILE]]", type=options.INPUT, nargs=-1)
@options.language("source", required=False)
@options.language("target", required=False)
@click.option("-o", "--output", type=click.Path(), help="The file, or how several files start.")
@click.option(
    "--format",
    type=click.Choice(["moses", "files", "conllu"]),
    help="Moses's factors (the default), a file for each factor, or CoNLL-U.",
)
@click.option("--check", is_flag=True, help="Only check files that are already factored.")
@moses_options
@click.option("--target-truecase-model", type=options.FILE, help="Truecase the target with this.")
@click.option(
    "--truecase/--no-truecase",
    default=None,
    help="Truecase, training any model that is not given. By default, with two files.",
)
@click.option(
    "--mask/--no-mask",
    default=None,
    help="Write spans as placeholders. By default, with two files or options for blocks.",
)
@click.option(
    "--clean/--no-clean",
    default=None,
    help="Drop empty, long and lopsided pairs. By default, with two files and no --like.",
)
@click.option("--max-length", type=click.IntRange(min=1), default=80, help="In tokens a side.")
@click.option("--max-ratio", type=click.FloatRange(min=1), default=9, help="Of a pair's lengths.")
@options.scenario
@options.context
@options.jobs
@options.scheduler
def command(
    files: tuple[str, ...],
    source_language: str,
    target_language: str,
    output: str | None,
    format: OutputFormat | None,
    check: bool,
    moses: MosesOptions,
    target_truecase_model: str | None,
    truecase: bool | None,
    mask: bool | None,
    clean: bool | None,
    max_length: int,
    max_ratio: float,
    scenario: Scenario,
    context: Context | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Turn text or CoNLL-U, or both sides of a corpus, into data for factored Moses."""
    files = files or ("-",)
    if len(files) > 2 or files.count("-") > 1:
        raise ConfigError("give one file, or the two sides of a corpus")
    if check:
        return _check(files, moses)
    from ...moses.corpus import factor_corpus
    from ...moses.factors import Factors
    from ...moses.plan import CorpusOptions, plan_run
    from ...moses.shards import LengthLimits
    from ...moses.training import width_warning

    if not source_language or (len(files) == 2 and not target_language):
        raise ConfigError("give the language of each file, such as -s en -t de")
    before, translate, _ = scenario.split("Translate")
    sides = [moses.source(source_language, target_language, before, "form,lemma,pos")]
    if len(files) == 2:
        sides.append(moses.target(target_language, source_language, target_truecase_model))
    asked = CorpusOptions(
        output=output,
        target_language=target_language,
        format=format,
        mask=mask,
        truecase=truecase,
        clean=clean,
        limits=LengthLimits(max_length, max_ratio),
        style=translate.options.get("style"),
        context=context,
        has_recipe=bool(moses.like),
    )
    plan = plan_run(sides, asked)
    warning = width_warning(*(Factors(side.factors) for side in sides))
    if warning and plan.settings.format == "moses":
        tell(f"Note: {warning}.")
    _report(factor_corpus(files, plan.settings, plan.outputs, jobs, scheduler), plan.outputs)
    if plan.prefix:
        _prepare_training(plan.prefix, plan)
    return None


def _report(summary: CorpusSummary, outputs: OutputNames) -> None:
    if outputs.lines:
        causes = ", ".join(f"{n:,} {cause}" for cause, n in sorted(summary.dropped.items()))
        kept = f"Kept {summary.kept:,} of {summary.kept + summary.dropped.total():,}"
        tell(f"{kept}, listed in {outputs.lines}" + (f"; dropped {causes}." if causes else "."))


def _prepare_training(prefix: str, plan: CorpusPlan) -> None:
    """Write the options that were given as a recipe, and print the commands for Moses."""
    from ...moses.recipe import write_recipe
    from ...moses.training import training_commands

    ctx, path = click.get_current_context(), f"{prefix}.recipe"
    given = {
        name: value
        for name, value in ctx.params.items()
        if name not in _NOT_IN_RECIPE and ctx.get_parameter_source(name) != ParameterSource.DEFAULT
    }
    paths = [str(p.name) for p in ctx.command.params if isinstance(p.type, click.Path)]
    write_recipe(path, given | plan.recipe_options(), paths)
    tell(f"Prepare tuning, test and decoder input with --like {shlex.quote(path)}")
    if plan.settings.format == "moses":
        click.echo(training_commands(prefix, *plan.settings.sides), nl=False)


def _check(files: tuple[str, ...], moses: MosesOptions) -> None:
    from ...moses.check import check_files, corpus_checks

    checks = corpus_checks(files, (moses.factors, moses.target_factors))
    faults = check_files(checks)
    shown = list(islice(faults, _FAULTS_SHOWN))
    for fault in shown:
        tell(str(fault))
    if count := len(shown) + sum(1 for _ in faults):
        listed = f"; the first {len(shown)} are above" if count > len(shown) else ""
        raise InputError(f"found {count:,} fault{'s' * (count > 1)}{listed}")
    for done in checks:
        tell(f"{done.name}: no faults (lines: {done.lines:,}; factors: {done.width})")
