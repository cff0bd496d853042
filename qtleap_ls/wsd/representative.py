"""A representative target-language lemma for each synset (D5.7 section 3.2).

Synsets that have the same translation then have the same factor.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil

import regex

from ..core.files import StrPath, read_lines
from ..core.languages import base_language
from ..core.progress import track
from .knowledge.omw import read_lemmas
from .knowledge.wordnet import load_wordnet

_WORD = regex.compile(r"\w+(?:[-'’]\w+)*")
_COUNT = r"(?P<n>\d{1,15}(?:\.\d+)?(?:e[-+]?\d\d?)?)"
_COUNTED = regex.compile(rf"(?P<word>\D.*?)[\s,;]+{_COUNT}|{_COUNT}[\s,;]+(?P<word>.+)")


def representative_lemmas(
    language: str,
    omw: Iterable[StrPath] = (),
    frequencies: StrPath | None = None,
    wordnet: StrPath | None = None,
) -> dict[str, str]:
    """The commonest lemma of each synset in this language, with `_` for its spaces.

    `frequencies` is a list of lemmas with their counts, or running text to count. Without it, and
    in a tie, the lemma with the most senses wins, since common words have more.
    """
    if base_language(language) == "en":
        english = load_wordnet(wordnet)
        pairs = [(s, lemma) for s in english.identifiers for lemma in english.lemmas(s)]
    else:
        pairs = [(s, "_".join(lemma.split())) for s, lemma in read_lemmas(language, omw)]
    counts = read_frequencies(frequencies) if frequencies else Counter()
    senses = Counter(lemma for _, lemma in pairs)
    lemmas = defaultdict(list)
    for synset, lemma in pairs:
        lemmas[synset].append(lemma)
    return {
        synset: max(choices, key=lambda lemma: (counts[lemma.lower()], senses[lemma]))
        for synset, choices in lemmas.items()
    }


def read_frequencies(path: StrPath) -> Counter[str]:
    """A file is a list if most lines have a count, before or after the lemma; else it is text."""
    listed: Counter[str] = Counter()
    running: Counter[str] = Counter()
    list_votes = 0
    for _, raw in track(read_lines(path), "lines counted"):
        line = unicodedata.normalize("NFC", raw).lower().replace('"', "").strip()
        running.update(words := _WORD.findall(line))
        if len(words) <= 6 and (counted := _COUNTED.fullmatch(line[:200])):
            listed["_".join(counted["word"].split())] += ceil(float(counted["n"]))
            list_votes += 1
        elif words:
            list_votes -= 1
    return listed if list_votes > 0 else running
