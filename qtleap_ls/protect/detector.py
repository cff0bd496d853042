"""What a detector is, and the line that it reads."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from ..core.dialects import DIALECTS, Dialect
from ..core.kinds import KINDS
from ..core.orthography.scripts import ACCENTS, NON_EUROPEAN
from ..core.text import Span, Text, apply_edits
from .vocabulary import Vocabulary

# Compiling every pattern would cost more than translating a short file, so each waits for its use.
compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)

# `simplify` puts these in place of each character of a span or word, so that offsets stay.
# Patterns spell them \x1f, \x01 and \x02.
SPAN = "\x1f"  # white space to `split` and `\s`, so that no word runs into a span
INNER_SPAN = "\x01"  # a span that may lie inside a URL or a path, such as a variable
OTHER_SCRIPT = "\x02"  # a letter of a script that may touch a Latin word, as in `打开a.txt`

# Among a detector's signs, these mean any capital, any digit and any non-ASCII character.
CAPITAL, DIGIT, NON_ASCII = "A", "0", "\x80"

Places = list[tuple[int, int]]  # the start and end of each word that triggered a detector

_STOPS = '.,;:!?)"”'
_LONGEST_WORD = 40
_BEYOND_LATIN = r"[^\x00-\u02ff\u2000-\u206f]"  # a prefilter for the two slower classes below
_OTHER_SCRIPTS = f"[{NON_EUROPEAN}]+"
_ACCENTS = f"[{ACCENTS}]"


@dataclass(slots=True)
class Line:
    """A segment's source as `simplify` gives it, with what else is known of the segment."""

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
        return before.rpartition(" ")[2].rpartition(SPAN)[2].lstrip("(").lower()

    def word_after(self, position: int) -> str:
        """The word that starts after a space at `position`, in lower case."""
        match = compiled(r" (\w++)").match(self.string, position, position + _LONGEST_WORD)
        return match[1].lower() if match else ""

    def start_before(self, position: int) -> int:
        """Where the word before the one at `position` starts."""
        limit = max(position - _LONGEST_WORD, 0)
        return self.string.rfind(" ", limit, max(position - 1, 0)) + 1 or limit


def simplify(text: Text) -> str:
    """The string as detectors read it, so that a word's edges are where patterns expect them."""
    string = text.string
    if text.spans:
        string = apply_edits(string, ((s.start, s.end, _filler(text, s)) for s in text.spans))
    if string.isascii() or not compiled(_BEYOND_LATIN).search(string):
        return string
    string = compiled(_ACCENTS).sub("é", string)  # `\w` matches no combining accent
    return compiled(_OTHER_SCRIPTS).sub(lambda run: OTHER_SCRIPT * len(run[0]), string)


def _filler(text: Text, span: Span) -> str:
    is_inner = KINDS[span.kind].is_argument or text[span] in ("&amp;", "&", "\\_")
    return (INNER_SPAN if is_inner else SPAN) * (span.end - span.start)


@dataclass(frozen=True, slots=True, eq=False)
class Detector:
    """Finds spans in a line. It runs only if a word triggers it, and gets those words' places.

    A word triggers it by holding one of the characters `signs` and matching the pattern `hint`,
    or by passing `is_trigger`, which is asked about the words that the vocabulary may list.
    Signs are not looked for in an ordinary word such as `(Save).`, and `,;!?)` are never signs.
    """

    find: Callable[[Line, Places], Iterable[Span]]
    signs: str = ""
    hint: str = ""
    is_trigger: Callable[[str, Vocabulary], bool] | None = None


def rule(
    kind: str,
    signs: str,
    pattern: str,
    accept: Callable[[re.Match[str], Line], bool] | None = None,
    *,
    hint: str | None = None,
) -> Detector:
    """A detector of one pattern, whose matches must pass `accept`.

    A pattern that never reaches beyond one word is its own hint. Any other needs a `hint`, which
    may be empty; write one only where the signs are so common that it saves measurable time.
    """
    matches = Line.matches_within if hint is None else Line.matches

    def find(line: Line, places: Places) -> Iterator[Span]:
        for match in matches(line, pattern, places):
            if accept is None or accept(match, line):
                yield Span(match.start(), match.end(), kind)

    return Detector(find, signs, pattern if hint is None else hint)
