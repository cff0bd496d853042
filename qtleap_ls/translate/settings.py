"""The settings that commands and Translator share, handed to the blocks of a scenario."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..core.errors import ConfigError
from ..core.files import StrPath, as_paths
from ..core.scenario import Scenario, Step

Paths = StrPath | Iterable[StrPath]


def configure(
    scenario: Scenario,
    *,
    gazetteers: Paths = (),
    glossaries: Paths = (),
    keep: Paths = (),
    patterns: Iterable[str] = (),
    memory: Paths = (),
    post_edit: StrPath | None = None,
    **translate_options: Any,
) -> Scenario:
    """Hand the common settings to their blocks.

    Translate is added at the end, unless another block translates and no engine is given.
    Memory is added at the start, if there is a `memory`, and PostEdit after the engine.
    """
    before, translate, after = scenario.split("Translate")
    # The engine alone is the baseline for any command line, so it may ignore a setting.
    is_baseline = not (before.steps or after.steps) and translate.options.get("retry") is False
    chosen = {name: value for name, value in translate_options.items() if value is not None}
    if "Translate" in scenario or "engine" in chosen or not scenario.provides("translation"):
        steps = (*before.steps, Step("Translate", translate.options | chosen), *after.steps)
        scenario = replace(scenario, steps=steps)
    for block, option, values in (
        ("Gazetteer", "paths", list(map(str, as_paths(gazetteers)))),
        ("Glossary", "paths", list(map(str, as_paths(glossaries)))),
        ("HideIT", "keep", list(map(str, as_paths(keep)))),
        ("HideIT", "patterns", [patterns] if isinstance(patterns, str) else list(patterns)),
    ):
        if not values:
            continue
        if block not in scenario and not is_baseline:
            raise ConfigError(
                f"scenario {scenario.name} has no {block} block for {values[0]}; add one"
            )
        scenario = scenario.configure(block, **{option: values})
    if post_edit:
        scenario = _with_post_editor(scenario, str(post_edit))
    if is_baseline:
        return scenario
    return with_memory(scenario, paths=list(map(str, as_paths(memory))))


def _with_post_editor(scenario: Scenario, model: str) -> Scenario:
    if "PostEdit" not in scenario:
        at = len(scenario.steps) - len(scenario.split("Translate")[2].steps)
        steps = *scenario.steps[:at], Step("PostEdit", {}), *scenario.steps[at:]
        scenario = replace(scenario, steps=steps)
    return scenario.configure("PostEdit", model=model)


def with_memory(scenario: Scenario, **options: list[Any]) -> Scenario:
    """Give these options to Memory, which is added at the start if one of them has values."""
    if any(options.values()) and "Memory" not in scenario:
        scenario = replace(scenario, steps=(Step("Memory", {}), *scenario.steps))
    # What the user hides is a value in a match, and is hidden in the examples for an engine too.
    hide = scenario.split("Memory")[1].options.get("hide", scenario.split("HideIT")[1].options)
    return scenario.configure("Memory", hide=hide, **options)
