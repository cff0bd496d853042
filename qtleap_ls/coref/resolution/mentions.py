"""English mentions: which words refer, and what kind of thing each may stand for."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..tree import NOUNS, Word
from .english import english, pronoun_kind, pronoun_sort
from .impersonal import is_impersonal

Sorts = frozenset[str]

PERSON = frozenset({"man", "woman"})
THING = frozenset({"thing"})
SEVERAL = frozenset({"several"})

_INSIDE_A_NAME = ("compound", "flat", "fixed", "goeswith", "amod", "nummod", "reparandum")


@dataclass(slots=True, eq=False)
class Entity:
    """What the mentions of one chain stand for: surely one of `sorts`, or at a pinch `unlikely`."""

    sorts: Sorts
    unlikely: Sorts = frozenset()
    mentions: int = 1
    noun: Word | None = None  # the latest that named it


@dataclass(slots=True, eq=False)
class Mention:
    word: Word
    sentence: int  # counted through the context
    entity: Entity = field(repr=False)
    kind: str = ""  # of pronoun


def find_mention(word: Word, sentence: int) -> Mention | None:
    """The mention that a word heads, as yet with an entity of its own."""
    if kind := pronoun_kind(word):
        if is_impersonal(word):
            return None
        return Mention(word, sentence, Entity(frozenset({pronoun_sort(word)})), kind)
    if word.relation in _INSIDE_A_NAME or word.token.deprel in ("det", "nmod:desc"):
        return None
    if word.upos in NOUNS:
        return Mention(word, sentence, Entity(*_noun_sorts(word), noun=word))
    if word.form in english("someone"):
        return Mention(word, sentence, Entity(PERSON | SEVERAL))
    if word.form in english("some_people"):
        return Mention(word, sentence, Entity(SEVERAL))
    if word.form == "one" and word.relation != "nummod":
        return Mention(word, sentence, Entity(PERSON | THING))
    if word.form in english("something") and word.upos == "PRON":
        return Mention(word, sentence, Entity(THING))
    return None


def is_person(word: Word) -> bool:
    return word.upos in NOUNS and _singular_sorts(word)[0] <= PERSON


def _noun_sorts(word: Word) -> tuple[Sorts, Sorts]:
    sorts, unlikely = _singular_sorts(word)
    if word.feature("Number") in ("Plur", "Ptan") or word.token.xpos in ("NNS", "NNPS"):
        return SEVERAL, THING if word.upos == "PROPN" else frozenset()
    if any(other.upos in (*NOUNS, "PRON") for other in word.dependents("conj")):
        return sorts | SEVERAL, unlikely
    return sorts, unlikely


def _singular_sorts(word: Word) -> tuple[Sorts, Sorts]:
    """What a noun is likely to stand for, and what else it might."""
    is_name = word.upos == "PROPN"
    # "Mrs Smith" and "Anna Smith" are women by their first words.
    parts = word.dependents("flat", "compound", "nmod") if is_name else []
    parts = [word, *(part for part in parts if not part.dependents("case"))]
    for part in sorted(parts, key=lambda part: part.index):
        if sorts := frozenset(sort for sort in PERSON if part.lemma in english(sort)):
            return sorts, frozenset()
    lemma = word.lemma
    if lemma in english("person_or_thing"):
        is_tool = lemma not in english("person") or word.dependents("compound")  # "file manager"
        return (PERSON | THING, SEVERAL) if is_tool else (PERSON, THING | SEVERAL)
    if lemma in english("person") or (
        lemma.endswith(tuple(english("person_endings"))) and lemma not in english("not_person")
    ):
        return PERSON, SEVERAL
    if lemma in english("group"):
        return THING | SEVERAL, frozenset()
    if is_name:
        label = word.token.misc.get("NER", "").partition("-")[2]
        if label == "PERSON":
            return PERSON, THING
        if word.dependents("det"):
            return THING, PERSON | SEVERAL
        return PERSON | THING, SEVERAL
    if lemma in english("animal") or lemma.endswith(("er", "or", "ant", "ent", "ian")):
        return THING, PERSON
    return THING, frozenset()
