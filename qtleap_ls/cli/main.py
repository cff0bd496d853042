"""The `qtleap` command. A subcommand is the `command` of the module that has its name."""

from importlib import import_module

import click

from .base import Group

SUBCOMMANDS = (
    *("translate", "sync", "adapt", "eval", "ablate", "probe", "gazetteer", "blocks"),
    *("factor", "wsd", "mwe", "coref", "lex", "relatedness", "wiki", "download"),
)


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        found: click.Command = import_module(f"{__package__}.commands.{cmd_name}").command
        return found


@click.group(cls=_LazyGroup, epilog="qtleap translate -s en -t de -g po/ manual.md -o manual.de.md")
@click.version_option(package_name="qtleap_ls")
def command() -> None:
    """Blocks that go before and after any machine translation engine."""
