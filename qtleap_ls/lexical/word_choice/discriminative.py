"""The discriminative translation model (D5.7 section 3.1), as section 3.4 plans it.

One Vowpal Wabbit model serves all words. Its features depend on the label: a source word's own
features are crossed with each candidate, both as this word's translation and as any word's.
"""

from __future__ import annotations

import json
import math
import random
import threading
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...analysis.vectors import Vectors
from ...core.document import Segment
from ...core.errors import InputError, needs_extra
from ...core.files import StrPath
from ...core.progress import track
from ...core.text import Text, Token
from ...core.versions import load_arrays, save_arrays
from ..spellings import Spellings
from ..words import fold
from .features import ChoiceFeatures, escape

KIND, VERSION = "word choice model", 1
OTHER = ""  # the label of a word that has a rare translation, or no single word for one
OPEN_CLASSES = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")

_BITS = 22
_MODEL = f"--quiet -b {_BITS} --csoaa_ldf mc --loss_function logistic --probabilities"
_INTERACTIONS = "-q cp -q ct -q et --ignore_linear c --ignore_linear e"
_LEARNING = "-l 0.3"
_PASSES = 2
_MOST_CANDIDATES = 12
_MIN_COUNT = 2

LabelCounts = Mapping[str, Mapping[str, int]]  # a word's labels: commonest first, OTHER last


@dataclass(frozen=True)
class ChoiceAccuracy:
    """Of the `words` that had a choice, how many each method got right, and a sign test."""

    words: int
    model: int
    commonest: int
    p_value: float

    def __str__(self) -> str:
        if not self.words:
            return "no word of these pairs had a choice of translations; hold out more"
        model, commonest = self.model / self.words, self.commonest / self.words
        return (
            f"{model:.1%} of {self.words:,} words right; "
            f"the commonest translation: {commonest:.1%} (p = {self.p_value:.2g})"
        )


class ChoiceModel:
    """Chooses among a word's translations by the words around it. Threads may share one.

    It maps word forms to word forms or, with `lemmas`, lemmas to lemmas as D5.7 does.
    """

    def __init__(
        self,
        languages: tuple[str, str],
        features: ChoiceFeatures,
        lemmas: bool,
        candidates: LabelCounts,
        weights: NDArray[np.float32],
    ) -> None:
        self.languages, self.features, self.lemmas = languages, features, lemmas
        self.candidates, self.weights = candidates, weights
        self._lock = threading.Lock()
        self._vw = _workspace("--testonly")
        for index in np.flatnonzero(weights).tolist():
            self._vw.set_weight(index, 0, weights.item(index))

    @classmethod
    def train(
        cls,
        segments: Iterable[Segment],
        languages: tuple[str, str],
        features: ChoiceFeatures,
        lemmas: bool = False,
    ) -> ChoiceModel:
        """Learn from aligned segments that have what the features require."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        spellings, starts = Spellings(), array("q")
        with TemporaryDirectory() as folder, Path(folder, "seen").open("w+b") as seen:
            # The candidates are known only at the end, so the features are kept in a file.
            for segment in segments:
                labels = _reference_labels(segment, lemmas)
                extracted = features.extract(segment.source, labels)
                for (at, label), shared in zip(labels.items(), extracted, strict=True):
                    word = _word_and_tag(segment.source.tokens[at], lemmas)
                    counts[word][label] += 1
                    starts.append(seen.tell())
                    seen.write(f"{json.dumps([word, label, shared])}\n".encode())
                if segment.target:
                    spellings.learn(_word(token, lemmas) for token in segment.target.tokens)
            candidates = _candidates(counts, spellings)
            labelled = cache(lambda word, label: _label_lines(word, candidates[word], label))
            with Path(folder, "examples").open("wb") as examples:
                for start in track(random.Random(1).sample(starts, len(starts)), "examples made"):
                    seen.seek(start)
                    word, label, shared = json.loads(seen.readline())
                    if word in candidates:
                        examples.write(f"shared {shared}\n{labelled(word, label)}\n\n".encode())
            weights = _learn(Path(folder, "examples"))
        return cls(languages, features, lemmas, candidates, weights)

    def predict(
        self, text: Text, positions: Iterable[int]
    ) -> Iterator[tuple[int, dict[str, float]]]:
        """Those of the tokens that the model knows, each with its translations, likeliest first.

        The probabilities sum to less than 1, since none of the translations may be right.
        """
        words = {at: _word_and_tag(text.tokens[at], self.lemmas) for at in positions}
        known = [at for at, word in words.items() if word in self.candidates]
        for at, shared in zip(known, self.features.extract(text, known), strict=True):
            options = self.candidates[words[at]]
            with self._lock:
                chances = self._vw.predict(f"shared {shared}\n{_label_lines(words[at], options)}")
            ranked = sorted(zip(options, chances, strict=True), key=lambda option: -option[1])
            yield at, {label: chance for label, chance in ranked if label != OTHER}

    def evaluate(self, segments: Iterable[Segment]) -> ChoiceAccuracy:
        """Compare with the commonest translation, on words linked one to one with a reference."""
        with needs_extra("lexical"):
            from scipy.stats import binomtest

        outcomes: Counter[tuple[bool, bool]] = Counter()
        for segment in segments:
            labels = {
                at: label for at, label in _reference_labels(segment, self.lemmas).items() if label
            }
            for at, ranked in self.predict(segment.source, labels):
                if len(ranked) > 1:
                    options = self.candidates[_word_and_tag(segment.source.tokens[at], self.lemmas)]
                    ours, usual = (fold(next(iter(order))) for order in (ranked, options))
                    outcomes[ours == labels[at], usual == labels[at]] += 1
        both, wins, losses = outcomes[True, True], outcomes[True, False], outcomes[False, True]
        p_value = binomtest(wins, wins + losses).pvalue if wins + losses else 1
        return ChoiceAccuracy(outcomes.total(), both + wins, both + losses, float(p_value))

    def save(self, path: StrPath) -> None:
        """Store bare weights: Vowpal Wabbit's own files also hold options that it would obey."""
        features, embeddings = self.features, self.features.embeddings
        settings = {
            "languages": self.languages,
            "features": [features.senses, features.nodes, features.probabilities],
            "lemmas": self.lemmas,
            "candidates": self.candidates,
            "embedded": embeddings.words if embeddings else [],
        }
        indices = np.flatnonzero(self.weights).astype(np.uint32)
        arrays = {
            "settings": np.frombuffer(json.dumps(settings).encode(), np.uint8),
            "indices": indices,
            "weights": self.weights[indices],
            "embeddings": embeddings.matrix if embeddings else [],
        }
        save_arrays(path, KIND, VERSION, arrays)

    @classmethod
    def load(cls, path: StrPath) -> ChoiceModel:
        arrays = load_arrays(path, KIND, VERSION)
        settings = json.loads(arrays["settings"].tobytes())
        senses, nodes, probabilities = settings["features"]
        words = settings["embedded"]
        embeddings = Vectors(words, arrays["embeddings"]) if words else None
        features = ChoiceFeatures(senses, nodes, probabilities, embeddings)
        weights = np.zeros(1 << _BITS, np.float32)
        weights[arrays["indices"]] = arrays["weights"]
        languages = tuple(settings["languages"])
        return cls(languages, features, settings["lemmas"], settings["candidates"], weights)


