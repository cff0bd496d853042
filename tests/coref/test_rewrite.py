from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import Span, Text, Token
from qtleap_ls.coref.correction.rewrite import Change, apply_changes, recase

FORMS = st.text("abž", min_size=1, max_size=5)


@given(st.lists(st.tuples(FORMS, st.sampled_from(["", " "]), st.none() | FORMS), min_size=1))
def test_offsets_follow_a_change(words):
    text, changes = Text(""), []
    for form, gap, new in words:
        token = Token(len(text.string), len(text.string) + len(form), form)
        text.string += form + gap
        text.tokens.append(token)
        if new:
            changes.append(Change(token, new, "", {}))
        else:
            text.spans.append(Span(token.start, token.end, "code"))
    apply_changes(text, reversed(changes))
    assert text.string == "".join((new or form) + gap for form, gap, new in words)
    assert [text[token] for token in text.tokens] == [new or form for form, _, new in words]
    assert [text[span] for span in text.spans] == [form for form, _, new in words if not new]


def test_letter_case_is_kept():
    assert [recase("ihn", model) for model in ("es", "Es", "ES")] == ["ihn", "Ihn", "IHN"]
