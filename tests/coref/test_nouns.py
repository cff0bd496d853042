import pytest

from qtleap_ls import InputError
from qtleap_ls.coref.correction.agreement import parse
from qtleap_ls.coref.correction.morphology import Morphology
from qtleap_ls.coref.correction.noun_lexicon import NounLexicon
from qtleap_ls.coref.correction.paradigms import grammar_of
from qtleap_ls.coref.tree import read_words


def test_a_lexicon_keeps_nouns_and_their_lemmas(tree, tmp_path):
    text = tree(
        "Židlemi=židle/NOUN/0/root/Fem,Plur stát/NOUN/1/x/Masc,Sing stát/VERB/1/x stát/VERB/1/x"
    )
    NounLexicon.build(text.tokens).save(path := tmp_path / "nouns")
    assert NounLexicon.load(path).readings == {"židle": ["Fem Sing"], "židlemi": ["Fem Plur"]}


def test_an_edited_lexicon_is_read_or_its_fault_named(tmp_path):
    path = tmp_path / "nouns"
    path.write_bytes("\ufeff# qtleap nouns 1\r\n\r\nŽidle\tfem sing\r\n".encode())
    assert NounLexicon.load(path).readings == {"židle": ["Fem Sing"]}
    path.write_text("# qtleap nouns 1\nkniha\tfemale\n")
    with pytest.raises(InputError, match=r"line 2: .* such as"):
        NounLexicon.load(path)


@pytest.mark.parametrize(
    ("analysis", "guessed", "expected"),
    [
        ("einen/DET/2/det Tisch/NOUN/0/obj/Acc,Neut,Sing", True, "Masc Sing"),
        ("einen/DET/2/det Tisch/NOUN/0/obj/Acc,Neut,Sing", False, "Neut Sing"),
        ("dem/DET/2/det Kennwort/NOUN/0/obl/Dat,Masc,Sing", True, "Neut Sing"),
        ("zur/ADP/2/case Antwort/NOUN/0/obl/Sing", True, "Fem Sing"),
        ("x/X/2/dep Stehlampe/NOUN/0/root/Sing", False, "Fem Sing"),
    ],
)
def test_evidence_for_a_german_gender(tree, analysis, guessed, expected):
    morphology = Morphology(grammar_of("de"), NounLexicon({"lampe": ["Fem Sing"]}))
    assert morphology.agreement(read_words(tree(analysis), "de", guessed)[1]) == parse(expected)
