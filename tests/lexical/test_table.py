import random
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import InputError, LexicalTable
from qtleap_ls.formats.corpora.alignments import AlignedPair
from qtleap_ls.lexical.alignment import align as aligner
from qtleap_ls.lexical.alignment.corpus import aligned_corpus, phrase_pairs

CORPUS = [
    AlignedPair(["The", "file"], ["die", "Datei"], [(0, 0), (1, 1)]),
    AlignedPair(["a", "file"], ["Akte", "doch"], [(1, 0)]),
    AlignedPair(["file", "file"], ["Datei"], [(0, 0)]),
]


def test_training_counts_links_and_unlinked_words_as_moses_does(tmp_path):
    LexicalTable.train(CORPUS).save(tmp_path / "lex.f2e")
    assert (tmp_path / "lex.f2e").read_text().splitlines() == [
        "doch NULL 1",
        "NULL a 1",
        "datei file 0.5",
        "NULL file 0.25",
        "akte file 0.25",
        "die the 1",
    ]


def test_look_up_ranks_translations_and_ignores_case_and_accent_encoding():
    table = LexicalTable.train(CORPUS, keep_case=True)
    assert list(table.translations("FILE").items()) == [("Datei", 0.5), ("Akte", 0.25)]
    assert table.translations("the") == {"die": 1}
    assert table.translations("null") == table.translations("NULL") == {}
    assert "THE" in table and "null" not in table and len(table) == 3
    assert LexicalTable([("Tür", "door", 1)]).translations(normalize("NFD", "tür")) == {"door": 1}


def test_a_spelling_that_the_table_has_wins():
    table = LexicalTable([("Arm", "arm", 1), ("arm", "poor", 1)])
    assert table.translations("Arm") == {"arm": 1}
    assert table.translations("ARM") == {"arm": 0.5, "poor": 0.5}


word = st.text(st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x17F), min_size=1)


@pytest.mark.parametrize("name", ["table.lex", "lex.f2e", "lex.0-0.f2e.gz"])
@given(st.dictionaries(st.tuples(word, word), st.sampled_from([1, 0.25, 1e-9]), min_size=1))
def test_a_saved_table_loads_unchanged(tmp_path_factory, name, entries):
    table = LexicalTable((*pair, p) for pair, p in entries.items())
    table.save(path := tmp_path_factory.getbasetemp() / name)
    assert list(LexicalTable.load(path)) == list(table)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("lex.f2e", "Haus house 0.5\nHaus house\n", "lex.f2e, line 2: expected target, source"),
        ("moses", "Haus house 0.5\n\nHaus house 7\n", "moses, line 3"),
        ("t.lex", "# qtleap lexical table 1\na\tb\tnan\n", "t.lex, line 2"),
        ("t.lex", "# qtleap lexical table 2\n", "upgrade"),
        ("d.tsv", "a\tb\t1\nc\td\t2\ne\tf\toften\n", "line 3: the weight 'often'"),
        ("d.tsv", "a\tb\nc\td\ne f\n", "line 3: a word or its translation is missing"),
        ("pt", "a ||| b ||| 1 1 1 1\n", "phrase table"),
        ("d.tsv", "1\tTür\tdoor\n2\tTor\tgate\n", "head their columns"),
        ("d.tsv", "\n", "it is empty"),
    ],
)
def test_a_malformed_table_is_named_with_its_line(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        LexicalTable.load(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        "Tür\tdoor\t3\nTür\tgate\t1\n",
        "\ufeffMy words;;\r\n;;\r\nWort;Übersetzung;Gewicht\r\nTÜR;door;0,75\r\nTür;gate;0,25\r\n",
        normalize("NFD", "Source,Target\nTür,door\nTür,door\nTür,door\nTür,gate\n"),
        "German\tEnglish\tNote\n" + "Tür\tdoor\tusual\n" * 3 + "Tür\tgate\t\n",
        "Made;today\nid;Weight;Target;Source\n1;3;door;Tür\n2;1;gate;Tür\n",
        "de;en\n" + "Tür;door\n" * 3 + "Tür;gate\n",
    ],
)
def test_a_dictionary_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "words.csv").write_bytes(content.encode())
    assert list(LexicalTable.load(tmp_path / "words.csv")) == [
        ("tür", "door", 0.75),
        ("tür", "gate", 0.25),
    ]


