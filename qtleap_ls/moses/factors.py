"""The factors that a token can be written with (D5.7 sections 2, 3.2 and 3.3)."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..core.errors import ConfigError, check_choice
from ..core.text import Token
from ..formats.corpora.conllu_output import format_pairs
from .escape import escape, escape_words

NO_VALUE = "_"
MOSES_MAX_FACTORS = 4  # in a default build of the decoder

FactoredToken = str  # one token's factors, escaped and joined: `files|file|NOUN`


class Factor(NamedTuple):
    needs: str  # the annotation that it is read from
    value: Callable[[Token], str]
    is_word: bool = False  # for a masked span, its value is the placeholder


def _synset(token: Token) -> str:
    return next(iter(token.senses), "")


FACTORS = {
    "form": Factor("tokens", lambda token: token.form, True),
    "lower": Factor("tokens", lambda token: token.form.lower(), True),
    "lemma": Factor("lemmas", lambda token: token.lemma, True),
    "pos": Factor("lemmas", lambda token: token.upos or token.xpos),
    "xpos": Factor("lemmas", lambda token: token.xpos),
    "morph": Factor("lemmas", lambda token: format_pairs(token.feats).replace("|", ";")),
    "deprel": Factor("tree", lambda token: token.deprel),
    "synset": Factor("senses", _synset),
    "sense": Factor("senses", lambda t: f"{t.lemma}+{_synset(t)}" if t.senses else ""),
    "supersense": Factor("supersenses", lambda token: next(iter(token.supersenses), "")),
    "representative": Factor("senses", lambda token: token.misc.get("Representative", "")),
}


class Factors:
    """A list such as `form,pos,synset/lemma`, where a slash means "or else"."""

    def __init__(self, listing: str) -> None:
        self.alternatives = [
            [check_choice("factor", name.strip(), FACTORS) for name in factor.split("/")]
            for factor in listing.lower().split(",")
        ]
        self.names = ["/".join(names) for names in self.alternatives]
        if len(set(self.names)) < len(self.names):
            raise ConfigError(f"{listing} names a factor twice; give each once")
        self.needs = {FACTORS[name].needs for names in self.alternatives for name in names}
        self.word = self.position("form", "lower", "lemma")
        self._readers = [_reader(names) for names in self.alternatives]

    def __len__(self) -> int:
        return len(self.alternatives)

    def __contains__(self, name: str) -> bool:
        return any(name in names for names in self.alternatives)

    def position(self, *names: str) -> int:
        """The place of the first of these factors that is here, or else 0."""
        return next((self.names.index(name) for name in names if name in self.names), 0)

    def of(self, tokens: list[Token]) -> list[FactoredToken]:
        """Each token with its factors, except those that are only control characters."""
        tokens = [token for token in tokens if escape(token.form)]
        return _joined([[read(token) or NO_VALUE for token in tokens] for read in self._readers])

    def of_forms(self, forms: list[str]) -> list[FactoredToken]:
        """The same for single words, if no factor needs more than a token's form."""
        line = Token(0, 0, " ".join(forms))
        columns = [escape_words(FACTORS[names[0]].value(line)) for names in self.alternatives]
        return _joined([forms if column == line.form else column.split() for column in columns])

    def of_placeholder(self, placeholder: str) -> FactoredToken:
        """`xxxURL1xxx|_|xxxURL1xxx` for form,pos,lemma.

        It does not depend on the hidden text, so the decoder has met it in training.
        """
        stand_in = escape(placeholder)
        words = (any(FACTORS[name].is_word for name in names) for names in self.alternatives)
        # Moses passes an unknown word on by its first factor, so that is always the placeholder.
        return "|".join(stand_in if word or at == 0 else NO_VALUE for at, word in enumerate(words))


def _joined(columns: list[list[str]]) -> list[FactoredToken]:
    return list(map("|".join, zip(*columns, strict=True))) if len(columns) > 1 else columns[0]


def _reader(names: list[str]) -> Callable[[Token], str]:
    value = FACTORS[names[0]].value
    if len(names) == 1:
        return lambda token: escape(value(token))
    otherwise = _reader(names[1:])
    return lambda token: escape(value(token)) or otherwise(token)


def add_representatives(tokens: list[Token], lemmas: Mapping[str, str]) -> None:
    """Note the target language's lemma for each token's synset."""
    for token in tokens:
        if lemma := lemmas.get(_synset(token)):
            token.misc["Representative"] = lemma.replace("_", " ")
