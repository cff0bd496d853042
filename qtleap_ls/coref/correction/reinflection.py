"""The new forms and features of a pronoun, and of the predicate that agrees with it."""

from typing import NamedTuple

from ..tree import Word
from .agreement import ANY, FEATURES, Agreement, narrow, number_of, of_features, union, values
from .paradigms import Cell, Grammar, fits
from .rewrite import Change


class Correction(NamedTuple):
    """Changes that are made together or not at all, and the word that they agree with."""

    antecedent: str
    changes: list[Change]


def verb_group(predicate: Word) -> list[Word]:
    """The words that agree with a predicate's subject."""
    # A short participle, as in "musela být napsána", has no case, and may describe an object.
    cases = ("Nom",) if predicate.dependents("obj", "iobj") else ("Nom", "")
    described = [
        word
        for word in predicate.dependents("xcomp")
        if word.upos == "ADJ" and word.feature("Case") in cases
    ]
    # An adjective in another case, as in "it is in the old one", does not describe the subject.
    head = [predicate] if predicate.feature("Case") in ("", "Nom") else []
    return [*head, *predicate.dependents("aux", "cop"), *described]


def finite_number(predicate: Word) -> Agreement:
    """The number that a finite verb, which we never reinflect, demands of its subject."""
    finite = [word for word in verb_group(predicate) if word.is_finite]
    return number_of(finite[0].token.feats) if finite else ANY


def person(predicate: Word) -> str:
    return min((word.feature("Person") or "3" for word in verb_group(predicate)), default="3")


def predicate_agreement(predicate: Word, grammar: Grammar) -> Agreement:
    """The gender and number that a predicate marks: feminine singular in "byla drahá"."""
    marked = finite_number(predicate)
    for word in verb_group(predicate):
        marked = narrow(marked, _form_agreement(word, grammar))
    return marked


def _form_agreement(word: Word, grammar: Grammar) -> Agreement:
    forms = grammar.predicate_forms(word)
    return union(agreement for agreement, form in forms if form == word.form) or ANY


def change_predicate(predicate: Word, subject: Agreement, grammar: Grammar) -> list[Change] | None:
    """Make participles and adjectives agree with a subject. None if they cannot all be made to."""
    before = predicate_agreement(predicate, grammar)
    # A later conjunct that marks another gender or number has a dropped subject of its own.
    conjuncts = [
        other
        for other in predicate.dependents("conj")
        if not other.dependents("nsubj") and predicate_agreement(other, grammar) & before
    ]
    changes = []
    for part in (predicate, *conjuncts):
        if not finite_number(part) & subject:
            return None
        for word in verb_group(part):
            if _form_agreement(word, grammar) & subject:
                continue
            forms = {form for fit, form in grammar.predicate_forms(word) if fit & subject}
            if len(forms) != 1:
                return None
            feats = _with_agreement(word.token.feats, subject)
            changes.append(Change(word.token, forms.pop(), word.token.lemma, feats))
    return changes


def change_pronoun(
    word: Word, readings: list[Cell], referent: Agreement | None, grammar: Grammar
) -> list[Change]:
    """Inflect a pronoun for a referent. With None, make it the reflexive possessive ("svůj").

    A subject's predicate changes with it. If the predicate cannot, nothing changes.
    """
    owned = of_features(word.head.token.feats) if word.head else ANY
    changes = []
    if referent is None or not fits(readings, referent) or word.form not in readings[0].forms:
        if not (cell := grammar.inflect(readings, referent, owned)):
            return []
        referent = cell.referent & (referent or ANY)
        lemma = cell.lemma if word.token.lemma else ""
        changes.append(Change(word.token, cell.forms[0], lemma, _features(word, cell, referent)))
    if word.relation != "nsubj" or not word.head or word.dependents("conj") or not referent:
        return changes
    others = change_predicate(word.head, referent, grammar)
    return [] if others is None else changes + others


def _features(word: Word, cell: Cell, referent: Agreement) -> dict[str, str]:
    feats = word.token.feats
    if not feats:
        return feats
    if cell.owned is None:
        if "Case" in feats:
            feats = feats | {"Case": cell.case}
        if cell.kind == "personal":
            feats = feats | {"Person": "3", "PronType": "Prs"}
        return _with_agreement(feats, referent)
    feats = {name: value for name, value in feats.items() if not name.endswith("[psor]")}
    if cell.is_reflexive:
        feats.pop("Person", None)
        return _sorted(feats | {"Reflex": "Yes"})
    if len(feats) < len(word.token.feats):
        feats["Number[psor]"] = ",".join(values(referent, "Number"))
        if feats["Number[psor]"] == "Sing":
            feats["Gender[psor]"] = ",".join(values(referent, "Gender"))
    return _sorted(feats)


def _with_agreement(feats: dict[str, str], agreement: Agreement) -> dict[str, str]:
    """New values for the agreement features, unless the word's tagger does not use them."""
    kept = {name: value for name, value in feats.items() if name not in FEATURES}
    if len(kept) < len(feats):
        for name in FEATURES:
            if len(possible := values(agreement, name)) == 1:
                kept[name] = possible[0]
        if kept.get("Gender") != "Masc":
            kept.pop("Animacy", None)
    return _sorted(kept)


def _sorted(feats: dict[str, str]) -> dict[str, str]:
    return dict(sorted(feats.items(), key=lambda item: item[0].lower()))
