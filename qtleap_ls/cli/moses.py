"""The options for Moses text that `qtleap factor` and `qtleap-pre` share."""

from __future__ import annotations

from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ..core.errors import QtleapError
from ..core.scenario import Scenario, Step
from . import options
from .options import Function
from .senses import SenseOptions, sense_options

if TYPE_CHECKING:
    from ..moses.annotate import SideSettings


class MosesOptions(NamedTuple):
    """The values of the options that `moses_options` adds."""

    like: str | None
    factors: str | None
    target_factors: str | None
    model: str | None
    target_model: str | None
    truecase_model: str | None
    multiwords: tuple[str, ...]
    threshold: float | None
    senses: SenseOptions

    def ask_for_tokens(self) -> bool:
        """Whether an option was given that makes sense only for Moses tokens."""
        given = self.like, self.factors, self.target_factors, self.truecase_model, self.multiwords
        return any(given)

    def configure(self, scenario: Scenario) -> Scenario:
        """Hand the options to the blocks that a scenario names itself."""
        for step in self.senses.steps():
            given = {name: value for name, value in step.options.items() if value}
            scenario = scenario.configure(step.name, **given)
        return replace(scenario, steps=tuple(map(self._with_model, scenario.steps)))

    def _with_model(self, step: Step) -> Step:
        model = self.target_model if step.options.get("side") == "target" else self.model
        is_changed = model and step.name == "Analyze"
        return Step(step.name, step.options | {"model": model}) if is_changed else step

    def source(self, language: str, other: str, scenario: Scenario, factors: str) -> SideSettings:
        """The source side's settings; `factors` is the default for --factors."""
        scenario = self.configure(scenario)
        side = self._side(language, other, self.factors or factors, self.truecase_model)
        side = side._replace(scenario=scenario, model=self.model, multiwords=self.multiwords)
        return side if self.threshold is None else side._replace(threshold=self.threshold)

    def target(self, language: str, other: str, casing: str | None = None) -> SideSettings:
        side = self._side(language, other, self.target_factors or "form", casing)
        return side._replace(model=self.target_model)

    def _side(self, language: str, other: str, factors: str, casing: str | None) -> SideSettings:
        from ..analysis.truecase import read_casing
        from ..moses.annotate import SideSettings
        from ..moses.factors import Factors

        representatives = {}
        if "representative" in Factors(factors):
            if not other:
                raise click.UsageError("the representative factor needs the target language, -t")
            representatives = dict(self.senses.representatives(other))
        providers = {
            need: Scenario(need, tuple(self.senses.steps(supersenses_only=need != "senses")))
            for need in ("senses", "supersenses")
        }
        return SideSettings(
            language,
            factors,
            providers=providers,
            representatives=representatives,
            casing=read_casing(casing) if casing else None,
        )


def _use_as_defaults(ctx: click.Context, _: click.Parameter, recipe: str | None) -> str | None:
    if recipe:
        from ..moses.recipe import read_recipe

        try:
            # A language is an option that can be repeated, so that a second one is refused.
            ctx.default_map = {
                name: [value] if name.endswith("_language") else value
                for name, value in read_recipe(recipe).items()
            }
        except (QtleapError, OSError) as error:
            raise click.ClickException(str(error)) from error
    return recipe


_OPTIONS = (
    click.option(
        "--like",
        metavar="RECIPE",
        type=options.FILE,
        is_eager=True,
        callback=_use_as_defaults,
        help="Take the options and models of a training corpus from its .recipe file.",
    ),
    click.option(
        "--factors",
        metavar="LIST",
        help="Moses tokens with these factors: form, lower, lemma, pos, xpos, morph, deprel, "
        "synset, sense, supersense, representative. With synset/form, one falls back to another. "
        "By default form,lemma,pos; in qtleap-pre, form.",
    ),
    click.option("--target-factors", metavar="LIST", help="The target's; by default form."),
    click.option("--model", metavar="NAME|FOLDER", help="The source language's spaCy pipeline."),
    click.option("--target-model", metavar="NAME|FOLDER", help="The target language's."),
    click.option("--truecase-model", type=options.FILE, help="Truecase the source with this."),
    click.option(
        "--multiwords",
        type=options.FILE,
        multiple=True,
        help="Make one token of each expression in this list, as from `qtleap mwe mine`.",
    ),
    click.option(
        "--threshold", type=float, help="Only expressions less compositional than this (0.2)."
    ),
)


def moses_options(function: Function) -> Function:
    """Add the options, and pass them on as one `moses`."""

    @wraps(function)
    def with_moses(**given: Any) -> Any:
        moses = MosesOptions(*map(given.pop, MosesOptions._fields))
        return function(moses=moses, **given)

    decorated: Function = sense_options(with_moses)
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
