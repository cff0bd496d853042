"""A personal or possessive pronoun agrees with its antecedent's translation (D5.7 figure 5)."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...core.text import Token
from ..resolution.english import pronoun_category, pronoun_kind
from ..resolution.mentions import PERSON, find_mention, is_person
from ..tree import NOUNS, Word
from .agreement import ANY, NEUTER, NOTHING, SINGULAR, Agreement, narrow, number_of, union
from .morphology import Morphology
from .paradigms import Cell, Grammar, fits, in_case
from .reinflection import (
    Correction,
    change_predicate,
    change_pronoun,
    finite_number,
    person,
    predicate_agreement,
)
from .rewrite import Change
from .segment_pair import LITERAL, SHORT_SENTENCE, SegmentPair

_LONGEST_CHAIN = 50  # pronouns between one and its noun


class PersonalPronouns:
    """The pronouns of one context, whose antecedents may lie in its earlier segments."""

    def __init__(self, pairs: Sequence[SegmentPair], morphology: Morphology) -> None:
        self._morphology, self._grammar = morphology, morphology.grammar
        self._places = {id(word.token): (pair, word) for pair in pairs for word in pair.source}

    def correct(self, pair: SegmentPair, source: Word) -> Correction | None:
        """What to change in the translation of one English pronoun."""
        pronoun = pair.pronoun(source)
        if pronoun and self._needs_reflexive(pair, source, pronoun):
            own = change_pronoun(pronoun, self._readings(source, pronoun), None, self._grammar)
            if own:
                return Correction("the subject", own)
        noun = next((word for word in self._chain(source) if word.upos in NOUNS), None)
        if not noun or not (referent := self._referent(source, noun)):
            return None
        rivals = union(self._agreement(rival) or ANY for rival in source.token.rivals)
        if pronoun:
            changes = self._change_overt(source, pronoun, noun, referent, rivals)
        else:
            changes = self._change_dropped(pair.predicate(source), referent, rivals)
        return Correction(self._translations(noun.token)[0].token.form, changes)

    def _change_overt(
        self, source: Word, pronoun: Word, noun: Word, referent: Agreement, rivals: Agreement
    ) -> list[Change]:
        readings = self._readings(source, pronoun)
        if not readings or self._is_impersonal(source, pronoun):
            return []
        if pronoun.form in self._grammar.demonstratives and (rivals or source.relation == "nsubj"):
            return []
        rivals |= self._other_referents(source, noun, pronoun, readings)
        if fits(readings, rivals) and not fits(readings, referent):
            return []
        return change_pronoun(pronoun, readings, referent, self._grammar)

    def _change_dropped(
        self, predicate: Word | None, referent: Agreement, rivals: Agreement
    ) -> list[Change]:
        """Where the subject is left out, its predicate alone shows the gender."""
        if not self._grammar.drops_subjects or not predicate or predicate.subject:
            return []
        if predicate.upos not in ("VERB", "ADJ") or predicate.dependents("csubj"):
            return []
        if person(predicate) != "3" or predicate_agreement(predicate, self._grammar) & rivals:
            return []
        return change_predicate(predicate, referent, self._grammar) or []

    def _chain(self, word: Word) -> Iterator[Word]:
        """The earlier mentions, the nearest first."""
        for _ in range(_LONGEST_CHAIN):
            if id(word.token.antecedent) not in self._places:
                return
            _, word = self._places[id(word.token.antecedent)]
            yield word

    def _translations(self, token: Token) -> list[Word]:
        if id(token) not in self._places:
            return []
        pair, word = self._places[id(token)]
        return pair.noun(word)

    def _agreement(self, token: Token) -> Agreement:
        """The gender and number of a source noun's translation."""
        return union(map(self._morphology.agreement, self._translations(token)))

    def _referent(self, source: Word, noun: Word) -> Agreement:
        """The gender and number that the pronoun needs; nothing if they are in doubt."""
        category, found = pronoun_category(source), self._agreement(noun.token)
        number = number_of(noun.token.feats)
        if not found or (category == "several" and (number == SINGULAR or noun.dependents("conj"))):
            return NOTHING  # a list, or "they" for one person or a team
        if category in PERSON:
            # "She" never becomes "he" because the engine wrote "der Lehrer" for "the teacher".
            return LITERAL[category] if self._grammar.natural_gender else LITERAL[category] & found
        is_sure = len(self._translations(noun.token)) == 1
        return narrow(found, number) if is_sure else found if found & number else NOTHING

    def _other_referents(
        self, source: Word, noun: Word, pronoun: Word, readings: list[Cell]
    ) -> Agreement:
        """The genders and numbers of nearby nouns, in case the resolver chose the wrong one.

        That is likely in a long sentence, and where the engine did not translate the pronoun
        literally: if it wrote "sie" for "it", it may have had a feminine noun in view.
        """
        is_literal = fits(readings, LITERAL[pronoun_category(source)])
        if is_literal and len(noun.sentence) <= SHORT_SENTENCE:
            return NOTHING
        pair, _ = self._places[id(noun.token)]
        nearby = {*pair.translated_sentence(noun), *pronoun.preceding()}
        if pronoun_category(source) == "thing":
            people = [pair.noun(other) for other in noun.sentence if is_person(other)]
            nearby -= {found[0] for found in people if len(found) == 1}
        if pronoun_kind(source) == "possessive" and pronoun.head:
            nearby.discard(pronoun.head)  # nothing owns itself
        own = set(self._translations(noun.token))
        by_sex = self._grammar.natural_gender and pronoun_category(source) in PERSON
        nearby = nearby - own if by_sex else nearby | own
        gender = self._morphology.agreement if is_literal else self._morphology.possible
        return union(map(gender, filter(self._morphology.is_noun, nearby)))

    def _readings(self, source: Word, pronoun: Word) -> list[Cell]:
        """The cells that hold a pronoun in its grammatical case; none if the case is in doubt."""
        kind, grammar, case = pronoun_kind(source), self._grammar, pronoun.feature("Case")
        readings = grammar.readings(kind, grammar.demonstratives.get(pronoun.form, pronoun.form))
        if kind == "possessive":
            owned = pronoun.head.feature("Case") if pronoun.head else ""
            return in_case([cell for cell in readings if not cell.is_reflexive], [owned or case])
        subjects = [cell for cell in readings if cell.case == "Nom"]
        objects = [cell for cell in readings if cell.case != "Nom"]
        if subjects and objects:
            if (is_subject := _is_subject(source, pronoun, grammar)) is None:
                return []
            readings = subjects if is_subject else objects
        if not case and source.relation == "obj":
            case = "Acc"
        return in_case(readings, [case])

    def _is_impersonal(self, source: Word, pronoun: Word) -> bool:
        """As in "es gibt", "es ist ein Stuhl", "es kann sein, dass" or "ich weiß es"."""
        predicate = pronoun.head
        if not predicate or not fits(self._grammar.readings("personal", pronoun.form), NEUTER):
            return False
        if pronoun.dependents("csubj") or predicate.dependents("csubj"):
            return True
        verbs = {predicate.lemma, predicate.form}
        if pronoun.relation not in ("nsubj", "expl"):
            return bool(verbs & self._grammar.clausal_object_verbs)
        if not finite_number(predicate) & SINGULAR:
            return True  # "es werden Daten eingefügt"
        if predicate.dependents("cop") and predicate.upos in (*NOUNS, "PRON"):
            return not predicate.dependents("case")
        if predicate.dependents("ccomp") and source.head and not source.head.dependents("ccomp"):
            return True
        return bool(verbs & self._grammar.impersonal)

    def _needs_reflexive(self, pair: SegmentPair, source: Word, pronoun: Word) -> bool:
        """Whether the owner is the subject of the clause, in the source and the target."""
        if pronoun_kind(source) != "possessive" or source.token.rivals or not pronoun.head:
            return False
        subject, translated = source.clause.subject, pronoun.clause.subject
        if not subject or subject not in self._chain(source) or subject.dependents("conj"):
            return False
        if self._has_another_owner(source):
            return False
        if pronoun.head.feature("Case") in ("", "Nom") or translated in set(pronoun.ancestors()):
            return False
        if translated is None:
            return pair.predicate(subject) is pronoun.clause and person(pronoun.clause) == "3"
        return translated in (
            [pair.pronoun(subject)] if pronoun_kind(subject) else pair.noun(subject)
        )

    def _has_another_owner(self, possessive: Word) -> bool:
        """In "Tom met Mark and his wife", "his" may be Tom or Mark."""
        others = set(possessive.preceding()) - set(self._chain(possessive))
        mentions = filter(None, (find_mention(word, 0) for word in others))
        return any(
            pronoun_category(possessive) in mention.entity.categories for mention in mentions
        )


def _is_subject(source: Word, pronoun: Word, grammar: Grammar) -> bool | None:
    """Whether "es" or "het" is the subject. None if a parser and the source disagree."""
    expected = source.relation == "nsubj"
    if not pronoun.relation and not pronoun.feature("Case"):
        return expected
    case = pronoun.feature("Case")
    tagged = case == "Nom" if case else pronoun.relation in ("nsubj", "expl")
    if not pronoun.guessed:
        return tagged
    clause = takewhile(
        lambda word: word.upos not in ("PUNCT", "CCONJ", "SCONJ"), pronoun.preceding()
    )
    if any({word.form, word.token.form} & grammar.subjects for word in clause):
        return None if expected and tagged else False
    if pronoun.position == 0:
        return True  # an unstressed object cannot open a sentence
    others = pronoun.head.children if pronoun.head else []
    if not expected and any(w.upos in NOUNS and w.feature("Case") == "Nom" for w in others):
        return False
    return tagged if tagged == expected else None
