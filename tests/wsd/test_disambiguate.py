import random
import unicodedata
from copy import deepcopy

import pytest

from qtleap_ls import (
    ConfigError,
    Disambiguate,
    Document,
    InputError,
    MissingError,
    Segment,
    Text,
    Token,
)
from qtleap_ls.wsd.representative import representative_lemmas

RODENT, DEVICE = "wn30-02330245-n", "wn30-03793489-n"
RIVER_BANK, MONEY_BANK = "wn30-09213565-n", "wn30-08420278-n"


@pytest.fixture(scope="module")
def block(wordnet):
    return Disambiguate()


def token(doc, form):
    return next(token for text in doc.texts() for token in text.tokens if token.form == form)


def best(doc, form):
    return next(iter(token(doc, form).senses), None)


def nouns(language, *lines):
    def text(line):
        tokens = [Token(0, 0, word, word, "NOUN") for word in line.split()]
        return Text(line, tokens=tokens, guessed=True)

    return Document([Segment(text(line), context=n) for n, line in enumerate(lines)], language)


def all_senses(doc):
    return [list(token.senses.items()) for text in doc.texts() for token in text.tokens]


def test_the_context_chooses_the_sense(block, analyzed):
    money = analyzed("She deposited the money in her account at the bank.")
    river = analyzed("They pulled the canoe up on the muddy bank of the river.")
    assert best(block.process(money), "bank") == MONEY_BANK
    assert best(block.process(river), "bank") == RIVER_BANK
    assert best(Disambiguate("first").process(money), "bank") == RIVER_BANK


@pytest.mark.parametrize("method", ["pagerank", "first"])
def test_every_sense_has_a_probability(wordnet, analyzed, method):
    doc = Disambiguate(method).process(analyzed("The mouse ate the keyboard.", "", "Of the."))
    mouse = token(doc, "mouse")
    assert set(mouse.senses) == set(wordnet.synsets("mouse", "n"))
    for shares in mouse.senses.values(), mouse.supersenses.values():
        assert sum(shares) == pytest.approx(1) and list(shares) == sorted(shares, reverse=True)
    assert mouse.supersenses["noun.artifact"] == mouse.senses[DEVICE]
    assert token(doc, "The").senses == {}


def test_what_follows_a_verb_counts(block, wordnet, analyzed):
    seem = [s for s in wordnet.synsets("appear", "v") if "seem" in wordnet.lemmas(s)]
    assert best(block.process(analyzed("They appear to work.")), "appear") in seem
    assert best(block.process(analyzed("Then they appear.")), "appear") not in seem


@pytest.mark.parametrize(
    ("line", "forms", "lemma"),
    [
        ("Both hard disks failed.", "hard disks", "hard_disk"),
        ("The meeting took place today.", "took place", "take_place"),
        ("Please turn the printer off.", "turn off", "turn_off"),
        ("Send an e-mail.", "e mail", "e-mail"),
        ("She lives in New York.", "New York", "New_York"),
        ("She lives in Paris.", "lives", "live"),
        ("Press the mouse button.", "button", "mouse_button"),
        ("Press the mouse button.", "mouse", "mouse"),
    ],
)
def test_multiwords(block, wordnet, analyzed, line, forms, lemma):
    doc = block.process(analyzed(line))
    for form in forms.split():
        assert lemma in wordnet.lemmas(best(doc, form))


def test_words_stay_apart_if_asked_or_if_the_input_marks_multiwords(block, wordnet):
    cancer, lung_cancer = (wordnet.synsets(lemma, "n")[0] for lemma in ("cancer", "lung cancer"))
    assert best(block.process(nouns("en", "lung cancer")), "cancer") == lung_cancer
    assert best(block.process(nouns("en", "blood_cell lung cancer")), "cancer") == cancer
    for deprel, sense in ("", cancer), ("dep", cancer), ("compound", lung_cancer):
        given = nouns("en", "lung cancer")
        given.texts()[0].guessed, token(given, "lung").deprel = False, deprel
        assert best(block.process(given), "cancer") == sense
    apart = Disambiguate(multiwords=False)
    assert best(apart.process(nouns("en", "lung cancer")), "cancer") == cancer


def test_only_the_same_context_counts(block):
    doc = nouns("en", "cursor keyboard joystick computer", "mouse")
    assert best(block.process(doc), "mouse") == RODENT
    doc.segments[1].context = 0
    assert best(block.process(doc), "mouse") == DEVICE
    assert best(Disambiguate(window=0).process(doc), "mouse") == RODENT


def test_results_depend_on_no_batch_and_no_cache(block):
    chance = random.Random(1)
    words = [
        "mouse",
        "bank",
        "table",
        "window",
        "file",
        "cat",
        "river",
        "money",
        "key",
        "menu",
        "tree",
        "plant",
        "cell",
        "line",
    ]
    lines = [" ".join(chance.choices(words, k=chance.choice([1, 5, 30, 330]))) for _ in range(14)]
    together = all_senses(block.process(nouns("en", *lines)))
    fresh = Disambiguate()
    alone = [all_senses(fresh.process(nouns("en", line))) for line in reversed(lines)]
    assert together == [senses for line in reversed(alone) for senses in line]


def test_the_it_domain_makes_the_mouse_a_device(block, analyzed):
    doc = analyzed("Click the right mouse button")
    assert best(block.process(doc), "mouse") == RODENT
    it = Disambiguate(domain="IT")
    assert best(it.process(doc), "mouse") == DEVICE
    assert best(it.process(analyzed("Close the window.")), "window") == "wn30-04588739-n"
    assert best(it.process(analyzed("The mouse does not work.")), "mouse") == DEVICE


