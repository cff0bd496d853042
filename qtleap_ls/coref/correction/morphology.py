"""A noun's gender and number: from its tags, its article, a treebank's lexicon, or its ending."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce

from ..tree import NOUNS, Word
from .agreement import ANY, Agreement, narrow, number_of, of_features, only, parse, union
from .noun_lexicon import NounLexicon
from .paradigms import Grammar, in_case

_SHORTEST_PART = 4  # of a compound, or of a stem
_LONGEST_PART = 40
_CASES = {"nsubj": "Nom", "obj": "Acc"}


class Morphology:
    """Infers the gender and number of one language's nouns."""

    def __init__(self, grammar: Grammar, lexicon: NounLexicon | None = None) -> None:
        self.grammar = grammar
        self._forms = {
            form: parse("|".join(readings))
            for form, readings in (lexicon.readings if lexicon else {}).items()
        }
        self._stems: dict[str, Agreement] = defaultdict(frozenset)
        for form, agreement in self._forms.items():
            for stem in self._stems_of(form):
                self._stems[stem] |= only(agreement, "Gender", "Animacy")

    def is_noun(self, word: Word) -> bool:
        return word.upos in NOUNS if word.upos else self._listed_part(word) in self._forms

    def agreement(self, noun: Word) -> Agreement:
        """A noun's likeliest gender and number. Given tags count most, and a tagger's least."""
        tagged = of_features(noun.token.feats)
        if noun.guessed:
            hints = [self.possible(noun), number_of(noun.token.feats), tagged]
        else:
            hints = [tagged, self._articles(noun), self._listed(noun), self._by_ending(noun)]
        return reduce(narrow, hints)

    def possible(self, noun: Word) -> Agreement:
        """Every gender and number that a noun may have, allowing for a tagger's mistakes."""
        if not noun.guessed:
            return self.agreement(noun)
        marked = (
            self._articles(noun) if self.grammar.has_articles else of_features(noun.token.feats)
        )
        return reduce(narrow, [marked, self._listed(noun), self._by_ending(noun)])

    def _articles(self, noun: Word) -> Agreement:
        readings = [
            cell
            for article in noun.dependents("det", "case")
            for cell in self.grammar.readings("article", article.form)
        ]
        case = noun.feature("Case")
        # A tagger's case counts only where the tree confirms it.
        if not noun.guessed or _CASES.get(noun.relation) == case:
            readings = in_case(readings, [case])
        elif noun.relation == "obj" and noun.head and noun.head.subject:
            # The object of a verb that has its subject is no nominative: "ich kaufte ein Notebook".
            readings = in_case(readings, set(self.grammar.cases) - {"Nom"})
        return union(cell.referent for cell in readings) or ANY

    def _listed(self, noun: Word) -> Agreement:
        form = self._listed_part(noun)
        listed = self._forms.get(form) or self._infer(form)
        # A small treebank shows only some of the numbers that a form can have.
        return only(listed, "Gender", "Animacy") if noun.upos else listed

    def _listed_part(self, noun: Word) -> str:
        """A label of several words is one token, and its first noun heads it."""
        return next((part for part in noun.form.split() if part in self._forms), noun.form)

    def _by_ending(self, noun: Word) -> Agreement:
        if noun.upos == "PROPN":
            return ANY
        endings = self.grammar.endings
        return narrow(
            self._longest_ending(noun.form, endings), self._longest_ending(noun.lemma, endings)
        )

    def _infer(self, form: str) -> Agreement:
        """The gender of a form that the lexicon lacks, from the same noun's other forms."""
        if self.grammar.compounds:
            return self._longest_ending(form, self._forms, _SHORTEST_PART)
        return union(self._stems.get(stem, frozenset()) for stem in self._stems_of(form)) or ANY

    def _stems_of(self, form: str) -> Iterator[str]:
        for ending in ("", *self.grammar.case_endings):
            if form.endswith(ending) and len(form) - len(ending) >= _SHORTEST_PART:
                yield form.removesuffix(ending)

    @staticmethod
    def _longest_ending(form: str, known: Mapping[str, Agreement], shortest: int = 1) -> Agreement:
        endings = (form[-n:] for n in range(min(len(form), _LONGEST_PART), shortest - 1, -1))
        return next((known[ending] for ending in endings if ending in known), ANY)
