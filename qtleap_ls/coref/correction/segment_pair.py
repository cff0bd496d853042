"""Finding the target word for a source word: by alignment, span, dictionary or position."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, cached_property

from rapidfuzz.distance import Prefix
from rapidfuzz.fuzz import ratio

from ...core.document import Segment
from ...core.text import Span
from ..resolution.english import english, pronoun_category, pronoun_kind
from ..tree import NOUNS, Word, fold
from .agreement import number_of, parse
from .matching import align_sentences, candidates_for, distance, match, same_role
from .morphology import Morphology
from .paradigms import fits
from .rewrite import span_at

Dictionary = Callable[[str], Mapping[str, float]]

# The gender and number that a literal translation of each category of English pronoun has.
LITERAL = {
    "man": parse("Masc Sing"),
    "woman": parse("Fem Sing"),
    "thing": parse("Neut Sing"),
    "several": parse("Plur"),
}
SHORT_SENTENCE = 12  # words in a sentence that a translator is unlikely to rearrange
_LEAST_SHARE = 0.02  # of the best translation's probability; rarer ones are alignment errors
_COGNATE_SIMILARITY = 0.8
_MOST_NOUNS_BY_POSITION = 3  # more cannot be told apart by their roles and their order


class SegmentPair:
    """The source and target words of one segment, and which translate which."""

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
            return _heads(list(filter(self._morphology.is_noun, linked)) or linked)
        span = span_at(self.segment.source, word.token)
        if span and not span.translations:
            return []  # what is kept as it is has no gender
        if restored := self._restored.get(id(span)) if span else None:
            return self._nouns_in(restored)
        if not self.translated_sentence(word):
            return []
        sources = list(filter(_heads_a_phrase, word.sentence))
        targets = list(filter(self._may_head_a_phrase, self.translated_sentence(word)))
        pairs = match(sources, targets, self._translation_score, at_least=1)
        found = pairs.get(word)
        if found and found.guessed and found.token.form == word.token.form:
            # Left untranslated, it has a gender only if an article shows one.
            return [found] if found.dependents("det", "case") else []
        if found or not self._guess or word not in sources or not word.form.isalpha():
            return candidates_for(word, pairs, targets, self._translation_score)
        return _by_role_and_position(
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
        if not self.translated_sentence(word):
            return None
        sources = [other for other in word.sentence if pronoun_kind(other) == kind]
        targets = [w for w in self.translated_sentence(word) if self._is_pronoun(w, kind)]
        if any(other.form in ("you", "your") for other in word.sentence):
            targets = [other for other in targets if other.token.form not in self._grammar.polite]
        if not targets or len(targets) > len(sources):
            return None

        def similarity(source: Word, target: Word) -> float:
            form = self._grammar.demonstratives.get(target.form, target.form)
            literal = fits(self._grammar.readings(kind, form), LITERAL[pronoun_category(source)])
            apart = distance(source, sources, target, targets)
            return 2 * same_role(source, target) + literal - apart

        found = match(sources, targets, similarity, 0 if len(sources) == len(targets) else 2)
        # If the translation has fewer pronouns, this one may translate a similar source pronoun.
        unmatched = [other for other in sources if other not in found]
        if word in found and any(
            pronoun_category(other) == pronoun_category(word) and same_role(other, word) == 1
            for other in unmatched
        ):
            return None
        return found.get(word)

    def predicate(self, word: Word) -> Word | None:
        """The translation of the predicate whose subject this is."""
        if word.relation != "nsubj" or not (head := word.head):
            return None
        group = [word, head, *head.dependents("aux", "cop")]
        clauses = {other.clause for member in group for other in self._aligned[member]}
        may_guess = self._guess and len(word.sentence) <= SHORT_SENTENCE
        if not clauses and head.relation == "root" and may_guess:
            clauses = {w for w in self.translated_sentence(word) if w.relation == "root"}
        return clauses.pop() if len(clauses) == 1 else None

    def translated_sentence(self, word: Word) -> list[Word]:
        """The translation of a word's sentence."""
        return self._sentence_alignment.get(word, [])

    @cached_property
    def _sentence_alignment(self) -> dict[Word, list[Word]]:
        return align_sentences(self.source, self.target)

    @cached_property
    def _aligned(self) -> dict[Word, list[Word]]:
        links = defaultdict(list)
        for i, j in self.segment.alignment:
            links[self.source[i]].append(self.target[j])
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
        return _heads(list(filter(self._morphology.is_noun, self.target[first:last])))

    def _is_pronoun(self, word: Word, kind: str) -> bool:
        grammar = self._grammar
        is_initial = not word.index or not self.target[word.index - 1].form[-1:].isalnum()
        # "Sie" with a capital means "you", unless it may open a sentence.
        if word.token.form in grammar.polite and (not is_initial or word.neighbour(-1) == ","):
            return False
        if kind == "personal" and word.form in grammar.demonstratives:
            is_relative = "Rel" in word.feature("PronType")
            return word.upos == "PRON" and word.relation == "obj" and not is_relative
        if not grammar.readings(kind, word.form):
            return False
        if not word.upos:
            return word.form not in grammar.homonyms
        is_possessive = bool(word.feature("Poss")) or word.upos == "DET"
        return word.upos in ("PRON", "DET") and is_possessive == (kind == "possessive")

    def _may_head_a_phrase(self, word: Word) -> bool:
        if not word.upos:
            return word.form.isalpha()
        if word.guessed and self._grammar.capital_nouns and word.token.form.islower():
            return False  # a word that the engine left in English
        in_a_name = word.relation in ("flat", "compound")
        return word.upos in NOUNS and not in_a_name and word.form.replace("-", "").isalpha()

    def _translation_score(self, source: Word, target: Word) -> float:
        """At least 1 if a dictionary, or else the spelling, says that one translates the other."""
        listed = {**self._dictionary(source.lemma), **self._dictionary(source.form)}
        if span := span_at(self.segment.source, source.token):
            listed = span.translations
        best = max(listed.values(), default=0) or 1
        shares = [p / best for entry, p in listed.items() if self._is_form_of(target, fold(entry))]
        if shares and max(shares) >= _LEAST_SHARE:
            return 1 + 2 * max(shares)
        alike = ratio(source.lemma, target.lemma.rpartition("-")[2]) / 100
        return 2 * alike if self._guess and alike >= _COGNATE_SIMILARITY else 0

    def _is_form_of(self, word: Word, entry: str) -> bool:
        if entry in (word.form, word.lemma):
            return True
        if self._grammar.compounds:
            return len(entry) > 3 and word.lemma.endswith(entry)
        stem = Prefix.similarity(entry, word.form)
        endings = ("", *self._grammar.case_endings)
        return stem > 2 and entry[stem:] in endings and word.form[stem:] in endings


def _by_role_and_position(word: Word, sources: list[Word], targets: list[Word]) -> list[Word]:
    """A noun's candidates by role and order. If the nouns are many, all are candidates."""

    def similarity(source: Word, target: Word) -> float:
        same_number = bool(number_of(source.token.feats) & number_of(target.token.feats))
        apart = distance(source, sources, target, targets)
        return 2 * same_role(source, target) + same_number - 1.5 * apart

    if max(len(sources), len(targets)) > _MOST_NOUNS_BY_POSITION:
        return targets
    pairs = match(sources, targets, similarity, 0.5 if len(sources) == len(targets) else 2.1)
    return candidates_for(word, pairs, targets, similarity)


def _heads_a_phrase(word: Word) -> bool:
    # "Yesterday" and "last night" become adverbs.
    is_adverbial = word.lemma in english("time") and not word.dependents("case", "det")
    return word.upos in NOUNS and word.relation not in ("compound", "flat") and not is_adverbial


def _heads(words: list[Word]) -> list[Word]:
    """The words that depend on none of the others."""
    return [word for word in words if word.head not in words]
