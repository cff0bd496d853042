"""Batching the requests of many segments, each of which may need several in turn.

A task is a generator that yields requests, and is sent their hypotheses. So the same code runs
on a function that answers at once, and on a command that answers late.
"""

from collections.abc import Generator, Iterable
from typing import Any, Generic, TypeVar

from ..core.document import Languages
from ..core.errors import EngineError
from ..engines.base import Engine, Hypothesis, Request, checked_answers
from ..engines.saving import SavingEngine

T = TypeVar("T")

Answers = list[list[Hypothesis]]
Task = Generator[list[Request], Answers, T]


class RunningTask(Generic[T]):
    """A task that has started. While it has `requests`, it has no `result`."""

    __slots__ = ("_task", "requests", "result")
    requests: list[Request]
    result: T

    def __init__(self, task: Task[T]) -> None:
        self._task: Generator[list[Request], Any, T] = task
        self.answer(None)

    def answer(self, answers: Answers | None) -> None:
        try:
            self.requests = self._task.send(answers)
        except StopIteration as stop:
            self.requests, self.result = [], stop.value


def finished(result: T) -> Task[T]:
    """A task that needs no requests."""
    yield from ()
    return result


def gather(tasks: Iterable[Task[T]]) -> Task[list[T]]:
    """Run tasks side by side: their first requests are one batch, their second ones the next."""
    if len(tasks := list(tasks)) == 1:
        return [(yield from tasks[0])]
    waiting = started = list(map(RunningTask, tasks))
    while waiting := [task for task in waiting if task.requests]:
        answers = yield [request for task in waiting for request in task.requests]
        end = 0
        for task in waiting:
            start, end = end, end + len(task.requests)
            task.answer(answers[start:end])
    return [task.result for task in started]


def run_task(task: Task[T], engine: Engine, languages: Languages) -> T:
    """The task's result, after a call to the engine for each batch."""
    running = RunningTask(task)
    while running.requests:
        answers = checked_answers(engine, requests := running.requests, languages)
        try:
            running.answer(answers)
        except EngineError:  # the lines are shifted
            if isinstance(engine, SavingEngine):
                engine.forget(requests, languages)
            raise
    return running.result
