"""Collecting a gazetteer's entries from .gaz lists and message catalogs (D5.7 section 4.2)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.document import Languages, Segment
from ..core.errors import InputError
from ..core.files import StrPath, extension, read_blocks, visible_files
from ..core.languages import standard_language
from ..formats.catalogs.gaz import read_gaz, sibling_lists
from ..formats.documents import PAGES, find_format, format_of
from ..formats.languages import closeness, closest, language_named

_COMPILED = (".mo", ".gmo")
# aptitude marks its keys so, as in `Find ^Again`; but `^C` and `x^y` are text.
_CARET_KEY = re.compile(
    r"(?=\^?[A-Z])[A-Za-z /-]*+\^(?:(?<=[a-z]{2}\^)|(?=[A-Za-z][a-z]))[A-Za-z /.-]++"
)
_TRAILING = re.compile(r"\s*(?:\.\.\.|[…:：])$")
_SPACES = re.compile(r"[ \t\r\n]+")
_SHORTCUT = re.compile(r"\t(?:(?:Ctrl|Alt|Shift)[+-]\S+|F\d+)$", re.IGNORECASE)  # in wxWidgets
# Other three-letter codes are too often the names of programs: `cat.po` is not Catalan.
_CODE = r"((?:[a-z]{2}|fil)(?:[-_][A-Z][a-z]{3})?(?:[-_][A-Z]{2})?(?:@[a-z]+)?)"
_LANGUAGE_IN_PATH = (
    re.compile(rf"/{_CODE}/LC_MESSAGES/[^/]+$"),
    re.compile(rf"[/._-]{_CODE}\.\w+$"),
    re.compile(rf"/{_CODE}/[^/]+$"),
)


class Message(NamedTuple):
    """An expression with one translation. `qualified_key` says where the program shows it."""

    id: str
    source: str
    target: str
    qualified_key: str = ""  # the catalog and the key, in lower case: `editor/menu`
    accelerated: bool = False
    key: str = ""  # as `Segment.key`


def with_partners(paths: Iterable[StrPath]) -> Iterator[StrPath]:
    """The paths, and for a .gaz list those of the other languages, which are read with it."""
    for path in map(Path, paths):
        is_list = extension(path) == ".gaz" and path.exists()
        yield from sibling_lists(path).values() if is_list else [path]


def gazetteer_files(path: Path) -> list[Path]:
    """The files that a path stands for: those in a folder, or a list with its partners."""
    if path.is_dir():
        files = [file for file in visible_files(path) if _is_gazetteer(file)]
        if not files:
            raise InputError.at(path, None, "this folder holds no .gaz, .po, .mo or XLIFF file")
        return files
    if not path.exists():
        raise InputError.at(path, None, "there is no such file or folder")
    if not _is_gazetteer(path):
        fix = "a gazetteer is a .gaz, .po, .mo or XLIFF file; give a table of terms as a glossary"
        raise InputError.at(path, None, fix)
    return sorted(sibling_lists(path).values()) if extension(path) == ".gaz" else [path]


def read_messages(path: Path, source: str, target: str) -> list[Message]:
    """What a file or folder holds for a pair of languages.

    A folder may hold other languages too. Of its catalogs, those closest to the pair are read.
    """
    files = gazetteer_files(path)
    lists = [sibling_lists(file) for file in files if extension(file) == ".gaz"]
    messages: list[Message] = []
    languages: set[str] = set()
    fitted = False
    for siblings in {min(siblings.values()): siblings for siblings in lists}.values():
        if len(siblings) == 1:
            fix = "its partner is missing; put the list of the other language beside it"
            raise InputError.at(min(siblings.values()), None, fix)
        languages.update(siblings)
        if (left := closest(siblings, source)) and (right := closest(siblings, target)):
            rows = read_gaz(siblings[left], siblings[right])
            messages += (Message(name, _tidy(text), _tidy(gloss)) for name, text, gloss in rows)
            fitted = True

    best = 0
    from_catalogs: list[Message] = []
    for file in files:
        if extension(file) != ".gaz":
            language, fit, found = _read_catalog(file, source, target)
            languages.add(language)
            fitted |= fit > 0
            if found and fit > best:  # an untranslated catalog displaces none
                best, from_catalogs = fit, []
            if fit == best:
                from_catalogs += found
    if not fitted:
        has = ", ".join(sorted(languages))
        fix = f"this is for {has}, and cannot translate {source} to {target}; check -s, -t and -g"
        naming = ", and that lists are named like toy.en.gaz" if lists else ""
        raise InputError.at(path, None, fix + naming)
    return messages + from_catalogs


def merge_messages(paths: Iterable[Path], source: str, target: str) -> list[tuple[str, str, str]]:
    """The rows of one .gaz gazetteer. An expression is taken from the first path that has it.

    Repeats stay, since they are what makes one translation the commonest.
    """
    rows: dict[str, tuple[str, str]] = {}
    for path in paths:
        taken = {expression for expression, _ in rows.values()}
        for message in read_messages(path, source, target):
            if message.source not in taken:
                name = "_".join(message.id.split())
                name = f"{name}_{len(rows)}" if name in rows else name
                rows[name] = message.source, message.target
    return [(name, *pair) for name, pair in rows.items()]


def read_terms(path: StrPath, source: str, target: str) -> list[tuple[str, str]]:
    """Each term of a glossary with its translation. A catalog's messages are terms too."""
    from ..formats.tables.glossary import read_glossary

    if not _is_gazetteer(Path(path)):
        return read_glossary(path, source, target)
    if not (messages := read_messages(Path(path), source, target)):
        raise InputError.at(path, None, "no term is translated; fuzzy ones do not count")
    return [(message.source, message.target) for message in messages]


