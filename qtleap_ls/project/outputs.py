"""Writing a run's translations. No file takes its name until the whole run has succeeded."""

import shutil
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from io import BufferedIOBase
from itertools import groupby
from operator import attrgetter

from ..core.document import Problem
from ..core.files import atomic_path, open_output
from .plan import Plan
from .shards import TranslatedShard

# Takes a line's number, its problems, and its file if the run has several.
OnProblems = Callable[[int, list[Problem], str], None]


class Outputs(ExitStack):
    """The files of a plan, or else `output`. They appear when the `with` block ends well."""

    def __init__(self, plan: Plan, output: str | None) -> None:
        super().__init__()
        self._plan, self._output = plan, output

    def write(self, shards: Iterable[TranslatedShard], on_problems: OnProblems) -> None:
        for path, of_one_file in groupby(shards, attrgetter("path")):
            with self._open(path) as out:
                for shard in of_one_file:
                    for line, problems in shard.problems:
                        on_problems(line, problems, path if self._plan.destinations else "")
                    out.write(shard.data)
                    out.flush()

    def _open(self, path: str) -> AbstractContextManager[BufferedIOBase]:
        if not (destination := self._plan.destinations.get(path)):
            return nullcontext(self.enter_context(open_output(self._output)))
        destination.parent.mkdir(parents=True, exist_ok=True)
        return open_output(self.enter_context(atomic_path(destination)))


def copy_other_files(plan: Plan) -> None:
    """Give a translated manual its pictures and the like."""
    for path, destination in plan.others.items():
        # One that is there may have been localised by hand, as screenshots are.
        if plan.is_manual and not destination.exists():
            destination.parent.mkdir(parents=True, exist_ok=True)
            with atomic_path(destination) as temporary:
                shutil.copyfile(path, temporary)
