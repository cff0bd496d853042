"""Telling names, which no edit may change, from other words that the engine left as they were."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from ...core.text import Text
from .tokens import NAME, NUMBER, ModelToken, is_unspaced, is_word

_LONGEST = 200  # characters of a name
_KEPT_OUTWEIGHS = 4  # times that translators changed the word


def find_not_names(triplets: Iterable[Sequence[Text]]) -> set[str]:
    """Capitalised words that the engine left as they were, and the translators did not."""
    votes: Counter[str] = Counter()
    for source, draft, reference in triplets:
        for word in {word.rstrip(".,:;!?…") for word in source.string.split()}:
            if word.istitle() and word in draft.string:
                votes[word] += -_KEPT_OUTWEIGHS if word in reference.string else 1
    return {word for word, count in votes.items() if count > 0}


def find_names(
    source: list[ModelToken], draft: list[ModelToken], not_names: Container[str]
) -> set[str]:
    """The words that the draft has copied, with a capital or in a script such as Chinese."""
    drafted = {token.text for token in draft}
    copied = {
        at: word
        for at, token in enumerate(source)
        if (word := token.text) in drafted and (word != word.lower() or is_unspaced(word[0]))
    }
    # A segment may open with `No` or `In` in both languages.
    sure = {
        at
        for at, word in copied.items()
        if word not in not_names and (at or len(word) > 2 or not word.istitle())
    }
    # Beside a name, a common word is part of it, as in `Windows Live`.
    return {word for at, word in copied.items() if not sure.isdisjoint((at - 1, at, at + 1))}


def with_names(tokens: list[ModelToken], string: str, names: Container[str]) -> list[ModelToken]:
    """A name is one symbol, however many words it has, and with any version: `Windows Live 11`."""
    merged: list[ModelToken] = []
    for token in tokens:
        if token.text in names and is_word(token.form) and not token.span:
            token.form, token.stem = NAME, token.text
        last = merged[-1] if merged else token
        goes_on = last is not token and last.form == NAME and token.form in (NAME, NUMBER)
        if goes_on and not (last.span or token.span) and token.end - last.start <= _LONGEST:
            last.end, last.frozen = token.end, last.frozen or token.frozen
            last.text = last.stem = string[last.start : last.end]
        else:
            merged.append(token)
    return merged


def freeze_compounds(source: list[ModelToken], draft: list[ModelToken]) -> None:
    """Keep a word that has a name inside it, as `Standard-BAF-Kategorien` does."""
    if compounds := [token for token in draft if "-" in token.text or "/" in token.text]:
        names = {token.text for token in source if token.text != token.text.lower()}
        for token in compounds:
            parts = token.text.replace("/", "-").split("-")
            token.frozen |= is_word(token.form) and not names.isdisjoint(parts)
