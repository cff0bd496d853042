"""Every dialect in its three uses: hiding directives, escaping text, and ordering arguments."""

import re
import shutil

import polib
import pytest

from benchmarks.catalogs import msgfmt_errors
from qtleap_ls import Document, HideIT, Pipeline, Segment, Span, Text, Translate
from qtleap_ls.core.dialects import DIALECTS
from qtleap_ls.formats.catalogs.directives import accidental_directives, escape_directives

PRINTF = "%s has %5d", "%2$5d has %1$s", "%% ~ { '"
UNNUMBERED = "%s has %5d", "%s has %5d", "%% ~ { '"
BRACES = "{} has {:5}", "{1:5} has {0}", "% ~ {{ '"
# A message, its translation by an engine that reverses it, and how `% ~ { '` is written.
USES = {
    **dict.fromkeys(("c", "objc", "awk", "elisp", "javascript", "librep", "ruby"), PRINTF),
    **dict.fromkeys(("tcl", "perl", "php", "java-printf", "boost"), PRINTF),
    **dict.fromkeys(("python", "lua"), UNNUMBERED),
    **dict.fromkeys(("c++", "rust", "python-brace"), BRACES),
    **dict.fromkeys(("smalltalk", "ycp"), ("%1 has %2", "%2 has %1", "%% ~ { '")),
    **dict.fromkeys(("qt", "kde", "kde-kuit"), ("%1 has %2", "%2 has %1", "% ~ { '")),
    "qt-plural": ("has %n", "%n has", "% ~ { '"),
    "gcc-internal": ("%q+D has %wd", "%2$wd has %1$q+D", "%% ~ { '"),
    "gfc-internal": ("%s has %L", "%s has %L", "%% ~ { '"),
    "go": ("%v has %5.1f", "%5.1[2]f has %[1]v", "%% ~ { '"),
    "object-pascal": ("%s has %-5D", "%1:-5D has %0:s", "%% ~ { '"),
    "lisp": ("~a has ~5,'0d", "~1@*~5,'0d has ~0@*~a", "% ~~ { '"),
    "scheme": ("~a has ~d", "~a has ~d", "% ~~ { '"),
    "csharp": ("{0} has {1,5:N}", "{1,5:N} has {0}", "% ~ {{ '"),
    "java": ("{0} has {1,number,#.#}", "{1,number,#.#} has {0}", "% ~ '{' ''"),
}
CHOICE = "Found {0,choice,0#no file|1#one file|1<{0} file} here"


def reverse(line):
    return " ".join(line.split()[::-1])


@pytest.fixture
def translated(tmp_path, need):
    """A message's translation, once msgfmt has passed it."""
    need(shutil.which("msgfmt"), "gettext")

    def translate(dialect, message, engine, spans=()):
        source = Text(message, [*spans, *accidental_directives(message, dialect)])
        segment = Segment(source, dialect=dialect)
        blocks = [HideIT(), Translate(lambda lines: list(map(engine, lines)))]
        Pipeline(blocks).process(Document([segment], "en", "de"))
        target = escape_directives(segment.target, source, dialect)
        assert len(target.spans) == len(source.spans)
        catalog = polib.POFile()
        catalog.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        catalog.append(
            polib.POEntry(msgid=message, msgstr=target.string, flags=[f"{dialect}-format"])
        )
        catalog.save(tmp_path / "a.po")
        assert not msgfmt_errors(tmp_path / "a.po")
        return target.string

    return translate


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect(translated, dialect):
    message, reordered, signs = USES[dialect]
    assert translated(dialect, message, str.upper) == message.replace("has", "HAS")
    assert translated(dialect, message, reverse) == reordered
    written = translated(dialect, message, lambda line: line.replace("has", "has % ~ { ' x"))
    assert written == message.replace("has", f"has {signs} x")


