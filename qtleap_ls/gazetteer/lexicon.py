"""The compiled gazetteer (D5.7 section 4.2), cached on disk and unpacked as needed.

A whole trie of 230,000 entries takes over a second to build. So the store is keyed by first word,
and holds for each a sorted list, which is searched as a trie would be but needs no building.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from zlib import crc32

from msgspec import Struct, msgpack

from ..core.files import StrPath, as_paths, fingerprint
from ..core.languages import language_code
from ..core.versions import version_line
from ..core.words import WORD, fold, folded_words, letter_case
from . import cache
from .sources import Message, gazetteer_files, read_messages

VERSION = 2
MAX_WORDS = 64  # longer messages are help texts that nobody quotes
FINAL_MARKS = ".:…。"
_REMEMBERED_WORDS, _REMEMBERED_PHRASES = 20_000, 5_000
_SPACES = " \xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_UNHASHED = bytes(set(f"{_SPACES}{FINAL_MARKS}".encode()))
_NEXT_WORD = re.compile(rf"\s*+({WORD.pattern})")


class Reading(Struct, array_like=True, gc=False, eq=False):
    """One spelling of an expression with one translation, and the messages that attest it."""

    id: str  # of the first such message
    text: str
    translation: str
    priority: int  # 0 for the first path given
    count: int = 0
    accelerated: int = 0  # how many of the messages are menu items, buttons and the like
    contexts: str = ""  # a line for each message that has one


class Entry(Struct, array_like=True, gc=False, eq=False):
    """Every reading of a sequence of words, in the order of the lists."""

    readings: list[Reading]

    def has_case_of(self, phrase: str) -> bool:
        """Whether some reading is in lower case, capitalised or in capitals as the phrase is."""
        for reading in self.readings:
            if reading.text == phrase:
                return True
        return letter_case(phrase) in [letter_case(reading.text) for reading in self.readings]


class Shelf(Struct, array_like=True, gc=False):
    """The entries that share a first word, by their keys: each word, and a space after it.

    One more key sorts after them all and matches nothing, so a search never runs off the end.
    """

    head: str
    keys: list[str]
    entries: list[Entry | bytes]  # each stays packed until a text has it

    def matches(self, string: str, end: int) -> list[tuple[int, Entry]]:
        """The entries that the string has, given the end of their first word; shortest first."""
        found, keys, key, at = [], self.keys, self.head, 0
        while True:
            if keys[at] == key:
                found.append((end, self.entry(at)))
                at += 1
            if not keys[at].startswith(key) or not (word := _NEXT_WORD.match(string, end)):
                return found
            key, end = f"{key}{fold(word[1])} ", word.end()
            at = bisect_left(keys, key, at)

    def entry(self, at: int) -> Entry:
        entry = self.entries[at]
        if isinstance(entry, bytes):
            entry = self.entries[at] = _decode_entry(entry)
        return entry


class _Store(Struct, array_like=True):
    format: str
    shelves: dict[str, memoryview]
    phrases: memoryview  # a bit for the hash of each expression, to dismiss a whole segment at once


_decode_store = msgpack.Decoder(_Store).decode
_decode_shelf = msgpack.Decoder(Shelf).decode
_decode_entry = msgpack.Decoder(Entry).decode


class Lexicon:
    """Expressions and their translations, found by their words whatever the case."""

    def __init__(self, packed: bytes | memoryview) -> None:
        store = _decode_store(packed)
        self._shelves, self._phrases = store.shelves, store.phrases
        self._bits = 8 * len(store.phrases)
        self._shelf = lru_cache(_REMEMBERED_WORDS)(self._unpack)
        self.lookup = lru_cache(_REMEMBERED_PHRASES)(self._look_up)

    @classmethod
    def load(cls, paths: StrPath | Iterable[StrPath], source: str, target: str) -> Lexicon:
        """Read .gaz lists, catalogs and folders of them; an earlier path has priority."""
        source, target, given = language_code(source), language_code(target), as_paths(paths)
        groups = [gazetteer_files(path) for path in given]
        names = [[file.parts[-3:] for file in group] for group in groups]  # they tell languages
        key = fingerprint((file for group in groups for file in group), names, source, target)
        name = f"{key}.v{VERSION}"
        with suppress(OSError, ValueError):
            return cls(cache.recall(name))
        packed = pack(read_messages(path, source, target) for path in given)
        with suppress(OSError):  # a cache that cannot be written costs only time
            cache.keep(name, packed)
        return cls(packed)

    def matches(self, string: str, start: int = 0) -> list[tuple[int, Entry]]:
        """The entries that the string has at an offset, each with its end, shortest first."""
        opening = self.opening(string, start)
        return opening[0].matches(string, opening[1]) if opening else []

    def opening(self, string: str, start: int = 0) -> tuple[Shelf, int] | None:
        """The shelf for the word at an offset, and the word's end."""
        word = WORD.match(string, start)
        return (shelf, word.end()) if word and (shelf := self._shelf(fold(word[0]))) else None

    def starting_with(self, word: str) -> Iterator[tuple[list[str], Entry]]:
        """The entries with this first word, each with its folded words."""
        if shelf := self._shelf(fold(word)):
            yield from ((key.split(), shelf.entry(at)) for at, key in enumerate(shelf.keys[:-1]))

    def may_have(self, phrase: str) -> bool:
        """A quick test that is true for every expression, however spaced, and for little else."""
        bit = _hash(phrase) % self._bits
        return self._phrases[bit >> 3] >> (bit & 7) & 1 == 1

    def _look_up(self, phrase: str) -> Entry | None:
        """The entry for exactly these words."""
        words = folded_words(phrase)
        if not words or not (shelf := self._shelf(words[0])):
            return None
        at = bisect_left(shelf.keys, key := _key(words))
        return shelf.entry(at) if shelf.keys[at] == key else None

    def translations(self, phrase: str) -> dict[str, int]:
        """A phrase's translations with their counts, the commonest first."""
        counts: dict[str, int] = defaultdict(int)
        if entry := self.lookup(phrase):
            for reading in entry.readings:
                if reading.priority == entry.readings[0].priority:
                    counts[reading.translation] += reading.count
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def _unpack(self, word: str) -> Shelf | None:
        packed = self._shelves.get(word)
        return _decode_shelf(packed) if packed else None


