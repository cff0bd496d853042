import pytest

from qtleap_ls.moses.check import FileCheck, check_files


@pytest.fixture
def faults(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def check(*texts, width=0):
        for name, text in zip("ab", texts, strict=False):
            (tmp_path / name).write_bytes(text.encode())
        checks = [FileCheck(name, width, len(texts) == 1) for name in "ab"[: len(texts)]]
        return list(map(str, check_files(checks)))

    return check


def test_good_files(faults):
    assert not faults('a|b &#124;|c\n\n<term translation="x||y" prob="1||1">a|b c|d</term>\n')
    assert not faults("a|b|c|d|e\n", width=5)
    assert not faults("")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("a|b\nc|d e\n", "a, line 2, token 2: 'e' has 1 factor, not 2"),
        ("a\nb c|d\n", "a, line 2, token 2: 'c|d' has 2 factors, not 1"),
        ("a|b ||c\n", "a, line 1, token 2: '||c' has an empty factor"),
        ("a [b]\n", "a, line 1, token 2: '[b]' holds [; write it as &#91;"),
        ("a <b\n", "a, line 1, token 2: '<b' holds <"),
        ("a\xa0b\n", "a, line 1, token 1: 'a\\xa0b' holds U+00A0"),
        ("a b\x07\n", "a, line 1, token 2: 'b\\x07' holds U+0007"),
        ("a  b\n", "a, line 1, token 2: a space too many"),
        ("a\r\n", "a, line 1: Moses reads CR"),
        ("\ufeffa\n", "a, line 1: Moses reads a BOM"),
        ("a\nb", "a, line 2: Moses drops a last line"),
        ("a|b|c|d|e\n", "a, line 1, token 1: a default build of Moses takes 4"),
    ],
)
def test_each_fault_is_named(faults, text, fault):
    (found,) = faults(text)
    assert found.startswith(fault)


def test_two_sides(faults):
    empty, unequal = faults("a|b\n\n", "c\n")
    assert empty.startswith("a, line 2: the line is empty")
    assert unequal.startswith("a: it has 2 lines and b has 1")
