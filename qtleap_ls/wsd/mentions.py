"""Finds the words and multiwords of a text that have senses."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..core.text import Text, Token
from .knowledge.inventory import CACHE_SIZE, SenseInventory
from .knowledge.lexicon import POS, spelling

_NOUNS = ("NOUN", "PROPN")
_NOMINAL = (*_NOUNS, "ADJ", "NUM", "X")
_MAX_PARTICLE_GAP = 4  # tokens between a verb and its particle, as in "turn the old printer off"
_FREQUENT = 5  # uses in sense-tagged text


class LexemeMention(NamedTuple):
    """A lexeme in a text, from token `first` to `last`. Its `members` get its senses.

    In "turn it off", `turn_off v` has the members "turn" and "off".
    """

    lexeme: str
    tokens: Sequence[Token]
    first: int
    last: int
    members: Sequence[Token]


class _Lookup(NamedTuple):
    """What the inventory has for one token."""

    lexeme: str  # empty if it has no senses
    spellings: tuple[str, ...]  # of its lemma and of its form
    prefixes: tuple[str, ...]  # those that begin a multiword
    is_joined: bool  # its lemma is a multiword already: `hard_disk`


class MentionFinder:
    def __init__(self, inventory: SenseInventory, multiwords: bool = True) -> None:
        self.inventory, self.multiwords = inventory, multiwords
        self._look_up = lru_cache(CACHE_SIZE)(self._find_lexeme)

    def __call__(self, texts: Sequence[Text]) -> list[LexemeMention]:
        """The mentions in the texts of one context.

        Input that was divided into units of sense already keeps them. Such input has lemmas like
        `hard_disk`, or nothing but lemmas and tags, as sense-tagged corpora have.
        """
        pairs = [
            (text.tokens, [self._look_up(t.form, t.lemma, t.upos) for t in text.tokens])
            for text in texts
        ]
        has_joined = any(word.is_joined for _, words in pairs for word in words)
        if self.multiwords and not has_joined and not all(map(_has_only_lemmas_and_tags, texts)):
            return [mention for pair in pairs for mention in self._longest(*pair)]
        return [
            LexemeMention(word.lexeme, tokens, at, at, (tokens[at],))
            for tokens, text in pairs
            for at, word in enumerate(text)
            if word.lexeme
        ]

    def _longest(self, tokens: Sequence[Token], words: Sequence[_Lookup]) -> list[LexemeMention]:
        """From left to right, the longest multiword, or else the single word."""
        mentions: list[LexemeMention] = []
        covered = -1
        for at, (lexeme, _, prefixes, _) in enumerate(words):
            if at <= covered:
                continue
            if prefixes and (found := self._multiword(tokens, words, at)):
                mentions += _split_noun_compound(found, words)
                covered = found.last
            elif _is_particle(tokens[at]) and self._join_particle(mentions, tokens, at):
                continue
            elif lexeme:
                mentions.append(LexemeMention(lexeme, tokens, at, at, (tokens[at],)))
        return mentions

    def _find_lexeme(self, form: str, lemma: str, upos: str) -> _Lookup:
        spellings = tuple(dict.fromkeys(map(spelling, filter(None, (lemma, form)))))
        lexemes = (
            f"{variant} {POS.get(upos)}"
            for word in spellings
            for variant in (word, word.replace("-", "_"), word.replace("_", "-"))
        )
        lexeme = next(filter(self.inventory.__contains__, lexemes), "")
        prefixes = tuple(word for word in spellings if word in self.inventory.prefixes)
        return _Lookup(lexeme, spellings, prefixes, bool(lexeme) and "_" in lemma)

    def _multiword(
        self, tokens: Sequence[Token], words: Sequence[_Lookup], first: int
    ) -> LexemeMention | None:
        found, last, known = None, first, self.inventory.prefixes
        prefixes: Sequence[str] = words[first].prefixes
        while prefixes and (last := last + 1) < len(tokens):
            hyphen = _is_hyphen(tokens, last)
            last += hyphen
            prefixes = [
                lemma
                for prefix in prefixes
                for separator in ("_-" if hyphen else "_")
                for word in words[last].spellings
                if (lemma := prefix + separator + word) in known
            ]
            # Inflected forms come after lemmas, so they win: "arms race", not "arm race".
            for lemma in prefixes:
                if lexeme := self._matching_lexeme(lemma, tokens, first, last):
                    found = LexemeMention(lexeme, tokens, first, last, tokens[first : last + 1])
        return found

    def _matching_lexeme(self, lemma: str, tokens: Sequence[Token], first: int, last: int) -> str:
        """The multiword's lexeme that agrees with the tags of its words, if any does."""
        for pos in dict.fromkeys(POS.get(tokens[last].upos, "v") + "vnar"):
            if (lexeme := f"{lemma} {pos}") in self.inventory:
                uses = int(self.inventory.senses(lexeme).counts.sum())
                if _is_plausible(pos, uses, tokens, first, last):
                    return lexeme
        return ""

    def _join_particle(
        self, mentions: list[LexemeMention], tokens: Sequence[Token], at: int
    ) -> bool:
        """Join a particle to the last verb before it, if the two are a phrasal verb."""
        for back, verb in enumerate(reversed(mentions), 1):
            if at - verb.last > _MAX_PARTICLE_GAP + 1:
                break
            if verb.lexeme.endswith(" v"):
                lexeme = f"{verb.lexeme[:-2]}_{spelling(tokens[at].form)} v"
                if lexeme in self.inventory:
                    mentions[-back] = verb._replace(
                        lexeme=lexeme, members=(*verb.members, tokens[at])
                    )
                return lexeme in self.inventory
        return False


