import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from qtleap_ls import (
    ConfigError,
    Document,
    EngineError,
    HideIT,
    Pipeline,
    Scenario,
    ShowIT,
    Translate,
    Translator,
)
from qtleap_ls.project.shards import Shard
from qtleap_ls.project.workers import worker

PLACEHOLDER = re.compile(r" ?xxx[A-Z]+[a-z]{3}xxx")


class Engine:
    """Applies a function to each line, and remembers what it was asked."""

    def __init__(self, function=str.upper):
        self.function, self.asked = function, []

    def __call__(self, lines):
        self.asked += lines
        return list(map(self.function, lines))


def translate(string, engine, **options):
    [segment] = Translator("en", "de", engine).document([string], **options)
    return segment.target.string, [problem.guess for problem in segment.problems]


def test_blocks_compose_by_hand():
    pipeline = Pipeline([HideIT(), Translate(Engine()), ShowIT()])
    doc = pipeline.process(Document.from_strings(["See http://a.example/b now"], "en", "de"))
    [segment] = doc
    [span] = segment.target.spans
    assert doc.translations == ["SEE http://a.example/b NOW"]
    assert segment.target[span] == "http://a.example/b" and span.origin is segment.source.spans[0]


def test_lines_with_nothing_to_translate_never_reach_the_engine():
    engine, lines = Engine(), ["", " ", "/etc/hosts", "<b>%s</b>"]
    assert Translator("en", "de", engine)(lines) == lines
    assert engine.asked == []


def test_a_dropped_sentence_is_retried_sentence_by_sentence():
    engine = Engine(lambda line: line.partition(". ")[0].rstrip(".").upper() + ".")
    assert translate("Save it. Open /etc/hosts.", engine) == ("SAVE IT. OPEN /etc/hosts.", [False])


def test_a_lost_placeholder_is_retried_in_another_style():
    engine = Engine(lambda line: PLACEHOLDER.sub("", line).upper())
    assert translate("Open /etc/hosts now", engine) == ("OPEN /etc/hosts NOW", [False])


def test_unmasked_counts_only_if_the_span_is_there_verbatim():
    def without_placeholders(line):
        return re.sub(r" ?(xxx|XQ)\w+", "", line).replace("Open", "Öffne")

    assert translate("Open /etc/hosts now", Engine(without_placeholders)) == (
        "Öffne /etc/hosts now",
        [False],
    )
    damaging = Engine(lambda line: without_placeholders(line).replace("hosts", "Wirte"))
    assert translate("Open /etc/hosts now", damaging) == ("Öffne /etc/hosts now", [True])


def test_a_term_that_the_engine_finds_itself_keeps_its_inflection():
    terms = [{"folder": "Ordner"}]
    engine = Engine(lambda line: line.replace("in the folders", "in den Ordnern"))
    assert translate("Look in the folders", engine, terms=terms) == ("Look in den Ordnern", [])
    assert engine.asked == ["Look in the folders", "folders"]


MAPPE = {"Open the folder": "Öffne die Mappe", "folder": "Mappe."}


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        (MAPPE | {"Open the Ordner": "Öffne den Ordner"}, "Öffne den Ordner"),
        (MAPPE | {"Open the Ordner": "Ordner öffne"}, "Öffne die Ordner"),
        (MAPPE | {"Open the Ordner": "Öffne es"}, "Öffne die Ordner"),
        (
            {"Open the folder": "Öffne es", "Open the Ordner": "Öffne den Ordner"},
            "Öffne den Ordner",
        ),
        ({"Open the folder": "Öffne es", "Open the Ordner": "Öffne es"}, "OPEN THE Ordner"),
    ],
)
def test_a_missed_term_is_swapped_in_or_planted_or_masked(answers, line):
    engine = Engine(lambda asked: answers.get(asked, asked.upper()))
    assert translate("Open the folder", engine, terms=[{"folder": "Ordner"}]) == (line, [])


def test_icu_branches_are_whole_phrases():
    engine = Engine()
    line, _ = translate("You have {n, plural, one {# open tab} other {no <b>tab</b>}} now", engine)
    assert line == "YOU HAVE {n, plural, one {# OPEN TAB} other {NO <b>TAB</b>}} NOW"
    assert [PLACEHOLDER.sub("@", line) for line in engine.asked] == [
        "You have@ now",
        "@ open tab",
        "no [tab]",
    ]


def test_tags_are_brackets_or_are_not_sent_at_all():
    engine = Engine(lambda line: "Im (Menü) [Neu] wählen" if "Pick" in line else line.upper())
    line, _ = translate("<p>Pick <b><i>New</i></b> in the <a>menu</a></p><p>Done</p><br/>", engine)
    assert line == "<p>Im <a>Menü</a> <b><i>Neu</i></b> wählen</p><p>DONE</p><br/>"
    assert engine.asked == ["Pick [New] in the (menu)", "Done"]


def test_pairs_never_swap_their_words():
    engine = Engine(lambda line: " before ".join(line.split(" after ")[::-1]))
    line, _ = translate('read <a href="a">terms</a> (PDF) after the <a href="b">shop</a>', engine)
    assert line == 'the <a href="b">shop</a> before read <a href="a">terms</a> (PDF)'


@pytest.mark.parametrize("string", ["<b>Hello there.</b> " * 400, "<b>Go " * 90 + "on.</b>" * 90])
def test_many_and_deep_pairs(string):
    assert translate(string, list) == (string, [])


