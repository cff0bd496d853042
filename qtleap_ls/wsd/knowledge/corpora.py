"""Where WordNet, the Open Multilingual Wordnet and SemCor are on this machine."""

import zipfile
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path

from ...analysis.download import Package
from ...core.errors import InputError, MissingError
from ...core.files import StrPath, cache_folder

WORDNET, OMW, SEMCOR = CORPORA = ("wordnet", "omw", "semcor")
DEBIAN_WORDNET = Path("/usr/share/wordnet")

_FOLDERS = {WORDNET: "wordnet", OMW: "omw-1.4", SEMCOR: "semcor"}  # nltk's names
# A file or folder that only this corpus has.
_MARKERS = {WORDNET: "index.sense", OMW: "mcr", SEMCOR: "brown1"}


def find_corpus(name: str, given: StrPath | None = None) -> Traversable:
    """A corpus's folder, which may be inside a zip file, as nltk leaves it.

    `given` is the corpus or a folder of nltk data. Without it, we look in our cache, at Debian's
    WordNet and in nltk's folders.
    """
    for place in _usual_places(name) if given is None else [Path(given)]:
        for folder in _folders(place, _FOLDERS[name]):
            if (folder / _MARKERS[name]).is_file() or (folder / _MARKERS[name]).is_dir():
                return folder
    if given is not None:
        raise InputError.at(given, None, f"it has no {_MARKERS[name]}; give the folder of {name}")
    otherwise = corpus_package(name).otherwise
    raise MissingError(
        f"{name} is not installed; run: {otherwise}, or qtleap download {name} (500 MB)"
    )


def corpus_package(name: str) -> Package:
    """One package has all three corpora."""
    members = [folder + suffix for folder in _FOLDERS.values() for suffix in ("", ".zip")]
    otherwise = f"python -m nltk.downloader {_FOLDERS[name]}"
    if name == WORDNET:
        otherwise += ", or apt install wordnet-base wordnet-sense-index"
    return Package("nltk_data >=2022", members, "corpora", otherwise)


def files_in(folder: Traversable, suffix: str) -> Iterator[Traversable]:
    """The files at any depth whose names end so, in order."""
    for child in sorted(folder.iterdir(), key=lambda child: child.name):
        if child.is_dir():
            yield from files_in(child, suffix)
        elif child.name.endswith(suffix):
            yield child


def _usual_places(name: str) -> Iterator[Path]:
    yield cache_folder("corpora")
    if name == WORDNET:
        yield DEBIAN_WORDNET
    import nltk.data  # slow, so only when the others have failed

    yield from map(Path, nltk.data.path)


def _folders(place: Path, name: str) -> Iterator[Traversable]:
    yield from (place, place / "dict", place / name, place / "corpora" / name)
    for archive in (place, place / f"{name}.zip", place / "corpora" / f"{name}.zip"):
        if zipfile.is_zipfile(archive):
            yield zipfile.Path(archive) / name
