"""Updates of PO, XLIFF, and the formats of plugins."""

import json
import os
import shutil

import polib
import pytest

from qtleap_ls import Capabilities, ConfigError, Engine, File, Hypothesis, InputError, Segment, Text
from qtleap_ls.core.files import read_text
from qtleap_ls.formats import documents

HEADER = 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
GERMAN = HEADER + '"Language: de\\n"\n"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n'
CATALOG = f"""# Translated by the team.
{GERMAN}
# Not "Datei öffnen".
#: old.c:1
msgid "_Open the file"
msgstr "Öffne die "
"_Datei"

#, fuzzy
msgid "Quit"
msgstr "Beenden?"

#, fuzzy
#| msgid "Save the file"
msgid "Save all files"
msgstr "Speichere die Datei"

msgid "One cat"
msgid_plural "Many cats"
msgstr[0] "Eine Katze"
msgstr[1] "Viele Katzen"

# Ask the vendor.
msgid "Print the page"
msgstr "Drucke die Seite"

#~ msgid "Help"
#~ msgstr "Hilfe"

#~ msgid "Older"
#~ msgstr "Älter"

# Checked in May.
"""
TEMPLATE = f"""{HEADER}
msgid "Help"
msgstr ""

#. A verb
#: new.c:2
msgid "_Open the file"
msgstr ""

msgid "Quit"
msgstr ""

msgid "Save all files"
msgstr ""

msgid "One cat"
msgid_plural "Many cats"
msgstr[0] ""
msgstr[1] ""

msgid "Print this page"
msgstr ""
"""
MERGED = f"""# Translated by the team.
{GERMAN}
msgid "Help"
msgstr "Hilfe"

# Not "Datei öffnen".
#. A verb
#: new.c:2
msgid "_Open the file"
msgstr "Öffne die "
"_Datei"

#, fuzzy
msgid "Quit"
msgstr "Beenden?"

#, fuzzy
msgid "Save all files"
msgstr "SAVE ALL FILES"

msgid "One cat"
msgid_plural "Many cats"
msgstr[0] "Eine Katze"
msgstr[1] "Viele Katzen"

#, fuzzy
msgid "Print this page"
msgstr "PRINT THIS PAGE"

#~ msgid "Save the file"
#~ msgstr "Speichere die Datei"

# Ask the vendor.
#~ msgid "Print the page"
#~ msgstr "Drucke die Seite"

#~ msgid "Older"
#~ msgstr "Älter"

# Checked in May.
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_po_file_is_merged_with_its_template(files, update, run, need, newline):
    files["a.pot"], files["de.po"] = TEMPLATE, CATALOG.replace("\n", newline)
    done = update("a.pot", "de.po")
    assert done.sent == ["Save all files", "Print this page"]
    assert files["de.po"] == MERGED.replace("\n", newline)
    assert done.told == [
        ("fuzzy", "Beenden?"),
        ("correction-replaced", "Speichere die Datei"),
        ("correction-replaced", "Drucke die Seite"),
    ]
    before = files.all()
    done = update("a.pot", "de.po")
    assert (done.sent, done.told, files.all()) == ([], [], before)
    os.remove(".de.po.qtleap.lock")
    assert (update("a.pot", "de.po").sent, files["de.po"].encode()) == ([], before["de.po"])
    need(shutil.which("msgfmt"), "gettext")
    run("msgfmt --check-format --use-fuzzy de.po")


@pytest.mark.parametrize("options", ["", "--previous"])
def test_a_guess_of_msgmerge_is_told_from_our_draft(files, update, run, need, options):
    need(shutil.which("msgmerge"), "gettext")
    files["a.pot"] = TEMPLATE
    update("a.pot", "de.po")
    files.edit("de.po", '#, fuzzy\nmsgid "Save', 'msgid "Save', "SAVE ALL FILES", "Alle speichern")
    update("a.pot", "de.po")
    files.edit("a.pot", "Save all files", "Save no files", "Print this page", "Print that page")
    run(f"msgmerge -qU --backup=off {options} de.po a.pot")
    done = update("de.po", "de.po")
    assert done.sent == ["Save no files", "Print that page"]
    assert done.told == [("correction-replaced", "Alle speichern")]


def test_a_legacy_charset_gives_way_to_a_new_message(files, update):
    files["a.pot"] = TEMPLATE + '\nmsgid "Go →"\nmsgstr ""\n'
    with open("de.po", "w", encoding="latin-1") as file:
        file.write(CATALOG.replace("UTF-8", "ISO-8859-1"))
    update("a.pot", "de.po")
    assert polib.pofile("de.po").find("_Open the file").msgstr == "Öffne die _Datei"


def test_messages_move_between_templates_and_a_template_is_renamed(files, update):
    files["en/a.pot"], files["de/a.po"] = TEMPLATE, MERGED
    update()
    cats = TEMPLATE[TEMPLATE.index('msgid "One cat') : TEMPLATE.index('msgid "Print')]
    files["en/b.pot"], files["en/c.pot"] = TEMPLATE.replace(cats, ""), f"{HEADER}\n{cats}"
    os.remove("en/a.pot")
    assert update().sent == []
    [entry] = polib.pofile("de/c.po")
    assert (entry.msgstr_plural, entry.fuzzy) == ({0: "Eine Katze", 1: "Viele Katzen"}, False)
    assert "# Ask the vendor." in files["de/b.po"] and not os.path.exists("de/a.po")


def test_a_catalog_of_another_language_is_refused(files, update):
    files["a.pot"], files["de.po"] = TEMPLATE, CATALOG.replace("Language: de", "Language: fr")
    with pytest.raises(InputError, match="its Language is fr"):
        update("a.pot", "de.po")


def xliff(version, *units):
    if version == 1:
        rows = (f'<trans-unit id="{i}"><source>{text}</source></trans-unit>' for i, text in units)
        root = '<xliff version="1.2"><file original="a" source-language="en"><body>'
        return "\n".join([root, *rows, "</body></file></xliff>\n"])
    rows = (
        f'<unit id="{i}"><segment><source>{text}</source></segment></unit>' for i, text in units
    )
    return "\n".join(
        ['<xliff version="2.0" srcLang="en"><file id="a">', *rows, "</file></xliff>\n"]
    )


@pytest.mark.parametrize("version", [1, 2])
def test_xliff_units_keep_their_states_and_notes(files, update, version):
    files["a.xlf"] = xliff(version, ("a", "Open"), ("b", "Close it"), ("c", "Help"), ("d", "Quit"))
    update("a.xlf", "de.xlf")
    draft = "needs-review-translation" if version == 1 else "translated"
    files.edit("de.xlf", draft, "final", "OPEN</target>", "Öffnen</target><!-- seen -->")
    files.edit("de.xlf", "CLOSE IT", "Zu", "QUIT", "Ende")
    [reviewed] = (line for line in files["de.xlf"].splitlines() if "Öffnen" in line)
    files["a.xlf"] = xliff(version, ("n", "New"), ("a", "Open"), ("b", "Close all"), ("e", "Quit"))
    done = update("a.xlf", "de.xlf")
    assert (done.sent, done.told) == (["New", "Close all"], [("correction-replaced", "Zu")])
    assert reviewed in files["de.xlf"] and ">Ende<" in files["de.xlf"]
    assert "HELP" not in files["de.xlf"]
    before = files.all()
    assert (update("a.xlf", "de.xlf").sent, files.all()) == ([], before)


class Picky(Engine):
    capabilities = Capabilities()

    def translate(self, requests, languages):
        return [[] if "secret" in one.line else [Hypothesis(one.line.upper())] for one in requests]


class Json:
    """A format of one language, which knows nothing of updates."""

    extensions = (".json",)

    def read(self, path, languages):
        entries = json.loads(read_text(path))
        segments = [Segment(Text(text), key=key) for key, text in entries.items() if key != "@"]

        def render():
            return json.dumps({s.key: s.target.string for s in segments}, indent=1).encode()

        return File(segments, render)


class Pairs:
    extensions = (".pairs",)

    def read(self, path, languages):
        rows = (line.split("|") for line in read_text(path).splitlines())
        segments = [Segment(Text(a), Text(b) if b else None, key=key) for key, a, b in rows]

        def render():
            return "".join(
                f"{s.key}|{s.source.string}|{s.target.string}\n" for s in segments
            ).encode()

        return File(segments, render)


class Prose:
    extensions = (".prose",)

    def read(self, path, languages):
        segments = [Segment(Text(line)) for line in read_text(path).splitlines()]
        return File(segments, lambda: "".join(f"{s.target.string}\n" for s in segments).encode())


@pytest.fixture
def plugins(monkeypatch):
    for format in Json, Pairs, Prose:
        monkeypatch.setitem(documents.FORMATS, format.__name__.lower(), format())


def test_a_format_with_keys_and_one_language(files, update, plugins):
    files["en.json"] = (
        '{"a": "Open", "b": "Close", "c": "This one is a copy", "d": "Quit", "e": ""}'
    )
    files["de.json"] = '{"b": "Zu", "a": "Auf", "c": "This one is a copy", "@": "by the team"}'
    done = update("en.json", "de.json")
    assert done.sent == ["This one is a copy", "Quit"]
    assert [code for code, _ in done.told] == ["output-line-removed"]
    files["de.json"] = own = files["de.json"].replace("\n", "").replace("QUIT", "Ende")
    assert (update("en.json", "de.json").sent, files["de.json"]) == ([], own)
    files["en.json"] = '{"a": "Open", "b": "Close all", "q": "Quit"}'
    done = update("en.json", "de.json")
    assert (done.sent, done.told[:1]) == (["Close all"], [("correction-replaced", "Zu")])
    assert json.loads(files["de.json"]) == {"a": "Auf", "b": "CLOSE ALL", "q": "Ende"}


def test_only_a_bilingual_file_is_filled_in_place(files, update, plugins):
    files["a.json"], files["a.pairs"] = '{"a": "Open"}', "a|Open|\n"
    with pytest.raises(ConfigError, match="also read by this run"):
        update("a.json", "a.json")
    update("a.pairs", "a.pairs")
    assert (files["a.json"], files["a.pairs"]) == ('{"a": "Open"}', "a|Open|OPEN\n")


def test_a_format_with_both_languages(files, update, plugins):
    files["en.pairs"], files["de.pairs"] = "a|Open|\nb|Close|\n", "a|Opn|\n"
    assert update("en.pairs", "de.pairs").sent == ["Open", "Close"]
    files.edit("de.pairs", "OPEN", "Auf")
    files["en.pairs"] = "b|Shut|\na|Open|\n"
    assert update("en.pairs", "de.pairs").told == []
    assert files["de.pairs"] == "b|Shut|SHUT\na|Open|Auf\n"


def test_a_format_without_keys(files, update, plugins):
    files["a.prose"], files["b.prose"] = "One\nTwo\n", "Eins\nZwei\n"
    with pytest.raises(InputError, match="--adopt"):
        update("a.prose", "b.prose")
    update("a.prose", "b.prose", mode="adopt")
    files["a.prose"] = "Two\nThree\nOne\n"
    update("a.prose", "b.prose")
    assert files["b.prose"] == "Zwei\nTHREE\nEins\n"
    files["b.prose"] += "Vier\n"
    with pytest.raises(InputError, match="cannot follow"):
        update("a.prose", "b.prose")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.po", 'msgid "Open"\nmsgstr ""\n\nmsgid "A secret"\nmsgstr ""\n'),
        ("a.xlf", xliff(1, ("a", "Open"), ("b", "A secret"))),
        ("a.xlf", xliff(2, ("a", "Open"), ("b", "A secret"))),
        ("a.md", "Open\n\nA secret\n"),
        ("a.json", '{"a": "Open", "b": "A secret"}'),
    ],
)
def test_a_refused_segment_is_asked_for_again(files, update, plugins, name, text):
    files[f"en/{name}"] = text
    assert update(whole_engine=Picky()).told == [("untranslated", "")]
    assert files[f"de/{name}"].count("A secret") == 1
    assert files[f"de/{name}"].count("machine-translation") <= 1
    assert update().sent == ["A secret"]
    assert "A SECRET" in files[f"de/{name}"]


def test_a_translation_that_was_emptied_is_shown_and_kept_but_does_not_return(files, update):
    files["en/a.po"] = template = 'msgid "Open"\nmsgstr ""\n'
    files["de/a.po"] = 'msgid "Open"\nmsgstr "Öffnen"\n'
    update()
    for told in [("correction-removed", "Öffnen")], []:
        files["de/a.po"] = template
        done = update()
        assert (done.sent, done.told) == (["Open"], told)
        assert "Öffnen" in files["de/.a.po.qtleap.lock"]
