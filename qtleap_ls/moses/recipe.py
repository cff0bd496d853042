"""A recipe: the options that a training corpus was made with, for `--like` to give again."""

import os
import tomllib
from collections.abc import Container, Mapping
from typing import Any

import msgspec

from ..core.errors import InputError
from ..core.files import BOM, read_text, write_lines
from ..core.versions import check_version, version_line

KIND, VERSION = "recipe", 1
_NEVER_PATHS = {"factors", "target_factors", "pattern", "style"}


def write_recipe(path: str, options: Mapping[str, Any], paths: Container[str]) -> None:
    """Write options as TOML. Files, such as the options in `paths`, are relative to the recipe."""
    lines = [version_line(KIND, VERSION)]
    for name, value in sorted(options.items()):
        if name not in _NEVER_PATHS:
            value = _relative(value, os.path.dirname(path), name in paths)
        lines.append(f"{name} = {msgspec.json.encode(value).decode()}")
    write_lines(path, lines)


def read_recipe(path: str) -> dict[str, Any]:
    text = read_text(path).removeprefix(BOM)
    check_version(path, text.partition("\n")[0], KIND, VERSION)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError.at(path, None, f"{error}; correct it, or make it again") from error
    return {
        name: value if name in _NEVER_PATHS else _resolved(value, os.path.dirname(path))
        for name, value in table.items()
    }


def _relative(value: Any, folder: str, is_path: bool) -> Any:
    if isinstance(value, list | tuple):
        return [_relative(item, folder, is_path) for item in value]
    # Some options take a name or a file; a bare name such as `de` is no folder.
    if isinstance(value, str) and (is_path or os.path.isfile(value) or os.sep in value):
        return os.path.join(".", os.path.relpath(os.path.realpath(value), os.path.realpath(folder)))
    return value


def _resolved(value: Any, folder: str) -> Any:
    if isinstance(value, list):
        return [_resolved(item, folder) for item in value]
    if isinstance(value, str) and value.startswith("./"):
        return os.path.normpath(os.path.join(os.path.realpath(folder), value))
    return value
