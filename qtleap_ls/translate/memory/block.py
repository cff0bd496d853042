"""The Memory block: what a person has translated before does not go to the engine."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

from ...core import kinds
from ...core.block import Block
from ...core.document import Document, Example, Languages, Problem, Segment
from ...core.files import StrPath, as_paths, fingerprint, refuse_pipe
from ...core.find import find_spans
from ...core.kinds import KINDS
from ...core.pairs import PerPair
from ...core.text import Text, apply_edits
from ...gazetteer import cache
from ...masking.pieces import cut, original_of, splice
from ...protect.hideit import HideIT
from ..memory_files import memory_files, read_memory
from .entries import Correction, Entry, StoredText, entry_of
from .index import VERSION, Index, pack
from .values import reuse, template

MAX_EXAMPLES = 3
_TOPIC = "memories"


class Memory(Block):
    """Give each segment the translation that a person gave it before, without the engine.

    A source that differs only in spans, numbers or spacing gets the new values put in, as a draft.
    A near match is never used, but is offered to an engine that takes examples.

    paths: TMX files, catalogs, parallel text files, or folders of them, in order of priority.
    hide: HideIT's options, for the spans of both the memory and the text.
    corrections: those that have left a project's outputs, which an update gives. They come first.
    """

    reads = ("paths",)

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        yield from memory_files(super().files(options))
        yield from HideIT.files(options.get("hide") or {})

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath] = (),
        hide: Mapping[str, Any] | None = None,
        corrections: Iterable[Correction] = (),
    ) -> None:
        self.paths, self._options = as_paths(paths), dict(hide or {})
        self._hideit, self._corrections = HideIT(**self._options), list(corrections)
        self._indices = PerPair("a memory", self._load)

    def process(self, doc: Document) -> Document:
        if not (self.paths or self._corrections):
            return doc
        indices, languages = self._indices(*doc.languages), doc.languages
        waiting = [s for s in doc if s.target is None and s.source.string.strip()]
        # Copies are marked, since the spans of a segment that is not found are for other blocks.
        marked = self._hideit.process(Document(list(map(_copy, waiting)), *languages))
        for segment, query in zip(waiting, marked, strict=True):
            if not self._fill(segment, query, indices, languages):
                segment.examples = partial(self._examples, query.source, indices, languages)
        return doc

    def _fill(
        self, segment: Segment, query: Segment, indices: list[Index], languages: Languages
    ) -> bool:
        source = query.source
        for entry, is_exact, is_disputed in _candidates(query, indices):
            old = StoredText.of(source) if is_exact else entry.source
            hide = partial(self._hide, languages.target, query.dialect, entry.parsed)
            if not (reused := reuse(old.text(), entry.target.text(), query, languages, hide)):
                continue
            target, has_new_values = reused
            before, _, after = source.string.partition(source.string.strip())
            end = len(target.string)
            segment.target = splice(target, [(0, 0, Text(before)), (end, end, Text(after))])
            if entry.msgid == query.msgid:
                segment.msgstrs = entry.msgstrs
            # In a PO file, to have no key tells a message apart too.
            have_keys = (query.key and entry.key) or (query.msgid and entry.msgid)
            has_other_key = have_keys and query.key != entry.key
            # A format warns, for one, that a single translation would fill several plural forms.
            has_warning = not segment.msgstrs and any(one.guess for one in segment.problems)
            is_in_doubt = has_new_values or is_disputed or has_other_key or has_warning
            segment.state = "draft" if is_in_doubt else "final"
            _take_spans(segment, query)
            where = f"{entry.file}, line {entry.line}" if entry.line else entry.file
            what = f"from {where}" + ", with new values" * has_new_values
            segment.problems.append(Problem(what, code="memory", severity="note"))
            return True
        return False

    def _examples(self, source: Text, indices: list[Index], languages: Languages) -> list[Example]:
        examples: dict[str, Example] = {}
        near = [pair for index in indices for pair in index.near(source)]
        for score, entry in sorted(near, key=lambda pair: (-pair[0], pair[1].priority)):
            old, target = entry.source.text(), entry.target.text()
            target.add_spans(find_spans(old, target))
            self._hide(languages.target, entry.dialect, entry.parsed, target)
            examples.setdefault(shown := _shown(old), Example(shown, _shown(target), score))
            if len(examples) == MAX_EXAMPLES:
                break
        return list(examples.values())

    def _hide(self, language: str, dialect: str, parsed: bool, text: Text) -> None:
        self._hideit.process(Document([Segment(text, dialect=dialect, parsed=parsed)], language))

    def _load(self, source: str, target: str) -> list[Index]:
        languages = Languages(source, target)
        indices = [self._compiled(languages)] if self.paths else []
        if self._corrections:  # apart, so that a new one does not have all files compiled again
            entries = (
                entry_of(one.segment(), one.file, -1, self._hideit, languages)
                for one in self._corrections
            )
            indices.append(Index(pack(entries)))
        return indices

    def _compiled(self, languages: Languages) -> Index:
        for path in self.paths:
            refuse_pipe(path)
        by_path = [memory_files(path) for path in self.paths]
        files = [*(file for files in by_path for file in files), *HideIT.files(self._options)]
        name = f"{fingerprint(files, self.paths, by_path, self._options, *languages)}.v{VERSION}"
        with suppress(OSError, ValueError):
            return Index(cache.read(name, _TOPIC))
        packed = pack(
            entry_of(segment, str(file), priority, self._hideit, languages)
            for priority, path in enumerate(self.paths)
            for file, segment in read_memory(path, *languages)
        )
        with suppress(OSError):  # a cache that cannot be written costs only time
            cache.write(name, packed, _TOPIC)
        return Index(packed)


def _candidates(query: Segment, indices: list[Index]) -> Iterator[tuple[Entry, bool, bool]]:
    """Entries in order of preference, each with whether it is exact, and whether it is disputed."""
    key, msgid, string = query.key, query.msgid, query.source.string.strip()

    def find(text: str) -> Iterator[Entry]:
        return (entry for index in indices for entry in index.find(text, key))

    def rank(entry: Entry) -> tuple[int, ...]:
        differs = entry.msgid != msgid, entry.key != key, entry.plural != query.plural
        return not (key and entry.key == key), entry.priority, *differs

    def wording(entry: Entry) -> object:
        return entry.msgstrs if msgid and entry.msgid == msgid else entry.target.string

    def ranked(entries: Iterable[Entry], is_exact: bool) -> Iterator[tuple[Entry, bool, bool]]:
        for entry in (entries := sorted(entries, key=rank)):
            rivals = (e for e in entries if e.source == entry.source and rank(e) == rank(entry))
            yield entry, is_exact, len(set(map(wording, rivals))) > 1

    exact = [entry for entry in find(string) if entry.source.string == string]
    if msgid and msgid != string:  # Japanese has one form, which may stand under either source
        exact += (entry for entry in find(msgid) if entry.msgid == msgid)
    yield from ranked(exact, True)
    general = template(query.source)
    yield from ranked((e for e in find(general) if e.template == general), False)


def _copy(segment: Segment) -> Segment:
    """With copies of its spans, but for labels and terms, which a person's translation words."""
    source, query = segment.source, copy(segment)
    spans = [s for s in source.spans if not (s.translations or KINDS[s.kind].shown_first)]
    query.source = cut(Text(source.string, spans), 0, len(source.string))
    return query


def _take_spans(segment: Segment, query: Segment) -> None:
    """Give a segment the spans that are the origins of its target's, and what HideIT put back."""
    source = segment.source
    source.string, segment.accelerator = query.source.string, query.accelerator
    source.spans = list(map(original_of, query.source.spans))
    for own, marked in zip(source.spans, query.source.spans, strict=True):
        own.start, own.end = marked.start, marked.end


def _shown(text: Text) -> str:
    """One line without what is hidden: `Open …` for `Open <b>/etc/hosts</b>`."""
    edits = ((s.start, s.end, "" if s.kind == kinds.TAG else "…") for s in text.spans)
    return " ".join(apply_edits(text.string, edits).split())
