"""The noun that an English relative pronoun stands for: where its clause is attached."""

from collections.abc import Iterator

from ..tree import NOUNS, Word
from .english import english
from .mentions import is_person


def is_relative(word: Word) -> bool:
    if word.form not in english("relative"):
        return False
    if word.form != "that":
        return word.relation != "det" or word.form == "whose"
    if word.token.xpos == "WDT" or word.feature("PronType") == "Rel":
        return True
    # A tagger may call it a conjunction where the parser knows better.
    in_clause = word.head is not None and word.head.token.deprel == "relcl"
    return word.upos == "SCONJ" and (in_clause or word.relation in ("nsubj", "obj", "obl"))


def relative_head(word: Word) -> Word | None:
    """The noun that the pronoun's clause modifies.

    A parser may attach the clause to the wrong noun of a phrase. So in its trees we prefer the noun
    that agrees with the clause's verb and, for "who", one that names a person.
    """
    clauses = (ancestor.first_conjunct for ancestor in word.ancestors())
    heads = (clause.head for clause in clauses if clause.relation == "acl" and clause.head)
    head = next((head for head in heads if head.index < word.index), None)
    if not word.guessed:
        return head
    if head is None or head.upos not in (*NOUNS, "PRON", "NUM"):
        head = _noun_just_before(word) or head
    if head is None:
        return None
    if (number := _number_of_verb(word)) and head.upos == "NOUN" and not head.dependents("conj"):
        phrase = [head, *_same_phrase(head, word)]
        head = next((noun for noun in phrase if noun.feature("Number") == number), head)
    if word.form not in ("who", "whom"):
        return head
    if head.upos == "NOUN":
        head = next(filter(is_person, (head, *_same_phrase(head, word))), head)
    return _given_name(head)


def _noun_just_before(word: Word) -> Word | None:
    """For a clause that the parser missed, as in "the files, all of which"."""
    for other in word.preceding():
        if other.upos in NOUNS:
            return other
        if other.upos not in ("PUNCT", "ADP", "NUM") and other.form not in english("some_people"):
            break
    return None


def _same_phrase(head: Word, pronoun: Word) -> Iterator[Word]:
    """The other nouns of "a procession of thousands of people": those after, then those before."""
    for word in pronoun.preceding():
        if word.index > head.index and word.upos in NOUNS and word.relation in ("nmod", "obl"):
            yield word
    while head.relation in ("nmod", "appos") and head.head:
        yield (head := head.head)


def _number_of_verb(pronoun: Word) -> str:
    if pronoun.relation != "nsubj" or not pronoun.head:
        return ""
    for verb in (*pronoun.head.dependents("aux", "cop"), pronoun.head):
        if verb.token.xpos == "VBZ" or verb.form == "was":
            return "Sing"
        if verb.token.xpos == "VBP" or verb.form == "were":
            return "Plur"
    return ""


def _given_name(head: Word) -> Word:
    """As in Universal Dependencies, a person's name is headed by its first word after any title."""
    parts = [part for part in head.dependents("compound") if part.upos == head.upos == "PROPN"]
    names = (p for p in parts if not p.form.endswith(".") and p.lemma not in english("person"))
    return head if head.feature("Number") == "Plur" else next(names, head)
