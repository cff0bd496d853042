"""Merging the words of a match into one node, and splitting it again (D5.7 Figure 7).

What merging removes goes into a comment of the sentence, so a saved tree can be split too.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Literal

import msgspec

from ..core.errors import InputError
from ..core.text import Sentence, Text, Token
from .match import ExpressionMatch, surface_form

_COMMENT = "# multiwords = "
_HEAD_IN_DEPS = re.compile(r"(?<![^|])\d+(?=[.:])")
_WORD_IN_ID = re.compile(r"(?<![^-])\d+")


class _SavedWord(msgspec.Struct, array_like=True):
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: dict[str, str]
    deprel: str
    misc: dict[str, str]
    senses: dict[str, float] = {}
    supersenses: dict[str, float] = {}


_fields = attrgetter(*_SavedWord.__struct_fields__)


class _SavedSentence(msgspec.Struct, omit_defaults=True):
    """A sentence before merging. Numbers are CoNLL-U's IDs."""

    version: Literal[1]
    words: dict[int, list[_SavedWord]]  # of each merged node
    heads: list[int]
    deps: list[str] = []
    extra_rows: list[str] = []


def merge(text: Text, matches: Sequence[ExpressionMatch]) -> list[range]:
    """Merge each match into its top word. Returns the old indices of each new token."""
    old = text.tokens
    ends = {match.start: match.end for match in matches}
    groups: list[range] = []
    while (start := groups[-1].stop if groups else 0) < len(old):
        groups.append(range(start, ends.get(start, start + 1)))
    new_index = [at for at, group in enumerate(groups) for _ in group]
    tokens = [_node(text, group) if len(group) > 1 else old[group.start] for group in groups]
    for sentence in text.sentences:
        words = slice(sentence.start, sentence.end)
        sentence.start, sentence.end = new_index[words.start], new_index[words.stop - 1] + 1
        nodes = tokens[sentence.start : sentence.end]
        if any(node.parts for node in nodes):
            sentence.comments.append(_format_comment(sentence, old[words], words.start, nodes))
            _renumber(sentence, nodes, [0, *(at - sentence.start + 1 for at in new_index[words])])
    for token in tokens:
        if token.head is not None:
            token.head = new_index[token.head]
    text.tokens = tokens
    return groups


def _node(text: Text, group: range) -> Token:
    words = text.tokens[group.start : group.stop]
    top = min(words, key=lambda word: _depth(text.tokens, word))
    misc = dict(top.misc)
    misc.pop("SpaceAfter", None)
    if text.string[words[-1].end : words[-1].end + 1].strip():
        misc["SpaceAfter"] = "No"
    return replace(
        top,
        start=words[0].start,
        end=words[-1].end,
        form=surface_form(text, words),
        lemma=" ".join(word.lemma or word.form for word in words) if top.lemma else "",
        feats=dict(top.feats),
        misc=misc,
        # An idiom does not have the sense of its top word.
        senses={},
        supersenses={},
        parts=tuple(words),
    )


def _depth(tokens: list[Token], token: Token) -> int:
    depth = 0
    while token.head is not None:
        token, depth = tokens[token.head], depth + 1
    return depth


def _format_comment(sentence: Sentence, words: list[Token], offset: int, nodes: list[Token]) -> str:
    merged = {
        number: [_SavedWord(*_fields(word)) for word in parts]
        for number, node in enumerate(nodes, 1)
        if (parts := node.parts)
    }
    heads = [0 if word.head is None else word.head - offset + 1 for word in words]
    deps = [word.deps for word in words] if any(word.deps for word in words) else []
    original = _SavedSentence(1, merged, heads, deps, sentence.extra_rows)
    return _COMMENT + msgspec.json.encode(original).decode()


def _renumber(sentence: Sentence, nodes: list[Token], new_ids: list[int]) -> None:
    """Bring the enhanced dependencies, ranges and empty nodes up to date."""

    def new_id(match: re.Match[str]) -> str:
        return str(new_ids[min(int(match[0]), len(new_ids) - 1)])

    def new_deps(deps: str, own_id: str) -> str:
        edges = dict.fromkeys(_HEAD_IN_DEPS.sub(new_id, deps).split("|"))
        return "|".join(edge for edge in edges if edge.partition(":")[0] != own_id)

    for number, node in enumerate(nodes, 1):
        node.deps = node.deps and new_deps(node.deps, str(number))
    rows = []
    for row in sentence.extra_rows:
        identifier, *columns, deps, misc = row.split("\t")
        identifier = _WORD_IN_ID.sub(new_id, identifier)
        first, _, last = identifier.partition("-")
        if first != last:
            rows.append("\t".join([identifier, *columns, new_deps(deps, identifier), misc]))
    sentence.extra_rows = rows


def split(text: Text) -> list[range]:
    """Undo `merge`. Returns the new indices of each old token, or nothing if none was merged."""
    originals = [_read_comment(sentence) for sentence in text.sentences]
    if not any(originals):
        return []
    tokens: list[Token] = []
    groups: list[range] = []
    for sentence, original in zip(text.sentences, originals, strict=True):
        offset = len(tokens)
        for number, node in enumerate(text.tokens[sentence.start : sentence.end], 1):
            words = [node]
            if original and number in original.words:
                words = list(node.parts or _locate_words(text, node, original.words[number]))
            groups.append(range(len(tokens), len(tokens) + len(words)))
            tokens += words
        if original:
            _restore(sentence, tokens[offset:], offset, original)
        else:
            for token in tokens[offset:]:
                token.head = None if token.head is None else token.head + offset - sentence.start
        sentence.start, sentence.end = offset, len(tokens)
    text.tokens = tokens
    return groups


def _read_comment(sentence: Sentence) -> _SavedSentence | None:
    for comment in sentence.comments:
        if comment.startswith(_COMMENT):
            try:
                return msgspec.json.decode(comment.removeprefix(_COMMENT), type=_SavedSentence)
            except msgspec.DecodeError as error:
                fix = "its multiwords comment is damaged or from a later release; remove it"
                raise InputError(fix) from error
    return None


def _locate_words(text: Text, node: Token, words: list[_SavedWord]) -> Iterator[Token]:
    """Tokens for the words of a node that was read from a file."""
    end = node.start
    for word in words:
        start = text.string.find(word.form, end, node.end)
        if start >= 0:
            end = start + len(word.form)
        offsets = (start, end) if start >= 0 else (node.start, node.end)
        yield Token(*offsets, **msgspec.structs.asdict(word))


def _restore(sentence: Sentence, words: list[Token], offset: int, original: _SavedSentence) -> None:
    deps = original.deps or [""] * len(words)
    if not len(words) == len(original.heads) == len(deps) or max(original.heads) > len(words):
        raise InputError("its words no longer fit its multiwords comment; remove the comment")
    for word, head, edges in zip(words, original.heads, deps, strict=True):
        word.head, word.deps = offset + head - 1 if head > 0 else None, edges
    sentence.extra_rows = original.extra_rows
    sentence.comments = [line for line in sentence.comments if not line.startswith(_COMMENT)]
