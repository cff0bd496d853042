"""The Memory block: what a person has translated before does not go to the engine."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Any

from ...core import kinds
from ...core.block import Block
from ...core.document import Document, Example, Languages, Problem, Segment
from ...core.errors import InputError
from ...core.files import StrPath, as_paths, fingerprint, refuse_pipe
from ...core.find import find_spans
from ...core.kinds import KINDS
from ...core.pairs import PerPair
from ...core.text import Text, apply_edits
from ...gazetteer import cache
from ...masking.pieces import cut, original_of, splice
from ...protect.hideit import HideIT
from ..memory_files import memory_files, read_memory
from .index import VERSION, Entry, Index, StoredText, pack
from .values import reuse, template

MAX_EXAMPLES = 3
_TOPIC = "memories"


class Memory(Block):
    """Give each segment the translation that a person gave it before, without the engine.

    A source that differs only in spans, numbers or spacing gets the new values put in, as a draft.
    A near match is never used, but is offered to an engine that takes examples.

    paths: TMX files, catalogs, parallel text files, or folders of them, in order of priority.
    hide: HideIT's options, for the spans of both the memory and the text.
    """

    reads = ("paths",)

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        yield from memory_files(super().files(options))
        yield from HideIT.files(options.get("hide") or {})

    def __init__(
        self, paths: StrPath | Iterable[StrPath] = (), hide: Mapping[str, Any] | None = None
    ) -> None:
        self.paths, self._options = as_paths(paths), dict(hide or {})
        self._hideit = HideIT(**self._options)
        self._indices = PerPair("a memory", self._load)

    def process(self, doc: Document) -> Document:
        if not self.paths:
            return doc
        index, languages = self._indices(*doc.languages), doc.languages
        waiting = [s for s in doc if s.target is None and s.source.string.strip()]
        # Copies are marked, since the spans of a segment that is not found are for other blocks.
        marked = self._hideit.process(Document(list(map(_copy, waiting)), *languages))
        for segment, query in zip(waiting, marked, strict=True):
            if not self._fill(segment, query, index, languages):
                segment.examples = partial(self._examples, query.source, index, languages)
        return doc

    def _fill(self, segment: Segment, query: Segment, index: Index, languages: Languages) -> bool:
        source = query.source
        for entry, is_exact, is_disputed in _candidates(query, index):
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
            has_other_key = query.key and entry.key and query.key != entry.key
            # A format warns, for one, that a single translation would fill several plural forms.
            has_warning = not segment.msgstrs and any(one.guess for one in segment.problems)
            is_in_doubt = has_new_values or is_disputed or has_other_key or has_warning
            segment.state = "draft" if is_in_doubt else "final"
            _take_spans(segment, query)
            what = f"from {entry.file}, line {entry.line}" + ", with new values" * has_new_values
            segment.problems.append(Problem(what, code="memory", severity="note"))
            return True
        return False

    def _examples(self, source: Text, index: Index, languages: Languages) -> list[Example]:
        examples: dict[str, Example] = {}
        for score, entry in index.near(source):
            old, target = entry.source.text(), entry.target.text()
            target.add_spans(find_spans(old, target))
            self._hide(languages.target, entry.dialect, entry.parsed, target)
            examples.setdefault(shown := _shown(old), Example(shown, _shown(target), score))
            if len(examples) == MAX_EXAMPLES:
                break
        return list(examples.values())

    def _hide(self, language: str, dialect: str, parsed: bool, text: Text) -> None:
        self._hideit.process(Document([Segment(text, dialect=dialect, parsed=parsed)], language))

    def _load(self, source: str, target: str) -> Index:
        for path in self.paths:
            refuse_pipe(path)
        by_path = [memory_files(path) for path in self.paths]
        files = [*(file for files in by_path for file in files), *HideIT.files(self._options)]
        name = (
            f"{fingerprint(files, self.paths, by_path, self._options, source, target)}.v{VERSION}"
        )
        with suppress(OSError, ValueError):
            return Index(cache.read(name, _TOPIC))
        packed = pack(self._entries(Languages(source, target)))
        with suppress(OSError):  # a cache that cannot be written costs only time
            cache.write(name, packed, _TOPIC)
        return Index(packed)

    def _entries(self, languages: Languages) -> Iterator[Entry]:
        for priority, path in enumerate(self.paths):
            for file, segment in read_memory(path, *languages):
                assert segment.target
                source, target = _stripped(segment.source), _stripped(segment.target)
                segment.source, accelerator = source, segment.accelerator
                with suppress(InputError):  # past a limit, it can match nothing
                    self._hideit.process(Document([segment], *languages))
                if accelerator != segment.accelerator and len(segment.msgstrs) == 1:
                    target = Text(segment.msgstrs[0].strip())  # the `_` of `user_id` was no marker
                yield Entry(
                    *(StoredText.of(source), StoredText.of(target), template(source), segment.key),
                    *(segment.plural, segment.parsed, segment.dialect),
                    *(segment.msgid, segment.msgstrs),
                    file=str(file),
                    line=segment.number,
                    priority=priority,
                )


def _candidates(query: Segment, index: Index) -> Iterator[tuple[Entry, bool, bool]]:
    """Entries in order of preference, each with whether it is exact, and whether it is disputed."""
    key, msgid, string = query.key, query.msgid, query.source.string.strip()

    def rank(entry: Entry) -> tuple[int, ...]:
        differs = entry.msgid != msgid, entry.key != key, entry.plural != query.plural
        return not (key and entry.key == key), entry.priority, *differs

    def wording(entry: Entry) -> object:
        return entry.msgstrs if msgid and entry.msgid == msgid else entry.target.string

    def ranked(entries: Iterable[Entry], is_exact: bool) -> Iterator[tuple[Entry, bool, bool]]:
        for entry in (entries := sorted(entries, key=rank)):
            rivals = (e for e in entries if e.source == entry.source and rank(e) == rank(entry))
            yield entry, is_exact, len(set(map(wording, rivals))) > 1

    exact = [entry for entry in index.find(string, key) if entry.source.string == string]
    if msgid and msgid != string:  # Japanese has one form, which may stand under either source
        exact += (entry for entry in index.find(msgid, key) if entry.msgid == msgid)
    yield from ranked(exact, True)
    general = template(query.source)
    yield from ranked((e for e in index.find(general, key) if e.template == general), False)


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


def _stripped(text: Text) -> Text:
    start, end = len(text.string) - len(text.string.lstrip()), len(text.string.rstrip())
    return text if end - start == len(text.string) else cut(text, start, end)


def _shown(text: Text) -> str:
    """One line without what is hidden: `Open …` for `Open <b>/etc/hosts</b>`."""
    edits = ((s.start, s.end, "" if s.kind == kinds.TAG else "…") for s in text.spans)
    return " ".join(apply_edits(text.string, edits).split())
