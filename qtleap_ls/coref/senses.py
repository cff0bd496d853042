"""Repairing word senses along coreference chains (D5.7 section 5.2)."""

from collections.abc import Iterable, Iterator, Sequence
from math import log

from ..core.block import Block
from ..core.document import Document, Problem
from ..core.text import Token
from ..wsd.disambiguate import Disambiguate
from ..wsd.knowledge.wordnet import load_wordnet
from .resolution.links import chains

_LEAST_PROBABILITY = 1e-6  # replaces zero, which has no logarithm


class RepairSenses(Block):
    """Make the mentions of one thing agree on a sense, or on senses that are more general than it.

    A mention takes another of its own senses, which swaps probabilities with its first. A chain
    that cannot be made to agree is left alone, and each change is reported.

    wordnet: a folder with WordNet 3.0; by default the installed one.
    pronouns: also give a pronoun the senses of its antecedent.
    """

    requires = ("senses", "antecedents")
    reads = ("wordnet",)

    def __init__(self, wordnet: str | None = None, pronouns: bool = False) -> None:
        self.wordnet, self.pronouns = load_wordnet(wordnet), pronouns

    def process(self, doc: Document) -> Document:
        for context in doc.contexts():
            segment_of = {id(token): s for s in context for token in s.source.tokens}
            for chain in chains([segment.source for segment in context]):
                mentions = [token for token in chain if token.senses and token.upos != "PRON"]
                for token, sense in self._consistent_senses(mentions):
                    if sense != (old := next(iter(token.senses))):
                        self._prefer(token, sense)
                        what = f"changed from sense {old} to {sense} to agree with its chain"
                        problem = Problem(what, token.form, code="sense-changed", severity="note")
                        segment_of[id(token)].problems.append(problem)
                for token in chain if self.pronouns else ():
                    if token.upos == "PRON" and token.antecedent:
                        token.senses = dict(token.antecedent.senses)
                        token.supersenses = dict(token.antecedent.supersenses)
        return doc

    def _consistent_senses(self, mentions: Sequence[Token]) -> list[tuple[Token, str]]:
        """The likeliest choice in which every sense is one mention's, or more general than it."""
        best: list[tuple[Token, str]] = []
        for specific in dict.fromkeys(sense for token in mentions for sense in token.senses):
            allowed = {specific, *self.wordnet.ancestors(specific)}
            choice = []
            for token in mentions:
                if not (sense := next((s for s in token.senses if s in allowed), None)):
                    break
                choice.append((token, sense))
            else:
                best = choice if not best or _likelihood(choice) > _likelihood(best) else best
        return best

    def _prefer(self, token: Token, sense: str) -> None:
        token.senses = _put_first(token.senses, sense)
        if (supersense := self.wordnet.supersense(sense)) in token.supersenses:
            token.supersenses = _put_first(token.supersenses, supersense)


def repair_senses(
    docs: Iterable[Document], wordnet: str | None = None, pronouns: bool = False
) -> Iterator[Document]:
    """Run RepairSenses, after Disambiguate on those contexts that came without senses."""
    disambiguate = Disambiguate(wordnet=wordnet)
    with_senses = (_disambiguate_untagged(disambiguate, doc) for doc in docs)
    return RepairSenses(wordnet, pronouns).stream(with_senses)


def _disambiguate_untagged(disambiguate: Block, doc: Document) -> Document:
    for segments in doc.contexts():
        if not any(token.senses for segment in segments for token in segment.source.tokens):
            disambiguate.process(Document(segments, doc.source_language))
    return doc


def _likelihood(choice: list[tuple[Token, str]]) -> tuple[float, int]:
    """The log probability and, to break a tie, the number of mentions that keep their sense."""
    kept = sum(sense == next(iter(token.senses)) for token, sense in choice)
    return sum(log(max(token.senses[sense], _LEAST_PROBABILITY)) for token, sense in choice), kept


def _put_first(weights: dict[str, float], name: str) -> dict[str, float]:
    """Swap a name with the first one: `{a: 0.6, b: 0.4}` and `b` give `{b: 0.6, a: 0.4}`."""
    names = list(weights)
    names[names.index(name)], names[0] = names[0], name
    return dict(zip(names, weights.values(), strict=True))
