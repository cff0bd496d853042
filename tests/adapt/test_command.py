"""qtleap adapt, and its model through each command that takes one."""

import json
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from qtleap_ls import ConfigError, Translator

NEW = "Click the file that you want to delete.\nDo not copy the package to /var/cache.\n"
EDITED = "Pulse en el archivo que quiera eliminar.\nNo copie el paquete en /var/cache.\n"
ADAPT = "qtleap adapt -s en -t es"


@pytest.fixture
def pair(tmp_path, memory):
    for language in "en", "es":
        shutil.copy(memory.with_suffix(f".{language}"), tmp_path)
    return [(tmp_path / f"help.{code}").read_text().splitlines() for code in ("en", "es")]


@pytest.fixture
def options(apertium, post_editor):
    return f"-s en -t es --engine {shlex.quote(apertium)} --post-edit {post_editor}"


def write_catalog(path, pairs, flags=""):
    entries = (f'{flags}msgid "{source}"\nmsgstr "{target}"\n' for source, target in pairs)
    header = 'msgid ""\nmsgstr "Language: es\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    path.write_text("\n".join([header, *entries]))


def test_translate_reports_each_edit(run, options, tmp_path):
    assert run(f"qtleap translate {options} --strict --report report", NEW).out == EDITED
    notes = list(map(json.loads, (tmp_path / "report").read_text().splitlines()))
    assert {(note["code"], note["severity"]) for note in notes} == {("post-edited", "note")}
    assert (2, "copia") in {(note["line"], note["span"]) for note in notes}


def test_the_pipe(run, apertium, post_editor):
    post = f"qtleap-post --state state --post-edit {post_editor}"
    assert run(f"qtleap-pre -s en -t es --state state | {apertium} | {post}", NEW).out == EDITED


def test_python(apertium, post_editor):
    translate = Translator("en", "es_MX", apertium, post_edit=post_editor)
    assert translate(NEW.splitlines()) == EDITED.splitlines()


def test_the_words_around_a_changed_noun_agree_with_it(apertium, post_editor):
    lines = ["You must save the necessary drivers.", "Open the selected file."]
    assert Translator("en", "es", apertium, post_edit=post_editor)(lines) == [
        "Debe guardar los controladores necesarios.",
        "Abra el archivo seleccionado.",
    ]


def test_the_ablation_has_its_row(run, options, tmp_path):
    (tmp_path / "test.en").write_text(NEW)
    (tmp_path / "test.es").write_text(EDITED)
    scores = run(f"qtleap ablate {options} --ref test.es --html page.html test.en").out
    assert re.search(r"Δ PostEdit +\+[5-9]\d\.", scores)
    assert "PostEdit" in (tmp_path / "page.html").read_text()


def test_a_project_edits_only_what_is_new(run, tmp_path, apertium, post_editor):
    shutil.copy(post_editor, tmp_path / "es.model")
    first, second = NEW.splitlines()
    write_catalog(tmp_path / "app.pot", [(first, ""), (second, "")])
    write_catalog(tmp_path / "es.po", [(first, "Clic la lima que te quiere eliminar.")])
    (tmp_path / "qtleap.toml").write_text(
        f'source = "en"\ntargets = ["es"]\nengine = "{apertium}"\npost_edit = "{{lang}}.model"\n'
        '[[files]]\nsource = "app.pot"\noutput = "{lang}.po"\n'
    )
    run("qtleap sync && qtleap sync --check")
    catalog = (tmp_path / "es.po").read_text()
    assert "Clic la lima que te quiere eliminar." in catalog
    assert "No copie el paquete en /var/cache." in catalog


def test_a_memorys_translation_is_not_edited(run, options, tmp_path):
    write_catalog(tmp_path / "own.po", [("Save the file 3 times.", "Salvar la lima 3 veces.")])
    done = run(f"qtleap translate {options} --memory own.po", "Save the file 4 times.\n")
    assert done.out == "Salvar la lima 4 veces.\n"


def test_show(run, post_editor):
    lines = run(f"qtleap adapt show {post_editor} --top 200").out.splitlines()
    assert lines[0] == "en to es, learned from 400 pairs"
    counts = [int(line.split()[-1]) for line in lines[3:]]
    assert counts == sorted(counts, reverse=True)
    assert any(re.fullmatch(r"Puedes +Puede +\d+", line) for line in lines)


