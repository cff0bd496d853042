"""Compiles WordNet 3.0's database files, laid out in wndb(5) and senseidx(5), into arrays."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import numpy as np

from ...core.errors import InputError
from .array_cache import pack

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
FILES = (
    "index.sense",
    *(f"data.{name}" for name in PARTS_OF_SPEECH.values()),
    *(f"{name}.exc" for name in PARTS_OF_SPEECH.values()),
)
SYNSETS = 117_659

# Debian's three edits move the byte offsets that name synsets: first, last, shift.
_DEBIAN_SHIFTS = {"v": (613_036, 2_422_681, 18), "a": (1_681_478, 99_999_999, 1)}
_DEBIAN_INSTALL = "01569584v"
_KEY_POS = dict(zip("12345", "nvara", strict=True))


class _Synset(NamedTuple):
    name: str  # its offset and part of speech
    lexname: int
    words: list[str]
    pointers: list[tuple[str, str]]  # each a symbol and the name of a synset
    frames: list[tuple[int, int]]  # each a verb frame, and the word that has it or 0 for all
    gloss: str


def compile_database(folder: Traversable) -> dict[str, Any]:
    try:
        synsets = [synset for pos in PARTS_OF_SPEECH for synset in _read_synsets(folder, pos)]
        if len(synsets) == SYNSETS:
            return _compile(folder, synsets)
    except (ValueError, LookupError):
        pass
    raise InputError.at(
        folder, None, "this is not a whole WordNet 3.0; run: qtleap download wordnet"
    )


def _compile(folder: Traversable, synsets: list[_Synset]) -> dict[str, Any]:
    rows = {synset.name: row for row, synset in enumerate(synsets)}
    shifts = _DEBIAN_SHIFTS if _DEBIAN_INSTALL in rows else {}
    pointers = [
        (row, rows[name], symbol.startswith("@"))
        for row, synset in enumerate(synsets)
        for symbol, name in synset.pointers
    ]
    return {
        "synsets": pack(_identifier(synset.name, shifts) for synset in synsets),
        "lexnames": np.array([synset.lexname for synset in synsets], np.uint8),
        "words": pack(" ".join(synset.words) for synset in synsets),
        "glosses": pack(synset.gloss for synset in synsets),
        "pointers": np.array(pointers, np.int32),
        "irregular": pack(
            f"{pos} {line}"
            for pos, name in PARTS_OF_SPEECH.items()
            for line in _lines(folder / f"{name}.exc")
        ),
        **_compile_senses(_lines(folder / "index.sense"), synsets, rows),
    }


def _compile_senses(
    lines: Iterable[str], synsets: list[_Synset], rows: dict[str, int]
) -> dict[str, Any]:
    """A lexeme is a lemma with a part of speech. Its senses are in WordNet's order."""
    lexemes = defaultdict(list)
    for line in lines:
        key, offset, number, count = line.split()
        lemma, _, rest = key.partition("%")
        pos = _KEY_POS[rest[0]]
        row = rows[offset + pos]
        synset = synsets[row]
        place = [word.lower() for word in synset.words].index(lemma) + 1
        frames = sum({1 << frame for frame, word in synset.frames if word in (0, place)})
        capital = lemma not in synset.words
        lexemes[f"{lemma} {pos}"].append((int(number), key, row, int(count), frames, capital))
    senses = [sense for lexeme in lexemes.values() for sense in sorted(lexeme)]
    _, keys, sense_rows, counts, all_frames, capitals = zip(*senses, strict=True)
    return {
        "entries": pack(lexemes),
        "starts": np.cumsum([0, *map(len, lexemes.values())]),
        "keys": pack(keys),
        "rows": np.array(sense_rows, np.int32),
        "counts": np.array(counts, np.int32),
        "frames": np.array(all_frames, np.int64),
        "capitals": np.array(capitals),
    }


def _read_synsets(folder: Traversable, pos: str) -> Iterator[_Synset]:
    for line in _lines(folder / f"data.{PARTS_OF_SPEECH[pos]}"):
        if line.startswith(" "):  # the licence
            continue
        head, _, gloss = line.partition("|")
        offset, lexname, _, word_count, *fields = head.split()
        words_end = 2 * int(word_count, 16)
        pointers_end = words_end + 1 + 4 * int(fields[words_end])
        words = [word.partition("(")[0] for word in fields[:words_end:2]]
        pointers = [
            (fields[at], fields[at + 1] + fields[at + 2].replace("s", "a"))
            for at in range(words_end + 1, pointers_end, 4)
        ]
        frames = [
            (int(fields[at + 1]), int(fields[at + 2], 16))
            for at in range(pointers_end + 1, len(fields), 3)
        ]
        yield _Synset(offset + pos, int(lexname), words, pointers, frames, gloss.strip())


def _identifier(name: str, shifts: dict[str, tuple[int, int, int]]) -> str:
    offset, pos = int(name[:-1]), name[-1]
    first, last, shift = shifts.get(pos, (0, 0, 0))
    return f"wn30-{offset - shift * (first <= offset <= last):08}-{pos}"


def _lines(file: Traversable) -> list[str]:
    return file.read_text(encoding="utf-8").splitlines()
