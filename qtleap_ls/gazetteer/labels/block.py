"""The Gazetteer block: interface labels get their program's own wording (D5.7 section 4.2)."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Protocol

from ...core.block import Block
from ...core.document import Document
from ...core.errors import check_choice
from ...core.files import StrPath, as_paths
from ...core.pairs import PerPair
from ...core.text import Span, Text
from .match import LabelMatch


class Scoring(Protocol):
    """A way to decide which matches of the lexicon are labels."""

    def matches(self, text: Text) -> list[LabelMatch]: ...

    def spans(self, text: Text, key: str = "") -> list[Span]: ...


class Gazetteer(Block):
    """Mark menu items, buttons and other interface labels, with their translations.

    paths: catalogs (PO, MO, XLIFF), .gaz lists, or folders of them, in order of priority.
    scoring: "default" weighs a match's surroundings; "paper" is D5.7 as published.
    whole_segments: with the default scoring, a segment that is a catalog's message is one label.
    """

    reads = ("paths",)

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        from ..sources import with_partners

        return with_partners(super().files(options))

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath] = (),
        scoring: str = "default",
        whole_segments: bool = True,
    ) -> None:
        self.paths, self.whole_segments = as_paths(paths), whole_segments
        self.scoring = check_choice("scoring", scoring, ("default", "paper"))
        self.scorer = PerPair("a gazetteer", self._load)

    def process(self, doc: Document) -> Document:
        if self.paths:
            find = self.scorer(doc.source_language, doc.target_language).spans
            for segment in doc.segments:
                if labels := find(text := segment.source, segment.key):
                    text.add_spans(labels)
        return doc

    def _load(self, source: str, target: str) -> Scoring:
        from ..lexicon import Lexicon

        lexicon = Lexicon.load(self.paths, source, target)
        if self.scoring == "paper":
            from .paper import PaperScoring

            return PaperScoring(lexicon)
        from .scoring import DefaultScoring

        return DefaultScoring(lexicon, source, target, self.whole_segments)
