"""Scenarios: TOML lists of blocks with their options, and finding a block by its name."""

from __future__ import annotations

import importlib
import inspect
import os
import sys
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .block import Block, Pipeline
from .errors import ConfigError, check_choice
from .files import BOM, StrPath, read_text
from .languages import RESOURCES
from .plugins import load_plugin, plugin_names

VERSION = 1


@dataclass(frozen=True)
class Step:
    """A block's name, and the arguments of its constructor."""

    name: str
    options: dict[str, Any]


@dataclass(frozen=True)
class Scenario:
    """The steps of a pipeline. It is plain data, so it can be changed and sent to workers."""

    name: str
    steps: tuple[Step, ...]
    folder: str = ""  # where its own modules and its `./` paths are

    @classmethod
    def load(cls, name: StrPath = "default") -> Scenario:
        """Read a built-in scenario by its name, or a TOML file by its path."""
        built_in = {path.stem: path for path in sorted((RESOURCES / "scenarios").glob("*.toml"))}
        path = built_in.get(str(name), Path(name))
        if not path.exists():
            raise ConfigError(f"no scenario {name}; give a TOML file or {', '.join(built_in)}")
        try:
            table = tomllib.loads(read_text(path).removeprefix(BOM))
            steps = _read_steps(table, path.parent.resolve())
        except (tomllib.TOMLDecodeError, ConfigError) as error:
            raise ConfigError(f"{name}: {error}") from error
        return cls(str(name), steps, str(path.parent.resolve()))

    def __contains__(self, block: str) -> bool:
        return any(step.name == block for step in self.steps)

    def configure(self, block: str, **options: Any) -> Scenario:
        """A copy with these options set on a block. A list goes before the scenario's own."""
        steps = [
            Step(block, _merge(step.options, options)) if step.name == block else step
            for step in self.steps
        ]
        return replace(self, steps=tuple(steps))

    def split(self, block: str) -> tuple[Scenario, Step, Scenario]:
        """The steps before a block, the block, and the steps after it. Absent, it comes last."""
        steps = self.steps if block in self else (*self.steps, Step(block, {}))
        at = [step.name for step in steps].index(block)
        return replace(self, steps=steps[:at]), steps[at], replace(self, steps=steps[at + 1 :])

    def blocks(self) -> list[Block]:
        """Its blocks, whether or not each has what it requires."""
        with self._named_in_errors():
            return list(map(self._build, self.steps))

    def pipeline(self, given: Collection[str] = ()) -> Pipeline:
        with self._named_in_errors():
            return Pipeline(map(self._build, self.steps), given)

    def with_absolute_paths(self) -> Scenario:
        """A copy whose blocks find the files that they read from any current folder."""

        def absolute(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return list(map(absolute, value))
            is_path = isinstance(value, str | os.PathLike) and os.path.exists(value)
            return os.path.abspath(value) if is_path else value

        steps = []
        with self._named_in_errors():
            for step in self.steps:
                names = step.options.keys() & self._class(step).reads
                paths = {name: absolute(step.options[name]) for name in names}
                steps.append(Step(step.name, step.options | paths))
        return replace(self, steps=tuple(steps))

    def provides(self, annotation: str) -> bool:
        return any(annotation in self._class(step).provides for step in self.steps)

    def files(self) -> Iterator[StrPath]:
        """What its blocks say that they read, and the modules of its own blocks."""
        for step in self.steps:
            if module := step.name.rpartition(":")[0]:
                yield Path(self.folder, f"{module.replace('.', '/')}.py")
            yield from self._class(step).files(step.options)

    @contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except ConfigError as error:
            raise ConfigError(f"scenario {self.name}: {error}") from error

    def _class(self, step: Step) -> type[Block]:
        if ":" in step.name and self.folder and self.folder not in sys.path:
            sys.path.append(self.folder)
        return find_block(step.name)

    def _build(self, step: Step) -> Block:
        block = self._class(step)
        _check_options(step, inspect.signature(block).parameters)
        try:
            return block(**step.options)
        except (TypeError, ValueError) as error:
            raise ConfigError(f"{step.name} cannot take these options: {error}") from error


def find_block(name: str) -> type[Block]:
    """A block of ours, one named as `module:Class`, or one that an entry point offers."""
    module, _, attribute = name.rpartition(":")
    try:
        found = getattr(importlib.import_module(module or "qtleap_ls"), attribute)
    except (ImportError, AttributeError) as error:
        if module:
            raise ConfigError(f"cannot load the block {name}: {error}") from error
        blocks = all_blocks()
        return blocks[check_choice("block", name, blocks)]
    if not _is_block(found):
        raise ConfigError(f"{name} is not a subclass of Block")
    return found  # type: ignore[no-any-return]


def all_blocks() -> dict[str, type[Block]]:
    """Our blocks and those of installed plugins, by name."""
    package = importlib.import_module("qtleap_ls")
    found = {name: getattr(package, name, None) for name in package.__all__}
    found |= {name: load_plugin("blocks", name) for name in plugin_names("blocks")}
    return {
        name: block
        for name, block in found.items()
        if block and _is_block(block) and block not in (Block, Pipeline)
    }


def _check_options(step: Step, known: Mapping[str, inspect.Parameter]) -> None:
    if any(option.kind is option.VAR_KEYWORD for option in known.values()):
        return
    for name, value in step.options.items():
        default = known[check_choice(f"{step.name} option", name, known)].default
        # Python would take the string "false" for true.
        if isinstance(default, int | float) and not isinstance(value, int | float):
            wanted = f"a {type(default).__name__} such as {str(default).lower()}"
            raise ConfigError(f"{step.name} option {name} takes {wanted}, and not {value!r}")


def _is_block(candidate: object) -> bool:
    return isinstance(candidate, type) and issubclass(candidate, Block)


def _read_steps(table: dict[str, Any], folder: Path) -> tuple[Step, ...]:
    for key in table:
        check_choice("key", key, ("version", "block"))
    if table.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise ConfigError(f"this release reads scenarios of version {VERSION}; upgrade qtleap_ls")
    blocks = table.get("block", [])
    if not (blocks and isinstance(blocks, list)) or not all(
        isinstance(block, dict) and isinstance(block.get("name"), str) for block in blocks
    ):
        raise ConfigError('start each block with [[block]] and a line such as name = "HideIT"')
    return tuple(
        Step(block.pop("name"), {key: _anchor(value, folder) for key, value in block.items()})
        for block in blocks
    )


def _anchor(value: Any, folder: Path) -> Any:
    """Read a path that starts with `./` or `../` from the scenario's folder."""
    if isinstance(value, list):
        return [_anchor(item, folder) for item in value]
    if isinstance(value, str) and value.startswith(("./", "../")) and (folder / value).exists():
        return str(folder / value)
    return value


def _merge(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    merged = old | new
    for key in old.keys() & new.keys():
        if isinstance(new[key], list):
            merged[key] = new[key] + (old[key] if isinstance(old[key], list) else [old[key]])
    return merged