def _has_only_lemmas_and_tags(text: Text) -> bool:
    """Whether its analysis was given, without features or a tree. `dep` is only a filler."""
    return not text.guessed and not any(
        token.feats or token.deprel not in ("", "root", "dep") for token in text.tokens
    )


def _is_plausible(pos: str, uses: int, tokens: Sequence[Token], first: int, last: int) -> bool:
    """Whether the tokens' tags suit a multiword of this part of speech, with so many `uses`."""
    start, end = tokens[first], tokens[last]
    if last > first + 1 and all(_is_hyphen(tokens, at) for at in range(first + 1, last, 2)):
        return True
    if pos == "n":
        modifies = start.upos in _NOMINAL or start.xpos in ("VBG", "VBN")
        has_noun = start.upos in _NOUNS or end.upos in _NOUNS
        return modifies and has_noun and end.upos in _NOMINAL
    if pos == "v":
        # A verb and a preposition may be adjacent by chance, as in "live in Prague", so only
        # frequent pairs such as "look at" count.
        by_chance = end.upos == "PART" or (end.upos == "ADP" and uses < _FREQUENT)
        return start.upos == "VERB" and (_is_particle(end) or not by_chance)
    # Not "in front" in "in front panels".
    splits_phrase = (
        pos == "r"
        and end.upos != "ADV"
        and last + 1 < len(tokens)
        and tokens[last + 1].upos in _NOUNS
    )
    is_phrase = uses > 0 or (start.upos, end.upos) == ("ADP", "NOUN")
    return is_phrase and end.upos in POS and start.upos != "CCONJ" and not splits_phrase


def _split_noun_compound(
    mention: LexemeMention, words: Sequence[_Lookup]
) -> Iterator[LexemeMention]:
    """In a compound of two nouns, such as "mouse button", the first keeps senses of its own."""
    tokens, first = mention.tokens, mention.first
    tags = [token.upos for token in mention.members]
    if tags == ["NOUN", "NOUN"] and words[first].lexeme:
        yield LexemeMention(words[first].lexeme, tokens, first, first, mention.members[:1])
        mention = mention._replace(members=mention.members[1:])
    yield mention._replace(members=[token for token in mention.members if token.form != "-"])


def _is_particle(token: Token) -> bool:
    return token.xpos == "RP" or token.deprel in ("prt", "compound:prt")


def _is_hyphen(tokens: Sequence[Token], at: int) -> bool:
    """Whether a token is a hyphen inside a word, and not a dash."""
    if tokens[at].form != "-" or at + 1 == len(tokens):
        return False
    return tokens[at - 1].end + 1 == tokens[at + 1].start
