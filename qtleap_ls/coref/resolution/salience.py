"""How likely an earlier mention is to be a pronoun's antecedent: by distance, role and category."""

from ..tree import Word
from .english import english, pronoun_category
from .mentions import PERSON, Mention

_ROLES = {"nsubj": 1.2, "obj": 0.8, "owner": 0.5, "nmod": -0.4}


def salience(candidate: Mention, pronoun: Mention, between: int) -> float | None:
    """A score, or None if grammar forbids the link. `between` counts intervening mentions."""
    word, entity, category = candidate.word, candidate.entity, pronoun_category(pronoun.word)
    if category not in entity.categories | entity.unlikely or not may_bind(word, pronoun):
        return None
    role = _role(word)
    may_be_either = "thing" in entity.categories and bool(entity.categories & PERSON)
    distance = pronoun.sentence - candidate.sentence
    nearness = -distance - 0.15 * between
    # An entity that is mentioned often is the topic. A thing loses this bonus after one sentence.
    topic = bool(candidate.kind) + 0.5 * (min(entity.mentions, 4) - 1) ** 0.5
    prominence = (
        _ROLES.get(role, 0)
        + topic * (category != "thing" or distance <= 1)
        - 0.3 * (word.clause.first_conjunct.relation != "root")
        - 1.0 * bool(word.dependents("cop"))  # a predicate noun is seldom an antecedent
        - 2.5 * (word.lemma in english("time"))
    )
    fit = (
        0.4 * (role == _role(pronoun.word))
        + 1.0 * (pronoun.kind == "possessive" and word is _nearest_subject(pronoun.word))
        - 2.5 * (category not in entity.categories)
        - 0.8 * may_be_either
    )
    return float(nearness + prominence + fit)


def _role(word: Word) -> str:
    word = word.first_conjunct
    if word.relation == "appos" and word.head:
        word = word.head
    if word.relation == "nmod" and word.head and word.index < word.head.index:
        return "owner"
    if word.head and any(other.form == "there" for other in word.head.dependents("expl")):
        return "nsubj" if word.relation == "obj" else word.relation
    return "obj" if word.relation == "iobj" else word.relation


def _nearest_subject(word: Word) -> Word | None:
    return next(filter(None, (ancestor.subject for ancestor in word.ancestors())), None)


def may_bind(word: Word, pronoun: Mention) -> bool:
    """Whether syntax allows the link: "he saw him" has two people, and "he saw himself" one."""
    anaphor = pronoun.word
    if pronoun.kind == "reflexive":
        return word.sentence is anaphor.sentence
    predicate = anaphor.head
    if predicate is None:
        return True
    if word.sentence is anaphor.sentence and _contains(word, anaphor):
        return False
    if pronoun.kind == "possessive" or anaphor.relation not in ("obj", "iobj", "obl"):
        return True
    if (subject := predicate.subject) and (
        word is subject or word.token is subject.token.antecedent
    ):
        return False
    return not (word.head is predicate and word.relation in ("obj", "iobj"))


def _contains(noun: Word, pronoun: Word) -> bool:
    """As in "a picture of it", but not "a dog and its owner" or "the dog that lost its bone"."""
    for word in (pronoun, *pronoun.ancestors()):
        if word is noun:
            return not noun.dependents("cop")
        if word.relation not in ("nmod", "appos"):
            break
    return False
