"""The block that turns the discriminative model's confident choices into terms (D5.7 section 3)."""

from collections.abc import Iterator, Sequence

from ...core import kinds
from ...core.block import Block
from ...core.document import Document
from ...core.errors import ConfigError, check_choice
from ...core.languages import standard_language
from ...core.orthography.words import capitalized
from ...core.text import Span, Text, Token
from .discriminative import OPEN_CLASSES, ChoiceModel

_LEAST_OPTION = 0.05
_JOINERS = frozenset("-_/'’")


class ChooseWords(Block):
    """Mark a word as a term where a trained model is confident of its translation.

    The span lists the likely translations with their probabilities, for engines that take several.

    model: a file written by `qtleap lex train-choice`.
    threshold: the least probability of the best translation.
    classes: the parts of speech to choose for, among NOUN, PROPN, VERB, ADJ and ADV.
    """

    reads = ("model",)

    def __init__(
        self, model: str, threshold: float = 0.8, classes: Sequence[str] = ("NOUN", "PROPN")
    ) -> None:
        if not 0 <= threshold <= 1:
            raise ConfigError(f"the threshold is a probability from 0 to 1, not {threshold}")
        names = [classes] if isinstance(classes, str) else classes
        self.classes = {check_choice("class", name.upper(), OPEN_CLASSES) for name in names}
        self.path, self.threshold = model, threshold
        self.model = ChoiceModel.load(model)
        self.requires = self.model.features.requires

    def process(self, doc: Document) -> Document:
        asked = doc.source_language, doc.target_language
        for ours, theirs in zip(self.model.languages, asked, strict=True):
            if theirs and standard_language(theirs) != standard_language(ours):
                trained = " to ".join(self.model.languages)
                raise ConfigError(f"{self.path} translates {trained}; check -s and -t")
        for text in doc.texts():
            text.add_spans(self._spans(text))
        return doc

    def _spans(self, text: Text) -> Iterator[Span]:
        positions = (
            at
            for at, token in enumerate(text.tokens)
            if token.upos in self.classes and _stands_alone(text, token)
        )
        for at, ranked in self.model.predict(text, positions):
            token, best = text.tokens[at], max(ranked.values())
            if best >= self.threshold:
                options = {
                    capitalized(word) if token.form[0].isupper() else word: round(chance, 4)
                    for word, chance in ranked.items()
                    if chance >= min(best, _LEAST_OPTION)
                }
                yield Span(token.start, token.end, kinds.TERM, best, options)


def _stands_alone(text: Text, token: Token) -> bool:
    """Part of a compound, a path or a contraction cannot be translated by itself."""
    return _JOINERS.isdisjoint(
        text.string[token.start - 1 : token.start] + text.string[token.end : token.end + 1]
    )
