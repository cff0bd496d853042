import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from threading import Event

import pytest

from qtleap_ls import ConfigError, InputError, QtleapError, Scenario
from qtleap_ls.core.scenario import Step
from qtleap_ls.runner.job import Job
from qtleap_ls.runner.rounds import Rounds
from qtleap_ls.runner.shards import map_shards

SHARDS = [(n, f"line {n}") for n in range(30)]
SHOUTED = [(n, f"LINE {n}") for n in range(30)]


def shout(**config):
    files = [config["suffix_file"]] if "suffix_file" in config else []
    return Job("sample_jobs:shout", config, tuple[int, str], files=files)


def worked():
    """The shard, process and build of all work since the last call."""
    files = list(Path("log").iterdir())
    for file in files:
        file.unlink()
    return [file.name.split("-") for file in files]


def running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_come_in_order_and_each_worker_builds_once(jobs):
    assert list(map_shards(shout(record="log", seconds=0.01), SHARDS, jobs)) == SHOUTED
    builds = {(pid, built) for _, pid, built in worked()}
    assert len(builds) == len(dict(builds)) == jobs
    assert (str(os.getpid()) in dict(builds)) == (jobs == 1)


def test_workers_build_a_scenario():
    scenario = Scenario("mine", (Step("sample_jobs:Reverse", {}),))
    job = Job("sample_jobs:run_scenario", {"scenario": scenario}, list[str])
    assert list(map_shards(job, [(1, "ab\ncd\n"), (3, "ef\n")], 2)) == [["ba", "dc"], ["fe"]]


def test_live_objects_never_go_to_workers():
    scenario = Scenario("mine", (Step("Translate", {"engine": str.upper}),))
    with pytest.raises(ConfigError, match="cannot go to a worker"):
        next(map_shards(Job("sample_jobs:run_scenario", {"scenario": scenario}, str), SHARDS, 2))