def _word(token: Token, lemmas: bool) -> str:
    return (lemmas and token.lemma) or token.form


def _word_and_tag(token: Token, lemmas: bool) -> str:
    """`file/NOUN`. PROPN counts as NOUN, since taggers mistake a menu's nouns for names."""
    return f"{fold(_word(token, lemmas))}/{token.upos.replace('PROPN', 'NOUN')}"


def _reference_labels(segment: Segment, lemmas: bool) -> dict[int, str]:
    """The label of each open-class source token: the word that is linked to it alone."""
    tokens = segment.source.tokens
    labels = {at: OTHER for at, token in enumerate(tokens) if token.upos in OPEN_CLASSES}
    sources, targets = (Counter(link[side] for link in segment.alignment) for side in (0, 1))
    for i, j in segment.alignment:
        if i in labels and sources[i] == targets[j] == 1 and segment.target:
            word = _word(segment.target.tokens[j], lemmas)
            labels[i] = fold(word) if word[0].isalpha() else OTHER
    return labels


def _candidates(counts: Mapping[str, Counter[str]], spellings: Spellings) -> LabelCounts:
    candidates = {}
    for word, labels in counts.items():
        common = [(label, n) for label, n in labels.most_common() if label and n >= _MIN_COUNT]
        if kept := {spellings.usual(label): n for label, n in common[:_MOST_CANDIDATES]}:
            # Add one to OTHER, so that a rare word's only translation does not look certain.
            candidates[word] = kept | {OTHER: labels.total() - sum(kept.values()) + 1}
    if not candidates:
        raise InputError("no word is translated the same way twice; give a larger corpus")
    return candidates


def _label_lines(word: str, options: Mapping[str, int], right: str | None = None) -> str:
    """A line for each of a word's labels, with its cost if the right one is known."""
    known = right is not None
    if right is not None and right not in map(fold, options):
        right = OTHER
    lines = []
    for number, (label, count) in enumerate(options.items(), 1):
        # An example is left out of its own label's count, or rare labels would look too good.
        own = fold(label) == right
        share = (count - own + 0.1) / (sum(options.values()) - known + 0.2)
        cost = f":{int(not own)}" if known else ""
        name, odds = escape(label), math.log(share / (1 - share))
        lines.append(f"{number}{cost} |p {escape(word)}={name} |t ={name} |f odds:{odds:.2f}")
    return "\n".join(lines)


def _learn(examples: Path) -> NDArray[np.float32]:
    passes = ["--passes", str(_PASSES), "--holdout_off", "--cache_file", f"{examples}.cache"]
    vw = _workspace(*_LEARNING.split(), "--data", str(examples), *passes)
    weights = np.fromiter(map(vw.get_weight, range(1 << _BITS)), np.float32)
    vw.finish()
    return weights


def _workspace(*options: str) -> Any:
    with needs_extra("lexical"):
        from vowpalwabbit import Workspace
    return Workspace(arg_list=[*_MODEL.split(), *_INTERACTIONS.split(), *options])
