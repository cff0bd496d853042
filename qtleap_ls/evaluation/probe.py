"""Measuring which style of placeholder survives an engine best."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from ..core.document import Document
from ..core.errors import ConfigError, InputError
from ..core.languages import RESOURCES, base_language
from ..core.masked import Masked
from ..core.scenario import Scenario
from ..engines.base import Request, checked_answers
from ..masking.locate import split_loosely
from ..masking.render import render, spans_to_hide
from ..masking.styles import Style, canonical, find_style
from ..translate.block import Translate
from .batches import in_batches


@dataclass(frozen=True)
class Survival:
    """The shares of placeholders that came back once: unchanged, and at least recognisable."""

    style: str
    template: str
    placeholders: int
    intact: float
    recognised: float


def sample_text(language: str) -> str:
    """The path of our sample sentences in a language."""
    path = RESOURCES / "probe" / f"{base_language(language)}.txt"
    if not path.exists():
        raise ConfigError(f"there are no sample sentences in {language}; give a file of your own")
    return str(path)


def probe(docs: Iterable[Document], scenario: Scenario, names: Iterable[str]) -> list[Survival]:
    """Each style's survival on the lines that have spans, the best first."""
    before, step, _ = scenario.split("Translate")
    translate, styles = Translate(**step.options), {name: find_style(name) for name in names}
    counts = {name: Counter[str]() for name in styles}
    for doc in in_batches(map(_with_spans, before.pipeline().stream(docs))):
        masked = {
            name: [render(text, spans_to_hide(text, style), style) for text in doc.texts()]
            for name, style in styles.items()
        }
        requests = [Request(line.line, line.slots) for lines in masked.values() for line in lines]
        answers = checked_answers(translate.engine_for(doc.languages), requests, doc.languages)
        best = (hypotheses[0].line if hypotheses else "" for hypotheses in answers)
        for name, lines in masked.items():
            counts[name] += _count(styles[name], lines, islice(best, len(lines)))
    if not all(counts.values()):
        raise InputError("the text has nothing to hide; give lines with URLs, paths or variables")
    results = [
        Survival(
            name, styles[name].template, n["all"], n["intact"] / n["all"], n["once"] / n["all"]
        )
        for name, n in counts.items()
    ]
    # In a tie the earlier style wins, and the default comes first.
    return sorted(results, key=lambda result: (-result.recognised, -result.intact))


def _with_spans(doc: Document) -> Document:
    return replace(doc, segments=[segment for segment in doc if segment.source.spans])


def _count(style: Style, lines: list[Masked], answers: Iterable[str]) -> Counter[str]:
    total = intact = recognised = 0
    for line, answer in zip(lines, answers, strict=True):
        found = split_loosely(answer, style)[1]
        keys = list(map(canonical, found))
        for slot in line.slots:
            once = keys.count(canonical(slot.placeholder)) == 1
            total += 1
            recognised += once
            intact += once and slot.placeholder in found
    return Counter(all=total, intact=intact, once=recognised)
