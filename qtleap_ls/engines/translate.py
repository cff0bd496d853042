"""The block that owns the engine: it masks, translates, restores, and retries what was damaged."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from threading import Lock

from ..core.block import Block
from ..core.document import Document, Segment
from ..core.errors import ConfigError, EngineError
from ..masking.arguments import keep_arguments
from ..masking.pieces import blanked, first_of
from ..masking.render import unsafe_characters, with_hazards
from ..masking.styles import find_style
from .asking import Brief, masked
from .command import run_command
from .dialogue import Dialogue, ask, converse, together
from .phrases import translate_text

Engine = Callable[[list[str]], Sequence[str]]


class Translate(Block):
    """Give each segment its `target`, with every span of the source in it once.

    engine: a shell command, `hf:MODEL`, `openai:MODEL`, or a function from a list of strings to
        a list of strings. By default, Helsinki-NLP's opus-mt model for the pair.
    style: the placeholders' style, by name or template.
    sentences: feed the engine a sentence at a time, as `hf:` models always are.
    retry: let the engine have second tries, whole phrases, and text without tags.
        If false, each line goes to it once, just as in the pipe.
    timeout: the seconds for which a command or a server may stay silent.
    """

    provides = ("translation",)

    def __init__(
        self,
        engine: str | Engine | None = None,
        style: str = "default",
        sentences: bool = False,
        retry: bool = True,
        timeout: float | None = None,
    ) -> None:
        if not (engine is None or callable(engine) or (isinstance(engine, str) and engine.strip())):
            raise ConfigError(f"the engine must be a command, a model or a function: {engine!r}")
        if timeout is not None and not 0 < timeout < 1e6:
            raise ConfigError(f"the timeout must be between 0 and a million seconds: {timeout}")
        self.engine, self.style = engine, find_style(style)
        self.sentences, self.retry, self.timeout = sentences, retry, timeout
        self._command = str(engine) if is_command(engine) else ""
        self._models: dict[tuple[str, str], Engine] = {}
        self._loading = Lock()

    def process(self, doc: Document) -> Document:
        [translated] = self.stream([doc])
        return translated

    def stream(self, docs: Iterable[Document]) -> Iterator[Document]:
        if self._command:
            return run_command(self._command, map(self._dialogue, docs), self.timeout)
        return (converse(self._dialogue(doc), checked(self.bare_engine(doc))) for doc in docs)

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

    def _dialogue(self, doc: Document) -> Dialogue[Document]:
        if not doc.target_language:
            raise ConfigError("the document has no target language to translate into")
        engine = self.bare_engine(doc)
        yield from together([self._translate(segment, doc, engine) for segment in doc.segments])
        return doc

    def _translate(self, segment: Segment, doc: Document, engine: object) -> Dialogue[None]:
        source = segment.source
        source.spans = with_hazards(source, self.style)
        if self.retry and (unknown := getattr(engine, "unknown_spans", None)):
            source.add_spans(unknown(blanked(source, " ")))
        brief = Brief(
            self.style,
            doc.source_language,
            doc.target_language,
            by_sentence=self.sentences,
            streamed=bool(self._command),
            line=0 if getattr(engine, "keeps_lines", False) else segment.number or 1,
            unsafe=unsafe_characters(segment),
        )
        target, problems = yield from (
            translate_text(source, brief) if self.retry else masked(source, brief)
        )
        if len(target.spans) > 1:
            in_order = sorted(target.spans, key=lambda span: first_of(span).start)
            problems += keep_arguments(target, in_order, segment.dialect)
        segment.target = target
        segment.problems += problems
        segment.masked = None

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
        from .openai import OpenAIEngine

        return OpenAIEngine(model, source, target, timeout)
    from .hf import NeuralEngine, default_model

    return NeuralEngine(model or default_model(source, target), source, target)
