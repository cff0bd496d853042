"""A quick test of which detectors a line needs, and at which words. Most words need none."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import filterfalse
from string import ascii_lowercase, ascii_uppercase, digits

from .detector import CAPITAL, DIGIT, NON_ASCII, Detector, Places, compiled
from .vocabulary import Vocabulary

# Limits on the caches of words.
MAX_PLAIN_WORDS = 100_000
MAX_TRIGGERS = 20_000
MAX_WORD_LENGTH = 60

_PUNCTUATION = "\"'“”‘’„«»[]().,;:!?"
_SIGN_OF_BYTE = bytes.maketrans(
    (ascii_uppercase + digits).encode() + bytes(range(128, 256)),
    (CAPITAL * 26 + DIGIT * 10 + NON_ASCII * 128).encode("latin-1"),
)
_NO_SIGNS = f"{ascii_lowercase},;!?)".encode()


class Prefilter:
    """Finds the words that trigger each detector, as `Detector` defines them."""

    def __init__(self, detectors: Sequence[Detector], words: Vocabulary) -> None:
        self.words = words
        self._detectors = detectors
        self._by_name = [(at, one.is_trigger) for at, one in enumerate(detectors) if one.is_trigger]
        self._by_sign: dict[int, list[int]] = {}
        for index, detector in enumerate(detectors):
            for sign in detector.signs:
                self._by_sign.setdefault(ord(sign), []).append(index)
        self._plain: set[str] = set()  # words that trigger nothing
        self._triggers: dict[str, list[int]] = {}  # the other words, with their detectors
        self._hints = lru_cache(MAX_TRIGGERS)(self._hints_for)

    def places(self, string: str) -> dict[int, Places]:
        """The start and end of each word that triggers a detector, by the detector's index."""
        places: dict[int, Places] = {}
        words = string.split()
        if self._plain.issuperset(words):
            return places
        spaced, position = "", 0
        for word in filterfalse(self._plain.__contains__, words):
            if indices := self._triggers.get(word) or self._classify(word):
                spaced = spaced or _spaced(string)
                start = spaced.index(f" {word} ", position)
                position = start + len(word)
                for index in indices:
                    places.setdefault(index, []).append((start, position))
        return places

    def _classify(self, word: str) -> list[int]:
        """The indices of the detectors that a new word triggers. The answer is cached."""
        indices = []
        bare = word.rstrip(".,;:!?)").lstrip("(")
        ordinary = bare.isalpha() and (bare.islower() or bare.istitle() or bare.isupper())
        if not (ordinary or bare.isdigit()):
            signs = word.rstrip(".").encode(errors="replace").translate(_SIGN_OF_BYTE, _NO_SIGNS)
            for index, search in self._hints(frozenset(signs)):
                if search(word):
                    indices.append(index)
            bare = bare.strip(_PUNCTUATION)
        if self.words.may_be_listed(bare):
            for index, is_trigger in self._by_name:
                if index not in indices and is_trigger(bare, self.words):
                    indices.append(index)
        if len(word) > MAX_WORD_LENGTH:
            return indices
        if indices:
            if len(self._triggers) >= MAX_TRIGGERS:
                self._triggers.clear()
            self._triggers[word] = indices
        else:
            if len(self._plain) >= MAX_PLAIN_WORDS:
                self._plain.clear()
            self._plain.add(word)
        return indices

    def _hints_for(self, signs: frozenset[int]) -> list[tuple[int, Callable[[str], object]]]:
        indices = {index for sign in signs for index in self._by_sign.get(sign, ())}
        return [(index, compiled(self._detectors[index].hint).search) for index in indices]


def _spaced(string: str) -> str:
    """The string with a plain space on each side of every word. Other spaces are unprintable."""
    spaced = string if string.isprintable() else compiled(r"\s").sub(" ", string)
    return f" {spaced} "
