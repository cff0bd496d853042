"""Telling names, which no edit may change, from other words that the engine left as they were."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from ...core.text import Text
from .tokens import NAME, Token, is_word

_KEPT_OUTWEIGHS = 4  # times that translators changed the word


def find_not_names(examples: Iterable[Sequence[Text]]) -> set[str]:
    """Capitalised words that the engine left as they were, and the translators did not."""
    votes: Counter[str] = Counter()
    for source, draft, reference in examples:
        for word in {word.rstrip(".,:;!?…") for word in source.string.split()}:
            if word.istitle() and word in draft.string:
                votes[word] += -_KEPT_OUTWEIGHS if word in reference.string else 1
    return {word for word, count in votes.items() if count > 0}


def mark_names(sides: Sequence[list[Token]], not_names: Container[str]) -> None:
    """Make a symbol, on all sides, of each word with a capital that the draft has copied."""
    source, draft, *_ = sides
    drafted = {token.text for token in draft}
    copied = {
        at: token.text
        for at, token in enumerate(source)
        if token.text in drafted and token.text != token.text.lower()
    }
    # A segment may open with `No` or `In` in both languages.
    sure = {
        at
        for at, word in copied.items()
        if word not in not_names and (at or len(word) > 2 or word[1:].isupper())
    }
    # Beside a name, a common word is part of it, as in `Windows Live`.
    names = {word for at, word in copied.items() if not sure.isdisjoint((at - 1, at, at + 1))}
    for tokens in sides if names else ():
        for token in tokens:
            if token.text in names and is_word(token.form) and not token.span:
                token.form, token.stem = NAME, token.text
