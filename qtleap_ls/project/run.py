"""Bringing all the outputs of one language up to date. None is written until all are ready."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from ..core.block import Pipeline
from ..core.document import Languages, Problem
from ..core.errors import ConfigError
from ..core.files import clear_temporary_files
from ..core.progress import track
from ..formats.documents import PAGES
from ..translate.resuming import begin_run, end_run
from ..translate.settings import with_memory
from .plan import Plan, refuse_inputs
from .shards import (
    Settings,
    TranslatedShard,
    count_requests,
    run_pipeline,
    whole_file,
    with_anchors,
)
from .updates.base import Mode, Outcome, Update
from .updates.corrections import old_corrections
from .updates.output import check_unchanged, check_writable, remove, save
from .updates.planning import plan_updates
from .workers import translate_shards

# Takes a line's number, its problems, and its file if the run has several.
OnProblems = Callable[[int, list[Problem], str], None]


class Run:
    """Making one reads every file, and refuses what cannot be updated, before any engine starts.

    counts: of the segments that are "kept", "reused", "translated" and "flagged".
    notices: what has become of people's work, each with a source file and its line.
    left_out: files that are not translated, copied or removed, with the reason for each.
    """

    def __init__(self, plan: Plan, settings: Settings, mode: Mode = "update") -> None:
        self._plan, self._settings = plan, settings
        for path, count in Counter(task.output.resolve() for task in plan.tasks).items():
            if count > 1:
                raise ConfigError(f"{path} is the output of several sources; give each its own")
        shards = with_anchors([whole_file(task.source, task.format) for task in plan.tasks])
        sources = dict(zip(plan.tasks, shards, strict=True))
        inputs = [task.source for task in sources], settings.scenario
        refuse_inputs((task.output for task in sources if task.format in (*PAGES, "text")), *inputs)
        self._all = plan_updates(sources, plan.folders, Languages(*settings.languages), mode)
        # A catalog may be its own source or gazetteer, since an update keeps what it has.
        at_risk = (u for u in self._all.updates if mode == "overwrite" or not u.is_bilingual)
        refuse_inputs((update.task.output for update in at_risk), *inputs)
        self._shards = {
            update: sources[update.task]._replace(work=work)
            for update in self._all.updates
            if (work := update.work())
        }
        self._for_engine = {u: s for u, s in self._shards.items() if s.work and s.work.missing}
        if self._for_engine and mode != "overwrite":
            corrections = list(old_corrections([*self._all.orphans, *self._all.updates]))
            scenario = with_memory(settings.scenario, corrections=corrections)
            self._settings = settings._replace(scenario=scenario)
        self._outcomes: dict[Update, Outcome] = {}
        self._is_complete = True
        self.counts = sum((update.counts for update in self._all.updates), Counter[str]())
        self.notices: list[tuple[str, int, Problem]] = []
        self.left_out = plan.left_out | dict.fromkeys(self._all.abandoned, "its source is gone")

    def estimate(self) -> Counter[str]:
        """The counts, with the segments that would be "sent", and their "characters"."""
        shards = self._for_engine.values()
        return self.counts + count_requests(shards, self._settings) if shards else self.counts

    def outdated(self) -> list[Path]:
        """The files that a run would write or remove."""
        changed = [
            update.task.output
            for update in self._all.updates
            if update in self._for_engine or self._finish(update).data is not None
        ]
        return [*changed, *self.copied(), *self.removed()]

    def copied(self) -> list[Path]:
        return [path for copies in self._plan.copies for path in copies.outdated]

    def removed(self) -> list[Path]:
        leaving = *self._all.renamed, *(page.task.output for page in self._all.orphans)
        return [p for p in leaving if self._all.found.get(p) and p not in self._all.abandoned]

    def translate(self, jobs: int, scheduler: str | None, on_problems: OnProblems) -> None:
        done = self._from_engine(jobs, scheduler)
        has_several = self._plan.folders or len(self._plan.tasks) > 1
        for update in self._all.updates:
            result = next(done) if update in self._for_engine else None
            outcome, source = self._finish(update, result), update.task.source
            self._is_complete &= not (result and result.untranslated)
            self.notices += [(source, line, notice) for line, notice in update.notices]
            problems = [*outcome.problems, *((line, [one]) for line, one in update.notices)]
            for line, found in sorted(problems, key=lambda entry: entry[0]):
                on_problems(line, found, source if has_several else "")
            self.counts["flagged"] += len(update.notices)
            self.counts["flagged"] += sum(any(p.guess for p in ps) for _, ps in outcome.problems)
        next(done, None)  # an engine may yet fail after its last answer

    def _from_engine(self, jobs: int, scheduler: str | None) -> Iterator[TranslatedShard]:
        if not self._for_engine:
            return
        for update in self._for_engine:
            check_writable(update.task.output)
        if not scheduler:  # a cluster resumes by its shards
            job = self._plan.folders or self._plan.tasks, self._settings.languages
            scenario = begin_run(self._settings.scenario, *map(repr, job))
            self._settings = self._settings._replace(scenario=scenario)
        shards = self._for_engine.values()
        results = translate_shards(shards, self._settings, jobs, scheduler, live=False)
        yield from track(results, "segments translated", lambda done: done.counts["translated"])

    def _finish(self, update: Update, done: TranslatedShard | None = None) -> Outcome:
        if not done and (shard := self._shards.get(update)):  # it needs only to be written
            [done] = run_pipeline(Pipeline([]), [shard], *self._settings[1:])
        self.counts.update(done.counts if done else {})
        outcome = self._outcomes[update] = update.finish(done)
        data = update.found.data if outcome.data is None else outcome.data
        is_same = data == self._all.found[update.task.output] and update.task.output.exists()
        outcome.data = None if is_same else data
        return outcome

    def save(self) -> None:
        """Write what `translate` has made."""
        for path, data in self._all.found.items():
            check_unchanged(path, data)
        for folder in {path.parent for path in (*self._all.found, *self.copied())}:
            clear_temporary_files(folder)
        for update, outcome in self._outcomes.items():
            save(update.task.output, outcome.data, outcome.lock.encode())
        for copies in self._plan.copies:
            copies.save()
        for path in self._all.renamed:
            remove(path, None)
        for page in self._all.orphans:
            path, lock = page.task.output, page.lock_as_orphan()
            if lock.records:
                save(path, None, lock.encode())
            else:
                remove(path, lock.encode() if lock.retired else None)
        if self._is_complete:
            end_run(self._settings.scenario)
