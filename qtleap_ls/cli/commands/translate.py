"""qtleap translate: the whole job on text, a localisation file, or a folder of them."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from ...core.document import Languages
from ...core.errors import ConfigError
from ...core.files import open_output
from ...core.languages import language_code
from ...core.scenario import Scenario
from ...formats.documents import FORMATS
from ...formats.lines import Context
from ...project.plan import LANG, Plan, format_for, is_update, refuse_inputs
from ...project.run import Run
from ...project.shards import Settings, count_requests, shards_of
from ...project.stream import translate_stream
from ...project.waiting import one_run_at_a_time
from ...translate.resuming import begin_run, end_run
from ...translate.settings import configure
from .. import options, updates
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
@options.targets
@options.output
@options.scenario_with_engine
@options.memory
@options.post_edit
@click.option(
    "--format",
    metavar="FORMAT",
    type=str.lower,
    help=f"text, {', '.join(FORMATS)}, or a plugin's; by default IN's extension tells.",
)
@options.context
@updates.update_options
@options.report
@options.strict
@options.jobs
@options.scheduler
def command(
    source: str,
    source_language: str,
    targets: tuple[str, ...],
    output: str | None,
    scenario: Scenario,
    memory: tuple[str, ...],
    post_edit: str | None,
    format: str | None,
    context: Context | None,
    adopt: bool,
    overwrite: bool,
    dry_run: bool,
    report: str | None,
    strict: bool,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Translate text, a catalog, Markdown or HTML, or a folder of them into the folder of -o.

    An output that exists is updated, and keeps people's corrections. Only a single text file is
    simply replaced.
    """
    scenario = configure(scenario, memory=memory, post_edit=post_edit)
    mode = updates.mode_of(adopt, overwrite)
    updates.check_report(report)
    outputs = {code: output and output.replace(LANG, code) for code in targets}
    if len(set(outputs.values())) < len(outputs) or (len(outputs) > 1 and source == "-"):
        raise ConfigError(f"with several -t, give a file or a folder, and an -o that has {LANG}")
    settings = {
        code: Settings(scenario, (source_language, language_code(code)), context)
        for code in outputs
    }
    updated = [path for path in outputs.values() if path and is_update(source, path, format)]
    if not dry_run:
        click.get_current_context().with_resource(one_run_at_a_time(updated))
    runs = {}
    for code, path in outputs.items():
        if is_update(source, path, format):
            plan = Plan(Languages(*settings[code].languages))
            plan.add(source, path, format, [Path(p) for p in outputs.values() if p])
            runs[code] = Run(plan, settings[code], mode)
            refuse_inputs([report or ""], plan.paths(), scenario)
        else:
            refuse_inputs([path or "", report or ""], [source], scenario)
    format = format if (found := format_for(source, format)) == "text" else found
    if dry_run:
        for code in outputs:
            shards = shards_of(source, format, context)
            counts = (
                runs[code].estimate() if code in runs else count_requests(shards, settings[code])
            )
            click.echo(updates.estimate(code, counts))
        for planned in runs.values():
            updates.tell_left_out(planned)
        return

    streamed = []
    with ExitStack() as files, reporting(report, strict) as log:
        for code, path in outputs.items():
            add = partial(log.add, language=code if len(outputs) > 1 else "")
            if run := runs.get(code):
                run.translate(jobs, scheduler, add)
                continue
            own = settings[code]
            # A cluster resumes by its shards, and standard input is known only by its text.
            if not scheduler and (source != "-" or jobs > 1):
                own = own._replace(scenario=begin_run(scenario, source, path, own.languages))
            if path and path != output:
                Path(path).parent.mkdir(parents=True, exist_ok=True)
            out = files.enter_context(open_output(path))
            counts = translate_stream(source, format, out, own, jobs, scheduler, add)
            if counts["kept"] or counts["skipped"]:
                tell(updates.summary(code, counts))
            streamed.append(own.scenario)
    for code, run in runs.items():
        run.save()
        updates.tell_details(run, bool(report))
        if run.counts["kept"] or run.counts["reused"] or run.counts["skipped"]:
            tell(updates.summary(code, run.counts))
    log.fail_if_untranslated()
    for ended in streamed:
        end_run(ended)
