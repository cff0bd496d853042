from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from qtleap_ls import ChooseWords, ConfigError, Document, InputError, Segment, Span, Text, Token
from qtleap_ls.analysis.vectors import Vectors
from qtleap_ls.lexical.word_choice.discriminative import ChoiceModel
from qtleap_ls.lexical.word_choice.features import ChoiceFeatures, shrink

LANGUAGES = "en", "es"


def sentence(verb, noun, sense="", separator=" "):
    start = len(verb) + 1
    senses = {sense: 1.0} if sense else {}
    tokens = [
        Token(0, len(verb), verb, verb.lower(), "VERB", senses=senses),
        Token(start, start + len(noun), noun, noun.lower(), "NOUN", head=0),
    ]
    return Text(f"{verb}{separator}{noun}", tokens=tokens)


def pair(verb, translation, sense=""):
    return Segment(sentence(verb, "key", sense), sentence("v", translation), alignment=[(1, 1)])


def best(model, text):
    return next(iter(dict(model.predict(text, [1]))[1]))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    corpus = [pair("press", "tecla")] * 60 + [pair("a|b:c d", "clave")] * 40
    corpus += [Segment(sentence("lose", "key"), sentence("v", "x"))] * 40
    path = tmp_path_factory.mktemp("model") / "en-es.choice"
    ChoiceModel.train(corpus, LANGUAGES, ChoiceFeatures("none")).save(path)
    return str(path)


@pytest.fixture(scope="module")
def block(path):
    return ChooseWords(path, threshold=0.7)


def spans(block, text):
    return block.process(Document([Segment(text)], "en", "es_MX")).segments[0].source.spans


def test_a_confident_choice_becomes_a_term(block):
    text = sentence("a|b:c d", "Key")
    [span] = spans(block, text)
    assert (text[span], span.kind, text.wording(span)) == ("Key", "term", "Clave")
    assert span.score == pytest.approx(span.translations["Clave"], abs=1e-4)


def test_words_are_left_alone_where_a_term_would_be_wrong(block):
    assert spans(block, sentence("lose", "key")) == []  # it had no word of its own there
    assert spans(block, sentence("press", "key", separator="-")) == []
    assert spans(block, sentence("press", "button")) == []
    hidden = sentence("press", "key")
    hidden.spans = [Span(6, 9, "code")]
    assert spans(block, hidden) == [Span(6, 9, "code")]


def test_threads_get_the_same_answers(block):
    verbs = ["press", "a|b:c d"] * 50
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda verb: best(block.model, sentence(verb, "key")), verbs))
    assert found == ["tecla", "clave"] * 50


def test_evaluation_compares_with_the_commonest_translation(block):
    result = block.model.evaluate([pair("press", "tecla"), pair("a|b:c d", "clave")])
    assert (result.words, result.model, result.commonest) == (2, 2, 1)


def test_a_wrong_pair_of_languages_or_file_is_refused(block, examples):
    with pytest.raises(ConfigError, match="translates en to es"):
        block.process(Document([], "en", "de"))
    with pytest.raises(InputError, match="word choice model"):
        ChooseWords(str(examples / "help.en"))


def test_the_parents_sense_carries_over_to_an_unseen_verb():
    corpus = [pair("press", "tecla", "touch")] * 30 + [pair("import", "clave", "move")] * 20
    model = ChoiceModel.train(corpus, LANGUAGES, ChoiceFeatures("synset", "parent"))
    assert best(model, sentence("load", "key", "move")) == "clave"
    assert best(model, sentence("hit", "key", "touch")) == "tecla"


def test_embeddings_are_stored_and_carry_over_too(tmp_path):
    vectors = Vectors(["press", "Hit", "import", "load"], np.repeat(np.eye(2), 2, axis=0))
    corpus = [pair("press", "tecla")] * 30 + [pair("import", "clave")] * 20
    features = ChoiceFeatures("none", embeddings=shrink(vectors))
    ChoiceModel.train(corpus, LANGUAGES, features).save(tmp_path / "model")
    model = ChoiceModel.load(tmp_path / "model")
    assert [best(model, sentence(verb, "key")) for verb in ("load", "hit")] == ["clave", "tecla"]


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        (ChoiceFeatures("none", "all"), set()),
        (ChoiceFeatures("synset", "node"), {"node_sense=1a:1.00"}),
        (ChoiceFeatures("supersense", "parent"), {"node_sense=s1:1.00", "parent_sense=s3:1.00"}),
        (
            ChoiceFeatures("synset", "siblings"),
            {"left_sense=0a:1.00", "node_sense=1a:1.00", "right_sense=2a:1.00"},
        ),
        (ChoiceFeatures("synset", "node", True), {"node_sense=1a:0.75", "node_sense=1b:0.25"}),
    ],
)
def test_the_feature_sets_of_table_5(features, expected):
    tokens = [
        Token(
            n,
            n + 1,
            "w",
            head=None if n == 3 else 3,
            senses={f"{n}a": 0.75, f"{n}b": 0.25},
            supersenses={f"s{n}": 1},
        )
        for n in range(4)
    ]
    [line] = features.extract(Text("wwww", tokens=tokens), [1])
    assert {feature for feature in line.split() if "_sense=" in feature} == expected


def test_the_command_trains_on_raw_text(run, examples):
    done = run("qtleap lex train-choice -s en -t es help.en help.es --features none -o model")
    assert "source words" in done.err
    assert set(ChoiceModel.load(examples / "model").candidates["key/NOUN"]) == {
        "tecla",
        "clave",
        "",
    }


def test_lemmas_are_learned_from_conllu_and_given_links(run, tmp_path):
    def conllu(*words):
        rows = (f"1\t{form}\t{lemma}\tNOUN\t_\t_\t0\troot\t_\t_\n\n" for form, lemma in words)
        return "".join(rows) * 3

    (tmp_path / "en.conllu").write_text(conllu(("keys", "key"), ("key", "key")))
    (tmp_path / "es.conllu").write_text(conllu(("teclas", "tecla"), ("tecla", "tecla")))
    (tmp_path / "links").write_text("0-0\n" * 6)
    options = "--alignments links --lemmas --features none --held-out 2"
    run(f"qtleap lex train-choice -s en -t es en.conllu es.conllu {options} -o model")
    assert ChoiceModel.load(tmp_path / "model").candidates == {"key/NOUN": {"tecla": 4, "": 1}}


def test_no_accuracy_is_reported_of_no_words(block):
    assert "%" not in str(block.model.evaluate([]))
