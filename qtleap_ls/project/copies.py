"""Copying a manual's other files, such as pictures, and leaving those that people have localised.

A list in the output folder has a checksum of each copy. One that still has it is ours to renew.
"""

import hashlib
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from ..core.files import atomic_path, read_lines, write_lines
from ..core.versions import check_version, version_line

VERSION = 1
NAME = ".qtleap-copies.lock"


class Copies:
    """`outdated` are the copies of these files that are missing, or ours and old."""

    def __init__(self, folder: Path, out: Path, files: Iterable[Path]) -> None:
        self._list = out / NAME
        self._known = self._read()
        self._sums = dict(self._known)
        self.outdated: dict[Path, Path] = {}
        self._found: dict[Path, str | None] = {}
        for path in files:
            name, new = path.relative_to(folder).as_posix(), _checksum(path)
            copy = out / name
            old = self._found[copy] = _checksum(copy) if copy.is_file() else None
            if old in (None, new, self._known.get(name)):
                self._sums[name] = new
                if old != new:
                    self.outdated[copy] = path

    def save(self) -> None:
        for copy, path in self.outdated.items():
            if copy.is_file() and _checksum(copy) != self._found[copy]:
                continue  # someone has replaced it during the run
            copy.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(copy) as temporary:
                shutil.copyfile(path, temporary)
        if self._sums != self._known:
            lines = (f"{checksum} {name}" for name, checksum in sorted(self._sums.items()))
            write_lines(
                self._list, [version_line("copies", VERSION), *filter(str.isprintable, lines)]
            )

    def _read(self) -> dict[str, str]:
        lines = [line for _, line in read_lines(self._list)] if self._list.exists() else []
        if lines:
            check_version(self._list, lines[0], "copies", VERSION)
        rows = (re.fullmatch(r"(\w{16}) (.+)", line) for line in lines)  # not git's conflict marks
        return {row[2]: row[1] for row in rows if row}


def _checksum(path: Path) -> str:
    """The same whichever line endings git has given a style sheet."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while data := file.read(1 << 20):
            digest.update(data.replace(b"\r", b""))
    return digest.hexdigest()[:16]
