import shutil

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.catalogs import msgfmt_errors, wrong_variables
from qtleap_ls import InputError

WORDS = {"file": "Datei", "files": "Dateien", "One": "Eine", "Save": "Speichern"}
PLURAL = '#, c-format\nmsgid "{}"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'


def header(language="de", charset="UTF-8", more=""):
    fields = f'"Language: {language}\\n"\n"Content-Type: text/plain; charset={charset}\\n"\n'
    return f'# Title\nmsgid ""\nmsgstr ""\n{fields}{more}\n'


def entry(msgid, flags=""):
    return f"#, {flags}\n" * bool(flags) + f'msgid "{polib.escape(msgid)}"\nmsgstr ""\n\n'


@pytest.fixture
def checked(tmp_path, need):
    """A translated catalog's entries, once msgfmt has passed it."""
    need(shutil.which("msgfmt"), "gettext")

    def check(done):
        (tmp_path / "out.po").write_bytes(done.data)
        assert msgfmt_errors(tmp_path / "out.po") == ""
        return polib.pofile(str(tmp_path / "out.po"))

    return check


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_catalog_changes_only_by_its_new_translations(translate_file, checked, newline):
    body = (
        '#comment\nmsgid   "Save"\nmsgstr "Sich" "ern"\n\n'
        '#, fuzzy\nmsgid "One"\nmsgstr "Alt"\n'
        '#, fuzzy\n#~ msgid "Old"\n#~ msgstr ""\n\n'
        '#: a.c:1\n{}#| msgid "Files"\nmsgctxt "verb"\nmsgid ""\n"fi"\n"le"\nmsgstr "{}"\n\n'
        '#,{} c-format\nmsgid "%s files"\nmsgstr "{}"\n\n'
        'msgid "translator-credits"\nmsgstr ""\n# end'
    )
    before = header() + body.format("", "", "", "")
    after = header() + body.format("#, fuzzy\n", "Datei", " fuzzy,", "%s Dateien")
    done = translate_file("a.po", before.replace("\n", newline), WORDS)
    assert done.text == after.replace("\n", newline)
    assert [(s.number, s.dialect) for s in done.segments] == [
        (8, ""),
        (12, ""),
        (20, ""),
        (27, "c"),
    ]
    assert done.segments[0].context != done.segments[1].context
    assert translate_file("a.po", done.data, WORDS).data == done.data


@pytest.mark.parametrize(
    "head",
    [
        "",
        "\ufeff" + header(),
        header("", "CHARSET", '"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n'),
        header("en", "ASCII", '"Plural-Forms: nplurals=1; plural=0;\\n"\n'),
    ],
)
def test_a_template_gets_the_header_that_it_needs(translate_file, checked, head):
    catalog = checked(translate_file("a.pot", head + PLURAL.format("%d file"), {"files": "ü"}))
    assert catalog.metadata["Language"] == "de"
    assert catalog.metadata["Content-Type"] == "text/plain; charset=UTF-8"
    assert catalog[0].msgstr_plural == {0: "%d file", 1: "%d ü"}


@pytest.mark.parametrize(
    ("language", "msgid", "forms", "guessed"),
    [
        ("de", "One file", ["Just one", "%d many"], False),
        ("ja", "%d file", ["%d many"], False),
        ("cs", "One file", ["Just one", "%d many", "%d many"], True),
        ("ru", "%d file", ["%d one", "%d many", "%d many"], True),
        ("ru", "One file", ["%d many"] * 3, True),
        ("ar", "One file", ["%d many", "Just one", *["%d many"] * 4], True),
    ],
)
def test_plural_forms_are_the_target_languages(
    translate_file, checked, language, msgid, forms, guessed
):
    done = translate_file(
        "a.pot", PLURAL.format(msgid), {"One": "Just", "file": "one", "files": "many"}, language
    )
    assert list(checked(done)[0].msgstr_plural.values()) == forms
    assert any(segment.problems for segment in done.segments) == guessed


@pytest.mark.parametrize(
    ("declared", "target", "written"),
    [
        ("pt_BR", "pt", "pt_BR"),
        ("de", "de_AT", "de"),
        ("zh_CN", "zh-hans", "zh_CN"),
        ("en", "en_GB", "en_GB"),
        ("en_US", "de", "de"),
        ("LL", "de", "de"),
    ],
)
def test_the_declared_language_stays_if_it_agrees(translate_file, declared, target, written):
    assert translate_file("a.po", header(declared), target=target).text == header(written)


def test_the_headers_own_rule_and_a_filled_form_are_kept(translate_file, checked):
    rule = '"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;\\n"\n'
    body = PLURAL.format("%d file").replace('[0] ""', '[0] "%d Akte"')
    forms = checked(translate_file("a.po", header(more=rule) + body, WORDS))[0].msgstr_plural
    assert forms == {0: "%d Akte", 1: "%d Dateien", 2: "%d Dateien"}


@pytest.mark.parametrize(
    ("msgid", "words", "msgstr"),
    [
        ("_Save", WORDS, "_Speichern"),
        ("Sav&e", WORDS, "Sp&eichern"),
        ("Save ~file", WORDS, "~Speichern Datei"),
        ("_Delete file", {"Delete": "Ende", "file": "Datei"}, "Ende _Datei"),
        ("%s _size", {"size": "Umfang"}, "%s _Umfang"),
        ("_Read <b>all</b>", {"Read": "Öl", "all": "ü"}, "Ö_l <b>ü</b>"),
        ("_Open", {"Open": "Открыть"}, "_Открыть"),
        ("_Open...", {"Open": "開く"}, "開く(_O)..."),
        ("&Move", {"Move": "Ziehen & Ablegen"}, "&Ziehen && Ablegen"),
        ("&Cut && Save", WORDS, "&Cut && Speichern"),
        ("Bad file in open_file", WORDS, "Bad Datei in open_file"),
        ("\n  Save\nfile \n", WORDS, "\n  Speichern\nDatei \n"),
        ("\n", WORDS, "\n"),
    ],
)
def test_accelerators_and_margins(translate_file, checked, msgid, words, msgstr):
    assert checked(translate_file("a.po", header() + entry(msgid), words))[0].msgstr == msgstr


