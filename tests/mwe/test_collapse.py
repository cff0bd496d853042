from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import (
    Analyze,
    CollapseMultiwords,
    ConfigError,
    Document,
    ExpandMultiwords,
    InputError,
    Pipeline,
    Span,
    Text,
    Tokenize,
)
from qtleap_ls.formats.corpora.conllu import parse_conllu
from qtleap_ls.formats.corpora.conllu_output import format_conllu
from qtleap_ls.mwe.lists import read_list
from qtleap_ls.mwe.spelling import tie, untie

# "in" governs its noun, as in D5.7 and spaCy; or hangs from it, as in Universal Dependencies.
PRAGUE = "He/2/nsubj set/0/root foot/2/obj in/2/prep the/6/det house/4/pobj"
UNIVERSAL = "He/2/nsubj set/0/root foot/2/obj in/6/case the/6/det house/2/obl"


def conllu(sentence):
    words = [word.split("/") for word in sentence.split()]
    rows = [
        f"{n}\t{form}\t{form.lower()}\tX\t_\t_\t{head}\t{deprel}\t{head}:{deprel}\t_\n"
        for n, (form, head, deprel) in enumerate(words, 1)
    ]
    return f"# text = {' '.join(word[0] for word in words)}\n{''.join(rows)}\n"


def read(text):
    return Document(parse_conllu(text), "en")


def edges(doc):
    tokens = doc.segments[0].source.tokens
    return {t.form: None if t.head is None else tokens[t.head].form for t in tokens}


def forms(doc):
    return [token.form for text in doc.texts() for token in text.tokens]


@pytest.fixture(scope="module")
def collapse(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "list.tsv"

    def build(*lines, **options):
        path.write_text("".join(f"{line}\n" for line in lines))
        return CollapseMultiwords(path, **options)

    return build


@pytest.mark.parametrize("tree", [PRAGUE, UNIVERSAL])
def test_figure_7(collapse, tree):
    doc = collapse("set foot in").process(read(conllu(tree)))
    assert edges(doc) == {
        "He": "set foot in",
        "set foot in": None,
        "the": "house",
        "house": "set foot in",
    }
    assert [token.deps[0] for token in doc.segments[0].source.tokens] == list("2042")


def test_figure_7_from_spacy_is_reversible(collapse):
    doc = Document.from_strings(["It rained. He set foot in the house. We left."], "en")
    before = deepcopy(Analyze().process(doc))
    collapse("set foot in").process(doc)
    assert edges(doc)["He"] == edges(doc)["house"] == "set foot in"
    assert edges(doc)["We"] == "left"
    assert ExpandMultiwords().process(doc) == before


def test_words_that_are_not_connected_stay(collapse):
    assert len(forms(collapse("in the").process(read(conllu(PRAGUE))))) == 6
    assert "in the" in forms(collapse("in the", treelets=False).process(read(conllu(PRAGUE))))


@pytest.mark.parametrize(
    ("lines", "threshold", "merged"),
    [
        (["He set\t0.15", "set foot\t0.1"], 0.2, ["set foot"]),
        (["set foot\t0.1", "He set\t0.1"], 0.2, ["He set"]),
        (["foot in\t0", "set foot\t0.1"], 0.2, ["set foot"]),  # the first is no treelet
        (["set foot\t0.2", "the house\t0.19"], 0.2, ["the house"]),
        (["set foot\t0.2", "the house\t0.19"], 0.3, ["set foot", "the house"]),
    ],
)
def test_least_compositional_then_leftmost_under_the_threshold(collapse, lines, threshold, merged):
    doc = collapse(*lines, threshold=threshold).process(read(conllu(PRAGUE)))
    assert [form for form in forms(doc) if " " in form] == merged


def test_a_record_limits_a_later_run(collapse, tmp_path):
    record = tmp_path / "seen.tsv"
    for _ in range(2):
        collapse("set foot\t0.1", "red tape\t0.1", record=record).process(read(conllu(PRAGUE)))
    assert record.read_text() == "# qtleap multiwords 1\nset foot\t0.1000\n"
    doc = collapse("set foot", "the house", only=record).process(read(conllu(PRAGUE)))
    assert forms(doc) == ["He", "set foot", "in", "the", "house"]


def test_a_list_matches_across_tokenizers_capitals_and_accents(collapse):
    block = collapse("don't care", "in spite of", "de\u0301ja\u0300 vu", treelets=False)
    doc = Document.from_strings(["In spite of déjà vu, I don’t care. Not In spite of it."], "en")
    merged = [form for form in forms(Pipeline([Tokenize(), block]).process(doc)) if " " in form]
    assert merged == ["In spite of", "déjà vu", "don’t care"]


def test_a_span_is_never_merged(collapse):
    doc = read(conllu(PRAGUE))
    doc.segments[0].source.add_spans([Span(7, 11, "label")])
    assert forms(collapse("set foot", "the house").process(doc))[1:] == [
        *("set", "foot", "in", "the house")
    ]


def test_the_alignment_follows(collapse):
    doc = read(conllu(PRAGUE))
    doc.segments[0].alignment = [(1, 0), (2, 0), (5, 3)]
    assert collapse("set foot in").process(doc).segments[0].alignment == [(1, 0), (3, 3)]
    assert ExpandMultiwords().process(doc).segments[0].alignment == [(1, 0), (2, 0), (3, 0), (5, 3)]


GERMAN = """# text = Er geht zum Beispiel ins Haus
1\tEr\ter\tPRON\t_\t_\t2\tnsubj\t_\t_
2\tgeht\tgehen\tVERB\t_\t_\t0\troot\t_\t_
3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_
3\tzu\tzu\tADP\t_\t_\t5\tcase\t_\t_
4\tdem\tder\tDET\t_\tCase=Dat|Number=Sing\t5\tdet\t_\t_
5\tBeispiel\tBeispiel\tNOUN\t_\t_\t2\tobl\t_\t_
5.1\tgeht\tgehen\tVERB\t_\t_\t_\t_\t8:x\t_
6-7\tins\t_\t_\t_\t_\t_\t_\t_\t_
6\tin\tin\tADP\t_\t_\t8\tcase\t_\t_
7\tdas\tder\tDET\t_\t_\t8\tdet\t5.1:y\t_
8\tHaus\tHaus\tNOUN\t_\t_\t2\tobl\t_\t_

"""


def test_contractions_and_empty_nodes_are_renumbered_and_restored(collapse):
    saved = format_conllu(collapse("zum Beispiel", "das Haus").process(read(GERMAN)))
    rows = [row.split("\t") for row in saved.splitlines() if "\t" in row]
    assert [(row[0], row[1], row[8]) for row in rows[2:]] == [
        ("3", "zum Beispiel", "_"),
        ("3.1", "geht", "6:x"),
        ("4-5", "ins", "_"),
        ("4", "in", "_"),
        ("5", "das", "3.1:y"),
        ("6", "Haus", "_"),
    ]
    assert format_conllu(ExpandMultiwords().process(read(saved))) == GERMAN


@st.composite
def trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(3, 9)))))
    heads = {word: draw(st.sampled_from(order[:at] or [0])) for at, word in enumerate(order)}
    word, deprel = st.sampled_from("ab"), st.sampled_from(["dep", "case"])
    return " ".join(f"{draw(word)}/{heads[n]}/{draw(deprel)}" for n in sorted(heads))


