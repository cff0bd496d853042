"""What translates a source word: by alignment, by span, by dictionary, or by its place."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property

from rapidfuzz.distance import Prefix
from rapidfuzz.fuzz import ratio

from ...core.document import Segment
from ...core.text import Span
from ..resolution.english import english, pronoun_kind, pronoun_sort
from ..tree import NOUNS, Word, fold
from .agreement import number_of, parse
from .matching import contenders, distance, match, opposite_sentences, same_role
from .morphology import Morphology
from .paradigms import fits
from .rewrite import span_at

Dictionary = Callable[[str], Mapping[str, float]]

NATURAL = {
    "man": parse("Masc Sing"),
    "woman": parse("Fem Sing"),
    "thing": parse("Neut Sing"),
    "several": parse("Plur"),
}
SHORT = 12  # words in a sentence that a translator is unlikely to rearrange
_NOISE = 0.02  # of the likeliest translation's probability; rarer ones are an aligner's slips
_COGNATE = 0.8
_FEW = 3  # so many nouns can be told apart by their roles and their order


class Counterparts:
    """The words on the two sides of one segment."""

    def __init__(
        self,
        segment: Segment,
        source: list[Word],
        target: list[Word],
        morphology: Morphology,
        dictionary: Dictionary,
        guess: bool,
    ) -> None:
        self.segment, self.source, self.target = segment, source, target
        self._morphology, self._grammar = morphology, morphology.grammar
        self._dictionary, self._guess = dictionary, guess
        self.noun = cache(self._find_noun)

    def _find_noun(self, word: Word) -> list[Word]:
        """What translates a noun: one word, several that may, or none if it is not known."""
        if linked := self._aligned[word]:
            return _tops(list(filter(self._morphology.is_noun, linked)) or linked)
        span = span_at(self.segment.source, word.token)
        if span and not span.translations:
            return []  # what is kept as it is has no gender
        if restored := self._restored.get(id(span)) if span else None:
            return self._nouns_in(restored)
        if not self.opposite(word):
            return []
        sources = list(filter(_heads_a_phrase, word.sentence))
        targets = list(filter(self._may_head_a_phrase, self.opposite(word)))
        pairs = match(sources, targets, self._meaning, at_least=1)
        found = pairs.get(word)
        if found and found.guessed and found.token.form == word.token.form:
            # Left untranslated, it has a gender only if an article shows one.
            return [found] if found.dependents("det", "case") else []
        if found or not self._guess or word not in sources or not word.form.isalpha():
            return contenders(word, pairs, targets, self._meaning)
        return _by_place(
            word,
            [noun for noun in sources if noun not in pairs],
            [
                noun
                for noun in filter(self._morphology.is_noun, targets)
                if noun not in pairs.values()
            ],
        )

    def pronoun(self, word: Word) -> Word | None:
        """The pronoun that translates a pronoun."""
        kind = pronoun_kind(word)
        if linked := self._aligned[word]:
            return next((other for other in linked if self._is_pronoun(other, kind)), None)
        if not self.opposite(word):
            return None
        sources = [other for other in word.sentence if pronoun_kind(other) == kind]
        targets = [other for other in self.opposite(word) if self._is_pronoun(other, kind)]
        if any(other.form in ("you", "your") for other in word.sentence):
            targets = [other for other in targets if other.token.form not in self._grammar.polite]
        if not targets or len(targets) > len(sources):
            return None

        def likeness(ours: Word, theirs: Word) -> float:
            form = self._grammar.stand_ins.get(theirs.form, theirs.form)
            literal = fits(self._grammar.readings(kind, form), NATURAL[pronoun_sort(ours)])
            return 2 * same_role(ours, theirs) + literal - distance(ours, sources, theirs, targets)

        found = match(sources, targets, likeness, 0 if len(sources) == len(targets) else 2)
        # With a pronoun missing, another of ours may be the one that was translated.
        spare = [other for other in sources if other not in found]
        if word in found and any(
            pronoun_sort(other) == pronoun_sort(word) and same_role(other, word) == 1
            for other in spare
        ):
            return None
        return found.get(word)

    def predicate(self, word: Word) -> Word | None:
        """The translation of the predicate whose subject this is."""
        if word.relation != "nsubj" or not (head := word.head):
            return None
        group = [word, head, *head.dependents("aux", "cop")]
        clauses = {other.clause for member in group for other in self._aligned[member]}
        if not clauses and head.relation == "root" and self._guess and len(word.sentence) <= SHORT:
            clauses = {other for other in self.opposite(word) if other.relation == "root"}
        return clauses.pop() if len(clauses) == 1 else None

    def opposite(self, word: Word) -> list[Word]:
        """The translation of a word's sentence."""
        return self._opposite.get(word, [])

    @cached_property
    def _opposite(self) -> dict[Word, list[Word]]:
        return opposite_sentences(self.source, self.target)

    @cached_property
    def _aligned(self) -> dict[Word, list[Word]]:
        links = defaultdict(list)
        for ours, theirs in self.segment.alignment:
            links[self.source[ours]].append(self.target[theirs])
        return links

    @cached_property
    def _restored(self) -> dict[int, Span]:
        spans = self.segment.target.spans if self.segment.target else []
        return {id(span.origin): span for span in spans}

    def _nouns_in(self, restored: Span) -> list[Word]:
        first, last = (
            bisect_right(self.target, offset, key=lambda word: word.token.end)
            for offset in (restored.start, restored.end)
        )
        return _tops(list(filter(self._morphology.is_noun, self.target[first:last])))

    def _is_pronoun(self, word: Word, kind: str) -> bool:
        grammar = self._grammar
        opens = not word.index or not self.target[word.index - 1].form[-1:].isalnum()
        if word.token.form in grammar.polite and (not opens or word.neighbour(-1) == ","):
            return False
        if kind == "personal" and word.form in grammar.stand_ins:
            is_relative = "Rel" in word.feature("PronType")
            return word.upos == "PRON" and word.relation == "obj" and not is_relative
        if not grammar.readings(kind, word.form):
            return False
        if not word.upos:
            return word.form not in grammar.homonyms
        owns = bool(word.feature("Poss")) or word.upos == "DET"
        return word.upos in ("PRON", "DET") and owns == (kind == "possessive")

    def _may_head_a_phrase(self, word: Word) -> bool:
        if not word.upos:
            return word.form.isalpha()
        if word.guessed and self._grammar.capital_nouns and word.token.form.islower():
            return False  # a word that the engine left in English
        in_a_name = word.relation in ("flat", "compound")
        return word.upos in NOUNS and not in_a_name and word.form.replace("-", "").isalpha()

    def _meaning(self, source: Word, target: Word) -> float:
        """At least 1 if a dictionary, or else the spelling, says that one translates the other."""
        listed = {**self._dictionary(source.lemma), **self._dictionary(source.form)}
        if span := span_at(self.segment.source, source.token):
            listed = span.translations
        best = max(listed.values(), default=0) or 1
        shares = [p / best for entry, p in listed.items() if self._is_form_of(target, fold(entry))]
        if shares and max(shares) >= _NOISE:
            return 1 + 2 * max(shares)
        alike = ratio(source.lemma, target.lemma.rpartition("-")[2]) / 100
        return 2 * alike if self._guess and alike >= _COGNATE else 0

    def _is_form_of(self, word: Word, entry: str) -> bool:
        if entry in (word.form, word.lemma):
            return True
        if self._grammar.compounds:
            return len(entry) > 3 and word.lemma.endswith(entry)
        stem = Prefix.similarity(entry, word.form)
        endings = ("", *self._grammar.case_endings)
        return stem > 2 and entry[stem:] in endings and word.form[stem:] in endings


def _by_place(word: Word, sources: list[Word], targets: list[Word]) -> list[Word]:
    """Among a few nouns, role and order tell which is which. Among many, it may be any."""

    def likeness(ours: Word, theirs: Word) -> float:
        same_number = bool(number_of(ours.token.feats) & number_of(theirs.token.feats))
        apart = distance(ours, sources, theirs, targets)
        return 2 * same_role(ours, theirs) + same_number - 1.5 * apart

    if max(len(sources), len(targets)) > _FEW:
        return targets
    pairs = match(sources, targets, likeness, 0.5 if len(sources) == len(targets) else 2.1)
    return contenders(word, pairs, targets, likeness)


def _heads_a_phrase(word: Word) -> bool:
    # "Yesterday" and "last night" become adverbs.
    is_adverbial = word.lemma in english("time") and not word.dependents("case", "det")
    return word.upos in NOUNS and word.relation not in ("compound", "flat") and not is_adverbial


def _tops(words: list[Word]) -> list[Word]:
    return [word for word in words if word.head not in words]
