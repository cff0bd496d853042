"""English mentions: which words refer, and what kind of thing each may stand for."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..tree import NOUNS, Word
from .english import english, pronoun_category, pronoun_kind
from .impersonal import is_impersonal

Categories = frozenset[str]  # of referent, as English pronouns tell them: he, she, it or they

PERSON = frozenset({"man", "woman"})
THING = frozenset({"thing"})
SEVERAL = frozenset({"several"})

_INSIDE_A_NAME = ("compound", "flat", "fixed", "goeswith", "amod", "nummod", "reparandum")


@dataclass(slots=True, eq=False)
class DiscourseEntity:
    """What the mentions of one chain refer to.

    It is probably of one of `categories`, and possibly of one of `unlikely`: a dog is a "thing",
    but may be called "he" or "she".
    """

    categories: Categories
    unlikely: Categories = frozenset()
    mentions: int = 1
    noun: Word | None = None  # the latest noun among its mentions


@dataclass(slots=True, eq=False)
class Mention:
    word: Word
    sentence: int  # counted through the context
    entity: DiscourseEntity = field(repr=False)
    kind: str = ""  # "personal", "possessive" or "reflexive"; empty unless it is such a pronoun


def find_mention(word: Word, sentence: int) -> Mention | None:
    """The mention that a word heads, with a new entity until it is linked."""
    if kind := pronoun_kind(word):
        if is_impersonal(word):
            return None
        return Mention(word, sentence, DiscourseEntity(frozenset({pronoun_category(word)})), kind)
    if word.relation in _INSIDE_A_NAME or word.token.deprel in ("det", "nmod:desc"):
        return None
    if word.upos in NOUNS:
        return Mention(word, sentence, DiscourseEntity(*_noun_categories(word), noun=word))
    if word.form in english("someone"):
        return Mention(word, sentence, DiscourseEntity(PERSON | SEVERAL))
    if word.form in english("some_people"):
        return Mention(word, sentence, DiscourseEntity(SEVERAL))
    if word.form == "one" and word.relation != "nummod":
        return Mention(word, sentence, DiscourseEntity(PERSON | THING))
    if word.form in english("something") and word.upos == "PRON":
        return Mention(word, sentence, DiscourseEntity(THING))
    return None


def is_person(word: Word) -> bool:
    return word.upos in NOUNS and _singular_categories(word)[0] <= PERSON


def _noun_categories(word: Word) -> tuple[Categories, Categories]:
    categories, unlikely = _singular_categories(word)
    if word.feature("Number") in ("Plur", "Ptan") or word.token.xpos in ("NNS", "NNPS"):
        return SEVERAL, THING if word.upos == "PROPN" else frozenset()
    if any(other.upos in (*NOUNS, "PRON") for other in word.dependents("conj")):
        return categories | SEVERAL, unlikely
    return categories, unlikely


def _singular_categories(word: Word) -> tuple[Categories, Categories]:
    """The likely categories of a singular noun, and the unlikely ones."""
    is_name = word.upos == "PROPN"
    # "Mrs Smith" and "Anna Smith" are women by their first words.
    parts = word.dependents("flat", "compound", "nmod") if is_name else []
    parts = [word, *(part for part in parts if not part.dependents("case"))]
    for part in sorted(parts, key=lambda part: part.index):
        if categories := frozenset(sex for sex in PERSON if part.lemma in english(sex)):
            return categories, frozenset()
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
