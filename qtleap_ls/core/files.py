"""Reading users' text files, writing files whole or not at all, and the cache folder."""

import codecs
import hashlib
import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from io import BufferedIOBase, BytesIO
from itertools import chain
from pathlib import Path
from typing import cast

from .document import MAX_SEGMENT_LENGTH
from .errors import InputError

StrPath = str | os.PathLike[str]

BOM = "\ufeff"
LOCK_SUFFIX = ".qtleap.lock"
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
# A placeholder can be many times as long as the span that it stands for.
MAX_ANSWER_LENGTH = 25 * MAX_SEGMENT_LENGTH
_CHUNK = 1 << 16


class MachineFile(str):
    """A file that is read, but may differ between workers, as a command's program or log may."""


class InMemory(str):
    """A file's name, with the bytes that `open_bytes` is to give for it."""

    data: bytes

    @classmethod
    def of(cls, name: str, data: bytes) -> "InMemory":
        path = cls(name)
        path.data = data
        return path


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """Let an option take one path or several."""
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def display_name(path: StrPath) -> str:
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def extension(path: StrPath) -> str:
    """The suffix that tells a file's format, in lower case: `.po` for `de.PO.gz`."""
    name = Path(os.fspath(path).lower())
    return (name.with_suffix("") if name.suffix in COMPRESSED else name).suffix


def visible_files(folder: StrPath) -> list[Path]:
    """The files in and below a folder, without the hidden ones."""
    paths = (path.relative_to(folder) for path in Path(folder).rglob("*") if path.is_file())
    return sorted(folder / path for path in paths if not any(p[0] == "." for p in path.parts))


def refuse_pipe(path: StrPath) -> None:
    """For a file that is read twice, where a pipe would silently have less the second time."""
    if Path(path).is_fifo() or Path(path).is_char_device() or str(path) == "-":
        raise InputError.at(display_name(path), None, "this is read twice; save it as a file first")


def open_bytes(path: StrPath) -> AbstractContextManager[BufferedIOBase]:
    """Open a plain or compressed file, or standard input for `-`."""
    if isinstance(path, InMemory):
        return BytesIO(path.data)
    if os.fspath(path) == "-":
        # A reader of our own: a thread that waits on sys.stdin would abort Python's exit.
        return open(sys.stdin.fileno(), "rb", closefd=False)
    from xopen import xopen

    return cast(BufferedIOBase, xopen(path, "rb", threads=0))


def read_chunks(path: StrPath, limit: int = MAX_SEGMENT_LENGTH) -> Generator[str]:
    """A text file in pieces of whole lines. A piece also ends wherever a pipe pauses."""
    with open_bytes(path) as file:
        yield from chunks_of(file, display_name(path), limit)


def read_blocks(path: StrPath) -> Iterator[bytes]:
    """The bytes of a plain or compressed file, a block at a time."""
    with open_bytes(path) as file:
        yield from _blocks(file, display_name(path))


def chunks_of(file: BufferedIOBase, name: str, limit: int) -> Iterator[str]:
    blocks = _blocks(file, name)
    first = next(blocks, b"")
    number, pending, length = 1, list[str](), 0
    try:
        for text in codecs.iterdecode(chain([first], blocks), encoding_of(first)):
            lines, newline, rest = text.rpartition("\n")
            if newline:
                yield "".join([*pending, lines, newline])
                number += lines.count("\n") + 1
                pending, length = [], 0
            pending.append(rest)
            if (length := length + len(rest)) > limit:
                fix = f"the line is over {limit:,} characters long; split it"
                raise InputError.at(name, number, fix)
    except UnicodeDecodeError as error:
        raise _undecodable(error, name, number) from error
    if length:
        yield "".join(pending)


def read_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Numbered lines, without their endings or a BOM. Only LF ends a line."""
    number = 0
    for chunk in read_chunks(path):
        for line in (chunk if number else chunk.removeprefix(BOM)).removesuffix("\n").split("\n"):
            number += 1
            yield number, line.removesuffix("\r")


def read_text(path: StrPath) -> str:
    """A whole text file, with its line endings and BOM as they are."""
    return decode(b"".join(read_blocks(path)), display_name(path))


def encoding_of(data: bytes, declared: str = "UTF-8") -> str:
    """The encoding that the BOM names, if there is one. Decoding with it keeps the BOM."""
    if data[:1].isascii():  # this saves most runs the import
        return declared
    import webencodings

    name: str = webencodings.decode(data[:3], "ascii")[1].name
    return name.upper() if name.startswith("utf") else declared


def decode(data: bytes, name: str) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise _undecodable(error, name, 1) from error


def _undecodable(error: UnicodeDecodeError, name: str, first_line: int) -> InputError:
    line = first_line + error.object[: error.start].decode(error.encoding).count("\n")
    return InputError.at(name, line, f"the text is not {error.encoding.upper()}; save it as UTF-8")


def _blocks(file: BufferedIOBase, name: str) -> Iterator[bytes]:
    try:
        while data := file.read1(_CHUNK):
            yield data
    except Exception as error:  # each decompressor has an error class of its own
        raise InputError.at(name, None, f"cannot be read to its end: {error}") from error


@contextmanager
def atomic_path(path: StrPath) -> Iterator[Path]:
    """A temporary path that replaces `path` only when the block ends without an error."""
    final = Path(path).resolve()
    if not final.parent.is_dir():
        raise InputError.at(path, None, "its folder does not exist; create it first")
    temporary = final.with_name(f".qtleap-{os.getpid()}-{os.urandom(4).hex()}.{final.name}")
    try:
        yield temporary
        if final.exists():
            temporary.chmod(final.stat().st_mode)
        temporary.replace(final)
    finally:
        temporary.unlink(missing_ok=True)


def clear_temporary_files(folder: StrPath) -> None:
    """Remove what `atomic_path` left in a folder when its process was killed."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if (found := re.match(r"\.qtleap-(\d{1,9})-\w{8}\.", name)) and _ended(int(found[1])):
                Path(folder, name).unlink(missing_ok=True)


def _ended(process: int) -> bool:
    try:
        if os.name == "posix":
            os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


@contextmanager
def open_output(path: StrPath | None) -> Iterator[BufferedIOBase]:
    """Write to standard output, or atomically to a file that is compressed if its name says so."""
    if path is None or os.fspath(path) == "-":
        yield cast(BufferedIOBase, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        return
    from xopen import xopen

    # A device or a named pipe is written to, never replaced.
    special = os.path.exists(path) and not os.path.isfile(path)
    place: AbstractContextManager[StrPath] = nullcontext(path) if special else atomic_path(path)
    with place as target, xopen(target, "wb", threads=0) as file:
        yield cast(BufferedIOBase, file)


def write_lines(path: StrPath | None, lines: Iterable[str]) -> None:
    with open_output(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def lock_path(output: Path) -> Path:
    """An output's lock file. It is hidden, so that a site generator does not publish it."""
    return output.with_name(f".{output.name}{LOCK_SUFFIX}")


def cache_folder(topic: str) -> Path:
    """Where things that can be made again are kept: $QTLEAP_CACHE, or the user's cache."""
    root = os.environ.get("QTLEAP_CACHE")
    if not root:
        from platformdirs import user_cache_dir

        root = user_cache_dir("qtleap_ls")
    folder = Path(root, topic)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fingerprint(paths: Iterable[StrPath], *settings: object) -> str:
    """A cache key from the contents of files and from the settings that they are read with."""
    digest = hashlib.sha256(repr(settings).encode())
    for path in paths:
        with open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]
