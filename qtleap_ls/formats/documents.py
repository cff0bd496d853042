"""The interface of a file format, and finding a format by its name or by a file's extension."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..core.document import Languages, Segment
from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import StrPath, extension
from ..core.languages import language_code
from ..core.plugins import load_plugin, plugin_names
from ..core.text import Text

if TYPE_CHECKING:
    from .apps.common.messages import Keyed

UNDECLARED = Languages("", "")


class Part(NamedTuple):
    """A stretch of a page: a paragraph, heading or cell, or else markup that is copied as it is.

    write: gives it with the targets of its `segments`.
    margin: what starts each of its further lines, such as the `> ` of a quote.
    """

    raw: str
    write: Callable[[], str] | None = None
    segments: Sequence[Segment] = ()
    margin: str = ""

    def translated(self) -> str:
        is_same = self.segments and not any_changed(self.segments)
        return self.write() if self.write and not is_same else self.raw


class Layout(NamedTuple):
    """A page's text in parts, and how to save a text in the page's encoding."""

    parts: Callable[[], Iterable[Part]]
    encode: Callable[[str], bytes]


@dataclass(frozen=True)
class File:
    """All the segments of a file, with the translations that it has.

    segments: those that lack a `target` are to be translated.
    render: gives the file with their translations, and the others as they were. It may add
        problems to segments, so report them afterwards.
    languages: those that the file itself declares.
    refusal: why it cannot be translated as asked, though its translations can be read.
    skipped: how many units lack a translation and are to get none, such as locked ones.
    layout: lets an update change single paragraphs of a page, and leave every other byte.
    merge: gives a catalog merged with its earlier translation, as msgmerge does. It takes that
        file, and for some of its lines whether the translation there is outdated.
    keyed: lets an update change single keys of an app's catalog, and leave every other byte.
    keep_anchors: takes the fragments of other pages' links, so that its headings keep those names.
    """

    segments: list[Segment]
    render: Callable[[], bytes]
    languages: Languages = UNDECLARED
    refusal: InputError | None = None
    layout: Layout | None = None
    merge: Callable[[StrPath, Mapping[int, bool]], bytes] | None = None
    skipped: int = 0
    keyed: Keyed | None = None
    keep_anchors: Callable[[Iterable[str]], None] | None = None


class Format(Protocol):
    """A kind of file. Another package offers one as an entry point in `qtleap_ls.formats`."""

    @property
    def extensions(self) -> tuple[str, ...]:
        """In lower case, with their dots."""

    def read(self, path: StrPath, languages: Languages) -> File:
        """Read a file, or standard input for `-`, for a translation between these languages."""


class _OurFormat(NamedTuple):
    """A format whose module is imported only when a file needs it.

    shares_extension: other files have it too, so the module's `is_catalog` must tell them apart.
    """

    module: str
    extensions: tuple[str, ...]
    shares_extension: bool = False
    is_monolingual: bool = True

    def read(self, path: StrPath, languages: Languages) -> File:
        file: File = import_module(self.module, __package__).read(path, languages)
        return file


# The standard's, and those of Trados, memoQ, Phrase and Wordfast.
_XLIFF = (
    ".xlf",
    ".xliff",
    ".xlf2",
    ".xliff2",
    ".sdlxliff",
    ".mqxliff",
    ".mxliff",
    ".txlf",
    ".xlif",
)
# Catalogs hold translations beside their sources; a manual's pages hold one language.
CATALOGS: dict[str, Format] = {
    "po": _OurFormat(".catalogs.po", (".po", ".pot")),
    "xliff": _OurFormat(".catalogs.xliff", _XLIFF),
}
APPS = {
    "json": _OurFormat(".apps.json", (".json",), shares_extension=True),
    "arb": _OurFormat(".apps.arb", (".arb",)),
    "android": _OurFormat(".apps.android", (".xml",), shares_extension=True),
    "strings": _OurFormat(".apps.strings", (".strings",)),
    "xcstrings": _OurFormat(".apps.xcstrings", (".xcstrings",), is_monolingual=False),
    "properties": _OurFormat(".apps.properties", (".properties",), shares_extension=True),
    "yaml": _OurFormat(".apps.yaml", (".yml", ".yaml"), shares_extension=True),
    "fluent": _OurFormat(".apps.fluent", (".ftl",), shares_extension=True),
    "qt": _OurFormat(".apps.qt", (".ts",), shares_extension=True, is_monolingual=False),
    "resx": _OurFormat(".apps.resx", (".resx", ".resw")),
}
PAGES: dict[str, Format] = {
    "markdown": _OurFormat(".markup.markdown", (".md", ".markdown")),
    "mdx": _OurFormat(".markup.mdx", (".mdx",)),
    "html": _OurFormat(".markup.html", (".html", ".htm", ".xhtml")),
}
FORMATS: dict[str, Format] = {**CATALOGS, **PAGES, **APPS}
_TEXT = _OurFormat(".lines", ())


def format_names() -> list[str]:
    """Ours, and then those of plugins."""
    return list(dict.fromkeys([*FORMATS, *plugin_names("formats")]))


def find_format(name: str) -> Format:
    if name in FORMATS or name == "text":
        return FORMATS.get(name, _TEXT)
    offered = load_plugin("formats", check_choice("format", name, format_names()))
    found: Format = offered() if isinstance(offered, type) else offered
    if not (
        isinstance(getattr(found, "extensions", None), tuple | list) and hasattr(found, "read")
    ):
        raise ConfigError(f"the format {name} needs a tuple `extensions` and a method `read`")
    return found


def format_of(path: StrPath) -> str | None:
    """The name of the format that a file's extension stands for."""

    def first(names: Iterable[str]) -> str | None:
        return next((name for name in names if suffix in find_format(name).extensions), None)

    suffix = extension(path)
    return (first(FORMATS) or first(plugin_names("formats"))) if suffix else None


