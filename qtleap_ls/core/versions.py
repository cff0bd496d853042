"""Every stored format says what it is and which version, so that later releases can read it."""

import re
import zlib
from collections.abc import Mapping
from typing import Any
from zipfile import BadZipFile

from .errors import InputError
from .files import StrPath, atomic_path


def version_line(kind: str, version: int) -> str:
    """The first line of a text format."""
    return f"# qtleap {kind} {version}"


def check_version(path: StrPath, line: str, kind: str, version: int) -> None:
    """Refuse a file of another kind, or one from a later release."""
    match = re.fullmatch(rf"# qtleap {re.escape(kind)} (\d+)\s*", line)
    if not match:
        raise InputError.at(path, None, f"this is not a qtleap {kind} file")
    if int(match[1]) > version:
        newer = f"this {kind} file has version {match[1]}; upgrade qtleap_ls to read it"
        raise InputError.at(path, None, newer)


def save_arrays(
    path: StrPath, kind: str, version: int, arrays: Mapping[str, Any], compress: bool = False
) -> None:
    """Store a model as NumPy arrays: data alone, never a pickle."""
    import numpy as np

    save = np.savez_compressed if compress else np.savez
    with atomic_path(path) as temporary, temporary.open("wb") as file:
        save(file, allow_pickle=False, format=version_line(kind, version), **arrays)


def load_arrays(path: StrPath, kind: str, version: int) -> dict[str, Any]:
    import numpy as np

    try:
        with np.load(path, allow_pickle=False) as archive:
            arrays = dict(archive)
    except (ValueError, TypeError, EOFError, BadZipFile, zlib.error) as error:
        raise InputError.at(path, None, f"this is not a whole qtleap {kind} file") from error
    check_version(path, str(arrays.pop("format", "")), kind, version)
    return arrays
