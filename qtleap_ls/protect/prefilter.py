"""Says which detectors a line needs, and where. Most words need none, and are judged only once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import filterfalse
from string import ascii_lowercase, ascii_uppercase, digits

from .detector import CAPITAL, DIGIT, NON_ASCII, Detector, Places, compiled
from .vocabulary import Vocabulary

MAX_PLAIN_WORDS = 100_000
MAX_PROMISING_WORDS = 20_000
MAX_WORD_LENGTH = 60

_SPACE = r"\s"
_EDGES = "\"'“”‘’„«»[]().,;:!?"
_SIGN_OF_BYTE = bytes.maketrans(
    (ascii_uppercase + digits).encode() + bytes(range(128, 256)),
    (CAPITAL * 26 + DIGIT * 10 + NON_ASCII * 128).encode("latin-1"),
)
_NO_SIGNS = f"{ascii_lowercase},;!?)".encode()


class Sieve:
    """Sorts words into the plain ones, and those that are promising to some detectors."""

    def __init__(self, detectors: Sequence[Detector], words: Vocabulary) -> None:
        self.words = words
        self._detectors = detectors
        self._knowing = [(index, one.knows) for index, one in enumerate(detectors) if one.knows]
        self._by_sign: dict[int, list[int]] = {}
        for index, detector in enumerate(detectors):
            for sign in detector.signs:
                self._by_sign.setdefault(ord(sign), []).append(index)
        self._hints = lru_cache(MAX_PROMISING_WORDS)(self._hints_for)
        self._plain: set[str] = set()
        self._promising: dict[str, list[int]] = {}

    def sift(self, strings: list[str]) -> dict[int, dict[int, Places]]:
        """The places of the promising words, by the string's index and then the detector's."""
        rows = {}
        all_plain, is_plain = self._plain.issuperset, self._plain.__contains__
        for row, words in enumerate(map(str.split, strings)):
            if all_plain(words):
                continue
            places: dict[int, Places] = {}
            spaced, position = "", 0
            for word in filterfalse(is_plain, words):
                if indices := self._promising.get(word) or self._judge(word):
                    spaced = spaced or _spaced(strings[row])
                    start = spaced.index(f" {word} ", position)
                    position = start + len(word)
                    for index in indices:
                        places.setdefault(index, []).append((start, position))
            if places:
                rows[row] = places
        return rows

    def _judge(self, word: str) -> list[int]:
        """The indices of the detectors to which a new word is promising."""
        indices = []
        bare = word.rstrip(".,;:!?)").lstrip("(")
        ordinary = bare.isalpha() and (bare.islower() or bare.istitle() or bare.isupper())
        if not (ordinary or bare.isdigit()):
            signs = word.rstrip(".").encode(errors="replace").translate(_SIGN_OF_BYTE, _NO_SIGNS)
            for index, search in self._hints(frozenset(signs)):
                if search(word):
                    indices.append(index)
            bare = bare.strip(_EDGES)
        if self.words.is_notable(bare):
            for index, knows in self._knowing:
                if index not in indices and knows(bare, self.words):
                    indices.append(index)
        if len(word) > MAX_WORD_LENGTH:
            return indices
        if indices:
            if len(self._promising) >= MAX_PROMISING_WORDS:
                self._promising.clear()
            self._promising[word] = indices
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
    return f" {string if string.isprintable() else compiled(_SPACE).sub(' ', string)} "
