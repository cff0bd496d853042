"""Links as CorefUD stores them: brackets in the `Entity` item of CoNLL-U's last column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ...core.document import Document
from ...core.text import Text, Token
from .links import chains

HEADER = "# global.Entity = eid-etype-head-other"

_BRACKET = re.compile(r"\(([^()-]+)[^()]*(\))?|([^()]+)\)")
_PART = re.compile(r"\[\d+/\d+\]$")  # `[1/2]`: a part of a discontinuous mention


class CorefUDMention(NamedTuple):
    """A mention: its entity's identifier, its tokens, and the one that heads them."""

    entity: str
    tokens: list[Token]
    head: Token


def read_mentions(text: Text) -> Iterator[CorefUDMention]:
    """The mentions of a text, in the order of their heads. One without an end is skipped."""
    opened: dict[str, list[int]] = defaultdict(list)
    found = []
    for index, token in enumerate(text.tokens):
        for opening, closed, closing in _BRACKET.findall(token.misc.get("Entity", "")):
            if opening:
                opened[opening].append(index)
            if (closed or closing) and opened[name := opening or closing]:
                start = opened[name].pop()
                found.append((_head(text.tokens, start, index), start - index, start, index, name))
    for head, _, start, end, name in sorted(found):
        yield CorefUDMention(_PART.sub("", name), text.tokens[start : end + 1], text.tokens[head])


def _head(tokens: list[Token], start: int, end: int) -> int:
    def is_top(index: int) -> bool:
        head = tokens[index].head
        return (head is None or not start <= head <= end) and tokens[index].upos != "PUNCT"

    return next(filter(is_top, range(start, end + 1)), start)


def read_links(context: Sequence[Text]) -> None:
    """Give each mention's head the head of its entity's previous mention as `antecedent`."""
    latest: dict[str, Token] = {}
    for text in context:
        for entity, _, head in read_mentions(text):
            # Where "Anna" and "Anna and Tom" share a head, the smaller mention comes last.
            if entity in latest and latest[entity] is not head:
                head.antecedent = latest[entity]
            latest[entity] = head


def annotate(docs: Iterable[Document]) -> Iterator[Document]:
    """Write each chain as mentions of one word, in place of the file's own annotation."""
    numbers = count(1)
    for doc in docs:
        for context in doc.contexts():
            texts = [segment.source for segment in context]
            for text in texts:
                _strip(text)
            if first := next((text.sentences[0] for text in texts if text.sentences), None):
                opens = bool(first.comments) and "newdoc" in first.comments[0]
                first.comments.insert(int(opens), HEADER)
            for chain, number in zip(chains(texts), numbers, strict=False):
                for token in chain:
                    token.misc["Entity"] = f"(e{number}--1)"
        yield doc


def _strip(text: Text) -> None:
    for token in text.tokens:
        for item in ("Entity", "Bridge", "SplitAnte"):
            token.misc.pop(item, None)
    for sentence in text.sentences:
        sentence.comments = [line for line in sentence.comments if "global.Entity" not in line]
