"""Answers are saved as they come: a stopped run resumes, and a model is not asked twice."""

import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from qtleap_ls import (
    Capabilities,
    ConfigError,
    Document,
    Engine,
    EngineError,
    Hypothesis,
    Refusal,
    Segment,
    Text,
    Translate,
    Translator,
)
from qtleap_ls.engines.command import CommandEngine
from qtleap_ls.engines.runs import UnfinishedRun

# It notes each line, and misbehaves as the file `fault` says, at the line that has the word STOP.
SCRIPT = """
import os, random, signal, sys, time

fault = open("fault").read().split() if os.path.exists("fault") else []
model = os.environ.get("MODEL", "")
for line in sys.stdin:
    with open("asked", "a") as log:
        log.write(line)
    if "SKIP" in line and "drop" in fault:
        continue
    if "SKIP" in line and "add" in fault:
        print("Loading the model")
    if "STOP" in line and "blank" in fault:
        print(flush=True)
        continue
    if "STOP" in line and "kill" in fault:
        time.sleep(0.5)
        os.kill(int(open("pid").read()), signal.SIGKILL)
    if "STOP" in line and fault:
        print("Out of quota\\n" * ("say" in fault) + "HALF OF" * ("cut" in fault), end="")
        sys.exit(3)
    ending = random.choice("!?") * random.randint(1, 5) if model == "sampling" else model
    print(line.rstrip().upper() + ending, flush=True)
"""
WORDS = ["apple", "river", "stone", "cloud", "music", "paper", "tiger", "glass", "night", "bread"]
LINES = [f"The {one} likes the {other} best" for one in WORDS for other in WORDS]
LINES[20] += " SKIP"
LINES[90] += " STOP"
EXPECTED = "".join(f"{line.upper()}\n" for line in LINES)
TRANSLATE = "qtleap translate -s en -t de --engine 'python engine.py'"


