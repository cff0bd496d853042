"""What an Engine is told, and how its capabilities change what it is asked."""

import re
from dataclasses import replace

import pytest
from lxml import etree

from qtleap_ls import (
    Block,
    Capabilities,
    ConfigError,
    Document,
    Engine,
    EngineError,
    HideIT,
    Hypothesis,
    Mask,
    Pipeline,
    Segment,
    ShowIT,
    Text,
    Translate,
    Translator,
)
from qtleap_ls.evaluation.ablation import CachedEngine


class Recorder(Engine):
    """Gives a hypothesis for each function, and remembers each call's requests."""

    def __init__(self, *functions, **capabilities):
        self.functions, self.calls = functions, []
        self.capabilities = Capabilities(**capabilities)

    def translate(self, requests, languages):
        self.calls.append(requests)
        self.languages = languages
        return [[Hypothesis(f(request.line)) for f in self.functions] for request in requests]

    @property
    def lines(self):
        return [request.line for call in self.calls for request in call]


def translate(string, engine, **options):
    [segment] = Translator("en", "de", engine).document([string], **options)
    return segment.target.string, [(problem.code, problem.severity) for problem in segment.problems]


def without_placeholders(line):
    return re.sub(r" ?(xxx|XQ|/etc)\S+", "", line)


def test_a_request_has_its_segment_its_slots_and_the_neighbours_of_its_context():
    first, second, third = segments = [
        Segment(Text("Edit /etc/hosts"), context=1, key="help", note="A hint"),
        Segment(Text("Done"), Text("Fertig"), context=1, state="final"),
        Segment(Text("Other"), context=2),
    ]
    engine = Recorder(str.upper, style="numbered")
    Pipeline([HideIT(), Translate(engine)]).process(Document(segments, "en", "pt-br"))
    [[one, other]] = engine.calls
    assert (one.line, one.segment, one.before, one.after) == (
        "Edit xxxPATH1xxx",
        first,
        None,
        second,
    )
    assert [(slot.placeholder, slot.wording) for slot in one.slots] == [
        ("xxxPATH1xxx", "/etc/hosts")
    ]
    assert (other.segment, other.before, other.after) == (third, None, None)
    assert engine.languages.target == "pt_BR"
    assert [(s.target.string, s.state) for s in segments] == [
        ("EDIT /etc/hosts", "draft"),
        ("Fertig", "final"),
        ("OTHER", "draft"),
    ]


def test_the_first_hypothesis_that_needs_no_guess_is_taken():
    engine = Recorder(without_placeholders, str.upper, str.lower)
    assert translate("Open /etc/hosts now", engine) == ("OPEN /etc/hosts NOW", [])
    assert len(engine.lines) == 1


def test_with_no_hypothesis_a_line_stays_and_is_an_error():
    assert translate("Open it", Recorder()) == ("Open it", [("untranslated", "error")])


@pytest.mark.parametrize(("slow", "sizes"), [(False, [1, 1, 1]), (True, [1, 2])])
def test_an_engine_that_is_slow_to_start_gets_all_retries_at_once(slow, sizes):
    engine = Recorder(without_placeholders, slow_to_start=slow)
    assert translate("Open /etc/hosts now", engine)[1] == [("span-lost", "warning")]
    assert list(map(len, engine.calls)) == sizes


def test_an_engine_that_wants_sentences_gets_each_with_its_own_slots():
    engine = Recorder(str.upper, by_sentence=True)
    assert translate("Open /a/b. Then quit.", engine)[0] == "OPEN /a/b. THEN QUIT."
    assert [len(request.slots) for request in engine.calls[0]] == [1, 0]


def test_an_engine_that_takes_terms_is_told_them_and_asked_once():
    engine = Recorder(lambda line: "Öffne den Ordner", takes_terms=True)
    terms = [{"folder": "Ordner"}]
    assert translate("Open the folder", engine, terms=terms) == ("Öffne den Ordner", [])
    [[request]] = engine.calls
    assert (request.line, request.terms) == ("Open the folder", terms[0])


def test_a_term_that_such_an_engine_ignores_is_still_put_in():
    engine = Recorder(lambda line: re.sub("folder|Ordner", "Mappe", line), takes_terms=True)
    assert (
        translate("Open the folder", engine, terms=[{"folder": "Ordner"}])[0] == "Open the Ordner"
    )


@pytest.mark.parametrize("style", ["default", "xml"])
def test_an_engine_that_takes_tags_reads_and_writes_xml(style):
    def swap(line):
        etree.fromstring(f"<line>{line}</line>")
        return re.sub(r"(<g1>.*</g1>) or (<g2>.*</g2>)", r"\2 oder \1", line)

    engine = Recorder(swap, takes_tags=True, by_sentence=True, style=style)
    source = "If 1 < 2 & so, see **Go. Now** or [the docs](http://a.example) in /a/b"
    expected = "If 1 < 2 & so, see [the docs](http://a.example) oder **Go. Now** in /a/b"
    assert translate(source, engine) == (expected, [])
    assert translate("Tom & Jerry", engine) == ("Tom & Jerry", [])
    assert engine.lines[0].startswith("If 1 &lt; 2 &amp; so, see <g1>Go. Now</g1> or <g2>")


def test_an_engine_that_drops_our_tags_gets_placeholders():
    engine = Recorder(lambda line: re.sub("</?g1>", "", line).upper(), takes_tags=True)
    assert translate("Click <b>here</b> now", engine) == ("CLICK <b>HERE</b> NOW", [])


def test_only_an_engine_that_may_shift_lines_is_refused_for_a_foreign_placeholder():
    [foreign] = Pipeline([HideIT(), Mask()]).process(Document.from_strings(["See /x/y"], "en"))
    engine = Recorder(lambda _: foreign.masked.line)
    with pytest.raises(EngineError, match="another line's"):
        translate("Open /etc/hosts", engine)
    engine.capabilities = replace(engine.capabilities, keeps_lines=True)
    assert translate("Open /etc/hosts", engine)[0] == "See /etc/hosts"


def test_a_wrapped_engine_keeps_its_capabilities():
    engine = Recorder(lambda line: line.replace("⌘", ""), style="word", lacks="⌘".__contains__)
    translator = Translator("en", "de", CachedEngine(engine))
    assert translator(["Press ⌘ now"]) == translator(["Press ⌘ now"]) == ["Press ⌘ now"]
    assert engine.lines == ["Press Zq1 now"]


@pytest.mark.parametrize("answers", [None, ["Hallo"], [Hypothesis("Hallo")], [[Hypothesis(1)]], []])
def test_answers_of_the_wrong_shape_are_named(answers):
    engine = Recorder()
    engine.translate = lambda requests, languages: answers
    with pytest.raises(EngineError, match="must"):
        translate("Hello", engine)


def test_an_engines_class_is_refused():
    with pytest.raises(ConfigError, match="not its class"):
        Translate(Recorder)


class Greetings(Block):
    def process(self, doc):
        for segment in doc:
            if segment.source.string == "Hello":
                segment.target = Text("Hallo")
        return doc


def test_mask_and_showit_carry_an_earlier_target():
    doc = Pipeline([Greetings(), Mask()]).process(Document.from_strings(["Hello", "Bye"], "en"))
    for segment in doc:
        segment.target = Text(segment.masked.line.upper() or "Invented for an empty line")
    assert ShowIT().process(doc).translations == ["Hallo", "BYE"]