def test_variables_are_numbered_across_the_whole_segment():
    engine = Engine(lambda line: " ".join(line.split()[::-1]))
    assert translate("%s of %d\n\nin %s", engine)[0] == "%2$d of %1$s\n\n%3$s in"


def test_a_term_never_swallows_a_line_break():
    line, _ = translate("Open the file\nmanager", Engine(), terms=[{"file manager": "Dateien"}])
    assert line == "OPEN THE FILE\nMANAGER"


def test_a_function_that_mixes_up_its_lines_is_refused():
    with pytest.raises(EngineError, match="another line's placeholders"):
        Translator("en", "de", lambda lines: lines[::-1])(["Delete /tmp/a", "Keep /home/b"])


def test_an_engine_that_drops_brackets_gets_placeholders():
    engine = Engine(lambda line: re.sub(r"[][]", "", line).upper())
    assert translate("Click <b>here</b> now", engine) == ("CLICK <b>HERE</b> NOW", [])


def test_columns_and_lines_go_alone():
    engine = Engine()
    assert translate("Name\tSize    Date<br>Next", engine)[0] == "NAME\tSIZE    DATE<br>NEXT"
    assert engine.asked == ["Name", "Size", "Date", "Next"]


def test_line_breaks_are_hidden_and_restored():
    engine = Engine()
    line, _ = translate("Usage:\n\nA long sentence is\nwrapped here.\n", engine)
    assert line == "USAGE:\n\nA LONG SENTENCE IS\nWRAPPED HERE.\n"
    assert engine.asked == ["Usage:", "A long sentence is wrapped here."]


@pytest.mark.parametrize("engine", [lambda lines: lines[1:], lambda lines: "ab", lambda _: None])
def test_a_function_must_give_a_string_for_a_string(engine):
    with pytest.raises(EngineError, match="must"):
        Translator("en", "de", engine)(["one", "two"])


def test_a_command_takes_a_large_document_in_parts():
    lines = [f"Open /tmp/f{n} now" for n in range(2500)]
    expected = [f"OPEN /tmp/f{n} NOW" for n in range(2500)]
    assert Translator("en", "de", "tac | tac | tr a-z A-Z")(lines) == expected


def test_only_the_engine_alone_may_ignore_a_setting():
    none = Scenario.load("none")
    assert Translator("en", "de", list, scenario=replace(none, name="mine"), patterns="a")(["a"])
    with pytest.raises(ConfigError, match="has no HideIT block"):
        Translator("en", "de", list, scenario=none.configure("Translate", retry=True), patterns="a")


def test_a_worker_refuses_another_copy_of_a_file(tmp_path):
    (path := tmp_path / "a.md").write_text("# Changed")
    work = worker(Scenario.load("none").configure("Translate", engine=list), ("en", "de"), None)
    with pytest.raises(ConfigError, match="missing or different on a worker"):
        list(work([Shard(str(path), "markdown", text="the driver's fingerprint")]))


def test_threads_share_a_translator():
    translator = Translator("en", "de", Engine())
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda n: translator([f"Open /tmp/f{n} now"]), range(300)))
    assert results == [[f"OPEN /tmp/f{n} NOW"] for n in range(300)]


PIECES = [
    *[
        "<b>",
        "</b>",
        "<p>",
        "</p>",
        "<br/>",
        "**",
        "[",
        "](http://a.example)",
        "(",
        ")",
        "\n",
        "\r\n",
    ],
    *["{n, plural, one {", "} other {", "}}", "#", "%s", "/etc/hosts", "xxxURLabcxxx", "&amp;"],
    *["word", "Two words", ". ", ".", ",", " ", " ", " ", "  ", "\t", "请"],
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join))
def test_any_text_comes_back_unchanged(string):
    assert translate(string, list) == (string, [])


SPANS = ["/etc/hosts", "http://a.example/b", "{name}", "--force", "a@b.example", "<br/>"]
words = st.sampled_from(["Open", "the", "file", "now.", "Then", "close"])
markup = st.recursive(
    words,
    lambda inner: st.tuples(st.sampled_from("biu"), st.lists(inner, min_size=1, max_size=3)).map(
        lambda pair: f"<{pair[0]}>{' '.join(pair[1])}</{pair[0]}>"
    ),
    max_leaves=4,
)


@settings(max_examples=500)
@given(
    st.lists(markup, min_size=1, max_size=6),
    st.lists(st.sampled_from(SPANS), unique=True),
    st.randoms(use_true_random=True),
    st.booleans(),
)
def test_no_damage_loses_a_span_or_leaves_a_placeholder(parts, spans, random, retry):
    def damage(line):
        kept = [word for word in line.split() for _ in range(random.choice([0, 1, 1, 1, 2]))]
        random.shuffle(kept)
        return " ".join(random.choice([str, str.upper, "{}ová".format])(word) for word in kept)

    parts = [*parts, *spans]
    random.shuffle(parts)
    source = " ".join(parts)
    pipeline = Pipeline([HideIT(), Translate(Engine(damage), retry=retry)])
    [line] = pipeline.process(Document.from_strings([source], "en", "de")).translations
    assert [line.count(span) for span in spans] == [1] * len(spans)
    assert not re.search("(?i)xx|xq", line)
    assert sorted(re.findall("<.*?>", line)) == sorted(re.findall("<.*?>", source))
    etree.fromstring(f"<line>{line}</line>")
