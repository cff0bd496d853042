"""The interface between Translate and an engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Self

from msgspec import Struct

from ..core.document import Example, Languages, Segment
from ..core.errors import ConfigError, EngineError
from ..core.files import StrPath
from ..core.masked import Slot

# A stopped run loses one batch of a call: a twentieth of it, within these bounds.
_BATCHES, _SMALLEST_BATCH, _LARGEST_BATCH = 20, 8, 500


class Request(Struct, gc=False):
    """A line to translate, with all that is known of it. One segment may need several.

    `slots` are the line's placeholders. `terms` maps the glossary's terms that the line shows to
    their required wording. `before` and `after` are the segment's neighbours in its context.
    `examples` are a memory's near matches for the segment, if the engine takes them.
    """

    line: str
    slots: list[Slot] = []
    terms: dict[str, str] = {}
    segment: Segment | None = None
    before: Segment | None = None
    after: Segment | None = None
    examples: Sequence[Example] = ()


class Hypothesis(Struct, gc=False):
    """A translation of a request's line. `alignment` pairs the two lines' words, by index."""

    line: str
    score: float | None = None
    alignment: Sequence[tuple[int, int]] = ()


Batch = dict[int, list[Hypothesis]]  # answers, by the index of their request


class Refusal(list[Hypothesis]):
    """No hypotheses, and the reason, which the report gives: `Refusal("it is too long")`."""

    def __init__(self, reason: str) -> None:
        super().__init__()
        self.reason = reason


@dataclass(frozen=True)
class Capabilities:
    """What an engine can do, from which Translate chooses how to ask it.

    style: the placeholders that suit it, unless the user names others.
    keeps_lines: its answers cannot get out of step with the lines, so we do not check for that.
    takes_terms: it obeys `Request.terms`, so a term needs no further requests.
    takes_tags: it reads and writes XML, so it gets `<g1>words</g1>` for each pair of tags.
    by_sentence: it must be fed a sentence at a time.
    slow_to_start: each call costs much, so it gets all of a segment's retries in one.
    lacks: tells whether it would drop a character. Such characters are hidden from it.
    takes_examples: it reads `Request.examples`, so a memory is searched for them.
    """

    style: str = "default"
    keeps_lines: bool = False
    takes_terms: bool = False
    takes_tags: bool = False
    by_sentence: bool = False
    slow_to_start: bool = False
    lacks: Callable[[str], bool] | None = None
    takes_examples: bool = False


class Engine(ABC):
    """Anything that translates. A plain function or a shell command is wrapped into one.

    `signature` names the model and each setting that changes its answers, and holds no secret.
    With one, answers are cached across runs.
    """

    capabilities = Capabilities()
    signature = ""

    @abstractmethod
    def translate(self, requests: list[Request], languages: Languages) -> list[list[Hypothesis]]:
        """The hypotheses for each request, the best first. With none, it stays untranslated."""

    def batches(self, requests: list[Request], languages: Languages) -> Iterator[Batch]:
        """The answers, a few at a time and in any order, so that they can be saved as they come."""
        size = min(max(len(requests) // _BATCHES, _SMALLEST_BATCH), _LARGEST_BATCH)
        size = len(requests) if self.capabilities.slow_to_start else size
        for start in range(0, len(requests), size):
            answers = checked_answers(self, requests[start : start + size], languages)
            yield dict(enumerate(answers, start))

    def request_key(self, request: Request) -> object:
        """All that an answer may depend on, as plain data. A line's number is no part of it."""
        segment, neighbours = request.segment, (request.before, request.after)
        return (
            *(request.line, request.slots, request.terms, tuple(request.examples)),
            segment and (segment.source.string, segment.key, segment.note, segment.dialect),
            segment and segment.plural,
            [one and (one.source.string, one.target and one.target.string) for one in neighbours],
        )

    @classmethod
    def load(cls, name: str, languages: Languages, timeout: float | None) -> Self:
        """The engine for `--engine SCHEME:NAME`. By default, the class is called with NAME.

        A class whose constructor takes nothing is written `--engine SCHEME:`.
        """
        constructor = signature(cls)
        arguments = [name] if name or constructor.parameters else []
        try:
            constructor.bind(*arguments)
        except TypeError as error:
            fix = "give it a constructor that takes the name alone, or override its `load`"
            raise ConfigError(f"{cls.__name__} cannot be made from {name!r}; {fix}") from error
        return cls(*arguments)

    @classmethod
    def files(cls, name: str) -> Iterable[StrPath]:
        """The files and folders that the engine of this NAME reads."""
        return ()


class LineEngine(Engine):
    """An engine that needs only the lines, and can be called with them."""

    @abstractmethod
    def __call__(self, lines: list[str]) -> list[str]:
        """A translation for each line."""

    def translate(self, requests: list[Request], languages: Languages) -> list[list[Hypothesis]]:
        return [[Hypothesis(line)] for line in self([request.line for request in requests])]

    def request_key(self, request: Request) -> object:
        return request.line


def checked_answers(
    engine: Engine, requests: list[Request], languages: Languages
) -> list[list[Hypothesis]]:
    """What the engine answers, or a clear error if that does not fit the requests."""
    answers = engine.translate(list(requests), languages)
    if not isinstance(answers, list) or not all(map(_is_answer, answers)):
        wanted = "a list of Hypothesis objects for each request"
        raise EngineError(f"the engine must return {wanted}, not {answers!r:.80}")
    if len(answers) != len(requests):
        counts = f"{len(answers):,} lines for {len(requests):,}"
        raise EngineError(f"the engine gave {counts}, and must give a line for a line")
    return answers


def _is_answer(answer: object) -> bool:
    return isinstance(answer, list) and all(
        isinstance(one, Hypothesis) and isinstance(one.line, str) for one in answer
    )
