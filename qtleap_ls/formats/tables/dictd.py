"""Bilingual dictionaries in dictd's format, laid out as FreeDict's are (Debian's dict-freedict-*).

The `.index` file gives each entry's place in the `.dict` file. An entry is a line for the headword
and a line for each sense, followed by notes and examples.
"""

import re
import string
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ...core.errors import InputError
from ...core.files import StrPath, read_blocks, read_lines
from ...core.languages import RESOURCES, language_data
from ...core.progress import track

SUFFIXES = (".index", ".dict.dz", ".dict")

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_DIGITS = {digit: value for value, digit in enumerate(_ALPHABET)}
_AFTER_HEADWORD = re.compile(r" (?:/\S|<)")
_SENSE = re.compile(r"\A.*|(?<=\n)\d+\. .*")
# Sense numbers, grammar, usage labels, optional words, cross-references and pronunciations.
_ASIDE = re.compile(r"^\d+\. | \d+\.$|<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)|\{[^{}]*\}| /[^/]+/")


def is_dictd(path: StrPath) -> bool:
    return Path(path).name.endswith(SUFFIXES)


def dictd_files(path: StrPath) -> tuple[Path, Path]:
    """The index and the entries, from the path of either."""
    stem = next(str(path).removesuffix(end) for end in SUFFIXES if str(path).endswith(end))
    index, *bodies = (Path(stem + end) for end in SUFFIXES)
    body = next(filter(Path.exists, bodies), bodies[0])
    for needed in index, body:
        if not needed.exists():
            raise InputError.at(needed, None, "no such file; a dictd dictionary needs both files")
    return index, body


def read_senses(path: StrPath) -> Iterator[tuple[str, list[str]]]:
    """Each sense of each headword, with its translations in the dictionary's order."""
    index, body = dictd_files(path)
    data = b"".join(read_blocks(body))
    seen = set()  # an entry is indexed under each of its spellings
    for number, line in track(read_lines(index), "dictionary entries read"):
        try:
            key, start, length = line.split("\t")[:3]
            offset, size = _number(start), _number(length)
            entry = data[offset : offset + size].decode()
        except (ValueError, KeyError) as error:
            fix = f"expected a headword, and its offset and length in {body.name}, in UTF-8"
            raise InputError.at(index, number, fix) from error
        if offset + size > len(data):
            raise InputError.at(index, number, f"{body.name} ends before this entry; copy it again")
        if offset in seen or key.startswith(("00database", "00-database")):
            continue
        seen.add(offset)
        head, _, senses = entry.partition("\n")
        headword = _bare(_ASIDE.sub("", _AFTER_HEADWORD.split(head, maxsplit=1)[0]))
        for sense in _SENSE.findall(senses):
            wordings = _ASIDE.sub("", sense).replace(";", ",").split(",")
            translations = list(filter(None, map(_bare, wordings)))
            if headword and translations:
                yield headword, translations


def _bare(phrase: str) -> str:
    """A phrase without the slots for its objects: "kill" for "kill sb./sth."."""
    words = phrase.split()
    if len(words) > 1:
        words = [word for word in words if not _slots().issuperset(word.split("/"))] or words
    return " ".join(words)


@cache
def _slots() -> frozenset[str]:
    languages = (path.stem for path in (RESOURCES / "dictionaries").glob("*.toml"))
    return frozenset().union(*(language_data("dictionaries", code)["slots"] for code in languages))


def _number(digits: str) -> int:
    value = 0
    for digit in digits:
        value = value << 6 | _DIGITS[digit]
    return value
