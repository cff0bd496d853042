import json
import os
import sys
import time
from pathlib import Path
from subprocess import PIPE, Popen

import pytest

HERE = str(Path(__file__).parent)
DRIVER = """
import json, sys
from qtleap_ls.runner.job import Job
from qtleap_ls.runner.shards import map_shards

config, options = json.loads(sys.argv[1])
job = Job("sample_jobs:shout", config, tuple[int, str])
lines = open(0, closefd=False)
try:
    for _, text in map_shards(job, enumerate(lines), **options):
        print(text, end="", flush=True)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.fixture(autouse=True)
def own_folder(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(HERE)
    monkeypatch.setenv("QTLEAP_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log").mkdir()


@pytest.fixture
def driver():
    """Start a program that maps `shout` over its standard input, a line a shard."""
    started = []

    def start(config, **options):
        command = [sys.executable, "-c", DRIVER, json.dumps([config, options])]
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "text": True, "bufsize": 1}
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        started.append(Popen(command, env=env, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture(scope="session")
def until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return value

    return wait