def _is_gazetteer(path: Path) -> bool:
    """Whether the name is that of a file with translations, and not of a template or a page."""
    if extension(path) in (".gaz", ".pot", *_COMPILED):
        return extension(path) != ".pot"
    return format_of(path) not in (None, *PAGES)


def _read_catalog(path: Path, source: str, target: str) -> tuple[str, int, list[Message]]:
    """A catalog's language, how well it fits the pair, and its messages in the pair's direction."""
    from ..formats.catalogs import mo

    if not any(map(bytes.strip, read_blocks(path))):
        raise InputError.at(path, None, "this catalog is empty; export it again")
    read = find_format(name).read if (name := format_of(path)) else mo.read
    file = read(path, Languages(source, target))
    original, into_english = file.languages.source, standard_language(target) == "en"
    language = (
        file.languages.target
        or _language_in_path(path, source, target)
        or (source if into_english else target)
    )
    if original and not (closeness(original, source) or closeness(original, target)):
        return f"{original} to {language}", 0, []
    messages = _messages(file.segments, path.stem)
    if fit := closeness(language, target):
        # An English catalog of English messages must not displace the ones to read in reverse.
        return language, 1 if into_english else fit, list(messages)
    if not (closeness(original or "en", target) and (fit := closeness(language, source))):
        return language, 0, []
    # `file` and `FILE` are no labels, however their translations are written.
    alike = (m for m in messages if _is_capitalized(m.source) or not _is_capitalized(m.target))
    return language, fit, [m._replace(source=m.target, target=m.source) for m in alike]


def _language_in_path(path: Path, *expected: str) -> str:
    codes = (pattern.search(f"/{path.as_posix()}") for pattern in _LANGUAGE_IN_PATH)
    return next(filter(None, (language_named(code[1], *expected) for code in codes if code)), "")


def _messages(segments: list[Segment], name: str) -> Iterator[Message]:
    """What people have translated, as the interface shows it."""
    from ..formats.catalogs.accelerators import shown_translation, take_accelerator

    for number, segment in enumerate((s for s in segments if not s.plural), 1):
        if segment.target is None or segment.state == "draft":
            continue
        text, translation, key = segment.source.string, segment.target.string, segment.key
        if "\t" in text and _SHORTCUT.search(text):
            text, translation = text.partition("\t")[0], translation.partition("\t")[0]
        text, translation = _tidy(text), _tidy(translation)
        if _CARET_KEY.fullmatch(text):
            text, translation = text.replace("^", "~"), translation.replace("^", "~")
        if not (accelerator := segment.accelerator):  # not every format takes them out
            text, accelerator = take_accelerator(text)
            translation = shown_translation(translation, text, accelerator)
        text, translation = _TRAILING.sub("", text), _TRAILING.sub("", translation)
        if text and translation:
            where = f"{name}/{key}".lower()
            yield Message(f"{name}_{number}", text, translation, where, bool(accelerator), key)


def _is_capitalized(text: str) -> bool:
    return text[0].isupper() and (len(text) < 4 or not text.isupper())


def _tidy(text: str) -> str:
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()
