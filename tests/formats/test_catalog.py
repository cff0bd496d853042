import polib
import pytest

from qtleap_ls import InputError, Languages
from qtleap_ls.formats.catalogs import mo, po
from qtleap_ls.formats.catalogs.accelerators import take_accelerator

PAIR = Languages("en", "pt_BR")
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
        ("_Set user_id", "Set user_id"),
        ("保存(_S)", "保存"),
        ("保存（&S）...", "保存..."),
        ("Find && &Replace", "Find & Replace"),
    ],
)
def test_accelerators_are_removed(message, shown):
    assert take_accelerator(message, set("&_~"))[0] == shown


@pytest.mark.parametrize(
    "message",
    [
        "Find & Replace",
        "R&D",
        "a &amp; b",
        "open_file",
        "MAX_SIZE",
        "LC_ALL",
        "Page_Up",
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
    assert take_accelerator(message, set("&_~"))[0] == message


@pytest.mark.parametrize(("charset", "bom"), [("UTF-8", "\ufeff"), ("ISO-8859-1", "")])
def test_a_catalog_is_read_in_its_declared_encoding(tmp_path, charset, bom):
    text = bom + HEADER.format(charset) + 'msgid "No"\nmsgstr "Não"\n'
    (tmp_path / "a.po").write_bytes(text.replace("\n", "\r\n").encode(charset))
    file = po.read(tmp_path / "a.po", PAIR)
    assert (file.languages.target, file.segments[0].target.string) == ("pt_BR", "Não")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b'msgid "No"\nmsgstr "N\xe3o"\n', "line 7: the text is not UTF-8"),
        (b'msgid "a "b" c"\nmsgstr ""\n', "line 6: .*a quote lacks its backslash"),
        (b'msgid "a"\nmsgstr "cut of', "line 7: not PO syntax"),
        (b'msgid "a"\nmsgstr bare\n', "line 7: not PO syntax"),
        (b"<html>\n", "line 6: not PO syntax"),
    ],
)
def test_faults_in_po_files_are_named(tmp_path, body, message):
    (tmp_path / "a.po").write_bytes(HEADER.format("UTF-8").encode() + body)
    with pytest.raises(InputError, match=message):
        po.read(tmp_path / "a.po", PAIR)


def test_a_compiled_catalog_that_is_cut_off_is_refused(tmp_path):
    whole = polib.pofile(HEADER.format("UTF-8") + 'msgid "Save"\nmsgstr "Salvar"\n').to_binary()
    for length in range(len(whole) - 1):
        (tmp_path / "a.mo").write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"not a whole \.mo catalog"):
            mo.read(tmp_path / "a.mo", PAIR)
