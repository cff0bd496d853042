import pytest

from qtleap_ls.core.errors import InputError
from qtleap_ls.formats.markup.xml import parse_xml


def parse(tmp_path, data):
    (tmp_path / "a.xml").write_bytes(data)
    return parse_xml(tmp_path / "a.xml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_the_declared_encoding_is_used(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><a>caf<!-- c -->é</a>'
    assert parse(tmp_path, text.encode(encoding)).text == "café"


def test_own_entities_are_expanded(tmp_path):
    assert parse(tmp_path, b'<!DOCTYPE a [<!ENTITY x "Writer">]><a>&x;</a>').text == "Writer"


def test_a_named_dtd_is_not_read(tmp_path):
    (tmp_path / "a.dtd").write_text("not a DTD")
    assert parse(tmp_path, f'<!DOCTYPE a SYSTEM "{tmp_path}/a.dtd"><a>b</a>'.encode()).text == "b"


def test_an_external_entity_is_refused(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    text = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{tmp_path}/other.txt">]>\n<a>&x;</a>'
    with pytest.raises(InputError, match=r"a\.xml, line 2: .*'x'"):
        parse(tmp_path, text.encode())


def test_entities_cannot_grow_without_bound(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="entity"):
        parse(tmp_path, f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e10;</a>'.encode())


def test_deep_nesting_is_refused(tmp_path):
    with pytest.raises(InputError, match="depth"):
        parse(tmp_path, b"<a>" * 5000 + b"</a>" * 5000)


def test_an_error_names_the_line(tmp_path):
    with pytest.raises(InputError, match=r"a\.xml, line 3: .*mismatch"):
        parse(tmp_path, b"<a>\n<b>\n</a>")
