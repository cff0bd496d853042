"""qtleap factor: corpora for factored Moses, and checking them."""

from __future__ import annotations

import shlex
from itertools import islice
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from ...core.errors import ConfigError, InputError
from ...core.files import extension
from ...core.scenario import Scenario
from ...formats.lines import Context
from .. import options
from ..base import Command, tell
from ..moses import MosesOptions, moses_options

if TYPE_CHECKING:
    from ...moses.corpus import Outputs, Summary
    from ...moses.shards import Format, Settings

_FAULTS_SHOWN = 20
_OF_ONE_RUN = {"files", "output", "like", "check", "jobs", "scheduler", "clean"}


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
    format: Format | None,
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
    from ...moses.corpus import factor_corpus, name_outputs
    from ...moses.factors import Factors
    from ...moses.shards import Limits, Settings
    from ...moses.training import width_warning

    both = len(files) == 2
    if not source_language or (both and not target_language):
        raise ConfigError("give the language of each file, such as -s en -t de")
    output = None if output == "-" else output
    format = format or ("conllu" if extension(output or "") == ".conllu" else "moses")
    before, translate, _ = scenario.split("Translate")
    is_default = before == Scenario.load().split("Translate")[0]
    mask = (both or not is_default) if mask is None else mask
    if is_default and not mask:
        before = Scenario("none", ())  # it would only find spans
    sides = [moses.source(source_language, target_language, before, "form,lemma,pos")]
    if both:
        sides.append(moses.target(target_language, source_language, target_truecase_model))
    if truecase is False or format == "conllu":  # CoNLL-U's forms must match its text
        sides, truecase = [side._replace(casing=None) for side in sides], False
    is_training = both and not moses.like
    settings = Settings(
        sides,
        target_language,
        format,
        mask=mask,
        style=translate.options.get("style"),
        limits=Limits(max_length, max_ratio) if (is_training if clean is None else clean) else None,
        context=context,
    )
    outputs = name_outputs(output, settings, is_training if truecase is None else truecase)
    if moses.like:
        outputs.multiwords = None  # the record is of training
    if format == "moses" and (warning := width_warning(*(Factors(s.factors) for s in sides))):
        tell(f"Note: {warning}.")
    summary = factor_corpus(files, settings, outputs, jobs, scheduler)
    _report(summary, outputs)
    if is_training and output:
        _prepare_training(output, settings, outputs)
    return None


def _report(summary: Summary, outputs: Outputs) -> None:
    if outputs.lines:
        causes = ", ".join(f"{n:,} {cause}" for cause, n in sorted(summary.dropped.items()))
        kept = f"Kept {summary.kept:,} of {summary.kept + summary.dropped.total():,}"
        tell(f"{kept}, listed in {outputs.lines}" + (f"; dropped {causes}." if causes else "."))


def _prepare_training(output: str, settings: Settings, outputs: Outputs) -> None:
    """Write the recipe, and print the options for Moses."""
    from ...moses.corpus import split_prefix
    from ...moses.recipe import write_recipe
    from ...moses.training import training_commands

    prefix, _ = split_prefix(output)
    ctx, path = click.get_current_context(), f"{prefix}.recipe"
    given = {
        name: value
        for name, value in ctx.params.items()
        if name not in _OF_ONE_RUN and ctx.get_parameter_source(name) != ParameterSource.DEFAULT
    }
    given |= {"factors": settings.sides[0].factors, "mask": settings.mask}
    for side, name in outputs.casing.items():
        given[("truecase_model", "target_truecase_model")[side]] = name
    if outputs.multiwords:
        given["multiwords"] = [outputs.multiwords]
    paths = [str(p.name) for p in ctx.command.params if isinstance(p.type, click.Path)]
    write_recipe(path, dict(sorted(given.items())), paths)
    tell(f"Prepare tuning, test and decoder input with --like {shlex.quote(path)}")
    if settings.format == "moses":
        click.echo(training_commands(prefix, *settings.sides), nl=False)


def _check(files: tuple[str, ...], moses: MosesOptions) -> None:
    from ...moses.check import Check, check_files
    from ...moses.factors import Factors

    listings = moses.factors, moses.target_factors
    checks = [
        Check(file, len(Factors(listing)) if listing else 0, allow_empty=len(files) == 1)
        for file, listing in zip(files, listings, strict=False)
    ]
    faults = check_files(checks)
    shown = list(islice(faults, _FAULTS_SHOWN))
    for fault in shown:
        tell(str(fault))
    if count := len(shown) + sum(1 for _ in faults):
        listed = f"; the first {len(shown)} are above" if count > len(shown) else ""
        raise InputError(f"found {count:,} fault{'s' * (count > 1)}{listed}")
    for done in checks:
        tell(f"{done.name}: no faults (lines: {done.lines:,}; factors: {done.width})")
