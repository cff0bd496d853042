"""What users ask to keep: their own patterns, and do-not-translate lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ..core import kinds
from ..core.errors import ConfigError
from ..core.orthography.scripts import MARKS, UNSPACED
from ..core.text import Span
from .detector import compiled

PATTERN_SECONDS = 10

# A word with its accents, or one character of anything else. In a script without spaces, such as
# Chinese, any character may start or end a phrase.
_TOKEN = rf"(?:[^\W_{UNSPACED}]++|[{MARKS}])++|\S"


class KeptPatterns:
    """Regular expressions in the syntax of the `regex` package."""

    def __init__(self, patterns: Iterable[str]) -> None:
        import regex

        self._patterns = []
        for pattern in patterns:
            try:
                self._patterns.append(regex.compile(pattern))
            except regex.error as error:
                fix = "put a backslash before a character that is meant literally"
                raise ConfigError(f"pattern '{pattern}' is not valid ({error}); {fix}") from error

    def find(self, string: str) -> Iterator[Span]:
        for pattern in self._patterns:
            try:
                matches = list(pattern.finditer(string, timeout=PATTERN_SECONDS))
            except TimeoutError as error:
                raise ConfigError(
                    f"pattern '{pattern.pattern}' took over {PATTERN_SECONDS} seconds on one "
                    "segment; rewrite it without a repeat inside a repeat"
                ) from error
            yield from (Span(*match.span(), kinds.KEEP) for match in matches if match[0].strip())


class KeptPhrases:
    """Phrases of whole words. They are indexed by their first word, so a long list is no slower."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = {form for phrase in phrases for form in _forms(phrase) if form}
        lengths = defaultdict(set)
        for phrase in self._phrases:
            lengths[compiled(_TOKEN).findall(phrase)[0]].add(len(phrase))
        self._lengths = {first: sorted(found, reverse=True) for first, found in lengths.items()}

    def find(self, string: str) -> Iterator[Span]:
        string = _normalize_punctuation(string)
        if self._lengths.keys().isdisjoint(compiled(_TOKEN).findall(string)):
            return
        tokens = list(compiled(_TOKEN).finditer(string))
        ends = {token.end() for token in tokens}
        for token in tokens:
            start = token.start()
            for length in self._lengths.get(token[0], ()):
                if start + length in ends and string[start : start + length] in self._phrases:
                    yield Span(start, start + length, kinds.KEEP)
                    break


def _forms(phrase: str) -> set[str]:
    """The phrase as given, capitalised and in capitals, with accents composed and decomposed."""
    phrase = " ".join(_normalize_punctuation(phrase).split())
    cases = {phrase, phrase[:1].upper() + phrase[1:], phrase.upper()}
    return {normalize(form, case) for case in cases for form in ("NFC", "NFD")}


def _normalize_punctuation(string: str) -> str:
    """Spell spaces and apostrophes in one way, keeping offsets."""
    return string.replace("\n", " ").replace("\xa0", " ").replace("\u202f", " ").replace("’", "'")
