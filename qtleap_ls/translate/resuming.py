"""Resuming with an engine that has no signature: its answers are kept until the run ends well."""

import os
from typing import TypeVar

from ..core.errors import EngineError
from ..core.scenario import Scenario
from ..engines.command import CommandEngine
from ..engines.names import find_engine
from ..engines.runs import UnfinishedRun
from ..engines.saving import is_usable
from ..engines.store import digest, is_enabled, warning_on_failure
from .batching import RunningTask, Task

T = TypeVar("T")


def begin_run(scenario: Scenario, *job: object) -> Scenario:
    """The scenario for a run of many calls or workers. Without this, each call is a run.

    `job` tells the run from others, as its files and languages do.
    """
    options = scenario.split("Translate")[1].options
    if not isinstance(engine := options.get("engine"), str):
        return scenario
    name = run_name(engine, *job)
    if options.get("cache", True) and (run := open_run(name)):
        is_command = find_engine(engine)[0] is CommandEngine
        run.resume(CommandEngine(engine, options.get("timeout")) if is_command else None)
    return scenario.configure("Translate", run=name)


def end_run(scenario: Scenario) -> None:
    """Drop the run's answers, once all of its output is written and nothing is untranslated."""
    if (name := scenario.split("Translate")[1].options.get("run")) and (run := open_run(name)):
        run.drop()


def run_name(engine: str, *job: object) -> str:
    return digest(engine, os.getcwd(), *job).hex()


def open_run(name: str) -> UnfinishedRun | None:
    with warning_on_failure():
        return UnfinishedRun(name) if is_enabled() else None
    return None


def with_saved_answers(task: Task[T], run: UnfinishedRun) -> Task[T]:
    """The same task, which asks a command only for what no earlier attempt got."""
    running = RunningTask(task)
    while running.requests:
        requests = running.requests
        saved = zip(run.find([request.line for request in requests]), requests, strict=True)
        answers = [answer if answer and is_usable(answer, one) else [] for answer, one in saved]
        if missing := [one for one, answer in zip(requests, answers, strict=True) if not answer]:
            new = iter((yield missing))
            answers = [answer or next(new) for answer in answers]
        try:
            running.answer(answers)
        except EngineError:  # the lines are shifted, and we cannot tell since when
            run.drop()
            raise
    return running.result
