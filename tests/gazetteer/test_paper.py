"""D5.7's Figures 2 and 4."""

import json
from pathlib import Path

import pytest

from qtleap_ls import Document, Gazetteer, Scenario
from qtleap_ls.formats.catalogs.gaz import write_gaz
from qtleap_ls.gazetteer.labels.explain import Explainer

FIGURE_2 = [
    ("liboff_1", "Accessories", "Příslušenství"),
    ("liboff_2", "Start at", "Začít od"),
    ("kde_1", "Programs", "Programy"),
    ("kde_2", "System tools", "Systémové nástroje"),
    ("kde_3", "Start", "Spustit"),
    ("kde_4", "Disk", "Disk"),
    ("kde_5", "PC running on low battery", "Počítač je napájen téměř vybitou baterií"),
    ("kde_6", "System", "Systém"),
    ("kde_7", "Start", "Start"),
    ("wiki_1", "PC", "PC"),
]
FIGURE_4A = (
    "To defragment the PC, click Start > Programs > Accessories > System Tools > Disk Defragment."
)


@pytest.fixture
def toy(tmp_path):
    return str(write_gaz(tmp_path / "toy", "en", "cs", FIGURE_2)[0])


@pytest.fixture
def explain(toy):
    return Explainer(Scenario.load("paper").configure("Gazetteer", paths=[toy]), "en", "cs")


def test_figure_2(toy):
    assert Path(toy).name == "toy.en-cs.en.gaz"
    assert Path(toy).read_text().startswith("liboff_1\tAccessories\nliboff_2\tStart at\n")


def test_figure_4b_has_these_scores_and_kde_7_is_shadowed(explain):
    assert [(m.text, m.id, m.score) for m in explain(FIGURE_4A).matches] == [
        ("PC", "wiki_1", 24),
        ("Start", "kde_3", 24),
        ("Programs", "kde_1", 24),
        ("Accessories", "liboff_1", 24),
        ("System", "kde_6", 24),
        ("System Tools", "kde_2", 44),
        ("Disk", "kde_4", 24),
    ]


def test_figure_4c_keeps_the_better_of_two_that_overlap(explain):
    kept = [match.id for match in explain(FIGURE_4A).matches if match.kept]
    assert kept == ["wiki_1", "kde_3", "kde_1", "liboff_1", "kde_2", "kde_4"]


def test_figure_4d_collapses_the_chain(toy):
    [text] = Gazetteer(toy, "paper").process(Document.from_strings([FIGURE_4A], "en", "cs")).texts()
    chain = "Start > Programs > Accessories > System Tools > Disk"
    assert [text[span] for span in text.spans] == ["PC", chain]


def test_figures_4e_and_4f(explain):
    explanation = explain(FIGURE_4A)
    assert explanation.masked == "To defragment the Menu, click Menu Defragment."
    assert explanation.localized == (
        "To defragment the PC, click "
        "Spustit > Programy > Příslušenství > Systémové nástroje > Disk Defragment."
    )


@pytest.mark.parametrize(
    ("sentence", "localized"),
    [
        ("Start it. Start Programs", "Start it. Start Programy"),
        ("now start programs", "now start programs"),
        ("see System Programs>Disk", "see Systém Programy>Disk"),
    ],
)
def test_first_words_and_lower_case_lose_and_neighbours_join(explain, sentence, localized):
    assert explain(sentence).localized == localized


def test_the_command_explains(run, toy):
    command = f"qtleap gazetteer explain -s en -t cs -g {toy} --scenario paper"
    out = run(f"{command} '{FIGURE_4A}'").out
    assert "[System Tools kde_2=44] -> Systémové nástroje" in out
    assert "[System kde_6=24] dropped" in out
    record = json.loads(run(f"{command} --json", "click Start\n").out)
    assert (record["localized"], record["matches"][0]["score"]) == ("click Spustit", 24)
