"""Glossaries as spreadsheets and translation tools save them."""

import unicodedata

import pytest
from openpyxl import Workbook

from qtleap_ls import InputError, Translator
from qtleap_ls.formats.tables.delimited import read_table
from qtleap_ls.formats.tables.glossary import read_glossary

PAIRS = [("size", "Größe"), ("menu", "Menü")]

TBX_2 = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX"><text><body>
<termEntry>
  <langSet xml:lang="en-US"><ntig><termGrp><term>size</term></termGrp></ntig></langSet>
  <langSet xml:lang="de-DE">
    <tig><term>Maß</term><termNote type="administrativeStatus">deprecatedTerm</termNote></tig>
    <tig><term>Umfang</term></tig>
    <tig><term>Größe</term><termNote type="administrativeStatus">preferredTerm</termNote></tig>
  </langSet>
</termEntry>
<termEntry><langSet xml:lang="en"><tig><term>alone</term></tig></langSet></termEntry>
<termEntry>
  <langSet xml:lang="EN"><tig><term>menu</term></tig></langSet>
  <langSet xml:lang="de"><tig><term>Menü</term></tig></langSet>
</termEntry>
</body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>{}</body></text></tbx>""".format(
    "".join(
        f'<conceptEntry><langSec xml:lang="en"><termSec><term>{term}</term></termSec></langSec>'
        f'<langSec xml:lang="de"><termSec><term>{gloss}</term></termSec></langSec></conceptEntry>'
        for term, gloss in PAIRS
    )
)
TMX = """<?xml version="1.0" encoding="UTF-16"?><tmx version="1.4"><body>
<tu><tuv xml:lang="de"><seg>Größe</seg></tuv><tuv xml:lang="en-GB"><seg>size</seg></tuv></tu>
<tu><tuv lang="EN"><seg><bpt i="1">&lt;b></bpt>menu<ept i="1">&lt;/b></ept></seg></tuv>
    <tuv lang="DE"><seg><hi>Menü</hi></seg></tuv></tu></body></tmx>"""


def read(tmp_path, text, name="terms.csv", encoding="utf-8", target="de"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_glossary(tmp_path / name, "en", target)


@pytest.mark.parametrize(
    "table",
    [
        "size,Größe\nmenu,Menü",
        "size\tGröße\nmenu\tMenü\n",
        "\ufeffEN;DE\r\nsize;Größe\r\nmenu;Menü\r\nuntranslated;\r\n",
        "sep=;\nSource;Target\nsize;Größe\nmenu;Menü\n",
        'Our terms, 2nd edition;;\n;;\n;Deutsch;English\n;Größe;"size"\n\n; Menü ;menu\n',
        "Version,3,\nID,Term (en-US),German term\n1,size,Größe\n2,menu,Menü\n",
        'English,English note,French,German\nsize,"a, b\nc",taille,Größe\nmenu,,menu,Menü\n',
        "# en,de\nsize,Größe\nmenu,Menü\n",
        "Term,Translation\nsize,Größe\nmenu,Menü\n",
        "English,Translation\nsize,Größe\nmenu,Menü\n",
        "source_term,target_term\nsize,Größe\nmenu,Menü\n",
        "en,de-CH,de\nsize,Grösse,Größe\nmenu,Menu,Menü\n",
        "size,Größe,en,de\nmenu,Menü,en,de\n",
        "size,taille,en,fr\nsize,Größe,en,de\nMenü,menu,de,en\nfile,fichier,en,fr\n",
        "English word,German word\nsi\xadze\u200b,Größe\nmenu,Menü\nfile,#N/A\ntab,-\nrow,#REF!\n",
        "en,de,Status\nsize,Maß,Forbidden\nsize,Größe,preferred\nmenu,Menü,\n",
        "Note,Status,en,de\nobsolete,,size,Größe\n,,menu,Menü\n",
        unicodedata.normalize("NFD", "en,de\nsize,Größe\nmenu,Menü\n"),
    ],
)
def test_tables(tmp_path, table):
    assert read(tmp_path, table) == PAIRS


@pytest.mark.parametrize(
    ("header", "target"),
    [
        ("No,English,Norwegian", "no"),
        ("No,en,nb", "no"),
        ("Key,en,no", "nb"),
        ("ID,English,Indonesian", "id"),
        ("Key,Term in English,Term in Indonesian", "id"),
    ],
)
def test_a_word_in_a_header_is_not_taken_for_a_code(tmp_path, header, target):
    assert read(tmp_path, f"{header}\n1,size,x\n", target=target) == [("size", "x")]


def test_half_a_header_is_refused_whatever_the_code(tmp_path):
    with pytest.raises(InputError, match="no columns for en and no"):
        read(tmp_path, "Norwegian,Note\nmappe,x\n", target="no")


def test_a_first_term_is_not_taken_for_a_header(tmp_path):
    assert read(tmp_path, "IT,EDV\nsize,Größe\n")[0] == ("IT", "EDV")
    assert read(tmp_path, "source,Quelle\nEnglish,Englisch\n")[0] == ("source", "Quelle")


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [(TBX_2, "a.tbx", "latin-1"), (TBX_3, "a.TBX", "utf-8"), (TMX, "a.tmx", "utf-16")],
)
def test_xml(tmp_path, text, name, encoding):
    assert read(tmp_path, text, name, encoding) == PAIRS
    with pytest.raises(InputError, match="not en and fr"):
        read(tmp_path, text, name, encoding, target="fr")


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("English,French\nsize,taille\n", "a.csv", "line 1: no columns for en and de"),
        ("German,Note\nGröße,x\n", "a.csv", "line 1: no columns for en and de"),
        ("en,de\n", "a.csv", "no term has both"),
        ("", "a.csv", "no term has both"),
        ("1,size,Größe\n", "a.csv", "line 1: no columns for en and de"),
        ("size Größe\n", "a.csv", "line 1: there is only one column"),
        ('en,de\nsize,"Größe\nmenu,Menü\n', "a.csv", "line 2: a cell's quotes do not pair up"),
        ("en,de\nsize,Größe\nmenu;Menü\nx,y\n", "a.csv", "line 3: .*another delimiter"),
        ("en,de\nsize,Größe\nyes,ja, gern\n", "a.csv", "line 3: .*more cells"),
        ("en;de\nsize;Größe\nmenu,Menü\n", "a.csv", "line 3: .*another delimiter"),
        ("<html/>", "a.tbx", "neither TBX nor TMX"),
    ],
)
def test_faults_are_named(tmp_path, text, name, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, name)


def test_a_legacy_encoding_is_named(tmp_path):
    with pytest.raises(InputError, match="line 2: the text is not UTF-8"):
        read(tmp_path, "en,de\nsize,Größe\n", encoding="cp1252")


def test_rows_keep_their_line_numbers_and_tabs_need_no_quoting(tmp_path):
    (tmp_path / "a.tsv").write_text('Title\n\n"Open" key\tTaste, groß\n\nx\ty\n', encoding="utf-8")
    assert read_table(tmp_path / "a.tsv") == [(3, ['"Open" key', "Taste, groß"]), (5, ["x", "y"])]


@pytest.mark.parametrize(
    "first",
    [
        '<term>Maß</term><termNote type="usageStatus">deprecated</termNote>',
        '<term>Maß</term><descripGrp><descrip type="Status">Forbidden</descrip></descripGrp>',
        '<term>Maß</term><termNote type="normativeAuthorization">deprecatedTerm</termNote>',
        "<term>Maß</term><!-- old --><administrativeStatus>superseded</administrativeStatus>",
        "<term/>",
    ],
)
def test_an_unusable_tbx_term_is_passed_over(tmp_path, first):
    usable = "<term>Größe</term><note>replaces an obsolete term</note>"
    text = f"""<martif><termEntry><langSet xml:lang="en"><tig><term>size</term></tig></langSet>
    <langSet xml:lang="de"><tig>{first}</tig><tig>{usable}</tig></langSet></termEntry></martif>"""
    assert read(tmp_path, text, "a.tbx") == PAIRS[:1]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unicode_text_from_excel(tmp_path, encoding):
    path = tmp_path / "terms.txt"
    path.write_bytes("\ufeffEnglish\tGerman\r\nsize\tGröße\r\n".encode(encoding))
    assert read_glossary(path, "en", "de") == [("size", "Größe")]


@pytest.mark.parametrize(
    ("term", "cell", "translations"),
    [
        *(("door", cell, []) for cell in ("TBD", "t.b.d.", "(n/a)", "N/A", "TODO", "???", "#REF!")),
        *(("door", f"Tür{sign}Tor", ["Tür", "Tor"]) for sign in ("; ", ";", " | ", " / ", ", ")),
        ("door", "TBD; Tür;", ["Tür"]),
        ("n/a", "Tür", []),
        ("all", "todo", ["todo"]),
        ("ALL", "TODO", ["TODO"]),
        ("on/off", "Ein / Aus", ["Ein / Aus"]),
        ("yes please", "ja, bitte", ["ja, bitte"]),
        ("R&amp;D", "F&amp;E", ["F&amp;E"]),
        ("Dock", "Do not translate", ["Dock"]),
    ],
)
def test_what_a_cell_means(tmp_path, term, cell, translations):
    (path := tmp_path / "a.tsv").write_text(f"en\tde\nkey; button\tTaste\n{term}\t{cell}\n")
    expected = [("key", "Taste"), ("button", "Taste"), *((term, one) for one in translations)]
    assert read_glossary(path, "en", "de") == expected


def save_workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_the_sheets_that_are_headed_for_the_pair(tmp_path):
    path = save_workbook(
        tmp_path / "terms.xlsx",
        legend=[["Colour", "Meaning"], ["red", "in doubt"]],
        nouns=[
            ["Nouns"],
            [],
            [None, "German", "English"],
            [1, "Tür; Tor ", "door"],
            [2, None, "x"],
        ],
        french=[["English", "French"], ["door", "porte"]],
        old=[["English", "German"], ["door", "Luke"]],
        values=[["en", "de"], [True, "wahr"], [404, "Fehler_x000D_\n404"]],
    )
    expected = [("door", "Tür"), ("door", "Tor"), ("true", "wahr"), ("404", "Fehler 404")]
    assert read_glossary(path, "en", "de") == expected
    with pytest.raises(InputError, match="none of its sheets has columns for en and es"):
        read_glossary(path, "en", "es")
    lone = save_workbook(tmp_path / "lone.xlsx", only=[["door", "Tür"]])
    assert read_glossary(lone, "en", "de") == [("door", "Tür")]


def test_a_workbook_that_cannot_be_read(tmp_path, monkeypatch):
    path = save_workbook(tmp_path / "a.xlsx", only=[["door", "Tür"]])
    for name, message in ("cut.xlsx", "no .xlsx workbook"), ("a.ods", "save it as .xlsx"):
        (tmp_path / name).write_bytes(path.read_bytes()[:900])
        with pytest.raises(InputError, match=message):
            read_glossary(tmp_path / name, "en", "de")
    monkeypatch.setattr("qtleap_ls.formats.tables.workbooks.MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to over 1,000 bytes"):
        read_glossary(path, "en", "de")


@pytest.mark.parametrize(("own", "written"), [("Pforte", "Pforte"), ("Luke", "Tür")])
def test_the_first_alternative_is_written_and_either_is_accepted(tmp_path, own, written):
    (path := tmp_path / "a.csv").write_text("en,de\ndoor,Tür; Pforte\n")
    translate = Translator(
        "en", "de", lambda lines: [line.replace("door", own) for line in lines], glossaries=path
    )
    assert translate(["Close the door now."]) == [f"Close the {written} now."]
