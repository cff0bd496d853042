"""A job's signature: a digest of its configuration, the files that it names, and our release."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time
from pathlib import Path
from typing import Any

from ..core.errors import ConfigError
from ..core.files import fingerprint
from ..core.scenario import Scenario
from .job import Job

_PLAIN = (str, bytes, int, float, date, time, os.PathLike, type(None))
OWN_STREAMS = ("/dev/fd/", "/dev/stdin", "/proc/self/")
_OUTPUTS = ("output", "record", "report")  # options that name a file to write, not one to read
_MOST_OPTIONS = 100  # a larger mapping is a table of words, which may happen to be files' names
_REDIRECTED = re.compile(r""">+\s*(?:'[^']*'|"[^"]*"|[^\s"';|&<>()]+)""")  # written, and not read
_WORD = re.compile(r"""'([^']+)'|"([^"]+)"|([^\s"'=;|&<>()`]+)""")
_PARTNERED = re.compile(r"(?i)(?:[a-z0-9_-]+\.gaz|\.index|\.dict)(?:\.\w+)?$")


@dataclass(frozen=True)
class Signature:
    digest: str
    release: str
    files: dict[str, str]  # each file or folder that workers must share, with its own digest
    folder: str  # the working directory

    @classmethod
    def of(cls, job: Job[Any]) -> Signature:
        named = dict(_paths(job.config))
        files = {path: _digest(path) for path in named}
        shared = {path: files[path] for path in files if named[path]}
        return cls(fingerprint((), job, files, _release()), _release(), shared, os.getcwd())

    def verify(self) -> None:
        """Refuse a worker that would give other results than the driver."""
        if _release() != self.release:
            raise ConfigError(f"a worker has qtleap_ls {_release()}; install {self.release} there")
        for path, digest in self.files.items():
            if not os.path.exists(path) or _digest(path) != digest:
                fix = "put it at the same path on every machine"
                raise ConfigError(f"{path} is missing or different on a worker; {fix}")


def check_plain(value: object) -> None:
    """Refuse a configuration that holds a block, a function or any other live object."""
    if isinstance(value, Scenario):
        check_plain([step.options for step in value.steps])
    elif isinstance(value, Mapping):
        check_plain(list(value.items()))
    elif isinstance(value, list | tuple):
        for item in value:
            check_plain(item)
    elif isinstance(value, str | os.PathLike) and os.fspath(value).startswith(OWN_STREAMS):
        raise ConfigError(f"workers cannot read {value}; save it to a file, or run one job")
    elif not isinstance(value, _PLAIN):
        raise ConfigError(f"{value!r} cannot go to a worker; give plain data, or run one job")


def _paths(value: object, folders: bool = False) -> Iterator[tuple[str, bool]]:
    """What a configuration names on disk, and whether it must be the same on every worker.

    A bare word names a folder only as a block's option: elsewhere `de` is a language.
    """
    if isinstance(value, Scenario):
        for step in value.steps:
            module = step.name.rpartition(":")[0].replace(".", "/")
            yield from _paths(Path(value.folder, f"{module}.py"))
            yield from _paths(step.options, folders=True)
    elif isinstance(value, Mapping):
        if len(value) <= _MOST_OPTIONS:
            yield from _paths([value[name] for name in value if name not in _OUTPUTS], folders)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _paths(item, folders)
    elif isinstance(value, os.PathLike):
        if os.path.isfile(value) or os.path.isdir(value):
            yield os.fspath(value), True
    elif isinstance(value, str):
        name = value.removeprefix("hf:")
        may_be_folder = (folders or os.sep in name) and name.strip("./")
        if os.path.isfile(name) or (may_be_folder and os.path.isdir(name)):
            yield name, True
        else:  # a shell command names its script, but perhaps its log or a machine's own program
            yield from ((file, False) for file in _named_by_command(value))


def _named_by_command(command: str) -> Iterator[str]:
    """The files that a shell command may run or read."""
    for quoted, double_quoted, bare in _WORD.findall(_REDIRECTED.sub(" ", command)):
        word = os.path.expanduser(os.path.expandvars(quoted or double_quoted or bare))
        if os.path.isfile(word):
            yield word
        elif program := shutil.which(word):
            yield program
        elif not bare:
            yield from _named_by_command(quoted or double_quoted)


def _digest(path: str) -> str:
    if not os.path.isdir(path):
        return fingerprint(_with_partners(Path(path)))
    names = sorted(file.relative_to(path) for file in Path(path).rglob("*") if file.is_file())
    # Hidden files are version control, or output that is being written.
    names = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    return fingerprint([path / name for name in names], [name.as_posix() for name in names])


def _with_partners(file: Path) -> list[Path]:
    """A gazetteer's list is read with its other languages, and a dictd index with its entries."""
    if (shared := _PARTNERED.sub("", file.name)) == file.name:
        return [file]
    return sorted(p for p in file.parent.iterdir() if _PARTNERED.sub("/", p.name) == f"{shared}/")


def _release() -> str:
    from importlib.metadata import version

    return version("qtleap_ls")
