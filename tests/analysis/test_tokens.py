from functools import cache
from unicodedata import normalize

import pytest
import sacremoses
from hypothesis import given, settings
from hypothesis import strategies as st

from qtleap_ls import Detokenize, Document, Span, Text, Token, Tokenize
from qtleap_ls.analysis.tokens import detokenize, moses_tokenizer

PIECES = [*"''',,...   -`a1sAé\"/\t\x01$٣\xa0漢", "No", "Mr", "Art", "e.g", "Word", "file", "bzw"]
PIECES += ["'1'", "'ß'", "12", "1990", "st", "_", "("]
reference = cache(sacremoses.MosesTokenizer)


def tokens_of(string, *spans):
    doc = Document.from_strings([string], "en")
    doc.segments[0].source.spans = [Span(*span, "url") for span in spans]
    return Tokenize().process(doc).segments[0].source.tokens


@pytest.mark.parametrize("language", ["en", "de", "fr", "zh"])
@settings(max_examples=300)
@given(line=st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_the_tokens_are_those_of_sacremoses(language, line):
    assert moses_tokenizer(language)(line) == reference(language).tokenize(line, escape=False)


@pytest.mark.parametrize("line", ["See No. 5 or no. 6.", "Mr. X. left. and Art. Then", "a.' b.'"])
def test_a_full_stop_depends_on_what_follows(line):
    assert moses_tokenizer("en_GB")(line) == reference("en").tokenize(line, escape=False)


def test_the_marker_of_sacremoses_is_only_a_word():
    assert moses_tokenizer("en")("(DOTMULTI) ...") == ["(", "DOTMULTI", ")", "..."]


def test_a_span_is_one_token():
    tokens = tokens_of("Run ls -l's twin (a/b), ok.<br>", (4, 9), (18, 21), (27, 31))
    assert [t.form for t in tokens] == [
        "Run",
        "ls -l",
        "'s",
        "twin",
        "(",
        "a/b",
        ")",
        ",",
        "ok",
        ".",
        "<br>",
    ]


@given(st.text())
def test_offsets_are_in_order(string):
    offsets = [offset for token in tokens_of(string) for offset in (token.start, token.end)]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(string) for offset in offsets)


def test_decomposed_accents_and_controls_stay_in_their_word():
    string = normalize("NFD", "Ein Café, so\x02fort.")
    found = [(token.form, string[token.start : token.end]) for token in tokens_of(string)]
    assert found[1:4] == [("Café", "Cafe\u0301"), (",", ","), ("sofort", "so\x02fort")]


def test_existing_tokens_stay():
    doc = Document.from_strings(["a b"], "en")
    tokens = doc.segments[0].source.tokens = [Token(0, 3, "a b")]
    assert Tokenize().process(doc).segments[0].source.tokens is tokens


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("en", "It's “one” and “two” (or ‘three’)."),
        ("en", "Don’t touch the users’ files."),
        ("de", "Wählen Sie „Datei“, dann „Öffnen“."),
        ("fr", "C'est l'eau ?"),
    ],
)
def test_detokenising_undoes_tokenising(language, line):
    assert detokenize(moses_tokenizer(language)(line), language) == line


def test_detokenize_block():
    doc = Document.from_strings([""], "de", "en")
    doc.segments[0].target = Text("It &apos;s &amp;lt; ( here ) .")
    assert Detokenize().process(doc).translations == ["It's &lt; (here)."]