@given(trees(), st.booleans())
def test_any_tree_stays_a_tree_and_comes_back_from_its_file(collapse, tree, treelets):
    block = collapse("a b\t0.1", "b b a\t0", "a a\t0.1", treelets=treelets)
    saved = format_conllu(block.process(read(conllu(tree))))
    assert [edge.head for edge in read(saved).texts()[0].tokens].count(None) == 1
    assert format_conllu(block.process(read(saved))) == saved
    assert format_conllu(ExpandMultiwords().process(read(saved))) == conllu(tree)


@pytest.mark.parametrize(("old", "new"), [('"version":1', '"version":2'), ("[2,0,", "[0,")])
def test_a_damaged_comment_is_refused(collapse, old, new):
    saved = format_conllu(collapse("set foot").process(read(conllu(PRAGUE))))
    with pytest.raises(InputError, match=r"line 1: .*multiwords comment"):
        ExpandMultiwords().process(read(saved.replace(old, new)))


@given(st.lists(st.text("a ‿⁀_é", min_size=1)))
def test_tied_tokens_have_no_spaces_and_untie_exactly(tokens):
    line = " ".join(map(tie, tokens))
    assert len(line.split()) == len(tokens)
    assert untie(line) == " ".join(tokens)


def test_a_translation_is_untied_but_not_its_spans():
    doc = Document.from_strings(["a‿b"], "en", "de")
    doc.segments[0].target = target = Text("⁀‿ zum‿Beispiel x‿y open_file", [Span(16, 19, "code")])
    ExpandMultiwords().process(doc)
    assert target.string == "‿ zum Beispiel x‿y open_file"
    assert target[target.spans[0]] == "x‿y"
    assert doc.segments[0].source.string == "a‿b"


def test_options_and_order_are_checked(collapse):
    with pytest.raises(ConfigError, match="requires 'tree'"):
        Pipeline([Tokenize(), collapse("a b")])
    with pytest.raises(ConfigError, match="give a number"):
        collapse("a b", threshold="low")


@pytest.mark.parametrize(
    "text",
    [
        "# qtleap multiwords 1\nred tape\t0.1\t7\t3.2\ndéjà vu\t-2\t5\t1\n",
        "\ufeffMy list;\r\nExpression;Score\r\nred  tape;0,1\r\nde\u0301ja\u0300 vu;\r\n",
        "red tape,1E-01\rdéjà vu\r",
        '"red tape",0.1\n\n# a note\n"déjà vu",-2',
    ],
)
def test_lists_as_people_save_them(tmp_path, text):
    (tmp_path / "list").write_bytes(text.encode())
    assert read_list(tmp_path / "list") == {"red tape": 0.1, "déjà vu": -2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b\t0.1\nc d\tlow\n", "line 2: 'low' is not a compositionality"),
        ("a b\tn/a\nc d\t0.1\n", "line 1: 'n/a' is not"),
        ("score,expression\n0.1,a b\n", "line 2: .* put an expression first"),
        ("# qtleap multiwords 2\n", "upgrade"),
        ("# qtleap state 1\n", "not a qtleap multiwords file"),
    ],
)
def test_a_bad_list_names_its_fault(tmp_path, text, message):
    (tmp_path / "list").write_text(text)
    with pytest.raises(InputError, match=message):
        read_list(tmp_path / "list")


def test_senses_of_merged_words_survive_a_file(run, tmp_path):
    (tmp_path / "list.txt").write_text("mouse button\n")
    tagged = run("qtleap wsd tag -s en", "Click the mouse button.\n").out
    collapse = "qtleap mwe collapse -l list.txt --from conllu --no-treelets"
    collapsed = run(collapse, tagged).out
    assert "\tmouse button\t" in collapsed and "Senses=" in tagged
    assert run("qtleap mwe expand --from conllu", collapsed).out == tagged


def test_the_lists_are_declared_as_read_and_the_record_is_not():
    options = {"paths": ["a.tsv", "b.tsv"], "only": "seen.tsv", "record": "new.tsv"}
    assert list(CollapseMultiwords.files(options)) == ["a.tsv", "b.tsv", "seen.tsv"]
