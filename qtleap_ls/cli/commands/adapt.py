"""qtleap adapt: learn a post-editor from the user's own translations, and show what it does."""

from typing import Any

import click

from ...core.document import Languages
from ...core.errors import ConfigError
from ...core.files import write_lines
from ...core.scenario import Scenario
from ...project.plan import refuse_inputs
from ...translate.memory_files import memory_files
from ...translate.resuming import begin_run, end_run
from .. import options
from ..base import Command, tell
from ..tables import print_table


@click.command(cls=Command, epilog="qtleap adapt show es.model")
@click.argument("model", type=options.FILE)
@click.option("--top", type=click.IntRange(min=1), default=40, help="List this many edits.")
def show(model: str, top: int) -> None:
    """List a model's commonest edits, with their counts in a sample of what it learned from."""
    from ...adapt.model import Model
    from ...project.adapt.learn import describe

    loaded = Model.load(model)
    summary = loaded.summary
    click.echo(f"{' to '.join(loaded.languages)}, learned from {summary.pairs:,} pairs")
    click.echo(describe(summary))
    rows = [(old or "-", new or "-", f"{count:,}") for old, new, count in summary.edits[:top]]
    print_table([("engine", "post-edited", f"in {summary.sampled:,} pairs"), *rows], text_columns=2)


class _WithShow(Command):
    """A click group would ask for this command's options before `show` too."""

    def make_context(
        self, info_name: str | None, args: list[str], *rest: Any, **extra: Any
    ) -> click.Context:
        if args[:1] == ["show"]:
            return show.make_context(f"{info_name} show", args[1:], *rest, **extra)
        return super().make_context(info_name, args, *rest, **extra)


@click.command(
    cls=_WithShow,
    epilog="qtleap adapt -s en -t es --engine ./engine.sh -g po/ --memory help.tmx -o es.model\n"
    "qtleap adapt show es.model",
)
@options.source
@options.target
@click.option("-o", "--output", type=click.Path(dir_okay=False), help="Write the model here.")
@options.memory
@options.scenario_with_engine
@click.option(
    "--sample",
    metavar="PAIRS",
    type=click.IntRange(min=1),
    help="Learn from only this many, chosen at random; the memories' go before the gazetteers'.",
)
@click.option("--dry-run", is_flag=True, help="Only say how much would be sent to the engine.")
@click.option(
    "--write-sources",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Only write the sources here, a line each, for an engine that you run yourself.",
)
@click.option(
    "--engine-output",
    type=options.FILE,
    help="In place of --engine: its translation of those lines, or of the memory's source file.",
)
def command(
    source_language: str,
    target_language: str,
    output: str | None,
    memory: tuple[str, ...],
    scenario: Scenario,
    sample: int | None,
    dry_run: bool,
    write_sources: str | None,
    engine_output: str | None,
) -> None:
    """Learn to turn an engine's translations into those of your own translators.

    It learns from --memory and from -g. Give the model to --post-edit, with the same engine.
    `qtleap adapt show MODEL` lists its commonest edits.
    """
    from ...project.adapt import triplets
    from ...project.adapt.learn import describe, learn

    if not (output or dry_run or write_sources):
        raise ConfigError("name the model's file with -o")
    if engine_output and scenario.split("Translate")[1].options.get("engine"):
        raise ConfigError("give either --engine or --engine-output")
    languages = Languages(source_language, target_language)
    pairs = triplets.read_pairs(scenario, memory, languages, sample)
    refuse_inputs([output or "", write_sources or ""], memory_files(memory), scenario)
    if write_sources:
        write_lines(write_sources, triplets.source_lines(pairs))
        return
    if not engine_output:
        size = sum(len(pair.segment.source.string) for pair in pairs)
        tell(f"{len(pairs):,} segments with {size:,} characters go to the engine")
    if dry_run or not output:
        return
    if engine_output:
        drafted = triplets.with_output(pairs, engine_output, scenario, languages)
    else:
        scenario = begin_run(scenario, "adapt", output, languages)
        drafted = triplets.with_engine(pairs, scenario, languages)
    del pairs
    tell(f"learning from {len(drafted):,} pairs")
    model = learn(drafted, languages)
    model.save(output)
    end_run(scenario)
    click.echo(describe(model.summary))
