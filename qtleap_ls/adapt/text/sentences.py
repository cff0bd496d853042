"""Cutting a segment and its translations into sentences of tokens, side by side."""

from collections.abc import Container, Sequence
from itertools import pairwise

from ...analysis.sentences import split_sentences
from ...core.document import Languages
from ...core.text import Text
from .names import find_names, freeze_compounds, with_names
from .tokens import END, FRAGMENT, SENTENCE, ModelToken, is_word, tokenize

Parallel = tuple[list[ModelToken], ...]  # a source sentence, its draft, and perhaps its reference

MAX_TOKENS = 200  # aligning takes time that grows with the square of this
_STOPS = frozenset(".!?。！？")


def parallel_sentences(
    texts: Sequence[Text], languages: Languages, not_names: Container[str]
) -> list[Parallel]:
    """Texts that differ in their number of sentences stay whole."""
    sides = [tokenize(text, texts[0]) for text in texts]
    freeze_compounds(sides[0], sides[1])
    if names := find_names(sides[0], sides[1], not_names):
        sides = [
            with_names(own, text.string, names) for own, text in zip(sides, texts, strict=True)
        ]
    cut = list(map(_cut, texts, sides, (*languages, languages.target)))
    if any(len(side) != len(cut[0]) for side in cut):
        cut = [[tokens] for tokens in sides]
    return list(map(_finished, zip(*cut, strict=True))) if all(sides) else []


def is_editable(sentence: Parallel) -> bool:
    has_words = any(is_word(token.form) for token in sentence[1])
    return has_words and max(map(len, sentence)) <= MAX_TOKENS


def _cut(text: Text, tokens: list[ModelToken], language: str) -> list[list[ModelToken]]:
    starts = {start for start, _ in split_sentences(text.string, language)[1:]}
    cuts = [at for at, token in enumerate(tokens) if at and token.start in starts] if starts else []
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def _finished(sides: Parallel) -> Parallel:
    # A stop inside a sentence may be part of an abbreviation, and no word may pass it.
    for before, token in pairwise(sides[1][:-1]):
        if token.stem == ".":
            before.frozen = token.frozen = True
    start = SENTENCE if any(token.stem in _STOPS for token in sides[0][-2:]) else FRAGMENT
    return tuple(
        [_boundary(start, tokens[0].start), *tokens, _boundary(END, tokens[-1].end)]
        for tokens in sides
    )


def _boundary(form: str, offset: int) -> ModelToken:
    return ModelToken(form, form, "", offset, offset)
