from unicodedata import normalize

import numpy as np
import pytest

from qtleap_ls import InputError, LexicalTable, Relatedness
from qtleap_ls.analysis.vectors import Vectors
from qtleap_ls.formats.tables.word_pairs import WordPair, read_pairs
from qtleap_ls.lexical.lsa_esa import load_space, read_documents, train_esa, train_lsa

VECTORS = Vectors(
    ["bank", "money", "bench", "chair", "tree"],
    np.array([[1, 0, 0], [0.8, 0.6, 0], [0, 1, 0], [0, 0.8, 0.6], [0, 0, 1]]),
)
TABLE = LexicalTable(
    [
        ("bank", "bank", 0.6),
        ("bank", "bench", 0.4),
        ("geld", "money", 1),
        ("stuhl", "chair", 1),
        ("baum", "tree", 0.99),
        ("baum", "money", 0.01),
        ("parkbank", "tree bench", 1),
        ("eibe", "yew", 0.99),
        ("eibe", "money", 0.01),
    ]
)


def test_the_papers_score_is_the_highest_cosine():
    model = Relatedness(TABLE, VECTORS, "paper")
    assert model.score("Bank", "Stuhl") == pytest.approx(0.8)
    assert model.score("Parkbank", "Baum") == pytest.approx(0.707, abs=0.01)
    assert model.score("Bank", "Wiese") is None


def test_an_improbable_translation_does_not_win():
    assert Relatedness(TABLE, VECTORS, "paper", cutoff=0).score("Baum", "Geld") == pytest.approx(1)
    model = Relatedness(TABLE, VECTORS)
    assert model.score("Baum", "Geld") == pytest.approx(0, abs=0.01)
    assert model.score("Eibe", "Geld") is None
    assert model.score("Bank", "Geld") > model.score("Bank", "Stuhl") > 0.5


def test_a_words_vector_depends_on_its_sentence():
    model = Relatedness(TABLE, VECTORS)
    assert model.vector("Bank", "Ein Stuhl und eine Bank.").tolist() == [0, 1, 0]
    assert model.vector("Bank", "Geld von der Bank").tolist() == [1, 0, 0]
    assert model.vector("Bank").tolist() == [1, 0, 0]
    assert model.vector("Wiese", "Eine Wiese") is None


def test_uncovered_pairs_take_the_median():
    pairs = [("Geld", "Geld", 4), ("Geld", "Stuhl", 2), ("Geld", "Baum", 1), ("Geld", "Wiese", 0)]
    result = Relatedness(TABLE, VECTORS).evaluate([WordPair(*pair) for pair in pairs])
    assert (result.coverage, result.scores[3]) == (0.75, None)
    assert result.spearman_covered == pytest.approx(1)
    assert result.spearman == pytest.approx(0.632, abs=0.001)
    assert Relatedness(TABLE, VECTORS).evaluate([WordPair("Geld", "Bank")] * 2).spearman is None


@pytest.mark.parametrize(
    "content",
    [
        "Tür\tTor\t7.5\nBank\tGeld\t8\n",
        "score,word2,word1\n7.5,Tor,Tür\n8,Geld,Bank\n",
        "Tür Tor 7.5\nBank Geld 8",
        "#id;word1;word2;score;\n0;Tür;Tor;7.5;\n1;Bank;Geld;8;\n",
        "\ufeffPairs\r\n\r\nWort A;Wort B;Urteil\r\nTür;Tor;7,5\r\nBank;Geld;8\r\n",
        "Wort 1,Wort 2,Urteil 1\nTür,Tor,7.5\nBank,Geld,8\n",
        "word1\tword2\tPOS\tSimLex999\tSD(SimLex)\nTür\tTor\tN\t7.5\t1\nBank\tGeld\tN\t8\t2\n",
        normalize(
            "NFD", "# A note, of sorts\n# Word 1\tWord 2\tMean\nTür\tTor\t7.5\nBank\tGeld\t8\n"
        ),
    ],
)
def test_pairs_read_the_same_however_they_were_saved(tmp_path, content):
    (tmp_path / "pairs").write_bytes(content.encode())
    assert read_pairs(tmp_path / "pairs") == [("Tür", "Tor", 7.5), ("Bank", "Geld", 8)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;b;1\nc;d;2\ne;f;high\n", "line 3: the rating 'high'"),
        ("a;b;1\nc;;2\n", "line 2: a word is missing"),
        ("a;1\nb;2\n", "line 1: expected two words"),
        ("word1;word2\n", "no word pairs"),
    ],
)
def test_bad_pairs_are_named(tmp_path, content, message):
    (tmp_path / "pairs").write_text(content)
    with pytest.raises(InputError, match=message):
        read_pairs(tmp_path / "pairs")


@pytest.mark.parametrize("train", [train_lsa, train_esa])
def test_trained_spaces_tell_topics_apart(examples, train):
    train(read_documents(examples / "articles.en"), size=3, min_count=2).save(examples / "space")
    model = Relatedness(examples / "de-en.tsv", load_space(examples / "space"))
    assert model.score("Geld", "Kredit") > 0.9 > 0.2 > model.score("Geld", "Baum")
    with pytest.raises(InputError, match="too small"):
        train([["one", "document"]], min_count=1)


def test_the_command_prints_scores_and_always_coverage(run, examples):
    VECTORS.save(examples / "en.vec")
    command = "qtleap relatedness --table de-en.tsv --vectors en.vec --method paper"
    done = run(command, "Bank\tGeld\nBank\tWiese\n")
    assert done.out == "Bank\tGeld\t0.8000\nBank\tWiese\tnan\n"
    assert done.err == "coverage: 1 of 2 pairs (50.0%)\n"
    assert '"translation": "bench"' in run(f"{command} --sentences", "Bank, Stuhl\n").out
