"""The block that owns the engine: it masks, translates, restores, and retries what was damaged."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from inspect import getfile
from itertools import chain
from typing import Any

from ..core import kinds
from ..core.block import Block
from ..core.document import Document, Languages, Segment
from ..core.errors import ConfigError
from ..core.files import StrPath
from ..core.pairs import PerPair
from ..core.text import Span
from ..engines.base import Engine
from ..engines.command import CommandEngine
from ..engines.function import FunctionEngine, LineFunction
from ..engines.names import find_engine
from ..engines.runs import UnfinishedRun, stamps
from ..engines.saving import SavingEngine
from ..engines.store import is_enabled, shared_store, warning_on_failure
from ..masking.arguments import keep_arguments
from ..masking.pieces import blanked, cut, original_of
from ..masking.render import spans_to_hide, unsafe_characters
from ..masking.restore import Restored
from ..masking.styles import find_style
from .batching import Task, finished, gather, run_task
from .requester import Requester
from .resuming import open_run, run_name
from .split import in_pieces
from .strategies import masked
from .streaming import run_streaming

AnyEngine = str | Engine | LineFunction | None

_STREAMED_AT_ONCE = 1000  # segments; a running task takes much memory


class Translate(Block):
    """Give each segment that has none its `target`, with every span of the source in it once.

    A segment that the engine refuses keeps its source text and the state "new", and gets the
    problem `untranslated`.

    engine: a shell command, `hf:MODEL`, `openai:MODEL`, an Engine, or a function from a list of
        strings to a list of strings. By default, Helsinki-NLP's opus-mt model for the pair.
    style: the placeholders' style, by name or template; by default the one that the engine names.
    sentences: feed the engine a sentence at a time, as `hf:` models always are.
    retry: split a segment at its paragraphs and ICU branches, and retry a damaged answer.
        If false, each line goes to it once, just as in the pipe.
    timeout: the seconds for which a command or a server may stay silent.
    cache: save answers as they come, and use those that are saved.
    signature: a name for the model behind a function or an Engine, by which its answers are cached.
    run: the name of the run that this is part of, which `begin_run` sets.
    """

    provides = ("translation",)

    def __init__(
        self,
        engine: AnyEngine = None,
        style: str | None = None,
        sentences: bool = False,
        retry: bool = True,
        timeout: float | None = None,
        cache: bool = True,
        signature: str | None = None,
        run: str | None = None,
    ) -> None:
        is_name = engine is None or (isinstance(engine, str) and engine.strip())
        if Engine in getattr(engine, "__mro__", ()):
            raise ConfigError(f"give an instance of the engine {engine!r}, and not its class")
        if not (is_name or isinstance(engine, Engine) or callable(engine)):
            wanted = "a command, a model, an Engine or a function"
            raise ConfigError(f"the engine must be {wanted}: {engine!r}")
        if timeout is not None and not 0 < timeout < 1e6:
            raise ConfigError(f"the timeout must be between 0 and a million seconds: {timeout}")
        if signature and is_command(engine):
            raise ConfigError("a command takes no signature; its answers are kept only to resume")
        self.cache, self.signature, self.run = cache, signature, run
        self.engine, self.style = engine, find_style(style) if style else None
        self.sentences, self.retry, self.timeout = sentences, retry, timeout
        self._command = CommandEngine(str(engine), timeout) if is_command(engine) else None
        self._engines = PerPair("translation", self._load)

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        if isinstance(spec := options.get("engine"), str):
            engine, name = find_engine(spec)
            yield from engine.files(name)

    def engine_for(self, languages: Languages, run: UnfinishedRun | None = None) -> Engine:
        """The engine, behind the cache if it has a signature. A command needs no languages."""
        if self._command:
            return self._command
        engine = self._engines(*languages)
        with warning_on_failure():
            if (signature := self.signature or engine.signature) and self.cache and is_enabled():
                return SavingEngine(engine, shared_store(), signature)
        if run:  # a plugin, whose code or files may change between attempts
            files = getfile(type(engine)), *self.files({"engine": self.engine})
            return SavingEngine(engine, run.store, repr(stamps(files)))
        return engine

    def process(self, doc: Document) -> Document:
        if not isinstance(self.engine, str):
            return self._translate(doc, None)
        [doc] = self.stream([doc])
        return doc

    def stream(self, docs: Iterable[Document]) -> Iterator[Document]:
        if not isinstance(self.engine, str):
            return super().stream(docs)
        if self.cache and not self.run:
            return self._as_one_run(iter(docs), self.engine)
        return self._stream(docs, open_run(self.run) if self.cache and self.run else None)

    def _as_one_run(self, docs: Iterator[Document], engine: str) -> Iterator[Document]:
        """A later call that starts with the same text resumes this one."""
        if not (first := next(docs, None)):
            return
        text = next((text.string for text in first.texts() if text.string.strip()), "")
        if run := open_run(run_name(engine, *first.languages, text)):
            run.resume(self._command)
        is_whole = True
        for doc in self._stream(chain([first], docs), run):
            is_whole &= not any(s.problems and s.state == "new" for s in doc.segments)
            yield doc
        if run and is_whole:
            run.drop()

    def _stream(self, docs: Iterable[Document], run: UnfinishedRun | None) -> Iterator[Document]:
        if not self._command:
            return (self._translate(doc, run) for doc in docs)
        return filter(None, run_streaming(self._tasks(docs, self._command), self._command, run))

    def _translate(self, doc: Document, run: UnfinishedRun | None) -> Document:
        # The default model is fetched only if there is work for it.
        if self.engine is not None or any(segment.target is None for segment in doc):
            engine = self.engine_for(doc.languages, run)
            run_task(self._task(doc, range(len(doc.segments)), engine), engine, doc.languages)
        return doc

    def _load(self, source: str, target: str) -> Engine:
        if isinstance(self.engine, Engine):
            return self.engine
        if callable(self.engine):
            return FunctionEngine(self.engine)
        engine, name = find_engine(self.engine)
        return engine.load(name, Languages(source, target), self.timeout)

    def _tasks(self, docs: Iterable[Document], engine: Engine) -> Iterator[Task[Document | None]]:
        """For each document, a task for each batch of its segments, then one that returns it."""
        for doc in docs:
            if not doc.target_language:
                raise ConfigError("translation needs a target language; give one with -t")
            indices = range(len(doc.segments))
            for start in indices[::_STREAMED_AT_ONCE]:
                yield self._task(doc, indices[start : start + _STREAMED_AT_ONCE], engine)
            yield finished(doc)

    def _task(self, doc: Document, indices: range, engine: Engine) -> Task[None]:
        capabilities, segments = engine.capabilities, doc.segments
        style = self.style or find_style(capabilities.style)
        shared = capabilities, doc.languages, style, self.sentences or capabilities.by_sentence
        strategy = in_pieces if self.retry else masked
        waiting, tasks = [], []
        for at in indices:
            if (segment := segments[at]).target is not None:
                continue
            source = segment.source
            source.spans = spans_to_hide(source, style)
            if capabilities.lacks and self.retry:
                source.add_spans(_unknown_words(blanked(source, " "), capabilities.lacks))
            neighbours = _neighbour(segments, at, -1), _neighbour(segments, at, 1)
            requester = Requester(*shared, segment, *neighbours, unsafe_characters(segment), [])
            if segment.examples and capabilities.takes_examples:
                requester.examples = segment.examples()
            segment.examples = None  # it holds the whole memory, which cannot be copied or pickled
            waiting.append(requester)
            tasks.append(strategy(source, requester))
        for requester, result in zip(waiting, (yield from gather(tasks)), strict=True):
            _set_target(requester.segment, result, requester.refusals)


def is_command(engine: object) -> bool:
    return isinstance(engine, str) and find_engine(engine)[0] is CommandEngine


def _neighbour(segments: list[Segment], at: int, step: int) -> Segment | None:
    """Only one of the same context counts, since others may be in another batch."""
    if 0 <= at + step < len(segments) and segments[at + step].context == segments[at].context:
        return segments[at + step]
    return None


def _unknown_words(string: str, lacks: Callable[[str], bool]) -> Iterator[Span]:
    """Signs and words with a character that the engine lacks, and so would silently drop."""
    if unknown := "".join(filter(lacks, set(string))):
        letters = re.escape("".join(filter(str.isalnum, unknown)))
        word = rf"(?<![a-zA-Z])[a-zA-Z]*+[{letters}][a-zA-Z{letters}]*+|" if letters else ""
        for match in re.finditer(f"{word}[{re.escape(unknown)}]+", string):
            yield Span(*match.span(), kinds.KEEP)


def _set_target(segment: Segment, result: Restored, refusals: list[str]) -> None:
    target, problems = result
    if problems and (failure := next((p for p in problems if p.code == "untranslated"), None)):
        # All of it stays, since half a translation would pass for a whole one.
        source = segment.source
        segment.target, segment.state = cut(source, 0, len(source.string)), "new"
        what = f"{refusals[0]}; left untranslated" if refusals else failure.what
        segment.problems.append(replace(failure, what=what))
        return
    if len(target.spans) > 1:
        in_order = sorted(target.spans, key=lambda span: original_of(span).start)
        problems += keep_arguments(target, in_order, segment.dialect)
    segment.target, segment.state, segment.masked = target, "draft", None
    segment.problems += problems