def test_a_dictd_dictionary_gives_bare_words(tmp_path):
    entries = [
        "jdn./etw. töten /tˈøːtən/ <v>\n [ugs.] kill sb./sth. <v>, slay (a foe)\n   Note: x, y\n",
        "im (vollen) Wortlaut /ɪm/\n1. verbatim\n2. in full\n",
    ]
    (tmp_path / "d.dict").write_text("".join(entries))
    assert [len(entry.encode()) for entry in entries] == [89, 50]
    (tmp_path / "d.index").write_text("töten\tA\tBZ\ntoeten\tA\tBZ\nim wortlaut\tBZ\ty\n")
    table = LexicalTable.load(tmp_path / "d.index")
    assert table.translations("töten") == pytest.approx({"kill": 2 / 3, "slay": 1 / 3})
    assert table.translations("im Wortlaut") == {"in full": 0.5, "verbatim": 0.5}
    (tmp_path / "d.index").write_text("töten\tA\tBZ\nzu\tBZ\tBZ\n")
    with pytest.raises(InputError, match=r"d.index, line 2: d.dict ends before"):
        LexicalTable.load(tmp_path / "d.dict")


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("0-0\n0-0 1:1\n", "links, line 2: '1:1' is not a link"),
        ("0-0\n0-2\n", "links, line 2: the link 0-2 is outside"),
        ("0-0\n", "links: it ends after 1 segment and"),
    ],
)
def test_bad_alignments_are_named(tmp_path, links, message):
    (tmp_path / "text").write_text("a\nb c\n")
    (tmp_path / "links").write_text(links)
    with pytest.raises(InputError, match=message):
        list(aligned_corpus(tmp_path / "text", tmp_path / "text", tmp_path / "links"))


def test_the_aligner_finds_a_cipher_whose_words_are_out_of_order(monkeypatch):
    monkeypatch.setattr(aligner, "_BATCH_CELLS", 500)
    chance = random.Random(1)
    sentences = [chance.sample(range(60), chance.randint(3, 9)) for _ in range(400)]
    corpus = aligner.align(
        [([f"s{n}" for n in row], [f"T{n}" for n in reversed(row)]) for row in sentences], passes=10
    )
    right = [i + j == len(source) - 1 for source, _, links in corpus for i, j in links]
    assert sum(right) > 0.95 * max(len(right), sum(map(len, sentences)))


def test_empty_and_overlong_sentences_keep_their_place_without_links():
    corpus = aligner.align([([], ["a"]), (["a"] * 1001, ["a"]), (["a"], ["a"])])
    assert [pair.links for pair in corpus] == [[], [], [(0, 0)]]
    assert aligner.align([]) == []


def test_phrase_pairs_never_cut_a_link():
    found = phrase_pairs([(0, 0), (1, 2), (2, 1), (3, 1)], 3)
    assert [(a.start, a.stop, b.start, b.stop) for a, b in found] == [
        (0, 1, 0, 1),
        (1, 2, 2, 3),
        (1, 4, 1, 3),
        (2, 4, 1, 2),
    ]


def test_the_command_trains_from_raw_text(run, examples):
    run("qtleap lex train help.en help.es -o t.lex && qtleap lex convert t.lex -o lex.f2e")
    assert LexicalTable.load(examples / "lex.f2e").translations("window") == {"ventana": 1}
    assert "it ends after 4" in run("qtleap lex train help.en dev.es -o t.lex", status=1).err
    assert "window" in LexicalTable.load(examples / "t.lex")


def test_an_empty_corpus_or_a_dictionary_in_a_pipe_is_refused(run, examples):
    assert "no linked words" in run("qtleap lex train /dev/null /dev/null", status=1).err
    assert "read twice" in run("qtleap lex convert <(cat de-en.tsv)", status=1).err


def test_a_dictionary_may_have_comments(tmp_path):
    path = tmp_path / "dictionary.tsv"
    path.write_text("# mine\n# de\ten\nHaus\thouse\n# signs\n#\thash\n")
    assert LexicalTable.load(path).rows == {"haus": {"house": 1}, "#": {"hash": 1}}


def test_a_moses_table_is_known_even_if_its_first_line_is_the_bad_one(tmp_path):
    (tmp_path / "table").write_text("house Haus\nhome Haus 0.1\n")
    with pytest.raises(InputError, match="line 1: expected target, source and a probability"):
        LexicalTable.load(tmp_path / "table")
