"""qtleap blocks: the blocks that a scenario can name, with their options."""

import inspect
from textwrap import indent

import click

from ...core.errors import check_choice
from ...core.scenario import all_blocks
from ..base import Command


@click.command(cls=Command, epilog="qtleap blocks Gazetteer")
@click.argument("names", metavar="[BLOCK]...", nargs=-1)
def command(names: tuple[str, ...]) -> None:
    """List the blocks with their options, or describe the named ones."""
    blocks = all_blocks()
    for name in names or blocks:
        block = blocks[check_choice("block", name, blocks)]
        options = [
            option.name if option.default is option.empty else f"{option.name}={option.default!r}"
            for option in inspect.signature(block).parameters.values()
        ]
        click.echo(f"{name}({', '.join(options)})")
        click.echo(indent(inspect.cleandoc(block.__doc__ or ""), "    ") + "\n")
