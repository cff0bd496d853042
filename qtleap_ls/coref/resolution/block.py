"""A rule-based resolver for English pronouns (D5.7 section 5.1)."""

from collections import deque

from ...core.block import Block
from ...core.document import Document
from ...core.errors import ConfigError, check_choice
from ...core.languages import base_language
from ..tree import NOUNS, Word, read_words
from .corefud import read_links
from .english import english, pronoun_category
from .mentions import PERSON, DiscourseEntity, Mention, find_mention
from .relatives import is_relative, relative_head
from .salience import may_bind, salience

_RECENT_MENTIONS = 40  # so many are a pronoun's candidates
_LEAST_SALIENCE = -4.0  # a candidate must score more
_RIVAL_MARGIN = 1.0  # a candidate that scores within this of the best is a rival


class ResolvePronouns(Block):
    """Link English relative, personal, possessive and reflexive pronouns to their antecedents.

    A link goes to the head of an earlier mention in the same context, which may be a pronoun too.

    links: "resolve" by rule, or "read" those of a CorefUD file, in any language.
    nouns: also link a repeated name or definite noun, an apposition and a predicate noun.
    """

    requires = ("tree",)
    provides = ("antecedents",)

    def __init__(self, links: str = "resolve", nouns: bool = True) -> None:
        self.links = check_choice("links", links, ("resolve", "read"))
        self.nouns = nouns

    def process(self, doc: Document) -> Document:
        if self.links == "resolve" and base_language(doc.source_language) != "en":
            raise ConfigError(
                f"ResolvePronouns has rules for English only, and the source is "
                f'{doc.source_language}; give it a CorefUD file, with links = "read"'
            )
        for context in doc.contexts():
            if self.links == "read":
                read_links([segment.source for segment in context])
                continue
            discourse = _Discourse(self.nouns)
            for segment in context:
                for word in read_words(segment.source, "en", segment.source.guessed):
                    discourse.read(word)
        return doc


class _Discourse:
    """The mentions seen so far in one context. `read` links each word in turn."""

    def __init__(self, link_nouns: bool) -> None:
        self.link_nouns = link_nouns
        self.sentence = 0
        self.recent: deque[Mention] = deque(maxlen=_RECENT_MENTIONS)
        self.people: dict[str, Mention] = {}  # the latest "he" and "she"
        self.latest_noun: dict[tuple[str, str], Mention] = {}  # by lemma and number

    def read(self, word: Word) -> None:
        self.sentence += word.position == 0
        word.token.antecedent, word.token.rivals = None, ()
        if word.form == ")":
            self._drop_parenthesis(word)
        elif is_relative(word):
            head = relative_head(word)
            word.token.antecedent = head.token if head else None
        elif mention := find_mention(word, self.sentence):
            if mention.kind:
                self._resolve_pronoun(mention)
            elif word.upos in NOUNS:
                self._resolve_noun(mention)
            self.recent.append(mention)

    def _drop_parenthesis(self, closing: Word) -> None:
        """What is said in brackets is not referred to after them."""
        if opening := next((word for word in closing.preceding() if word.form == "("), None):
            bracketed = closing.sentence[opening.position : closing.position]
            while self.recent and self.recent[-1].word in bracketed:
                self.recent.pop()

    def _resolve_pronoun(self, pronoun: Mention) -> None:
        category = pronoun_category(pronoun.word)
        scores = {
            candidate: score
            for between, candidate in enumerate(reversed(self.recent))
            if (score := salience(candidate, pronoun, between)) is not None
            and score > _LEAST_SALIENCE
        }
        # With no recent candidate, "he" or "she" refers to the same person as last time.
        if not scores and (last := self.people.get(category)) and may_bind(last.word, pronoun):
            scores[last] = _LEAST_SALIENCE
        if category in PERSON:
            self.people[category] = pronoun
        if not scores:
            return
        best = max(scores, key=scores.__getitem__)
        rivals = {
            other.entity: (other.entity.noun or other.word).token
            for other, score in scores.items()
            if score >= scores[best] - _RIVAL_MARGIN and other.entity is not best.entity
        }
        # If the antecedent is a pronoun, its rivals are this one's too.
        inherited = best.word.token.rivals[:2] if best.kind else ()
        pronoun.word.token.rivals = (*rivals.values(), *inherited)
        is_vague = not best.kind and best.word.upos not in NOUNS  # "this is my garden"
        named = best.entity.noun if is_vague else None
        pronoun.word.token.antecedent = (named or best.word).token
        if category == "several" and best.entity.categories != {category}:
            # "They" for "Anna and Tom" gets its own entity, so that Anna can still be "she".
            pronoun.entity.noun = best.entity.noun
            pronoun.entity.mentions += best.entity.mentions
        else:
            best.entity.categories, best.entity.unlikely = frozenset({category}), frozenset()
            _join(pronoun, best.entity)

    def _resolve_noun(self, mention: Mention) -> None:
        word = mention.word
        key = word.lemma, word.feature("Number")
        repeated = self.latest_noun.get(key) if _is_definite(word) else None
        earlier = self._apposition_or_subject(word) or repeated
        self.latest_noun[key] = mention
        if earlier:
            if shared := earlier.entity.categories & mention.entity.categories:
                earlier.entity.categories = shared
            _join(mention, earlier.entity)
            mention.entity.noun = word
            if self.link_nouns:
                word.token.antecedent = earlier.word.token

    def _apposition_or_subject(self, word: Word) -> Mention | None:
        """The first noun of "London, the capital" or "London is the capital"."""
        other = word.head if word.relation == "appos" else None
        if word.dependents("cop") and not word.dependents("case"):
            negated = any(child.lemma in ("not", "no", "never") for child in word.children)
            other = None if negated else word.subject
        if other is None:
            return None
        return next((mention for mention in self.recent if mention.word is other), None)


def _join(mention: Mention, entity: DiscourseEntity) -> None:
    mention.entity = entity
    entity.mentions += 1


def _is_definite(noun: Word) -> bool:
    articles = {article.form for article in noun.dependents("det")}
    return noun.upos == "PROPN" or bool(articles & english("definite"))
