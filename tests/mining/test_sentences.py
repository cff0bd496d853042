import random

import pytest

from qtleap_ls import InputError, LexicalTable
from qtleap_ls.mining import sentences
from qtleap_ls.mining.documents import pair_files
from qtleap_ls.mining.sentences import DocumentPair, Miner, mine

GREEK = str.maketrans("abcdefgilmnoprst", "αβγδεζηθικλμνξπρ")


def ciphered(seed, size=20, vocabulary=150, numbered=False):
    """Half of the sentences have a partner, in letters that share nothing with theirs."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefgilmnoprst", k=6)) for _ in range(vocabulary)]
    chance = random.Random(seed)
    lines = [" ".join(chance.sample(words, 8)) for _ in range(size * 3 // 2)]
    if numbered:
        lines = [f"{line} {chance.randrange(10**6)}" for line in lines]
    target = [line.translate(GREEK) for line in lines[size // 2 :]]
    table = LexicalTable((word, word.translate(GREEK), 1) for word in words)
    document = DocumentPair(str(seed), lines[:size], chance.sample(target, size))
    return document, table, {(line, line.translate(GREEK)) for line in lines[size // 2 : size]}


def found(pairs):
    return {(pair.source, pair.target) for pair in pairs}


def test_a_table_pairs_what_spelling_cannot():
    document, table, right = ciphered(1, vocabulary=2000)
    assert found(Miner().mine(document)) == set()
    assert found(Miner([table]).mine(document)) == right


def test_words_learned_from_easy_documents_open_a_hard_one():
    hard, _, right = ciphered(1)
    documents = [hard, *(ciphered(seed, numbered=True)[0] for seed in range(2, 20))]
    assert found(mine(lambda: documents)) >= right
    assert found(mine(lambda: documents, learn=False)).isdisjoint(right)


def test_the_result_does_not_depend_on_the_size_of_blocks(monkeypatch):
    document, table, _ = ciphered(1)
    whole = list(Miner([table], threshold=0).mine(document))
    monkeypatch.setattr(sentences, "_BLOCK_CELLS", 60)
    assert list(Miner([table], threshold=0).mine(document)) == whole


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (["The mouse controls a cursor."], ["Suele tener una rueda."]),
        (["A"], ["Я"]),
        ([], ["Hola."]),
        (["", "12"], ["12", "..."]),
    ],
)
def test_tiny_documents_are_not_paired_for_want_of_rivals(source, target):
    assert list(Miner().mine(DocumentPair("tiny", source, target))) == []


def test_a_huge_document_is_refused():
    with pytest.raises(InputError, match="huge: the document is over the limit"):
        list(Miner().mine(DocumentPair("huge", [f"a {n}" for n in range(50_001)], ["b"])))


def test_files_are_partners_but_for_a_language_code(tmp_path):
    for name in "en/a/x.en.txt", "es/a/x.ES.txt", "en/y.txt", "es/.DS_Store":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    pairs, alone = pair_files(tmp_path / "en", tmp_path / "es", ("en", "es"))
    assert pairs == [(tmp_path / "en/a/x.en.txt", tmp_path / "es/a/x.ES.txt")]
    assert alone == [tmp_path / "en/y.txt"]


def test_the_command_mines_two_folders(run, examples):
    lines = run("qtleap wiki sentences pages/en pages/es -s en -t es").out.splitlines()
    assert [line.split("\t")[1].split()[-1] for line in lines] == ["papel.", "1969.", "Wi-Fi."]


def test_folders_without_common_names_are_mined_whole(run, examples):
    (examples / "pages/es/printer.txt").rename(examples / "pages/es/impresora.txt")
    lines = run("qtleap wiki sentences pages/en pages/es -s en -t es").out.splitlines()
    assert [line.split("\t")[1].split()[-1] for line in lines] == ["papel.", "1969.", "Wi-Fi."]
    with pytest.raises(InputError, match="shares files"):
        pair_files(examples / "pages", examples / "pages/es", ("en", "es"))
