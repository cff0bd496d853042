import pytest

from qtleap_ls import InputError
from qtleap_ls.formats.structured import is_prose, only_text, refuse_structured

PO = '# A comment\n\n#, c-format\nmsgctxt "menu"\nmsgid "Open %s"\nmsgstr ""\n'
TRANSLATE = "qtleap translate -s en -t de --engine 'tr a-z A-Z'"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (PO, "--format po"),
        ('<?xml version="1.0"?>\n<!-- a -->\n<xliff version="1.2">', "--format xliff"),
        ("<!DOCTYPE html>\n<title>Hi</title>", "--format html"),
        ("<book>\n  <title>Hi</title>\n</book>", "XML|xml"),
        ('{\n  "open": "Open",\n', "JSON|json"),
        ('{"menu": {"open": "Open"}}', "JSON|json"),
        pytest.param("{" + '"open":"Open",' * 999 + '"a":"b"}', "JSON|json", id="minified"),
        ('/* A menu */\n"open" = "Open";\n', "catalog|strings"),
        ("# Menus\nopen=Open\n\nmenu.quit = Quit\n", "keys and values|properties"),
        ("doors = { $n ->\n   *[other] Doors\n}\n", "keys and values|fluent"),
        ("---\nen:\n  open: Open\n", "YAML|yaml"),
        ("Title\n=====\n\n.. note:: Read this.\n", "sphinx-build -b gettext"),
        ("= Guide\n:toc:\n", "po4a"),
        ('.\\" A page\n.TH LS 1\n.SH NAME\n', "po4a"),
        ("1\n00:00:01,000 --> 00:00:02,000\nHello\n", "XLIFF"),
        ("Hello there\n".encode("utf-16-le").decode(), "UTF-16 without a BOM"),
    ],
)
def test_structure_is_recognised_by_content(tmp_path, text, advice):
    for variant in text, "\ufeff" + text.replace("\n", "\r\n"):
        (path := tmp_path / "input").write_bytes(variant.encode())
        with pytest.raises(InputError, match=f"({advice}).*--format text"):
            refuse_structured(path)
        with pytest.raises(InputError, match=advice):  # a pipe may give a line at a time
            list(only_text(enumerate(variant.splitlines(keepends=True)), "-"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<b>Bold</b> text\n<i>More</i>\n",
        "{name} has left.\n{count} files\n",
        'msgid "x" starts an entry.\n',
        "x = 5\nThen print it.\ny = 6\n",
        "x = 5\n\n",
        "Note:\n  Warning: it is hot.\n",
        "Wait .. note:: no.\n",
        "# Title\n\nSome *Markdown*.\n",
        '"Yes" = "Ja" in German.\n',
    ],
)
def test_prose_is_text_under_any_other_name(tmp_path, text):
    for name in "corpus.en", "corpus.pl", "corpus.cs", "notes.txt", "part.1":
        (tmp_path / name).write_text(text)
        refuse_structured(tmp_path / name)
    lines = list(enumerate(text.splitlines(keepends=True)))
    assert list(only_text(lines, "-")) == lines


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("robots.txt", "User-agent: *\nDisallow: /private\n", False),
        ("dev-requirements.txt", "# What the tests need\nblack\n", False),
        ("requirements/docs.txt", "sphinx\n", False),
        ("CMakeLists.txt", 'option(FAST "Build it all at once" ON)\n', False),
        ("pins.txt", "black==24.1\nrequests >= 2\n", False),
        ("requirements.txt", "Requirements\n\nYou need a computer.\n", True),
        ("words.txt", "door\nhouse\n", True),
    ],
)
def test_files_for_programs(tmp_path, name, text, expected):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    assert is_prose(tmp_path / name) == expected


def test_the_commands_refuse_and_can_be_overruled(run, tmp_path):
    (tmp_path / "a.docx").write_bytes(b"PK\3\4\xff")
    (tmp_path / "a.rst").write_text("Title\n")
    assert "tikal" in run(f"{TRANSLATE} a.docx -o b.docx", status=1).err
    assert not (tmp_path / "b.docx").exists()
    assert "gettext" in run("qtleap-pre -s en -t de a.rst", status=1).err
    assert "tikal" in run(f"{TRANSLATE} . -o ../out", status=1).err
    refused = run(TRANSLATE, PO, status=1)
    assert "--format po" in refused.err and not refused.out
    assert run(f"{TRANSLATE} --format text", PO).out.startswith("# A COMMENT")


def test_a_folder_of_text_keeps_its_files_for_programs(run, tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/a.txt").write_text("Open the door.\n")
    (tmp_path / "en/robots.txt").write_text("User-agent: *\n")
    done = run(f"{TRANSLATE} en -o de && cat de/a.txt de/robots.txt")
    assert done.out == "OPEN THE DOOR.\nUser-agent: *\n"


VENDORS = """<xliff version="1.2" xmlns:v="urn:vendor"><file source-language="en-US"><body>
<trans-unit id="1"><source>one</source></trans-unit>
<trans-unit id="2" v:locked="locked"><source>two</source></trans-unit>
<trans-unit id="3" translate="no"><source>three</source></trans-unit>
<trans-unit id="4" v:status="PreTranslated"><source>four</source><target>vier</target></trans-unit>
<trans-unit id="5"><source>five six</source>
<seg-source><mrk mtype="seg" mid="1">five</mrk> <mrk mtype="seg" mid="2">six</mrk></seg-source>
<v:seg-defs><v:seg id="1" locked="true"/><v:seg id="2"/></v:seg-defs></trans-unit>
</body></file></xliff>"""


def test_a_vendors_xliff_keeps_its_locks_and_counts_them(run, load_file, tmp_path):
    (tmp_path / "a.sdlxliff").write_text(VENDORS)
    for command in f"{TRANSLATE} a.sdlxliff", f"{TRANSLATE} a.sdlxliff -o b.xlf && cat b.xlf":
        done = run(command)
        assert "ONE" in done.out and "SIX" in done.out
        assert not any(word in done.out for word in ("TWO", "THREE", "FOUR", "FIVE"))
        assert "1 kept, 0 reused, 2 translated, 0 flagged, 2 skipped" in done.err
    assert [s.state for s in load_file("a.mqxliff", VENDORS).segments] == ["new", "draft", "new"]


def test_another_source_language_is_refused(load_file):
    with pytest.raises(InputError, match="source-language is fr, not en; correct it or -s"):
        load_file("a.xlf", VENDORS.replace("en-US", "fr"))
    with pytest.raises(InputError, match="X-Source-Language is fr, not en"):
        load_file("a.po", 'msgid ""\nmsgstr "X-Source-Language: fr\\n"\n')
    for unknown in "", "und", "C":
        assert load_file("a.xlf", VENDORS.replace("en-US", unknown)).segments
