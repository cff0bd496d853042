import shutil
from pathlib import Path

import pytest

from qtleap_ls import ConfigError, Document, InputError, Pipeline, RareNames, Span, Translator
from qtleap_ls.core.files import cache_folder
from qtleap_ls.core.languages import RESOURCES, language_data
from qtleap_ls.formats.corpora.conllu import parse_conllu
from qtleap_ls.gazetteer.names.counts import NameCounts

EXAMPLES = Path(__file__).parents[2] / "examples" / "multiwords"
CORPUS = """Ada Byron met Ada Byron.
We saw Oslo once, and a bush by a bush.
The rural ministry and the other rural ministry ask AT &amp; T.
AT&T left Köln for Ko\u0308ln.
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "spacy").symlink_to(cache_folder("spacy"))  # the downloaded models
    monkeypatch.setenv("QTLEAP_CACHE", str(tmp_path / "cache"))
    Path("train.en").write_text(CORPUS)


def conllu(sentence):
    """Words are `form` or `form/NER tag`."""
    words = [word.partition("/") for word in sentence.split()]
    return "".join(
        f"{n}\t{form}\t{form}\tNOUN\t_\t_\t{min(n - 1, 1)}\tdep\t_\tNER={tag or 'O'}\n"
        for n, (form, _, tag) in enumerate(words, 1)
    )


def names(sentence, target="es", spans=(), **options):
    doc = Document(parse_conllu(conllu(sentence)), "en", target)
    [text] = doc.texts()
    text.add_spans(spans)
    RareNames("train.en", **options).process(doc)
    return {text[span]: span.translations for span in text.spans if span.kind == "name"}


@pytest.mark.parametrize(
    ("phrase", "count"),
    [("Ada Byron", 2), ("Oslo", 1), ("Osl", 0), ("Bush", 0), ("AT&T", 2), ("Köln", 2), ('"*', 0)],
)
def test_counts_are_of_whole_words_with_their_capitals(phrase, count):
    counts = NameCounts([Path("train.en")])
    assert [counts.exceeds(phrase, n) for n in range(3)] == [count > n for n in range(3)]


def test_a_corpus_may_be_changed_lower_cased_or_conllu():
    assert not names("Ada/B-PER Byron/I-PER")
    Path("train.en").write_text("oslo and oslo\n")
    assert list(names("Ada/B-PER Byron/I-PER in Oslo/B-GPE")) == ["Ada Byron"]
    Path("train.conllu").write_text(conllu("In Oslo"))
    assert not NameCounts([Path("train.conllu")]).exceeds("Oslo", 1)


def test_only_rare_persons_places_and_organisations_are_marked():
    sentence = "Ada/B-PER Byron/L-PER Bush/U-PER Oslo/B-LOC Acme/B-ORG Zed/B-ORG May/B-DATE"
    assert names(sentence) == {name: {name: 1.0} for name in ("Bush", "Oslo", "Acme", "Zed")}
    assert "Oslo" not in names(sentence, max_count=0)


def test_techniques_add_up_by_their_weights():
    Path("places.csv").write_text("es;en\nAmberes;Antwerp\nAnvers;Antwerp\narbusto;bush\n")
    Path("wiki.en-es.en.gaz").write_text("w1\tAntwerp\n")
    Path("wiki.en-es.es.gaz").write_text("w1\tAmberes (ciudad)\n")
    lists = {"dictionaries": "places.csv", "wikipedia": "wiki.en-es.en.gaz"}
    found = names("Bush/B-PER saw Antwerp/B-GPE", **lists)
    assert found["Bush"] == {"Bush": 1.0}
    expected = {"Amberes": 7 / 12, "Anvers": 4 / 12, "Antwerp": 1 / 12}
    assert found["Antwerp"] == pytest.approx(expected)
    weights = {"dictionary": 0, "unchanged": 0}
    found = names("Bush/B-PER saw Antwerp/B-GPE", weights=weights, **lists)
    assert found == {"Antwerp": {"Amberes": 1.0}}


@pytest.mark.parametrize(
    ("sentence", "target", "name", "best"),
    [
        ("by Prime Minister Zed/B-PER", "es", "Prime Minister Zed", "primer ministro Zed"),
        ("“ Queen/B-PER Zed/I-PER", "es", "Queen Zed", "Reina Zed"),
        ("by Mrs. Zed/B-PER 's/I-PER", "de_AT", "Mrs. Zed", "Frau Zed"),
        ("by Queen/B-PER Zed/I-PER", "ja", "Zed", "Zed"),
        ("by Finance Minister Zed/B-PER", "es", "Zed", "Zed"),
        ("by Stephen/B-PER King/I-PER", "es", "Stephen King", "Stephen King"),
        ("by Martin/B-PER King/I-PER Jr/I-PER", "es", "Martin King Jr", "Martin King Jr"),
        ("by General/B-ORG Motors/I-ORG", "cs", "General Motors", "General Motors"),
        ("by the/B-ORG Zed/I-ORG Group/I-ORG", "es", "Zed Group", "Zed Group"),
        ("in east/B-LOC Zed/I-LOC and/I-LOC", "es", "Zed", "Zed"),
        ("The/B-ORG Zed/I-ORG (/I-ORG ZZ/I-ORG )", "es", "Zed", "Zed"),
        ("by de/B-PER Zed/I-PER and emoji/B-ORG", "es", "de Zed", "de Zed"),
        ("in The/B-GPE Hague/I-GPE", "es", "The Hague", "The Hague"),
    ],
)
def test_titles_and_the_edges_of_names(sentence, target, name, best):
    [(found, options)] = names(sentence, target).items()
    assert (found, next(iter(options))) == (name, best)
    assert sum(options.values()) == pytest.approx(1)


def test_a_title_takes_its_person_s_translation_and_offers_both_genders():
    Path("people.tsv").write_text("Francis\tFrancisco\n")
    [options] = names("by President Francis/B-PER", dictionaries="people.tsv").values()
    assert list(options)[:2] == ["presidente Francisco", "presidenta Francisco"]


def test_a_common_person_a_description_and_an_earlier_span_are_left():
    assert not names("Queen Ada/B-PER Byron/I-PER and the Rural/B-ORG Ministry/I-ORG")
    assert list(names("Queen Zed/B-PER", spans=[Span(0, 5, "label")])) == ["Zed"]


def test_ordinary_words_that_open_a_sentence_are_no_person():
    Path("train.en").write_text("Now click and save.\n" * 2)
    assert not names("Click/B-PER Save/I-PER")
    assert list(names("by Click/B-PER Save/I-PER")) == ["Click Save"]


def test_every_title_is_known_in_english():
    for path in (RESOURCES / "names").glob("*.toml"):
        titles = language_data("names", path.stem)["titles"]
        assert titles.keys() <= language_data("names", "en")["titles"].keys()


def test_wrong_settings_are_refused():
    with pytest.raises(ConfigError, match="unknown weight 'wiki'"):
        RareNames("train.en", weights={"wiki": 1})
    with pytest.raises(ConfigError, match="give 0 or more"):
        RareNames("train.en", weights={"title": -1})
    with pytest.raises(InputError, match="absent: no such file"):
        RareNames("absent")
    with pytest.raises(ConfigError, match="requires 'entities'"):
        Pipeline([RareNames("train.en")])


def test_a_scenario_keeps_names_from_any_engine():
    def engine(lines):
        return [line.replace("Carpenter", "Carpintero").replace("Paris", "París") for line in lines]

    translate = Translator("en", "es", engine, scenario=EXAMPLES / "names.toml")
    assert translate((EXAMPLES / "news.en").read_text().splitlines()) == [
        "Presidente Kovalenko flew from Amberes to París.",
        "Angela Merkel thanked Robert Carpenter in Múnich.",
    ]


def test_moses_xml_has_the_weighted_options(run):
    shutil.copytree(EXAMPLES, "x")
    out = run("qtleap-pre -s en -t es --scenario x/names.toml --spans xml x/news.en").out
    assert 'translation="Amberes||Antwerp" prob="0.8||0.2"' in out


def test_conllu_on_the_command_line(run):
    shutil.copytree(EXAMPLES, "x")
    Path("in.conllu").write_text(conllu("Paris/B-LOC likes Zed/B-PER"))
    options = "--scenario x/names.toml --mask --factors form"
    assert run(f"qtleap factor -s en -t es {options} in.conllu").out == "Paris likes xxxNAME1xxx\n"


def test_every_file_that_is_read_is_declared():
    lists = ["places.en.gaz", "places.es.gaz", "words.index", "words.dict.dz", "titles.tsv"]
    for name in lists:
        Path(name).touch()
    options = {"corpus": "train.en", "dictionaries": [lists[0], lists[2]], "wikipedia": lists[4]}
    assert sorted(Path(file).name for file in RareNames.files(options)) == sorted(
        [*lists, "train.en"]
    )
