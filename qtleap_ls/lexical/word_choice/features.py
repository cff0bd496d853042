"""What the discriminative model sees of a word (D5.7 sections 3.1 and 3.4), in VW's text format."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

import numpy as np

from ...analysis.vectors import Vectors, unit
from ...core.errors import check_choice
from ...core.text import Text, Token
from ..words import fold

SenseFeatures = Literal["none", "synset", "supersense", "both"]
NodeSet = Literal["node", "parent", "siblings", "all"]

# The rows and the columns of D5.7 Table 5.
SENSES: dict[SenseFeatures, tuple[str, ...]] = {
    "none": (),
    "synset": ("senses",),
    "supersense": ("supersenses",),
    "both": ("senses", "supersenses"),
}
NODES: dict[NodeSet, tuple[str, ...]] = {
    "node": ("node",),
    "parent": ("node", "parent"),
    "siblings": ("node", "left", "right"),
    "all": ("node", "parent", "left", "right"),
}

_EMBEDDED_WORDS = 50_000
_DIMENSIONS = 24
_MOST_CHILDREN = 8
_LEAST_SENSE = 0.2  # Vowpal Wabbit rescales each feature, so an unlikely one would count in full
_SYNTAX = re.compile(r"[\s|:%\x00-\x1f]")


@dataclass(frozen=True)
class ChoiceFeatures:
    """Lemmas and tags are always used. `senses` are added for the `nodes` around a word.

    `probabilities` adds each likely sense by its probability, and not only the likeliest.
    `embeddings` are those of the word, its parent and its children; see `shrink`.
    """

    senses: SenseFeatures = "both"
    nodes: NodeSet = "parent"
    probabilities: bool = False
    embeddings: Vectors | None = None

    def __post_init__(self) -> None:
        check_choice("kind of senses", self.senses, SENSES)
        check_choice("set of nodes", self.nodes, NODES)

    @property
    def requires(self) -> tuple[str, ...]:
        return ("lemmas", "tree", *SENSES[self.senses])

    def extract(self, text: Text, positions: Iterable[int]) -> Iterator[str]:
        """The features of some of a text's tokens, in the namespace c; embeddings are in e."""
        tokens = text.tokens
        lemmas = [escape(fold(token.lemma)) for token in tokens]
        children, relatives = _relatives(tokens)
        for at in positions:
            token, near = tokens[at], relatives[at]
            below = children[at][:_MOST_CHILDREN]
            found = [f"node={lemmas[at]}", f"tag={escape(token.xpos or token.upos)}"]
            found += [f"role={escape(token.deprel)}", f"title={token.form[:1].isupper()}"]
            found += [f"{name}={lemmas[other]}" for name, other in near.items() if other != at]
            found += [f"child={lemmas[child]}" for child in below]
            for name, other in ("before", at - 1), ("after", at + 1):
                if 0 <= other < len(tokens):
                    found += [f"{name}={lemmas[other]}", f"{name}_tag={escape(tokens[other].upos)}"]
            for name in NODES[self.nodes]:
                found += self._senses(name, tokens[near[name]]) if name in near else ()
            parent = [] if token.head is None else [token.head]
            embedded = self._embed(tokens, n=[at], p=parent, c=below)
            yield f"|c {' '.join(found)} |e {' '.join(embedded)}"

    def _senses(self, node: str, token: Token) -> Iterator[str]:
        for kind in SENSES[self.senses]:
            senses: dict[str, float] = getattr(token, kind)
            if self.probabilities:
                likely = {sense: p for sense, p in senses.items() if p >= _LEAST_SENSE}
            else:
                likely = dict.fromkeys(islice(senses, 1), 1.0)
            yield from (f"{node}_sense={escape(sense)}:{p:.2f}" for sense, p in likely.items())

    def _embed(self, tokens: list[Token], **groups: list[int]) -> Iterator[str]:
        if self.embeddings:
            for name, group in groups.items():
                lemmas = (fold(tokens[at].lemma) for at in group)
                if known := [self.embeddings[word] for word in lemmas if word in self.embeddings]:
                    mean = (sum(known[1:], known[0]) / len(known)).tolist()
                    yield from (f"{name}{n}:{value:.2f}" for n, value in enumerate(mean))


def escape(name: str) -> str:
    """A feature's name without the characters that mean something to Vowpal Wabbit."""
    return name if name.isalnum() else _SYNTAX.sub(lambda found: f"%{ord(found[0]):x}", name)


def shrink(vectors: Vectors) -> Vectors:
    """Keep the commonest words and their principal components, so that the model stays small."""
    rows = {fold(word): row for row, word in enumerate(vectors.words)}
    rows |= {word: row for word, row in vectors.rows.items() if word in rows}  # lower case wins
    words = sorted(rows, key=rows.__getitem__)[:_EMBEDDED_WORDS]
    matrix = unit(vectors.matrix[[rows[word] for word in words]])
    matrix -= matrix.mean(axis=0)
    _, axes = np.linalg.eigh(matrix.T @ matrix)
    return Vectors(words, unit(matrix @ axes[:, -_DIMENSIONS:]))


def _relatives(tokens: list[Token]) -> tuple[dict[int | None, list[int]], list[dict[str, int]]]:
    """Each token's children, and its own, its parent's and its nearest siblings' positions."""
    children: dict[int | None, list[int]] = defaultdict(list)
    relatives = [{"node": at} for at in range(len(tokens))]
    for at, token in enumerate(tokens):
        if token.head is not None and token.upos != "PUNCT":
            relatives[at]["parent"] = token.head
            if siblings := children[token.head]:
                relatives[at]["left"], relatives[siblings[-1]]["right"] = siblings[-1], at
            siblings.append(at)
    return children, relatives
