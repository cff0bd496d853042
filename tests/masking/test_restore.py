"""The pipe's single pass: Mask, an engine that does damage, and ShowIT."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from qtleap_ls import ConfigError, Document, EngineError, HideIT, Mask, ShowIT, Span, Text
from qtleap_ls.masking.styles import STYLES, find_style


def through(engine, string, style="default", dialect="", spans=None):
    """The translation and its problems; `engine` gets the line and its placeholders."""
    doc = Document.from_strings([string], "en", "de")
    [segment] = doc
    segment.dialect, segment.source.spans = dialect, spans or []
    Mask(style).process(HideIT().process(doc))
    names = [slot.placeholder for slot in segment.masked.slots]
    segment.target = Text(engine(segment.masked.line, *names))
    ShowIT(style).process(doc)
    return segment.target.string, segment.problems


def guesses(problems):
    return [problem.span for problem in problems if problem.guess]


FRAGMENTS = [
    *["x", "xx", "xxx", "X", "URL", "CODE", "abc", "12", "__", "Zq", "XQ", "<x", "/>", "**"],
    *"1_{}Z⟦⟧%é请.,()[]*`&<",
    *["xxxURLabcxxx", "xxxURL1xxx", "http://a.example/b", "/etc/hosts", "%s", "{n}", "<b>", "</b>"],
    *["XQabcZ", "Zq1", "xxURL1xx", "%d"],
    *["{n, plural, one {", "} other {", "}}", "&amp;", "word", "Two words.", "🙂"],
    *[" ", " ", " ", "  ", "\t", "\n", "\r", "\u2028", "\ufeff", "\0", "\u00a0", "\u200f"],
]
any_text = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=14).map("".join)


@settings(max_examples=1000)
@given(any_text, st.sampled_from(list(STYLES)))
def test_any_text_comes_back_unchanged(string, style):
    def copy(line, *_):
        assert not re.search("[\r\n\u2028\ufeff\0]", line)
        return line

    assert through(copy, string, style) == (string, [])


@settings(max_examples=1000)
@given(any_text, st.sampled_from(list(STYLES)))
@example("%dXQabcZ", "short")
def test_any_text_keeps_its_spans_when_the_engine_loses_them_all(string, style):
    [text] = HideIT().process(Document.from_strings([string], "en")).texts()
    line, _ = through(lambda *_: "Wort", string, style)
    assert all(text[span] in line for span in text.spans)


@pytest.mark.parametrize(
    "damage",
    [
        str.upper,
        str.lower,
        " ".join,
        lambda name: name.replace("xxx", "xx"),
        lambda name: name[:-3],
        lambda name: name[3:],
        lambda name: name.replace("xxx", "х" * 3),
        lambda name: name.replace("PATH", "-PATH-"),
        lambda name: "".join(chr(ord(letter) + 0xFEE0) for letter in name),
        lambda name: name.replace("PATH", "\u200fPATH\u200e "),
    ],
)
def test_a_damaged_placeholder_is_found_where_it_is(damage):
    line, _ = through(lambda _, a: f"Bitte {damage(a)}, ja bearbeiten.", "Please edit /etc/hosts.")
    assert line == "Bitte /etc/hosts, ja bearbeiten."


@pytest.mark.parametrize("style", ["default", "compact"])
@pytest.mark.parametrize("name", ["PFAD", "CHEMIN", "PAT", "PATH-", ""])
def test_a_placeholder_whose_class_was_changed_is_found(style, name):
    def engine(_, placeholder):
        return f"Öffne {placeholder.replace('PATH', name)} nun"

    assert through(engine, "Open /etc/hosts now", style)[0] == "Öffne /etc/hosts nun"


@pytest.mark.parametrize("style", ["numbered", "compact"])
@pytest.mark.parametrize(
    "rest", ["CLASSPATH1", "PATH 1", "PATH 12", " or ".join(f"/etc/f{n}" for n in range(10))]
)
def test_nothing_else_is_taken_for_a_lost_numbered_placeholder(style, rest):
    source = f"Open /etc/hosts with {rest} now."
    line, problems = through(lambda line, a, *_: line.replace(f"{a} ", ""), source, style)
    assert (line, guesses(problems)) == (source, ["/etc/hosts"])


def test_other_scripts_digits_and_signs():
    line, problems = through(lambda *_: "ouvrez ٪ ١ ٪ ici", "open /etc/hosts here", "%{n}%")
    assert (line, problems) == ("ouvrez /etc/hosts ici", [])


def test_an_ending_stays_on_a_variable_and_off_a_url():
    line, _ = through(lambda _, a, b: f"{a}ová vidí {b}ová", "{name} sees http://a.example/b")
    assert line == "{name}ová vidí http://a.example/b ová"


def test_repeats_and_inventions_are_removed_and_reported():
    line, problems = through(lambda _, a: f"Öffne {a} {a}ová und xxxURLqqqxxx.", "Open /etc/hosts.")
    assert line == "Öffne /etc/hosts und."
    assert guesses(problems) == ["/etc/hosts", "xxxURLqqqxxx"]


def test_a_repeat_takes_the_place_of_a_lost_one():
    line, problems = through(lambda _, a, b: f"Von {a} nach {a}.", "From /etc/a to /etc/b.")
    assert (line, guesses(problems)) == ("Von /etc/a nach /etc/b.", ["/etc/b"])


def test_colour_codes_are_hidden_whole():
    assert through(lambda line, *_: line.upper(), "\x1b[32mgo\x1b[0m")[0] == "\x1b[32mGO\x1b[0m"


def test_roman_numerals_are_not_placeholders():
    answer = "Los siglos XX y XXI, XXX y XXXI."
    assert through(lambda _: answer, "The last centuries, and more.") == (answer, [])


@pytest.mark.parametrize(
    ("source", "answer", "restored"),
    [
        ("Please open /etc/hosts.", "Bitte öffnen Sie.", "Bitte öffnen Sie /etc/hosts."),
        ("/etc/hosts is missing.", "fehlt leider ganz.", "/etc/hosts fehlt leider ganz."),
        ("Edit (/etc/hosts) as root", "Ändere () als root", "Ändere (/etc/hosts) als root"),
    ],
)
def test_a_lost_span_goes_back_at_the_likeliest_place(source, answer, restored):
    line, problems = through(lambda *_: answer, source)
    assert (line, guesses(problems)) == (restored, ["/etc/hosts"])


def test_an_empty_or_short_translation_is_reported():
    source = "Open /etc/hosts in an editor. Then add a line for the new server."
    line, [problem] = through(lambda *_: "", source)
    assert line == source and "untranslated" in problem.what
    _, [problem] = through(lambda _, a: f"Öffnen Sie {a} im Editor.", source)
    assert "too short" in problem.what
    assert through(lambda _, a: f"在编辑器中打开{a}。然后为新服务器添加一行。", source)[1] == []


@pytest.mark.parametrize("source", ["", "  ", "http://a.example/b", "42 + %d"])
def test_a_line_with_no_words_does_not_depend_on_the_engine(source):
    line, problems = through(lambda *_: "The following is a list.", source)
    assert (line, bool(problems)) == (source, bool(source.strip()))


def test_tags_hug_their_words_wherever_they_go():
    line, problems = through(lambda _, a, b: f"{a}  Hier {b} klicken", "Click <b>here</b>")
    assert (line, problems) == ("<b>Hier</b> klicken", [])


@pytest.mark.parametrize(
    ("answer", "restored"),
    [
        ("{1} eins {0} und {2} zwei {3}", "<b>eins</b> und <i>zwei</i>"),
        ("{0} eins {2} und {1} zwei {3}", "<b>eins</b> und <i>zwei</i>"),
        ("ein eins {0} {1} und {2} zwei {3}", "ein <b>eins</b> und <i>zwei</i>"),
    ],
)
def test_tags_come_back_nested_and_around_words(answer, restored):
    line, problems = through(lambda _, *names: answer.format(*names), "<b>one</b> and <i>two</i>")
    assert line == restored and guesses(problems)


def test_what_we_write_into_markup_stays_text():
    label = Span(9, 13, "label", translations={"Suchen & <Ersetzen>": 1})
    line, _ = through(lambda line, *_: f"{line} & so", "Click <b>Find</b> now", spans=[label])
    assert line == "Click <b>Suchen &amp; &lt;Ersetzen></b> now &amp; so"


@pytest.mark.parametrize(
    ("source", "dialect", "restored", "is_guess"),
    [
        ("%s has %5d", "c", "%2$5d bei %1$s", False),
        ("%s has %d", "", "%2$d bei %1$s", True),
        ("%s has %d", "python", "%s bei %d", True),
        ("%r has %d", "", "%r bei %d", True),
        ("%s has %*d", "c", "%s bei %*d", True),
        ("{} has {:d}", "python-brace", "{1:d} bei {0}", False),
        ("{} has {}", "", "{} bei {}", True),
        ("%1$s has %2$d", "c", "%2$d bei %1$s", False),
        ("%d of %B", "", "%B bei %d", False),
    ],
)
def test_swapped_variables(source, dialect, restored, is_guess):
    line, problems = through(lambda _, a, b: f"{b} bei {a}", source, dialect=dialect)
    assert (line, bool(guesses(problems))) == (restored, is_guess)


def test_a_label_is_read_after_its_noun():
    def label():
        return [Span(9, 13, "label", translations={"Schrift": 1}, noun=4)]

    def german(line, name):
        assert line == f"Open the tab {name}."
        return f"Öffne das Register {name}."

    assert through(german, "Open the Font tab.", spans=label())[0] == "Öffne das Register Schrift."
    assert through(lambda line, _: line, "Open the Font tab.", spans=label())[0] == (
        "Open the Schrift tab."
    )


@pytest.mark.parametrize(
    ("source", "restored"),
    [
        ("%s is %n", "%2$n is %1$s"),
        ("%s on %d : %m", "%m : %2$d on %1$s"),
        ("%<PRIu64> to %s or %I64d", "%3$I64d or %2$s to %1$<PRIu64>"),
        ('%s or <img src="%s"/>', '<img src="%2$s"/> or %1$s'),
    ],
)
def test_every_argument_is_counted(source, restored):
    line, _ = through(lambda line, *_: " ".join(line.split()[::-1]), source, dialect="c")
    assert line == restored


def test_placeholders_do_not_count_as_words():
    source = "Copy /etc/a and /etc/b to /mnt/a and /mnt/b. Never reboot now."
    for engine in lambda line, *_: line.partition(". ")[0], lambda _, *names: " ".join(names):
        assert guesses(through(engine, source)[1]) == [""]


def test_an_abbreviation_is_no_lost_sentence():
    source = "Klicken Sie z. B. auf die Schaltfläche Speichern."
    assert through(lambda _: "Click e.g. the Save button", source)[1] == []


def test_an_entity_of_the_engine_is_not_escaped_twice():
    line, _ = through(lambda line, *_: line.replace('"', "&quot;"), 'Click <b>"it"</b>')
    assert line == "Click <b>&quot;it&quot;</b>"


def test_another_lines_placeholders_are_refused():
    [other] = find_style().placeholders("Another line", [Span(0, 1, "path")])
    with pytest.raises(EngineError, match="line 1 came back with another line's placeholders"):
        through(lambda *_: f"Öffne {other}", "Open /etc/hosts")


@pytest.mark.parametrize("style", STYLES)
def test_thousands_of_spans_each_have_their_own_placeholder(style):
    string = " and ".join(f"/etc/{number}" for number in range(2000))
    line, problems = through(lambda line, *_: " ".join(line.split()[::-1]), string, style)
    assert (line.split(), problems) == (string.split()[::-1], [])


@pytest.mark.parametrize("template", ["plain", "{n}", "A{KIND}", "A{n}{id}B", "Q{id}Q", "a b{n}"])
def test_a_template_that_cannot_work_is_refused(template):
    with pytest.raises(ConfigError, match="placeholder"):
        find_style(template)
