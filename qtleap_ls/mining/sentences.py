"""Finding parallel sentences in comparable documents (D5.7 section 4.5).

The paper joins what each measure finds above a threshold of its own. Here the measures are
averaged, and a pair must be each other's best match and stand out from the next best.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.errors import InputError
from ..core.files import StrPath, open_output
from ..core.progress import track
from ..formats.tables.word_tables import relative_frequencies
from ..lexical.alignment.align import align
from ..lexical.arrays import Doubles, sparse
from ..lexical.table import LexicalTable
from ..lexical.words import has_letter, words
from . import measures

MAX_SENTENCES = 50_000  # in one document, since each is compared with each

_THRESHOLDS = {False: 0.19, True: 0.26}  # without a table, and with one
_TRANSLATION_WEIGHT = 2.0
_RUNNERS_UP = 2  # a pair's score is its margin over this many next best matches of each sentence
_RUNNER_UP_WEIGHT = 0.8
# A short document has too few runners-up, so their mean is smoothed towards a typical score.
_PRIOR_SCORE = 0.5
_PRIOR_SENTENCES = 3
_LEAST_RUNNER_UP = 0.2  # or one shared word would give a wide margin among unrelated sentences
_LENGTH_VARIANCE = 0.09
_SHORT_VARIANCE = 8  # over the length, since the ratio of short sentences varies more
_PUNCTUATION_WEIGHT = 0.3
_NUMBER_WEIGHT = 0.6
_PUNCTUATION = (".!?。！？", ",，、", ":：", "()（）", '"“”„«»「」', "/")
_BLOCK_CELLS = 1 << 21
_LEARNED_PAIRS = 20_000
_LEAST_LEARNED = 100

Positions = NDArray[np.intp]


class DocumentPair(NamedTuple):
    """The sentences of two documents on the same subject."""

    name: str
    source: Sequence[str]
    target: Sequence[str]


class MinedPair(NamedTuple):
    source: str
    target: str
    score: float
    document: str


def mine(
    documents: Callable[[], Iterable[DocumentPair]],
    table: LexicalTable | None = None,
    threshold: float | None = None,
    learn: bool = True,
) -> Iterator[MinedPair]:
    """The parallel sentences of each pair of documents. A higher threshold keeps fewer.

    To `learn`, it first mines some documents for the words that their sentences translate, and
    then starts again with those; so `documents` is a function that may be called twice.
    """
    tables = [table] if table else []
    if learn:
        found = Miner(tables).mine_all(track(documents(), "documents read for their words"))
        if len(sample := list(islice(found, _LEARNED_PAIRS))) >= _LEAST_LEARNED:
            tables.append(_learn_table(sample))
    return Miner(tables, threshold).mine_all(track(documents(), "documents mined"))


def write_mined(path: StrPath | None, pairs: Iterable[MinedPair]) -> int:
    """Write a row for each pair, with tabs between its fields. Returns the number of rows."""
    rows = 0
    with open_output(path) as file:
        for source, target, score, document in pairs:
            file.write(f"{source}\t{target}\t{score:.3f}\t{document}\n".encode())
            rows += 1
    return rows


class Miner:
    """Scores and pairs sentences, with the help of any tables from the source to the target."""

    def __init__(self, tables: Sequence[LexicalTable] = (), threshold: float | None = None) -> None:
        self.table = measures.StemTable(tables) if tables else None
        self.threshold = _THRESHOLDS[bool(tables)] if threshold is None else threshold

    def mine_all(self, documents: Iterable[DocumentPair]) -> Iterator[MinedPair]:
        return (pair for document in documents for pair in self.mine(document))

    def mine(self, document: DocumentPair) -> Iterator[MinedPair]:
        source, target = (
            [sentence for sentence in dict.fromkeys(side) if has_letter(sentence)]
            for side in (document.source, document.target)
        )
        if max(len(source), len(target)) > MAX_SENTENCES:
            limit = f"the document is over the limit of {MAX_SENTENCES:,} sentences; split it"
            raise InputError.at(document.name, None, limit)
        if not (source and target):
            return
        rows, columns, scores = _Comparison(source, target, self.table).matches()
        for i, j, score in zip(rows.tolist(), columns.tolist(), scores.tolist(), strict=True):
            if score >= self.threshold:
                yield MinedPair(source[i], target[j], score, document.name)


class _Comparison:
    """All of one document's sentences against all of another's, a block of rows at a time."""

    def __init__(
        self, source: list[str], target: list[str], table: measures.StemTable | None
    ) -> None:
        left, right = (list(map(measures.plain_tokens, side)) for side in (source, target))
        parts = [measures.character_ngrams(left, right), measures.pseudo_cognates(left, right)]
        parts += table.translated_words(left, right) if table else []
        weights = np.array([0.5, 0.25, _TRANSLATION_WEIGHT, _TRANSLATION_WEIGHT][: len(parts)])
        weighted = zip(parts, weights / weights.sum(), strict=True)
        stack = sparse().hstack
        self.left = stack([ours * weight for (ours, _), weight in weighted], format="csr")
        self.right = stack([theirs for _, theirs in parts], format="csr").T.tocsr()
        self.lengths = [np.array(list(map(len, side)), float) for side in (source, target)]
        self.marks = [
            np.array(
                [[sum(map(sentence.count, marks)) for sentence in side] for marks in _PUNCTUATION]
            )
            for side in (source, target)
        ]
        self.numbers = measures.numbers(source, target)

    def matches(self) -> tuple[Positions, Positions, Doubles]:
        """The rows and columns that are each other's best, and their margins over the next best."""
        # A first pass ignores lengths, and its matches give the two languages' usual ratio.
        rows, columns, margins = self._mutual_best(None)
        sure = margins >= np.median(margins)
        ratios = np.log(self.lengths[1][columns] / self.lengths[0][rows])
        return self._mutual_best(float(np.median(ratios[sure])))

    def _mutual_best(self, ratio: float | None) -> tuple[Positions, Positions, Doubles]:
        height, width = map(len, self.lengths)
        choices, row_tops = [], []
        column_choice = np.zeros(width, np.intp)
        column_top = np.full((_RUNNERS_UP + 1, width), -1.0)
        step = max(1, _BLOCK_CELLS // width)
        for start in range(0, height, step):
            block = self._similarity(slice(start, start + step), ratio)
            choices.append(block.argmax(axis=1))
            row_tops.append(_top_scores(block.T))
            better = block.max(axis=0) > column_top[-1]
            column_choice[better] = start + block.argmax(axis=0)[better]
            column_top = _top_scores(np.vstack([column_top, block]))
        columns, row_top = np.concatenate(choices), np.hstack(row_tops)
        rows = np.flatnonzero(column_choice[columns] == np.arange(height))
        runners_up = np.vstack([row_top[:-1, rows], column_top[:-1, columns[rows]]])
        own = (height + width - 2) / (height + width - 2 + 2 * _PRIOR_SENTENCES)
        baseline = own * runners_up.clip(_LEAST_RUNNER_UP).mean(axis=0) + (1 - own) * _PRIOR_SCORE
        return rows, columns[rows], row_top[-1, rows] - _RUNNER_UP_WEIGHT * baseline

    def _similarity(self, rows: slice, ratio: float | None) -> Doubles:
        """The mean cosine, lowered by the length factor and by unlike punctuation and numbers."""
        similarity: Doubles = (self.left[rows] @ self.right).toarray()
        if ratio is not None:
            ours, theirs = self.lengths[0][rows, None], self.lengths[1]
            variance = _LENGTH_VARIANCE + 2 * _SHORT_VARIANCE / (ours + theirs)
            penalty = (np.log(theirs / ours) - ratio) ** 2 / (2 * variance)
            for a, b in zip(self.marks[0][:, rows, None], self.marks[1], strict=True):
                penalty += _PUNCTUATION_WEIGHT * np.abs(a - b) / np.sqrt(1 + a + b)
            left, right = self.numbers[0][rows], self.numbers[1]
            count = left.sum(axis=1)[:, None] + right.sum(axis=1)
            unshared = count - 2 * (left @ right.T).toarray()
            penalty += _NUMBER_WEIGHT * unshared / np.sqrt(1 + count)
            similarity *= np.exp(-penalty)
        return np.sqrt(similarity)


def _top_scores(scores: Doubles) -> Doubles:
    """Each column's highest scores, with the best last; -1 where there are too few."""
    padded = np.vstack([np.full((_RUNNERS_UP, scores.shape[1]), -1.0), scores])
    return np.sort(np.partition(padded, -_RUNNERS_UP - 1, axis=0)[-_RUNNERS_UP - 1 :], axis=0)


def _learn_table(pairs: list[MinedPair]) -> LexicalTable:
    """A table of the word links that two pairs have, so that a wrong pair cannot confirm itself."""
    counts: Counter[tuple[str, str]] = Counter()
    for source, target, links in align((words(p.source), words(p.target)) for p in pairs):
        counts.update({(source[i], target[j]) for i, j in links})
    return LexicalTable(sorted(e for e in relative_frequencies(counts) if counts[e[:2]] > 1))
