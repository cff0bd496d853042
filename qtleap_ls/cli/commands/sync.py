"""qtleap sync: bring every translation that qtleap.toml names up to date."""

import os
from contextlib import chdir
from functools import partial

import click

from ...core.errors import check_choice
from ...project.config import Project
from ...project.plan import refuse_inputs
from ...project.run import Run
from ...project.waiting import one_run_at_a_time
from .. import options, updates
from ..base import Command
from ..report import reporting


@click.command(cls=Command, epilog="qtleap sync\nqtleap sync --check")
@click.option(
    "--config",
    type=options.FILE,
    help="The project's file; by default qtleap.toml, in this folder or above it.",
)
@click.option(
    "-t", "--target", "targets", metavar="LANG", multiple=True, help="Only this one of its targets."
)
@click.option("--check", is_flag=True, help="Write nothing; fail if anything is out of date.")
@updates.update_options
@options.report
@options.jobs
@options.scheduler
def command(
    config: str | None,
    targets: tuple[str, ...],
    check: bool,
    adopt: bool,
    overwrite: bool,
    dry_run: bool,
    report: str | None,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Bring every translation that qtleap.toml names up to date, and keep people's corrections."""
    project, mode = Project.load(config), updates.mode_of(adopt, overwrite)
    updates.check_report(report)
    report = report and os.path.abspath(report)
    chosen = [check_choice("target", one, project.targets) for one in targets or project.targets]
    updated = [] if check or dry_run else project.outputs(chosen)
    with chdir(project.folder), one_run_at_a_time(updated):
        runs = {}
        for target in chosen:
            plan, settings = project.plan(target), project.settings(target)
            runs[target] = Run(plan, settings, mode)
            refuse_inputs([report or ""], [project.path, *plan.paths()], settings.scenario)
        if dry_run:
            for target, run in runs.items():
                click.echo(updates.estimate(target, run.estimate()))
                updates.tell_left_out(run)
        if check:
            _check(runs)
        if check or dry_run:
            return
        with reporting(report, strict=False) as log:
            for target, run in runs.items():
                if project.shares_outputs:  # the last language has changed them
                    run = Run(project.plan(target), project.settings(target), mode)
                run.translate(jobs, scheduler, partial(log.add, language=target))
                run.save()
                updates.tell_details(run, bool(report))
                click.echo(updates.summary(target, run.counts))
        log.fail_if_untranslated()


def _check(runs: dict[str, Run]) -> None:
    outdated = {target: run.outdated() for target, run in runs.items()}
    for target, paths in outdated.items():
        click.echo(
            f"{target}: " + (f"out of date: {updates.names(paths)}" if paths else "up to date")
        )
    if any(outdated.values()):
        raise click.ClickException("some translations are out of date; run qtleap sync")
