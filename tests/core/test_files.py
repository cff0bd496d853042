import gzip

import numpy as np
import pytest

from qtleap_ls import InputError
from qtleap_ls.core.files import open_output, read_lines, read_text, write_lines
from qtleap_ls.core.versions import load_arrays, save_arrays


def test_only_lf_ends_a_line(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffa\u2028b\x85c\fd\r\n\ne".encode())
    assert list(read_lines(tmp_path / "a")) == [(1, "a\u2028b\x85c\fd"), (2, ""), (3, "e")]


def test_bad_bytes_are_named_by_their_line(tmp_path):
    (tmp_path / "a").write_bytes(b"fine\n" * 50_000 + b"caf\xe9\n")
    with pytest.raises(InputError, match="line 50001: the text is not UTF-8"):
        list(read_lines(tmp_path / "a"))


def test_compressed_files_go_both_ways_and_a_cut_one_is_refused(tmp_path):
    path = tmp_path / "a.gz"
    write_lines(path, ["one", "two"])
    assert gzip.decompress(path.read_bytes()) == b"one\ntwo\n"
    path.write_bytes(path.read_bytes()[:-6])
    with pytest.raises(InputError, match="cannot be read to its end"):
        list(read_lines(path))


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    (tmp_path / "out").write_text("good")
    with pytest.raises(ZeroDivisionError), open_output(tmp_path / "out") as out:
        out.write(b"partial")
        raise ZeroDivisionError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


def test_a_model_names_its_kind_and_version(tmp_path):
    save_arrays(tmp_path / "m", "toy", 2, {"weights": np.arange(3)})
    assert load_arrays(tmp_path / "m", "toy", 2)["weights"].tolist() == [0, 1, 2]
    with pytest.raises(InputError, match="upgrade"):
        load_arrays(tmp_path / "m", "toy", 1)
    with pytest.raises(InputError, match="not a qtleap other file"):
        load_arrays(tmp_path / "m", "other", 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_bom_names_the_encoding(tmp_path, encoding):
    lines = ["Größe 上 😀"] * 20_000  # 上 has the byte of a line feed, and blocks cut characters
    text = "\ufeff" + "\r\n".join(lines)
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(path) == text
    assert [line for _, line in read_lines(path)] == lines
    path.write_bytes(text.encode(encoding)[:-1])
    for read in read_text, lambda path: list(read_lines(path)):
        with pytest.raises(InputError, match="line 20000: the text is not UTF-"):
            read(path)
