"""A corpus as mining reads it: words as they are written, without URLs (D5.7 section 6.1)."""

from collections.abc import Iterable, Iterator

import regex

from ..core.files import StrPath
from ..formats.corpora.corpus import Input
from .lists import normalized

# D5.7 deletes punctuation. We leave this mark in its place, so that no n-gram crosses it.
BREAK = "|"

_URL = regex.compile(r"\b(?:\w{2,10}://|www\.)\S+")
_PUNCTUATION = regex.compile(r"(?:[^\w\s'-]|(?<!\w)['-]|['-](?!\w))+")


def read_words(paths: Iterable[StrPath], format: str | None = None) -> Iterator[list[str]]:
    """Batches of lines. A line is words and BREAKs, parted by single spaces."""
    for corpus in (Input(path, format) for path in paths):
        for number, text in corpus.shards("line"):
            if corpus.is_conllu:
                text = "\n".join(segment.source.string for segment in corpus.parse(number, text))
            lines = _PUNCTUATION.sub(f" {BREAK} ", _URL.sub(BREAK, normalized(text))).split("\n")
            yield [" ".join(words) for words in map(str.split, lines) if words]
