"""Writing new forms into a text, and updating its offsets and `text` comments."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ...core.text import Span, Text, Token
from ..tree import fold


class Change(NamedTuple):
    token: Token
    form: str
    lemma: str
    feats: dict[str, str]


def span_at(text: Text, token: Token) -> Span | None:
    at = bisect_right(text.spans, token.start, key=lambda span: span.end)
    return text.spans[at] if at < len(text.spans) and text.spans[at].start < token.end else None


def is_editable(text: Text, token: Token) -> bool:
    """Not inside a span, nor one of the words that share a contraction."""
    return not span_at(text, token) and fold(text[token]) == fold(token.form)


def apply_changes(text: Text, changes: Iterable[Change]) -> None:
    """Rewrite tokens in the string, in their own letter case, and move what follows them."""
    pieces, growths = [], []
    ends: list[int] = []
    for token, form, lemma, feats in sorted(changes, key=lambda change: change.token.start):
        token.form, token.lemma, token.feats = recase(form, token.form), lemma, feats
        pieces += [text.string[ends[-1] if ends else 0 : token.start], token.form]
        ends.append(token.end)
        growths.append(len(token.form) - (token.end - token.start))
    if not ends:
        return
    text.string = "".join([*pieces, text.string[ends[-1] :]])
    shifts = [0, *accumulate(growths)]
    for item in _spans_and_tokens(text):
        item.start += shifts[bisect_right(ends, item.start)]
        item.end += shifts[bisect_right(ends, item.end)]
    for sentence in filter(lambda sentence: sentence.comments, text.sentences):
        first, last = text.tokens[sentence.start], text.tokens[sentence.end - 1]
        sentence.comments = [
            f"# text = {text.string[first.start : last.end]}"
            if comment[1:].partition("=")[0].strip() == "text"
            else comment
            for comment in sentence.comments
        ]


def recase(form: str, original: str) -> str:
    """A form in another's letter case: "sie" and "Es" give "Sie"."""
    if original.isupper():
        return form.upper()
    return form.capitalize() if original[:1].isupper() else form


def _spans_and_tokens(text: Text) -> Iterator[Span | Token]:
    yield from text.spans
    for token in text.tokens:
        yield token
        yield from token.parts
