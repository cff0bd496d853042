"""qtleap translate: the whole job on text, a localisation file, or a folder of them."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from io import BufferedIOBase
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import click

from ...core.files import atomic_path, open_output
from ...core.progress import track
from ...core.scenario import Scenario
from ...formats.documents import FORMATS, format_of
from ...formats.lines import Context
from ...project.folders import Plan, plan_folder
from ...project.shards import Piece, translate_files
from .. import options
from ..base import Command, tell
from ..report import Report, reporting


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
@click.option(
    "--format",
    type=click.Choice(["text", *FORMATS], case_sensitive=False),
    help="What IN holds; by default its extension tells.",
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
    format: str | None,
    context: Context | None,
    report: str | None,
    strict: bool,
    jobs: int,
    scheduler: str | None,
) -> None:
    """Translate text, PO, XLIFF, Markdown or HTML, or a folder of them into the folder of -o."""
    languages = source_language, target_language
    is_folder = source != "-" and Path(source).is_dir()
    plan = plan_folder(Path(source), output, format, languages) if is_folder else None
    formats = plan.formats if plan else {source: format or format_of(source) or "text"}
    pieces = translate_files(formats, scenario, languages, context, jobs, scheduler)
    pieces = track(pieces, "segments translated", lambda piece: piece.segments)
    # No file takes its name until all are done: a shifted line may only show at the very end.
    with ExitStack() as outputs, reporting(report, strict) as log:
        for path, run in groupby(pieces, attrgetter("path")):
            if plan:
                plan.destinations[path].parent.mkdir(parents=True, exist_ok=True)
                with open_output(
                    outputs.enter_context(atomic_path(plan.destinations[path]))
                ) as out:
                    _write(run, out, log, path)
            else:
                _write(run, outputs.enter_context(open_output(output)), log)
    if plan and plan.others:
        _copy_or_skip(plan)


def _write(pieces: Iterable[Piece], out: BufferedIOBase, log: Report, name: str = "") -> None:
    for piece in pieces:
        for line, problems in piece.problems:
            log.add(line, problems, name)
        out.write(piece.data)
        out.flush()


def _copy_or_skip(plan: Plan) -> None:
    for path, destination in plan.others.items():
        # One that is there may have been localised by hand, as screenshots are.
        if plan.is_manual and not destination.exists():
            destination.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(destination) as temporary:
                shutil.copyfile(path, temporary)
    fate = "copied, where they were missing" if plan.is_manual else "skipped"
    tell(f"files in other formats ({len(plan.others):,}) were {fate}")
