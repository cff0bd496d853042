"""qtleap.toml: a project's languages, its files, and how they are translated."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict

from ..core.document import Languages
from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import BOM, StrPath, read_text
from ..core.languages import language_code
from ..core.scenario import Scenario
from ..formats.documents import format_of
from ..formats.lines import Context
from ..translate.settings import configure
from .plan import LANG, Plan
from .shards import Settings

NAME = "qtleap.toml"
VERSION = 1

Strings = str | list[str]


class _Options(Struct, kw_only=True):
    """Those of `configure`, and two more. A language's own come before or in place of the rest."""

    engine: str | None = None
    gazetteers: Strings = []
    glossaries: Strings = []
    memory: Strings = []
    keep: Strings = []
    patterns: Strings = []
    post_edit: str | None = None
    style: str | None = None
    sentences: bool | None = None
    timeout: float | None = None
    cache: bool | None = None
    scenario: str | None = None
    context: Context | None = None


_PATHS = ("gazetteers", "glossaries", "memory", "keep")


class Files(Struct):
    """A file or a folder, and its translation. `names` replace `{lang}`, as `de-rDE` may `de`."""

    source: str
    output: str
    format: str | None = None
    names: dict[str, str] = {}

    @property
    def is_shared(self) -> bool:
        """Whether the output is a file that holds all languages."""
        return (self.format or format_of(self.output)) == "xcstrings"

    def output_for(self, target: str) -> str:
        return self.output.replace(LANG, self.names.get(target, target))


class _Table(_Options):
    source: str
    targets: list[str]
    files: list[Files]
    version: int = VERSION
    language: dict[str, _Options] = {}


@dataclass(frozen=True)
class Project:
    """Its paths, and the commands that are its engines, start from its `folder`: work there."""

    path: Path
    _table: _Table

    @classmethod
    def load(cls, path: StrPath | None = None) -> "Project":
        """Read this file, or else the nearest qtleap.toml in or above the current folder."""
        nearest = (folder / NAME for folder in (Path.cwd(), *Path.cwd().parents))
        if not (path := path or next(filter(Path.is_file, nearest), None)):
            raise ConfigError(f"there is no {NAME} in this folder or above it; write one")
        try:
            table = _checked(tomllib.loads(read_text(path).removeprefix(BOM)))
        except (tomllib.TOMLDecodeError, ValidationError, ConfigError) as error:
            cause = str(error).replace("`$.", "`").replace("Object missing", "lacks the")
            raise ConfigError(f"{path}: {cause}") from error
        return cls(Path(path).absolute(), table)

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def targets(self) -> list[str]:
        """As they are spelled in the file, and so in paths."""
        return self._table.targets

    @property
    def shares_outputs(self) -> bool:
        return any(files.is_shared for files in self._table.files)

    def outputs(self, targets: list[str]) -> list[Path]:
        return [Path(files.output_for(one)) for files in self._table.files for one in targets]

    def plan(self, target: str) -> Plan:
        languages = Languages(language_code(self._table.source), language_code(target))
        plan, outputs = Plan(languages), self.outputs(self.targets)
        for files in self._table.files:
            source = files.source.replace(LANG, files.names.get(target, target))
            if not Path(source).exists():
                raise InputError.at(self.path.name, None, f"its source {source} does not exist")
            plan.add(source, files.output_for(target), files.format, outputs)
        return plan

    def settings(self, target: str) -> Settings:
        shared, own = asdict(self._table), asdict(self._table.language.get(target, _Options()))
        options: dict[str, Any] = {}
        for name, value in own.items():
            if name in (*_PATHS, "patterns"):
                options[name] = [*_listed(value), *_listed(shared[name])]
            elif isinstance(value := shared[name] if value is None else value, str):
                options[name] = value.replace(LANG, target)
            else:
                options[name] = value
        for name in _PATHS:
            options[name] = [p for path in options[name] for p in self._existing(path, target)]
        if model := own["post_edit"] or shared["post_edit"]:
            options["post_edit"] = next(iter(self._existing(model, target)), None)
        scenario = Scenario.load(options.pop("scenario") or "default")
        context = options.pop("context")
        languages = language_code(self._table.source), language_code(target)
        return Settings(configure(scenario, **options), languages, context)

    def _existing(self, pattern: str, target: str) -> list[str]:
        """A new language has no catalogs yet. A path that no language has is a mistake."""
        outputs = (Path(files.output) for files in self._table.files)
        is_output = any(map(Path(pattern).is_relative_to, outputs))
        if not (is_output or any(Path(pattern.replace(LANG, t)).exists() for t in self.targets)):
            raise InputError.at(self.path.name, None, f"{pattern} does not exist")
        return [path] if Path(path := pattern.replace(LANG, target)).exists() else []


def _listed(value: Strings) -> list[str]:
    return [value] if isinstance(value, str) else value


def _checked(data: dict[str, Any]) -> _Table:
    if data.get("version", VERSION) != VERSION:
        raise ConfigError(f"this release reads version {VERSION}; upgrade qtleap_ls")
    _check_keys([data], _Table)
    if isinstance(files := data.get("files"), list):
        _check_keys(files, Files)
    if isinstance(languages := data.get("language"), dict):
        _check_keys(languages.values(), _Options)
    table = convert(data, _Table)
    codes = list(map(language_code, [table.source, *table.targets]))
    if not (table.targets and table.files) or len(set(codes)) < len(codes):
        raise ConfigError(
            "give some [[files]], and some targets that differ from the other languages"
        )
    for name in *table.language, *(name for files in table.files for name in files.names):
        check_choice("target", name, table.targets)
    for one in table.files:
        if len({*map(one.output_for, table.targets)}) < len(table.targets) and not one.is_shared:
            raise ConfigError(f"several languages would be written to {one.output}; add {LANG}")
    return table


def _check_keys(tables: Iterable[object], kind: type[Struct]) -> None:
    for table in tables:
        for key in table if isinstance(table, dict) else ():
            check_choice("key", key, kind.__struct_fields__)
