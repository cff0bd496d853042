"""Senses as tab-separated lines for people to read."""

from collections.abc import Iterable

from ..core.document import Document
from ..core.errors import InputError
from ..core.files import StrPath
from .knowledge.lexicon import lexeme_name
from .knowledge.omw import load_lexicon
from .knowledge.wordnet import WordNet


def explain_senses(doc: Document, wordnet: WordNet) -> str:
    """For each word with senses: its line, form, best sense, probability, supersense and gloss."""
    return "".join(
        f"{segment.number}\t{token.form}\t{synset}\t{token.senses[synset]:.2f}"
        f"\t{next(iter(token.supersenses), '')}\t{_definition(synset, wordnet)}\n"
        for segment in doc
        for token in segment.source.tokens
        if (synset := next(iter(token.senses), ""))
    )


def describe_senses(
    lemma: str, language: str, wordnet: WordNet, omw: Iterable[StrPath] = ()
) -> str:
    """For each sense of a lemma: its identifier, supersense, synonyms and gloss."""
    lexicon = load_lexicon(wordnet, language, omw)
    rows = [row for pos in "nvar" for row in lexicon.rows[lexicon.senses(lexeme_name(lemma, pos))]]
    if not rows:
        raise InputError(f"the wordnet has no lemma {lemma!r}; give a word's base form")
    return "".join(
        f"{synset}\t{wordnet.supersense(synset)}\t{', '.join(wordnet.lemmas(synset))}"
        f"\t{_definition(synset, wordnet)}\n"
        for synset in map(wordnet.identifiers.__getitem__, rows)
    )


def _definition(synset: str, wordnet: WordNet) -> str:
    return wordnet.gloss(synset).partition('"')[0].rstrip(";: ")
