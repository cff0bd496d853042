"""Collecting a gazetteer's entries from .gaz lists and message catalogs (D5.7 section 4.2)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..core.document import Segment
from ..core.errors import InputError
from ..core.files import StrPath, extension, visible_files
from ..formats.bilingual import FittedCatalog, PairReader, is_bilingual, with_siblings
from ..formats.catalogs.gaz import read_gaz

# aptitude marks its keys so, as in `Find ^Again`; but `^C` and `x^y` are text.
_CARET_KEY = re.compile(
    r"(?=\^?[A-Z])[A-Za-z /-]*+\^(?:(?<=[a-z]{2}\^)|(?=[A-Za-z][a-z]))[A-Za-z /.-]++"
)
_TRAILING = re.compile(r"\s*(?:\.\.\.|[…:：])$")
_SPACES = re.compile(r"[ \t\r\n]+")
_SHORTCUT = re.compile(r"\t(?:(?:Ctrl|Alt|Shift)[+-]\S+|F\d+)$", re.IGNORECASE)  # in wxWidgets


class Message(NamedTuple):
    """An expression with one translation. `qualified_key` says where the program shows it."""

    id: str
    source: str
    target: str
    qualified_key: str = ""  # the catalog and the key, in lower case: `editor/menu`
    accelerated: bool = False
    key: str = ""  # as `Segment.key`


def with_partners(paths: Iterable[StrPath]) -> Iterator[StrPath]:
    """The paths, and the files in other languages that are read with them, perhaps outside."""
    for path in map(Path, paths):
        if path.is_dir():
            yield path
            files = with_siblings(file for file in visible_files(path) if is_bilingual(file, False))
            yield from (file for file in files if file.name[0] == "." or path not in file.parents)
        else:
            yield from with_siblings([path])


def gazetteer_files(path: Path) -> list[Path]:
    """Every file that may be read for a path."""
    return with_siblings(_given_files(path))


def _given_files(path: Path) -> list[Path]:
    if path.is_dir():
        files = [file for file in visible_files(path) if is_bilingual(file, is_named=False)]
        if not files:
            raise InputError.at(
                path,
                None,
                "this folder holds no .gaz, .po, .mo, XLIFF or TMX file, and no app's catalog",
            )
        return files
    if not path.exists():
        raise InputError.at(path, None, "there is no such file or folder")
    if not is_bilingual(path):
        fix = "a gazetteer is .gaz, .po, .mo, XLIFF, TMX or an app's catalog"
        fix += "; give a table of terms as a glossary"
        raise InputError.at(path, None, fix)
    return [path]


def read_messages(path: Path, source: str, target: str) -> list[Message]:
    """What a file or folder holds for a pair of languages.

    A folder may hold other languages too. Of its catalogs, those closest to the pair are read.
    """
    files = _given_files(path)
    reader = PairReader(source, target)
    messages = [
        Message(name, _tidy(text), _tidy(gloss))
        for lists in reader.lists(files)
        for name, text, gloss in read_gaz(*lists)
    ]
    messages += reader.catalogs(files, _catalog_messages)
    for file, segments in reader.memories(files):
        messages += _messages(segments, file.stem)
    reader.check_partners()
    if not reader.fitted:
        has_lists = any(extension(file) == ".gaz" for file in files)
        naming = ", and that lists are named like toy.en.gaz" if has_lists else ""
        raise InputError.at(path, None, f"{reader.mismatch()}; check -s, -t and -g{naming}")
    return messages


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

    if extension(path) == ".tmx" or not is_bilingual(Path(path)):
        return read_glossary(path, source, target)
    if not (messages := read_messages(Path(path), source, target)):
        raise InputError.at(path, None, "no term is translated; fuzzy ones do not count")
    return [(message.source, message.target) for message in messages]


def _catalog_messages(catalog: FittedCatalog) -> Iterator[Message]:
    """A catalog's messages, in the pair's direction."""
    messages = _messages(catalog.segments, catalog.path.stem)
    if not catalog.is_reversed:
        return messages
    # `file` and `FILE` are no labels, however their translations are written.
    alike = (m for m in messages if _is_capitalized(m.source) or not _is_capitalized(m.target))
    return (m._replace(source=m.target, target=m.source) for m in alike)


def _messages(segments: Iterable[Segment], name: str) -> Iterator[Message]:
    """What people have translated, as the interface shows it."""
    from ..formats.catalogs.accelerators import shown_translation, take_accelerator
    from ..formats.inline.wrapped import unwrapped

    for number, segment in enumerate((s for s in segments if not s.plural), 1):
        if segment.target is None or segment.state == "draft":
            continue
        text, translation, key = segment.source.string, segment.target.string, segment.key
        if "\t" in text and _SHORTCUT.search(text):
            text, translation = text.partition("\t")[0], translation.partition("\t")[0]
        text, translation = unwrapped(_tidy(text)), unwrapped(_tidy(translation))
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
