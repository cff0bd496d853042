"""Impersonal (pleonastic) "it", which refers to no noun: "it rains", or "it is easy to forget"."""

from ..tree import Word
from .english import english

_CLAUSAL = ("ccomp", "xcomp", "csubj")


def is_impersonal(word: Word) -> bool:
    predicate = word.head.head if word.head and word.head.relation == "aux" else word.head
    if word.form != "it" or predicate is None:
        return False
    if word.relation == "expl":
        return True
    if word.relation == "obj" and predicate.lemma in english("of_actions", "impersonal"):
        return True
    if word.relation == "obj":
        has_clause = predicate.dependents(*_CLAUSAL)
        return bool(has_clause) and predicate.lemma in english("before_object_clause", "impersonal")
    if word.relation != "nsubj":
        return False
    predicates = [predicate, *(p for p in predicate.dependents("xcomp") if p.upos == "ADJ")]
    lemmas = {part.lemma for part in predicates} | {part.form for part in predicates}
    if lemmas & english("predicates", "impersonal"):
        return True
    if predicate.upos == "NUM" and not predicate.dependents("case"):
        return True  # "it was six"
    around = {child.lemma for child in predicate.children} | lemmas
    if lemmas & english("ambient", "impersonal") and around & english("surroundings", "impersonal"):
        return True
    return _has_extraposed_subject(predicate)


def _has_extraposed_subject(predicate: Word) -> bool:
    """As in "it is easy to", "it is said that", "it was Anna who" and "it seems that"."""
    copular = predicate.upos == "ADJ" or bool(predicate.dependents("cop"))
    passive = predicate.token.xpos == "VBN" and any(
        auxiliary.lemma == "be" for auxiliary in predicate.dependents("aux")
    )
    if not (copular or passive or predicate.lemma in english("before_clause", "impersonal")):
        return False
    if copular and predicate.upos == "PROPN" and predicate.dependents("acl"):
        return True
    around = {word.form for word in (predicate, *predicate.children)}
    if around & {"too", "enough", "ready"}:
        return False  # "it is too heavy to lift"
    for clause in predicate.dependents(*_CLAUSAL, "advcl"):
        if clause.index < predicate.index:
            continue
        marks = {word.form for word in clause.dependents("mark", "aux")}
        if "to" in marks:
            if copular or predicate.lemma in english("before_infinitive", "impersonal"):
                return True
        elif clause.relation in ("ccomp", "csubj") or ("if" in marks and "would" in around):
            return True
    return False
