"""Fetches packages from conda-forge into the cache, without conda and without running them."""

from __future__ import annotations

import hashlib
import tarfile
from collections.abc import Callable, Collection, Iterable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple
from zipfile import ZipFile

from ..core.errors import MissingError, needs_extra
from ..core.files import cache_folder, open_bytes
from ..core.progress import track

if TYPE_CHECKING:
    from rattler import RepoDataRecord

CHANNEL = "conda-forge"

Announce = Callable[[str], None]


class Package(NamedTuple):
    """A conda package, and the folders or files to take from it, at whatever depth they lie."""

    spec: str
    members: Collection[str]
    topic: str  # the cache folder that they go to
    otherwise: str  # another way to get them


class Downloadable(NamedTuple):
    """A model or a corpus. Given its name, `find` gives its place or raises MissingError."""

    name: str
    find: Callable[[str], object]
    package: Callable[[str], Package]

    def is_installed(self) -> bool:
        try:
            self.find(self.name)
        except MissingError:
            return False
        return True


def install(items: Iterable[Downloadable], channel: str, force: bool, announce: Announce) -> None:
    """Download the missing items, or with `force` all. A package that has several comes once."""
    fetched = set()
    for item in items:
        if force or not item.is_installed():
            package = item.package(item.name)
            if package.spec not in fetched:
                download(package, channel, announce)
                fetched.add(package.spec)
        announce(f"{item.name} is in {item.find(item.name)}")


def spacy_package(name: str) -> Package:
    """The model's release for the installed spaCy."""
    with needs_extra("analysis"):
        from spacy.about import __version__

    release = ".".join(__version__.split(".")[:2])
    otherwise = f"python -m spacy download {name} (where spaCy has no model, give CoNLL-U)"
    return Package(f"spacy-model-{name} {release}.*", [name], "spacy", otherwise)


def download(package: Package, channel: str = CHANNEL, announce: Announce = lambda _: None) -> Path:
    """Fetch a package, check its SHA-256, and move each member into the cache once it is whole."""
    import asyncio

    with needs_extra("analysis"):
        import rattler  # noqa: F401

    folder = cache_folder(package.topic)
    with TemporaryDirectory(prefix=".download-", dir=folder) as temporary:
        unpacked = Path(temporary, "unpacked").resolve()
        try:
            archive = asyncio.run(_fetch(package.spec, channel, announce, Path(temporary)))
            announce("unpacking it" + ", which takes some minutes" * (archive.stat().st_size > 2e8))
            _unpack(archive, package.members, unpacked)
        except Exception as error:  # rattler's errors have no common class
            cause = " ".join(str(error).split())
            failed = f"cannot download {package.spec} from {channel}: {cause}"
            raise MissingError(f"{failed}; try again, or run: {package.otherwise}") from error
        for member in unpacked.iterdir():
            if (folder / member.name).exists():
                (folder / member.name).rename(Path(temporary, f"old-{member.name}"))
            member.rename(folder / member.name)
    return folder


async def _fetch(spec: str, channel: str, announce: Announce, temporary: Path) -> Path:
    from rattler import Client
    from rattler.package_streaming import download_to_path

    record = await _newest(spec, channel, temporary)
    announce(f"downloading {record.url} ({(record.size or 0) / 1e6:,.0f} MB)")
    archive = temporary / PurePosixPath(record.file_name).name
    await download_to_path(Client.default_client(), record.url, archive)
    with archive.open("rb") as file:
        if hashlib.file_digest(file, "sha256").digest() != record.sha256:
            raise ValueError("the file is not the one that the channel lists")
    return archive


def _unpack(archive: Path, members: Collection[str], folder: Path) -> None:
    """One pass, with tarfile: rattler's stream is several times slower over many small files."""
    if archive.suffix == ".conda":  # a zip file, in which pkg-*.tar.zst has the data
        with ZipFile(archive) as outer:
            name = next(name for name in outer.namelist() if name.startswith("pkg-"))
            archive = Path(outer.extract(name, archive.parent))
    with open_bytes(archive) as file, tarfile.open(fileobj=file, mode="r|") as tar:
        for entry in track(tar, "files read from the archive"):
            parts = PurePosixPath(entry.name).parts
            depth = next((n for n, part in enumerate(parts) if part in members), None)
            if depth is not None and entry.isfile() and (content := tar.extractfile(entry)):
                path = folder.joinpath(*parts[depth:]).resolve()
                if not path.is_relative_to(folder):
                    raise ValueError(f"it has a file outside its folder, {entry.name}")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())
    if not folder.exists():
        raise ValueError("it does not hold the data")


async def _newest(spec: str, channel: str, temporary: Path) -> RepoDataRecord:
    from rattler import Gateway

    # The packages are plain data, so a Linux build serves every system.
    gateway = Gateway(cache_dir=temporary / "index")
    found = await gateway.query([channel], ["noarch", "linux-64"], [spec], recursive=False)
    records = [record for source in found for record in source]
    if not records:
        raise LookupError("the channel has no such package")
    return max(records, key=lambda record: (record.version, record.build_number))
