"""qtleap translate: the whole job on text, a localisation file, or a folder of them."""

import click

from ...core.progress import track
from ...core.scenario import Scenario
from ...formats.documents import FORMATS
from ...formats.lines import Context
from ...project.outputs import Outputs, copy_other_files
from ...project.plan import plan_run
from ...project.shards import translate_files
from ...translate.resuming import begin_run, end_run
from ...translate.settings import configure
from .. import options
from ..base import Command, tell
from ..report import reporting


@click.command(
    cls=Command,
    fills_in_place=True,
    epilog="qtleap translate -s en -t de -g po/ --engine hf:google-t5/t5-small guide.md -o de.md",
)
@click.argument(
    "source", metavar="[IN]", type=click.Path(exists=True, allow_dash=True), default="-"
)
@options.source
@options.target
@options.output
@options.scenario_with_engine
@options.memory
@click.option(
    "--format",
    metavar="FORMAT",
    type=str.lower,
    help=f"text, {', '.join(FORMATS)}, or a plugin's; by default IN's extension tells.",
)
@options.context
@options.report
@options.strict
@options.jobs
@options.scheduler
def command(
    source: str,
    source_language: str,
    target_language: str,
    output: str | None,
    scenario: Scenario,
    memory: tuple[str, ...],
    format: str | None,
    context: Context | None,
    report: str | None,
    strict: bool,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Translate text, PO, XLIFF, Markdown or HTML, or a folder of them into the folder of -o."""
    languages = source_language, target_language
    scenario = configure(scenario, memory=memory)
    plan = plan_run(source, output, format, languages)
    # A cluster resumes by its shards, and standard input is known only by its text.
    if not scheduler and (source != "-" or jobs > 1):
        scenario = begin_run(scenario, source, output, languages)
    shards = translate_files(plan.formats, scenario, languages, context, jobs, scheduler)
    with Outputs(plan, output) as outputs, reporting(report, strict) as log:
        outputs.write(track(shards, "segments translated", lambda shard: shard.segments), log.add)
    if plan.others:
        copy_other_files(plan)
        fate = "copied, where they were missing" if plan.is_manual else "skipped"
        tell(f"files in other formats ({len(plan.others):,}) were {fate}")
    log.fail_if_untranslated()
    end_run(scenario)
