"""The Glossary block: ordinary terms that must be translated in a given way."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ...core.block import Block
from ...core.document import Document
from ...core.files import StrPath, as_paths
from ...core.pairs import PerPair

if TYPE_CHECKING:
    from .index import TermIndex


class Glossary(Block):
    """Mark required terms with their translations, as well as each segment's own `terms`.

    paths: XLSX, CSV, TSV, TBX or TMX files, in order of priority.
    """

    reads = ("paths",)

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        from ..sources import with_partners

        return with_partners(super().files(options))

    def __init__(self, paths: StrPath | Iterable[StrPath] = ()) -> None:
        self.paths = as_paths(paths)
        self._index = PerPair("a glossary", self._load)

    def process(self, doc: Document) -> Document:
        languages = doc.source_language, doc.target_language
        index = self._index(*languages) if self.paths else None
        for segment in doc.segments:
            if segment.terms:
                from .index import find_own_terms

                text = segment.source
                text.add_spans(find_own_terms(text.string, segment.terms, *languages))
            if index and (spans := index.find(segment.source.string)):
                segment.source.add_spans(spans)
        return doc

    def _load(self, source: str, target: str) -> TermIndex:
        from .index import TermIndex

        return TermIndex.load(self.paths, source, target)
