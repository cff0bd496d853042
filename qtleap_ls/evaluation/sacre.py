"""sacreBLEU's metrics and its paired test, in little memory.

The tokenisers, formulas and signatures are sacreBLEU's. It would hold every n-gram of the
references and every resample at once, so the counting and the resampling are done here.
"""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF, TER

from .ngrams import Array, Lines, Vocabulary, batches, shared_ngrams
from .ter import count_edits

RESAMPLES = 1000

_UNSPACED = {"zh": "zh", "ja": "char", "ko": "char", "th": "char"}


class Metric(ABC):
    """A score that is computed from sums of numbers, of which each line has a row."""

    sacrebleu: Any

    @abstractmethod
    def _count(self, lines: Sequence[str], *references: Sequence[str]) -> Array: ...

    def statistics(
        self, systems: Iterable[Sequence[str]], references: Sequence[Sequence[str]]
    ) -> list[Array]:
        """Each system's rows. A line that is as in the first system is not counted again."""
        first, *others = systems
        tables = [np.concatenate([self._count(*batch) for batch in batches(first, *references)])]
        for lines in others:
            tables.append(rows := tables[0].copy())
            for [changed] in batches([at for at, line in enumerate(lines) if line != first[at]]):
                columns = ([column[at] for at in changed] for column in (lines, *references))
                rows[changed] = self._count(*columns)
        return tables

    def score(self, sums: Sequence[float] | Array) -> float:
        score: float = self.sacrebleu._compute_score_from_stats(sums).score
        return score

    def signature(self, references: int, tested: bool) -> str:
        self.sacrebleu.num_refs = references
        if tested:
            self.sacrebleu.n_bootstrap, self.sacrebleu.seed = RESAMPLES, str(_seed()).lower()
        return str(self.sacrebleu.get_signature())

    def p_values(self, statistics: Sequence[Array], scores: Sequence[float]) -> list[float]:
        """The paired bootstrap test of each later system against the first."""
        table = np.stack(statistics, axis=1, dtype=np.float32)
        random, size = np.random.default_rng(_seed()), len(table)
        samples = (table.take(random.choice(size, size), axis=0) for _ in range(RESAMPLES))
        resampled = [list(map(self.score, sample.sum(axis=0))) for sample in samples]
        baseline, *others = map(np.array, zip(*resampled, strict=True))
        values = []
        for score, other in zip(scores[1:], others, strict=True):
            differences = np.abs(other - baseline)
            by_chance = differences - differences.mean() > abs(score - scores[0])
            values.append((int(by_chance.sum()) + 1) / (RESAMPLES + 1))
        return values


class Bleu(Metric):
    def __init__(self, language: str) -> None:
        self.sacrebleu = BLEU(tokenize=_UNSPACED.get(language))
        self._by_word = language not in _UNSPACED

    def split(self, line: str) -> list[str]:
        # No rule of 13a looks past a space, and it remembers what it was asked: words recur.
        parts = line.rstrip().split(" ") if self._by_word else [line.rstrip()]
        return " ".join(map(self.sacrebleu.tokenizer, parts)).split()

    def _count(self, lines: Sequence[str], *references: Sequence[str]) -> Array:
        vocabulary, orders = Vocabulary(), self.sacrebleu.max_ngram_order
        given, *wanted = (vocabulary.encode(map(self.split, x)) for x in (lines, *references))
        lengths = np.sort([reference.lengths for reference in wanted], axis=0)
        closest = lengths[np.abs(lengths - given.lengths).argmin(axis=0), np.arange(len(lines))]
        correct = [
            np.bincount(shared.lines, shared.counts.max(axis=0), len(lines))
            for shared in shared_ngrams(given, wanted, orders)
        ]
        columns = given.lengths, closest, *correct, given.ngram_totals(orders)
        return np.column_stack(columns).astype(np.int32)


class Chrf(Metric):
    def __init__(self) -> None:
        self.sacrebleu = CHRF()

    def _count(self, lines: Sequence[str], *references: Sequence[str]) -> Array:
        given = Lines.of_characters(lines)
        options = [self._against(given, Lines.of_characters(each)) for each in references]
        if len(options) == 1:
            return options[0]
        by_line = np.stack(options, axis=1).tolist()
        return np.array([max(rows, key=self.score) for rows in by_line], np.int32)

    def _against(self, given: Lines, reference: Lines) -> Array:
        size, orders = len(given.lengths), self.sacrebleu.char_order
        wanted = reference.ngram_totals(orders)
        correct = [
            np.bincount(shared.lines, shared.counts[0], size)
            for shared in shared_ngrams(given, [reference], orders)
        ]
        columns = given.ngram_totals(orders) * (wanted > 0), wanted, np.transpose(correct)
        return np.dstack(columns).reshape(size, -1).astype(np.int32)


class Ter(Metric):
    def __init__(self, language: str) -> None:
        unspaced = language in _UNSPACED
        self.sacrebleu = TER(normalized=unspaced, asian_support=unspaced)

    def _count(self, lines: Sequence[str], *references: Sequence[str]) -> Array:
        tokenize, rows = self.sacrebleu._preprocess_segment, []
        for line, *others in zip(lines, *references, strict=True):
            # sacreBLEU tokenises a reference twice.
            given, wanted = tokenize(line).split(), [tokenize(tokenize(x)).split() for x in others]
            edits = min(count_edits(given, words) for words in wanted)
            rows.append((edits, sum(map(len, wanted)) / len(wanted)))
        self.sacrebleu.tokenizer.__call__.cache_clear()  # it would keep 65,536 lines
        return np.array(rows)


def _seed() -> int | None:
    seed = os.environ.get("SACREBLEU_SEED", "12345")
    return None if seed.lower() == "none" else int(seed)
