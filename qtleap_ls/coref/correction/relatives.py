"""A relative pronoun agrees with the noun that its clause hangs on in the translation's tree."""

from collections.abc import Iterator
from itertools import islice

from ..tree import NOUNS, Word
from .agreement import ANY, PLURAL, Agreement, narrow, only, parse, union
from .morphology import Morphology
from .paradigms import Cell, fits, in_case
from .reinflection import Correction, change_pronoun, shown_by

_MAY_OPEN_A_CLAUSE = ("ADP", "CCONJ", "PUNCT")
_MEN = parse("Masc Anim")


def correct_relative(word: Word, morphology: Morphology) -> Correction | None:
    """What to change, if the word is a relative pronoun."""
    grammar = morphology.grammar
    readings = _readings(word, grammar.readings("relative", word.form))
    if not readings or not (head := _antecedent(word)):
        return None
    is_subject = word.relation == "nsubj" and not word.dependents("conj")
    shown = shown_by(word.head, grammar) if is_subject and word.head else ANY
    allowed = _referents(head, word, morphology)
    options = [option & shown for option in allowed if option & shown]
    # A verb that agrees with the pronoun and not with the noun is a witness against the tree.
    witnessed = not options and fits(readings, shown)
    options = options or allowed
    referent = next((option for option in options if fits(readings, option)), options[0])
    if (witnessed or word.guessed) and not fits(readings, referent):
        rivals = union([morphology.possible(head), *_rivals(word, morphology)])
        if fits(readings, rivals if word.guessed else rivals & shown):
            return None
        if head.upos == "PROPN" and not only(referent, "Number") & shown:
            return None  # taggers guess the number of a name
    return Correction(head.token.form, change_pronoun(word, readings, referent, grammar))


def _readings(word: Word, readings: list[Cell]) -> list[Cell]:
    """The cells that the tags allow; none if the word is an article or a demonstrative."""
    if not readings or word.upos not in ("PRON", "DET"):
        return []
    if "Rel" not in (word.feature("PronType") or "Rel"):
        return []
    owning = [cell for cell in readings if cell.owned is not None]
    if owning and (word.feature("Poss") or word.relation == "det" or owning == readings):
        return in_case(owning, [word.head.feature("Case")] if word.head else [])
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
    asks = "Int" in pronoun.feature("PronType")
    for predicate in pronoun.ancestors():
        clause = predicate.first_conjunct
        if not (head := clause.head) or clause.relation in ("advcl", "parataxis"):
            break
        on_a_noun = clause.relation == "ccomp" and head.upos in NOUNS and not asks
        if clause.relation == "acl" or on_a_noun:
            noun = _argument(head) if head.upos == "VERB" else head
            if not noun or noun.index > pronoun.index or noun.feature("Person") in ("1", "2"):
                break
            return noun if _opens(pronoun, predicate) else None
    return None


def _argument(verb: Word) -> Word | None:
    """A clause that stands apart from its noun may be hung on the noun's verb."""
    nouns = [noun for noun in verb.dependents("nsubj", "obj") if noun.upos in NOUNS]
    return nouns[0] if len(nouns) == 1 else None


def _opens(pronoun: Word, predicate: Word) -> bool:
    """Later in a clause, "das" and "dessen" are demonstratives."""
    before = [word for word in (predicate, *predicate.children) if word.index < pronoun.index]
    return all(word.upos in _MAY_OPEN_A_CLAUSE for word in before) or (
        pronoun.feature("PronType") == "Rel" and not pronoun.guessed
    )


def _referents(head: Word, pronoun: Word, morphology: Morphology) -> list[Agreement]:
    """What the tree allows, the likeliest first: a list may be meant whole, or its last member."""
    members = [word for word in head.dependents("conj") if word.index < pronoun.index]
    aliases = [word for word in head.dependents("appos", "flat") if word.index < pronoun.index]
    # "Das Model Heidi Klum, die" is right, but not "die Stadt Bonn, das".
    aliases = [word for word in aliases if (word.upos, word.feature("Gender")) != ("PROPN", "Neut")]
    if head.upos == "PROPN" and head.relation == "nmod" and not head.dependents("case"):
        aliases += islice(head.ancestors(), 1)  # "die Regierung Dänemarks, die"
    own = morphology.agreement(head)
    others = [
        morphology.agreement(word) for word in (*members[-1:], *aliases) if word.upos in NOUNS
    ]
    others = [other for other in others if only(other, "Gender") != ANY or other <= PLURAL]
    if members:
        return [_together([own, *map(morphology.agreement, members)]), *others, own]
    if head.relation == "conj" and head.head and head.head.upos in NOUNS:
        others.append(_together([own, morphology.agreement(head.head)]))
    if not own & PLURAL and any(word.upos == "NUM" for word in islice(head.preceding(), 3)):
        others.append(only(own, "Gender", "Animacy") & PLURAL)  # "zehn Millionen Euro, die"
    if head.upos not in NOUNS and own <= PLURAL:
        return [narrow(own, _MEN), own]  # "those who" are people
    return [own, *others]


def _together(members: list[Agreement]) -> Agreement:
    """One man makes a Czech list masculine animate."""
    return PLURAL & _MEN if any(member <= _MEN for member in members) else PLURAL


def _rivals(pronoun: Word, morphology: Morphology) -> Iterator[Agreement]:
    """What else the pronoun may stand for, should the tree be wrong."""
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
