import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from qtleap_ls import Scenario
from qtleap_ls.project.plan import Plan
from qtleap_ls.project.run import Run
from qtleap_ls.project.shards import Settings
from qtleap_ls.translate.settings import configure


class Files:
    """The test's folder, as a mapping from names to texts."""

    def __getitem__(self, name):
        return Path(name).read_bytes().decode()

    def __setitem__(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())

    def edit(self, name, *old_and_new):
        text = self[name]
        for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
            assert old in text, text
            text = text.replace(old, new, 1)
        self[name] = text

    def all(self):
        return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Files()


def shout(line):
    return re.sub(r"\b(?!xxx)\w+", lambda word: word[0].upper(), line)


@pytest.fixture
def update(files):
    """Translate in this process, with an engine that writes capitals. Tell what it was sent."""

    def run_update(source="en", output="de", mode="update", engine=shout, whole_engine=None):
        sent, problems = [], []

        def recording(lines):
            sent.extend(lines)
            return list(map(engine, lines))

        scenario = configure(Scenario.load(), engine=whole_engine or recording)
        (plan := Plan()).add(source, output, None)
        run = Run(plan, Settings(scenario, ("en", "de")), mode)
        run.translate(1, None, lambda line, found, file: problems.extend(found))
        run.save()
        told = [(problem.code, problem.span) for problem in problems]
        return SimpleNamespace(sent=sent, told=told, counts=run.counts, left_out=run.left_out)

    return run_update
