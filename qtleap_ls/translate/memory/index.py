"""A compiled memory. It is searched where it lies in the cache, so its size costs no time to load.

One sorted array serves every search. Each item is a hash (of a source, a template or a word) in its
high half, and the number of an entry that has it in its low half.
"""

from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from zlib import crc32

from msgspec import Struct, msgpack

from ...core.orthography.words import folded_words
from ...core.text import Text
from ...core.versions import version_line
from .entries import Entry
from .values import template

VERSION = 4
MIN_SIMILARITY = 70
# These keep the time of a search the same, however large the memory.
_MAX_ALIKE = 32
_MAX_WORDS, _MAX_PER_WORD, _MAX_COMPARED = 12, 400, 100
_LOW_HALF = (1 << 32) - 1


class _Store(Struct, array_like=True):
    format: str
    entries: memoryview
    ends: memoryview  # of each entry
    lengths: memoryview  # of each entry's source, which rise
    hashes: memoryview


_decode_entry = msgpack.Decoder(Entry).decode


class Index:
    def __init__(self, packed: bytes | memoryview) -> None:
        store = msgpack.decode(packed, type=_Store)
        self._entries = store.entries
        self._ends, self._lengths, self._hashes = (
            view.cast("Q") for view in (store.ends, store.lengths, store.hashes)
        )

    def find(self, string: str, key: str) -> list[Entry]:
        """Entries that may have this as their source, template or msgid; hashes can collide."""
        places: Iterable[int] = (found := self._places(string))
        if len(found) > _MAX_ALIKE:
            places = [*found[:_MAX_ALIKE], *self._places(f"{key}\0{string}")[:_MAX_ALIKE]]
        return [self._entry(self._hashes[at] & _LOW_HALF) for at in places]

    def near(self, text: Text) -> list[tuple[float, Entry]]:
        """Entries with a similar source, each with a score up to 100."""
        from rapidfuzz.fuzz import ratio

        own = template(text)
        like_in_length = bisect_left(self._lengths, len(text.string))
        shared = Counter[int]()
        words = sorted(filter(None, map(self._places, _words(own))), key=len)
        for places in words[:_MAX_WORDS]:
            # Of a common word's entries, only those of about the text's length are counted.
            middle = self._hashes[places.start] & ~_LOW_HALF | like_in_length
            at = bisect_left(self._hashes, middle, places.start, places.stop)
            start = max(places.start, min(at - _MAX_PER_WORD // 2, places.stop - _MAX_PER_WORD))
            items = self._hashes[start : min(start + _MAX_PER_WORD, places.stop)]
            shared.update(item & _LOW_HALF for item in items)
        entries = (self._entry(number) for number, _ in shared.most_common(_MAX_COMPARED))
        return [
            (score, entry)
            for entry in entries
            if (score := ratio(own, entry.template, score_cutoff=MIN_SIMILARITY))
        ]

    def _places(self, string: str) -> range:
        hashes, lowest = self._hashes, _hash(string)
        start = bisect_left(hashes, lowest)
        if start == len(hashes) or hashes[start] > lowest | _LOW_HALF:
            return range(0)
        return range(start, bisect_left(hashes, lowest | _LOW_HALF, start))

    def _entry(self, number: int) -> Entry:
        return _decode_entry(self._entries[self._ends[number] : self._ends[number + 1]])


def pack(entries: Iterable[Entry]) -> bytes:
    """Compile entries into what `Index` reads. Of two that are equally good, the later is first."""
    import numpy as np

    counts = Counter[tuple[str, str]]()
    distinct: dict[tuple[object, ...], Entry] = {}
    for entry in entries:
        counts[pair := (entry.source.string, entry.target.string)] += 1
        identity = *pair, entry.key, entry.plural, entry.msgid, entry.msgstrs, entry.priority
        distinct.pop(identity, None)
        distinct[identity] = entry
    for entry in (ordered := list(reversed(distinct.values()))):
        entry.count = counts[entry.source.string, entry.target.string]
    ordered.sort(key=lambda entry: (len(entry.source.string), entry.priority, -entry.count))

    hashes = array("Q")
    for number, entry in enumerate(ordered):
        hashes.extend([_hash(string) | number for string in _search_strings(entry)])
    np.frombuffer(hashes, np.uint64).sort()
    packed = list(map(msgpack.encode, ordered))
    ends = array("Q", accumulate(map(len, packed), initial=0))
    lengths = array("Q", (len(entry.source.string) for entry in ordered))
    views = (memoryview(data).cast("B") for data in (b"".join(packed), ends, lengths, hashes))
    return msgpack.encode(_Store(version_line("memory", VERSION), *views))


def _search_strings(entry: Entry) -> Iterator[str]:
    for string in {entry.source.string, entry.template, entry.msgid} - {""}:
        yield from (string, f"{entry.key}\0{string}")
    yield from _words(entry.template)


def _words(string: str) -> Iterable[str]:
    """Each marked, so that it is not taken for a source of one word."""
    return dict.fromkeys([f"\0\0{word}" for word in folded_words(string) if word[0].isalpha()])


def _hash(string: str) -> int:
    return crc32(string.encode("utf-8", "replace")) << 32
