"""Options that mean the same in every command that has them."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from ..core.errors import ConfigError
from ..core.languages import language_code
from ..core.scenario import Scenario
from ..translate.settings import configure

Function = Callable[..., Any]

INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True)
FILE = click.Path(exists=True, dir_okay=False)
FILE_OR_FOLDER = click.Path(exists=True)


def _languages(_: click.Context, __: click.Parameter, codes: tuple[str, ...]) -> tuple[str, ...]:
    """Each language once, as it was typed."""
    try:
        return tuple({language_code(code): code for code in codes}.values())
    except ConfigError as error:
        raise click.BadParameter(str(error)) from error


def _language(ctx: click.Context, option: click.Parameter, codes: tuple[str, ...]) -> str:
    if len(codes := _languages(ctx, option, tuple(filter(None, codes)))) > 1:
        raise click.BadParameter(f"this command takes one language, and not {', '.join(codes)}")
    return language_code(codes[0]) if codes else ""


def language(side: str, required: bool = True) -> Callable[[Function], Function]:
    """`-s` or `-t`, passed on as `source_language` or `target_language`."""
    return click.option(
        f"-{side[0]}",
        f"--{side}",
        f"{side}_language",
        metavar="LANG",
        required=required,
        multiple=True,
        callback=_language,
        help=f"The {side} language, such as en or pt_BR.",
    )


source = language("source")
target = language("target")
targets = click.option(
    "-t",
    "--target",
    "targets",
    metavar="LANG",
    required=True,
    multiple=True,
    callback=_languages,
    help="The target language, such as de or pt_BR. To repeat it, put {lang} into -o.",
)
output = click.option(
    "-o", "--output", type=click.Path(), help="Write here, and not to standard output."
)
CORPUS_FORMAT = click.Choice(["text", "conllu"])
input_format = click.option(
    "--from", "format", type=CORPUS_FORMAT, help="The input's format; by default by its extension."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and not a table.")
context = click.option(
    "--context",
    type=click.Choice(["line", "paragraph", "file"]),
    help="How far senses and pronouns may look; by default a line, or the format's own unit.",
)
engine = click.option(
    "--engine",
    metavar="ENGINE",
    help="A shell command, hf:MODEL or openai:MODEL; by default opus-mt for the pair.",
)
memory = click.option(
    "--memory",
    type=FILE_OR_FOLDER,
    multiple=True,
    help="People's translations: TMX, a catalog, parallel text, or a folder. Repeat it in order "
    "of priority.",
)
post_edit = click.option(
    "--post-edit",
    metavar="MODEL",
    type=FILE,
    help="Correct the engine's translation with this model from `qtleap adapt`.",
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), default=1, help="Run on this many processes."
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."
)
report = click.option(
    "--report", type=click.Path(dir_okay=False), help="List each repair here, as JSON Lines."
)
state = click.option(
    "--state",
    type=click.Path(dir_okay=False),
    help="The file in which qtleap-pre notes what it hid, for qtleap-post.",
)
strict = click.option("--strict", is_flag=True, help="Fail if any line needed a guess.")

_SCENARIO_OPTIONS = (
    click.option(
        "-g",
        "--gazetteer",
        type=FILE_OR_FOLDER,
        multiple=True,
        help="A PO, MO, XLIFF, TMX or .gaz file, or a folder. Repeat it in order of priority.",
    ),
    click.option(
        "--glossary",
        type=FILE,
        multiple=True,
        help="Required terms, as XLSX, CSV, TSV, TBX, TMX or a catalog.",
    ),
    click.option(
        "--keep", type=FILE, multiple=True, help="A do-not-translate list, a phrase a line."
    ),
    click.option("--pattern", metavar="REGEX", multiple=True, help="Also hide what matches this."),
    click.option(
        "--scenario",
        metavar="NAME|FILE",
        default="default",
        help="The blocks to run: default, pronouns, paper, none, or a TOML file.",
    ),
    click.option("--style", metavar="NAME|TEMPLATE", help="How placeholders are written."),
)
_ENGINE_OPTIONS = (
    engine,
    click.option(
        "--sentences",
        is_flag=True,
        default=None,
        help="Feed the engine a sentence at a time, as hf: models always are.",
    ),
    click.option(
        "--timeout",
        metavar="SECONDS",
        type=click.FloatRange(min=0, min_open=True),
        help="Fail if the engine stays silent for this long.",
    ),
    click.option(
        "--cache/--no-cache",
        default=None,
        help="Save the engine's answers, and use those that are saved. On by default.",
    ),
)


def scenario(function: Function) -> Function:
    """Add the options that configure blocks, and pass them on as one `scenario`."""
    return _with_scenario(function, _SCENARIO_OPTIONS, ["style"])


def scenario_with_engine(function: Function) -> Function:
    """The same, for a command that runs the engine itself."""
    settings = ["style", "engine", "sentences", "timeout", "cache"]
    return _with_scenario(function, (*_ENGINE_OPTIONS, *_SCENARIO_OPTIONS), settings)


def _with_scenario(function: Function, added: Sequence[Function], settings: list[str]) -> Function:
    @wraps(function)
    def configured(**options: Any) -> Any:
        options["scenario"] = configure(
            Scenario.load(options["scenario"]),
            gazetteers=options.pop("gazetteer"),
            glossaries=options.pop("glossary"),
            keep=options.pop("keep"),
            patterns=options.pop("pattern"),
            **{name: options.pop(name) for name in settings},
        )
        return function(**options)

    decorated: Function = configured
    for option in reversed(added):
        decorated = option(decorated)
    return decorated
