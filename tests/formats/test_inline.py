import re
import shutil
import subprocess
from collections import Counter

import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.manuals import structure
from qtleap_ls import Document, Translator

RST = "#: index.rst:4\n"
ADOC = "#. type: Plain text\n#: a.adoc:4\n"
MAN = "#. type: Plain text\n#: ls.1:4\n"
POD = "#. type: textblock\n#: A.pm:4\n"
LABELS = {
    "&File": "&Archivo",
    "Save as...": "Guardar como...",
    "<b>Font</b>": "<b>Fuente</b>",
    "**Size:**": "**Tamaño:**",
    "Quote": "Cita `a` [b] R&&D",
}


def shout(line):
    return re.sub(r"\b(?!xxx)\w+", lambda word: word[0].upper(), line)


def japanese(line):
    return re.sub(r" ?\b(?!xxx)[A-Za-z]+\b ?", "語", line)


def entry(comments, message):
    return f'{comments}msgid "{polib.escape(message)}"\nmsgstr ""\n\n'


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "es.po"
    path.write_text("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in LABELS.items()))
    return path


@pytest.fixture(scope="module")
def translate_po(load_file):
    def translate(text, engine=shout, name="a.po", **options):
        file = load_file(name, text, "es")
        translator = Translator("en", "es", lambda lines: list(map(engine, lines)), **options)
        translator.pipeline.process(Document(file.segments, "en", "es"))
        return file.render().decode()

    return translate


@pytest.fixture(scope="module")
def translate(translate_po):
    def one(comments, message, engine=shout, **options):
        return polib.pofile(translate_po(entry(comments, message), engine, **options))[-1].msgstr

    return one


@pytest.mark.parametrize(
    ("comments", "message", "expected"),
    [
        (RST, "Use |tool| or ``a `b` c`` [#]_ so::", "USE |tool| OR ``a `b` c`` [#]_ SO::"),
        (RST, "See :ref:`the door <my-door>`.", "SEE :ref:`THE DOOR <my-door>`."),
        (RST, "See :doc:`door` or :py:func:`a.b`.", "SEE :doc:`door` OR :py:func:`a.b`."),
        (RST, "See `a door<https://a.org/b>`__.", "SEE `A DOOR<https://a.org/b>`__."),
        (
            RST,
            "See `red door`_, `Git`_, doc_.",
            "SEE `RED DOOR <red door_>`__, `Git`_, doc_. #noqa",
        ),
        (RST, "See `a door`__ or `a key`__.", "SEE `a door`__ OR `a key`__."),
        (RST, "A :term:`door` is *red*.", "A :term:`DOOR <door>` IS *RED*."),
        (RST, ":abbr:`Ok (all right)` or :samp:`a <b>`", ":abbr:`Ok (ALL RIGHT)` OR :samp:`a <b>`"),
        (RST, r'Two * 3, "*" and \*star', r'TWO * 3, "*" AND \*STAR'),
        ("", "Press :kbd:`Esc` or |key| now", "PRESS :kbd:`Esc` OR |key| NOW"),
        ("#: a.md:1\n", "See {ref}`the door <door>`.", "SEE {ref}`THE DOOR <door>`."),
        (
            ADOC,
            "See <<door,the door>>, <<door>>, {app}.",
            "SEE <<door,THE DOOR>>, <<door>>, {app}.",
        ),
        (ADOC, "_The manual_", "_THE MANUAL_"),
        (ADOC, "NOTE: a link:a.zip[file,role=big]", "NOTE: A link:a.zip[FILE,role=big]"),
        (ADOC, "A doorfootnote:[Red.] kbd:[Esc] +a+", "A DOORfootnote:[RED.] kbd:[Esc] +a+"),
        (ADOC, "[.big]#Red# image:a.png[A dog,left]", "[.big]#RED# image:a.png[A DOG,left]"),
        (MAN, r"B<ls>(1) or B<ls -l> I<file>\(emok", r"B<ls>(1) OR B<ls -l> I<FILE>\(emOK"),
        (MAN, r"Run \f(CRgo on\fR, E<lt>a E<.Xr ls 1>", r"RUN \f(CRgo on\fR, E<lt>A E<.Xr ls 1>"),
        (MAN, "ls, dir - list it. B<Do not stop.>", "ls, dir - LIST IT. B<DO NOT STOP.>"),
        (POD, "C<< $a->b >> is I<a C<b> door>", "C<< $a->b >> IS I<A C<b> DOOR>"),
        (POD, "L<the door|perlfunc/open>, L<door>", "L<THE DOOR|perlfunc/open>, L<door>"),
    ],
)
def test_markup_stays_and_its_text_is_translated(translate, comments, message, expected):
    assert translate(comments, message) == expected
    assert translate(comments, message, str) == message


@pytest.mark.parametrize(
    ("comments", "message", "expected"),
    [
        (RST, "Use ``make`` or *this* now", r"語\ ``make``\ 語\ *語*\ 語"),
        (RST, "At https://a.org/b now", "語 https://a.org/b 語"),
        (ADOC, "Use `make` or *this* now", "語``make``語**語**語"),
        (ADOC, "At https://a.org[home] now", "語 https://a.org[語]語"),
    ],
)
def test_markup_is_delimited_in_japanese(translate, comments, message, expected):
    assert translate(comments, message, japanese) == expected


@pytest.mark.parametrize(
    ("comments", "message", "new", "expected"),
    [
        (RST, "The door", "*a* b_ `c` |d|", r"The \*a* b\_ \`c` \|d|"),
        (RST, "door is red", "1.", r"\1. is red"),
        (RST, "A `door <https://a.org>`_ is", "a & <b>", r"A `a & \<b> <https://a.org>`_ is"),
        (MAN, "The I<door> is", "<a>", "The I<E<lt>aE<gt>> is"),
        (POD, "The L<door|A> is", "a/b", "The L<aE<sol>b|A> is"),
        (ADOC, "The xref:a[door] is", "a] *b", "The xref:a[a&#93; pass:[*]b] is"),
    ],
)
def test_what_the_engine_writes_stays_text(translate, comments, message, new, expected):
    options = {"style": "numbered"}
    assert translate(comments, message, lambda x: x.replace("door", new), **options) == expected


def test_each_cell_of_a_table_is_translated_alone(translate):
    sent = []
    table = "|Red door |Old\nhouse\n2+a|*Key* \\| lock\n"
    written = translate("#. type: Table\n", table, lambda x: sent.append(x) or shout(x))
    assert written == "|RED DOOR |OLD\nHOUSE\n2+a|*KEY* \\| LOCK\n"
    assert sent[:2] == ["Red door", "Old house"]


@pytest.mark.parametrize(
    "comments",
    [
        "#. type: Fenced code block (sh)\n",
        "#. type: delimited block - 4\n",
        "#. type: verbatim\n",
        "#. type: Target for macro image\n",
        "#. type: Yaml Front Matter Hash Value: layout\n",
        "#. type: Content of: <book><screen>\n",
        f"{MAN}#, no-wrap\n",
        f"{ADOC}#, no-wrap\n",
        RST,
    ],
)
def test_code_is_left_empty_and_counted(load_file, translate_po, comments):
    text = entry(comments, "for a in b; do\n  echo it\ndone") + entry(ADOC, "The door")
    assert [e.msgstr for e in polib.pofile(translate_po(text))] == ["", "THE DOOR"]
    assert load_file("a.po", text).skipped == 1


def test_an_entry_that_shows_no_markup_has_that_of_its_catalog(translate_po):
    def last(*entries):
        return polib.pofile(translate_po("".join(entries)))[-1].msgstr

    assert last(entry("", "See :ref:`a`."), entry("", "The |tool|")) == "THE |tool|"
    assert last(entry("", "See :ref:`a`."), entry("#: a.c:1\n", "The |tool|")) == "THE |TOOL|"
    assert last(entry("#. type: SH\n", "NAME"), entry("#. type: IP\n", r"a\(em")) == r"A\(em"


@pytest.mark.parametrize(
    ("comments", "message", "expected"),
    [
        (RST, ":guilabel:`file` is it", ":guilabel:`Archivo` IS IT"),
        (
            RST,
            "Go :menuselection:`&File --> Save As…`",
            "GO :menuselection:`Archivo --> Guardar como…`",
        ),
        (RST, "Go :menuselection:`Font --> Door`", "GO :menuselection:`Fuente --> DOOR`"),
        (RST, "Go :guilabel:`Quote`", r"GO :guilabel:`Cita \`a\` [b] R&&D`"),
        ("#: a.md:1\n", "Go {guilabel}`size`", "GO {guilabel}`Tamaño`"),
        (
            ADOC,
            "Go menu:File[Font > Size], btn:[font]",
            "GO menu:Archivo[Fuente > Tamaño], btn:[Fuente]",
        ),
        (ADOC, "Go menu:File[]", "GO menu:Archivo[]"),
        ("", "Go <uicontrol>save as</uicontrol>", "GO <uicontrol>Guardar como</uicontrol>"),
        (
            "",
            "<guibutton>file</guibutton> <b>file</b>",
            "<guibutton>Archivo</guibutton> <b>FILE</b>",
        ),
        ("", "Now click Font.", "NOW CLICK Fuente."),
    ],
)
def test_a_marked_label_is_one(translate, catalog, comments, message, expected):
    assert translate(comments, message, gazetteers=catalog) == expected


def test_roles_in_text_and_xliff(translate_po, catalog):
    line = "Use :guilabel:`file` or :ref:`this <a>` now"
    translator = Translator("en", "es", lambda x: list(map(shout, x)), gazetteers=catalog)
    assert translator([line]) == ["USE :guilabel:`Archivo` OR :ref:`THIS <a>` NOW"]
    unit = f'<trans-unit id="1"><source>{line.replace("<", "&lt;")}</source></trans-unit>'
    xliff = f'<xliff version="1.2"><file><body>{unit}</body></file></xliff>'
    written = translate_po(xliff, japanese, "a.xlf", gazetteers=catalog)
    assert r">語\ :guilabel:`Archivo`\ 語\ :ref:`語 &lt;a&gt;`\ 語<" in written


def test_a_persons_translation_is_reused_whatever_its_markup(translate, tmp_path):
    message, translation = "See *the* `red door`_ and ``a``.", "Ver `la puerta`_ y ``b``."
    (path := tmp_path / "es.po").write_text(f'{RST}msgid "{message}"\nmsgstr "{translation}"\n')
    assert translate(RST, message, memory=path) == translation


ELEMENTS = [
    *("door", "red house", "*old key*", "**big dog**", "``a*b``", "|tool|", "[1]_", "`the cat`_"),
    *(":ref:`a title <a>`", ":doc:`b`", "`my site <https://a.org>`__", ":guilabel:`Some thing`"),
]


@settings(max_examples=120)
@given(st.lists(st.sampled_from(ELEMENTS), min_size=1, max_size=5), st.randoms())
def test_docutils_reads_the_same_elements_whatever_the_engine_does(translate, elements, random):
    def engine(line):
        words = line.split() + random.sample(["*", "`", "x_", "|", "語", "\\", "(", "<"], 2)
        random.shuffle(words)
        return "Y " + "".join(word + random.choice([" ", " ", "語"]) for word in words)

    message = "See " + " and ".join(elements) + "."
    assert structure(translate(RST, message, engine)) == structure(message)


ASCIIDOC = """= The guide
:experimental:

[[steps]]
== First steps

See <<steps,the steps>>, https://example.org[the house^] and https://example.org/a now.
Use `make` with *great care* and _water_ or btn:[Save] in menu:File[Save as] now.footnote:[Red.]

|===
|Name |The *red* door
a|Open it |Close it
|===
"""
MAN_PAGE = """.TH DOOR 1
.SH NAME
door \\- open a door
.SH DESCRIPTION
Use
.BR door (1)
with \\fB\\-\\-force\\fP and a \\fIfile name\\fP \\(em see <this>.
"""


@pytest.mark.parametrize("engine", [shout, japanese])
@pytest.mark.parametrize(
    ("format", "text", "render", "markup"),
    [
        ("asciidoc", ASCIIDOC, "asciidoctor -s -o -", r'<\w+(?: href="[^"]*")?'),
        ("man", MAN_PAGE, "cat", r"\\fB.*?\\fP|\\fI|\\\(em|[<>]"),
    ],
)
def test_po4a_builds_the_translation(
    need, translate_po, tmp_path, engine, format, text, render, markup
):
    need(shutil.which("po4a") and shutil.which("asciidoctor"), "po4a or asciidoctor")

    def run(command):
        done = subprocess.run(command.split(), cwd=tmp_path, capture_output=True, check=True)
        return done.stdout.decode()

    def built(po):
        (tmp_path / "a.po").write_text(po.replace("fuzzy", "no-c-format"))
        run(f"po4a-translate -f {format} -M UTF-8 -L UTF-8 -k 0 -m page -p a.po -l out")
        return run(f"{render} out")

    (tmp_path / "page").write_text(text)
    run(f"po4a-updatepo -f {format} -M UTF-8 -m page -p a.pot")
    template = (tmp_path / "a.pot").read_text()
    old, new = built(template), built(translate_po(template, engine))
    assert re.search(r"\b[Oo]pen ", old) and not re.search(r"\b[Oo]pen ", new)
    assert Counter(re.findall(markup, new)) == Counter(re.findall(markup, old))
