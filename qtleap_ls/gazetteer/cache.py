"""The folder of compiled gazetteers. Each file is a checksum, and then what was kept."""

from mmap import ACCESS_READ, mmap
from zlib import crc32

from ..core.files import atomic_path, cache_folder

_TOPIC = "gazetteers"
_MOST_KEPT = 64
_CHECKSUM_SIZE = 4


def recall(name: str) -> memoryview:
    """A kept file, mapped into memory. It is checked now, or damage would show only in mid-run."""
    with (cache_folder(_TOPIC) / name).open("rb") as file:
        expected, checksum = file.read(_CHECKSUM_SIZE), 0
        while block := file.read(1 << 16):  # read through the map, it would all stay in memory
            checksum = crc32(block, checksum)
        if checksum.to_bytes(_CHECKSUM_SIZE) != expected:
            raise ValueError("the cached lexicon is damaged")
        return memoryview(mmap(file.fileno(), 0, access=ACCESS_READ))[_CHECKSUM_SIZE:]


def keep(name: str, packed: bytes) -> None:
    """Add a file. The oldest go, since each change to a catalog leaves one behind."""
    folder = cache_folder(_TOPIC)
    with atomic_path(folder / name) as temporary:
        temporary.write_bytes(crc32(packed).to_bytes(_CHECKSUM_SIZE) + packed)
    newest_first = sorted(folder.glob("[!.]*"), key=lambda file: -file.stat().st_mtime)
    for stale in newest_first[_MOST_KEPT:]:
        stale.unlink()