@pytest.mark.parametrize(
    ("dialect", "message"),
    [
        *((name, "word {{word word}} word {0}") for name in ("c++", "rust", "csharp")),
        ("python-brace", "word {a:*<5} word {b:*>5} {c[k]!r}"),
        ("boost", "word %1% word %|2$+5| word %|3$-5x|word %|20t| %%"),
        ("elisp", "word %Sword %-5sword"),
        ("go", "word %[1]vword %#v %Tword %w"),
        ("perl", "word %vd word"),
        ("php", "word %'x10s word"),
        ("ruby", "word %<title>s word %<b>d"),
        ("java-printf", "word %tY %<tm%nword"),
        ("java", "word '{'word'}' ''{0}'' '{x}' word"),
        ("object-pascal", "word %0:sword %1:.2f"),
        ("scheme", "word ~a~%word ~s ~~word~~"),
        ("lisp", "~&word ~d word~:p ~:[word~;word~] ~{~a~^, ~} ~/a:b/ ~v,'xd"),
    ],
)
def test_directives_are_hidden_and_words_are_not(translated, dialect, message):
    assert translated(dialect, message, str.upper) == message.replace("word", "WORD")


@pytest.mark.parametrize(
    ("dialect", "message", "reordered"),
    [
        ("c", "%s has <img src='%.3s'/> x", "x <img src='%2$.3s'/> has %1$s"),
        ("python-brace", "/tmp/{:d}/a has {name} {}", "{1} {name} has /tmp/{0:d}/a"),
        ("python-brace", "{} has {:{}}", "{} has {:{}}"),
        ("python", "%(a)s has %(b)d", "%(b)d has %(a)s"),
        ("boost", "%s has %|5|", "%|2$5| has %1$s"),
        ("boost", "%1% has %2%", "%2% has %1%"),
        ("go", "%[2]d has %s", "%[2]d has %s"),
        ("go", "%[1]d has %[2]s", "%[2]s has %[1]d"),
        ("java-printf", "%1$s has %<S", "%1$s has %<S"),
        ("java-printf", "%s %n has %d", "%2$d has %n %1$s"),
        ("gcc-internal", "%qs %m has %d", "%2$d has %m %1$qs"),
        ("object-pascal", "%s has %*d", "%s has %*d"),
        ("lisp", "~a ~% has ~d", "~1@*~d has ~% ~0@*~a"),
        ("lisp", "~d has ~:[ no ~; yes ~]", "~d yes ~:[ no ~; has ~]"),
    ],
)
def test_the_order_of_arguments(translated, dialect, message, reordered):
    assert translated(dialect, message, reverse) == reordered


@pytest.mark.parametrize(
    ("word", "once", "twice"),
    [
        ("Datei", "Datei", "Datei"),
        ("l'un", "l''un", "l''''un"),
        ("a|b #1", "a'|'b '#'1", "a'|'b '#'1"),
        ("a{", "a(", "a("),
    ],
)
def test_the_branches_of_a_choice_are_translated(translated, word, once, twice):
    """Java reads a branch a second time if it has a brace."""
    expected = f"Found {{0,choice,0#no {once}|1#one {once}|1<{{0}} {twice}}} here"
    assert translated("java", CHOICE, lambda line: line.replace("file", word)) == expected


def test_the_frame_of_a_choice_keeps_its_order(translated):
    assert re.search(r"\{0,choice,0#.*\|1#.*\|1<.*\}", translated("java", CHOICE, reverse))


def test_a_label_is_mere_text(translated):
    label = Span(3, 7, "label", translations={"50% der": 1})
    assert translated("c", "%s Half of %d", reverse, [label]) == "%2$d of 50%% der %1$s"


@pytest.mark.parametrize(("dialect", "count"), [("c", 1), ("boost", 1), ("qt", 0), ("lisp", 0)])
def test_prose_is_a_directive_only_where_a_space_is_a_flag(dialect, count):
    assert len(accidental_directives("100% sure", dialect)) == count


def test_directives_that_were_not_hidden_are_not_escaped():
    assert escape_directives(Text("%s 5 %"), Text("%s 5"), "c").string == "%s 5 %"
    assert escape_directives(Text("{0} l'un"), Text("{0} one"), "java").string == "{0} l''un"
