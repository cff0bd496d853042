"""Arrays that are slow to compute and quick to load, kept in the cache folder."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.errors import InputError
from ...core.files import cache_folder
from ...core.versions import load_arrays, save_arrays

Arrays = dict[str, Any]


def cached(kind: str, version: int, key: str, build: Callable[[], Arrays]) -> Arrays:
    """The arrays stored under this key. Missing or damaged ones are built again."""
    path = cache_folder("wsd") / f"{kind}-{version}-{key}.npz"
    with suppress(FileNotFoundError, InputError):
        return load_arrays(path, kind, version)
    arrays = build()
    save_arrays(path, kind, version, arrays)
    return arrays


def pack(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Strings without line breaks, as one array that is far smaller than NumPy's own would be."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
