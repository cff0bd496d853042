"""The RareNames block: translation options for names that training barely saw (D5.7 4.4)."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ...core import kinds
from ...core.block import Block
from ...core.document import Document
from ...core.errors import ConfigError, check_choice
from ...core.files import StrPath, as_paths
from ...core.orthography.words import WORD, capitalized
from ...core.pairs import PerPair
from ...core.text import Span, Text
from .bounds import NameBounds, NamedEntity, entities, opens_sentence, stretch
from .counts import NameCounts
from .lists import NameList, list_files

WEIGHTS = {"dictionary": 0.4, "wikipedia": 0.3, "title": 0.2, "unchanged": 0.1}

_OTHER_FORMS = 0.5  # the weight of a title's further translations, relative to its first

Paths = StrPath | Iterable[StrPath]
Options = dict[str, float]


class RareNames(Block):
    """Mark persons, places and organisations that are rare in training, with weighted options.

    corpus: the source side of the engine's training data, as text or CoNLL-U files.
    dictionaries: .gaz lists, CSV, TSV, TBX or TMX tables, or dictd dictionaries.
    wikipedia: pairs of titles in the same formats, such as `qtleap wiki` writes.
    weights: of "dictionary", "wikipedia", "title" and "unchanged"; 0 turns one off.
    max_count: a name that occurs more often than this is left to the engine.
    """

    requires = ("entities",)
    reads = ("corpus", "dictionaries", "wikipedia")

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        yield from super().files({"corpus": options.get("corpus")})
        yield from list_files(super().files({**options, "corpus": None}))

    def __init__(
        self,
        corpus: Paths,
        dictionaries: Paths = (),
        wikipedia: Paths = (),
        weights: Mapping[str, float] | None = None,
        max_count: int = 1,
    ) -> None:
        self.weights = WEIGHTS | dict(weights or {})
        for technique, weight in self.weights.items():
            check_choice("weight", technique, WEIGHTS)
            if not isinstance(weight, int | float) or not 0 <= weight < math.inf:
                raise ConfigError(f"the weight of {technique} is {weight!r}; give 0 or more")
        if not isinstance(max_count, int) or max_count < 0:
            raise ConfigError(f"max_count is {max_count!r}; give a whole number, 0 or more")
        if not (paths := as_paths(corpus)):
            raise ConfigError("a name is rare only in some corpus; give the training data's source")
        self.max_count = max_count
        self.counts = NameCounts(paths)
        lists = {"dictionary": as_paths(dictionaries), "wikipedia": as_paths(wikipedia)}
        self._pair = PerPair("RareNames", partial(_PairData, lists))

    def process(self, doc: Document) -> Document:
        pair = self._pair(doc.source_language, doc.target_language)
        for text in doc.texts():
            names = entities(text.tokens)
            text.add_spans([span for name in names for span in self._spans(text, name, pair)])
        return doc

    def _spans(self, text: Text, name: NamedEntity, pair: _PairData) -> Iterator[Span]:
        """A span for the name, and one with a higher score for the name with its title."""
        tokens = text.tokens
        is_listed = any(pair.look_up(stretch(text, name.start, name.end)).values())
        start, end = (name.start, name.end) if is_listed else pair.bounds.trim(text, name)
        title_start, start, forms = (
            pair.bounds.title(text, start, end) if name.is_person else (0, start, [])
        )
        written = stretch(text, start, end)
        if written.islower() or not any(map(str.isalpha, written)):
            return
        if self.counts.exceeds(written, self.max_count):
            return
        found = pair.look_up(written)
        # Opening a sentence, "Click Save" looks like a person.
        may_describe = not name.is_person or (not forms and opens_sentence(text, start))
        if may_describe and not any(found.values()) and self._is_description(written):
            return
        if options := self._merge(found | {"unchanged": {written: 1.0}}):
            yield Span(tokens[start].start, tokens[end - 1].end, kinds.NAME, 1, options)
        if forms and self.weights["title"]:
            if opens_sentence(text, title_start):
                forms = list(map(capitalized, forms))
            titled = {
                f"{form} {person}": weight * (_OTHER_FORMS if at else 1)
                for at, form in enumerate(forms)
                for person, weight in (options or {written: 1.0}).items()
            }
            whole = stretch(text, title_start, end)
            options = self._merge(pair.look_up(whole) | {"title": titled, "unchanged": {whole: 1}})
            yield Span(tokens[title_start].start, tokens[end - 1].end, kinds.NAME, 2, options)

    def _is_description(self, name: str) -> bool:
        """Whether it is all ordinary words to translate, like `Ministry of Rural Affairs`."""
        words = [word.lower() for word in WORD.findall(name) if word[0].isalnum()]
        return len(words) > 1 and all(self.counts.exceeds(w, self.max_count) for w in words)

    def _merge(self, techniques: Mapping[str, Options]) -> Options:
        """Each technique's best gets its whole weight. The result sums to one, the best first."""
        merged: Options = defaultdict(float)
        for technique, options in techniques.items():
            if weight := self.weights[technique]:
                for wording, share in options.items():
                    merged[wording] += weight * share / max(options.values())
        total = sum(merged.values())
        return {w: merged[w] / total for w in sorted(merged, key=lambda w: -merged[w])}


class _PairData:
    """What is known about names for one pair of languages."""

    def __init__(self, paths: Mapping[str, list[Path]], source: str, target: str) -> None:
        self.bounds = NameBounds(source, target)
        self._lists = {name: NameList(files, source, target) for name, files in paths.items()}

    def look_up(self, name: str) -> dict[str, Options]:
        return {technique: names.translations(name) for technique, names in self._lists.items()}
