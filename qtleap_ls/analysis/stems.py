"""Snowball's stemmers, by language code."""

from collections.abc import Callable
from functools import cache, lru_cache

from ..core.languages import language_name, standard_language


@cache
def stemmer(language: str) -> Callable[[str], str] | None:
    """A function from a word to its stem, if Snowball has one for the language."""
    from nltk.stem.snowball import SnowballStemmer

    # Snowball knows a language by its English name, and has one for both kinds of Norwegian.
    name = language_name(standard_language(language)).split()[0].lower()
    if name not in SnowballStemmer.languages:
        return None
    return lru_cache(100_000)(SnowballStemmer(name).stem)
