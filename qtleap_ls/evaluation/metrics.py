"""Scoring translations: sacreBLEU's metrics with its paired test, and NIST and METEOR from nltk."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from statistics import fmean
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


def _sacrebleu(
    name: str,
    systems: Mapping[str, Sequence[str]],
    references: Sequence[Sequence[str]],
    language: str,
) -> Column:
    from .sacre import Bleu, Chrf, Ter

    metric = Chrf() if name == "chrF" else Bleu(language) if name == "BLEU" else Ter(language)
    statistics = metric.statistics(systems.values(), references)
    scores = [metric.score(rows.sum(axis=0).tolist()) for rows in statistics]
    (first, baseline), *others = systems.items()
    signature = metric.signature(len(references), tested=bool(others))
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
    from .nist import Nist
    from .sacre import Bleu

    bleu = Bleu(language)
    score: Callable[[Sequence[str]], float]
    if name == "NIST":
        score, settings = Nist(references, bleu.split), "case:mixed|n:5"
    else:
        score = partial(_meteor, references, bleu.split, language)
        settings = f"stem:{language if stemmer(language) else 'no'}|syn:no"
    signature = f"nrefs:{len(references)}|tok:{bleu.sacrebleu.tokenizer_signature}|{settings}"
    for system, lines in systems.items():
        yield system, Score(score(lines), f"{signature}|nltk:{version('nltk')}")


def _meteor(
    references: Sequence[Sequence[str]],
    split: Callable[[str], list[str]],
    language: str,
    lines: Sequence[str],
) -> float:
    from nltk.translate.meteor_score import meteor_score

    # Synonyms would need WordNet, which knows only English.
    stems, wordnet = (
        SimpleNamespace(stem=stemmer(language) or str),
        SimpleNamespace(synsets=lambda _: []),
    )
    return 100 * fmean(
        meteor_score(map(split, wanted), split(line), stemmer=stems, wordnet=wordnet)
        for line, *wanted in zip(lines, *references, strict=True)
    )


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
