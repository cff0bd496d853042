"""`translate` and `sync` as a user runs them."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from qtleap_ls import ConfigError, InputError
from qtleap_ls.project.config import Project

TRANSLATE = "qtleap translate -s en --engine 'tr a-z A-Z'"
PROJECT = """
source = "en"
targets = ["de", "pt-BR"]
engine = "tr a-z A-Z"
gazetteers = "po/{lang}.po"

[[files]]
source = "app.pot"
output = "po/{lang}.po"
names = { pt-BR = "pt_BR" }

[[files]]
source = "docs"
output = "docs/{lang}"

[language.pt-BR]
engine = "sed s/^/{lang}:/"
"""


@pytest.fixture
def project(files):
    files["qtleap.toml"] = PROJECT
    files["app.pot"] = 'msgid "Save As"\nmsgstr ""\n\nmsgid "Quit"\nmsgstr ""\n'
    files["po/de.po"] = 'msgid "Save As"\nmsgstr "Speichern unter"\n'
    files["docs/a.md"] = "# Guide\n\nClick Save As now.\n"
    return files


def test_a_week_with_sync(project, run):
    before = project.all()
    assert "de: out of date: po/de.po, docs/de/a.md" in run("qtleap sync --check", status=1).out
    sent = "de: 3 segments (27 characters) would be sent, 1 kept, 0 reused\n"
    assert run("qtleap sync --dry-run -t de").out == sent
    assert project.all() == before

    assert run("cd docs && qtleap sync -j 2").out == (
        "de: 1 kept, 0 reused, 3 translated, 0 flagged\n"
        "pt-BR: 0 kept, 0 reused, 4 translated, 0 flagged\n"
    )
    assert project["docs/de/a.md"] == "# GUIDE\n\nCLICK Speichern unter NOW.\n"
    assert "pt-BR:Quit" in project["po/pt_BR.po"]
    assert sorted(os.listdir("docs/pt-BR")) == [".a.md.qtleap.lock", "a.md"]

    project.edit("docs/de/a.md", "GUIDE", "Anleitung")
    run("qtleap sync --check")
    project.edit("docs/a.md", "Guide", "Manual")
    done = run("qtleap sync -t de --report report")
    assert done.out == "de: 3 kept, 0 reused, 1 translated, 1 flagged\n"
    assert "docs/a.md, line 1: this correction was replaced" in done.err
    line = json.loads(project["report"])
    assert [line[key] for key in ("language", "file", "span")] == ["de", "docs/a.md", "Anleitung"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("gazetteers", "gazeteers", "unknown key 'gazeteers'; choose from .*gazetteers"),
        ("names", "name", "unknown key 'name'"),
        ('engine = "sed', 'engin = "sed', "unknown key 'engin'"),
        ("language.pt-BR", "language.fr", "unknown target 'fr'"),
        ('["de", "pt-BR"]', '"de"', "Expected `array`, got `str` - at `targets`"),
        ('source = "en"', "", "lacks the required field `source`"),
        ("docs/{lang}", "out", "several languages would be written to out"),
        ('source = "en"', 'source = "en"\nversion = 2', "upgrade"),
        ('"po/{lang}.po"', '"op/{lang}.po"', "op/{lang}.po does not exist"),
        ('"app.pot"', '"ap.pot"', "its source ap.pot does not exist"),
    ],
)
def test_a_wrong_project_is_refused(project, old, new, message):
    project.edit("qtleap.toml", old, new)
    with pytest.raises((ConfigError, InputError), match=f"qtleap.toml: .*{message}"):
        loaded = Project.load()
        loaded.plan("de"), loaded.settings("de")


def test_several_targets(files, run):
    files["a.md"], files["a.txt"] = "Hello\n", "Hello\n"
    assert "{lang}" in run(f"{TRANSLATE} -t es -t de a.md -o b.md", status=2).err
    assert "one language" in run("qtleap-pre -s en -t es -t de --state job", status=2).err
    for name in "a.md", "a.txt":
        run(f"{TRANSLATE} -t es -t de {name} -o '{{lang}}/{name}'")
        assert files[f"es/{name}"] == files[f"de/{name}"] == "HELLO\n"


@pytest.mark.parametrize(
    "options",
    [
        "a.txt -o a.txt",
        "a.md -o a.md --overwrite",
        "a.txt --keep link -o b.txt",
        "a.txt --engine 'sed -f b.txt' -o b.txt",
        "a.pot -g po -o po/de.po --overwrite",
        "a.txt -o po/de.po",
        "-o a.txt < a.txt",
        "--format markdown -o a.md --overwrite < a.md",
        "a.txt -o c.txt --report po/de.po",
        "a.txt -o c.txt --report a.md",
        "a.md -g po -o c.md --report po/de.po",
    ],
)
def test_no_output_replaces_what_is_read_or_is_no_plain_text(files, run, options):
    files["a.txt"] = files["a.md"] = files["b.txt"] = "p\n"
    files["a.pot"], files["po/de.po"] = 'msgid "A"\nmsgstr ""\n', 'msgid "A"\nmsgstr "B"\n'
    os.symlink("b.txt", "link")
    before = files.all()
    assert "Error" in run(f"! {TRANSLATE} -t de {options}").err
    assert files.all() == before


def test_a_page_from_standard_input_is_updated(files, run):
    run(f"{TRANSLATE} -t de --format markdown -o a.md.gz", "One\n")
    run("echo Eins | gzip > a.md.gz")
    run(f"{TRANSLATE} -t de --format markdown -o a.md.gz -j 2", "One\n\nTwo\n")
    assert run("zcat a.md.gz").out == "Eins\n\nTWO\n"


def test_what_a_folder_takes_and_leaves_out(files, update):
    files["en/sub/a.md"] = '![A](../.img/a%20b.png) <img src="/.img/c.png"> [B](../../.secret)\n'
    for name in "en/.img/a b.png", "en/.img/c.png", "en/.draft.md", ".secret", "en/d.png":
        files[name] = "data"
    files["en/sub/a.md"] += '\nEdit "../.draft.md".\n'
    files["shared/b.md"] = "Shared\n"
    os.symlink("../shared", "en/linked"), os.symlink("..", "en/sub/up"), os.symlink("no", "en/bad")
    update("en", "en/old")
    assert update().left_out == {
        Path("en/.draft.md"): "hidden",
        Path("en/bad"): "no regular file",
        Path("en/old"): "an output",
        Path("en/sub/up"): "a link to a folder above it",
    }
    written = sorted(name for name in files.all() if name[:3] == "de/" and "lock" not in name)
    assert written == [
        "de/.img/a b.png",
        "de/.img/c.png",
        "de/d.png",
        "de/linked/b.md",
        "de/sub/a.md",
    ]


def test_a_copy_follows_its_original_until_it_is_localised(files, update):
    files["en/a.md"], files["en/a.css"], files["en/a.png"] = "One\n", "old\n", "old"
    update()
    files["de/a.css"], files["de/a.png"] = "old\r\n", "German"
    files["en/a.css"], files["en/a.png"] = "new\n", "new"
    update()
    assert (files["de/a.css"], files["de/a.png"]) == ("new\n", "German")


def test_a_copy_that_is_localised_during_the_run_stays(files, update):
    files["en/a.md"], files["en/a.png"] = "One\n", "old"
    update(engine=lambda line: files.__setitem__("de/a.png", "German") or line)
    assert files["de/a.png"] == "German"


def test_nothing_is_asked_for_an_output_that_cannot_be_written(files, update, monkeypatch):
    files["en/a.md"] = "One\n"
    update()
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind root
    assert update().counts["kept"] == 1
    files["en/a.md"] = "Two\n"
    for output in "de", "fr/new":
        with pytest.raises(InputError, match=r"a\.md: cannot be saved, since (de|\.) is no folder"):
            update(output=output, engine=pytest.fail)


@pytest.mark.parametrize("command", ["sync", "translate -s en -t de --engine ./engine en -o de"])
def test_of_two_runs_at_once_the_second_waits_and_asks_nothing(files, run, command):
    files["en/a.md"], files["told"] = "One\n", ""
    files["engine"] = "#!/bin/sh\nuntil grep -q waiting told; do sleep 0.1; done; tee -a asked\n"
    files["qtleap.toml"] = """source = "en"\ntargets = ["de"]\nengine = "./engine"
        files = [{ source = "en", output = "de" }]"""
    one = f"timeout 60 qtleap {command} 2>> told"
    run(f"chmod +x engine; {one} & {one} && wait $!")
    assert files["asked"] == "One\n"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_killed_run_leaves_nothing_behind(files, run, jobs):
    files["a.txt"], files["pids"] = "One\n", ""
    engine = "echo $$ $PPID >> pids; exec sleep 600"
    options = ["-s", "en", "-t", "de", "-j", jobs, "--engine", engine, "a.txt", "-o", "b.txt"]
    with subprocess.Popen(["qtleap", "translate", *options]) as process:
        wait_until(lambda: files["pids"].endswith("\n"))
        process.kill()
    pids = list(map(int, files["pids"].split()))
    try:
        wait_until(lambda: not any(map(is_running, pids)))
    finally:
        for pid in filter(is_running, pids):
            os.kill(pid, signal.SIGKILL)
    assert len(os.listdir()) == 3
    run(f"{TRANSLATE} -t de a.txt -o b.txt")
    assert sorted(os.listdir()) == ["a.txt", "b.txt", "pids"]
