import pytest

from qtleap_ls import ConfigError, Span, Text, Token
from qtleap_ls.moses.spans import closed_style, group_tokens, pair_spans


def marked(string, *wordings, **translations):
    spans, end = [], 0
    for wording in wordings:
        start = string.index(wording, end)
        end = start + len(wording)
        spans.append(Span(start, end, "path", translations=translations))
    return Text(string, spans)


@pytest.mark.parametrize(
    ("source", "target", "origins"),
    [
        (marked("/a or /b", "/a", "/b"), "/b oder /a.", [6, 0]),
        (marked("%s and %s", "%s", "%s"), "nur %s", [0]),
        (marked("in /usr", "/usr"), "in /usr/bin oder /usr2 oder a/usr", []),
        (marked("/usr: ls /usr", "/usr", "ls /usr"), "ls /usr: /usr", [6, 0]),
        (marked("an ODF file", "ODF"), "eine ODF-Datei", [3]),
        (marked("see a.txt", "a.txt"), "参见a.txt文件", [4]),
        (marked("Open", "Open", Öffnen=0.7, Offen=0.3), "Offen und Open", [0]),
    ],
)
def test_only_spans_on_both_sides_are_kept(source, target, origins):
    translation = Text(target)
    pair_spans(source, translation)
    assert [span.origin.start for span in translation.spans] == origins
    assert [span.start for span in source.spans] == sorted(origins)


def test_a_span_may_cut_tokens_or_cover_several():
    text = marked("ex-New York's x", "New York")
    text.tokens = [Token(0, 6, "ex-New"), Token(7, 13, "York's"), Token(14, 15, "x")]
    groups = [[token.form for token in tokens] for tokens in group_tokens(text)]
    assert groups == [["ex-"], ["New", "York"], ["'s", "x"]]


def test_placeholders_come_from_a_closed_set():
    style = closed_style(None)
    assert style.placeholders("one line", [Span(0, 1, "url")]) == style.placeholders(
        "another", [Span(0, 1, "url")]
    )
    with pytest.raises(ConfigError, match="numbered"):
        closed_style("default")
