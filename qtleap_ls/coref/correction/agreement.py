"""Agreement features, as the set of (gender, animacy, number) triples that a word may have.

The less is known of a word, the larger its set. Two words can agree if their sets intersect.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product

Agreement = frozenset[tuple[str, str, str]]

FEATURES = ("Gender", "Animacy", "Number")
_VALUES = (("Masc", "Fem", "Neut"), ("Anim", "Inan"), ("Sing", "Plur"))
_SYNONYMS = {"Com": "Masc Fem", "Ptan": "Plur", "Dual": "Plur", "Coll": "Sing", "Hum": "Anim"}
KNOWN_VALUES = (*(value for values in _VALUES for value in values), *_SYNONYMS)


@lru_cache(maxsize=1024)
def parse(description: str) -> Agreement:
    """Read "Masc,Neut Sing|Plur". A feature that is not named may have any value."""
    found: set[tuple[str, str, str]] = set()
    for alternative in description.split("|"):
        words = alternative.replace(",", " ").split()
        named = " ".join(_SYNONYMS.get(word, word) for word in words).split()
        genders, animacies, numbers = ([v for v in all_ if v in named] or all_ for all_ in _VALUES)
        found.update(product(genders, animacies, numbers))
    return frozenset(found)


ANY = parse("")
NOTHING: Agreement = frozenset()
NEUTER = parse("Neut Sing")
SINGULAR = parse("Sing")
PLURAL = parse("Plur")


def describe(feats: Mapping[str, str]) -> str:
    return " ".join(feats[name] for name in FEATURES if feats.get(name))


def of_features(feats: Mapping[str, str]) -> Agreement:
    return parse(describe(feats))


def number_of(feats: Mapping[str, str]) -> Agreement:
    return parse(feats.get("Number", ""))


def union(agreements: Iterable[Agreement]) -> Agreement:
    return NOTHING.union(*agreements)


def values(agreement: Agreement, feature: str) -> list[str]:
    """The values that one feature may have."""
    return sorted({possibility[FEATURES.index(feature)] for possibility in agreement})


def only(agreement: Agreement, *features: str) -> Agreement:
    """Keep what is known of these features, and let the others have any value."""
    return parse(" ".join(value for feature in features for value in values(agreement, feature)))


def narrow(agreement: Agreement, hint: Agreement) -> Agreement:
    """The intersection with a hint. A hint that would leave nothing is ignored."""
    return agreement & hint or agreement
