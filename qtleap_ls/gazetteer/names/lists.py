"""Looking names up in dictionaries and in lists of Wikipedia titles."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...core.files import StrPath, extension
from ...core.orthography.words import folded_words
from ...formats.tables.dictd import dictd_files, is_dictd
from ...formats.tables.word_tables import read_entries
from ..lexicon import Lexicon
from ..sources import read_terms, with_partners

_GAZETTEERS = (".gaz", ".po", ".mo")
_QUALIFIER = re.compile(r"(?<=\S) \([^()]+\)$")  # as in "Córdoba (España)"

ListedName = tuple[str, str, float]  # a name, a translation, and its weight


class NameList:
    """Gazetteers, glossaries and dictd dictionaries, read as one list."""

    def __init__(self, paths: Sequence[Path], source: str, target: str) -> None:
        self._lexicons = []
        self._entries: dict[tuple[str, ...], list[ListedName]] = defaultdict(list)
        for path in paths:
            if path.is_dir() or extension(path) in _GAZETTEERS:
                self._lexicons.append(Lexicon.load(path, source, target))
                continue
            for entry in _read(path, source, target):
                if _may_be_name(entry[0]):
                    self._entries[folded_words(entry[0])].append(entry)

    def translations(self, name: str) -> dict[str, float]:
        """A name's translations, each with its weight."""
        entries = list(self._entries.get(folded_words(name), ()))
        for lexicon in self._lexicons:
            if found := lexicon.lookup(name):
                entries += [(v.text, v.translation, v.count) for v in found.variants]
        weights: dict[str, float] = defaultdict(float)
        for text, translation, weight in entries:
            if _may_be_name(text) and weight > 0:
                weights[_QUALIFIER.sub("", translation)] += weight
        return dict(weights)


def list_files(paths: Iterable[StrPath]) -> Iterator[StrPath]:
    """The paths, with the files that are read with them: a list's partners, or a dictd index."""
    for path in with_partners(paths):
        yield from dictd_files(path) if is_dictd(path) and Path(path).exists() else [path]


def _may_be_name(text: str) -> bool:
    """A dictionary's `bush` says nothing about Mr Bush."""
    return not text.islower()


def _read(path: Path, source: str, target: str) -> Iterable[ListedName]:
    if is_dictd(path):
        return read_entries(path)
    return ((name, translation, 1.0) for name, translation in read_terms(path, source, target))
