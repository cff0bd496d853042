"""A catalog gives all of its segments, to a translation and to a gazetteer alike."""

import polib
import pytest

from qtleap_ls import Document, HideIT, InputError, Pipeline, Translate, Translator
from qtleap_ls.gazetteer.lexicon import Lexicon

HEADER = 'msgid ""\nmsgstr "Language: {}\\nContent-Type: text/plain; charset=UTF-8\\n{}"\n\n'
PO = HEADER.format("de", "") + (
    '# A translator\n#. On a button\n#. Keep it short\nmsgctxt "menu"\n'
    'msgid "_Open"\nmsgstr "Ö_ffnen"\n\n'
    '#= fuzzy\nmsgid "Close"\nmsgstr "Zu"\n\n'
    '#= c-format\nmsgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "%d Datei"\nmsgstr[1] ""\n'
)


def xliff(units, languages='source-language="en" target-language="de"'):
    return f'<xliff version="1.2"><file {languages}><body>{units}</body></file></xliff>'


def unit(source, target, attributes="", name="a"):
    translation = f"<target {attributes}>{target}</target>"
    return (
        f'<trans-unit id="1" resname="{name}"><source>{source}</source>{translation}</trans-unit>'
    )


def described(file):
    return [
        (s.key, s.note, s.source.string, s.target and s.target.string, s.state)
        for s in file.segments
    ]


def test_po(load_file):
    file = load_file("a.po", PO)
    assert described(file) == [
        ("menu", "On a button\nKeep it short", "Open", "Öffnen", "final"),
        ("", "", "Close", "Zu", "draft"),
        ("", "", "%d file", "%d Datei", "final"),
        ("", "", "%d files", None, "new"),
    ]
    assert [(s.dialect, s.plural) for s in file.segments[2:]] == [("c", False), ("c", True)]


def test_a_translation_that_the_file_has_is_never_written_anew(load_file, answer):
    file = load_file("a.po", PO)
    for segment in file.segments:
        answer(segment, "Neu")
    written = file.render().decode()
    assert PO[PO.index("# A") : PO.index("#= c-format")] in written
    assert '#= c-format\n#, fuzzy\nmsgid "%d file"' in written
    assert written.endswith('msgstr[0] "%d Datei"\nmsgstr[1] "Neu"\n')


@pytest.mark.parametrize("spelled", [r'"Caf\303\251"', r'"Caf\303" "\251"', r'"Caf\xc3\xa9"'])
def test_escaped_bytes_are_read_in_the_files_encoding(load_file, spelled):
    [segment] = load_file("a.po", f'msgid "Coffee"\nmsgstr {spelled}\n').segments
    assert segment.target.string == "Café"


def test_xliff_1(load_file):
    units = (
        '<trans-unit id="7"><source>Go <g id="1">on</g></source><target>Mach <g id="1">zu</g>'
        '</target><note>A hint</note><note from="translator">Mine</note></trans-unit>'
        + unit("Close", "Zu", 'state="needs-review-translation"')
        + unit("Quit", "Ende", 'state="translated" state-qualifier="mt-suggestion"')
        + unit("Save", "")
    )
    assert described(load_file("a.xlf", xliff(units))) == [
        ("7", "A hint", 'Go <g id="1">on</g>', 'Mach <g id="1">zu</g>', "final"),
        ("a", "", "Close", "Zu", "draft"),
        ("a", "", "Quit", "Ende", "draft"),
        ("a", "", "Save", None, "new"),
    ]


def test_xliff_2_and_our_own_output_is_a_draft(load_file, translate_file):
    text = (
        '<xliff version="2.0" srcLang="en"><file><unit id="u" name="quit"><notes><note>A hint'
        "</note></notes><segment><source>Go.</source><target>Los.</target></segment>"
        "<segment><source>Now</source></segment></unit></file></xliff>"
    )
    file = load_file("a.xlf", translate_file("a.xlf", text, {"Now": "Jetzt"}).data)
    assert file.languages == ("en", "de")
    assert described(file) == [
        ("quit", "A hint", "Go.", "Los.", "final"),
        ("quit", "A hint", "Now", "Jetzt", "draft"),
    ]


def test_xliff_as_gazetteer_and_glossary(tmp_path):
    units = unit("&amp;Save", "S&amp;ichern") + unit("Close", "Zu", 'state="needs-l10n"')
    (tmp_path / "app.xlf").write_text(xliff(units + unit("folder", "Ordner")))
    translate = Translator("en", "de", list, gazetteers=tmp_path)
    assert translate(["Click Save or Close."]) == ["Click Sichern or Close."]
    assert Translator("de", "en", list, gazetteers=tmp_path)(["Sichern"]) == ["Save"]
    translate = Translator("en", "de", list, glossaries=tmp_path / "app.xlf")
    assert translate(["Open the folder."]) == ["Open the Ordner."]
    with pytest.raises(InputError, match="this is for de, and cannot translate en to fr"):
        Lexicon.load(tmp_path, "en", "fr")


