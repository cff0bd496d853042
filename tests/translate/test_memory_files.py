"""People's translations, from each kind of file that a memory may be."""

import gzip
from pathlib import Path

import polib
import pytest

from qtleap_ls.core.errors import InputError
from qtleap_ls.gazetteer.sources import read_messages
from qtleap_ls.translate.memory_files import memory_files, read_memory

PO = """msgid ""
msgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgctxt "menu"
msgid "_Open..."
msgstr "Ö_ffnen..."

#, c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d Datei"
msgstr[1] "%d Dateien"

#, fuzzy
msgid "Close"
msgstr "Nah"

msgid "Quit"
msgstr ""
"""
MESSAGES = [("Open...", "Öffnen..."), ("%d file", "%d Datei"), ("%d files", "%d Dateien")]


@pytest.fixture(autouse=True)
def _in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    data = text.encode(encoding)
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return name


def unit(attributes="", props="", **texts):
    variants = (f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>' for code, text in texts.items())
    return f"<tu {attributes}>{props}{''.join(variants)}</tu>\n"


def tmx(*units, name="a.tmx", encoding="utf-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
    return write(name, f"{head}<tmx><header/><body>\n{''.join(units)}</body></tmx>", encoding)


def pairs(paths, source="en", target="de"):
    return [(s.source.string, s.target.string) for _, s in read_memory(paths, source, target)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
@pytest.mark.parametrize("name", ["a.tmx", "a.TMX.gz"])
def test_tmx(name, encoding):
    units = [unit(f'tuid="k{n}"', fr="taille", de_DE="Größe", EN_us="size") for n in range(2000)]
    tmx(unit(en="only", fr="seul"), unit(en="empty", de=" "), *units, name=name, encoding=encoding)
    assert pairs(name) == 2000 * [("size", "Größe")]
    assert pairs(name, "de", "fr") == 2000 * [("Größe", "taille")]
    *_, (file, last) = read_memory(name, "en", "de")
    assert (file.name, last.key, last.number, last.state) == (name, "k1999", 2004, "final")


def test_inline_codes_are_spans():
    text = ' <bpt i="1">&lt;b></bpt>Copy<ept i="1">&lt;/b></ept> <hi>the</hi> <ph>%s</ph> '
    bare = '<bpt i="1"/>Kopiere<ept i="1"/> <ph x="2"/>'
    [(_, segment)] = read_memory(tmx(unit(en=text, de=bare)), "en", "de")
    source = segment.source
    assert source.string == "<b>Copy</b> the %s"
    assert [source[span] for span in source.spans] == ["<b>", "</b>", "%s"]
    assert source.spans[0].partner is source.spans[1]
    assert segment.target.string == 'Kopiere <ph x="2"/>'


@pytest.mark.parametrize(
    ("attributes", "props", "is_kept"),
    [
        ('creationid="MT!"', {}, False),
        ('creationid="anna" changeid="MT!"', {}, False),
        ('creationid="mtaylor"', {"x-Origin": "TM", "x-origin": "mt.po"}, True),
        ("", {"x-Origin": "Nmt"}, False),
        ("", {"origin": "MT:[DeepL]"}, False),
        ("", {"x-Origin": "Nmt", "x-ConfirmationLevel": "ApprovedSignOff"}, True),
        ("", {"x-ConfirmationLevel": "Draft"}, False),
    ],
)
def test_drafts_are_left_out(attributes, props, is_kept):
    marks = "".join(f'<prop type="{name}">{value}</prop>' for name, value in props.items())
    name = tmx(unit(en="a", de="b"), unit(attributes, marks, en="c", de="d"))
    assert pairs(name) == [("a", "b"), ("c", "d")][: 1 + is_kept]


def test_a_mark_on_a_third_language_does_not_count():
    marked = unit(en="a", de="b", fr="c").replace('"fr"', '"fr" creationid="MT!"')
    assert pairs(tmx(marked)) == [("a", "b")]
    with pytest.raises(InputError, match="machine-made entries do not count"):
        pairs("a.tmx", "en", "fr")


def test_the_closest_variety_is_read():
    both = tmx(unit(en="file", pt_PT="ficheiro"), unit(en="screen", pt_BR="tela"))
    assert pairs(both, "en", "pt_BR") == [("screen", "tela")]
    assert pairs(tmx(unit(en="file", pt_PT="ficheiro")), "en", "pt_BR") == [("file", "ficheiro")]


def test_tmx_is_a_gazetteer():
    name = tmx(
        unit(en="Save As...", de="Speichern unter..."), unit('changeid="MT!"', en="A", de="B")
    )
    [message] = read_messages(Path(name), "en", "de")
    assert (message.source, message.target) == ("Save As", "Speichern unter")


def test_catalogs_are_read_whole_and_in_reverse():
    assert pairs(write("app.po", PO)) == MESSAGES
    assert pairs("app.po", "de", "en") == [(target, source) for source, target in MESSAGES]
    segments = [segment for _, segment in read_memory("app.po", "en", "de")]
    assert [(s.key, s.dialect) for s in segments] == [("menu", ""), ("", "c"), ("", "c")]
    assert len({segment.context for segment in segments}) == 3
    polib.pofile("app.po").save_as_mofile("app.mo")
    assert sorted(pairs("app.mo")) == sorted(MESSAGES)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("help.en", "help.de"),
        ("help.en.gz", "help.de"),
        ("x.en-de.en", "x.en-de.de"),
        ("help.en.txt", "help.de.txt.gz"),
        ("new_en-US.txt", "new_de-DE.txt"),
        ("English.txt", "German.txt"),
        ("help.eng", "help.deu"),
        ("en/set_id.txt", "de/set_id.txt"),
        ("en/a/help.txt.gz", "de/a/help.txt"),
    ],
)
def test_either_file_of_a_pair(left, right):
    files = (
        write(f"m/{left}", "\ufeffone\r\n\r\nthree\r\n"),
        write(f"m/{right}", "eins\nx\ndrei\n\n"),
    )
    for paths in *files, files, "m":
        assert pairs(paths) == [("one", "eins"), ("three", "drei")]
        assert set(memory_files(paths)) == set(map(Path, files))


def test_a_folder_of_every_kind():
    write("m/de.po", PO)
    write("m/fr.po", PO.replace("Language: de", "Language: fr"))
    tmx(unit(en="a", de="b"), name="m/a.tmx")
    for code, text in ("en", "one"), ("de", "eins"), ("fr", "un"):
        write(f"m/help.{code}", text)
        write(f"m/toy.{code}.gaz", f"k\t{text}!")
    for name in "m/other.en", "m/other.fr", "m/README.txt", "m/app.pot":
        write(name, "x")
    assert pairs("m") == [*MESSAGES, ("a", "b"), ("one!", "eins!"), ("one", "eins")]
    assert {file.name for file in memory_files("m/toy.en.gaz")} >= {"toy.en.gaz", "toy.de.gaz"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"help.en": "a"}, "help.en: its partner is missing; name that alike, with de for en"),
        ({"de/help.txt": "a"}, "partner is missing"),
        ({"a.en": "a\nb\nc\n\n", "a.de": "a\nc\n\n"}, "it has 4 lines, but a.de has 3"),
        ({"a.en": "a", "a.fr": "b"}, "this is for en, fr, and cannot translate en to de"),
        ({"a.en": "", "a.de": ""}, "nothing here is translated"),
        ({"notes.txt": "a"}, "found no translations here; give TMX"),
        ({"a.tmx": "<html/>"}, "not TMX"),
        ({"a.tmx": ""}, "cannot be read as XML"),
        ({"a.tmx": "<tmx><body>\n<tu>"}, "line 2: cannot be read as XML"),
        ({"a.tmx": f"<tmx>{unit(en='a', fr='b')}</tmx>"}, "this is for en, fr"),
    ],
)
def test_faults_are_named(files, message):
    first, *_ = [write(name, text) for name, text in files.items()]
    with pytest.raises(InputError, match=message):
        pairs(first)
