import polib
import pytest

from qtleap_ls import InputError
from qtleap_ls.formats.catalogs.accelerators import strip_accelerator
from qtleap_ls.formats.catalogs.mo import catalog_language, read_catalog

HEADER = 'msgid ""\nmsgstr ""\n"Language: pt-br\\n"\n"Content-Type: text/plain; charset={}\\n"\n\n'


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("&File", "File"),
        ("_File", "File"),
        ("Save ~As", "Save As"),
        ("E_xit", "Exit"),
        ("Your hom_epage:", "Your homepage:"),
        ("Heading ~1", "Heading 1"),
        ("~3D View", "3D View"),
        ("<b>_Open</b>", "<b>Open</b>"),
        ("HT_ML Source", "HTML Source"),
        ("Archive (P_DF/A, ISO 19005)", "Archive (PDF/A, ISO 19005)"),
        ("fro_m:", "from:"),
        ("保存(_S)", "保存"),
        ("保存（&S）...", "保存..."),
        ("Find && &Replace", "Find & Replace"),
    ],
)
def test_accelerators_are_removed(message, shown):
    assert strip_accelerator(message) == shown


@pytest.mark.parametrize(
    "message",
    [
        "Find & Replace",
        "R&D",
        "a &amp; b",
        "open_file",
        "MAX_SIZE",
        "in ~/bin",
        "about ~5 s",
        "_a_",
        "SDL_image",
        "KP_Begin",
        "Use sal_Int8",
        "Try 'vod_rtsp'",
        "To %MY_PATH.\nNow",
        "Open my_file.txt",
    ],
)
def test_other_marks_stay(message):
    assert strip_accelerator(message) == message


@pytest.mark.parametrize(("charset", "bom"), [("UTF-8", "\ufeff"), ("ISO-8859-1", "")])
def test_a_catalog_is_read_in_its_declared_encoding(tmp_path, charset, bom):
    text = bom + HEADER.format(charset) + 'msgid "No"\nmsgstr "Não"\n'
    (tmp_path / "a.po").write_bytes(text.replace("\n", "\r\n").encode(charset))
    catalog = read_catalog(tmp_path / "a.po")
    assert (catalog_language(catalog), catalog[0].msgstr) == ("pt_BR", "Não")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b'msgid "No"\nmsgstr "N\xe3o"\n', "line 7: the text is not UTF-8"),
        (b'msgid "a "b" c"\nmsgstr ""\n', "line 6: a quote lacks its backslash"),
        (b'msgid "a"\nmsgstr "cut of', "line 7: .*quotes"),
        (b'msgid "a"\nmsgstr bare\n', "line 7: .*quotes"),
        (b"<html>\n", "line 6: not PO syntax"),
    ],
)
def test_faults_in_po_files_are_named(tmp_path, body, message):
    (tmp_path / "a.po").write_bytes(HEADER.format("UTF-8").encode() + body)
    with pytest.raises(InputError, match=message):
        read_catalog(tmp_path / "a.po")


def test_a_compiled_catalog_that_is_cut_off_is_refused(tmp_path):
    whole = polib.pofile(HEADER.format("UTF-8") + 'msgid "Save"\nmsgstr "Salvar"\n').to_binary()
    for length in range(len(whole) - 1):
        (tmp_path / "a.mo").write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"not a whole \.mo catalog"):
            read_catalog(tmp_path / "a.mo")
