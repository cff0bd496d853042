"""Which files a run translates, in what format, and where each goes."""

from dataclasses import dataclass, field
from pathlib import Path

from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import extension, visible_files
from ..formats.documents import FORMATS, PAGES, format_names, format_of, load


@dataclass
class Plan:
    """Each dictionary is by the path of a source file. Only a folder has `destinations`."""

    formats: dict[str, str] = field(default_factory=dict)
    destinations: dict[str, Path] = field(default_factory=dict)
    others: dict[str, Path] = field(default_factory=dict)  # the destinations of the other files

    @property
    def is_manual(self) -> bool:
        """Whether the other files belong with the translation, as a page's pictures do."""
        return not PAGES.keys().isdisjoint(self.formats.values())


def plan_run(
    source: str, output: str | None, format: str | None, languages: tuple[str, str]
) -> Plan:
    """The plan for a file, a folder, or standard input. `format` overrules a file's extension."""
    if format and format != "text" and format not in FORMATS:
        check_choice("format", format, ["text", *format_names()])
    if source != "-" and Path(source).is_dir():
        return _plan_folder(Path(source), output, format, languages)
    return Plan({source: format or format_of(source) or "text"})


def _plan_folder(
    folder: Path, output: str | None, only: str | None, languages: tuple[str, str]
) -> Plan:
    """Hidden files are left out, and so are those not in the format `only`, if that is given."""
    out = Path(output or folder).resolve()
    if out == folder.resolve() or out.is_file():
        raise ConfigError(f"{folder} is a folder; name another folder for its translation with -o")
    inside = out.is_relative_to(folder.resolve())
    plan = Plan()
    for path in visible_files(folder):
        name = path.relative_to(folder)
        if inside and path.resolve().is_relative_to(out):
            continue  # an earlier run's output
        format = "text" if extension(path) == ".txt" else format_of(path)
        if not format or only not in (None, format):
            plan.others[str(path)] = out / name
            continue
        if format != "text":
            load(path, format, *languages)  # a malformed file fails now, and not hours from now
        if name.suffix == ".pot" and not path.with_suffix(".po").exists():
            name = name.with_suffix(".po")
        plan.formats[str(path)], plan.destinations[str(path)] = format, out / name
    if not plan.formats:
        wanted = only or ", ".join(["text", *format_names()])
        raise InputError.at(folder, None, f"has no {wanted} files")
    return plan
