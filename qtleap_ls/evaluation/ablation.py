"""D5.7's Table 23 for any engine: the engine alone, each block alone, and all blocks together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..core.block import Block, Pipeline
from ..core.document import Document, Segment
from ..core.progress import track
from ..core.scenario import Scenario
from ..core.text import Text
from ..translate.block import Engine, Translate, checked
from .rounds import in_rounds

BASELINE, FULL = "engine alone", "all blocks"


class Remembering:
    """An engine that is asked each distinct line once."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._answers: dict[str, str] = {}

    def __call__(self, lines: list[str]) -> list[str]:
        if new := [line for line in dict.fromkeys(lines) if line not in self._answers]:
            self._answers.update(zip(new, checked(self._engine)(new), strict=True))
        return [self._answers[line] for line in lines]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)


def ablate(docs: Iterable[Document], scenario: Scenario) -> Iterator[dict[str, Document]]:
    """Each round as each system translates it, by the system's name; the baseline is first."""
    systems: dict[str, Pipeline] = {}
    for doc in in_rounds(docs):
        systems = systems or _systems(doc, scenario)
        running = track(systems.items(), "systems run", total=len(systems))
        yield {name: system.process(_fresh(doc)) for name, system in running}


def _systems(doc: Document, scenario: Scenario) -> dict[str, Pipeline]:
    before, step, after = scenario.split("Translate")
    engine = Remembering(Translate(**step.options).bare_engine(doc))
    options: dict[str, Any] = step.options | {"engine": engine}
    translate = Translate(**options)
    first = before.pipeline()
    last = after.pipeline(given=[*first.provides, *translate.provides])
    blocks = [*first.blocks, translate, *last.blocks]

    systems: dict[str, list[Block]] = {
        BASELINE: [Translate(engine, sentences=translate.sentences, retry=False)]
    }
    for each, block in zip([*before.steps, step, *after.steps], blocks, strict=True):
        is_idle = each.name in ("Gazetteer", "Glossary") and not each.options.get("paths")
        if block is not translate and not is_idle and not _only_serves(block, blocks):
            name = each.name if each.name not in systems else f"{each.name} {len(systems)}"
            systems[name] = list(_with_needs(block, translate, blocks))[::-1]
    systems[FULL] = blocks
    return {name: Pipeline(chosen) for name, chosen in systems.items()}


def _only_serves(block: Block, blocks: Sequence[Block]) -> bool:
    """Whether a block is there for another's sake, as a parser is."""
    return any(set(block.provides) & set(other.requires) for other in blocks)


def _with_needs(block: Block, translate: Block, blocks: Sequence[Block]) -> Iterator[Block]:
    """The block, the engine and all that they require, last first."""
    needs: set[str] = set()
    for other in reversed(blocks):
        if other in (block, translate) or needs & set(other.provides):
            needs |= set(other.requires)
            yield other


def _fresh(doc: Document) -> Document:
    segments = [
        Segment(Text(s.source.string), number=s.number, context=s.context, terms=s.terms)
        for s in doc
    ]
    return replace(doc, segments=segments)
