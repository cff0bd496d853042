"""The shapes that translators give to quotes, dashes and ellipses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ...core import kinds
from ..text.sentences import Parallel
from ..text.tokens import NUMBER, TIE, ModelToken

Typography = dict[str, str]  # the usual text of a mark

_OPENING, _CLOSING, _DASH = f'"{TIE}', f'{TIE}"', "-"
_MARKS = frozenset((_OPENING, _CLOSING, _DASH, f"{TIE}…"))
_LEAST_COUNT, _LEAST_SHARE = 10, 0.7


def learn_typography(sentences: Iterable[Parallel]) -> Typography:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, _, reference in sentences:
        for token in reference:
            if token.form in _MARKS:
                counts[token.form][token.text] += 1
    usual = {
        form: text
        for form, texts in counts.items()
        for text, count in texts.items()
        # A straight quote could end an attribute or a string.
        if count >= max(_LEAST_COUNT, _LEAST_SHARE * texts.total()) and not text.isascii()
    }
    if (_OPENING in usual) != (_CLOSING in usual):
        return {form: text for form, text in usual.items() if form not in (_OPENING, _CLOSING)}
    return usual


def style_marks(tokens: Sequence[ModelToken], typography: Typography) -> None:
    """Change the marks of a whole segment, since a quotation may have several sentences."""
    quotes = [token for token in tokens if token.stem == '"' and not token.span]
    are_paired = [token.form for token in quotes] == [_OPENING, _CLOSING] * (len(quotes) // 2)
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_minus = token.form == _DASH and NUMBER in (before.form, after.form)
        is_doubtful = is_minus or (token.stem == '"' and not are_paired)
        if token.form in typography and not (token.span or is_doubtful):
            token.text = typography[token.form]


def style_menu_paths(sentence: Sequence[ModelToken], typography: Typography) -> None:
    """Change the dashes between labels, as in `Format - Cells`. The labels stay as they are."""
    for token in sentence:
        if token.span and token.span.kind == kinds.LABEL and " - " in token.stem:
            token.text = token.text.replace(" - ", f" {typography.get(_DASH, _DASH)} ")
