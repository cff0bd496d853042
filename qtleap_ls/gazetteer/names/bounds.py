"""Where a name and a person's title begin and end, which recognisers often get wrong."""

from bisect import bisect_right
from typing import NamedTuple

from ...core.languages import language_data
from ...core.orthography.words import fold
from ...core.text import Text, Token

_PERSONS = {"PER", "PERSON"}
_NAMES = _PERSONS | {"GPE", "LOC", "LOCATION", "FAC", "ORG", "ORGANIZATION"}
_LONGEST_TITLE = 5  # tokens


class NamedEntity(NamedTuple):
    start: int
    end: int
    is_person: bool


class NameBounds:
    """The titles of one pair of languages, and the words that are no part of a name."""

    def __init__(self, source: str, target: str) -> None:
        data = language_data("names", source)
        self._leading, self._trailing = data.get("leading", ()), data.get("trailing", ())
        translated = language_data("names", target).get("titles", {})
        self._titles: dict[str, list[str]] = {
            fold(form): translated.get(title, [])
            for title, forms in data.get("titles", {}).items()
            for form in forms
        }

    def trim(self, text: Text, name: NamedEntity) -> tuple[int, int]:
        """Leave out what a recogniser took in by mistake."""
        start, end, is_person = name
        words = [text[token] for token in text.tokens[start:end]]
        if words.count("(") > words.count(")"):
            del words[max(words.index("("), 1) :]
        while len(words) > 1 and (
            fold(words[-1]) in self._trailing or (words[-1].islower() and not is_person)
        ):
            words.pop()
        end = start + len(words)
        # Inside a sentence, a capital shows that an article belongs to the name: `The Hague`.
        if end - start > 1 and fold(words[0]) in self._leading and opens_sentence(text, start):
            start += 1
        while end - start > 1 and not is_person and text[text.tokens[start]].islower():
            start += 1
        return start, end

    def title(self, text: Text, start: int, end: int) -> tuple[int, int, list[str]]:
        """Where a person's title starts, where their name does, and the title's translations.

        A recogniser may put the title inside the name or outside it.
        """
        for name_start in reversed(range(start, min(start + _LONGEST_TITLE, end))):
            for at in range(max(name_start - _LONGEST_TITLE, 0), min(start + 1, name_start)):
                if (title := fold(stretch(text, at, name_start))) in self._titles:
                    is_whole = not (at and _modifies_title(text.tokens[at - 1]))
                    return at, name_start, self._titles[title] if is_whole else []
        return start, start, []


def entities(tokens: list[Token]) -> list[NamedEntity]:
    """The names that IOB, IOBES or BILOU tags mark."""
    names: list[NamedEntity] = []
    previous = ""
    for at, token in enumerate(tokens):
        position, _, kind = token.misc.get("NER", "").upper().rpartition("-")
        if kind in _NAMES:
            start = (
                names.pop().start if kind == previous and position not in ("B", "S", "U") else at
            )
            names.append(NamedEntity(start, at + 1, kind in _PERSONS))
        previous = kind
    return names


def _modifies_title(token: Token) -> bool:
    """As in `Finance Minister`, which the engine must see whole."""
    return token.form[:1].isupper() and token.upos in ("ADJ", "NOUN", "PROPN")


def stretch(text: Text, start: int, end: int) -> str:
    return text.string[text.tokens[start].start : text.tokens[end - 1].end]


def opens_sentence(text: Text, at: int) -> bool:
    """Whether no word of its sentence comes before this token."""
    begun = bisect_right(text.sentences, at, key=lambda sentence: sentence.start)
    first = text.sentences[begun - 1].start if begun else 0
    return not any(text.tokens[before].form[:1].isalnum() for before in range(first, at))
