"""The language in a catalog's path, and the paths of the same catalog in other languages.

`de.json`, `app_de.arb`, `Ui.de.resx`, `de/app.json`, `de.lproj/` and `values-de-rDE/` name one.
`Ui.resx`, `Base.lproj/` and `values/` name none, and hold the app's own language.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ....core.document import Languages
from ....core.files import StrPath, extension
from ....core.languages import base_language, language_code, standard_language, subtags
from ...declared import language_tag
from ...languages import closeness, closest, same_language

_CODE = r"[a-z]{2,3}(?:[-_](?i:han[st]|latn|cyrl|arab))?(?:[-_](?:[A-Za-z]{2}|\d{3}))?"
_IN_NAME = re.compile(rf"(?=(?:^|(?<=[._-]))({_CODE})(?![^.]))")
_FOLDER = re.compile(rf"({_CODE}|Base(?=\.))(\.lproj)?")
_ANDROID = re.compile(
    r"(values(?:-m[cn]c\d+)*)"
    r"(?:-(?!(?:car|hdr)\b)(b(?:\+\w+)+|[a-z]{2,3}(?:-r[A-Z]{2})?)(?![^-]))?(-.+)?"
)
_HAVE_BASE = (".properties", ".resx")  # the app's own language goes unnamed
# How many folders above a file may name its language, where that is more than one.
_FOLDERS_ABOVE = {".json": 4, ".yml": 3, ".yaml": 3, ".ftl": 5}


class Slot(NamedTuple):
    """The place of a language in a path: `folder / (before + mark + code + after) / below`."""

    folder: Path
    before: str
    mark: str
    language: str  # empty in the file that others fall back on
    after: str
    below: Path

    def varieties(self) -> dict[str, Path]:
        """The catalog in each language that it has."""
        found: dict[str, Path] = {}
        with suppress(OSError):
            for name in sorted(os.listdir(self.folder)):
                if name.startswith(self.before) and name.endswith(self.after):
                    for before, _, language, after in _splits(name, self.below != Path()):
                        path = self.folder / name / self.below
                        if (before, after) == (self.before, self.after) and path.is_file():
                            found.setdefault(language, path)
        return found

    def base_path(self) -> Path:
        return self.folder / f"{self.before}{self.after}" / self.below

    def path_for(self, language: str) -> Path:
        """Where the platform looks for the catalog in a language."""
        mark, code = self.mark, language_tag(language)
        if self.before.startswith("values") and self.below != Path():
            base, script, region, _ = subtags(language)
            is_simple = len(base) == 2 and not (script or region.isdigit())
            code = code.replace("-", "-r") if is_simple else f"b+{code.replace('-', '+')}"
        elif self.after.endswith((".arb", ".properties", ".ts")) or "_locales" in self.folder.parts:
            code = code.replace("-", "_")
        return self.folder / f"{self.before}{mark}{code}{self.after}" / self.below


def slots(path: StrPath) -> list[Slot]:
    """The places that may name the language, the nearest first, and then those that name none."""
    path = Path(path)
    if ".." in path.parts or len(path.parts) < 2:
        path = Path(os.path.abspath(path))
    found = [Slot(path.parent, *split, Path()) for split in _splits(path.name, False)]
    for folder in path.parents[: _FOLDERS_ABOVE.get(extension(path), 1)]:
        splits = _splits(folder.name, True)
        found += (Slot(folder.parent, *split, path.relative_to(folder)) for split in splits)
    return sorted(
        found, key=lambda slot: (not slot.language, not slot.language and slot.below == Path())
    )


def slot_for(path: StrPath, *languages: str) -> Slot:
    """The first place that names one of the languages; or else the likeliest."""
    found = slots(path)
    named = (s for s in found if any(same_language(s.language, code) for code in languages))
    return next(named, found[0])


def family(path: Path) -> list[Path]:
    """The files that may be this catalog in some language."""
    found = (file for slot in slots(path) for file in slot.varieties().values())
    return list({file.resolve(): file for file in (*found, path)}.values())


def partner_of(path: Path, languages: Languages) -> tuple[Path | None, Path | None, str]:
    """For a file in either language: that of the source, that of the target, and its language."""
    slot = slot_for(path, *reversed(languages))
    files = slot.varieties() | {slot.language: path}
    if slot.language and closest(reversed(languages), slot.language) == languages.target:
        language = slot.language
    else:
        language = closest(files, languages.target)
    if not language and slot.language and standard_language(languages.target) == "en":
        return _source_of(files, languages.source), files.get(""), languages.target
    target = files.pop(language) if language else None
    return _source_of(files, languages.source), target, language


def translated_name(path: Path, folder: Path, languages: Languages) -> Path | None:
    """Where a folder's catalog goes in the output folder; None unless it is in the source language.

    `values/strings.xml` goes to `values-de/strings.xml`, and `en.json` to `de.json`.
    """
    name, slot = path.relative_to(folder), slot_for(path, *languages)
    is_inside = len(slot.below.parts) < len(name.parts)
    if extension(path) == ".xcstrings" or not is_inside:
        return name
    files = slot.varieties()
    if not (slot.language or slot.below.parts or len(files) > 1 or slot.after in _HAVE_BASE):
        return name
    if (slot.language and not same_language(slot.language, languages.source)) or (
        (source := _source_of(files, languages.source)) and not source.samefile(path)
    ):
        return None
    above = name.parts[: -len(slot.below.parts) - 1]
    return Path(*above, slot.path_for(languages.target).relative_to(slot.folder))


def _source_of(files: dict[str, Path], language: str) -> Path | None:
    """The file with no language counts as English, or else as a language that no other file has."""
    base, own = files.get(""), files.get(code := closest(files, language))
    if base and own and standard_language(language) == "en":
        is_fuller = base.stat().st_size > own.stat().st_size
        return base if is_fuller or closeness(code, language) < 2 else own
    return own or base


def _splits(name: str, is_folder: bool) -> Iterator[tuple[str, str, str, str]]:
    """`app_de.arb` gives ("app", "_", "de", ".arb"), and then ("app_de", "_", "", ".arb")."""
    if not is_folder:
        stem, ending = os.path.splitext(name)
        for found in _IN_NAME.finditer(stem):
            start, end = found.span(1)
            if language := _language(found[1]):
                before = name[: max(start - 1, 0)]
                yield before, name[len(before) : start], language, name[end:]
        yield stem, "_" if ending in (".properties", ".arb", ".ts") else ".", "", ending
    elif android := _ANDROID.fullmatch(name):
        code = (android[2] or "").removeprefix("b+").replace("+", "-").replace("-r", "-")
        if (language := _language(code)) or not code:
            yield android[1], "-", language, android[3] or ""
    elif (plain := _FOLDER.fullmatch(name)) and (_language(plain[1]) or plain[1] == "Base"):
        yield "", "", _language(plain[1]), plain[2] or ""


@cache
def _language(code: str) -> str:
    """Empty for a word such as `app` or `ui`."""
    from babel import localedata

    if not re.fullmatch(_CODE, code):
        return ""
    base = base_language(code)
    is_known = localedata.exists(standard_language(base) if len(base) == 2 else base)
    return language_code(code) if is_known else ""