def test_another_pair_is_refused(run, post_editor):
    message = "post-edits en to es, and not en to de"
    with pytest.raises(ConfigError, match=message):
        Translator("en", "de", "cat", post_edit=post_editor)
    post = f"qtleap-post --state state --post-edit {post_editor}"
    assert message in run(f"qtleap-pre -s en -t de --state state | {post}", NEW, status=2).err


@pytest.mark.parametrize(
    "damage", [lambda data: data[:9000], lambda data: data[:900] * 2 + data[1800:], bytes.hex]
)
def test_a_damaged_model_is_refused(run, tmp_path, post_editor, damage):
    data = damage(post_editor.read_bytes())
    (tmp_path / "bad").write_bytes(data.encode() if isinstance(data, str) else data)
    assert "not a whole qtleap post-editor file" in run("qtleap adapt show bad", status=1).err


def test_a_model_is_versioned_data(post_editor):
    with np.load(post_editor, allow_pickle=False) as archive:
        assert dict(archive)["format"] == "# qtleap post-editor 1"


def test_it_learns_from_catalogs_alone(run, tmp_path, pair, apertium):
    (tmp_path / "po").mkdir()
    write_catalog(tmp_path / "po/good.po", zip(*pair, strict=True))
    wrong = [(f"Save the file {n}.", f"Queme el fichero {n}.") for n in range(300)]
    write_catalog(tmp_path / "po/doubtful.po", wrong, "#, fuzzy\n")
    engine = f"--engine {shlex.quote(apertium)} -g po"
    done = run(f"{ADAPT} {engine} -o model")
    assert done.err.startswith("400 segments with 15,628 characters go to the engine\n")
    assert re.search(r"BLEU goes from [12]\d\.\d\d to [6-9]\d\.\d\d: \+[\d.]+, p = 0\.00", done.out)
    assert run(f"qtleap translate -s en -t es {engine} --post-edit model", NEW).out == EDITED


@pytest.mark.parametrize("sources", ["cat help.en", f"{ADAPT} --memory help.es --write-sources -"])
def test_the_engines_output_as_a_file(run, tmp_path, pair, apertium, sources):
    for language, lines in zip(("en", "es"), pair, strict=True):  # with a gap and a repetition
        (tmp_path / f"help.{language}").write_text("\n".join(["", lines[0], *lines, ""]))
    run(f"{sources} | {apertium} > output && echo >> output")
    run(f"{ADAPT} --memory help.es --engine-output output -o model")
    translate = f"qtleap translate -s en -t es --engine {shlex.quote(apertium)} --post-edit model"
    assert run(translate, NEW).out == EDITED


def test_a_sample_takes_the_memory_first(run, tmp_path, pair):
    write_catalog(tmp_path / "labels.po", [(f"Label {n}", f"Rótulo {n}") for n in range(500)])
    command = f"{ADAPT} -g labels.po --memory help.en --sample"
    lines = run(f"{command} 410 --write-sources -").out.splitlines()
    assert lines[:400] == pair[0]
    assert len(lines) == 410
    assert "60 segments" in run(f"{command} 60 --engine 'touch started' --dry-run").err
    assert not (tmp_path / "started").exists()


@pytest.mark.parametrize("reference", ["cat help.en", "shuf --random-source help.es help.en"])
def test_a_model_that_does_not_help_is_not_written(run, tmp_path, pair, reference):
    run(f"cp help.en same.en && {reference} > same.es")
    Path(tmp_path, "model").write_text("the old one")
    done = run(f"{ADAPT} --memory same.en --engine-output same.es -o model", status=1)
    assert "no model was written, since it does not clearly help" in done.err
    assert (tmp_path / "model").read_text() == "the old one"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--engine cat -o model", 2, "with --memory or -g"),
        ("--engine cat --memory help.en", 2, "name the model's file with -o"),
        ("--engine cat --memory help.en -o help.es", 2, "help.es is also read by this run"),
        ("--engine cat --memory help.en --sample 20 -o model", 1, "only 20 distinct translations"),
        ("--engine cat --engine-output short --memory help.en -o model", 2, "give either"),
        ("--engine-output short --memory help.en -o model", 1, "has 2 lines for 400 sources"),
        ("--engine 'sed s/.*/.../' --memory help.en -o model", 1, "too few of the drafts"),
    ],
)
def test_wrong_input(run, tmp_path, pair, arguments, status, message):
    (tmp_path / "short").write_text(NEW)
    assert message in run(f"{ADAPT} {arguments}", status=status).err
    assert not (tmp_path / "model").exists()
