"""Tokenising and annotating one side of a corpus, in the same way for training and decoding."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ..analysis.models import model_files
from ..analysis.parse import Analyze
from ..analysis.tokens import Tokenize, moses_tokenizer
from ..analysis.truecase import Truecase
from ..core.block import Block, Pipeline
from ..core.document import Document
from ..core.files import StrPath
from ..core.scenario import Scenario, Step
from ..core.text import Text
from ..mwe.collapse import THRESHOLD, CollapseMultiwords
from .factors import FactoredToken, Factors, add_representatives
from .spans import group_tokens

NO_BLOCKS = Scenario("none", ())

_FROM_SPACY = frozenset(("lemmas", "tree", "entities"))
_PROVIDERS = {
    "senses": "Disambiguate",
    "supersenses": "Disambiguate",
    "antecedents": "ResolvePronouns",
}


class SideSettings(NamedTuple):
    """How one side is prepared. It is plain data, so it can go to workers."""

    language: str
    factors: str = "form"
    scenario: Scenario = NO_BLOCKS  # the blocks to run first
    model: str | None = None  # spaCy's
    providers: Mapping[str, Scenario] = {}  # the blocks for an annotation, such as "senses"
    representatives: Mapping[str, str] = {}  # the target language's lemma for a synset
    casing: Mapping[str, int] | None = None  # a truecasing model
    multiwords: Sequence[str] = ()
    threshold: float = THRESHOLD
    needs: Sequence[str] = ()  # annotations beyond those of the factors

    def files(self) -> list[StrPath]:
        """What a SideAnnotator reads, besides the files of its Scenarios' blocks."""
        return [*self.multiwords, *model_files(self.model)]


class SideAnnotator:
    """Runs the scenario's blocks, and adds those that they and the factors need.

    Token objects are slow to make, so if no block or factor reads them, `tokenize` makes
    none and `factored_tokens` splits the text. Give `offsets` if spans are added later.
    """

    def __init__(self, settings: SideSettings, offsets: bool = False) -> None:
        self.settings = settings
        self.factors = Factors(settings.factors)
        needs = {*settings.needs, *self.factors.needs}
        self.collapser = None
        if settings.multiwords:
            self.collapser = CollapseMultiwords(settings.multiwords, settings.threshold)
            needs.update(self.collapser.requires)
        blocks = _build(settings.scenario)
        # Blocks that read only the string go first, so that each of their spans is one token.
        finders = list(takewhile(lambda block: not (block.requires or block.provides), blocks))
        self.find_spans = Pipeline(finders).process
        first, self._last = _add_required_blocks(blocks[len(finders) :], needs, settings)
        self.analyze = Pipeline(first, given=["tokens"]).process
        self._makes_tokens = offsets or needs != {"tokens"} or bool(first or self.collapser)
        self._truecase = None if settings.casing is None else Truecase(settings.casing)

    def tokenize(self, doc: Document) -> Document:
        return Tokenize().process(doc) if self._makes_tokens else doc

    def finish(self, doc: Document) -> list[Mapping[str, int]]:
        """Merge multiwords, add senses and truecase. Returns the counts of each segment's merges.

        Senses come after merging, so that a multiword gets a sense as a whole.
        """
        seen: list[Mapping[str, int]] = [
            self.collapser.collapse(replace(doc, segments=[segment])) if self.collapser else {}
            for segment in doc
        ]
        for block in self._last:
            block.process(doc)
        if self._truecase:
            self._truecase.process(doc)
        if self.settings.representatives:
            for text in doc.texts():
                add_representatives(text.tokens, self.settings.representatives)
        return seen

    def factored_tokens(self, text: Text) -> list[list[FactoredToken]]:
        """A finished text's tokens in groups: before its first span, in it, after it, and so on.

        `see /tmp now` gives [["see"], [...], ["now"]]. A span's own group is empty if `tokenize`
        made no tokens, since a placeholder takes its place.
        """
        if self._makes_tokens or text.tokens:
            return list(map(self.factors.of, group_tokens(text)))
        split, start = moses_tokenizer(self.settings.language).forms, 0
        groups: list[list[str]] = []
        for span in text.spans:
            groups += split(text.string[start : span.start], start > 0, True), [text[span]]
            start = span.end
        groups.append(split(text.string[start:], start > 0))
        if self._truecase:
            cased = self._truecase.recase(list(chain.from_iterable(groups)))
            groups = [list(islice(cased, len(forms))) for forms in groups]
        return [[] if at % 2 else self.factors.of_forms(forms) for at, forms in enumerate(groups)]


def _build(scenario: Scenario) -> list[Block]:
    return scenario.pipeline(given=["tokens", *_FROM_SPACY, *_PROVIDERS]).blocks


def _add_required_blocks(
    blocks: list[Block], needs: set[str], settings: SideSettings
) -> tuple[list[Block], list[Block]]:
    """The blocks, each after what it requires; and those that provide the remaining needs."""
    ordered: list[Block] = []
    available = {"tokens"}
    from_spacy: set[str] = set()

    def add(block: Block) -> None:
        supply(block.requires)
        ordered.append(block)
        available.update(block.provides)

    def supply(wanted: Iterable[str]) -> None:
        for need in sorted(wanted):
            if need in _FROM_SPACY - available:
                from_spacy.add(need)
            elif need in _PROVIDERS.keys() - available:
                default = Scenario(need, (Step(_PROVIDERS[need], {}),))
                add(_UnlessAnnotated(need, _build(settings.providers.get(need, default))))

    for block in blocks:
        add(block)
    count = len(ordered)
    supply(needs)
    first, last = ordered[:count], ordered[count:]
    if from_spacy:
        tree, entities = "tree" in from_spacy, "entities" in from_spacy
        first.insert(0, Analyze(settings.model, tree=tree, entities=entities))
    return first, last


class _UnlessAnnotated(Block):
    """Blocks that leave a context alone if its CoNLL-U already gave it their annotation."""

    def __init__(self, annotation: str, blocks: list[Block]) -> None:
        self.field, self.blocks = annotation.replace("antecedents", "antecedent"), blocks
        self.provides = {name for block in blocks for name in block.provides}
        self.requires = {name for block in blocks for name in block.requires} - self.provides

    def process(self, doc: Document) -> Document:
        lacking = [
            segment
            for context in doc.contexts()
            if not any(getattr(token, self.field) for s in context for token in s.source.tokens)
            for segment in context
        ]
        for block in self.blocks if lacking else ():
            block.process(replace(doc, segments=lacking))
        return doc
