"""Running a stream of tasks on a shell command that is started only once.

Retries join its input while that is open; those that are left at the end get a further start.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from queue import SimpleQueue
from threading import Semaphore
from typing import TypeVar

from ..engines.base import Hypothesis
from ..engines.command import CommandEngine, Events, Process, relay
from ..engines.runs import UnfinishedRun
from .batching import RunningTask, Task
from .resuming import with_saved_answers

T = TypeVar("T")

_READ_AHEAD = 2


def run_streaming(
    tasks: Iterable[Task[T]], engine: CommandEngine, run: UnfinishedRun | None
) -> Iterator[T]:
    """The result of each task, in order, as soon as the command has answered it."""
    events: Events = SimpleQueue()
    may_read = Semaphore(_READ_AHEAD)
    unfinished: deque[RunningTask[T]] = deque()
    unanswered: deque[RunningTask[T]] = deque()  # in the order in which their lines were sent
    answers: list[str] = []

    def start_tasks() -> Iterator[RunningTask[T]]:
        for task in tasks:
            yield RunningTask(with_saved_answers(task, run) if run else task)
            may_read.acquire()

    def send(task: RunningTask[T], then: Callable[[], None] = lambda: None) -> None:
        if task.requests:
            unanswered.append(task)
        process.send([request.line for request in task.requests], then)

    def new_process() -> Process:
        return Process(engine, events, lambda: run.transcript(engine) if run else None)

    relay(start_tasks(), events, "task", "input ended")
    process, input_open = new_process(), True
    try:
        while input_open or unfinished or process.running:
            event, value = process.next_event()
            if event == "task":
                unfinished.append(value)
                send(value, then=may_read.release)
            elif event == "answers":
                answers += value
                while unanswered and len(answers) >= (count := len(unanswered[0].requests)):
                    task = unanswered.popleft()
                    task.answer([[Hypothesis(line)] for line in answers[:count]])
                    del answers[:count]
                    if input_open:
                        send(task)
            elif event == "input ended":
                input_open = False
                process.close_input()
            if not input_open and not process.running:
                process = new_process()
                for task in unfinished:
                    send(task)
                process.close_input()
            while unfinished and not unfinished[0].requests:
                yield unfinished.popleft().result
    finally:
        process.stop()
