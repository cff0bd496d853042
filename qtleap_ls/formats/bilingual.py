"""Choosing, among files with translations, what suits a pair of languages."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..core.document import Languages, Segment
from ..core.errors import InputError
from ..core.files import extension, read_blocks
from ..core.languages import standard_language
from .catalogs.gaz import sibling_lists
from .documents import APPS, PAGES, File, find_format, format_of, is_of_format
from .languages import closeness, closest, language_named

T = TypeVar("T")

# Other three-letter codes are too often the names of programs: `cat.po` is not Catalan.
_CODE = r"((?:[a-z]{2}|fil)(?:[-_][A-Z][a-z]{3})?(?:[-_][A-Z]{2})?(?:@[a-z]+)?)"
_LANGUAGE_IN_PATH = (
    rf"/{_CODE}/LC_MESSAGES/[^/]+$",
    rf"[/._-]{_CODE}\.\w+$",
    rf"/{_CODE}/[^/]+$",
)


class FittedCatalog(NamedTuple):
    """A catalog's segments. If it `is_reversed`, their targets are in the source language."""

    path: Path
    segments: list[Segment]
    is_reversed: bool


def is_bilingual(path: Path, is_named: bool = True) -> bool:
    """Whether it is a file with translations, and not a template, a page or an app's settings."""
    if extension(path) in (".gaz", ".pot", ".mo", ".gmo", ".tmx"):
        return extension(path) != ".pot"
    name = format_of(path)
    return bool(name and name not in PAGES and is_of_format(path, name, is_named))


def with_siblings(files: Iterable[Path]) -> list[Path]:
    """The files, and those that are read with them: the same list or catalog in other languages."""
    found: dict[Path, None] = {}
    for file in files:
        if file in found:
            continue
        if extension(file) == ".gaz" and file.exists():
            found |= dict.fromkeys(sorted(sibling_lists(file).values()))
        elif (name := format_of(file)) and name in APPS and file.is_file():
            from .apps.common.pairs import files_read_with

            found |= dict.fromkeys(files_read_with(file, name))
        else:
            found[file] = None
    return list(found)


class PairReader:
    """Reads files for one pair of languages. Each method takes the files of its own kind.

    It notes the `languages` that it met, and whether any file `fitted`, for an error to tell.
    """

    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target
        self.languages: set[str] = set()
        self.fitted = False
        self._pairs: set[Path] = set()
        self._unpaired: InputError | None = None

    def check_partners(self) -> None:
        """In a folder, a catalog may lack its partner if another has one."""
        if self._unpaired and not self.fitted:
            raise self._unpaired

    def mismatch(self) -> str:
        has = ", ".join(sorted(filter(None, self.languages))) or "no language"
        return f"this is for {has}, and cannot translate {self.source} to {self.target}"

    def sides(self, by_language: Mapping[str, T]) -> tuple[T, T] | None:
        """The values for the source and the target, if both are there."""
        self.languages.update(by_language)
        left, right = closest(by_language, self.source), closest(by_language, self.target)
        if not (left and right) or (left == right and self.source != self.target):
            return None
        self.fitted = True
        return by_language[left], by_language[right]

    def lists(self, files: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
        """The source's and the target's list of each .gaz gazetteer."""
        groups = [sibling_lists(file) for file in files if extension(file) == ".gaz"]
        for siblings in {min(siblings.values()): siblings for siblings in groups}.values():
            if len(siblings) == 1:
                fix = "its partner is missing; put the list of the other language beside it"
                raise InputError.at(min(siblings.values()), None, fix)
            if sides := self.sides(siblings):
                yield sides

    def memories(self, files: Iterable[Path]) -> Iterator[tuple[Path, Iterator[Segment]]]:
        """Each TMX file with its segments, which are read as they are asked for."""
        return ((file, self._read_tmx(file)) for file in files if extension(file) == ".tmx")

    def catalogs(
        self, files: Iterable[Path], take: Callable[[FittedCatalog], Iterable[T]]
    ) -> list[T]:
        """What `take` finds in those catalogs that are closest to the pair."""
        best = 0
        taken: list[T] = []
        for file in files:
            if extension(file) in (".gaz", ".tmx"):
                continue
            fit, catalog = self._read_catalog(file)
            self.fitted |= fit > 0
            if fit and fit >= best and (found := list(take(catalog))):
                if fit > best:  # an untranslated catalog displaces none
                    best, taken = fit, []
                taken += found
        return taken

    def _read_catalog(self, path: Path) -> tuple[int, FittedCatalog]:
        """How well a catalog fits the pair, as `closeness` says it, and the catalog."""
        from .catalogs import mo

        source, target, name = self.source, self.target, format_of(path)
        if name and name in APPS:
            if not (pair := self._read_pair(path, name)):
                return 0, FittedCatalog(path, [], is_reversed=False)
            path, file = pair
        elif any(map(bytes.strip, read_blocks(path))):
            file = (find_format(name).read if name else mo.read)(path, Languages(source, target))
        else:
            raise InputError.at(path, None, "this catalog is empty; export it again")
        original, into_english = file.languages.source, standard_language(target) == "en"
        language = (
            file.languages.target
            or _language_in_path(path, source, target)
            or (source if into_english else target)
        )
        catalog = FittedCatalog(path, file.segments, is_reversed=False)
        if original and not (closeness(original, source) or closeness(original, target)):
            self.languages.add(f"{original} to {language}")
            return 0, catalog
        self.languages.add(language)
        if fit := closeness(language, target):
            # An English catalog of English messages must not displace the ones to read in reverse.
            return 1 if into_english else fit, catalog
        fit = closeness(original or "en", target) and closeness(language, source)
        return fit, catalog._replace(is_reversed=True)

    def _read_pair(self, path: Path, format: str) -> tuple[Path, File] | None:
        """An app's catalog with its partner, unless that has been read or cannot be."""
        from .apps.common.pairs import NoPartnerError, find_pair, read_pair

        languages = Languages(self.source, self.target)
        try:
            pair = find_pair(path, format, languages)
            if isinstance(pair, str):
                self.languages.add(pair)
            elif (target := pair[1].resolve()) not in self._pairs:
                self._pairs.add(target)
                return pair[1], read_pair(*pair, format, languages)
        except NoPartnerError as error:
            self._unpaired = self._unpaired or error
        return None

    def _read_tmx(self, path: Path) -> Iterator[Segment]:
        """The units in the target's own variety; or, if there are none, those in another."""
        from .tables import tmx

        for wanted in 2, 1:
            fits = set()
            for unit in tmx.read_units(path):
                if not (sides := self.sides(tmx.variants_of(unit))):
                    continue
                fits.add(fit := closeness(tmx.language_of(sides[1]), self.target))
                if fit == wanted:
                    source, target = map(tmx.marked_text, sides)
                    segment = Segment(source, target, tmx.line_of(unit), key=unit.get("tuid", ""))
                    segment.state = "draft" if tmx.is_draft(unit, *sides) else "final"
                    yield segment
            if fits != {1}:
                return


def _language_in_path(path: Path, *expected: str) -> str:
    codes = (re.search(pattern, f"/{path.as_posix()}") for pattern in _LANGUAGE_IN_PATH)
    return next(filter(None, (language_named(code[1], *expected) for code in codes if code)), "")
