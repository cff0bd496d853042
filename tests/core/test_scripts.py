import re
import unicodedata

import pytest

from qtleap_ls.core.orthography import scripts

# Newer versions of `regex` know more characters, so only those of Unicode 3.2 are compared.
OLD = "".join(c for c in map(chr, range(0x30000)) if unicodedata.ucd_3_2_0.category(c) != "Cn")


@pytest.mark.parametrize("name", scripts.PROPERTIES)
def test_the_stored_ranges_are_those_of_the_properties(name):
    stored, computed = getattr(scripts, name.upper()), scripts.PROPERTIES[name]
    assert re.findall(f"[{stored}]", OLD) == re.findall(
        f"[{scripts.compute_ranges(computed)}]", OLD
    )


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("CJK", "保𠮷々のカーｶﾞ한ㄅ", "aก。，Ａ😀·"),
        ("UNSPACED", "保ー한ที่ລမខ", "aяשकሀ。😀\u0323"),
        ("NON_EUROPEAN", "保ーที่שعकि", "aệяλ1_µ²’。،😀\u0301"),
        ("CAPITALS", "AÉẞỆΩЯ", "aß1×保"),
        ("SMALL_LETTERS", "aßệωя", "AЯ1÷保"),
        ("ACCENTS", "\u0301\u0323", "é´\u093f"),
        ("MARKS", "\u0301\u093f\u05b8\u064e", "aक।\u0e35\u3099\ufe0f\u20e3"),
    ],
)
def test_what_a_class_holds(name, inside, outside):
    assert "".join(re.findall(f"[{getattr(scripts, name)}]", inside + outside)) == inside


def test_spaced_letters():
    assert "".join(filter(scripts.is_spaced_letter, "a1ệяשक _.保한ก")) == "a1ệяשक"
    assert not scripts.is_spaced_letter("")
