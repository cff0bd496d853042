"""Codes and names of languages, and which of them mean the same."""

import sys
from contextlib import suppress
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest
from babel import Locale, localedata
from langcodes import Language

from qtleap_ls.analysis.stems import stemmer
from qtleap_ls.core.languages import RESOURCES, language_data, language_name, standard_language
from qtleap_ls.formats.declared import direction, language_tag, whose_language
from qtleap_ls.formats.languages import closeness, closest, language_named

CATALOG = 'msgid ""\nmsgstr "Language: {}\\n"\n\nmsgid "Save"\nmsgstr "{}"\n'
XLIFF = """<xliff version="1.2"><file source-language="en" target-language="{}"><body>
<trans-unit id="1"><source>Save</source></trans-unit></body></file></xliff>"""


def both_ways(pairs):
    codes = [pair.split("/") for pair in pairs.split()]
    return pytest.mark.parametrize(("code", "other"), codes + [pair[::-1] for pair in codes])


SAME = both_ways("no/nb iw/he in/id tl/fil deu/de zh_CN/zh-Hans sr@latin/sr-Latn")


@SAME
def test_a_file_may_have_another_code_for_the_target(run, tmp_path, code, other):
    (tmp_path / "labels.po").write_text(CATALOG.format(code, "Lagre"))
    (tmp_path / "terms.csv").write_text(f"note,{code},en\n,mappe,folder\n")
    (tmp_path / "new.po").write_text(CATALOG.format(code, ""))
    (tmp_path / "new.xlf").write_text(XLIFF.format(code))
    translate = f"qtleap translate -s en -t {other} --engine cat"
    done = run(f"{translate} -g labels.po --glossary terms.csv", "Click Save in the folder.\n")
    assert done.out == "Click Lagre in the mappe.\n"
    assert f"Language: {code}\\n" in run(f"{translate} new.po").out
    assert f'target-language="{code}"' in run(f"{translate} new.xlf").out


@both_ways("no_NO/nb_NO ger/de_DE zh/zh_CN zh_TW/zh_Hant cmn/zh pt/pt_PT sr_RS@latin/sr_Latn")
def test_codes_for_one_variety(code, other):
    assert closeness(code, other) == 2
    assert whose_language(code, "en", other) == "target"


@both_ways("nn/nb nn/no da/nb ca/es gl/es eu/es af/nl gsw/de cy/en ms/id hr/bs cnr/sr yue/zh")
def test_a_related_language_is_another_language(code, other):
    assert closeness(code, other) == 0
    assert whose_language(code, "fr", other) == "other"


@both_ways("pt_PT/pt_BR zh_Hans/zh_Hant zh_CN/zh_TW sr@latin/sr_Cyrl ca_ES/ca@valencia")
def test_varieties_that_disagree(code, other):
    assert closeness(code, other) == 1
    assert whose_language(code, "en", other) == "other"


def test_the_same_spelling_wins_a_tie():
    assert closest(["en_GB", "en_US", "en"], "en") == "en"
    assert closest(["en_GB", "en_US"], "en") == "en_US"
    assert whose_language("en", "en", "en_US") == "source"


def test_the_aliases_agree_with_langcodes():
    for code in map("".join, product(ascii_lowercase, repeat=2)):
        language = Language.get(code)
        if language.script:  # sh, which it reads as sr-Latn
            continue
        assert standard_language(code) == standard_language(str(language))
        with suppress(LookupError):
            for long in language.to_alpha3("T"), language.to_alpha3("B"):
                assert standard_language(long) == standard_language(code)


def test_resources_are_found_by_long_codes():
    for path in RESOURCES.glob("*/??.toml"):
        for long in map(Language.get(path.stem).to_alpha3, "TB"):
            found = language_data(path.parent.name, f"{long}_CH")
            assert found is language_data(path.parent.name, path.stem)
    assert stemmer("deu")("katzen") == "katz"
    assert stemmer("nn")("bilene") == stemmer("no")("bilene") == "bil"
    assert stemmer("rm") is None


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("de", "German, DEUTSCH, alemán, allemand, deu, ger, DE"),
        ("en", "angličtina, anglicky, Engels, inglês, inglese"),
        ("nb", "Norwegian, norsk, Norwegian Bokmål, nob"),
        ("pt_BR", "pt-br, Brazilian Portuguese, Português (Brasil)"),
        ("bn", "Bengali, Bangla"),
        ("ast", "Asturian"),
        ("", "ID, no, is, ui, tab, Slave, ga, "),
    ],
)
def test_a_language_is_found_by_name(code, texts):
    assert {language_named(text) for text in texts.split(", ")} == {code}


def test_names_are_found_without_a_cache(run, tmp_path):
    (tmp_path / "terms.csv").write_text("Deutsch,English\nOrdner,folder\n")
    command = "qtleap translate -s en -t de --engine cat --glossary terms.csv"
    assert run(f"QTLEAP_CACHE=terms.csv {command}", "a folder\n").out == "a Ordner\n"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("uk", "Ukrainian"),
        ("pt-br", "Brazilian Portuguese"),
        ("zh_TW", "Traditional Chinese (locale zh_TW)"),
        ("iw", "Hebrew (locale iw)"),
        ("sr@latin", "Serbian (locale sr@latin)"),
        ("xx", "the language (locale xx)"),
    ],
)
def test_the_english_name(code, name):
    assert language_name(code) == name


def test_directions():
    for code in ("arc", "iw", "prs", "heb", "pa_PK", "sd_IN", "ur_Aran"):
        assert direction(code) == "rtl", code
    for code in ("ks@devanagari", "ar_Latn", "xx"):
        assert direction(code) == "ltr", code
    for code in localedata.locale_identifiers():
        if len(code) <= 3 and code != "und":
            assert direction(code) == Locale(code).text_direction, code


def test_a_tag_keeps_the_script():
    codes = ("sr_RS@latin", "de_DE@euro", "de_1996", "no")
    assert [*map(language_tag, codes)] == ["sr-Latn-RS", "de-DE", "de-1996", "no"]


@pytest.mark.parametrize("target", ["de", "deu", "fil", "iw", "zh_CN"])
def test_a_cached_gazetteer_needs_neither_library(run, tmp_path, target):
    (tmp_path / "labels.po").write_text(CATALOG.format(target, "Lagre"))
    program = Path(sys.executable).with_name("qtleap-pre")
    pre = f"python -X importtime {program} -s en -t {target} -g labels.po --state state"
    run(pre, "Click Save.\n")
    imports = run(pre, "Click Save.\n").err
    assert "click" in imports and "langcodes" not in imports and "babel" not in imports
