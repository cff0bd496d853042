import hashlib
import json
import tarfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import spacy
from xopen import xopen

from qtleap_ls import Analyze, MissingError
from qtleap_ls.analysis.download import _unpack, download, spacy_package
from qtleap_ls.analysis.models import find_spacy, load_spacy, model_name

NAME = "xx_core_news_sm"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("QTLEAP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def channel(tmp_path):
    """A conda channel on this machine, with a blank model and a stand-in for a corpus."""
    root, version = tmp_path / "channel", spacy.__version__
    spacy.blank("xx").to_disk(tmp_path / "model")
    for platform, name, release, place in (
        ("noarch", f"spacy-model-{NAME}", version, f"site-packages/{NAME}/{NAME}-{version}"),
        ("linux-64", "nltk_data", "2022.05.27", "lib/nltk_data/corpora/semcor/brown1"),
    ):
        (root / platform).mkdir(parents=True)
        file = root / platform / f"{name}-{release}-0.tar.bz2"
        with tarfile.open(file, "w:bz2") as archive:
            archive.add(tmp_path / "model", place)
            archive.add(tmp_path / "model/meta.json", "lib/unrelated.json")
        record = {"name": name, "version": release, "build": "0", "build_number": 0}
        record["sha256"] = hashlib.sha256(file.read_bytes()).hexdigest()
        file.with_name("repodata.json").write_text(json.dumps({"packages": {file.name: record}}))
    handler = partial(SimpleHTTPRequestHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_language_means_its_small_model():
    names = ["en_core_web_sm", "pt_core_news_sm", "de_core_news_lg"]
    assert list(map(model_name, ["EN", "pt-BR", "de_core_news_lg"])) == names


def test_a_missing_model_says_how_to_get_it():
    with pytest.raises(MissingError, match=f"qtleap download {NAME}"):
        load_spacy("xx")


def test_a_downloaded_model_is_found_and_not_fetched_again(run, channel, cache):
    assert "downloading" in run(f"qtleap download xx --channel {channel}").err
    assert [path.name for path in (cache / "spacy").iterdir()] == [NAME]
    folder = find_spacy("xx")
    assert load_spacy(folder).lang == "xx" and load_spacy(folder) is load_spacy(folder)
    assert "downloading" not in run(f"qtleap download xx --channel {channel}").err
    assert "give a language" in run(f"qtleap download nonsense --channel {channel}", status=2).err


def test_the_newer_package_format_is_unpacked(tmp_path):
    (tmp_path / "file").write_text("data")
    with xopen(tmp_path / "pkg-a.tar.zst", "wb") as file, tarfile.open(None, "w|", file) as tar:
        tar.add(tmp_path / "file", "lib/wanted/file")
        tar.add(tmp_path / "file", "lib/other/file")
    with zipfile.ZipFile(tmp_path / "a.conda", "w") as archive:
        archive.write(tmp_path / "pkg-a.tar.zst", "pkg-a.tar.zst")
    _unpack(tmp_path / "a.conda", ["wanted"], tmp_path / "out")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["wanted"]
    assert (tmp_path / "out/wanted/file").read_text() == "data"


def test_a_downloaded_corpus_is_found(run, channel, cache):
    for _ in range(2):
        done = run(f"qtleap download SemCor --force --channel {channel}")
        assert f"semcor is in {cache / 'corpora/semcor'}" in done.err


def test_a_failed_download_leaves_nothing(channel, cache, tmp_path):
    with pytest.raises(MissingError, match="no such package"):
        download(spacy_package("yy_core_news_sm"), channel)
    next(tmp_path.glob("channel/noarch/*.bz2")).write_bytes(b"damaged")
    with pytest.raises(MissingError, match="not the one that the channel lists"):
        download(spacy_package(NAME), channel)
    assert not list((cache / "spacy").iterdir())


def test_a_pipeline_is_a_file_of_the_job_only_if_given_as_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("de", "mine"):
        (tmp_path / name).mkdir()
    models = "mine", "de", "en_core_web_sm", None
    assert [str(file) for model in models for file in Analyze.files({"model": model})] == ["mine"]
