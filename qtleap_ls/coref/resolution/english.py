"""The English pronouns and word lists in resources/pronouns/en.toml."""

from functools import cache

from ...core.languages import language_data
from ..tree import Word


@cache
def english(name: str, table: str = "words") -> frozenset[str]:
    """One of the file's word lists."""
    return frozenset(language_data("pronouns", "en")[table][name].split())


@cache
def _pronouns() -> dict[str, tuple[str, str]]:
    kinds = language_data("pronouns", "en")["pronouns"]
    return {
        form: (kind, category)
        for kind, categories in kinds.items()
        for category, forms in categories.items()
        for form in forms.split()
    }


def pronoun_kind(word: Word) -> str:
    """For a third-person pronoun, "personal", "possessive" or "reflexive"; otherwise empty."""
    if word.form not in _pronouns() or word.upos not in ("PRON", "DET"):
        return ""
    if word.token.form.istitle() and word.neighbour(-1).isalpha():
        return ""  # part of a title or a label
    if word.form == "her" and (word.feature("Poss") or word.token.xpos == "PRP$"):
        return "possessive"
    return _pronouns()[word.form][0]


def pronoun_category(word: Word) -> str:
    """The category of what a pronoun refers to: "man", "woman", "thing" or "several"."""
    return _pronouns()[word.form][1]
