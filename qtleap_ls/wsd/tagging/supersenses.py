"""Supersenses from a sequence tagger (D5.7 section 3.3)."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ...core.block import Block
from ...core.document import Document, Segment
from ...core.errors import ConfigError, needs_extra
from ...core.files import StrPath, atomic_path
from ...core.languages import base_language
from ...core.progress import track
from ...core.text import Sentence, Text, Token

_BATCH = 128  # sentences
_LONGEST = 500  # tokens that are tagged as one sentence
_LEAST_PROBABILITY = 0.001


class TagSupersenses(Block):
    """Tag English nouns and verbs with supersenses, names and words that WordNet lacks included.

    Each token's B, I or O label is misc["Supersense"], as in "B-noun.artifact". Unless it is O,
    `supersenses` has the probabilities of the classes. They replace those of Disambiguate.

    model: a file from `qtleap wsd train`.
    wordnet: the folder of WordNet 3.0, if it is not in a usual place.
    """

    requires = ("lemmas",)
    provides = ("supersenses",)
    reads = ("model", "wordnet")

    def __init__(self, model: StrPath, wordnet: StrPath | None = None) -> None:
        from ..knowledge.wordnet import load_wordnet
        from .tagger import Tagger, TokenFeatures

        self.tagger, self.features = Tagger.load(model), TokenFeatures(load_wordnet(wordnet))

    def process(self, doc: Document) -> Document:
        if base_language(doc.source_language) != "en":
            raise ConfigError("the supersense tagger reads English only; use Disambiguate")
        sentences = (tokens for text in doc.texts() for tokens in _sentences(text))
        while batch := list(islice(sentences, _BATCH)):
            self._tag(batch)
        return doc

    def _tag(self, sentences: Sequence[list[Token]]) -> None:
        import numpy as np

        from .tagger import CLASSES

        marginals = self.tagger.marginals(map(self.features, sentences))
        outside, begins, continues = marginals[:, 0], marginals[:, 1::2], marginals[:, 2::2]
        shares = (begins + continues).round(6)
        tagged = shares.max(axis=1) > outside
        rows = iter(range(len(shares)))
        for tokens in sentences:
            previous = None
            for token, row in zip(tokens, rows, strict=False):
                token.supersenses, token.misc["Supersense"], best = {}, "O", None
                if tagged[row]:
                    order = np.argsort(-shares[row], kind="stable")
                    order = order[shares[row, order] >= _LEAST_PROBABILITY]
                    names, best = [CLASSES[n] for n in order.tolist()], order[0]
                    token.supersenses = dict(zip(names, shares[row, order].tolist(), strict=True))
                    inside = best == previous and continues[row, best] > begins[row, best]
                    token.misc["Supersense"] = f"{'I' if inside else 'B'}-{names[0]}"
                previous = best


def train_supersenses(
    output: StrPath,
    semcor: StrPath | None = None,
    model: str | None = None,
    wordnet: StrPath | None = None,
    epochs: int = 3,
) -> int:
    """Train a tagger on SemCor as spaCy's `model` analyses it, and count the sentences."""
    with needs_extra("analysis"):
        import scipy  # noqa: F401 (its absence should not show only after the long analysis)

    from ...analysis.parse import Analyze
    from ..knowledge.wordnet import load_wordnet
    from .semcor import read_semcor
    from .tagger import Tagger

    sentences, analyze = list(read_semcor(semcor)), Analyze(model, tree=False)

    def texts() -> Iterator[Text]:
        for start in range(0, len(sentences), _BATCH):
            segments = [Segment(Text(string)) for string, _ in sentences[start : start + _BATCH]]
            yield from analyze.process(Document(segments, "en")).texts()

    analysed = track(texts(), "sentences analysed", total=len(sentences))
    examples = zip(analysed, (spans for _, spans in sentences), strict=True)
    with atomic_path(output) as path:  # a wrong path is refused before the long work
        Tagger.train(examples, load_wordnet(wordnet), epochs).save(path)
    return len(sentences)


def _sentences(text: Text) -> Iterator[list[Token]]:
    for sentence in text.sentences or [Sentence(0, len(text.tokens))]:
        for start in range(sentence.start, sentence.end, _LONGEST):
            yield text.tokens[start : min(start + _LONGEST, sentence.end)]
