"""Local features: evidence of an English word's sense in the words right beside it.

A feature is a string. In "they run a shop", "run" has `<they` and `>DETERMINER` for its neighbours,
`lower` for its letter case, and `object` for its complement. A sense has a weight for each feature
that its examples or its verb frames in WordNet have.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from ...core.languages import language_data
from ...core.text import Token

_ENGLISH = language_data("wsd", "en")
_CLASSES = {
    word: name.upper() for name, words in _ENGLISH["classes"].items() for word in words.split()
}
_CLAUSE_OPENERS = frozenset(_ENGLISH["clause_openers"].split())
_PUNCTUATION = "PAUSE"  # the class of punctuation, and of the edge of the text
_EDGE = Token(0, 0, ".", ".", "PUNCT")

# What a feature adds to a sense's log odds. A word class matches often, so it weighs less.
_WORD_WEIGHTS = {"<": 0.9, ">": 1.25}
_CLASS_WEIGHTS = {"<": 0.12, ">": 0.33}
_NAME_IN_LOWER_CASE = -2.0

# Each complement's weight, and the frames of wninput(5) that allow it.
_TRANSITIVE = (5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31)
_COMPLEMENTS = {
    complement: (weight, sum(1 << frame for frame in frames))
    for complement, weight, frames in (
        ("passive", 1.5, _TRANSITIVE),
        ("object", 0.5, (*_TRANSITIVE, 6)),
        ("clause", 1.3, (26, 29, 34)),
        ("infinitive", 2.5, (28,)),
        ("gerund", 2.5, (33,)),
        ("adjective", 2.5, (6, 7)),
        ("preposition", 0.3, (1, 2, 4, 12, 13, 22, 27)),
        ("nothing", 0.6, (1, 2, 3, 23)),
    )
}


def neighbour_features(before: str, after: str) -> list[str]:
    return [_neighbour("<", before), _neighbour(">", after)]


def local_features(tokens: Sequence[Token], first: int, last: int) -> list[str]:
    """The features of the word or multiword from `first` to `last`."""
    token = tokens[first]
    features = neighbour_features(_at(tokens, first - 1).form, _at(tokens, last + 1).form)
    if token.form.islower():
        features.append("lower")
    if token.upos == "VERB":
        features.append(_complement(tokens, first, last))
    return features


def feature_weights(examples: Sequence[str], frames: int, is_name: bool) -> dict[str, float]:
    """A sense's weight for each feature, given its examples' features and its verb frames."""
    weights = {
        feature: (_CLASS_WEIGHTS if feature.isupper() else _WORD_WEIGHTS)[feature[0]]
        * math.log1p(examples.count(feature))
        for feature in set(examples)
    }
    if frames:
        weights |= {
            feature: weight for feature, (weight, mask) in _COMPLEMENTS.items() if frames & mask
        }
    if is_name:
        weights["lower"] = _NAME_IN_LOWER_CASE
    return weights


@lru_cache(maxsize=30_000)
def _neighbour(side: str, form: str) -> str:
    word = form.lower()
    return side + (_CLASSES.get(word, word) if word[:1].isalpha() else _PUNCTUATION)


def _complement(tokens: Sequence[Token], first: int, last: int) -> str:
    before = _at(tokens, first - 1 - (_at(tokens, first - 1).upos == "ADV"))
    if before.lemma == "be" and not tokens[first].form.endswith("ing"):
        return "passive"
    at = last + 1 + (_at(tokens, last + 1).upos == "ADV")
    after = _at(tokens, at)
    word, tag, next_tag = after.form.lower(), after.upos, _at(tokens, at + 1).upos
    if word in _CLAUSE_OPENERS:
        return "clause"
    if word == "to" and next_tag in ("VERB", "AUX"):
        return "infinitive"
    if tag == "VERB" and word.endswith("ing"):
        return "gerund"
    if tag == "ADJ" and next_tag not in ("NOUN", "PROPN", "ADJ"):
        return "adjective"
    if tag in ("DET", "NOUN", "PROPN", "PRON", "NUM", "ADJ"):
        return "object"
    if tag in ("ADP", "PART"):
        return "preposition"
    return "" if word[:1].isalnum() else "nothing"


def _at(tokens: Sequence[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else _EDGE
