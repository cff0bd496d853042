"""What `translate` and `sync` share: running updates, and telling what they did."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from ..core.errors import ConfigError
from ..core.files import lock_path, open_bytes
from ..formats.documents import format_of
from ..project.run import Run
from ..project.updates.base import Mode
from .base import tell
from .options import Function

_MOST_NOTICES = 10
_MOST_NAMES = 20
_REPORT_START = re.compile(rb'\s*(\Z|\{"(language|file|line)":)')

_OPTIONS = (
    click.option(
        "--adopt",
        is_flag=True,
        help="Take a page that has no lock file for a translation of its source as that is now.",
    ),
    click.option(
        "--overwrite", is_flag=True, help="Translate everything anew, and replace the outputs."
    ),
    click.option(
        "--dry-run", is_flag=True, help="Write nothing; count what would go to the engine."
    ),
)


def update_options(function: Function) -> Function:
    for option in reversed(_OPTIONS):
        function = option(function)
    return function


def mode_of(adopt: bool, overwrite: bool) -> Mode:
    if adopt and overwrite:
        raise click.UsageError("give either --adopt or --overwrite")
    return "adopt" if adopt else "overwrite" if overwrite else "update"


def check_report(path: str | None) -> None:
    """A slip such as `--report de.po` must not replace someone's work."""
    if path and os.path.isfile(path) and (format_of(path) or lock_path(Path(path)).exists()):
        with open_bytes(path) as file:
            if not _REPORT_START.match(file.read(20)):
                raise ConfigError(f"--report {path} exists, and is no report; name another file")


def summary(language: str, counts: Mapping[str, int]) -> str:
    kinds = "kept", "reused", "translated", "flagged", *["skipped"] * bool(counts.get("skipped"))
    return f"{language}: " + ", ".join(f"{counts[kind]:,} {kind}" for kind in kinds)


def estimate(language: str, counts: Counter[str]) -> str:
    segments = "1 segment" if counts["sent"] == 1 else f"{counts['sent']:,} segments"
    sent = f"{segments} ({counts['characters']:,} characters) would be sent"
    return f"{language}: {sent}, {counts['kept']:,} kept, {counts['reused']:,} reused"


def tell_details(run: Run, has_report: bool) -> None:
    """What has become of people's work, and the files that were removed or left out."""
    for file, line, notice in run.notices[:_MOST_NOTICES]:
        where = f"{file}, line {line}" if line else file
        tell(f"{where}: {notice.what}: {notice.span!r}")
    if (more := len(run.notices) - _MOST_NOTICES) > 0:
        tell(
            f"and {more:,} more; " + ("see the report" if has_report else "--report FILE lists all")
        )
    if copied := run.copied():
        tell(f"files in other formats ({len(copied):,}) were copied")
    if removed := run.removed():
        tell(f"removed, since the source is gone: {names(removed)}")
    tell_left_out(run)


def tell_left_out(run: Run) -> None:
    for why in dict.fromkeys(run.left_out.values()):
        tell(f"left out ({why}): {names(p for p in run.left_out if run.left_out[p] == why)}")


def names(paths: Iterable[Path]) -> str:
    every = list(map(str, paths))
    more = f" and {len(every) - _MOST_NAMES:,} more" if len(every) > _MOST_NAMES else ""
    return ", ".join(every[:_MOST_NAMES]) + more
