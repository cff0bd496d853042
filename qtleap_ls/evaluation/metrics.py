"""Scoring translations: sacreBLEU's metrics with its paired test, and NIST and METEOR from nltk."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from statistics import fmean
from sys import intern
from types import SimpleNamespace

from ..analysis.stems import stemmer
from ..core.errors import InputError, check_choice
from ..core.languages import base_language
from ..core.text import Text
from .spans import span_survival, term_accuracy

METRICS = ("BLEU", "chrF", "TER", "NIST", "METEOR", "terms", "spans")


@dataclass(frozen=True)
class Score:
    """`p` is that of the paired bootstrap test against the first system."""

    score: float
    signature: str
    p: float | None = None


Scores = dict[str, dict[str, Score]]  # by system, then by metric


def evaluate(
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    sources: Sequence[Text] = (),
    language: str = "",
    metrics: Collection[str] = METRICS,
) -> Scores:
    """Score each system. Terms and spans are scored if the annotated `sources` have any."""
    for metric in metrics:
        check_choice("metric", metric, METRICS)
    if not references or not references[0]:
        raise InputError("the reference is empty, so there is nothing to score")
    language = base_language(language or "und")
    scores: Scores = {name: {} for name in systems}
    for metric in (metric for metric in METRICS if metric in metrics):
        if metric in ("BLEU", "chrF", "TER"):
            column = _sacrebleu(metric, systems, references, language)
        elif metric in ("NIST", "METEOR"):
            column = _nltk(metric, systems, references, language)
        else:
            column = _kept(metric, systems, sources, language)
        for name, score in column:
            scores[name][metric] = score
    return scores


Column = Iterator[tuple[str, Score]]
Tokenized = list[list[str]]


def _sacrebleu(
    name: str,
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    language: str,
) -> Column:
    from .sacre import Metric

    metric = Metric(name, language)
    statistics = metric.statistics(systems.values(), references)
    scores = [metric.score(rows.sum(axis=0).tolist()) for rows in statistics]
    (first, baseline), *others = systems.items()
    signature = metric.signature(tested=bool(others))
    yield first, Score(scores[0], signature)
    tests = metric.p_values(statistics, scores) if others else []
    for (system, lines), score, p in zip(others, scores[1:], tests, strict=True):
        # The test counts resamples that differ by more than zero, so equals would look different.
        yield system, Score(score, signature, 1.0 if list(lines) == list(baseline) else p)


def _nltk(
    name: str,
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    language: str,
) -> Column:
    from .sacre import Metric

    tokenizer = Metric("BLEU", language).sacrebleu.tokenizer

    def split(lines: Iterable[str]) -> Tokenized:
        return [list(map(intern, tokenizer(line).split())) for line in lines]

    wanted = list(map(split, zip(*references, strict=True)))
    stem = language if stemmer(language) else "no"
    settings = "case:mixed|n:5" if name == "NIST" else f"stem:{stem}|syn:no"
    signature = f"nrefs:{len(references)}|tok:{tokenizer.signature()}|{settings}"
    for system, lines in systems.items():
        given = split(lines)
        score = _nist(wanted, given) if name == "NIST" else _meteor(wanted, given, language)
        yield system, Score(score, f"{signature}|nltk:{version('nltk')}")


def _nist(references: list[Tokenized], hypotheses: Tokenized) -> float:
    from nltk.translate.nist_score import corpus_nist

    # nltk divides by the number of n-grams of each order, so it cannot take orders that have none.
    order = min(5, max(map(len, hypotheses)))
    has_words = order and any(any(row) for row in references)
    return float(corpus_nist(references, hypotheses, order)) if has_words else 0.0


def _meteor(references: list[Tokenized], hypotheses: Tokenized, language: str) -> float:
    from nltk.translate.meteor_score import meteor_score

    # Synonyms would need WordNet, which knows only English.
    stems, wordnet = (
        SimpleNamespace(stem=stemmer(language) or str),
        SimpleNamespace(synsets=lambda _: []),
    )
    pairs = zip(references, hypotheses, strict=True)
    return 100 * fmean(meteor_score(*pair, stemmer=stems, wordnet=wordnet) for pair in pairs)


def _kept(
    name: str, systems: Mapping[str, Sequence[str]], sources: Sequence[Text], language: str
) -> Column:
    for system, lines in systems.items() if sources else ():
        if name == "terms":
            (kept, total), rule = term_accuracy(sources, lines, language), "case:lc|inflected:yes"
        else:
            (kept, total), rule = span_survival(sources, lines), "verbatim:yes"
        if total:
            yield system, Score(100 * kept / total, f"{name}:{total}|{rule}")
