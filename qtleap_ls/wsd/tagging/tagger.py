"""The supersense tagger's labels, features, training and file (D5.7 section 3.3)."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

import numpy as np

from ...core.errors import InputError
from ...core.files import StrPath
from ...core.text import Span, Text, Token
from ...core.versions import load_arrays, save_arrays
from ..knowledge.array_cache import pack, unpack
from ..knowledge.domain import SenseDomain
from ..knowledge.inventory import CACHE_SIZE, SenseInventory
from ..knowledge.wordnet import SUPERSENSES, WordNet
from ..mentions import MentionFinder
from .crf import UNKNOWN, Floats, LinearChainCRF
from .semcor import plain_supersense

VERSION = 1  # raise it when features change too, since a model stores their names

CLASSES = tuple(name for name in SUPERSENSES if name.startswith(("noun.", "verb.")))
LABELS = ("O", *(f"{position}-{name}" for name in CLASSES for position in "BI"))

_LEAST_USES = 2
_EDGE = Token(0, 0, "", "", "EDGE")


class TokenFeatures:
    """Describes each token by the same number of strings."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.inventory = SenseInventory(wordnet.lexicon, SenseDomain(wordnet), "en")
        self.find_mentions = MentionFinder(self.inventory)
        self._lexeme_features = lru_cache(CACHE_SIZE)(self._describe_lexeme)

    def __call__(self, tokens: Sequence[Token]) -> list[list[str]]:
        padded = [_EDGE, _EDGE, *tokens, _EDGE, _EDGE]
        lemmas = [token.lemma.lower() for token in padded]
        tags = [token.upos for token in padded]
        shapes = [_shape(token.form) for token in padded]
        known: list[tuple[str, ...]] = [("",) * 5] * len(padded)
        # Multiwords are sought as in plain text, which is what the tagger is trained on.
        for mention in self.find_mentions([Text("", tokens=list(tokens), guessed=True)]):
            for at in range(mention.first, mention.last + 1):
                position = "I-" if at > mention.first else "B-"
                known[at + 2] = tuple(
                    position + item for item in self._lexeme_features(mention.lexeme)
                )
        nouns = _next_nouns(tags, [first for first, *_ in known])
        rows = []
        for at, token in enumerate(tokens, 2):
            lemma, tag, first = lemmas[at], tags[at], known[at][0]
            values = (
                *known[at],
                *(tag, token.xpos, f"{lemma} {tag}", token.form.lower(), f"{lemma[-3:]} {tag}"),
                *(f"{shapes[at]} {tag}", f"{shapes[at - 1]} {shapes[at]} {shapes[at + 1]}"),
                *(f"{lemmas[at - 1]} {tag}", f"{lemmas[at + 1]} {tag}"),
                *(lemmas[at - 2], lemmas[at + 2]),
                *(f"{tags[at - 1]} {tag}", f"{tag} {tags[at + 1]}"),
                *(f"{lemmas[at - 1]} {lemma}", f"{lemma} {lemmas[at + 1]}"),
                *(f"{lemma} {tags[at + 1]}", f"{lemma} {tags[at + 1]} {tags[at + 2]}"),
                *(f"{known[at - 1][0]} {first}", f"{first} {known[at + 1][0]}"),
                f"{lemma} {nouns[at]}" if tag == "VERB" else "",
            )
            rows.append([f"{template} {value}" for template, value in enumerate(values)])
        return rows

    def _describe_lexeme(self, lexeme: str) -> tuple[str, ...]:
        """Its first sense's supersense, that one's share, the next two, and its hypernym."""
        senses = self.inventory.senses(lexeme)
        uses: Counter[str] = Counter()
        for synset, used in zip(senses.synsets, senses.counts.tolist(), strict=True):
            uses[plain_supersense(self.wordnet.supersense(synset), lexeme[:-2])] += used + 1
        first = next(iter(uses))
        others = [name for name, _ in uses.most_common() if name != first]
        second, third, *_ = *others, "", ""
        hypernym = "".join(self.wordnet.hypernyms(senses.synsets[0])[:1])
        return first, f"{first} {4 * uses[first] // uses.total()}", second, third, hypernym


@dataclass
class Tagger:
    numbers: dict[str, int]  # each feature's row in the weights
    crf: LinearChainCRF

    def marginals(self, sentences: Iterable[list[list[str]]]) -> Floats:
        """The probability of each of LABELS, for the tokens of all sentences end to end."""
        number = self.numbers.get
        rows = ([[number(name, UNKNOWN) for name in row] for row in rows] for rows in sentences)
        return self.crf.marginals(list(map(np.array, rows)))

    @classmethod
    def train(
        cls, examples: Iterable[tuple[Text, list[Span]]], wordnet: WordNet, epochs: int = 3
    ) -> Tagger:
        """Learn from analysed texts, each with spans whose kinds are supersenses."""
        features = TokenFeatures(wordnet)
        seen: dict[str, int] = defaultdict(count().__next__)
        sequences, labels = [], []
        for text, spans in examples:
            if text.tokens:
                sequences.append(
                    np.array([[seen[f] for f in row] for row in features(text.tokens)])
                )
                labels.append(np.fromiter(_labels(text.tokens, spans), np.int64))
        if not any(sequence.any() for sequence in labels):
            raise InputError("the corpus has no nouns or verbs with senses; give SemCor")
        kept = np.bincount(np.concatenate(sequences, axis=None)) >= _LEAST_USES
        numbers = np.where(kept, np.cumsum(kept), UNKNOWN)
        shape = int(kept.sum()) + 1, len(LABELS)
        crf = LinearChainCRF.train(
            [numbers[sequence] for sequence in sequences], labels, shape, epochs
        )
        return cls({name: int(numbers[n]) for name, n in seen.items() if kept[n]}, crf)

    def save(self, path: StrPath) -> None:
        arrays = {
            "features": pack(name.replace("\n", " ") for name in self.numbers),
            "weights": self.crf.weights.astype(np.float16),
            "transitions": self.crf.transitions,
        }
        save_arrays(path, "supersenses", VERSION, arrays)

    @classmethod
    def load(cls, path: StrPath) -> Tagger:
        arrays = load_arrays(path, "supersenses", VERSION)
        numbers = {name: number for number, name in enumerate(unpack(arrays["features"]), 1)}
        return cls(
            numbers, LinearChainCRF(arrays["weights"].astype(np.float32), arrays["transitions"])
        )


def _labels(tokens: Sequence[Token], spans: Sequence[Span]) -> Iterator[int]:
    previous = None
    for token in tokens:
        span = next((span for span in spans if span.start <= token.start < span.end), None)
        inside = span is previous
        yield LABELS.index(f"{'BI'[inside]}-{span.kind}") if span and span.kind in CLASSES else 0
        previous = span


def _next_nouns(tags: Sequence[str], supersenses: Sequence[str]) -> list[str]:
    """For each token, the supersense of the noun that follows it in its clause: a verb's object."""
    nouns, noun = [], ""
    for tag, supersense in zip(reversed(tags), reversed(supersenses), strict=True):
        nouns.append(noun)
        if tag in ("NOUN", "PROPN", "PRON"):
            noun = supersense or tag
        elif tag in ("VERB", "AUX", "PUNCT", "CCONJ", "SCONJ"):
            noun = ""
    return nouns[::-1]


@lru_cache(CACHE_SIZE)
def _shape(form: str) -> str:
    classes = (
        "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in form
    )
    return re.sub(r"(.)\1+", r"\1\1", "".join(classes))
