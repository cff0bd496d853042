"""Finds the words and multiwords of a text that have senses."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..core.text import Text, Token
from .knowledge.inventory import REMEMBERED, Inventory
from .knowledge.lexicon import POS, spelling

_NOUNS = ("NOUN", "PROPN")
_NOMINAL = (*_NOUNS, "ADJ", "NUM", "X")
_PARTICLE_REACH = 4  # tokens between a verb and its particle, as in "turn the old printer off"
_OFTEN = 5  # uses in sense-tagged text


class Mention(NamedTuple):
    """An entry in a text, from token `first` to `last`. The `bearers` get its senses."""

    entry: str
    tokens: Sequence[Token]
    first: int
    last: int
    bearers: Sequence[Token]


class _Word(NamedTuple):
    entry: str
    spellings: tuple[str, ...]  # of its lemma and of its form
    openings: tuple[str, ...]  # those that begin a multiword
    is_joined: bool


class MentionFinder:
    def __init__(self, inventory: Inventory, multiwords: bool = True) -> None:
        self.inventory, self.multiwords = inventory, multiwords
        self._look_up = lru_cache(REMEMBERED)(self._describe)

    def __call__(self, texts: Sequence[Text]) -> list[Mention]:
        """The mentions in the texts of one context.

        Input that was divided into units of sense already keeps them. Such input has lemmas like
        `hard_disk`, or nothing but lemmas and tags, as sense-tagged corpora have.
        """
        pairs = [
            (text.tokens, [self._look_up(t.form, t.lemma, t.upos) for t in text.tokens])
            for text in texts
        ]
        has_joined = any(word.is_joined for _, words in pairs for word in words)
        if self.multiwords and not has_joined and not all(map(_is_bare, texts)):
            return [mention for pair in pairs for mention in self._longest(*pair)]
        return [
            Mention(word.entry, tokens, at, at, (tokens[at],))
            for tokens, text in pairs
            for at, word in enumerate(text)
            if word.entry
        ]

    def _longest(self, tokens: Sequence[Token], words: Sequence[_Word]) -> list[Mention]:
        """From left to right, the longest multiword, or else the single word."""
        mentions: list[Mention] = []
        taken = -1
        for at, (entry, _, openings, _) in enumerate(words):
            if at <= taken:
                continue
            if openings and (found := self._multiword(tokens, words, at)):
                mentions += _share(found, words)
                taken = found.last
            elif _is_particle(tokens[at]) and self._rejoin(mentions, tokens, at):
                continue
            elif entry:
                mentions.append(Mention(entry, tokens, at, at, (tokens[at],)))
        return mentions

    def _describe(self, form: str, lemma: str, upos: str) -> _Word:
        spellings = tuple(dict.fromkeys(map(spelling, filter(None, (lemma, form)))))
        entries = (
            f"{variant} {POS.get(upos)}"
            for word in spellings
            for variant in (word, word.replace("-", "_"), word.replace("_", "-"))
        )
        entry = next(filter(self.inventory.__contains__, entries), "")
        openings = tuple(word for word in spellings if word in self.inventory.beginnings)
        return _Word(entry, spellings, openings, bool(entry) and "_" in lemma)

    def _multiword(
        self, tokens: Sequence[Token], words: Sequence[_Word], first: int
    ) -> Mention | None:
        found, last, beginnings = None, first, self.inventory.beginnings
        openings: Sequence[str] = words[first].openings
        while openings and (last := last + 1) < len(tokens):
            hyphen = _is_hyphen(tokens, last)
            last += hyphen
            openings = [
                lemma
                for opening in openings
                for joint in ("_-" if hyphen else "_")
                for word in words[last].spellings
                if (lemma := opening + joint + word) in beginnings
            ]
            # The forms as they stand come last, so they win: "arms race", not "arm race".
            for lemma in openings:
                if entry := self._fit(lemma, tokens, first, last):
                    found = Mention(entry, tokens, first, last, tokens[first : last + 1])
        return found

    def _fit(self, lemma: str, tokens: Sequence[Token], first: int, last: int) -> str:
        """The multiword's entry that agrees with the tags of its words, if any does."""
        for pos in dict.fromkeys(POS.get(tokens[last].upos, "v") + "vnar"):
            if (entry := f"{lemma} {pos}") in self.inventory:
                uses = int(self.inventory.senses(entry).counts.sum())
                if _is_plausible(pos, uses, tokens, first, last):
                    return entry
        return ""

    def _rejoin(self, mentions: list[Mention], tokens: Sequence[Token], at: int) -> bool:
        """Join a particle to the last verb before it, if the two are a phrasal verb."""
        for back, verb in enumerate(reversed(mentions), 1):
            if at - verb.last > _PARTICLE_REACH + 1:
                break
            if verb.entry.endswith(" v"):
                entry = f"{verb.entry[:-2]}_{spelling(tokens[at].form)} v"
                if entry in self.inventory:
                    mentions[-back] = verb._replace(
                        entry=entry, bearers=(*verb.bearers, tokens[at])
                    )
                return entry in self.inventory
        return False


def _is_bare(text: Text) -> bool:
    """Whether its analysis was given, without features or a tree. `dep` only fills a column."""
    return not text.guessed and not any(
        token.feats or token.deprel not in ("", "root", "dep") for token in text.tokens
    )


def _is_plausible(pos: str, uses: int, tokens: Sequence[Token], first: int, last: int) -> bool:
    opening, closing = tokens[first], tokens[last]
    if last > first + 1 and all(_is_hyphen(tokens, at) for at in range(first + 1, last, 2)):
        return True
    if pos == "n":
        modifies = opening.upos in _NOMINAL or opening.xpos in ("VBG", "VBN")
        has_noun = opening.upos in _NOUNS or closing.upos in _NOUNS
        return modifies and has_noun and closing.upos in _NOMINAL
    if pos == "v":
        # "Live in" and "add to" are seldom what WordNet means by them; "look at" often is.
        by_chance = closing.upos == "PART" or (closing.upos == "ADP" and uses < _OFTEN)
        return opening.upos == "VERB" and (_is_particle(closing) or not by_chance)
    # Not "in front" in "in front panels".
    cut = (
        pos == "r"
        and closing.upos != "ADV"
        and last + 1 < len(tokens)
        and tokens[last + 1].upos in _NOUNS
    )
    is_phrase = uses > 0 or (opening.upos, closing.upos) == ("ADP", "NOUN")
    return is_phrase and closing.upos in POS and opening.upos != "CCONJ" and not cut


def _share(mention: Mention, words: Sequence[_Word]) -> Iterator[Mention]:
    """In a compound of two nouns, such as "mouse button", the first keeps senses of its own."""
    tokens, first = mention.tokens, mention.first
    tags = [token.upos for token in mention.bearers]
    if tags == ["NOUN", "NOUN"] and words[first].entry:
        yield Mention(words[first].entry, tokens, first, first, mention.bearers[:1])
        mention = mention._replace(bearers=mention.bearers[1:])
    yield mention._replace(bearers=[token for token in mention.bearers if token.form != "-"])


def _is_particle(token: Token) -> bool:
    return token.xpos == "RP" or token.deprel in ("prt", "compound:prt")


def _is_hyphen(tokens: Sequence[Token], at: int) -> bool:
    """Whether a token is a hyphen inside a word, and not a dash."""
    if tokens[at].form != "-" or at + 1 == len(tokens):
        return False
    return tokens[at - 1].end + 1 == tokens[at + 1].start