def test_endless_input_is_read_only_a_little_ahead():
    numbers = count()
    with closing(map_shards(shout(), ((n, "a") for n in numbers), 2)) as results:
        assert list(islice(results, 3)) == [(0, "A"), (1, "A"), (2, "A")]
        time.sleep(0.2)
        assert next(numbers) <= 12


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_open_pipe_gets_an_answer_for_each_line(driver, jobs):
    process = driver({}, jobs=jobs)
    for word in ("one\n", "two\n", "three\n"):
        process.stdin.write(word)
        assert process.stdout.readline() == word.upper()
    assert process.communicate() == ("", "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_comes_back_as_it_is_after_the_results_before_it(jobs):
    results = map_shards(shout(), [(1, "a"), (2, "fail"), (3, "c")], jobs)
    assert next(results) == (1, "A")
    with pytest.raises(InputError) as caught:
        next(results)
    assert str(caught.value) == "corpus.txt, line 2: no good"


def test_errors_of_the_reader_and_the_factory_come_back():
    def broken():
        yield 1, "a"
        raise InputError("cut short")

    results = map_shards(shout(), broken(), 2)
    assert next(results) == (1, "A")
    with pytest.raises(InputError, match="cut short"):
        next(results)
    with pytest.raises(FileNotFoundError):
        list(map_shards(shout(suffix_file="absent"), SHARDS, 2))
    with pytest.raises(ConfigError, match="cannot load the job sample_jobs:nothing"):
        list(map_shards(Job("sample_jobs:nothing", {}, str), SHARDS, 2))


def test_a_worker_that_dies_fails_the_run():
    with pytest.raises(QtleapError, match="a worker was killed by signal 9"):
        list(map_shards(shout(), [*SHARDS, (30, "die"), *SHARDS], 2))


def test_what_a_job_prints_is_not_a_result(capfd):
    assert list(map_shards(shout(), [(1, "print")], 2)) == [(1, "PRINT")]
    assert capfd.readouterr() == ("", "chatter\n")


def test_ctrl_c_leaves_no_child(driver, until):
    process = driver({}, jobs=2)
    process.stdin.write("hang\n")
    pids = until(lambda: Path("pids").exists() and Path("pids").read_text().split())
    assert all(map(running, pids))
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait() == 130
    assert process.stderr.read() == ""
    until(lambda: not any(map(running, pids)))


def test_workers_end_when_the_driver_is_killed(driver, until):
    process = driver({"record": "log"}, jobs=2)
    process.stdin.write("a\n")
    process.stdout.readline()
    process.kill()
    [(_, pid, _)] = worked()
    until(lambda: not running(pid))


def stop_after(job, number):
    with closing(map_shards(job, SHARDS, resume=True)) as results:
        list(islice(results, number))
    worked()


def test_a_stopped_run_resumes_and_then_cleans_up():
    job = shout(record="log")
    stop_after(job, 20)
    damaged = next(Path("cache/shards").iterdir())
    damaged.write_bytes(damaged.read_bytes()[:-1])
    assert list(map_shards(job, SHARDS, 2, resume=True)) == SHOUTED
    assert len(worked()) == 11
    assert not list(Path("cache/shards").iterdir())


def test_a_changed_file_or_shard_starts_again():
    job = shout(record="log", suffix_file="suffix")
    Path("suffix").write_text("!")
    stop_after(job, 20)
    Path("suffix").write_text("?")
    assert list(map_shards(job, SHARDS, resume=True)) == [(n, f"{s}?") for n, s in SHOUTED]
    stop_after(job, 20)
    assert next(map_shards(job, [(0, "other")], resume=True)) == (0, "OTHER?")


LATE = Job("sample_jobs:shout_late", {"record": "log"}, tuple[int, str], streams=True)


def shares():
    return sorted(int(size) for _, _, size in worked())


def test_workers_get_equal_shares_of_what_is_at_hand():
    assert list(map_shards(LATE, SHARDS, 2, rounds=Rounds(lambda _: 1000))) == SHOUTED
    assert shares() == [15, 15]
    assert (
        list(map_shards(LATE, SHARDS, 2, rounds=Rounds(lambda s: 1000 if s[0] else 10**6)))
        == SHOUTED
    )
    assert shares() == [1, 29]


def test_shares_are_bounded_and_so_is_reading_ahead():
    numbers = count()
    endless = map_shards(LATE, ((n, "a") for n in numbers), 2, rounds=Rounds(lambda _: 10**6))
    with closing(endless) as results:
        assert list(islice(results, 3)) == [(0, "A"), (1, "A"), (2, "A")]
        time.sleep(0.2)
        assert next(numbers) <= 2 * 8 + 65
    assert set(shares()) == {4}


def test_a_round_does_not_wait_for_input_that_pauses():
    answered = Event()

    def shards():
        yield 1, "a"
        assert answered.wait(60)
        yield 2, "b"
        raise InputError("cut short")

    results = map_shards(LATE, shards(), 2, rounds=Rounds(len))
    assert next(results) == (1, "A")
    answered.set()
    assert next(results) == (2, "B")
    with pytest.raises(InputError, match="cut short"):
        next(results)


@pytest.mark.parametrize("resume", [False, True])
def test_an_error_after_the_last_result_fails_the_run_and_stores_nothing(resume):
    with pytest.raises(InputError, match="too late"):
        list(map_shards(LATE, [(0, "fail"), *SHARDS], 2, resume=resume, rounds=Rounds(len)))
    assert not list(Path("cache").glob("shards/*[0-9a-f]"))


def test_a_file_that_is_slow_to_read_still_fills_its_round():
    def shards():
        yield from SHARDS[:4]
        time.sleep(0.3)
        yield from SHARDS[4:]

    assert list(map_shards(LATE, shards(), 2, rounds=Rounds(len, live=False))) == SHOUTED
    assert shares() == [15, 15]


def test_a_run_in_rounds_resumes_with_the_same_shares_on_fewer_workers():
    options = {"resume": True, "rounds": Rounds(lambda _: 60_000, live=False)}
    assert list(map_shards(LATE, SHARDS, 2, **options)) == SHOUTED
    assert shares() == [1, 1, 4, 4, 10, 10]
    with closing(map_shards(LATE, SHARDS, 2, **options)) as results:
        list(islice(results, 5))
    worked()
    assert list(map_shards(LATE, SHARDS, 1, **options)) == SHOUTED
    assert shares() == [10, 10]
    assert not list(Path("cache/shards").iterdir())


def test_one_job_imports_no_machinery():
    program = (
        "import sys; from qtleap_ls.runner.shards import *; from qtleap_ls.runner.job import Job;"
        "list(map_shards(Job('builtins:dict', {}, str), []));"
        "print({'subprocess', 'concurrent', 'distributed'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
