"""The compiled gazetteer (D5.7 section 4.2), cached on disk and unpacked as needed.

Building a trie of 230,000 entries takes over a second. So entries are grouped by their first word,
and each group is a sorted list, which is unpacked when a text first has that word.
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
from ..core.orthography.words import WORD, fold, folded_words, letter_case
from ..core.versions import version_line
from . import cache
from .sources import Message, gazetteer_files, read_messages

VERSION = 5
MAX_WORDS = 64  # longer messages are help texts that nobody quotes
FINAL_MARKS = ".:…。"
_CACHE_SIZE = 20_000
_NEXT_WORD = re.compile(rf"\s*+({WORD.pattern})")
_UNHASHED = f" {FINAL_MARKS}".encode()


class LexiconVariant(Struct, array_like=True, gc=False, eq=False):
    """The messages of one path that have the same spelling and the same translation."""

    id: str  # of the first of them
    text: str
    translation: str
    priority: int  # 0 for the first path given
    count: int = 0
    accelerated: int = 0  # how many have an accelerator, as menu items and buttons do
    keys: str = ""  # of each message, between NULs; one string unpacks faster than a list
    qualified_keys: str = ""  # a line for each message, in lower case: `catalog/dialog|button`

    def has_key(self, key: str) -> bool:
        """Whether some message has this `Segment.key`; for "", whether some message has none."""
        return f"\0{key}\0" in self.keys


class LexiconEntry(Struct, array_like=True, gc=False, eq=False):
    """The variants of a sequence of words, in the order of the paths and their messages."""

    variants: list[LexiconVariant]

    def has_case_of(self, phrase: str) -> bool:
        """Whether some variant is in lower case, capitalised or in capitals as the phrase is."""
        for variant in self.variants:
            if variant.text == phrase:
                return True
        return letter_case(phrase) in [letter_case(variant.text) for variant in self.variants]


class EntryGroup(Struct, array_like=True, gc=False):
    """The entries that share a first word, sorted by their folded words, as in `save as `.

    A last phrase, which has no entry, sorts after them all, so no search runs off the end.
    """

    first_word: str
    phrases: list[str]  # a space follows each word, so a prefix is always of whole words
    entries: list[LexiconEntry | bytes]  # each stays packed until a text has it

    def matches(self, string: str, end: int) -> list[tuple[int, LexiconEntry]]:
        """The entries that the string has, given the end of their first word; shortest first."""
        found, phrases, phrase, at = [], self.phrases, self.first_word, 0
        while True:
            if phrases[at] == phrase:
                found.append((end, self.entry(at)))
                at += 1
            if not phrases[at].startswith(phrase) or not (word := _NEXT_WORD.match(string, end)):
                return found
            phrase, end = f"{phrase}{fold(word[1])} ", word.end()
            at = bisect_left(phrases, phrase, at)

    def entry(self, at: int) -> LexiconEntry:
        entry = self.entries[at]
        if isinstance(entry, bytes):
            entry = self.entries[at] = _decode_entry(entry)
        return entry


class _Store(Struct, array_like=True):
    format: str
    groups: dict[str, memoryview]
    bloom_filter: memoryview  # a bit for the hash of each expression


_decode_store = msgpack.Decoder(_Store).decode
_decode_group = msgpack.Decoder(EntryGroup).decode
_decode_entry = msgpack.Decoder(LexiconEntry).decode


class Lexicon:
    """Expressions and their translations, found by their words whatever the case."""

    def __init__(self, packed: bytes | memoryview) -> None:
        store = _decode_store(packed)
        self._groups, self._bloom_filter = store.groups, store.bloom_filter
        self._bits = 8 * len(store.bloom_filter)
        self._group = lru_cache(_CACHE_SIZE)(self._unpack)
        self.lookup = lru_cache(_CACHE_SIZE)(self._lookup)

    @classmethod
    def load(cls, paths: StrPath | Iterable[StrPath], source: str, target: str) -> Lexicon:
        """Read .gaz lists, catalogs and folders of them; an earlier path has priority."""
        source, target, given = language_code(source), language_code(target), as_paths(paths)
        by_path = [gazetteer_files(path) for path in given]
        # A file's name and folders may be all that gives its language.
        names = [[file.parts[-3:] for file in files] for files in by_path]
        digest = fingerprint((file for files in by_path for file in files), names, source, target)
        name = f"{digest}.v{VERSION}"
        with suppress(OSError, ValueError):
            return cls(cache.read(name))
        packed = pack(read_messages(path, source, target) for path in given)
        with suppress(OSError):  # a cache that cannot be written costs only time
            cache.write(name, packed)
        return cls(packed)

    def matches(self, string: str, start: int = 0) -> list[tuple[int, LexiconEntry]]:
        """The entries that the string has at an offset, each with its end, shortest first."""
        group, end = self.group_at(string, start)
        return group.matches(string, end) if group else []

    def group_at(self, string: str, start: int = 0) -> tuple[EntryGroup | None, int]:
        """The entries that start with the word at an offset, and that word's end."""
        word = WORD.match(string, start)
        return (self._group(fold(word[0])), word.end()) if word else (None, start)

    def starting_with(self, word: str) -> Iterator[tuple[list[str], LexiconEntry]]:
        """The entries with this first word, each with its folded words."""
        if group := self._group(fold(word)):
            yield from ((p.split(), group.entry(at)) for at, p in enumerate(group.phrases[:-1]))

    def may_have(self, phrase: str) -> bool:
        """A prefilter for `lookup`: true for every expression, however spaced, and little else."""
        bit = _hash(phrase) % self._bits
        return self._bloom_filter[bit >> 3] >> (bit & 7) & 1 == 1

    def _lookup(self, phrase: str) -> LexiconEntry | None:
        """The entry for exactly these words."""
        words = folded_words(phrase)
        if not words or not (group := self._group(words[0])):
            return None
        at = bisect_left(group.phrases, joined := _join(words))
        return group.entry(at) if group.phrases[at] == joined else None

    def translations(self, phrase: str) -> dict[str, int]:
        """A phrase's translations with their counts, the commonest first."""
        counts: dict[str, int] = defaultdict(int)
        if entry := self.lookup(phrase):
            for variant in entry.variants:
                if variant.priority == entry.variants[0].priority:
                    counts[variant.translation] += variant.count
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def _unpack(self, word: str) -> EntryGroup | None:
        packed = self._groups.get(word)
        return _decode_group(packed) if packed else None


