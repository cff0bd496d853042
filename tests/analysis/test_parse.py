from concurrent.futures import ThreadPoolExecutor

import pytest

from qtleap_ls import Analyze, Document, MissingError, Pipeline, Span, Text, Tokenize
from qtleap_ls.analysis import parse
from qtleap_ls.formats.corpora.conllu import parse_conllu
from qtleap_ls.formats.corpora.conllu_output import format_conllu

LINES = [
    "John Smith opened the  files. They were empty.",
    "",
    "Click the button, and the dialog closes.",
    "She doesn't know.",
]
CZECH = "1\tPes\tpes\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tspí\tspát\tVERB\t_\t_\t0\troot\t_\t_\n\n"


def analyzed(lines, block=None, language="en"):
    return (block or Analyze()).process(Document.from_strings(lines, language)).texts()


def test_lemmas_tags_trees_and_names():
    (text,) = analyzed(LINES[:1], Analyze(entities=True))
    john, smith, opened, _, files, _, they, were, *_ = text.tokens
    assert (files.lemma, files.upos, files.feats) == ("file", "NOUN", {"Number": "Plur"})
    assert text[files] == "files"
    assert text.guessed
    assert (opened.head, opened.deprel, text.tokens[they.head]) == (None, "root", were)
    assert [token.misc for token in (john, smith)] == [{"NER": "B-PERSON"}, {"NER": "I-PERSON"}]
    assert [(sentence.start, sentence.end) for sentence in text.sentences] == [(0, 6), (6, 10)]


def test_without_a_tree_there_are_still_sentences():
    (text,) = analyzed(LINES[:1], Analyze(tree=False))
    assert len(text.sentences) == 2
    assert {token.deprel for token in text.tokens} == {""}


def test_a_span_is_one_token():
    doc = Document.from_strings(["Type ls -l /tmp, please."], "en")
    doc.segments[0].source.spans = [Span(5, 15, "command")]
    (text,) = Analyze().process(doc).texts()
    assert [token.form for token in text.tokens] == ["Type", "ls -l /tmp", ",", "please", "."]


def test_moses_tokens_are_kept_and_understood():
    (text,) = analyzed(LINES[3:], Pipeline([Tokenize(), Analyze(tree=False)]))
    assert [(t.form, t.lemma) for t in text.tokens[1:3]] == [("doesn", "do"), ("'t", "not")]


def test_a_curly_apostrophe_gives_the_analysis_of_a_straight_one():
    line = "Don’t open the user’s file. It’s new."
    docs = (Document.from_strings([s], "en") for s in (line, line.replace("’", "'")))
    curly, straight = (Analyze().process(Tokenize().process(doc)).texts()[0] for doc in docs)

    def analysis(text):
        return [(t.lemma, t.upos, text.tokens[t.head or 0].end) for t in text.tokens]

    assert [word for word in analysis(curly) if word[0] != "’"] == analysis(straight)
    assert [(s.start, s.end) for s in curly.sentences] == [(0, 10), (10, 15)]
    assert [token.lemma for token in analyzed(["It’s new"])[0].tokens] == ["it", "be", "new"]


def test_batches_and_threads_change_nothing():
    with ThreadPoolExecutor(4) as pool:
        alone = [texts[0] for texts in pool.map(lambda line: analyzed([line]), LINES)]
    assert alone == analyzed(LINES)


def test_what_is_analysed_needs_no_model():
    assert format_conllu(Analyze().process(Document(parse_conllu(CZECH), "cs"))) == CZECH
    with pytest.raises(MissingError, match="cs_core_news_sm"):
        analyzed(["Pes spí"], language="cs")


def test_only_what_is_lacking_is_added():
    rows = "1\tDogs\tMINE\t_\t_\t_\t_\t_\t_\t_\n2\tsleep\t_\t_\t_\t_\t_\t_\t_\t_\n"
    dogs = Analyze().process(Document(parse_conllu(rows), "en")).texts()[0].tokens[0]
    assert (dogs.lemma, dogs.upos, dogs.head) == ("MINE", "NOUN", 1)


def test_the_target_side():
    doc = Document.from_strings(["x"], "en", "de")
    doc.segments[0].target = Text("Die Dateien fehlen.")
    (text,) = Analyze(side="target", tree=False).process(doc).texts("target")
    assert [token.lemma for token in text.tokens] == ["der", "Datei", "fehlen", "."]


def test_a_very_long_text_is_parsed_in_pieces(monkeypatch):
    monkeypatch.setattr(parse, "_LONGEST_PIECE", 7)
    (text,) = analyzed([" ".join(LINES)])
    covered = [at for s in text.sentences for at in range(s.start, s.end)]
    assert covered == list(range(len(text.tokens)))
    for sentence in text.sentences:
        heads = [token.head for token in text.tokens[sentence.start : sentence.end]]
        assert all(head is None or sentence.start <= head < sentence.end for head in heads)


def test_a_full_vocabulary_stops_growing_and_changes_nothing(monkeypatch):
    line = "The zorblaxes quuxified seventeen flimwicks."
    nlp = parse.load_spacy("en", exclude=["senter", "ner"])
    with monkeypatch.context() as patch:
        patch.setattr(parse, "_KEPT_WORDS", 0)
        size, bounded = len(nlp.vocab.strings), analyzed([line])
        assert len(nlp.vocab.strings) == size
        assert analyzed([line]) == bounded
    assert analyzed([line]) == bounded
