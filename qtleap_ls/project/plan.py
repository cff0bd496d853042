"""Which files a run translates, in what format, and where each goes."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..core.document import Languages
from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import StrPath, extension, lock_path, visible_files
from ..core.scenario import Scenario
from ..formats.documents import APPS, FORMATS, PAGES, format_names, format_of, is_of_format
from ..formats.structured import advice_for, is_prose, refuse_structured
from .copies import Copies
from .folders import hidden_files_of, walk
from .updates.base import Task

LANG = "{lang}"  # in a path, it stands for each target language


@dataclass
class Plan:
    """The files of one target language.

    languages: if they are given, a folder's catalogs are chosen and named by them.
    folders: each source folder, with that of its translation.
    copies: the other files of each manual, such as pictures.
    left_out: with the reason for each.
    """

    languages: Languages | None = None
    tasks: list[Task] = field(default_factory=list)
    folders: list[tuple[Path, Path]] = field(default_factory=list)
    copies: list[Copies] = field(default_factory=list)
    left_out: dict[Path, str] = field(default_factory=dict)

    def add(
        self, source: str, output: str | None, format: str | None, outputs: Collection[Path] = ()
    ) -> None:
        """Add a file or a folder. `outputs` are those of other languages, and no sources."""
        if source != "-" and Path(source).is_dir():
            self._add_folder(Path(source), Path(output or source), format, outputs)
        elif Path(str(output)).is_dir():
            raise ConfigError(f"{output} is a folder; name a file for the translation of {source}")
        else:
            self.tasks.append(Task(source, Path(str(output)), format_for(source, format)))

    def paths(self) -> list[StrPath]:
        """The sources, outputs and lock files."""
        return [p for t in self.tasks for p in (t.source, t.output, lock_path(t.output))]

    def _add_folder(
        self, folder: Path, out: Path, only: str | None, outputs: Collection[Path]
    ) -> None:
        if out.resolve() == folder.resolve() or out.is_file():
            fix = "name another folder for its translation with -o"
            raise ConfigError(f"{folder} is a folder; {fix}")
        if only:
            format_for(folder, only)
        tasks, others, for_programs = [], [], []
        for path in walk(folder, [out, *outputs], self.left_out):
            name = path.relative_to(folder)
            format = "text" if extension(path) == ".txt" else format_of(path)
            if format == "text" and not is_prose(path):
                for_programs.append(path)
                continue
            if not format or only not in (None, format) or not is_of_format(path, format, False):
                others.append(path)
                continue
            if format in APPS and self.languages:
                from ..formats.apps.common.paths import translated_name

                if not (translated := translated_name(path, folder, self.languages)):
                    self.left_out[path] = "in another language"
                    continue
                name = translated
            if name.suffix == ".pot" and not path.with_suffix(".po").exists():
                name = name.with_suffix(".po")
            tasks.append(Task(str(path), out / name, format))
        if not tasks:
            wanted = only or ", ".join(["text", *format_names()])
            hints = (f" ({p}: {advice})" for p in others if (advice := advice_for(extension(p))))
            raise InputError.at(folder, None, f"has no {wanted} files{next(hints, '')}")
        self.tasks += tasks
        self.folders.append((folder, out))
        pages = [Path(task.source) for task in tasks if task.format in PAGES]
        if not pages:
            self.left_out |= dict.fromkeys(others, "another format")
            self.copies.append(Copies(folder, out, for_programs))
            return
        for page in *pages, *(path for path in others if path.suffix == ".css"):
            for path in hidden_files_of(page, folder):
                others.append(path)
                for hidden in path, *path.parents:
                    self.left_out.pop(hidden, None)
        self.copies.append(Copies(folder, out, others + for_programs))


def format_for(source: StrPath, format: str | None) -> str:
    """`format` overrules a file's extension."""
    if format and format != "text" and format not in FORMATS:
        check_choice("format", format, ["text", *format_names()])
    if format:
        return format
    if not (found := format_of(source)):
        refuse_structured(source)
    elif not is_of_format(source, found):
        fix = f"give --format {found} if it is one, or --format text to translate its lines"
        if advice := advice_for(extension(source)).partition("; ")[2]:
            fix = f"{advice}; or {fix}"
        raise InputError.at(source, None, f"this is no catalog of an app's messages; {fix}")
    return found or "text"


def is_update(source: str, output: str | None, format: str | None) -> bool:
    """Whether the output is kept up to date. A single text file is replaced, like a stream."""
    if source != "-" and os.path.isdir(source):
        return True
    if not output or output == "-" or (os.path.exists(output) and not os.path.isfile(output)):
        return False
    if output.startswith(("/dev/", "/proc/self/")) and not output.startswith("/dev/shm/"):
        return False
    if format_for(source, format) != "text" or lock_path(Path(output)).exists():
        return True
    return os.path.exists(output) and bool(format_of(output))


def refuse_inputs(
    outputs: Iterable[StrPath], sources: Iterable[StrPath], scenario: Scenario
) -> None:
    """No output may replace a file that the run reads."""
    existing = [path for path in outputs if os.path.isfile(path)]
    read: list[StrPath] = ["/dev/stdin" if path == "-" else path for path in sources]
    read.append(scenario.name)
    for path in scenario.files() if existing else ():
        read += _catalogs_in(path) if os.path.isdir(path) else [path]
    identities = {_identity(path) for path in read if os.path.isfile(path)}
    for path in existing:
        if _identity(path) in identities:
            raise ConfigError(f"{path} is also read by this run; write to another file")


def _catalogs_in(folder: StrPath) -> list[Path]:
    from ..formats.bilingual import is_bilingual

    return [file for file in visible_files(folder) if is_bilingual(file, is_named=False)]


def _identity(path: StrPath) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_dev, status.st_ino
