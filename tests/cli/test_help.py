from collections import defaultdict

import click
import pytest
from click.testing import CliRunner

from qtleap_ls.cli import main, post, pre


def walk(name, command):
    yield name, command
    if isinstance(command, click.Group):
        for sub in command.list_commands(None):
            yield from walk(f"{name} {sub}", command.get_command(None, sub))


COMMANDS = dict(walk("qtleap", main.command)) | {
    "qtleap-pre": pre.command,
    "qtleap-post": post.command,
}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example_and_explains_each_option(name):
    help = CliRunner().invoke(COMMANDS[name], ["--help"]).output
    assert name in help.partition("Example:")[2]
    assert all(param.help for param in COMMANDS[name].params if isinstance(param, click.Option))


def test_a_short_option_means_one_thing_everywhere():
    meanings = defaultdict(set)
    for command in COMMANDS.values():
        for param in command.params:
            if len(param.opts) == 2:
                meanings[min(param.opts, key=len)].add(max(param.opts, key=len))
    assert {short: long for short, long in meanings.items() if len(long) > 1} == {}


def test_blocks_are_listed_with_their_options(run):
    listing = run("qtleap blocks").out
    assert "Translate(engine=None, style=None" in listing and "\nGazetteer(paths=" in listing
    assert "choose from" in run("qtleap blocks Nothing", status=2).err
