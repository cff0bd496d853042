"""qtleap-post: the engine's lines in, the finished translation out."""

import click

from ..core.errors import ConfigError
from ..core.files import open_output
from ..core.scenario import Step
from ..project.pipe.post import restore_file
from . import options
from .base import Command
from .report import reporting


@click.command(
    cls=Command, epilog="qtleap-post --state run.state --report repairs.jsonl < translated.txt"
)
@click.argument("file", type=options.INPUT, default="-")
@options.state
@options.post_edit
@options.output
@options.report
@options.strict
def command(
    file: str,
    state: str | None,
    post_edit: str | None,
    output: str | None,
    report: str | None,
    strict: bool,
) -> None:
    """Put back what qtleap-pre hid, and repair what the engine damaged.

    If qtleap-pre wrote Moses tokens, the answers are first turned back into running text.
    Then the blocks run that its scenario has after the engine.
    """
    if not state:
        raise ConfigError("qtleap-post needs --state FILE, the same file that qtleap-pre was given")
    steps = [Step("PostEdit", {"model": post_edit})] if post_edit else []
    with open_output(output) as out, reporting(report, strict) as log:
        for text in restore_file(file, state, log.add, steps):
            out.write(text.encode())
            out.flush()
