"""Dependency trees in Universal Dependencies' terms, whichever parser made them.

spaCy's English and German models have labels of their own and make function words heads. The
`tree` table in resources/pronouns converts both. Tokens themselves are left as they are.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from unicodedata import normalize

from ..core.languages import language_data
from ..core.text import Text, Token

NOUNS = ("NOUN", "PROPN")
CLAUSES = ("root", "acl", "advcl", "ccomp", "csubj", "parataxis")
_MAX_DISTANCE = 30  # ancestors or preceding words that a rule sees, which keeps the time linear


@dataclass(slots=True, eq=False)
class Word:
    """A token in its tree. `index` counts the text's tokens, and `relation` has no subtype."""

    token: Token
    index: int
    form: str  # in NFC and lower case
    relation: str
    guessed: bool  # a model, which may be wrong, tagged or parsed it
    head: Word | None = field(default=None, repr=False)
    children: list[Word] = field(default_factory=list, repr=False)
    sentence: list[Word] = field(default_factory=list, repr=False)

    @property
    def lemma(self) -> str:
        return fold(self.token.lemma) or self.form

    @property
    def upos(self) -> str:
        return self.token.upos

    @property
    def position(self) -> int:
        """Its place in its sentence."""
        return self.index - self.sentence[0].index

    def feature(self, name: str) -> str:
        return self.token.feats.get(name, "")

    @property
    def is_finite(self) -> bool:
        """Some treebanks give a finite verb a mood and no VerbForm."""
        return self.feature("VerbForm") == "Fin" or bool(self.feature("Mood"))

    def dependents(self, *relations: str) -> list[Word]:
        return [child for child in self.children if child.relation in relations]

    def ancestors(self) -> Iterator[Word]:
        word = self.head
        for _ in range(_MAX_DISTANCE):
            if word is None:
                return
            yield word
            word = word.head

    def neighbour(self, step: int) -> str:
        """The form of the word `step` places away in the sentence, or an empty string."""
        at = self.position + step
        return self.sentence[at].form if 0 <= at < len(self.sentence) else ""

    def preceding(self) -> Iterator[Word]:
        """The words just before it in the sentence, the nearest first."""
        return islice((self.sentence[at] for at in reversed(range(self.position))), _MAX_DISTANCE)

    @property
    def first_conjunct(self) -> Word:
        return self.head if self.relation == "conj" and self.head else self

    @property
    def clause(self) -> Word:
        """The predicate of the smallest clause that holds it."""
        for word in (self, *self.ancestors()):
            if word.first_conjunct.relation in CLAUSES or word.dependents("nsubj"):
                return word
        return self

    @property
    def subject(self) -> Word | None:
        """A predicate's subject, which it may share with its first conjunct."""
        subjects = self.dependents("nsubj") or self.first_conjunct.dependents("nsubj")
        return subjects[0] if subjects else None


def fold(form: str) -> str:
    return normalize("NFC", form).lower().replace("’", "'")


def read_words(text: Text, language: str, guessed: bool = False) -> list[Word]:
    """A word for each token of the text."""
    rules = language_data("pronouns", language).get("tree", {})
    words = [
        Word(token, index, fold(token.form), token.deprel.lower().partition(":")[0], guessed)
        for index, token in enumerate(text.tokens)
    ]
    starts = {sentence.start for sentence in text.sentences}
    sentence: list[Word] = []
    for word in words:
        # A parser may cut a sentence in two where nothing ends it.
        if word.index in starts and not (text.guessed and sentence and sentence[-1].form.isalpha()):
            sentence = []
        sentence.append(word)
        word.sentence = sentence
        if word.token.head is not None:
            word.head = words[word.token.head]
            word.head.children.append(word)
    if rules:
        _convert(words, rules)
    for word in words:
        if word.relation == "conj" and word.head and word.head.relation == "conj":
            _attach(word, word.head.head)
    return words


def _convert(words: list[Word], rules: dict[str, Any]) -> None:
    labels = rules["rename"]
    for word in words:
        while word.head and (demoted := _demotion(word, word.head, rules["promote"])):
            _promote(word, word.head, demoted)
    for word in words:
        label = word.relation
        word.relation = labels.get(f"{label} {word.upos}") or labels.get(label, label)
        if word.relation == "obl" and word.head and word.head.upos in NOUNS:
            word.relation = "obl" if word.head.dependents("cop") else "nmod"


def _demotion(word: Word, head: Word, promotions: dict[str, str]) -> str | None:
    """The head's new label, if the word is to take its place."""
    label = promotions.get(f"{head.upos} {word.relation}") or promotions.get(word.relation)
    if label == "aux" and word.is_finite:
        return None  # a clause of its own, and no part of the verb group
    if label and word.upos not in NOUNS and head.dependents(word.relation)[-1] is not word:
        return None  # an article or adjective, attached to the preposition beside its noun
    return label


def _promote(word: Word, head: Word, demoted: str) -> None:
    """Put a content word in the place of the function word above it: "table" in "on the table"."""
    word.relation, head.relation = head.relation, demoted
    _attach(word, head.head)
    word.children += head.children
    for child in head.children:
        child.head = word
    head.children = []
    _attach(head, word)


def _attach(word: Word, head: Word | None) -> None:
    if word.head:
        word.head.children.remove(word)
    word.head = head
    if head:
        head.children.append(word)
