"""The kinds of file that are translated in place: their names, extensions and readers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module

from ..core.document import Segment
from ..core.errors import ConfigError
from ..core.files import StrPath, extension
from ..core.languages import language_code
from ..core.text import Text

# Each name is also that of the module which has the format's `load`.
FORMATS = {
    "po": (".po", ".pot"),
    "xliff": (".xlf", ".xliff"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
}


@dataclass(frozen=True)
class Loaded:
    """A file's segments. Once each has its `target`, `render` gives the translated file.

    Rendering may add problems to segments, so report them afterwards.
    """

    segments: list[Segment]
    render: Callable[[], bytes]


def format_of(path: StrPath) -> str | None:
    """The format that a file's extension stands for."""
    suffix = extension(path)
    return next((name for name, suffixes in FORMATS.items() if suffix in suffixes), None)


def load(path: StrPath, format: str, source_language: str, target_language: str) -> Loaded:
    """Read a file, or standard input for `-`, and find what there is to translate in it."""
    module = import_module(
        f"{__package__}.{'catalogs' if format in ('po', 'xliff') else 'markup'}.{format}"
    )
    reader: Callable[[StrPath, str, str], Loaded] = module.load
    return reader(path, language_code(source_language), language_code(target_language))


def target_of(segment: Segment) -> Text:
    if segment.target is None:
        raise ConfigError("the file is not translated yet; give each of its segments a target")
    return segment.target


def any_changed(segments: Iterable[Segment]) -> bool:
    return any(target_of(segment).string != segment.source.string for segment in segments)
