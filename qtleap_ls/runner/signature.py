"""A job's signature: a digest of its configuration, the files that it reads, and our release."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from ..core.errors import ConfigError
from ..core.files import MachineFile, StrPath, fingerprint, visible_files
from ..core.scenario import Scenario
from .job import Job

_PLAIN = (str, bytes, int, float, date, time, os.PathLike, Scenario, type(None))
OWN_STREAMS = ("/dev/fd/", "/dev/stdin", "/proc/self/")


@dataclass(frozen=True)
class Signature:
    digest: str
    release: str
    files: dict[str, str]  # each file or folder that workers must share, with its own digest
    folder: str  # the working directory

    @classmethod
    def of(cls, job: Job[Any]) -> Signature:
        # A declared name that is no file is that of an installed model, or of a built-in list.
        paths = [p for p in _declared_files(job) if os.path.isfile(p) or os.path.isdir(p)]
        files = {str(path): _digest(str(path)) for path in paths}
        shared = {str(p): files[str(p)] for p in paths if not isinstance(p, MachineFile)}
        return cls(fingerprint((), job, files, _release()), _release(), shared, os.getcwd())

    def verify(self) -> None:
        """Refuse a worker that would give other results than the driver."""
        if _release() != self.release:
            raise ConfigError(f"a worker has qtleap_ls {_release()}; install {self.release} there")
        for path, digest in self.files.items():
            if not os.path.exists(path) or _digest(path) != digest:
                fix = "put it at the same path on every machine"
                raise ConfigError(f"{path} is missing or different on a worker; {fix}")


def check_plain(config: object) -> None:
    """Refuse a configuration that holds a block, a function or any other live object."""
    for value in _values(config):
        if isinstance(value, str | os.PathLike) and os.fspath(value).startswith(OWN_STREAMS):
            raise ConfigError(f"workers cannot read {value}; save it to a file, or run one job")
        if not isinstance(value, _PLAIN):
            raise ConfigError(f"{value!r} cannot go to a worker; give plain data, or run one job")


def _declared_files(job: Job[Any]) -> Iterator[StrPath]:
    """What a job and the blocks of its scenarios say that they read."""
    yield from job.files
    for value in _values(job.config):
        yield from value.files() if isinstance(value, Scenario) else ()


def _values(value: object) -> Iterator[object]:
    """All that a configuration holds, however deeply."""
    if isinstance(value, Scenario):
        yield value
        value = [step.options for step in value.steps]
    if isinstance(value, Mapping):
        value = list(value.items())
    if isinstance(value, list | tuple):
        for item in value:
            yield from _values(item)
    else:
        yield value


def _digest(path: str) -> str:
    if not os.path.isdir(path):
        return fingerprint([path])
    files = visible_files(path)  # hidden ones are version control, or output being written
    return fingerprint(files, [file.relative_to(path).as_posix() for file in files])


def _release() -> str:
    from importlib.metadata import version

    return version("qtleap_ls")
