"""Correcting the gender and number of a translation's pronouns (D5.7 section 5.1)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ...core.block import Block
from ...core.document import Document, Problem, Segment
from ...core.errors import InputError, check_choice
from ...core.files import StrPath, as_paths
from ...core.pairs import PerPair
from ...core.text import Text
from ...formats.tables.dictd import dictd_files, is_dictd
from ...gazetteer.lexicon import Lexicon
from ...gazetteer.sources import with_partners
from ...lexical.table import LexicalTable
from ..resolution.english import pronoun_kind
from ..tree import read_words
from .morphology import Morphology
from .noun_lexicon import NounLexicon
from .paradigms import KINDS, grammar_of
from .personal import PersonalPronouns
from .reinflection import Correction
from .relatives import correct_relative
from .rewrite import Change, apply_changes, is_editable, recase
from .segment_pair import Dictionary, SegmentPair


class AgreePronouns(Block):
    """Give each pronoun of a Czech, Dutch or German translation its antecedent's gender and number.

    The pronoun keeps its case. Where anything is in doubt nothing changes, and each change is
    reported. A person's translation (state "final") never changes. An antecedent's translation is
    found by the segment's alignment and spans, if it has any.

    table: a lexical table or a dictionary, source to target, to find it by as well.
    gazetteer: catalogs or .gaz lists to use as such a dictionary.
    guess: if all those fail, go by spelling, and by a noun's role and place in a short sentence.
    nouns: a lexicon from `qtleap coref nouns`, for a translation that has tokens but no tags.
    kinds: which of "relative", "personal" and "possessive" to correct.
    trust: take the translation's tags and tree to be right. By default those that came with it
        are, and those from Analyze are not.
    """

    reads = ("table", "gazetteer", "nouns")

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        for path in with_partners(super().files(options)):
            yield from dictd_files(path) if is_dictd(path) else [path]

    def __init__(
        self,
        table: StrPath | LexicalTable | None = None,
        gazetteer: StrPath | Sequence[StrPath] = (),
        guess: bool = True,
        nouns: StrPath | None = None,
        kinds: Sequence[str] = KINDS,
        trust: bool | None = None,
    ) -> None:
        kinds = [kinds] if isinstance(kinds, str) else kinds
        self.kinds = {check_choice("kind of pronoun", kind, KINDS) for kind in kinds}
        if table is not None and not isinstance(table, LexicalTable):
            table = LexicalTable.load(table)
        self.table, self.gazetteer = table, as_paths(gazetteer)
        self.guess, self.trust = guess, trust
        self.nouns = NounLexicon.load(nouns) if nouns else None
        self.requires = (
            "target tokens" if nouns else "target lemmas",
            "antecedents" if self.kinds - {"relative"} else "target tree",
        )
        self._resources = PerPair("pronoun agreement", self._load)

    def process(self, doc: Document) -> Document:
        morphology, dictionary = self._resources(doc.source_language, doc.target_language)
        texts = iter(doc.texts("target"))
        for context in doc.contexts():
            targets = [next(texts) for _ in context]
            pairs = []
            for segment, target in zip(context, targets, strict=True):
                _check_alignment(segment, target)
                guessed = target.guessed if self.trust is None else not self.trust
                source_words = read_words(segment.source, doc.source_language)
                target_words = read_words(target, doc.target_language, guessed)
                pairs.append(
                    SegmentPair(
                        segment, source_words, target_words, morphology, dictionary, self.guess
                    )
                )
            personal = PersonalPronouns(pairs, morphology)
            for pair, target in zip(pairs, targets, strict=True):
                if pair.segment.state != "final":
                    corrections = list(self._corrections(pair, personal, morphology))
                    _apply(corrections, pair.segment, target)
        return doc

    def _corrections(
        self, pair: SegmentPair, personal: PersonalPronouns, morphology: Morphology
    ) -> Iterator[Correction | None]:
        if "relative" in self.kinds:
            yield from (correct_relative(word, morphology) for word in pair.target)
        for word in pair.source:
            if word.token.antecedent and pronoun_kind(word) in self.kinds:
                yield personal.correct(pair, word)

    def _load(self, source: str, target: str) -> tuple[Morphology, Dictionary]:
        morphology = Morphology(grammar_of(target), self.nouns)
        lexicon = Lexicon.load(self.gazetteer, source, target) if self.gazetteer else None

        @lru_cache(maxsize=10_000)
        def dictionary(word: str) -> Mapping[str, float]:
            listed = lexicon.translations(word) if lexicon else {}
            return listed or (self.table.translations(word) if self.table else {})

        return morphology, dictionary


def _check_alignment(segment: Segment, target: Text) -> None:
    sources, targets = len(segment.source.tokens), len(target.tokens)
    for i, j in segment.alignment:
        if not (0 <= i < sources and 0 <= j < targets):
            raise InputError(
                f"segment {segment.number}: the link {i}-{j} is outside its {sources} and "
                f"{targets} tokens; count from 0, source first"
            )


def _apply(corrections: list[Correction | None], segment: Segment, target: Text) -> None:
    """Make and report each correction whose words are all editable and not yet changed."""
    accepted: dict[int, Change] = {}
    for antecedent, changes in filter(None, corrections):
        tokens = [change.token for change in changes]
        if all(id(token) not in accepted and is_editable(target, token) for token in tokens):
            for change in changes:
                accepted[id(change.token)] = change
                old = change.token.form
                what = f"changed to {recase(change.form, old)} to agree with {antecedent}"
                segment.problems.append(Problem(what, old, code="pronoun-changed", severity="note"))
    apply_changes(target, accepted.values())
