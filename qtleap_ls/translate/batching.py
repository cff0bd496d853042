"""Work that needs an engine, written as a generator: it yields lines, and is sent their answers.

So the same logic runs on a function that answers at once, and on a command that answers late.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")

Dialogue = Generator[list[str], list[str], T]


class Exchange(Generic[T]):
    """A dialogue under way. While it has `questions`, it has no `result`."""

    __slots__ = ("_dialogue", "questions", "result")
    questions: list[str]
    result: T

    def __init__(self, dialogue: Dialogue[T]) -> None:
        self._dialogue: Generator[list[str], Any, T] = dialogue
        self.answer(None)

    def answer(self, answers: list[str] | None) -> None:
        try:
            self.questions = self._dialogue.send(answers)
        except StopIteration as stop:
            self.questions, self.result = [], stop.value


def ask(lines: list[str]) -> Dialogue[list[str]]:
    return (yield lines) if lines else []


def settled(result: T) -> Dialogue[T]:
    """A dialogue with nothing to ask."""
    yield from ()
    return result


def together(dialogues: Iterable[Dialogue[T]]) -> Dialogue[list[T]]:
    """Run dialogues side by side, so that each round's lines go to the engine as one batch."""
    if len(dialogues := list(dialogues)) == 1:
        return [(yield from dialogues[0])]
    waiting = exchanges = list(map(Exchange, dialogues))
    while waiting := [exchange for exchange in waiting if exchange.questions]:
        answers = yield [line for exchange in waiting for line in exchange.questions]
        end = 0
        for exchange in waiting:
            start, end = end, end + len(exchange.questions)
            exchange.answer(answers[start:end])
    return [exchange.result for exchange in exchanges]


def alongside(dialogue: Dialogue[T], lines: list[str]) -> Dialogue[tuple[T, list[str]]]:
    """A dialogue's result, and the answers to more lines, which join its first round."""
    exchange = Exchange(dialogue)
    count = len(exchange.questions)
    answers = yield from ask(exchange.questions + lines)
    if count:
        exchange.answer(answers[:count])
    while exchange.questions:
        exchange.answer((yield exchange.questions))
    return exchange.result, answers[count:]


def converse(dialogue: Dialogue[T], engine: Callable[[list[str]], Sequence[str]]) -> T:
    exchange = Exchange(dialogue)
    while exchange.questions:
        exchange.answer(list(engine(exchange.questions)))
    return exchange.result
