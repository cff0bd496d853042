"""A relative pronoun agrees with the noun that its clause modifies in the translation's tree."""

from collections.abc import Iterator
from itertools import islice

from ..tree import NOUNS, Word
from .agreement import ANY, PLURAL, Agreement, narrow, only, parse, union
from .morphology import Morphology
from .paradigms import Cell, fits, in_case
from .reinflection import Correction, change_pronoun, predicate_agreement

_MAY_OPEN_A_CLAUSE = ("ADP", "CCONJ", "PUNCT")
_MASC_ANIM = parse("Masc Anim")


def correct_relative(word: Word, morphology: Morphology) -> Correction | None:
    """What to change, if the word is a relative pronoun."""
    grammar = morphology.grammar
    readings = _readings(word, grammar.readings("relative", word.form))
    if not readings or not (head := _antecedent(word)):
        return None
    is_subject = word.relation == "nsubj" and not word.dependents("conj")
    marked = predicate_agreement(word.head, grammar) if is_subject and word.head else ANY
    allowed = _referents(head, word, morphology)
    options = [option & marked for option in allowed if option & marked]
    # If the verb agrees with the pronoun and not with the noun, the tree may be wrong.
    verb_contradicts_tree = not options and fits(readings, marked)
    options = options or allowed
    referent = next((option for option in options if fits(readings, option)), options[0])
    if (verb_contradicts_tree or word.guessed) and not fits(readings, referent):
        rivals = union([morphology.possible(head), *_rivals(word, morphology)])
        if fits(readings, rivals if word.guessed else rivals & marked):
            return None
        if head.upos == "PROPN" and not only(referent, "Number") & marked:
            return None  # taggers guess the number of a name
    return Correction(head.token.form, change_pronoun(word, readings, referent, grammar))


def _readings(word: Word, readings: list[Cell]) -> list[Cell]:
    """The cells that the tags allow; none if the word is an article or a demonstrative."""
    if not readings or word.upos not in ("PRON", "DET"):
        return []
    if "Rel" not in (word.feature("PronType") or "Rel"):
        return []
    possessives = [cell for cell in readings if cell.owned is not None]
    if possessives and (word.feature("Poss") or word.relation == "det" or possessives == readings):
        return in_case(possessives, [word.head.feature("Case")] if word.head else [])
    readings = [cell for cell in readings if cell.owned is None]
    if all(cell.case == "Gen" for cell in readings):
        return readings
    if word.relation == "det":
        return []
    if case := word.feature("Case"):
        return in_case(readings, case.split(","))
    is_subject = word.relation == "nsubj"
    return in_case(readings, {c.case for c in readings if (c.case == "Nom") == is_subject})


def _antecedent(pronoun: Word) -> Word | None:
    """The word that the pronoun's clause modifies, if the pronoun opens that clause."""
    is_interrogative = "Int" in pronoun.feature("PronType")
    for predicate in pronoun.ancestors():
        clause = predicate.first_conjunct
        if not (head := clause.head) or clause.relation in ("advcl", "parataxis"):
            break
        on_a_noun = clause.relation == "ccomp" and head.upos in NOUNS and not is_interrogative
        if clause.relation == "acl" or on_a_noun:
            noun = _only_noun_argument(head) if head.upos == "VERB" else head
            if not noun or noun.index > pronoun.index or noun.feature("Person") in ("1", "2"):
                break
            return noun if _opens_clause(pronoun, predicate) else None
    return None


def _only_noun_argument(verb: Word) -> Word | None:
    """A parser may attach an extraposed relative clause to its noun's verb."""
    nouns = [noun for noun in verb.dependents("nsubj", "obj") if noun.upos in NOUNS]
    return nouns[0] if len(nouns) == 1 else None


def _opens_clause(pronoun: Word, predicate: Word) -> bool:
    """Later in a clause, "das" and "dessen" are demonstratives."""
    before = [word for word in (predicate, *predicate.children) if word.index < pronoun.index]
    return all(word.upos in _MAY_OPEN_A_CLAUSE for word in before) or (
        pronoun.feature("PronType") == "Rel" and not pronoun.guessed
    )


def _referents(head: Word, pronoun: Word, morphology: Morphology) -> list[Agreement]:
    """The genders and numbers that the pronoun may have, the likeliest first.

    After "der Hund und das Kind", it may refer to both nouns or to either.
    """
    members = [word for word in head.dependents("conj") if word.index < pronoun.index]
    appositions = [word for word in head.dependents("appos", "flat") if word.index < pronoun.index]
    # "Das Model Heidi Klum, die" is right, but not "die Stadt Bonn, das".
    appositions = [
        word for word in appositions if (word.upos, word.feature("Gender")) != ("PROPN", "Neut")
    ]
    if head.upos == "PROPN" and head.relation == "nmod" and not head.dependents("case"):
        appositions += islice(head.ancestors(), 1)  # "die Regierung Dänemarks, die"
    own = morphology.agreement(head)
    others = [
        morphology.agreement(word) for word in (*members[-1:], *appositions) if word.upos in NOUNS
    ]
    others = [other for other in others if only(other, "Gender") != ANY or other <= PLURAL]
    if members:
        return [_of_coordination([own, *map(morphology.agreement, members)]), *others, own]
    if head.relation == "conj" and head.head and head.head.upos in NOUNS:
        others.append(_of_coordination([own, morphology.agreement(head.head)]))
    if not own & PLURAL and any(word.upos == "NUM" for word in islice(head.preceding(), 3)):
        others.append(only(own, "Gender", "Animacy") & PLURAL)  # "zehn Millionen Euro, die"
    if head.upos not in NOUNS and own <= PLURAL:
        return [narrow(own, _MASC_ANIM), own]  # "those who" are people
    return [own, *others]


def _of_coordination(members: list[Agreement]) -> Agreement:
    """A coordination is plural, and in Czech masculine animate if any conjunct is."""
    return PLURAL & _MASC_ANIM if any(member <= _MASC_ANIM for member in members) else PLURAL


def _rivals(pronoun: Word, morphology: Morphology) -> Iterator[Agreement]:
    """The genders and numbers of the preceding nouns, in case the tree is wrong."""
    passed_a_noun = False
    for word in pronoun.preceding():
        if word.upos in NOUNS:
            passed_a_noun = True
            has_article = word.dependents("det", "case")
            yield morphology.possible(word) if has_article else morphology.agreement(word)
        elif word.upos == "CCONJ":
            yield PLURAL
        elif passed_a_noun and (word.is_finite or _is_past_tense(word)):
            return  # a relative clause does not reach back over the main verb


def _is_past_tense(word: Word) -> bool:
    """A Czech verb in the past is tagged as a participle, and in the third person stands alone."""
    is_participle = word.upos == "VERB" and word.feature("VerbForm") == "Part"
    return is_participle and bool(word.feature("Gender"))
