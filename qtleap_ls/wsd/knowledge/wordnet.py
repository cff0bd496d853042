"""WordNet 3.0, with synsets named as in D5.7 section 2: `wn30-03793489-n`."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property

from ...core.errors import InputError
from ...core.files import StrPath
from .array_cache import Arrays, cached, unpack
from .corpora import WORDNET, find_corpus
from .database import FILES, compile_database
from .lexicon import SenseLexicon, lexeme_name

VERSION = 1


def _names(pos: str, names: str) -> list[str]:
    return [f"{pos}.{name}" for name in names.split()]


# The lexicographer files, by their numbers in lexnames(5).
SUPERSENSES = (
    *("adj.all", "adj.pert", "adv.all"),
    *_names("noun", "Tops act animal artifact attribute body cognition communication event"),
    *_names("noun", "feeling food group location motive object person phenomenon plant"),
    *_names("noun", "possession process quantity relation shape state substance time"),
    *_names("verb", "body change cognition communication competition consumption contact"),
    *_names("verb", "creation emotion motion perception possession social stative weather"),
    "adj.ppl",
)


def load_wordnet(folder: StrPath | None = None) -> "WordNet":
    """The WordNet in this folder, or the installed one. It is compiled once, and shared."""
    return _load(None if folder is None else str(folder))


@cache
def _load(given: str | None) -> "WordNet":
    folder = find_corpus(WORDNET, given)
    digest = hashlib.sha256()
    for name in FILES:
        if not (folder / name).is_file():
            raise InputError.at(folder, None, f"it has no {name}; run: qtleap download wordnet")
        digest.update((folder / name).read_bytes())
    key = digest.hexdigest()[:32]
    return WordNet(cached("wordnet", VERSION, key, lambda: compile_database(folder)), key)


class WordNet:
    """Synsets by identifier. A part of speech is n, v, a or r. An unknown synset has nothing."""

    def __init__(self, arrays: Arrays, key: str) -> None:
        self.arrays = arrays
        self.key = key  # names this copy in the cache
        self.identifiers = unpack(arrays["synsets"])

    def __contains__(self, synset: str) -> bool:
        return synset in self.rows

    def synsets(self, lemma: str, pos: str) -> list[str]:
        """The senses of an English lemma, the commonest first."""
        rows = self.lexicon.rows[self.lexicon.senses(lexeme_name(lemma, pos))]
        return [self.identifiers[row] for row in rows]

    def lexemes_of(self, form: str) -> list[str]:
        """The lexemes that an untagged English form may belong to: `mouse n` for `mice`."""
        candidates = [
            *(f"{form} {pos}" for pos in "nvar"),
            *self._irregular.get(form, ()),
        ]
        for old, new in self._endings.get(form[-1:], ()):
            if form.endswith(old):
                candidates.append(form.removesuffix(old) + new)
        return [lexeme for lexeme in dict.fromkeys(candidates) if lexeme in self.lexicon.lexemes]

    def lemmas(self, synset: str) -> list[str]:
        return self.words[self.rows[synset]].split() if synset in self else []

    def gloss(self, synset: str) -> str:
        return self.glosses[self.rows[synset]] if synset in self else ""

    def supersense(self, synset: str) -> str:
        """Its lexicographer file, such as `noun.artifact`."""
        return SUPERSENSES[self.arrays["lexnames"][self.rows[synset]]] if synset in self else ""

    def hypernyms(self, synset: str) -> list[str]:
        """What it is a kind or an instance of."""
        return list(self._hypernyms.get(synset, ()))

    def ancestors(self, synset: str) -> list[str]:
        """Its hypernyms, theirs and so on, the nearest first."""
        found = [synset]
        for known in found:
            found += [above for above in self.hypernyms(known) if above not in found]
        return found[1:]

    def from_keys(self, keys: Iterable[str]) -> list[str]:
        """The synsets of sense keys such as `mouse%1:06:00::`; unknown keys are left out."""
        return [self.identifiers[self._keys[key]] for key in keys if key in self._keys]

    @cached_property
    def lexicon(self) -> SenseLexicon:
        arrays = self.arrays
        return SenseLexicon(
            unpack(arrays["entries"]), arrays["starts"], arrays["rows"], arrays["counts"]
        )

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each synset's place in the arrays."""
        return {synset: row for row, synset in enumerate(self.identifiers)}

    @cached_property
    def glosses(self) -> list[str]:
        return unpack(self.arrays["glosses"])

    @cached_property
    def words(self) -> list[str]:
        return unpack(self.arrays["words"])

    @cached_property
    def _keys(self) -> dict[str, int]:
        return dict(zip(unpack(self.arrays["keys"]), self.arrays["rows"].tolist(), strict=True))

    @cached_property
    def _hypernyms(self) -> dict[str, list[str]]:
        pointers = self.arrays["pointers"]
        hypernyms = defaultdict(list)
        for below, above, _ in pointers[pointers[:, 2] == 1].tolist():
            hypernyms[self.identifiers[below]].append(self.identifiers[above])
        return hypernyms

    @cached_property
    def _irregular(self) -> dict[str, list[str]]:
        lexemes: dict[str, list[str]] = defaultdict(list)
        for pos, form, *lemmas in map(str.split, unpack(self.arrays["irregular"])):
            lexemes[form] += [f"{lemma} {pos}" for lemma in lemmas]
        return lexemes

    @cached_property
    def _endings(self) -> dict[str, list[tuple[str, str]]]:
        """Morphy's rules, by their last letter."""
        from nltk.corpus.reader.wordnet import WordNetCorpusReader

        rules = defaultdict(list)
        for pos in "nva":
            for old, new in WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS[pos]:
                rules[old[-1]].append((old, f"{new} {pos}"))
        return rules
