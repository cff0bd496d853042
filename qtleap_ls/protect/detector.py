"""What a detector is, and the line that it reads."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from ..core.dialects import DIALECTS, Dialect
from ..core.text import Span, Text
from .vocabulary import Vocabulary

# Compiling every pattern would cost more than translating a short file, so each waits for its use.
compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)

# Stand-ins that keep offsets. Patterns spell them \x1f, \x01 and \x02.
WALL = "\x1f"  # a span; white space to `split` and `\s`, so that no word runs into it
BRIDGE = "\x01"  # a span that may lie inside a URL or a path
FOREIGN = "\x02"  # a letter of a script that joins its words to Latin ones without a space

# Among a detector's signs, each of these stands for its whole class.
CAPITAL, DIGIT, NON_ASCII = "A", "0", "\x80"

Places = list[tuple[int, int]]

_STOPS = '.,;:!?)"”'
_LONGEST_WORD = 40
_FOREIGN_LETTERS = r"(?:[^\W\x00-\u052f\u1e00-\u217f]|[\u0900-\u0963\u0966-\u0eff])+"
_BEYOND_LATIN = r"[^\x00-\u02ff\u2000-\u206f]"
_ACCENTS = r"[\u0300-\u036f]"


@dataclass(slots=True)
class Line:
    """A segment's source as `view` gives it, with what else is known of the segment."""

    string: str
    words: Vocabulary
    dialect: str
    parsed: bool
    technical: bool = False  # code was found here, so a doubtful word is likely to be code too

    @property
    def syntax(self) -> Dialect | None:
        return DIALECTS.get(self.dialect)

    def matches(self, pattern: str, places: Places) -> Iterator[re.Match[str]]:
        """Like `finditer`, but skipping the text before, between and after the places."""
        search, string, position = compiled(pattern).search, self.string, 0
        for start, end in places:
            if start > position:
                position = start
            while position < end:
                match = search(string, position)
                if not match:
                    return
                yield match
                position = match.end()
                if end - position <= 3 and not string[position:end].strip(_STOPS):
                    break

    def matches_within(self, pattern: str, places: Places) -> list[re.Match[str]]:
        """The matches of a pattern that never reaches beyond one word."""
        finditer = compiled(pattern).finditer
        return [match for start, end in places for match in finditer(self.string, start, end)]

    def word_before(self, position: int) -> str:
        """The word that ends at a space just before `position`, in lower case."""
        if self.string[position - 1 : position] != " ":
            return ""
        start = position - _LONGEST_WORD if position > _LONGEST_WORD else 0
        before = self.string[start : position - 1]
        return before.rpartition(" ")[2].rpartition(WALL)[2].lstrip("(").lower()

    def word_after(self, position: int) -> str:
        """The word that starts after a space at `position`, in lower case."""
        match = compiled(r" (\w++)").match(self.string, position, position + _LONGEST_WORD)
        return match[1].lower() if match else ""

    def start_before(self, position: int) -> int:
        """Where the word before the one at `position` starts."""
        limit = max(position - _LONGEST_WORD, 0)
        return self.string.rfind(" ", limit, max(position - 1, 0)) + 1 or limit


def view(text: Text) -> str:
    """The string with stand-ins, so that a word's edges are where patterns expect them."""
    string = text.string
    if text.spans:
        pieces: list[str] = []
        position = 0
        for span in text.spans:
            inner = span.kind in ("format", "variable") or text[span] in ("&amp;", "&", "\\_")
            filler = (BRIDGE if inner else WALL) * (span.end - span.start)
            pieces += string[position : span.start], filler
            position = span.end
        string = "".join(pieces) + string[position:]
    if string.isascii() or not compiled(_BEYOND_LATIN).search(string):
        return string
    string = compiled(_ACCENTS).sub("é", string)
    return compiled(_FOREIGN_LETTERS).sub(lambda run: FOREIGN * len(run[0]), string)


@dataclass(frozen=True, slots=True, eq=False)
class Detector:
    """Finds spans, given the places of a line's promising words.

    A word is promising if it holds one of the characters `signs` and matches `hint`, or if the
    detector `knows` it. Signs are not looked for in an ordinary word, and `,;!?)` are none.
    """

    find: Callable[[Line, Places], Iterable[Span]]
    signs: str = ""
    hint: str = ""
    knows: Callable[[str, Vocabulary], bool] | None = None


def rule(
    kind: str,
    signs: str,
    pattern: str,
    hint: str | None = None,
    accept: Callable[[re.Match[str], Line], bool] | None = None,
) -> Detector:
    """A detector of one pattern, which is its own hint unless it looks beyond one word."""
    matches = Line.matches_within if hint is None else Line.matches

    def find(line: Line, places: Places) -> Iterator[Span]:
        for match in matches(line, pattern, places):
            if accept is None or accept(match, line):
                yield Span(match.start(), match.end(), kind)

    return Detector(find, signs, pattern if hint is None else hint)
