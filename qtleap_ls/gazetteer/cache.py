"""The folders of compiled gazetteers and memories. Each file is a checksum, and then the data."""

from mmap import ACCESS_READ, mmap
from zlib import crc32

from ..core.files import atomic_path, cache_folder

_TOPIC = "gazetteers"
_MAX_FILES = 64
_CHECKSUM_SIZE = 4


def read(name: str, topic: str = _TOPIC) -> memoryview:
    """A file's data, mapped into memory. The checksum is tested now, so that no run fails later."""
    with (cache_folder(topic) / name).open("rb") as file:
        expected, checksum = file.read(_CHECKSUM_SIZE), 0
        while block := file.read(1 << 16):  # not through the map, which would keep it in memory
            checksum = crc32(block, checksum)
        if checksum.to_bytes(_CHECKSUM_SIZE) != expected:
            raise ValueError("the cached lexicon is damaged")
        return memoryview(mmap(file.fileno(), 0, access=ACCESS_READ))[_CHECKSUM_SIZE:]


def write(name: str, packed: bytes, topic: str = _TOPIC) -> None:
    """Add a file. The oldest are removed, since each change to a catalog makes a new one."""
    folder = cache_folder(topic)
    folder.chmod(0o700)  # it holds the user's text
    with atomic_path(folder / name) as temporary:
        temporary.write_bytes(crc32(packed).to_bytes(_CHECKSUM_SIZE) + packed)
    newest_first = sorted(folder.glob("[!.]*"), key=lambda file: -file.stat().st_mtime)
    for stale in newest_first[_MAX_FILES:]:
        stale.unlink()
