from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import ConfigError, Document, Span, Token
from qtleap_ls.moses.annotate import SideAnnotator, SideSettings
from qtleap_ls.moses.escape import escape, unescape
from qtleap_ls.moses.factors import Factors, add_representatives
from qtleap_ls.moses.training import training_options, width_warning

MICE = Token(0, 4, "Mice", "mouse", "NOUN", "NNS", {"Case": "Nom", "Number": "Plur"}, None, "root")
MICE.senses, MICE.supersenses = {"wn30-03793489-n": 0.6, "other": 0.4}, {"noun.artifact": 1.0}
add_representatives([MICE], {"wn30-03793489-n": "ratón_óptico"})
THE = Token(0, 3, "The", "the", "DET")


@pytest.mark.parametrize(
    ("listing", "line"),
    [
        ("form,lower,lemma", "The|the|the Mice|mice|mouse"),
        ("POS, xpos,morph,deprel", "DET|_|_|_ NOUN|NNS|Case=Nom;Number=Plur|root"),
        ("synset,supersense", "_|_ wn30-03793489-n|noun.artifact"),
        ("sense/lemma", "the mouse+wn30-03793489-n"),
        ("representative/synset/form", "The ratón‿óptico"),
    ],
)
def test_factors(listing, line):
    assert " ".join(Factors(listing).of([THE, MICE])) == line


@given(
    st.lists(st.sampled_from([*"aΣİ .,'|&‿⁀\x01\x7f\x85\ufeff\u0301\xa0", "Mr. ", "A"])).map(
        "".join
    ),
    st.sets(st.integers(0, 20)),
    st.sampled_from([None, {"A": 2, "a": 1, "mr.": 1}]),
)
def test_rows_are_the_same_with_tokens_and_without(string, edges, casing):
    edges = sorted(edge for edge in edges if edge <= len(string))
    rows = []
    for offsets in (True, False):
        annotator = SideAnnotator(SideSettings("en", "form,lower", casing=casing), offsets)
        doc = Document.from_strings([string], "en")
        [text] = doc.texts()
        text.spans = [Span(*ends, "url") for ends in zip(edges[::2], edges[1::2], strict=False)]
        annotator.finish(annotator.tokenize(doc))
        assert offsets or not text.tokens
        rows.append(annotator.factored_tokens(text)[::2])
    assert rows[0] == rows[1]


def test_a_placeholder_is_always_written_alike():
    assert Factors("synset,pos,sense/lower").of_placeholder("X1") == "X1|_|X1"


@pytest.mark.parametrize(
    ("listing", "message"),
    [("form,stem", "'stem'; choose from form, lower"), ("form,", "''"), ("pos,pos", "twice")],
)
def test_wrong_lists(listing, message):
    with pytest.raises(ConfigError, match=message):
        Factors(listing)


@given(st.lists(st.sampled_from([*"a&|<>[]'\"_‿⁀é", "&amp;", "&bar;", "b c"])).map("".join))
def test_escaping_is_undone(text):
    assert not set(escape(text)) & set("|<>[]'\" ")
    assert unescape(escape(normalize("NFD", text))) == text


def ways(source, target="form"):
    options = training_options(Factors(source), Factors(target))
    return [way.partition("--translation-factors ")[2] for _, way in options]


def test_the_decoding_paths_of_the_paper():
    assert ways("form,supersense") == [
        "0,1-0 --decoding-steps t0",
        "0-0+0,1-0 --decoding-steps t0:t1",
        "1-0+0-0 --decoding-steps t0:t1",
    ]
    assert "0,2-0,1+1,2-0,1 --decoding-steps t0:t1" in ways("synset/form,lemma,pos", "form,pos")
    assert ways("form,pos") == ["0,1-0 --decoding-steps t0"]


def test_four_factors_leave_no_room():
    assert not width_warning(Factors("form,lemma,pos"))
    assert "-placeholder-factor" in width_warning(Factors("form"), Factors("form,lemma,pos,morph"))
