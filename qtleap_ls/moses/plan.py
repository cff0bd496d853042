"""From the options of `qtleap factor` to a run's settings and the names of its files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..core.errors import ConfigError
from ..core.files import COMPRESSED, extension
from ..core.scenario import Scenario
from ..formats.lines import Context
from .annotate import NO_BLOCKS, SideSettings
from .factors import Factors
from .shards import CorpusSettings, LengthLimits, OutputFormat


class CorpusOptions(NamedTuple):
    """What the user asked for. None leaves a choice to `plan_run`."""

    output: str | None
    target_language: str
    format: OutputFormat | None
    mask: bool | None
    truecase: bool | None
    clean: bool | None
    limits: LengthLimits
    style: str | None
    context: Context | None
    has_recipe: bool  # it repeats a training run, as `--like` does


@dataclass
class OutputNames:
    """The names of what a run writes. A name of None is standard output."""

    corpus: list[str | None]
    lines: str | None = None
    casing: dict[int, str] = field(default_factory=dict)  # the model to train for a side
    multiwords: str | None = None


class CorpusPlan(NamedTuple):
    """`prefix` is set if the run writes training data, and is the start of its files' names."""

    settings: CorpusSettings
    outputs: OutputNames
    prefix: str | None

    def recipe_options(self) -> dict[str, Any]:
        """What a later run must be told besides the user's own options: our choices and models."""
        options = {"factors": self.settings.sides[0].factors, "mask": self.settings.mask}
        for side, name in self.outputs.casing.items():
            options[("truecase_model", "target_truecase_model")[side]] = name
        multiwords = self.outputs.multiwords
        return options | {"multiwords": [multiwords]} if multiwords else options


def plan_run(sides: Sequence[SideSettings], options: CorpusOptions) -> CorpusPlan:
    """Fill in the defaults. Two sides are masked; with no recipe, also truecased and cleaned."""
    output = None if options.output == "-" else options.output
    format = options.format or ("conllu" if extension(output or "") == ".conllu" else "moses")
    is_training = len(sides) == 2 and not options.has_recipe
    has_own_blocks = sides[0].scenario != Scenario.load().split("Translate")[0]
    mask = _choose(options.mask, len(sides) == 2 or has_own_blocks)
    if not (mask or has_own_blocks):  # the default blocks only find spans
        sides = [sides[0]._replace(scenario=NO_BLOCKS), *sides[1:]]
    truecase = _choose(options.truecase, is_training)
    if options.truecase is False or format == "conllu":  # CoNLL-U's forms must match its text
        sides, truecase = [side._replace(casing=None) for side in sides], False
    limits = options.limits if _choose(options.clean, is_training) else None
    settings = CorpusSettings(
        sides, options.target_language, format, mask, options.style, limits, options.context
    )
    outputs = _name_outputs(output, settings, truecase)
    if options.has_recipe:
        outputs.multiwords = None  # only training records the multiwords that it saw
    prefix = _split_prefix(output)[0] if is_training and output else None
    return CorpusPlan(settings, outputs, prefix)


def _choose(given: bool | None, default: bool) -> bool:
    return default if given is None else given


def _split_prefix(output: str) -> tuple[str, str]:
    """An output's name before and after the place for a language: `train` and `.conllu.gz`."""
    prefix, ending = output, ""
    for suffixes in (COMPRESSED, (".conllu",)):
        stem, suffix = os.path.splitext(prefix)
        if suffix.lower() in suffixes:
            prefix, ending = stem, suffix + ending
    return prefix, ending


def _name_outputs(output: str | None, settings: CorpusSettings, truecase: bool) -> OutputNames:
    """Name a run's files after `output`. With `truecase`, a side with no model gets one."""
    sides = settings.sides
    untrained = [at for at, side in enumerate(sides) if truecase and side.casing is None]
    several = len(sides) > 1 or settings.format == "files"
    if output is None:
        if several or untrained or settings.limits:
            raise ConfigError("this writes several files; give the start of their names with -o")
        return OutputNames([None])
    prefix, _ = _split_prefix(output)
    if not os.path.basename(prefix):
        raise ConfigError(f"-o {output} is a folder; add the start of a name, as in {output}train")
    return OutputNames(
        _corpus_names(output, settings) if several else [output],
        f"{prefix}.lines" if settings.limits else None,
        {at: f"{prefix}.truecase.{sides[at].language}" for at in untrained},
        f"{prefix}.multiwords" if sides[0].multiwords else None,
    )


def _corpus_names(output: str, settings: CorpusSettings) -> list[str | None]:
    prefix, ending = _split_prefix(output)
    if settings.format == "conllu" and ".conllu" not in ending.lower():
        ending = f".conllu{ending}"
    names = [f"{prefix}.{side.language}" for side in settings.sides]
    if settings.format == "files":
        names = [
            f"{name}.{factor.replace('/', '-')}"
            for name, side in zip(names, settings.sides, strict=True)
            for factor in Factors(side.factors).names
        ]
    return [name + ending for name in names]