def pack(sources: Iterable[Iterable[Message]]) -> bytes:
    """Compile lists of messages, given in order of priority, into what `Lexicon` reads."""
    alike: dict[tuple[str, str, int], list[Message]] = defaultdict(list)
    for priority, messages in enumerate(sources):
        for message in messages:
            alike[message.source, message.target, priority].append(message)

    entries = defaultdict(list)
    bloom_filter = bytearray(16 * len(alike) + 1)  # so under 1% of the bits are set
    for (text, _, priority), messages in alike.items():
        if 0 < len(words := folded_words(text)) <= MAX_WORDS:
            entries[_join(words)].append(_variant(messages, priority))
            bit = _hash(text) % (8 * len(bloom_filter))
            bloom_filter[bit >> 3] |= 1 << (bit & 7)
    groups = {}
    for word, [*phrases] in groupby(sorted(entries), lambda phrase: phrase.partition(" ")[0]):
        packed = (msgpack.encode(LexiconEntry(entries[phrase])) for phrase in phrases)
        group = EntryGroup(_join([word]), [*phrases, f"{word}!"], [*packed])
        groups[word] = memoryview(msgpack.encode(group))
    store = _Store(version_line("lexicon", VERSION), groups, memoryview(bloom_filter))
    return msgpack.encode(store)


def _variant(messages: list[Message], priority: int) -> LexiconVariant:
    first = messages[0]
    return LexiconVariant(
        first.id,
        first.source,
        first.target,
        priority,
        count=len(messages),
        accelerated=sum([m.accelerated for m in messages]),
        keys="\0".join(["", *(m.key for m in messages), ""]),
        qualified_keys="\n".join(
            [m.qualified_key.replace("\n", " ") for m in messages if m.qualified_key]
        ),
    )


def _join(words: Iterable[str]) -> str:
    return " ".join(words) + " "


def _hash(phrase: str) -> int:
    """The same for phrases that differ only in case, spaces and final marks."""
    folded = phrase.lower() if phrase.isascii() else fold(" ".join(phrase.split()))
    return crc32(folded.encode("utf-8", "replace").translate(None, _UNHASHED))
