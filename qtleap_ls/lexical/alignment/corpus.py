"""A parallel corpus with word links: those of the user's own aligner, or ours."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import islice
from sys import maxsize

from ...analysis.tokens import Splitter, cleaned, find_tokens, moses_tokenizer
from ...core.document import Document, Segment
from ...core.files import StrPath, read_lines
from ...core.progress import track
from ...core.text import Text
from ...formats.corpora.alignments import (
    AlignedPair,
    Links,
    parse_links,
    read_aligned,
    read_parallel,
    side_by_side,
    split_tokens,
)
from ...formats.corpora.corpus import read_corpus
from ..words import split_unspaced, tokens
from .align import align

_BATCH = 256


def aligned_corpus(
    source: StrPath, target: StrPath, alignments: StrPath | None = None, tokenized: bool = False
) -> Iterable[AlignedPair]:
    """Text that comes with alignments, or is `tokenized`, is split only at its spaces."""
    if alignments:
        return read_aligned(source, target, alignments)
    split = split_tokens if tokenized else tokens
    return align((split(left), split(right)) for left, right in read_parallel(source, target))


def read_texts(source: StrPath, target: StrPath) -> Iterator[tuple[Text, Text]]:
    """The two sides of a corpus, each plain text or CoNLL-U."""
    sides = (
        (text for doc in read_corpus(path, "und") for text in doc.texts())
        for path in (source, target)
    )
    return side_by_side((source, target), *sides)


def aligned_documents(
    texts: Iterable[tuple[Text, Text]],
    source_language: str,
    target_language: str,
    alignments: StrPath | None = None,
) -> Iterator[Document]:
    """Segments with tokens on both sides and links between them, ready for `Analyze`.

    Tokens take far more memory than text, so they are found again for each batch.
    """
    corpus = list(texts)
    languages = source_language, target_language
    splitters = [_at_spaces if alignments else _splitter(language) for language in languages]
    forms = ((_forms(a, splitters[0]), _forms(b, splitters[1])) for a, b in corpus)
    links: list[Links]
    if alignments:
        lines = side_by_side(("the corpus", alignments), forms, read_lines(alignments))
        links = [parse_links(line, len(s), len(t), alignments, n) for (s, t), (n, line) in lines]
    else:
        links = [pair.links for pair in align(forms)]
    tokenised = (map(_with_tokens, pair, splitters) for pair in corpus)
    segments: Iterator[Segment] = (
        Segment(left, right, number, number, alignment=links[number - 1])
        for number, (left, right) in enumerate(tokenised, 1)
    )
    segments = track(segments, "pairs analysed", total=len(corpus))
    while batch := list(islice(segments, _BATCH)):
        yield Document(batch, *languages)


def phrase_pairs(
    links: Links, longest: int, longest_source: int | None = None
) -> Iterator[tuple[slice, slice]]:
    """Stretches that are linked only to each other, and that start and end with a linked word."""
    links = sorted(links)
    lowest, highest = dict(reversed(links)), dict(links)
    # The first and the last source word of each target word.
    width = max(highest.values(), default=0) + 1
    firsts, lasts = [maxsize] * width, [0] * width
    for i, j in links:
        firsts[j], lasts[j] = min(i, firsts[j]), i
    for first, high in highest.items():
        low = high
        for last in range(first, first + (longest_source or longest)):
            if last in highest:
                low, high = min(low, lowest[last]), max(high, highest[last])
                theirs = slice(low, high + 1)
                if high - low >= longest or min(firsts[theirs]) < first:
                    break
                if max(lasts[theirs]) <= last:
                    yield slice(first, last + 1), theirs


def _with_tokens(text: Text, split: Splitter) -> Text:
    text = copy(text)
    text.tokens, text.sentences = text.tokens or find_tokens(text, split), [*text.sentences]
    return text


def _forms(text: Text, split: Splitter) -> list[str]:
    if text.tokens or text.spans:
        return [token.form for token in _with_tokens(text, split).tokens]
    return list(split(cleaned(text.string), False, False))


def _at_spaces(stretch: str, *_: bool) -> list[str]:
    return split_tokens(stretch)


def _splitter(language: str) -> Splitter:
    moses = moses_tokenizer(language)
    return lambda stretch, *_: moses(split_unspaced(stretch))
