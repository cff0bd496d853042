"""Finding an engine by what users call it: `hf:MODEL`, a plugin's `SCHEME:NAME`, or a command."""

import re
from importlib import import_module
from inspect import isabstract

from ..core.errors import ConfigError
from ..core.plugins import load_plugin, plugin_names
from .base import Engine
from .command import CommandEngine

DEFAULT = "hf:"  # with no name, the model for the pair
_OURS = {"hf": "NeuralEngine", "openai": "OpenAIEngine"}  # each in the module of its scheme
_SCHEME = re.compile(r"([\w.-]+):(.*)", re.DOTALL)


def find_engine(spec: str | None) -> tuple[type[Engine], str]:
    """The engine's class, and the name to load it with. None stands for the default."""
    match = _SCHEME.fullmatch(spec or DEFAULT)
    scheme, name = match.groups() if match else ("", "")
    if scheme in _OURS:
        if spec and not name:
            raise ConfigError(f"the engine {spec} names no model; write {scheme}:MODEL")
        return getattr(import_module(f"{__package__}.{scheme}"), _OURS[scheme]), name
    if not (scheme and scheme in plugin_names("engines")):
        return CommandEngine, str(spec)
    found = load_plugin("engines", scheme)
    if not (isinstance(found, type) and issubclass(found, Engine)) or isabstract(found):
        fix = "must name a subclass of Engine that defines `translate`"
        raise ConfigError(f"the entry point of the engine {scheme}: {fix}")
    return found, name