def is_of_format(path: StrPath, format: str, is_named: bool = True) -> bool:
    """False for a file that only has the extension, as package.json has that of JSON catalogs.

    One that the user has not named, but is found in a folder, needs a catalog's path as well.
    """
    if format not in APPS or not APPS[format].shares_extension or not Path(path).is_file():
        return True
    status = Path(path).stat()
    return _is_catalog(Path(path).absolute(), format, is_named, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=1024)
def _is_catalog(path: Path, format: str, is_named: bool, *version: int) -> bool:
    from .apps.common.recognition import has_catalog_path, is_surely_catalog

    if not (is_named or format in ("android", "qt") or has_catalog_path(path)):
        return False
    try:
        return bool(import_module(APPS[format].module, __package__).is_catalog(path))
    except InputError:  # a damaged catalog is one still, and reading it will say what is wrong
        return is_surely_catalog(path) or format == "android" or (is_named and format != "yaml")


def load(path: StrPath, format: str, source_language: str, target_language: str) -> File:
    """Read a file in order to translate it."""
    languages = Languages(language_code(source_language), language_code(target_language))
    file = find_format(format).read(path, languages)
    if file.refusal:
        raise file.refusal
    return file


def target_of(segment: Segment) -> Text:
    """The target, with the source's spans found in it if a block gave it none."""
    if (target := segment.target) is None:
        raise ConfigError("the file is not translated yet; give each of its segments a target")
    if segment.source.spans and not target.spans:
        from ..core.find import find_spans  # slow to import, and qtleap-pre has no use for it

        target.spans = find_spans(segment.source, target)
    return target


def is_untranslated(segment: Segment) -> bool:
    """Whether its target is only a copy of the source, since the engine gave none that would do."""
    return any(problem.code == "untranslated" for problem in segment.problems)


def is_reused(segment: Segment) -> bool:
    """Whether its target is as a person wrote it, but perhaps for new values."""
    return segment.state == "final" or any(one.code == "memory" for one in segment.problems)


def any_changed(segments: Iterable[Segment]) -> bool:
    return any(target_of(segment).string != segment.source.string for segment in segments)
