"""What is learned, from made-up translators who differ from a made-up engine in known ways."""

import random

import pytest

from qtleap_ls import Languages, Span, Text
from qtleap_ls.adapt.edit import post_edit
from qtleap_ls.project.adapt.learn import learn
from qtleap_ls.project.adapt.triplets import Triplet

FILLERS = [f"{a}{b}{c}ox" for a in "bdfgk" for b in "aeiu" for c in "lmn"]


def model_of(make, size=300, languages=("en", "es")):
    """`make` gives the three texts from two random words, which all languages share."""
    draw = random.Random(0)
    texts = (make(*draw.sample(FILLERS, 2), draw.random() < 0.5) for _ in range(size))
    triplets = [Triplet(*(t if isinstance(t, Text) else Text(t) for t in one)) for one in texts]
    return learn(triplets, Languages(*languages))


def edited(model, source, draft):
    texts = [text if isinstance(text, Text) else Text(text) for text in (source, draft)]
    [(text, _)] = post_edit(model, [texts])
    return text.string


def test_the_source_tells_apart_what_the_engine_does_not():
    def make(a, b, is_key):
        english, right = ("key", "tecla") if is_key else ("wrench", "herramienta")
        return f"{a} {english} {b}.", f"{a} llave {b}.", f"{a} {right} {b}."

    model = model_of(make)
    assert edited(model, "balox key zorp.", "balox llave zorp.") == "balox tecla zorp."
    assert edited(model, "balox wrench zorp.", "balox llave zorp.") == "balox herramienta zorp."
    assert edited(model, "balox key zorp.", "balox key zorp.") == "balox tecla zorp."


def test_words_move_around_a_name_and_a_title_keeps_its_capital():
    def make(a, b, is_name):
        if is_name:
            name = a.upper()
            return f"{b} {name} card.", f"{b} {name} carta.", f"{b} tarjeta {name}."
        return f"{a} card {b}.", f"{a} carta {b}.", f"{a} tarjeta {b}."

    model = model_of(make)
    assert edited(model, "dalox SIM card.", "dalox SIM carta.") == "dalox tarjeta SIM."
    assert edited(model, "dalox Card zorp.", "dalox Carta zorp.") == "dalox Tarjeta zorp."


def test_a_compound_keeps_the_name_inside_it():
    def make(a, b, _):
        return f"{a} list {b}.", f"{a} BAF-Lista {b}.", f"{a} listado {b}."

    model = model_of(make)
    assert edited(model, "balox list dalox.", "balox BAF-Lista dalox.") == "balox listado dalox."
    assert "BAF" in edited(model, "balox BAF list dalox.", "balox BAF-Lista dalox.")


@pytest.mark.parametrize(("kind", "right"), [("label", "Abc-Datei"), ("path", "Abc Datei")])
def test_a_word_is_attached_to_a_label_but_not_to_a_path(kind, right):
    def make(a, b, _, kind="label"):
        source = Text(f"{a} Abc file {b}.", [origin := Span(6, 9, kind)])
        targets = f"{a} Abc Datei {b}.", f"{a} Abc-Datei {b}."
        return source, *(Text(text, [Span(6, 9, kind, origin=origin)]) for text in targets)

    assert (
        edited(model_of(make), *make("balox", "dalox", True, kind)[:2]) == f"balox {right} dalox."
    )


def test_negation_is_learned_in_a_language_that_has_no_list():
    def make(a, b, is_negated):
        if is_negated:
            return f"{a} not {b} file.", f"{a} ei {b} viila.", f"{a} ei {b} tiedosto."
        return f"{a} {b} file.", f"{a} {b} viila.", f"{a} {b} tiedosto."

    model = model_of(make, languages=("en", "fi"))
    assert model.facts.is_negation.values[model.vocabulary.numbers["ei"]]


@pytest.mark.parametrize(
    ("language", "draft", "right"),
    [("zh", "{}打开锉刀{}", "{}打开文件{}"), ("ko", "{} 줄을 개방 {}", "{} 파일을 열기 {}")],
)
def test_spaces_in_other_scripts(language, draft, right):
    def make(a, b, _):
        return [text.format(a, b) for text in ("{} open file {}", draft, right)]

    *given, wanted = make("balox", "zorp", True)
    assert edited(model_of(make, languages=("en", language)), *given) == wanted


@pytest.fixture(scope="module")
def typographer():
    def make(a, b, _):
        return f'Use "{a}" - {b}...', f'Usar "{a}" - {b}...', f"Use «{a}» – {b}…"

    return model_of(make)


@pytest.mark.parametrize(
    ("draft", "right"),
    [
        ('Usar "balox" - dalox...', "Use «balox» – dalox…"),
        ('Usar "balox" - 5...', "Use «balox» - 5…"),
        ('Usar "balox" - dalox"...', 'Use "balox" – dalox"…'),
    ],
)
def test_typography(typographer, draft, right):
    assert edited(typographer, draft.replace("Usar", "Use"), draft) == right


def labelled(template, label, origin=None):
    start = template.index("{}")
    weights = {} if origin else {"Abrir": 0.7, "Abierto": 0.3}
    span = Span(start, start + len(label), "label", 1, weights, origin=origin)
    return Text(template.format(label), [span])


def test_the_context_chooses_among_a_labels_wordings():
    def make(a, b, is_state):
        noun, right = ("state", "Abierto") if is_state else ("button", "Abrir")
        source = labelled(f"{a} {noun} {{}} {b} file.", "Open")
        [origin] = source.spans
        draft = labelled(f"{a} {noun} {{}} {b} lima.", "Abrir", origin)
        return source, draft, labelled(f"{a} {noun} {{}} {b} archivo.", right, origin)

    model = model_of(make)
    for is_state in True, False:
        source, draft, reference = make("balox", "dalox", is_state)
        [(text, _)] = post_edit(model, [(source, draft)])
        assert text == reference


def test_a_good_engine_is_left_alone_on_text_of_another_kind():
    def make(a, b, _):
        text = f"{a} the icon is shown {'in the bar of each window, ' * 5}and in {b}."
        return text, text.replace("icon", "icono"), text.replace("icon", "símbolo")

    model = model_of(make)
    known = make("balox", "dalox", True)
    assert edited(model, *known[:2]) == known[2]
    other = "Monks painted every icon by hand."
    assert edited(model, other, draft := other.replace("icon", "icono")) == draft
