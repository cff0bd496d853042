import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import Document, Scenario, Span
from qtleap_ls.core.masked import Masked
from qtleap_ls.masking.restore import restore
from qtleap_ls.moses.annotate import SideSettings
from qtleap_ls.moses.check import FileCheck
from qtleap_ls.moses.decoder_input import DecoderInput, DecoderSettings
from qtleap_ls.moses.decoder_output import DecoderOutput

SOURCE = SideSettings("en", "form,lower", Scenario.load().split("Translate")[0])
HOSTILE = [*"|[]<>&'\"\\ \xa0\t\x00\x1b\x7f\x85\u2028\ufeff‿.é", "word", "xxxURL1xxx", "<b>"]


def prepare(line, *spans, mode="placeholders", target="form"):
    doc = Document.from_strings([line], "en", "de")
    doc.segments[0].source.spans = list(spans)
    decoder = DecoderInput(DecoderSettings(SOURCE, SideSettings("de", target), mode))
    (segment,), (prepared,) = decoder(doc)
    return prepared, segment.masked, decoder.style


def echoed(line, mode="placeholders"):
    prepared, masked, style = prepare(line, mode=mode)
    text, problems = restore(masked, DecoderOutput("en", "en", True).text(prepared, masked), style)
    assert not problems
    return text.string


@pytest.mark.parametrize("mode", ["placeholders", "xml", "ne"])
@pytest.mark.parametrize(
    "line",
    [
        "Open <b>the file</b> at https://example.org/a?b=c&d (see /usr/bin).",
        "  it's 10:30, so press Ctrl+C and/or type a|b [twice]. ",
        "Write xxxURL1xxx\x07 and &amp; here.",
        "",
    ],
)
def test_an_echo_comes_back_as_it_went(line, mode):
    assert echoed(line, mode) == line


@given(st.lists(st.sampled_from(HOSTILE)).map("".join), st.sampled_from(["placeholders", "xml"]))
def test_no_text_gives_a_malformed_token_or_loses_a_character(line, mode):
    assert not list(FileCheck("-", 2)._line_faults(prepare(line, mode=mode)[0]))
    assert "".join(echoed(line, mode).lower().split()) == "".join(line.lower().split())


def test_translations_become_weighted_alternatives():
    span = Span(5, 13, "name", translations={"Akte|n": 1, 'Datei "C:\\': 3})
    prepared, masked, _ = prepare("Open the File.", span, mode="xml")
    assert prepared == (
        'Open|open <term translation="Datei &quot; C : \\||Akte &#124; n" prob="0.75||0.25">'
        "the|the File|file</term> .|."
    )
    assert not masked.slots


def test_alternatives_have_the_factors_of_the_target():
    span = Span(0, 5, "term", translations={"Dateien": 1})
    prepared = prepare("files", span, mode="xml", target="form,lemma")[0]
    assert prepared == '<term translation="Dateien|Datei" prob="1">files|files</term>'


def test_a_backslash_does_not_swallow_the_quote():
    span = Span(0, 1, "term", translations={"\\": 1})
    assert 'translation="\\ "' in prepare("x", span, mode="xml")[0]


def test_ne_tags():
    assert prepare("/usr/bin", mode="ne")[0] == (
        '<ne translation="xxxPATH1xxx" entity="xxxPATH1xxx">xxxPATH1xxx|xxxPATH1xxx</ne>'
    )


def test_the_answer_as_moses_writes_it():
    answer = "d|das |0-0| i|ist s|set‿foot‿in UNK |1-3| x|&quot; x|so x|&quot; .|. g|gut "
    text = DecoderOutput("en", "de", True, word=1).text(answer, Masked("This", []))
    assert text == 'Das ist set foot in UNK "so". Gut'