def pack(sources: Iterable[Iterable[Message]]) -> bytes:
    """Compile lists of messages, given in order of priority, into what `Lexicon` reads."""
    readings: dict[tuple[str, str, int], Reading] = {}
    contexts = defaultdict(list)
    for priority, messages in enumerate(sources):
        for name, text, translation, context, accelerated, _ in messages:
            key = text, translation, priority
            reading = readings.get(key) or readings.setdefault(key, Reading(name, *key))
            reading.count += 1
            reading.accelerated += accelerated
            if context:
                contexts[reading].append(context.replace("\n", " "))

    entries = defaultdict(list)
    phrases = bytearray(16 * len(readings) + 1)  # so under 1% of the bits are set
    for reading in readings.values():
        if 0 < len(words := folded_words(reading.text)) <= MAX_WORDS:
            reading.contexts = "\n".join(contexts.get(reading, ()))
            entries[_key(words)].append(reading)
            bit = _hash(reading.text) % (8 * len(phrases))
            phrases[bit >> 3] |= 1 << (bit & 7)
    shelves = {}
    for word, [*keys] in groupby(sorted(entries), lambda key: key.partition(" ")[0]):
        packed: list[Entry | bytes] = [msgpack.encode(Entry(entries[key])) for key in keys]
        shelves[word] = memoryview(msgpack.encode(Shelf(f"{word} ", [*keys, f"{word}!"], packed)))
    return msgpack.encode(_Store(version_line("lexicon", VERSION), shelves, memoryview(phrases)))


def _key(words: Iterable[str]) -> str:
    return " ".join(words) + " "


def _hash(phrase: str) -> int:
    return crc32(fold(phrase).encode("utf-8", "replace").translate(None, _UNHASHED))
