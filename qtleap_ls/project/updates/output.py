"""An output as a run finds it, and replacing it together with its lock file.

Two files cannot be renamed at once. So both are first written under other names, the output first.
A new lock file that has no new output beside it shows that the output has been renamed.
"""

import os
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import InputError
from ...core.files import atomic_path, lock_path, open_output, read_blocks
from .lock import Lock, read_lock


@dataclass(frozen=True)
class Output:
    """`data` is empty if there is no such file, or nothing in it."""

    path: Path
    data: bytes = b""
    lock: Lock | None = None

    @classmethod
    def read(cls, path: Path, lenient: bool = False) -> "Output":
        """If `lenient`, a lock file that cannot be read counts as none."""
        data, lock = _content(path), current_lock(path)
        try:
            return cls(path, data, read_lock(lock) if lock.exists() else None)
        except InputError:
            if lenient:
                return cls(path, data)
            raise


def current_lock(output: Path) -> Path:
    new_output, new_lock = _staged(output)
    return new_lock if new_lock.exists() and not new_output.exists() else lock_path(output)


def check_unchanged(output: Path, found: bytes) -> None:
    if _content(output) != found:
        raise InputError.at(output, None, "it was changed during this run; run again to merge that")


def check_writable(output: Path) -> None:
    folder = next(filter(Path.exists, output.absolute().parents))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        cause = f"{os.path.relpath(folder)} is no folder that you may write to"
        raise InputError.at(output, None, f"cannot be saved, since {cause}")


def save(output: Path, data: bytes | None, lock: bytes) -> None:
    """Write the output, unless `data` is None, and its lock file if that has changed."""
    new_output, new_lock = _staged(output)
    final_lock = lock_path(output)
    _recover(output)
    old_lock = final_lock.read_bytes() if final_lock.exists() else b""
    if old_lock.partition(b"\n")[0].endswith(b"\r"):  # as git checks it out on Windows
        lock = lock.replace(b"\n", b"\r\n")
    if data is None and lock == old_lock:
        return
    check_writable(output)
    if data is not None:
        output.parent.mkdir(parents=True, exist_ok=True)
        with open_output(new_output) as file:
            file.write(data)
    if lock != old_lock:
        with atomic_path(new_lock) as temporary:
            temporary.write_bytes(lock)
    # The lock file holds the output's text, so no one else may read it.
    if output.exists():
        for path in filter(Path.exists, (new_output, new_lock)):
            path.chmod(output.stat().st_mode)
    if data is not None:
        new_output.replace(output.resolve())
    if lock != old_lock:
        new_lock.replace(final_lock)


def remove(output: Path, lock: bytes | None) -> None:
    """Delete the output, and its lock file too unless that is still to hold something."""
    _recover(output)
    if lock is not None:
        save(output, None, lock)
    output.unlink(missing_ok=True)
    if lock is None:
        lock_path(output).unlink(missing_ok=True)


def _recover(output: Path) -> None:
    """Finish or undo what a killed run began."""
    new_output, new_lock = _staged(output)
    if current_lock(output) == new_lock:
        new_lock.replace(lock_path(output))
    for path in filter(Path.exists, (new_lock, new_output)):
        path.unlink()


def _staged(output: Path) -> tuple[Path, Path]:
    real = Path(os.path.realpath(output))
    return real.with_name(f".qtleap-new.{real.name}"), Path(f"{lock_path(output)}.new")


def _content(path: Path) -> bytes:
    data = b"".join(read_blocks(path)) if path.exists() and path.stat().st_size else b""
    return data if data.strip() else b""
