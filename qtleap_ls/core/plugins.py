"""Blocks, formats and engines that other packages offer, as entry points in `qtleap_ls.GROUP`."""

from functools import cache
from typing import Any

from .errors import ConfigError


def plugin_names(group: str) -> list[str]:
    return sorted(_entry_points(group).names)


def load_plugin(group: str, name: str) -> Any:
    point = _entry_points(group)[name]
    try:
        return point.load()
    except (ImportError, AttributeError) as error:
        cause = f"cannot load {point.value}, which a package offers in qtleap_ls.{group}"
        raise ConfigError(f"{cause} ({error}); mend or uninstall that package") from error


@cache
def _entry_points(group: str) -> Any:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return entry_points(group=f"qtleap_ls.{group}")
