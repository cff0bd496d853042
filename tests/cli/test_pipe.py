"""qtleap-pre, qtleap-post and qtleap translate with shell commands for engines."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

TEXT = "".join(f"Open /etc/file{number} in the editor.\n" for number in range(6))
PRE = "qtleap-pre -s en -t de --state state"


def pipe(engine, options=""):
    return f"{PRE} | ({engine}) | qtleap-post --state state {options}"


def translate(engine, options=""):
    return f'qtleap translate -s en -t de --engine "{engine}" {options}'


both = pytest.mark.parametrize("command", [pipe, translate])


def start(command, folder):
    return subprocess.Popen(
        command,
        shell=True,
        cwd=folder,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def next_line(process):
    assert select.select([process.stdout], [], [], 60)[0], "no line came out"
    return process.stdout.readline().decode()


def has_ended(pid_file):
    for _ in range(100):
        state = subprocess.run(
            ["ps", "-o", "stat=", pid_file.read_text().strip()], capture_output=True
        )
        if state.stdout.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.1)
    return False


@both
@pytest.mark.parametrize(
    "text", ["", "\n", "\ufeff", "\ufeffone /a/b\r\n\r\n  two\u2028x\ry \n\n\fthree xxxURLabcxxx"]
)
def test_the_output_keeps_what_the_engine_never_sees(run, tmp_path, command, text):
    assert run(command("tee -a seen"), text).out == text
    seen = "".join(path.read_bytes().decode() for path in tmp_path.glob("seen"))
    assert not set(seen) & set("\r\ufeff\u2028\f")


@both
def test_one_line_in_gives_one_line_out(tmp_path, command):
    with start(command("cat"), tmp_path) as process:
        for line in TEXT.splitlines(keepends=True):
            process.stdin.write(line.encode())
            assert next_line(process) == line
        process.stdin.close()
        assert process.wait() == 0


@both
def test_an_engine_that_buffers_everything_does_not_deadlock(run, command):
    assert run(command("tac | tac"), TEXT * 3000).out == TEXT * 3000


def test_the_two_ends_may_run_days_apart(run):
    masked = run(PRE, TEXT).out
    assert "/etc" not in masked
    answer = masked.replace("Open", "Öffne").replace("\n", "\r\n")
    assert run("qtleap-post --state state", "\ufeff" + answer).out == TEXT.replace("Open", "Öffne")


def test_a_state_of_version_1_opens(run, tmp_path):
    (tmp_path / "state").write_text(
        '# qtleap state 1\n{"style":"xxx{KIND}{id}xxx","settings":{}}\n'
        '[["Open xxxPATHabkxxx",[["xxxPATHabkxxx","path","/a/b",0,0,-1,""]],5," ","",""],'
        '"\\r\\n",""]\n'
        "# end\n"
    )
    assert run("qtleap-post --state state", "Öffne xxxPATHabkxxx\n").out == " Öffne /a/b\r\n"


@both
@pytest.mark.parametrize(
    "engine", ["sed 2d", "echo Loading; cat", "head -n 3", "cat; echo more", "true", "tac"]
)
def test_lines_that_shift_fail_the_run(run, tmp_path, command, engine):
    (tmp_path / "out").write_text("good")
    done = run(command(engine, "-o out") + " || exit 1", TEXT, status=1)
    assert "discard the output" in done.err or "run qtleap-pre" in done.err or "state:" in done.err
    assert (tmp_path / "out").read_text() == "good"


def test_a_stale_state_fails_before_any_value_is_pasted(run):
    masked = run(PRE, TEXT).out
    run(PRE, TEXT.replace("/etc", "/usr"))
    done = run("qtleap-post --state state", masked, status=1)
    assert done.out == "" and "line 1 came back with another line's placeholders" in done.err


@pytest.mark.parametrize("cut", [3, 6, 40])
def test_a_cut_off_state_fails(run, tmp_path, cut):
    masked = run(PRE, TEXT).out
    (tmp_path / "state").write_bytes((tmp_path / "state").read_bytes()[:-cut])
    assert "cut off" in run("qtleap-post --state state", masked, status=1).err


def test_a_state_is_readable_by_its_owner_alone(run):
    pre = "qtleap-pre -s en -t de --state"
    modes = run(f"umask 022; touch old; {pre} old; {pre} new; stat -c %a old new").out
    assert modes.split() == ["600", "600"]


def test_state_mistakes_are_named(run, tmp_path):
    (tmp_path / "notes").write_text("my notes\n")
    assert "needs --state" in run("qtleap-post", status=2).err
    assert "not a qtleap state file" in run("qtleap-post --state notes", "a\n", status=1).err
    assert "not a state file" in run("qtleap-pre -s en -t de --state notes", "a\n", status=2).err
    assert (tmp_path / "notes").read_text() == "my notes\n"


@both
def test_a_guess_is_summarised_reported_and_fatal_if_strict(run, tmp_path, command):
    engine = "sed -E 's/ (xxx|XQ|.etc)[^ ]*//'"
    text = "Nothing here.\nOpen /etc/hosts in the editor.\n"
    done = run(command(engine, "--report report"), text)
    assert done.out == text and done.err.startswith("1 line needed a guess")
    entry = json.loads((tmp_path / "report").read_text())
    assert (entry["line"], entry["span"], entry["guess"]) == (2, "/etc/hosts", True)
    assert "--strict" in run(command(engine, "--strict -o out"), text, status=1).err
    assert not (tmp_path / "out").exists()


@both
def test_invalid_utf8_is_refused_with_its_line(run, command):
    assert "line 2: the text is not UTF-8" in run(command("cat"), b"ok\ncaf\xe9\n", status=1).err


def test_a_line_past_the_limit_is_refused(run):
    assert "line 1: the line is over" in run(PRE, "." * 5_000_000, status=1).err


@pytest.mark.parametrize("buffering", ["cat", "tac | tac"])
def test_retries_cost_at_most_one_further_start(run, tmp_path, buffering):
    engine = f"echo >> starts; {buffering} | sed -E 's/ xxx[^ ]*//'"
    done = run(translate(engine), TEXT * 1000)
    assert (done.out, done.err) == (TEXT * 1000, "")
    assert len((tmp_path / "starts").read_text()) <= 2


def test_a_retry_does_not_wait_for_the_end_of_an_open_pipe(tmp_path):
    with start(translate("sed -uE 's/ xxx[^ ]*//'"), tmp_path) as process:
        process.stdin.write(b"Open /etc/hosts now\n")
        assert next_line(process) == "Open /etc/hosts now\n"


def test_what_an_engine_leaves_behind_does_not_hang_the_run(run):
    assert run(translate("sleep 600 & cat"), TEXT).out == TEXT
    assert "silent" in run(translate("cat; exec >&-; sleep 600", "--timeout 0.3"), TEXT, 1).err


def test_a_report_never_replaces_the_input(run, tmp_path):
    (tmp_path / "in").write_text(TEXT)
    assert "another file" in run(translate("cat", "in --report ./in"), status=2).err
    assert "another file" in run("qtleap mwe mine -s en in -o in", status=2).err
    assert "does not exist" in run(translate("cat", "in -o nowhere/out"), status=1).err


def test_a_block_may_return_a_copy(run, tmp_path):
    (tmp_path / "copier.py").write_text(
        "import copy, qtleap_ls\nclass Copy(qtleap_ls.Block):\n"
        "    def process(self, doc): return copy.deepcopy(doc)\n"
    )
    (tmp_path / "copy.toml").write_text('[[block]]\nname = "copier:Copy"\n')
    for format in "text", "markdown":
        command = translate("tr a-z A-Z", f"--scenario copy.toml --format {format}")
        assert run(command, "one\n").out == "ONE\n"


def test_an_engine_that_dies_or_is_silent_fails_the_run(run):
    assert "exit status 3" in run(translate("cat; exit 3"), TEXT, status=1).err
    assert "exit status 127" in run(translate("no-such-engine"), TEXT, status=1).err
    assert "silent for 0.3 s" in run(translate("sleep 60", "--timeout 0.3"), TEXT, status=1).err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, "close"])
def test_stopping_leaves_no_child(tmp_path, stop):
    engine = r"sleep 300 > /dev/null 2>&1 & echo \$! > pid; cat"
    with start(f"exec {translate(engine)}", tmp_path) as process:
        process.stdin.write(b"one\n")
        assert next_line(process) == "one\n"
        if stop == "close":
            process.stdout.close()
            process.stdin.write(b"two\n")
        else:
            os.kill(process.pid, stop)
        assert process.wait(30) > 0
        assert process.stderr.read().strip() in (b"", b"Aborted!")
    assert has_ended(tmp_path / "pid")


@pytest.mark.parametrize("command", [f"{PRE} && cat state", translate("tr a-z A-Z")])
def test_two_processes_give_the_same_bytes(run, command):
    text = "".join(f"Open /etc/file{number} now.\r\n" for number in range(8000))
    assert run(command.replace(" -s", " -j 2 -s"), text).out == run(command, text).out


def test_each_worker_starts_a_command_once_for_many_shards(run, tmp_path):
    (tmp_path / "in").write_text(TEXT * 8000)
    assert run(translate("echo >> starts; tac | tac", "-j 2 in")).out == TEXT * 8000
    assert len((tmp_path / "starts").read_text()) == 2
    assert "exit status 3" in run(translate("cat; exit 3", "-j 2 in"), status=1).err


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_whole_file_may_come_through_a_named_pipe(run, jobs):
    command = translate("tr a-z A-Z", f"-j {jobs} --format markdown <(echo '# one')")
    assert run(command).out == "# ONE\n"


def test_a_whole_file_may_be_named_by_its_descriptor(run, tmp_path):
    (tmp_path / "in").write_text("# one\n")
    command = translate("tr a-z A-Z", "-j 2 --format markdown /dev/stdin < in")
    assert run(command).out == "# ONE\n"


def test_a_folder_is_translated_file_by_file(run, tmp_path):
    files = {
        "a.txt": "one\n",
        "empty.txt": "",
        "sub/b.md": "# two `x`\n",
        "c.png": "",
        ".git/d.txt": "",
    }
    for name, text in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(text)
    assert "(1) were copied" in run(translate("tr a-z A-Z", "in -o out")).err
    out = tmp_path / "out"
    made = {str(p.relative_to(out)): p.read_text() for p in out.rglob("[!.]*") if p.is_file()}
    assert made == {"a.txt": "ONE\n", "empty.txt": "", "sub/b.md": "# TWO `x`\n", "c.png": ""}
    assert "name another folder" in run(translate("cat", "in -o in"), status=2).err


def test_apertium_leaves_hidden_text_alone(run, apertium):
    text = 'Type "make install" in /home/user/work.\n'
    line = run(pipe(apertium).replace("-t de", "-t es"), text).out
    assert line != text and '"make install"' in line and "/home/user/work" in line


@pytest.mark.parametrize("module", ["pre", "post", "translate"])
def test_the_default_path_imports_nothing_heavy(tmp_path, run, module):
    run(PRE, TEXT)
    arguments = {
        "post": "--state state",
        "pre": "-s en -t de",
        "translate": "-s en -t de --engine cat",
    }
    program = Path(sys.executable).with_name(
        "qtleap" if module == "translate" else f"qtleap-{module}"
    )
    words = f"{'translate' * (module == 'translate')} {arguments[module]}"
    done = run(f"{PRE} | python -X importtime {program} {words}", TEXT)
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert "click" in imported
    assert not imported & {"sacremoses", "spacy", "numpy", "nltk", "lxml", "rich"}