@pytest.fixture
def attempt(run, tmp_path, monkeypatch):
    """Run a command with a fault in the engine, and give the lines that the engine was asked."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "engine.py").write_text(SCRIPT)
    (tmp_path / "in.txt").write_text("".join(f"{line}\n" for line in LINES))

    def attempt(fault="", command=f"{TRANSLATE} in.txt -o out"):
        (tmp_path / "fault").write_text(fault)
        (tmp_path / "asked").write_text("")
        status = 137 if "kill" in fault else 1 if fault else 0
        run(f"(echo $BASHPID > pid; exec {command}); exit $?", status=status)
        return (tmp_path / "asked").read_text().splitlines()

    return attempt


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("fault", "arguments"),
    [
        ("kill", "in.txt"),
        ("kill", "in.txt -j 2"),
        ("fail", "< in.txt"),
        ("cut", "in.txt"),
    ],
)
def test_a_stopped_run_resumes_and_then_leaves_nothing(
    attempt, tmp_path, answers, fault, arguments
):
    command = f"{TRANSLATE} -o out {arguments}"
    attempt(fault, command)
    for path in answers.rglob("*"):
        assert path.parent.stat().st_mode & 0o077 == 0 or path.stat().st_mode & 0o077 == 0
    assert attempt("", command) == LINES[89:]  # with one line to check that they are in step
    assert (tmp_path / "out").read_text() == EXPECTED
    assert files_in(answers) == []


def test_a_run_resumes_after_several_failures_and_another_job_between(attempt, tmp_path):
    attempt("fail")
    assert len(attempt("fail")) == 2
    assert attempt("", f"{TRANSLATE} <<< '{LINES[0]}'") == LINES[:1]
    assert attempt() == LINES[90:]
    assert (tmp_path / "out").read_text() == EXPECTED


def test_an_error_message_is_not_taken_for_the_last_answer(attempt, tmp_path):
    attempt("say")
    assert len(attempt()) < 20
    assert (tmp_path / "out").read_text() == EXPECTED


@pytest.mark.parametrize("model", ["", "sampling"])
@pytest.mark.parametrize("fault", ["drop", "add"])
def test_shifted_answers_are_not_resumed(attempt, monkeypatch, fault, model):
    monkeypatch.setenv("MODEL", model)
    attempt(fault)
    assert attempt()[-100:] == LINES


def test_a_model_that_never_says_the_same_twice_is_resumed(attempt, tmp_path, monkeypatch):
    monkeypatch.setenv("MODEL", "sampling")
    attempt("fail")
    assert len(attempt()) < 30
    assert (tmp_path / "out").read_text().replace("!", "").replace("?", "") == EXPECTED


def test_a_line_that_repeats_gets_each_of_its_answers_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = '{ print /^Same/ ? $0 " after " last : $0; last = $0 }'
    translate = Translator("en", "de", f"head -n ${{LINES_LEFT:-99}} | awk '{program}'")
    lines = ["One", "Same", "Two", "Same", "Three", "Four", "Same"]
    expected = translate(lines)
    monkeypatch.setenv("LINES_LEFT", "5")
    with pytest.raises(EngineError):
        translate(lines)
    monkeypatch.setenv("LINES_LEFT", "2")
    assert translate(lines) == expected and len(set(expected)) == len(lines)


def test_a_changed_script_starts_again(attempt, tmp_path):
    attempt("fail")
    (tmp_path / "engine.py").write_text(SCRIPT.replace(".upper()", '.upper().replace("APPLE", "")'))
    assert attempt() == LINES


def test_a_command_that_now_reaches_another_model_starts_again(attempt, tmp_path, monkeypatch):
    attempt("fail")
    monkeypatch.setenv("MODEL", ".")
    attempt()
    assert (tmp_path / "out").read_text() == EXPECTED.replace("\n", ".\n")


@pytest.mark.parametrize("attempts", [1, 2])
def test_answers_of_a_command_that_ended_well_are_checked_if_a_variable_has_changed(
    attempt, tmp_path, monkeypatch, attempts
):
    for _ in range(attempts):
        attempt("blank")
    monkeypatch.setenv("KEY", "a new one")
    assert attempt("blank") == [LINES[-1], LINES[90]]
    monkeypatch.setenv("MODEL", ".")
    attempt()
    assert (tmp_path / "out").read_text() == EXPECTED.replace("\n", ".\n")


def test_a_log_among_the_commands_words_is_no_change(attempt, tmp_path):
    (tmp_path / "log").write_text("older lines\n")
    command = "qtleap translate -s en -t de --engine 'date > log; python engine.py log' in.txt"
    attempt("fail", command)
    (tmp_path / "log").write_text("other lines\n")
    assert attempt("", command) == LINES[89:]


@pytest.mark.parametrize("arguments", ["in.txt", "< in.txt"])
def test_only_an_untranslated_line_is_asked_for_again(attempt, tmp_path, arguments):
    attempt("blank", f"{TRANSLATE} {arguments} -o out")
    assert (tmp_path / "out").read_text() == EXPECTED.replace(LINES[90].upper(), LINES[90])
    assert attempt("", f"{TRANSLATE} {arguments} -o out") == [LINES[90]]
    assert (tmp_path / "out").read_text() == EXPECTED


def test_an_answer_that_is_only_a_placeholder_is_asked_for_again(monkeypatch):
    translate = Translator("en", "de", 'sed "s/Open/$WORD/"', scenario="paper")
    assert translate.document(["Open /etc/hosts"]).segments[0].state == "new"
    monkeypatch.setenv("WORD", "Öffne")
    assert translate(["Open /etc/hosts"]) == ["Öffne /etc/hosts"]


@pytest.mark.parametrize("command", ["{} --no-cache", "env QTLEAP_ANSWERS=off {}"])
def test_saving_can_be_switched_off(attempt, answers, command):
    attempt("fail", command := command.format(f"{TRANSLATE} in.txt -o out"))
    assert files_in(answers) == []
    attempt("fail")
    assert attempt("", command) == LINES


def test_a_call_from_python_is_a_run(attempt, tmp_path, answers):
    translate = Translator("en", "de", "KEY=sk-secret python engine.py")
    (tmp_path / "fault").write_text("fail")
    with pytest.raises(EngineError):
        translate(LINES)
    assert files_in(answers) and not any(b"sk-secret" in p.read_bytes() for p in files_in(answers))
    (tmp_path / "fault").unlink()
    assert translate(LINES) == translate(LINES) == EXPECTED.splitlines()
    assert (tmp_path / "asked").read_text().splitlines() == LINES[:91] + LINES[89:] + LINES


def test_a_transcript_that_a_like_run_has_taken_up_is_not_begun_again():
    command = CommandEngine("tr a-z A-Z")
    transcript = UnfinishedRun("job").transcript(command)
    transcript.add_sent(b"one\ntwo\n")
    transcript.add_answered("ONE\n")
    UnfinishedRun("job").resume(command)
    transcript.add_sent(b"three\n")
    transcript.add_answered("TWO\nTHREE\n")
    transcript.complete()
    (later := UnfinishedRun("job")).resume(command)
    one, two, three = later.find(["one", "two", "three"])
    assert (one[0].line, two, three) == ("ONE", [], [])


def test_lines_that_came_back_with_anothers_placeholders_are_not_kept(answers):
    with pytest.raises(EngineError, match="another line's"):
        Translator("en", "de", "tac")(["Delete /tmp/a", "Keep /home/b"])
    assert files_in(answers) == []


def test_abandoned_runs_expire_and_transcripts_are_bounded(answers, monkeypatch):
    monkeypatch.setenv("QTLEAP_ANSWERS_MB", "1")
    translate = Translator("en", "de", "cat; false")
    for first in "One", "Two":
        with pytest.raises(EngineError):
            translate([first, *["word " * 100] * 5000])
    Translator("en", "de", "cat")(["Three"])
    assert 0 < sum(path.stat().st_size for path in files_in(answers)) < 1_100_000
    for folder in answers.glob("*/runs/*"):
        os.utime(folder, (0, time.time() - 15 * 24 * 3600))
    Translator("en", "de", "cat")(["Three"])
    assert files_in(answers) == []


class Model(Engine):
    def __init__(self, signature="one", function=str.upper, quota=10**6):
        self.signature, self.function, self.quota, self.asked = signature, function, quota, []

    def translate(self, requests, languages):
        if len(self.asked) >= self.quota:
            raise EngineError("out of quota")
        self.asked += [request.line for request in requests]
        lines = map(self.function, self.asked[-len(requests) :])
        return [[Hypothesis(line, np.float32(1))] if line else Refusal("no") for line in lines]


def asked(model, lines=("Open it",), target="de", **options):
    Translator("en", target, model, **options)(lines)
    return model.asked


def test_answers_are_cached_by_signature_and_languages(answers):
    assert asked(Model()) == ["Open it"]
    assert asked(Model(), ["New", "Open it", "New"]) == ["New"]
    assert asked(Model("two")) == asked(Model(), target="fr") == asked(Model(), cache=False) != []
    assert asked(Model("")) == asked(Model("")) != []
    assert [path.stat().st_mode & 0o777 for path in files_in(answers)] == [0o600]


def test_the_whole_request_is_the_key_but_not_its_place():
    def is_asked(*neighbours, **fields):
        segments = [
            Segment(Text("Open"), **fields),
            *(Segment(Text(n), Text(n)) for n in neighbours),
        ]
        Translate(model := Model()).process(Document(segments, "en", "de"))
        return bool(model.asked)

    assert is_asked() and is_asked(key="verb") and is_asked(note="A door") and is_asked("Close")
    assert not is_asked(number=7)


def test_a_model_that_ran_out_of_quota_is_asked_for_the_rest():
    with pytest.raises(EngineError, match="quota"):
        asked(first := Model(quota=85), LINES)
    assert first.asked + asked(Model(), LINES) == LINES


@pytest.mark.parametrize("answer", ["", "...", "{placeholder}"])
def test_a_segment_that_stayed_untranslated_is_not_cached(answer):
    def function(line):
        return answer.format(placeholder=line.split()[1]) if "Open" in line else line.upper()

    [segment, _] = Translator("en", "de", Model(function=function)).document(["Open %s", "Quit"])
    assert (segment.target.string, segment.state) == ("Open %s", "new")
    assert Translator("en", "de", model := Model())(["Open %s", "Quit"]) == ["OPEN %s", "QUIT"]
    assert len(model.asked) == 1


def test_a_function_is_cached_only_under_a_signature_that_its_user_gives(answers):
    def translate(function, **options):
        return Translator("en", "de", lambda lines: list(map(function, lines)), **options)(["Hi"])

    assert (translate(str.upper), translate(str.lower)) == (["HI"], ["hi"])
    assert files_in(answers) == []
    assert translate(str.upper, signature="v1") == translate(str.lower, signature="v1") == ["HI"]
    with pytest.raises(ConfigError, match="only to resume"):
        Translate("cat", signature="v1")


def test_shifted_answers_of_a_model_are_forgotten():
    lines = ["Delete /tmp/a", "Keep /home/b"]
    with pytest.raises(EngineError, match="another line's"):
        Translator("en", "de", lambda lines: lines[::-1], signature="v1")(lines)
    assert Translator("en", "de", list, signature="v1")(lines) == lines


def test_the_cache_is_bounded_and_keeps_what_was_used_last(answers, monkeypatch):
    monkeypatch.setenv("QTLEAP_ANSWERS_MB", "1")
    asked(Model(), ["Used", "Unused"])
    [path] = files_in(answers)
    for part in range(10):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("UPDATE answers SET day = day - 1")
        assert asked(Model(), ["Used"]) == []
        asked(Model(), [f"{'word ' * 200}{part} {n}" for n in range(300)])
    assert path.stat().st_size < 1_200_000
    assert asked(Model(), ["Used", "Unused"]) == ["Unused"]


def test_runs_at_once_share_the_cache(run, tmp_path, caplog):
    (tmp_path / "job.py").write_text(
        "import sys, qtleap_ls\n"
        "translate = qtleap_ls.Translator('en', 'de', list, signature='one')\n"
        "translate([f'Process {sys.argv[1]} line {n}' for n in range(300)])"
    )
    with ThreadPoolExecutor(5) as pool:
        processes = pool.submit(run, "python job.py 0 & python job.py 1 && wait $!")
        list(pool.map(lambda n: asked(Model(), LINES[n::4]), range(4)))
    assert processes.result().err == caplog.text == ""
    assert asked(Model(), LINES) == []
    lines = [f"Process {p} line {n}" for p in range(2) for n in range(300)]
    assert Translator("en", "de", lambda lines: 1 / 0, signature="one")(lines) == lines


def test_a_damaged_or_unusable_cache_fails_no_run(answers, monkeypatch, caplog):
    asked(Model())
    [path] = files_in(answers)
    path.write_bytes(b"not a database" * 100)
    assert asked(Model()) == ["Open it"] and asked(Model()) == []
    assert "was damaged" in caplog.text
    monkeypatch.setenv("QTLEAP_ANSWERS", str(path / "below-a-file"))
    assert asked(Model()) == Translator("en", "de", "cat")(["Open it"]) == ["Open it"]
    assert "Not a directory" in caplog.text


def test_an_engine_that_is_slow_to_start_is_still_called_once():
    model, calls = Model(), []
    model.capabilities, translate = Capabilities(slow_to_start=True), model.translate
    model.translate = lambda *arguments: calls.append(1) or translate(*arguments)
    assert asked(model, LINES) == LINES and len(calls) == 1
