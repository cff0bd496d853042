"""Finding required terms in a source, and in a translation."""

import pytest

from qtleap_ls import ConfigError, Document, Glossary, Translator
from qtleap_ls.core.orthography.inflection import find_term

TERMS = """en,es
file,archivo
file system,sistema de archivos
query,consulta
use case,caso de uso
IT,informática
it,ello
new,nuevo
window,ventana
server,servidor
May,mayo
C++,C++
"""


def marked(block, string, source="en", target="es", terms=None):
    doc = Document.from_strings([string], source, target)
    doc.segments[0].terms = terms
    [text] = block.process(doc).texts()
    for span in reversed(text.spans):
        string = f"{string[: span.start]}[{text.wording(span)}]{string[span.end :]}"
    return string


@pytest.fixture
def glossary(tmp_path):
    def write(*tables):
        paths = [tmp_path / f"{number}.csv" for number in range(len(tables))]
        for path, table in zip(paths, tables, strict=True):
            path.write_text(table, encoding="utf-8")
        return Glossary(paths)

    return write


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("a file, a profile, a filename", "a [archivo], a profile, a filename"),
        ("the file system", "the [sistema de archivos]"),
        ("two queries on servers", "two [consultas] on [servidores]"),
        ("File systems last. Files do not.", "[Sistema de archivos] last. [Archivos] do not."),
        ("1. Query the File", "1. [Consulta] the [archivo]"),
        ("a use-case", "a [caso de uso]"),
        ("ask IT about it, not ITS", "ask [informática] about [ello], not ITS"),
        ("IT is here", "[Informática] is here"),
        ("its news", "its news"),
        ("two windows in Windows", "two [ventanas] in Windows"),
        ("you may in May", "you may in [mayo]"),
        ("in C++ or C", "in [C++] or C"),
    ],
)
def test_terms_are_found(glossary, string, expected):
    assert marked(glossary(TERMS), string) == expected


def test_scripts_without_spaces(glossary):
    block = glossary("zh,en\n文件,file\n文件夹,folder\nUSB,USB\n")
    assert marked(block, "把文件放进USB文件夹", "zh", "en") == "把[file]放进[USB][folder]"


def test_a_sheet_with_a_capital_in_every_cell(glossary):
    block = glossary("Invoice,Factura\nWord,Word\n")
    assert marked(block, "Invoices: a word on an invoice") == "[Facturas]: a word on an [factura]"


def test_names_do_not_hide_that_a_sheet_has_capitals(glossary):
    block = glossary("Invoice,Factura\niPhone,iPhone\nWord,Microsoft Word\n")
    assert marked(block, "a word on an invoice") == "a word on an [factura]"


def test_a_term_takes_no_piece_of_its_neighbours(glossary):
    block = glossary("can,lata\n.NET,.NET\nC#,C#\n")
    assert marked(block, "I can't. NET pay, plan C # 2") == "I can't. NET pay, plan C # 2"
    assert marked(block, "a can's lid, .NET, C#") == "a [lata]'s lid, [.NET], [C#]"


def test_a_segments_terms_come_first_and_then_each_file(glossary):
    block = glossary("file,fichero\n", TERMS)
    assert marked(block, "file, query", terms={"query": "pregunta"}) == "[fichero], [pregunta]"


def test_a_segments_terms_are_found_in_any_form():
    terms = {"lock": "bloquear", "Sales": "ventas", "IT": "informática"}
    assert marked(Glossary(), "Locking it for sales", terms=terms) == "[Bloquear] it for [ventas]"
    with pytest.raises(ConfigError, match="as strings"):
        marked(Glossary(), "lock", terms={"lock": ["a"]})


@pytest.mark.parametrize(
    ("output", "term", "language", "found"),
    [
        ("Dos Conexiones nuevas", "conexión", "es", "Conexiones"),
        ("las tarjetas gráficas", "tarjeta gráfica", "es", "tarjetas gráficas"),
        ("un prototipo", "tipo", "es", None),
        ("des Seitenbereichs", "Seitenbereich", "de", "Seitenbereichs"),
        ("die Speicherquote", "Speicher", "de", "Speicher"),
        ("es wird erstellt", "erstellen", "de", "erstellt"),
        ("ein Teil davon", "teilen", "de", None),
        ("in den Vorgängen", "Vorgang", "de", "Vorgängen"),
        ("die Zeit", "IT", "de", None),
        ("ve složce není tabulku", "tabulka", "cs", "tabulku"),
        ("открыть два файла", "файл", "ru", "файла"),
        ("このファイルを開く", "ファイル", "ja", "ファイル"),
        ("Η ΟΔΟΣ", "οδος", "el", "ΟΔΟΣ"),
        ("IŞIK yok", "ışık", "tr", "IŞIK"),
        ("un tipógrafo, dos tipos", "tipo", "es", "tipos"),
        ("zwei PDFs", "PDF", "de", "PDFs"),
        ("die neuen E-Mail-Konten", "neue E Mail", "de", "neuen E-Mail"),
        ("in C++.", "C++", "en", "C++"),
    ],
)
def test_find_term(output, term, language, found):
    place = find_term(output, term, language)
    assert (place and output[slice(*place)]) == found


def test_an_engine_keeps_its_own_right_term_and_is_corrected_otherwise(apertium):
    translate = Translator("en", "es", apertium)
    [alone] = translate(["The red houses are big."])
    kept, corrected = translate(
        ["The red houses are big."] * 2, [{"house": "casa"}, {"house": "vivienda"}]
    )
    assert kept == alone
    assert "viviendas" in corrected


def test_every_file_that_is_read_is_declared(tmp_path):
    files = [tmp_path / name for name in ("a.csv", "b.de.gaz", "b.en.gaz")]
    for file in files:
        file.touch()
    assert sorted(Glossary.files({"paths": files[:2]})) == files
