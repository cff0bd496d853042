"""How far an expression means what its words do, by word2vec (D5.7 section 6.2)."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, NamedTuple

from ..core.progress import track
from ..runner.job import Job
from ..runner.shards import map_shards
from .batches import sort_into_batches
from .lists import UNDEFINED
from .words import BREAK, read_words

if TYPE_CHECKING:
    from ..analysis.vectors import Vectors

STOP_WORDS = 50
WORDS_TO_TRAIN = 40_000_000
MIN_OCCURRENCES = 3  # a rarer word has no vector
_LEAST_SHARE = 0.005  # of the expressions: a smaller batch is not worth a model of its own

ScoringTask = tuple[list[str], list[str]]  # a batch of expressions, and the commonest words


class ExpressionScore(NamedTuple):
    """`profile` holds the expression's cosines with some common words, as a byte each.

    Expressions from two word2vec models are compared by these, since their vectors cannot be.
    """

    compositionality: float
    profile: bytes


def score_expressions(
    corpus: Sequence[Path],
    expressions: Iterable[str],
    commonest: list[str],
    epochs: int,
    jobs: int = 1,
    scheduler: str | None = None,
    format: str | None = None,
) -> dict[str, ExpressionScore]:
    """Train a model for each batch. What fits no batch, or is too rare, is left out."""
    config = {"corpus": list(corpus), "format": format, "epochs": epochs}
    job = Job(f"{__name__}:scorer", config, dict[str, ExpressionScore], files=corpus)
    batches = sort_into_batches(expressions)
    least = _LEAST_SHARE * sum(map(len, batches))
    shards = [(batch, commonest) for batch in batches if len(batch) >= least]
    scores: dict[str, ExpressionScore] = {}
    with closing(map_shards(job, shards, jobs, scheduler)) as results:
        for result in track(results, "word2vec models trained", total=len(shards)):
            scores |= result
    return scores


def default_epochs(words: int) -> int:
    """A small corpus needs more passes; with too few, scores only reflect frequency."""
    return min(max(round(WORDS_TO_TRAIN / words), 3), 50)


def scorer(
    corpus: list[Path], format: str | None, epochs: int
) -> Callable[[ScoringTask], dict[str, ExpressionScore]]:
    return partial(_score_batch, corpus, format, epochs)


def similarity(first: ExpressionScore, second: ExpressionScore) -> float:
    """The cosine of two expressions' profiles."""
    one, other = memoryview(first.profile).cast("b"), memoryview(second.profile).cast("b")
    product = sum(a * b for a, b in zip(one, other, strict=True))
    return product / (math.hypot(*one) * math.hypot(*other) or 1)


def _score_batch(
    corpus: list[Path], format: str | None, epochs: int, shard: ScoringTask
) -> dict[str, ExpressionScore]:
    from ..analysis.vectors import train_vectors

    expressions, commonest = shard
    stop_words = set(commonest[:STOP_WORDS])
    with TemporaryFile("w+", encoding="utf-8") as file:
        file.writelines(_training_lines(read_words(corpus, format), expressions, stop_words))
        vectors = train_vectors(
            _TokenFile(file), min_count=MIN_OCCURRENCES, epochs=epochs, skip_gram=False
        )
    return dict(_scores(vectors, expressions, stop_words, commonest[STOP_WORDS:]))


def _training_lines(
    batches: Iterable[list[str]], expressions: Collection[str], stop_words: set[str]
) -> Iterator[str]:
    """Tab-separated tokens, without stop words: `The Red Sea Coast` gives `Red Sea`, `coast`."""
    listed = set(expressions)
    firsts = {expression.partition(" ")[0] for expression in expressions}
    skipped = stop_words | {BREAK}
    for lines in batches:
        for line in lines:
            words, tokens, end = line.split(), [], 0
            for at, word in enumerate(words):
                if at < end:
                    continue
                if word in firsts and (
                    (text := " ".join(words[at : at + 2])) in listed
                    or (text := " ".join(words[at : at + 3])) in listed
                ):
                    tokens.append(text)
                    end = at + text.count(" ") + 1
                elif (word := word.lower()) not in skipped:
                    tokens.append(word)
            if tokens:
                yield "\t".join(tokens) + "\n"


class _TokenFile:
    """A file of tab-separated tokens, read again for each epoch."""

    def __init__(self, file: IO[str]) -> None:
        self.file = file

    def __iter__(self) -> Iterator[list[str]]:
        self.file.seek(0)
        return (line[:-1].split("\t") for line in self.file)


def _scores(
    vectors: Vectors, expressions: list[str], stop_words: set[str], reference_words: list[str]
) -> Iterator[tuple[str, ExpressionScore]]:
    import numpy as np

    from ..analysis.vectors import unit

    # Centre the vectors: those of rare words are alike, so rare expressions would score high.
    matrix = unit(vectors.matrix)
    vectors.matrix = unit(matrix - matrix.mean(axis=0))
    reference_vectors = np.zeros((len(reference_words), matrix.shape[1]), np.float32)
    for row, word in enumerate(reference_words):
        if word in vectors:
            reference_vectors[row] = vectors[word]
    for text in filter(vectors.__contains__, expressions):
        words = [word for word in text.lower().split() if word not in stop_words]
        score = UNDEFINED
        if words and all(word in vectors for word in words):
            score = sum(vectors.similarity(text, word) for word in words) / len(words)
        profile = (127 * reference_vectors @ vectors[text]).astype(np.int8).tobytes()
        yield text, ExpressionScore(score, profile)
