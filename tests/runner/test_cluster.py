"""A real scheduler and real workers, on 127.0.0.1."""

import json
import os
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

from qtleap_ls import ConfigError, InputError, QtleapError
from qtleap_ls.runner.job import Job
from qtleap_ls.runner.shards import map_shards

LINES = "".join(f"line {n}\n" for n in range(60))


@pytest.fixture(scope="module")
def cluster(need, until, tmp_path_factory):
    need(find_spec("distributed"), "Dask")
    folder = tmp_path_factory.mktemp("cluster")
    started, workers = [], []
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path]),
        "DASK_TEMPORARY_DIRECTORY": str(folder),
    }

    def dask(program, *options):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *local, *options]
        with open(folder / f"{len(started)}.log", "w") as log:
            started.append(subprocess.Popen(command, cwd=folder, env=environment, stderr=log))
        return started[-1]

    def two_workers():
        from distributed import Client

        workers[:] = [worker for worker in workers if worker.poll() is None]
        while len(workers) < 2:
            workers.append(dask("worker", address, "--no-nanny", "--nthreads", "1"))
        with Client(address, set_as_default=False) as client:
            until(lambda: len(client.nthreads()) == 2)
        return workers

    try:
        file = folder / "scheduler.json"
        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", str(file))
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        yield SimpleNamespace(address=address, scheduler=scheduler, two_workers=two_workers)
    finally:
        for process in started:
            process.kill()
            process.wait()


def shout(**config):
    files = [config["suffix_file"]] if "suffix_file" in config else []
    return Job("sample_jobs:shout", config, tuple[int, str], files=files)


def log():
    return [tuple(map(int, file.name.split("-")[:2])) for file in Path("log").iterdir()]


def test_a_killed_worker_and_a_killed_driver_change_nothing(cluster, driver, until):
    workers = cluster.two_workers()
    config = {"record": str(Path("log").resolve()), "seconds": 0.05}
    first = driver(config, scheduler=cluster.address)
    first.stdin.write(LINES)
    until(lambda: {pid for _, pid in log()} == {worker.pid for worker in workers})
    workers[0].kill()
    workers[0].wait()
    head = "".join(first.stdout.readline() for _ in range(30))
    first.kill()
    first.wait()
    assert LINES.upper().startswith(head) and head.count("\n") == 30

    for file in Path("log").iterdir():
        file.unlink()
    second = driver(config, scheduler=cluster.address)
    assert second.communicate(LINES) == (LINES.upper(), "")
    assert min(number for number, _ in log()) >= 30
    assert not [file for file in Path("cache/shards").iterdir() if file.name[0] != "."]


def test_relative_paths_are_the_drivers_and_a_changed_file_is_read_again(cluster):
    cluster.two_workers()
    for suffix in "!?":
        Path("suffix").write_text(suffix)
        results = map_shards(shout(suffix_file="suffix"), [(1, "a")], scheduler=cluster.address)
        with closing(results):
            assert next(results) == (1, f"A{suffix}")


def test_a_worker_that_sees_another_file_is_refused(cluster):
    def shards():
        Path("suffix").write_text("changed")
        yield 1, "a"

    cluster.two_workers()
    Path("suffix").write_text("signed")
    with pytest.raises(ConfigError, match="suffix is missing or different on a worker"):
        list(map_shards(shout(suffix_file="suffix"), shards(), scheduler=cluster.address))


def test_an_error_comes_back_as_it_is(cluster):
    cluster.two_workers()
    with pytest.raises(InputError) as caught:
        list(map_shards(shout(), [(1, "a"), (2, "fail")], scheduler=cluster.address))
    assert str(caught.value) == "corpus.txt, line 2: no good"


def test_a_wrong_address_is_one_line(need):
    need(find_spec("distributed"), "Dask")
    with pytest.raises(QtleapError, match=r"no Dask scheduler answers at 127\.0\.0\.1:port"):
        list(map_shards(shout(), [(1, "a")], scheduler="127.0.0.1:port"))


def test_factor_survives_a_killed_worker_and_a_killed_driver(cluster, run, until):
    lines = [f"Line {n} links to http://example.org/{n}, doesn't it?\n" for n in range(9_000)]
    Path("corpus.en").write_text("".join(lines))
    factor = "qtleap factor -s en -t de --factors form,lower --mask"
    expected = run(f"{factor} corpus.en").out
    workers = cluster.two_workers()
    command = [*factor.split(), "--scheduler", cluster.address, "corpus.en"]
    # Nothing reads the pipe, so the driver stalls midway with its first shard stored.
    with subprocess.Popen(command, stdout=subprocess.PIPE) as first:
        until(lambda: list(Path("cache/shards").glob("[0-9a-f]*")))
        workers[0].kill()
        workers[0].wait()
        head = first.stdout.read(len(expected) // 2).decode()
        first.kill()
    assert head == expected[: len(expected) // 2]
    assert len(list(Path("cache/shards").glob("[0-9a-f]*"))) >= 3
    assert run(" ".join(command)).out == expected
    assert not list(Path("cache/shards").glob("[0-9a-f]*"))


def test_translate_finds_its_file_and_its_engine_in_the_drivers_folder(cluster, run):
    cluster.two_workers()
    Path("guide.md").write_text("# Hello\n")
    Path("shout.py").write_text("print(input().upper())")
    options = f"--engine '{sys.executable} -m shout' --scheduler {cluster.address}"
    assert run(f"qtleap translate -s en -t de {options} guide.md").out == "# HELLO\n"


def test_a_lost_scheduler_is_one_line(cluster):
    """This ends the cluster, so it comes last."""

    def shards():
        yield 1, "a"
        cluster.scheduler.kill()
        cluster.scheduler.wait()
        yield 2, "b"

    with pytest.raises(QtleapError, match="the scheduler was lost"):
        list(map_shards(shout(), shards(), scheduler=cluster.address))
