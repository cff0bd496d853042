"""Reading an app's catalog as a gazetteer or a memory: with its partner, and without our drafts."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ....core.document import Languages
from ....core.errors import InputError
from ....core.files import InMemory, lock_path, read_blocks
from ...documents import APPS, File
from ...languages import closest
from .history import read_history
from .paths import family, partner_of, slot_for


class NoPartnerError(InputError):
    """A catalog has one language, and no file beside it has the other."""


def files_read_with(path: Path, format: str) -> Iterator[Path]:
    """Each file that `read_pair` may read, whatever the languages."""
    for file in family(path) if APPS[format].is_monolingual else [path]:
        yield file
        if lock_path(file).is_file():
            yield lock_path(file)


def find_pair(path: Path, format: str, languages: Languages) -> tuple[Path, Path, str] | str:
    """The source's file, the target's, and the latter's language; or else the file's language."""
    if not APPS[format].is_monolingual:
        return path, path, ""
    own = slot_for(path, *reversed(languages))
    if own.language and not closest(languages, own.language):
        return own.language
    source, target, language = partner_of(path, languages)
    if source and target:
        return source, target, language
    if not own.language and not target:
        cause = f"its path names no language, and there is no {own.path_for(languages.target)}"
        raise NoPartnerError.at(
            path, None, f"{cause}; give the {languages.target} catalog so named"
        )
    lacking = languages.target if source else languages.source
    is_base = not source and (format in ("properties", "resx", "android"))
    wanted = own.base_path() if is_base else own.path_for(lacking)
    raise NoPartnerError.at(
        path, None, f"it has one language; add the {lacking} catalog as {wanted}"
    )


def read_pair(source: Path, target: Path, language: str, format: str, languages: Languages) -> File:
    """The source's segments, with the target's translations and lines."""
    read = APPS[format].read
    file = read(source, Languages(languages.source, language or languages.target))
    declared = file.languages
    if source != target:
        if file.refusal:
            raise file.refusal
        declared = Languages(languages.source, language)
    elif not declared.target and format == "xcstrings":
        fix = "it cannot translate {} to {}, since it lacks one of them".format(*languages)
        raise NoPartnerError.at(source, None, fix)
    elif not (own := closest([declared.target], languages.target)):
        return file
    elif own != languages.target:
        file = read(source, Languages(languages.source, own))
    if (history := read_history(target)) or source != target:
        assert file.keyed
        file = file.keyed.with_output(
            InMemory.of(str(target), b"".join(read_blocks(target))), history
        )
    assert file.keyed
    texts = (message for message in file.keyed.messages if message.syntax)
    for message, segment in zip(texts, file.segments, strict=True):
        segment.number = message.translation_line
    return replace(file, languages=declared)