def test_topics_alone_shift_senses_and_context_still_counts(analyzed, tmp_path):
    (tmp_path / "d.toml").write_text('topics = ["computer", "software", "computer screen"]')
    block = Disambiguate(domain=tmp_path / "d.toml")
    assert best(block.process(analyzed("Click the right mouse button")), "mouse") == DEVICE
    assert best(block.process(analyzed("The cat caught a mouse and a rat.")), "mouse") == RODENT


def test_a_thesaurus_adds_neighbours(wordnet, tmp_path):
    path = tmp_path / "it.thesaurus"
    path.write_bytes(
        b"\xef\xbb\xbf# qtleap thesaurus 1\r\nMouse keyboard cursor joystick xyzzy\r\n"
    )
    assert best(Disambiguate(thesaurus=path).process(nouns("en", "mouse")), "mouse") == DEVICE


def test_a_domain_adds_senses(wordnet, samples):
    doc = nouns("en", "plugin app")
    Disambiguate(domain=["it", samples / "office.toml"]).process(doc)
    assert token(doc, "plugin").senses == {"office-plugin-n": 1}
    assert token(doc, "plugin").supersenses == {"noun.communication": 1}
    assert best(doc, "app") == "wn30-06570110-n"


def test_a_domain_adds_relations(block, wordnet, tmp_path):
    doc = nouns("en", "mouse teapot")
    assert best(block.process(doc), "mouse") == RODENT
    teapot = wordnet.synsets("teapot", "n")[0]
    (tmp_path / "d.toml").write_text(f'[relations]\n{teapot} = ["{DEVICE}"]\n')
    assert best(Disambiguate(domain=tmp_path / "d.toml").process(doc), "mouse") == DEVICE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('topics = ["xyzzy"]', "'xyzzy' is not in WordNet"),
        ('[senses.en]\nmy-thing-n = ["thing"]', r"a line under \[relations\]"),
        (f'[relations]\n03793489-n = ["{RODENT}"]', "'03793489-n' is not in WordNet"),
        ("topic = []", "unknown field `topic`"),
        ("\ntopics = ]", "line 2"),
        ("version = 2", "upgrade"),
    ],
)
def test_a_wrong_domain_is_refused(wordnet, tmp_path, content, message):
    (tmp_path / "d.toml").write_text(content)
    with pytest.raises(InputError, match=rf"d\.toml: .*{message}"):
        Disambiguate(domain=tmp_path / "d.toml")


@pytest.mark.parametrize(
    "options",
    [{"method": "ukb"}, {"window": -1}, {"domain": "law"}, {"method": "first", "domain": "it"}],
)
def test_wrong_options_are_refused(wordnet, options):
    with pytest.raises(ConfigError):
        Disambiguate(**options)


def test_another_language(wordnet, samples):
    spanish = Disambiguate(omw=samples)
    menu = unicodedata.normalize("NFD", "Menú")
    doc = spanish.process(nouns("es_MX", f"teclado ratón cursor ordenador {menu}", "disco duro"))
    assert best(doc, "ratón") == DEVICE
    assert best(doc, menu) == "wn30-06493392-n"
    assert best(doc, "duro") == "wn30-03492542-n"
    assert best(spanish.process(nouns("es", "gato ratón rata")), "ratón") == RODENT
    with pytest.raises(MissingError, match="wn-data-cy"):
        Disambiguate(omw=samples / "wn-data-spa.tab").process(nouns("cy", "ratón"))


def test_no_download_is_advised_for_a_language_that_it_lacks(wordnet):
    with pytest.raises(MissingError, match="found; give a file such as wn-data-deu"):
        Disambiguate().process(nouns("de", "Maus"))


def test_a_wrong_wordnet_file_names_its_line(wordnet, tmp_path):
    (tmp_path / "a.tab").write_text("03793489-n\tlemma\tMaus\nMaus 02330245-n\n")
    with pytest.raises(InputError, match=r"a\.tab, line 2"):
        Disambiguate(omw=tmp_path / "a.tab").process(nouns("de", "Maus"))


def test_earlier_senses_are_replaced(block):
    doc = nouns("en", "xyzzy mouse")
    expected = all_senses(block.process(deepcopy(doc)))
    token(doc, "xyzzy").senses = {RODENT: 1}
    assert all_senses(block.process(doc)) == expected


@pytest.mark.parametrize(
    "frequencies",
    [
        "ordenador\t3\ncomputadora\t40\n",
        "lemma;count\r\nOrdenador;3\r\nComputadora;40\r\n",
        '"ordenador","3.0"\n"computadora","4.0e+01"\n',
        "      3 ordenador\n     40 computadora\n",
        "La computadora es un ordenador.\nCompre 2 de esa computadora.\n",
    ],
)
def test_the_commonest_lemma_represents_a_synset(samples, tmp_path, frequencies):
    (tmp_path / "counts").write_text(frequencies, newline="")
    plain = representative_lemmas("es", [samples])
    assert plain["wn30-03082979-n"] == "ordenador"
    assert plain[RODENT] == plain[DEVICE] == "ratón"
    assert plain["wn30-03492542-n"] == "disco_duro"
    counted = representative_lemmas("es", [samples], tmp_path / "counts")
    assert counted["wn30-03082979-n"] == "computadora"


def test_a_domain_file_is_declared_and_a_built_in_domain_is_not():
    options = {"method": "pagerank", "domain": ["IT", "a.toml"], "thesaurus": "t", "omw": ["o"]}
    assert sorted(map(str, Disambiguate.files(options))) == ["a.toml", "o", "t"]
    assert list(Disambiguate.files({"domain": "it", "wordnet": "w"})) == ["w"]
