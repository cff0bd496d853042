"""Tokens as the post-editor sees them.

A word is in lower case, what must not change is a symbol, and a mark has a tie on each side where
it touches its neighbour: `Open "%s" 2 times.` is `open`, `"⁀`, `<span>`, `⁀"`, `<number>`, `times`
and `⁀.`.
"""

import re
from functools import lru_cache
from itertools import pairwise
from sys import intern
from unicodedata import normalize

from msgspec import Struct

from ...core import kinds
from ...core.orthography.scripts import MARKS, UNSPACED, is_spaced_letter
from ...core.text import Span, Text

SPAN, TAG, NAME, NUMBER = "<span>", "<tag>", "<name>", "<number>"
# `Open` is `Abra` in a sentence and `Abrir` in a label, so the two start differently.
SENTENCE, FRAGMENT, END = "<sentence>", "<fragment>", "<end>"
TIE = "⁀"
STEM_LENGTH = 5

_KOREAN = "가-힣"  # whose words have spaces between them, though none before an ending
_LETTERS = rf"(?:[^\W{UNSPACED}]++[{MARKS}]*+|[{_KOREAN}]++)++"
_WORD = rf"{_LETTERS}(?:[-./+:@]{_LETTERS}|(?<=\d),\d++)*+(?:['’](?=[^\W\d]))?|\w"
_is_korean = re.compile(f"[{_KOREAN}]").match
_TOKEN = re.compile(rf"({_WORD})|\.\.\.|\S")
_PLAIN_MARKS = dict.fromkeys("“”„«»", '"') | dict.fromkeys("–—", "-") | {"...": "…"}


class ModelToken(Struct, gc=False):
    """`stem` is what the aligner sees: a word's first letters, or the text behind a symbol."""

    form: str
    stem: str
    text: str
    start: int = -1  # in its segment, unless it is new
    end: int = -1
    span: Span | None = None
    frozen: bool = False  # no edit may include it


def tokenize(text: Text, source: Text) -> list[ModelToken]:
    """The tokens of a source, or of a translation of it. A span is one, unless it is a term."""
    string, done = text.string, 0
    tokens: list[ModelToken] = []
    for span in text.spans:
        tokens += _between(string, done, span.start)
        # The words around a term must agree with it, so the model has to read it.
        words = _between(string, span.start, span.end) if span.kind == kinds.TERM else []
        for token in words:
            token.span, token.frozen = span, True
        tokens += words or [_symbol(text, span, source)]
        done = span.end
    tokens += _between(string, done, len(string))
    if text.spans:
        _freeze_attached(tokens)
    return tokens


def is_word(form: str) -> bool:
    return form[:1].isalpha()


def is_mark(form: str) -> bool:
    """Whether a token is punctuation, a tag, or either end of its sentence."""
    return not is_word(form) and form not in (SPAN, NAME, NUMBER)


def is_unspaced(character: str) -> bool:
    return not is_spaced_letter(character) and character.isalpha() and not _is_korean(character)


def _symbol(text: Text, span: Span, source: Text) -> ModelToken:
    is_structure = kinds.KINDS[span.kind].is_structure
    form = NAME if span.kind == kinds.PRODUCT else SPAN
    if is_structure:
        form = _tied(TAG, text.string, span.start, span.end)
    stem = source[span.origin] if span.origin else text[span]
    return ModelToken(form, stem, text[span], span.start, span.end, span, frozen=is_structure)


def _between(string: str, start: int, end: int) -> list[ModelToken]:
    tokens = []
    for match in _TOKEN.finditer(string, start, end):
        text, (left, right) = match[0], match.span()
        if match.lastindex:
            form, stem, text = _word(text)
        else:
            stem = _PLAIN_MARKS.get(text, text)
            form = _tied(stem, string, left, right)
        tokens.append(ModelToken(form, stem, text, left, right))
    return tokens


@lru_cache(50_000)
def _word(text: str) -> tuple[str, str, str]:
    """A word's form, its stem, and one copy of its text. `PDF` and `E-Mail` keep their capitals."""
    if any(map(str.isnumeric, text)) and not text.isalpha():
        return NUMBER, "".join(filter(str.isalnum, text)), text  # the same for 1.5 and 1,5
    if not text[0].isalpha() or "." in text:  # such as `z.B`
        return SPAN, text, text
    word = normalize("NFC", text).replace("’", "'")
    if word[1:] == word[1:].lower():
        word = word.lower()
    return intern(word + TIE * word.endswith("'")), intern(word[:STEM_LENGTH].lower()), text


def _tied(form: str, string: str, start: int, end: int) -> str:
    """Between two marks, the tie is the second's if that one closes, as `)` and `.` do."""
    before, after = string[max(start - 1, 0) : start].strip(), string[end : end + 1].strip()
    return intern(TIE * bool(before) + form + TIE * (after not in ".,;:!?)]"))


def _freeze_attached(tokens: list[ModelToken]) -> None:
    """Keep together what is written as one word, as `%dpx` is."""
    for left, right in pairwise(tokens):
        if left.end == right.start and not (is_mark(left.form) or is_mark(right.form)):
            words = (token for token in (left, right) if not token.span)
            if not any(is_unspaced(token.text[0]) for token in words):
                left.frozen = right.frozen = True
