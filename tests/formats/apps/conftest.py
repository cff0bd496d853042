import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from qtleap_ls import Languages, Scenario
from qtleap_ls.project.plan import Plan
from qtleap_ls.project.run import Run
from qtleap_ls.project.shards import Settings
from qtleap_ls.translate.settings import configure


def shout(line):
    return re.sub(r"\b(?!xxx)\w+", lambda word: word[0].upper(), line)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write_file(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write_file


@pytest.fixture
def update(write):
    """Translate in this process, by default into capitals. Tell what the engine was sent."""

    def run_update(source, output, target="de", engine=shout, mode="update", **options):
        sent, problems = [], []

        def recording(lines):
            sent.extend(lines)
            return list(map(engine, lines))

        scenario = configure(Scenario.load(), engine=recording, **options)
        (plan := Plan(Languages("en", target))).add(source, output, None)
        run = Run(plan, Settings(scenario, ("en", target)), mode)
        run.translate(1, None, lambda line, found, file: problems.extend(found))
        run.save()
        data = Path(output).read_bytes() if Path(output).is_file() else b""
        told = [(problem.code, problem.span) for problem in problems]
        text = data.decode(errors="replace")
        return SimpleNamespace(sent=sent, told=told, data=data, text=text, left_out=run.left_out)

    return run_update


@pytest.fixture
def translate(write, update):
    """Translate a text as a file of this name, into a new file."""

    def translate_text(name, text, target="de", **options):
        output = f"out{len(list(Path().iterdir()))}{Path(name).suffix}"
        return update(write(name, text), output, target, **options)

    return translate_text
