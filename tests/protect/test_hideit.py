import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qtleap_ls import ConfigError, Document, HideIT, InputError, Segment, Span, Text
from qtleap_ls.core.languages import RESOURCES
from qtleap_ls.protect import keep, prefilter
from qtleap_ls.protect.vocabulary import vocabulary

PIECES = [
    *"./\\\"'()[]{}<>*%`_$#@&-:=|~ \n\x01\x1f中é🎉",
    *("a", "Word", " the ", "<b>", "</b>", "<i>", "</i>", "<code>", "</code>", "**", "](x)"),
    *("[b]", "[/b]", "{n, plural, one {", "} other {", "}}", "%s", "&amp;", "http://a.org"),
    *("run ", "ls ", "sudo ", " -l", "C:\\", ".txt", " command"),
]
strings = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def found(string, block=None, spans=(), **fields):
    text = Text(string, list(spans))
    (block or HideIT()).process(Document([Segment(text, **fields)], "en"))
    return [(span.kind, text[span]) for span in text.spans]


def spans_of(string, pattern, kind="tag"):
    return [Span(*match.span(), kind) for match in re.finditer(pattern, string)]


def test_kinds_limit_the_detectors():
    string = '<a href="https://example.org">%s</a> in /tmp'
    assert found(string, HideIT(["url"])) == [("url", "https://example.org")]
    assert found(string, HideIT(["format", "path"])) == [("format", "%s"), ("path", "/tmp")]
    assert found(string, HideIT([], phrases=["in"])) == [("keep", "in")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kinds": ["links"]}, "unknown kind 'links'; choose from url"),
        ({"patterns": ["a("]}, r"pattern 'a\(' is not valid"),
        ({"patterns": [3]}, "`patterns` must be a list of strings"),
        ({"phrases": 3}, "`phrases` must be a list of strings"),
    ],
)
def test_wrong_options_are_explained(options, message):
    with pytest.raises(ConfigError, match=message):
        HideIT(**options)


def test_patterns():
    block = HideIT(patterns=[r"\p{Lu}{3}-\d+", "z*"])
    assert found("See ÄBC-12 and abc-12.", block) == [("keep", "ÄBC-12")]


def test_a_runaway_pattern_is_stopped(monkeypatch):
    monkeypatch.setattr(keep, "PATTERN_SECONDS", 0.01)
    with pytest.raises(ConfigError, match="repeat inside a repeat"):
        found("a" * 60 + "!", HideIT(patterns="(a|aa)+$"))


@pytest.mark.parametrize(
    ("string", "kept"),
    [
        ("Open Blue Sky Pro, not Blue Skype.", ["Blue Sky Pro"]),
        ("A blue sky, a BLUE SKY and Blue\xa0Sky's logo.", ["BLUE SKY", "Blue\xa0Sky"]),
        ("Widget or widget, but no widgets.", ["Widget", "widget"]),
        ("Cafe\u0301 Rouge and Café Rouge", ["Cafe\u0301 Rouge", "Café Rouge"]),
        ("Use C++ at Joe’s.", ["C++", "Joe’s"]),
        ("请打开蓝天和widget吧", ["蓝天", "widget"]),
    ],
)
def test_lists_match_whole_words_longest_first(tmp_path, string, kept):
    path = tmp_path / "names.txt"
    path.write_bytes("\ufeffBlue Sky\r\n\r\n Blue  Sky Pro \r\nCafé Rouge\r蓝天\r\nJoe's".encode())
    block = HideIT(keep=[str(path)], phrases=["widget", "C++"])
    assert found(string, block) == [("keep", phrase) for phrase in kept]


def test_a_long_list():
    block = HideIT(phrases=[f"Acme Model {n}" for n in range(5000)])
    assert found("Acme Model 4321, Acme Model 54321", block) == [("keep", "Acme Model 4321")]


def test_overlapping_matches_are_both_kept():
    assert found("Blue Sky Box", HideIT(phrases=["Blue Sky", "Sky Box"])) == [
        ("keep", "Blue Sky Box")
    ]


def test_a_phrase_never_breaks_markup():
    assert found("<b>Blue</b>", HideIT(patterns=["b>Blue"])) == [
        ("tag", "<b>"),
        ("keep", "Blue"),
        ("tag", "</b>"),
    ]


def test_parsed_text_has_no_markup_left():
    string = "Write <b>, &amp; or &nbsp; with *stars*, `ticks` and [a](b)."
    assert found(string, parsed=True) == [("code", "<b>"), ("code", "&amp;"), ("code", "&nbsp;")]


def test_a_match_may_touch_an_existing_span():
    string = "__a.txt__/tmp__"
    assert found(string, spans=spans_of(string, "__"), parsed=True)[1::2] == [
        ("file", "a.txt"),
        ("path", "/tmp"),
    ]


def test_a_url_goes_on_past_an_existing_entity():
    string = "See http://a.org/?x=1&amp;y=2 now"
    assert found(string, spans=spans_of(string, "&amp;", "entity"), parsed=True) == [
        ("url", "http://a.org/?x=1"),
        ("entity", "&amp;"),
        ("url", "y=2"),
    ]


@pytest.mark.parametrize(
    ("opening", "closing"), [("<b>", "</b>"), ("{n, select, other {", "}}"), ("[a ", "](b)")]
)
def test_the_nesting_limit(opening, closing):
    assert len(found(opening * 100 + "x" + closing * 100)) == 200
    with pytest.raises(InputError, match=r"segment 7 .* limit of 100 levels"):
        found(opening * 101 + "x" + closing * 101, number=7)


@settings(max_examples=600)
@given(strings, st.sampled_from(["", "c", "qt", "python-brace"]), st.booleans())
def test_spans_are_in_order_and_pairs_nest(string, dialect, parsed):
    text = Text(string)
    HideIT().process(Document([Segment(text, dialect=dialect, parsed=parsed)], "en"))
    assert text.string == string
    assert all(0 <= span.start < span.end <= len(string) for span in text.spans)
    assert all(first.end <= second.start for first, second in pairwise(text.spans))
    opened = []
    for span in text.spans:
        if span.partner and span.partner.start > span.start:
            opened.append(span)
        elif span.partner:
            assert opened.pop() is span.partner
            assert span.partner.partner is span
    assert not opened


@given(st.lists(strings, max_size=8))
def test_batches_and_threads_change_nothing(lines):
    together = HideIT().process(Document.from_strings(lines, "en")).texts()
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(found, lines))
    assert [[(span.kind, text[span]) for span in text.spans] for text in together] == alone


def test_the_prefilter_may_forget(monkeypatch):
    monkeypatch.setattr(prefilter, "MAX_PLAIN_WORDS", 2)
    monkeypatch.setattr(prefilter, "MAX_TRIGGERS", 2)
    assert found("Copy one.txt over two.txt, then one.txt") == [
        ("file", name) for name in ("one.txt", "two.txt", "one.txt")
    ]


@pytest.mark.parametrize("path", sorted((RESOURCES / "protect").glob("??.toml")), ids=str)
def test_each_language_has_words_that_end_a_command(path):
    words = vocabulary(path.stem)
    verb, stop = min(words.run_words), max(words.function_words, key=len)
    doc = Document.from_strings([f"{verb} mkdir build {stop} more"], path.stem)
    (text,) = HideIT().process(doc).texts()
    assert [text[span] for span in text.spans] == ["mkdir build"]
