import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import Span, Text
from qtleap_ls.core.text import settle


def bounds(spans):
    return [(span.start, span.end) for span in spans]


def test_the_higher_score_wins_then_the_longer_then_the_leftmost():
    assert bounds(settle(Text(""), [Span(0, 9, "a", 1), Span(2, 4, "a", 2)])) == [(2, 4)]
    assert bounds(settle(Text(""), [Span(0, 3, "a"), Span(2, 9, "a")])) == [(2, 9)]
    assert bounds(settle(Text(""), [Span(2, 5, "a"), Span(0, 3, "a")])) == [(0, 3)]


def test_spans_that_are_there_win():
    text = Text("abcdef", [Span(2, 3, "old")])
    text.add_spans([Span(0, 6, "new", 99), Span(4, 6, "new")])
    assert bounds(text.spans) == [(2, 3), (4, 6)]


def test_a_tag_whose_partner_loses_stands_alone():
    opening, closing = Span(0, 3, "tag"), Span(5, 9, "tag")
    opening.pair_with(closing)
    settle(Text("<b>x </b>", [Span(6, 7, "url")]), [opening, closing])
    assert opening.partner is None


def test_the_wording_is_the_heaviest_translation_or_the_text():
    text = Text("File")
    assert text.wording(Span(0, 4, "label", translations={"Akte": 0.1, "Datei": 0.9})) == "Datei"
    assert text.wording(Span(0, 4, "code")) == "File"


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(0, 6), st.integers(0, 3))))
def test_winners_never_overlap_and_every_loser_overlaps_one(rows):
    candidates = [Span(start, start + size, "a", score) for start, size, score in rows]
    covered = [at for span in settle(Text(""), candidates) for at in range(span.start, span.end)]
    assert covered == sorted(set(covered))
    for span in candidates:
        assert span.start == span.end or set(range(span.start, span.end)) & set(covered)


@pytest.mark.parametrize(
    ("earlier", "score", "wins"),
    [
        ([Span(10, 13, "keep")], 1, True),
        ([Span(0, 6, "keep")], 2, False),
        ([Span(0, 6, "term")], 2, True),
        ([Span(0, 6, "term")], 1, False),
        ([Span(0, 13, "term")], 2, False),
        ([Span(0, 6, "term"), Span(10, 17, "term")], 2, False),
    ],
)
def test_a_label_wins_over_a_term_or_a_kept_word_inside_it(earlier, score, wins):
    label = Span(0, 13, "label", score, {"Als PDF exportieren": 1})
    assert settle(Text("Export as PDF now", earlier), [label]) == ([label] if wins else earlier)


def test_a_line_break_wins_only_over_a_translated_span():
    breaks = [Span(1, 2, "break"), Span(5, 6, "break")]
    text = Text("a\nb c\nd", [Span(0, 3, "term", translations={"x": 1}), Span(4, 7, "code")])
    assert bounds(settle(text, breaks)) == [(1, 2), (4, 7)]


def test_merged_candidates_keep_their_parts_outside_earlier_spans():
    text = Text("abcdef gh", [Span(2, 3, "old"), Span(5, 6, "old"), Span(7, 8, "old")])
    text.add_spans([Span(0, 2, "short"), Span(1, 8, "long")], merge=True)
    assert [(span.kind, text[span]) for span in text.spans] == [
        ("long", "ab"),
        ("old", "c"),
        ("long", "de"),
        ("old", "f"),
        ("old", "g"),
    ]
