import zipfile

import pytest

from qtleap_ls import InputError
from qtleap_ls.wsd.knowledge.array_cache import cached, pack, unpack
from qtleap_ls.wsd.knowledge.corpora import SEMCOR, files_in, find_corpus
from qtleap_ls.wsd.knowledge.database import FILES
from qtleap_ls.wsd.knowledge.wordnet import load_wordnet


@pytest.mark.parametrize(
    ("lemma", "pos", "first"),
    [
        ("mouse", "n", "wn30-02330245-n"),
        ("Hard Disk", "n", "wn30-03492542-n"),
        ("breathe", "v", "wn30-00001740-v"),
        ("install", "v", "wn30-01569566-v"),  # Debian shifts this one
        ("be", "v", "wn30-02604760-v"),
        ("able", "a", "wn30-00001740-a"),
        ("right", "a", "wn30-02031986-a"),  # and this one
    ],
)
def test_identifiers_are_princetons(wordnet, lemma, pos, first):
    assert wordnet.synsets(lemma, pos)[0] == first


def test_a_synset_is_described(wordnet):
    (device,) = wordnet.from_keys(["mouse%1:06:00::", "no%such"])
    assert wordnet.lemmas(device) == ["mouse", "computer_mouse"]
    assert wordnet.supersense(device) == "noun.artifact"
    names = [wordnet.lemmas(synset)[0] for synset in wordnet.ancestors(device)]
    assert names[:2] == ["electronic_device", "device"] and names[-1] == "entity"
    assert (wordnet.ancestors("my-own-n"), wordnet.supersense("my-own-n")) == ([], "")


def test_untagged_forms_find_their_entries(wordnet):
    assert wordnet.lexemes_of("mice") == ["mouse n"]
    assert wordnet.lexemes_of("copies") == ["copy n", "copy v"]


def test_a_folder_without_wordnet_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no index\.sense"):
        load_wordnet(tmp_path)
    for name in FILES:
        (tmp_path / name).write_text("not a database\n")
    with pytest.raises(InputError, match=r"not a whole WordNet 3\.0"):
        load_wordnet(tmp_path)


def test_a_corpus_is_found_in_nltks_zip_file(tmp_path):
    (tmp_path / "corpora").mkdir()
    with zipfile.ZipFile(tmp_path / "corpora/semcor.zip", "w") as archive:
        archive.writestr("semcor/brown1/tagfiles/a.xml", "<s/>")
    assert [f.read_text() for f in files_in(find_corpus(SEMCOR, tmp_path), ".xml")] == ["<s/>"]


def test_a_damaged_cache_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("QTLEAP_CACHE", str(tmp_path))

    def load(word):
        return unpack(cached("words", 1, "key", lambda: {"words": pack([word, ""])})["words"])

    assert load("é") == load("other") == ["é", ""]
    (file,) = (tmp_path / "wsd").iterdir()
    file.write_bytes(file.read_bytes()[:100])
    assert load("other") == ["other", ""]
