from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls.formats.markup.markdown_parser import _INLINE_MARK, _parser, parse_inline

UNMARKED = [chr(code) for code in range(1, 128) if not _INLINE_MARK.match(chr(code))]


@given(st.lists(st.sampled_from([*UNMARKED, "http://a.b", "a@b.c", "  "])).map("".join))
def test_text_without_a_mark_needs_no_parser(text):
    assert parse_inline(text, {}) == _parser().inline.parse(text, _parser(), {}, [])
