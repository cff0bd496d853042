"""sacreBLEU's metrics and its paired test, a batch at a time.

Given a whole corpus, it holds every n-gram of the references and every resample at once, which
takes gigabytes for 100,000 lines. So it is asked for each line's statistics, as its own test asks.
"""

import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF, TER

Array = NDArray[Any]

BATCH = 500
RESAMPLES = 1000

_UNSPACED = {"zh": "zh", "ja": "char", "ko": "char", "th": "char"}


class Metric:
    """BLEU, chrF or TER: a score from sums of numbers, of which each line has a row."""

    def __init__(self, name: str, language: str = "") -> None:
        unspaced = language in _UNSPACED
        if name == "BLEU":
            self.sacrebleu = BLEU(tokenize=_UNSPACED.get(language), force=True)
        else:
            self.sacrebleu = (
                CHRF() if name == "chrF" else TER(normalized=unspaced, asian_support=unspaced)
            )

    def statistics(
        self, systems: Iterable[Sequence[str]], references: Sequence[Sequence[str]]
    ) -> list[Array]:
        """Each system's rows. A line that is as in the first system is not counted again."""
        first, *others = systems
        tables = [self._count(range(len(first)), first, references)]
        for lines in others:
            tables.append(tables[0].copy())
            if changed := [at for at, line in enumerate(lines) if line != first[at]]:
                tables[-1][changed] = self._count(changed, lines, references)
        return tables

    def score(self, sums: Sequence[float] | Array) -> float:
        score: float = self.sacrebleu._compute_score_from_stats(sums).score
        return score

    def signature(self, tested: bool) -> str:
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

    def _count(
        self, chosen: Sequence[int], lines: Sequence[str], references: Sequence[Sequence[str]]
    ) -> Array:
        rows = []
        for start in range(0, len(chosen), BATCH):
            batch = chosen[start : start + BATCH]
            given, *wanted = ([column[at] for at in batch] for column in (lines, *references))
            rows.append(np.array(self.sacrebleu._extract_corpus_statistics(given, wanted)))
        return np.concatenate(rows)


def _seed() -> int | None:
    seed = os.environ.get("SACREBLEU_SEED", "12345")
    return None if seed.lower() == "none" else int(seed)