def test_an_untranslated_catalog_in_a_folder_displaces_none(tmp_path):
    (tmp_path / "messages.xlf").write_text(xliff(unit("Save", ""), 'source-language="en"'))
    (tmp_path / "pt.po").write_text('msgid "Save"\nmsgstr "Guardar"\n')
    (tmp_path / "README.md").write_bytes(b"\xff")
    assert Lexicon.load(tmp_path, "en", "pt_BR").translations("Save") == {"Guardar": 1}


def test_a_path_tells_the_script_of_a_catalog_without_a_header(tmp_path):
    for code in "zh_Hans", "zh_Hant", "de":
        (tmp_path / f"{code}.po").write_text(f'msgid "Save"\nmsgstr "{code}"\n')
    assert Lexicon.load(tmp_path, "en", "zh_TW").translations("Save") == {"zh_Hant": 1}
    assert Lexicon.load(tmp_path, "en", "de").translations("Save") == {"de": 1}


def test_two_target_languages_in_one_xliff_are_never_mixed(tmp_path):
    german, french = (
        xliff(unit("Save", code), f'target-language="{code}"') for code in ("de", "fr")
    )
    both = german.removesuffix("</xliff>") + french.partition(">")[2]
    (tmp_path / "app.xlf").write_text(both)
    with pytest.raises(InputError, match="both de and fr"):
        Lexicon.load(tmp_path, "en", "de")


@pytest.mark.parametrize("rule", ["", "Plural-Forms: broken\\n"])
@pytest.mark.parametrize("name", ["a.po", "a.mo"])
def test_only_a_plurals_singular_is_a_label_whatever_the_rule(tmp_path, rule, name):
    entry = (
        'msgid "File"\nmsgid_plural "Files"\nmsgstr[0] "Plik"\nmsgstr[1] "Pliki"\nmsgstr[2] "X"\n'
    )
    catalog = polib.pofile(HEADER.format("pl", rule) + entry)
    (catalog.save if name == "a.po" else catalog.save_as_mofile)(str(tmp_path / name))
    lexicon = Lexicon.load(tmp_path / name, "en", "pl")
    assert (lexicon.translations("File"), lexicon.translations("Files")) == ({"Plik": 1}, {})


def test_a_name_that_a_translation_copies_keeps_its_underscore(load_file):
    text = 'msgid "_Set user_id"\nmsgstr "user_id setzen"\n\nmsgid "Add"\nmsgstr "Hinzu_fügen"\n'
    targets = [segment.target.string for segment in load_file("a.po", text).segments]
    assert targets == ["user_id setzen", "Hinzufügen"]


@pytest.mark.parametrize(
    ("message", "flags", "expected"),
    [
        ("Value of LC_ALL", "", "VALUE OF LC_ALL"),
        ("Missing field: user_id", "", "MISSING FIELD: user_id"),
        ("_Set user_id", "", "_SET user_id"),
        ("Start my_ap", "", "START my_ap"),
        ("Run `a _b`", "", "RUN `a _b`"),
        ("Open ~a now", "scheme-format", "OPEN ~a NOW"),
        ("Sa_ve all", "", "SA_VE ALL"),
        ("Use hard_ware", "", "USE HARD_WARE"),
        ("Run `hard_ware`", "", "RUN `hard_ware`"),
        ("Unknown user_name", "", "UNKNOWN user_name"),
    ],
)
def test_an_accelerator_is_never_taken_from_a_span(load_file, message, flags, expected):
    others = 'msgid "_Open"\nmsgstr ""\n\nmsgid "~Close"\nmsgstr ""\n\n'
    others += 'msgid "Hardware, name and username"\nmsgstr ""\n\n'
    file = load_file("a.po", f'{others}#, {flags}\nmsgid "{message}"\nmsgstr ""\n')
    shout = Translate(lambda lines: [line.upper() for line in lines])
    Pipeline([HideIT(phrases=["my_ap"]), shout]).process(Document(file.segments, "en", "de"))
    assert polib.pofile(file.render().decode())[-1].msgstr == expected


def test_a_digit_never_joins_a_numbered_directive(translate_file):
    done = translate_file("a.po", '#, qt-format\nmsgid "Wait %1s"\nmsgstr ""\n', {"s": "5s"})
    assert 'msgstr "Wait %1 5s"' in done.text
