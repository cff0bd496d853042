"""Text files that translate each other line by line, and finding one by the other's name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ...core.document import Segment
from ...core.errors import InputError
from ...core.files import COMPRESSED, read_lines, refuse_pipe
from ...core.languages import standard_language
from ...core.text import Text
from ..declared import declared_language

_PART_START = re.compile(r"^|(?<=[._-])")


class Partners:
    """Finds the files whose paths differ only in their language. It lists each folder once."""

    def __init__(self) -> None:
        self._folders: dict[Path, dict[str, dict[str, Path]]] = {}

    def of(self, path: Path) -> Iterator[dict[str, Path]]:
        """The file and its partners by language, for each language that its path seems to name.

        `en/set_id.txt` gives {"id": itself}, and then {"en": itself, "de": `de/set_id.txt`}.
        """
        for pattern, language in _patterns(path.name):
            yield self._listing(path.parent).get(pattern, {}) | {language: path}
        if Path(_uncompressed(path.name)).suffix.lower() not in ("", ".txt"):
            return
        for folder in (path if path.parent.name else path.absolute()).parents:
            if language := _language(folder.name):
                below = path.absolute().relative_to(folder.absolute())
                others = self._listing(folder.parent).get("*", {})
                files = {code: _existing(other / below) for code, other in others.items()}
                yield {code: file for code, file in files.items() if file} | {language: path}

    def _listing(self, folder: Path) -> dict[str, dict[str, Path]]:
        if folder not in self._folders:
            listing = self._folders[folder] = {}
            with suppress(PermissionError):
                for entry in sorted(folder.iterdir()):
                    for pattern, language in _patterns(entry.name):
                        if entry.is_dir() == (pattern == "*"):
                            listing.setdefault(pattern, {}).setdefault(language, entry)
        return self._folders[folder]


def read_pair(source: Path, target: Path) -> Iterator[Segment]:
    """A segment for each line. The lines are counted first, since one too few shifts the rest."""
    (lines, filled), (other_lines, other_filled) = _count_lines(source), _count_lines(target)
    if lines != other_lines and filled != other_filled:
        counts = f"it has {lines:,} lines, but {target} has {other_lines:,}"
        raise InputError.at(source, None, f"{counts}; the two must match line for line")
    for (number, text), (_, gloss) in zip(read_lines(source), read_lines(target), strict=False):
        yield Segment(Text(text.strip()), Text(gloss.strip()), number, state="final")


def _count_lines(path: Path) -> tuple[int, int]:
    """With the blank lines at the file's end, and without them."""
    refuse_pipe(path)
    number = filled = 0
    for number, line in read_lines(path):
        if line.strip():
            filled = number
    return number, filled


def _patterns(name: str) -> Iterator[tuple[str, str]]:
    """`help_en.txt.gz` gives ("help_*.txt", "en")."""
    name = _uncompressed(name)
    stem, ending = (name[:-4], ".txt") if name.lower().endswith(".txt") else (name, "")
    for part in _PART_START.finditer(stem):
        if language := _language(stem[part.start() :]):
            yield f"{stem[: part.start()].lower()}*{ending}", language


@lru_cache(maxsize=1024)
def _language(text: str) -> str:
    from babel import Locale

    code = "" if "." in text else declared_language(text)
    return code if code and standard_language(code) in Locale("en").languages else ""


def _uncompressed(name: str) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(COMPRESSED) else name


def _existing(path: Path) -> Path | None:
    """The file, whether it is compressed or not."""
    files = (path.with_name(_uncompressed(path.name) + ending) for ending in ("", *COMPRESSED))
    return next(filter(Path.is_file, files), None)
