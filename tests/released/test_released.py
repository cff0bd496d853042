"""Today's code opens a stored file of each released format, through documented names only."""

import shutil
from pathlib import Path

import pytest

from qtleap_ls import (
    Analyze,
    Disambiguate,
    Document,
    LexicalTable,
    MissingError,
    Pipeline,
    Relatedness,
)

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def files(tmp_path):
    shutil.copytree(HERE / "0.2.0", tmp_path, dirs_exist_ok=True)
    shutil.copytree(HERE.parents[1] / "examples", tmp_path / "examples")


@pytest.fixture(scope="module")
def english(need):
    """spaCy's English model and WordNet."""
    try:
        Pipeline([Analyze(), Disambiguate()]).process(Document.from_strings(["a mouse"], "en"))
    except MissingError as error:
        need(False, str(error))


def test_state(run):
    answers = (
        "Auf xxxNAMEyqbxxx klicken, in xxxNAMEomvxxx.\n"
        'xxxPATHicexxx löschen und "xxxCMDrfgxxx" ausführen.\n'
        "Unter xxxNAMEqbrxxx xxxNAMEalpxxx einschalten.\n"
    )
    assert run("qtleap-post --state helpdesk.state", answers).out == (
        "Auf Anwenden klicken, in Extras > Einstellungen > E-Mail-Konten.\n"
        '~/.cache/notes/search löschen und "notes --rebuild-index" ausführen.\n'
        "Unter Darstellung Dunkles Erscheinungsbild einschalten.\n"
    )


def test_scenario_and_word_choice_model(run, english):
    command = "qtleap-pre -s en -t es --scenario choose.toml --spans xml --state state"
    first, second = run(command, "Import the key again.\nPress the key.\n").out.splitlines()
    assert '<term translation="clave||tecla" prob="0.63' in first
    assert '<term translation="tecla||clave" prob="0.80' in second


def test_recipe_and_truecasing_models(run, english, tmp_path):
    run("qtleap factor --like train.recipe examples/corpus/tune.{en,de} -o tune")
    source, target = ((tmp_path / name).read_text() for name in ("tune.en", "tune.de"))
    assert source.startswith("the|the|DET button|button|NOUN opens|open|VERB ")
    assert target.startswith("die Schaltfläche öffnet eine Tabelle in xxxPATH1xxx .\n")


def test_multiwords(run):
    done = run("qtleap mwe collapse -l multiwords.tsv --no-treelets", "In spite of the red tape\n")
    assert done.out == "In‿spite‿of the red‿tape\n"


def test_thesaurus(run, english):
    command = "qtleap wsd tag -s en --explain"
    records, tool = "\tfile\twn30-06508816-n\t", "\tfile\twn30-03336839-n\t"
    assert records in run(command, "Copy the file.\n").out
    assert tool in run(f"{command} --thesaurus help.thesaurus", "Copy the file.\n").out


def test_supersenses(run, english):
    command = "qtleap factor -s en --factors form,supersense --supersense-model supersenses.npz"
    tagged = run(command, "Copy the driver\n").out
    assert tagged == "Copy|verb.creation the|_ driver|noun.communication\n"


def test_nouns(run, english):
    command = "qtleap coref agree -t cs --nouns cs.nouns"
    run("printf 'Koupil jsem novou židli.\\nZlomil jsem ho.\\n' > chair.cs")
    done = run(f"{command} --original examples/pronouns/chair.en.conllu chair.cs")
    assert done.out == "Koupil jsem novou židli.\nZlomil jsem ji.\n"


def test_lexical_table(tmp_path):
    translations = LexicalTable.load(tmp_path / "help.lex").translations("key")
    assert translations == pytest.approx({"tecla": 6 / 11, "clave": 5 / 11})


def test_concept_vectors(tmp_path):
    german = Relatedness(tmp_path / "examples/lexical/de-en.tsv", tmp_path / "lsa.vec")
    assert german.score("Bank", "Geld") == pytest.approx(0.8578, abs=1e-4)
    assert german.score("Geld", "Baum") == pytest.approx(-0.0306, abs=1e-4)


def test_wikipedia_domain(run):
    run("qtleap wiki gazetteer examples/lexical/dumps -s en -t es --domain computing.tsv -o wiki")
    assert run("cut -f 2 wiki.en-es.en.gaz").out == "Computer\nMouse\nOperating system\n"


def test_gazetteer(run):
    command = "qtleap translate -s en -t de -g editor.en-de.en.gaz --engine cat"
    assert run(command, "Choose File > Save As.\n").out == "Choose Datei > Speichern unter.\n"
