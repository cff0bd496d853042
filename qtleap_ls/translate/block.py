"""The block that owns the engine: it masks, translates, restores, and retries what was damaged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import Lock

from ..core.block import Block
from ..core.document import Document, Segment
from ..core.errors import ConfigError, EngineError
from ..engines.command import run_command
from ..masking.arguments import keep_arguments
from ..masking.pieces import blanked, first_of
from ..masking.render import unsafe_characters, with_hazards
from ..masking.styles import find_style
from .batching import Dialogue, ask, converse, settled, together
from .split import translate_text
from .strategies import Brief, masked

Engine = Callable[[list[str]], Sequence[str]]

_PART = 1000  # segments


class Translate(Block):
    """Give each segment its `target`, with every span of the source in it once.

    engine: a shell command, `hf:MODEL`, `openai:MODEL`, or a function from a list of strings to
        a list of strings. By default, Helsinki-NLP's opus-mt model for the pair.
    style: the placeholders' style, by name or template; by default `compact` for an `hf:` model.
    sentences: feed the engine a sentence at a time, as `hf:` models always are.
    retry: let the engine have second tries, whole phrases, and text without tags.
        If false, each line goes to it once, just as in the pipe.
    timeout: the seconds for which a command or a server may stay silent.
    """

    provides = ("translation",)

    def __init__(
        self,
        engine: str | Engine | None = None,
        style: str | None = None,
        sentences: bool = False,
        retry: bool = True,
        timeout: float | None = None,
    ) -> None:
        if not (engine is None or callable(engine) or (isinstance(engine, str) and engine.strip())):
            raise ConfigError(f"the engine must be a command, a model or a function: {engine!r}")
        if timeout is not None and not 0 < timeout < 1e6:
            raise ConfigError(f"the timeout must be between 0 and a million seconds: {timeout}")
        self.engine, self.style = engine, find_style(style) if style else None
        self.sentences, self.retry, self.timeout = sentences, retry, timeout
        self._command = str(engine) if is_command(engine) else ""
        self._models: dict[tuple[str, str], Engine] = {}
        self._loading = Lock()

    def process(self, doc: Document) -> Document:
        if self._command:
            [doc] = self.stream([doc])
        else:
            converse(self._dialogue(doc, doc.segments), checked(self.bare_engine(doc)))
        return doc

    def stream(self, docs: Iterable[Document]) -> Iterator[Document]:
        if not self._command:
            return super().stream(docs)
        return filter(None, run_command(self._command, self._in_parts(docs), self.timeout))

    def bare_engine(self, doc: Document) -> Engine:
        """The engine alone, as a function, for the document's languages."""
        if self._command:
            return self._run_command
        if callable(self.engine):
            return self.engine
        if not doc.target_language:
            raise ConfigError("a model needs to be told the target language; give it with -t")
        pair = doc.source_language, doc.target_language
        with self._loading:
            if pair not in self._models:
                self._models[pair] = load_model(self.engine or "", *pair, self.timeout)
        return self._models[pair]

    def _in_parts(self, docs: Iterable[Document]) -> Iterator[Dialogue[Document | None]]:
        """Work under way takes much memory, so a command is fed a large document bit by bit."""
        for doc in docs:
            for start in range(0, len(doc.segments) or 1, _PART):
                yield self._dialogue(doc, doc.segments[start : start + _PART])
            yield settled(doc)

    def _dialogue(self, doc: Document, segments: list[Segment]) -> Dialogue[None]:
        if not doc.target_language:
            raise ConfigError("the document has no target language to translate into")
        engine = self.bare_engine(doc)
        unknown_spans = getattr(engine, "unknown_spans", None) if self.retry else None
        keeps_lines = getattr(engine, "keeps_lines", False)
        style = self.style or find_style(getattr(engine, "placeholder_style", "default"))
        settings = style, doc.source_language, doc.target_language, self.sentences
        translate = translate_text if self.retry else masked
        dialogues = []
        for segment in segments:
            brief = Brief(*settings, bool(self._command))
            source, given = segment.source, segment.source.spans
            source.spans = with_hazards(source, style)
            if unknown_spans:
                source.add_spans(unknown_spans(blanked(source, " ")))
            brief.clean = source if source.spans is given else None
            brief.line = 0 if keeps_lines else segment.number or 1
            brief.unsafe = unsafe_characters(segment)
            dialogues.append(translate(source, brief))
        results = yield from together(dialogues)
        for segment, (target, problems) in zip(segments, results, strict=True):
            if len(target.spans) > 1:
                in_order = sorted(target.spans, key=lambda span: first_of(span).start)
                problems += keep_arguments(target, in_order, segment.dialect)
            segment.target, segment.masked = target, None
            segment.problems += problems

    def _run_command(self, lines: list[str]) -> list[str]:
        [answers] = run_command(self._command, [ask(lines)], self.timeout)
        return answers


def is_command(engine: object) -> bool:
    return isinstance(engine, str) and not engine.startswith(("hf:", "openai:"))


def checked(engine: Engine) -> Engine:
    """The engine, failing clearly if it does not give a string for a string."""

    def call(lines: list[str]) -> list[str]:
        returned = engine(list(lines))
        answers = list(returned) if isinstance(returned, Iterable) else [returned]
        if isinstance(returned, str) or not all(isinstance(line, str) for line in answers):
            raise EngineError(f"the engine must return a list of strings, not {returned!r:.80}")
        if len(answers) != len(lines):
            counts = f"{len(answers):,} lines for {len(lines):,}"
            raise EngineError(f"the engine gave {counts}, and must give a line for a line")
        return answers

    return call


def load_model(name: str, source: str, target: str, timeout: float | None = None) -> Engine:
    """The engine for `hf:MODEL` or `openai:MODEL`, or with no name the default for the pair."""
    scheme, _, model = name.partition(":")
    if name and not model:
        raise ConfigError(f"the engine {name} names no model; write {scheme}:MODEL")
    if scheme == "openai":
        from ..engines.openai import OpenAIEngine

        return OpenAIEngine(model, source, target, timeout)
    from ..engines.hf import NeuralEngine, default_model

    return NeuralEngine(model or default_model(source, target), source, target)