@pytest.mark.parametrize(
    ("flags", "msgid", "word", "msgstr"),
    [
        ("c-format", "%d percent, 5%%", "% der", "%d %% der, 5%%"),
        ("no-c-format", "5 percent", "% der", "5 % der"),
        ("java-format", "{0} percent", "l'option", "{0} l''option"),
        ("python-brace-format", "{n} percent", "a}", "{n} a}}"),
    ],
)
def test_text_does_not_become_a_directive(translate_file, checked, flags, msgid, word, msgstr):
    done = translate_file("a.po", header() + entry(msgid, flags), {"percent": word})
    assert checked(done)[0].msgstr == msgstr


@pytest.mark.parametrize(
    "name", ["%FILE_NAME.\nOr", "SDL_image", "Page_Up", "'vod_rtsp'", "a.org/b_c/%D"]
)
def test_a_name_is_not_taken_for_an_accelerator(load_file, name):
    loaded = load_file("a.po", entry("_Save") + entry(f"Use {name}"))
    assert [segment.source.string for segment in loaded.segments] == ["Save", f"Use {name}"]


def test_prose_that_is_flagged_as_a_directive_is_kept_and_reported(translate_file, checked):
    catalog = header() + entry("Save 100% height", "c-format")
    done = translate_file("a.po", catalog, WORDS | {"height": "Höhe", "eight": "acht"})
    assert checked(done)[0].msgstr == "Speichern 100% height"
    assert "no-c-format" in done.segments[0].problems[0].what


def test_a_dropped_directive_fails_both_checks(translate_file, checked, tmp_path):
    done = translate_file("a.po", header() + entry("Save %s now", "c-format"), WORDS)
    checked(done)
    path = tmp_path / "out.po"
    assert not list(wrong_variables(path))
    path.write_text(done.text.replace("Speichern %s", "Speichern"))
    assert "number of format specifications" in msgfmt_errors(path)
    assert [wrong.msgid for wrong in wrong_variables(path)] == ["Save %s now"]


def test_a_directive_that_the_engine_drops_is_put_back(run, tmp_path, need):
    need(shutil.which("msgfmt"), "gettext")
    (tmp_path / "a.po").write_text(header() + entry("Could not save %s today", "c-format"))
    engine = "sed -E 's/xxx[A-Za-z]+xxx|%s//; s/save/sichern/'"
    run(f'qtleap translate a.po -s en -t de --engine "{engine}" -o b.po')
    assert "sichern" in (tmp_path / "b.po").read_text()
    assert not msgfmt_errors(tmp_path / "b.po") and not list(wrong_variables(tmp_path / "b.po"))


def test_lines_that_end_in_cr_are_read(translate_file, checked):
    done = translate_file("a.po", (header() + entry("file")).replace("\n", "\r"), WORDS)
    assert checked(done)[0].msgstr == "Datei"


def test_all_of_gettexts_escapes_are_read(translate_file, checked):
    done = translate_file(
        "a.po", header() + r'msgid "\a caf\303\251 \x41 \\n \"file\""msgstr ""', WORDS
    )
    assert done.sources == ['\a café A \\n "file"']


@given(st.text('a"\\\n\t é\u2028#', max_size=200).map(lambda text: f"a{text}a"))
def test_a_translation_reads_back(load_file, answer, text):
    loaded = load_file("a.po", header() + entry("file"))
    answer(loaded.segments[0], text)
    written = loaded.render().decode().rpartition("msgstr")[2]
    assert load_file("b.po", f'msgid {written}msgstr ""').segments[0].source.string == text


@pytest.mark.parametrize(("word", "charset"), [("ü", "ISO-8859-1"), ("č", "UTF-8")])
def test_a_legacy_charset_stays_while_it_can(translate_file, checked, word, charset):
    before = (header(charset="ISO-8859-1") + entry("café file")).encode("latin-1")
    catalog = checked(translate_file("a.po", before, {"file": word}))
    assert (catalog.encoding, catalog[0].msgstr) == (charset, f"café {word}")


@pytest.mark.parametrize(
    ("content", "target", "message"),
    [
        (header("fr"), "de", "line 2: its Language is fr, not de"),
        (header("French"), "de", "line 2: its Language is French, not de"),
        (header("pt_PT"), "pt-br", "line 2: its Language is pt_PT, not pt_BR"),
        (header("zh_TW"), "zh_Hans", "line 2: its Language is zh_TW, not zh_Hans"),
        (header() + 'msgid "a "b" c"\nmsgstr ""\n', "de", "line 7: not PO syntax"),
        (header() + 'msgid "a"\nmsgstr "cut', "de", "line 8: not PO syntax"),
        (header() + 'msgid "a"\nmsgstr ""\n<<<<<<< HEAD\n', "de", "line 9: not PO syntax"),
        (entry("é").encode("latin-1"), "de", "line 1: the text is not UTF-8"),
        (PLURAL, "tlh", "plural forms of tlh are not known"),
        (header(more='"Plural-Forms: nplurals=2; plural=n;"') + PLURAL, "de", "not a rule"),
    ],
)
def test_bad_catalogs_are_named(load_file, content, target, message):
    with pytest.raises(InputError, match=rf"a\.po.*{message}"):
        load_file("a.po", content, target)
