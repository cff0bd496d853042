"""D5.7's Table 23 for any engine: the engine alone, each block alone, and all blocks together."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..core.block import Block, Pipeline
from ..core.document import Document, Languages, Problem, Segment
from ..core.progress import track
from ..core.scenario import Scenario
from ..core.text import Text
from ..engines.base import Engine, Hypothesis, Request, checked_answers
from ..translate.block import Translate
from .batches import in_batches

BASELINE, FULL = "engine alone", "all blocks"


class CachedEngine(Engine):
    """An engine that is asked each distinct request once."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self.capabilities = engine, engine.capabilities
        self._answers: dict[Hashable, list[Hypothesis]] = {}

    def translate(self, requests: list[Request], languages: Languages) -> list[list[Hypothesis]]:
        keys = list(map(self._key, requests))
        pairs = zip(keys, requests, strict=True)
        if new := {key: request for key, request in pairs if key not in self._answers}:
            answers = checked_answers(self._engine, list(new.values()), languages)
            self._answers.update(zip(new, answers, strict=True))
        return [self._answers[key] for key in keys]

    def _key(self, request: Request) -> Hashable:
        return repr(self._engine.request_key(request))


class Ablation(NamedTuple):
    """Each system's translation by its name, the baseline first."""

    sources: list[Text]  # with the spans that all blocks together find
    lines: dict[str, list[str]]
    texts: dict[str, list[Text]]  # with their spans, for the baseline and for all blocks


def ablate(
    docs: Iterable[Document], scenario: Scenario, on_problems: Callable[[int, list[Problem]], None]
) -> Ablation:
    """Translate with each system. `on_problems` hears of the lines of all blocks together."""
    systems: dict[str, Pipeline] = {}
    result = Ablation([], {}, {BASELINE: [], FULL: []})
    for batch in in_batches(docs):
        systems = systems or _systems(batch, scenario)
        for name, system in track(systems.items(), "systems run", total=len(systems)):
            doc = system.process(_unannotated(batch))
            result.lines.setdefault(name, []).extend(doc.translations)
            if name in result.texts:
                result.texts[name] += doc.texts("target")
            for segment in doc if name == FULL else ():
                result.sources.append(segment.source)
                on_problems(segment.number, segment.problems)
    return result


def _systems(doc: Document, scenario: Scenario) -> dict[str, Pipeline]:
    before, step, after = scenario.split("Translate")
    engine = CachedEngine(Translate(**step.options).engine_for(doc.languages))
    options: dict[str, Any] = step.options | {"engine": engine, "signature": None}
    translate = Translate(**options)
    first = before.pipeline()
    last = after.pipeline(given=[*first.provides, *translate.provides])
    blocks = [*first.blocks, translate, *last.blocks]

    systems: dict[str, list[Block]] = {
        BASELINE: [Translate(engine, sentences=translate.sentences, retry=False)]
    }
    for each, block in zip([*before.steps, step, *after.steps], blocks, strict=True):
        is_idle = each.name in ("Gazetteer", "Glossary") and not each.options.get("paths")
        if block is not translate and not is_idle and not _is_required_by_another(block, blocks):
            name = each.name if each.name not in systems else f"{each.name} {len(systems)}"
            systems[name] = list(_with_needs(block, translate, blocks))[::-1]
    systems[FULL] = blocks
    return {name: Pipeline(chosen) for name, chosen in systems.items()}


def _is_required_by_another(block: Block, blocks: Sequence[Block]) -> bool:
    """Whether a block is there for another's sake, as a parser is."""
    return any(set(block.provides) & set(other.requires) for other in blocks)


def _with_needs(block: Block, translate: Block, blocks: Sequence[Block]) -> Iterator[Block]:
    """The block, the engine and all that they require, last first."""
    needs: set[str] = set()
    for other in reversed(blocks):
        if other in (block, translate) or needs & set(other.provides):
            needs |= set(other.requires)
            yield other


def _unannotated(doc: Document) -> Document:
    segments = [
        Segment(Text(s.source.string), number=s.number, context=s.context, terms=s.terms)
        for s in doc
    ]
    return replace(doc, segments=segments)
