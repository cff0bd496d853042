"""Writing CoNLL-U. Whatever was read from CoNLL-U is written back, comments included."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ...core.document import Document, Side
from ...core.text import Sentence, Text
from .conllu import TEXT_COMMENT

_BREAKS = re.compile(r"[\t\n\r]")


def format_conllu(doc: Document, side: Side = "source") -> str:
    """One side of a document. Comments are written as they are; senses go in the last column."""
    lines = []
    for text in doc.texts(side):
        for sentence in _sentences_of(text):
            lines += [*sentence.comments, *_format_rows(text, sentence), ""]
    return "".join(f"{line}\n" for line in lines)


def add_metadata(doc: Document, side: Side = "source") -> Document:
    """Give sentences that came from plain text their `sent_id`, `text` and `SpaceAfter`."""
    previous = None
    for segment, text in zip(doc, doc.texts(side), strict=True):
        text.sentences = _sentences_of(text)
        for count, sentence in enumerate(text.sentences, 1):
            opens, previous = segment.context != previous, segment.context
            if any(map(TEXT_COMMENT.match, sentence.comments)):
                continue
            first, last = text.tokens[sentence.start], text.tokens[sentence.end - 1]
            part = f"-{count}" if len(text.sentences) > 1 else ""
            sentence.comments[:0] = [
                *["# newdoc"] * opens,
                f"# sent_id = {segment.number}{part}",
                f"# text = {' '.join(text.string[first.start : last.end].split())}",
            ]
            for token, following in pairwise(text.tokens[sentence.start : sentence.end + 1]):
                if token.end == following.start and not sentence.extra_rows:
                    token.misc["SpaceAfter"] = "No"
    return doc


def _sentences_of(text: Text) -> list[Sentence]:
    return text.sentences or ([Sentence(0, len(text.tokens))] if text.tokens else [])


def _format_rows(text: Text, sentence: Sentence) -> Iterator[str]:
    after_word = defaultdict(list)
    for row in sentence.extra_rows:
        word, mark, _ = re.split("([-.])", row, maxsplit=1)
        after_word[int(word) - (mark == "-")].append(row)
    tokens = text.tokens[sentence.start : sentence.end]
    root = "0" if any(token.deprel or token.head is not None for token in tokens) else "_"
    yield from after_word.pop(0, ())
    for number, token in enumerate(tokens, 1):
        head = root if token.head is None else str(token.head - sentence.start + 1)
        misc = token.misc | _format_weights("Senses", token.senses)
        misc |= _format_weights("Supersenses", token.supersenses)
        columns = (
            *(str(number), token.form, token.lemma, token.upos, token.xpos),
            *(format_pairs(token.feats), head, token.deprel, token.deps, format_pairs(misc)),
        )
        yield "\t".join([_BREAKS.sub(" ", column) or "_" for column in columns])
        yield from after_word.pop(number, ())
    for rows in after_word.values():
        yield from rows


def format_pairs(pairs: dict[str, str]) -> str:
    return "|".join([f"{key}={value}" if value else key for key, value in pairs.items()])


def _format_weights(key: str, weights: dict[str, float]) -> dict[str, str]:
    value = ",".join(f"{name}:{weight:.3f}" for name, weight in weights.items())
    return {key: value} if value else {}
