import gzip

import pytest

from qtleap_ls import Document, InputError, Token
from qtleap_ls.formats.corpora import conllu
from qtleap_ls.formats.corpora.conllu import parse_conllu, read_conllu
from qtleap_ls.formats.corpora.conllu_output import add_metadata, format_conllu
from qtleap_ls.formats.corpora.corpus import read_corpus, read_parallel_shards


def tabbed(text):
    return "".join(
        (line if line.startswith("#") else line.replace(" ", "\t").replace("~", " ")) + "\n"
        for line in text.strip().split("\n")
    )


FIRST = tabbed("""
# newdoc id = a
# text = Er geht  zum Bahnhof.
1 Er er PRON PPER Person=3|Case=Nom 2 nsubj 2:nsubj _
2 geht gehen VERB VVFIN _ 0 root 0:root Odd|Key=1|Key=2|Empty=
2.1 geht gehen VERB _ _ _ _ 2:conj CopyOf=2
3-4 zum _ _ _ _ _ _ _ _
3 zu zu ADP APPR _ 5 case _ _
4 dem der DET ART _ 5 det _ _
5 Bahnhof Bahnhof NOUN NN _ 2 obl _ SpaceAfter=No
6 . . PUNCT $. _ 2 punct _ _
""")
SECOND = tabbed("""
0.1 x x X _ _ _ _ _ _
1 _ _ SYM _ _ _ _ _ SpaceAfter=No
2 10~000 _ NUM _ _ _ _ _ Senses=wn30-13751265-n:0.750,wn30-02198752-a:0.250
""")
SAMPLE = f"{FIRST}\n{SECOND}\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, context=None):
        path = tmp_path / "a.conllu"
        path.write_bytes(text.encode())
        return list(read_conllu(path, "de", context=context))

    return read_text


def test_what_is_read_is_written_back_whole(read):
    assert "".join(map(format_conllu, read(SAMPLE))) == SAMPLE


def test_cleared_senses_are_not_written_back():
    row = "1\tdog\tdog\tNOUN\t_\t_\t_\t_\t_\t{}\n\n".format
    doc = Document(parse_conllu(row("Senses=wn30-02084071-n:1.000|Supersenses=theirs")), "en")
    doc.texts()[0].tokens[0].senses = {}
    assert format_conllu(doc) == row("Supersenses=theirs")


def test_tokens_point_into_the_text():
    first, second = (segment.source for segment in parse_conllu(SAMPLE))
    assert first.string == "Er geht  zum Bahnhof."
    assert [first[t] for t in first.tokens] == ["Er", "geht", "zum", "zum", "Bahnhof", "."]
    assert [token.head for token in first.tokens] == [1, None, 4, 4, 1, 1]
    assert second.string == "_10 000"
    assert second.tokens[1].senses == {"wn30-13751265-n": 0.75, "wn30-02198752-a": 0.25}


def test_a_text_comment_that_differs_from_the_words_is_not_trusted():
    (segment,) = parse_conllu(FIRST.replace("Er geht  zum", "Sie ging zum"))
    assert segment.source.string == "Er geht zum Bahnhof."


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.rstrip(),
        "\n\n" + SAMPLE.replace("\n\n", "\n \t\n\n"),
        SAMPLE.replace("_\n", "_\t \n"),
    ],
)
def test_files_as_people_save_them(read, saved):
    assert "".join(map(format_conllu, read(saved))) == SAMPLE


@pytest.mark.parametrize(
    ("context", "sizes"),
    [(None, [1, 1, 3, 1]), ("paragraph", [1, 1, 2, 1, 1]), ("line", [1] * 6), ("file", [6])],
)
def test_contexts(read, context, sizes):
    text = "\n".join([SECOND, SECOND, FIRST, SECOND, "# newpar\n" + SECOND, FIRST])
    assert [len(c) for doc in read(text, context) for c in doc.contexts()] == sizes


def test_batches_are_cut_between_documents_and_keep_line_numbers(read):
    docs = read((SAMPLE + "\n") * (conllu._SHARD_SIZE // len(SAMPLE) + 100))
    assert len(docs) == 2
    assert {len(context) for doc in docs for context in doc.contexts()} == {2}
    step = SAMPLE.count("\n") + 1
    assert docs[1].segments[0].number == len(docs[0].segments) // 2 * step + 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FIRST.replace("\t", " "), "line 3: a CoNLL-U row has 10 columns"),
        (FIRST.replace("\n", "\r"), "line 1: a CR alone ends no line"),
        (FIRST + SECOND, "line 12: the ID is '1' where 7 is due"),
        (FIRST.replace("2\tobl", "9\tobl"), "line 9: the head lies past"),
        (FIRST.replace("2\tobl", "x\tobl"), "line 9: the head 'x'"),
        (FIRST.replace("0\troot", "1\troot"), "line 3: the heads form a cycle"),
    ],
)
def test_faults_name_the_file_and_line(read, text, message):
    with pytest.raises(InputError, match=f"a.conllu, {message}"):
        read(text)


def test_plain_text_gains_metadata():
    doc = Document.from_strings(["Hi\tyou!"], "en")
    doc.segments[0].source.tokens = [Token(0, 6, "Hi\tyou"), Token(6, 7, "!")]
    add_metadata(doc)
    assert (
        format_conllu(doc)
        == tabbed("""
# newdoc
# sent_id = 1
# text = Hi you!
1 Hi~you _ _ _ _ _ _ _ SpaceAfter=No
2 ! _ _ _ _ _ _ _ _
""")
        + "\n"
    )


def test_a_corpus_is_read_by_its_extension(tmp_path):
    (tmp_path / "a.CoNLLU.gz").write_bytes(gzip.compress(SAMPLE.encode()))
    (tmp_path / "a.txt").write_text("one\ntwo\nthree")
    for name, size in ("a.CoNLLU.gz", 2), ("a.txt", 3):
        assert sum(len(doc.segments) for doc in read_corpus(tmp_path / name, "de")) == size
    with pytest.raises(InputError, match=r"has 3 lines but .* has 2 sentences"):
        list(read_parallel_shards(tmp_path / "a.txt", tmp_path / "a.CoNLLU.gz"))
