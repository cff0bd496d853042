"""What every command shares: one-line errors, exit statuses, and an example in its help."""

import atexit
import gc
import os
import signal
import sys
from typing import Any

import click

from ..core.errors import ConfigError, QtleapError
from ..core.files import clear_temporary_files
from ..core.progress import show_progress


class _WrongUsage(click.ClickException):
    exit_code = 2


class Command(click.Command):
    """A command that turns the library's errors into one line. Its epilog is its example.

    If it `fills_in_place`, it decides itself whether its output may be one of its inputs.
    """

    def __init__(self, *args: Any, fills_in_place: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fills_in_place = fills_in_place
        self.context_settings = {"help_option_names": ["-h", "--help"], "show_default": True}

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.epilog:
            with formatter.section("Example"):
                formatter.write("".join(f"  {line}\n" for line in self.epilog.splitlines()))

    def invoke(self, ctx: click.Context) -> Any:
        show_progress()
        # A batch is many small objects that all stay alive, so frequent collections find nothing.
        gc.set_threshold(50_000, 20)
        atexit.register(gc.freeze)  # nor do those that Python makes as it ends
        # As an exception, a request to stop also ends child processes and removes partial files.
        for stop in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
            if signal.getsignal(stop) is signal.SIG_DFL:
                signal.signal(stop, lambda number, _: sys.exit(128 + number))
        _check_outputs(ctx, self.fills_in_place)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error
        except ConfigError as error:
            raise _WrongUsage(str(error)) from error
        except QtleapError as error:
            raise click.ClickException(str(error)) from error


def _check_outputs(ctx: click.Context, fills_in_place: bool) -> None:
    """Before a long job starts, see that its files can be written, and will replace no input."""
    params = ctx.params
    given = (params.get(str(p.name)) for p in ctx.command.params if isinstance(p.type, click.Path))
    groups = (value if isinstance(value, tuple) else [value] for value in given)
    paths = [os.path.realpath(path) for group in groups for path in group if path]
    for name in "report", "html", "state", "record", "output":
        path = params.get(name)
        if not path or path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
            continue
        folder = os.path.dirname(os.path.realpath(path))
        if not os.path.isdir(folder) and "{lang}" not in path:
            raise click.ClickException(f"{path}: its folder does not exist; create it first")
        if not (params.get("dry_run") or params.get("check")):
            clear_temporary_files(folder)
        may_replace = fills_in_place and name == "output"
        if paths.count(os.path.realpath(path)) > 1 and not may_replace:
            raise _WrongUsage(f"--{name} {path} is also given as another file; rename one")


class Group(Command, click.Group):
    """A group whose subcommands are such commands."""

    command_class = Command

    def invoke(self, ctx: click.Context) -> Any:
        return click.Group.invoke(self, ctx)


def tell(message: str) -> None:
    """Messages go to standard error, since standard output is for data."""
    click.echo(message, err=True)
