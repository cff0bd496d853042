"""A domain's topics, senses and relations, which extend WordNet as in D5.7 section 3.2, ExpC."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import msgspec

from ...core.errors import ConfigError, InputError
from ...core.files import BOM, StrPath, read_text
from ...core.languages import RESOURCES, base_language
from .lexicon import lexeme_name
from .wordnet import WordNet

VERSION = 1

_BUILT_IN = RESOURCES / "wsd" / "domains"
_NEW_SYNSET = re.compile(r"(?!(?i:wn\d)|\d)[\w.-]+-[nvar]")


class _DomainFile(msgspec.Struct, forbid_unknown_fields=True):
    version: int = VERSION
    topics: list[str] = []
    senses: dict[str, dict[str, list[str]]] = {}  # by language, then by synset
    relations: dict[str, list[str]] = {}


class SenseDomain:
    """The contents of some domain files, merged. Each is a built-in name or a path."""

    def __init__(self, wordnet: WordNet, names: Iterable[StrPath] = ()) -> None:
        self.wordnet = wordnet
        self.topics: list[str] = []
        self.related: dict[str, list[str]] = defaultdict(list)  # new links, to WordNet's synsets
        self._senses: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name in names:
            path = _find(name)
            try:
                self._add(
                    msgspec.convert(tomllib.loads(read_text(path).removeprefix(BOM)), _DomainFile)
                )
            except (tomllib.TOMLDecodeError, msgspec.ValidationError, ConfigError) as error:
                raise InputError.at(path, None, str(error)) from error

    def senses(self, language: str) -> dict[str, list[str]]:
        """The synsets that the domain gives to lexemes of a language."""
        return dict(self._senses.get(base_language(language), {}))

    def row(self, synset: str) -> int:
        """The synset's row in WordNet. A new one borrows that of its first relation."""
        return self.wordnet.rows[synset if synset in self.wordnet else self.related[synset][0]]

    def _add(self, file: _DomainFile) -> None:
        if file.version > VERSION:
            raise ConfigError(f"this domain has version {file.version}; upgrade qtleap_ls")
        for topic in file.topics:
            self.topics += self.wordnet.synsets(topic, "n")[:1] or [self._known(topic)]
        for synset, others in file.relations.items():
            if not _NEW_SYNSET.fullmatch(synset):
                self._known(synset)
            for other in map(self._known, others):
                self.related[synset].append(other)
                if synset in self.wordnet:
                    self.related[other].append(synset)
        for language, senses in file.senses.items():
            for synset, lemmas in senses.items():
                if synset not in self.related:
                    self._known(synset)
                for lemma in lemmas:
                    lexeme = lexeme_name(lemma.strip(), synset[-1])
                    self._senses[base_language(language)][lexeme].append(synset)

    def _known(self, synset: str) -> str:
        if synset not in self.wordnet:
            raise ConfigError(
                f"{synset!r} is not in WordNet; find a synset with `qtleap wsd senses WORD`, or "
                "give a new one, named as in my-plugin-n, a line under [relations]"
            )
        return synset


def built_in_file(name: StrPath) -> Path | None:
    """The file of a domain that comes with the package, such as "it"."""
    return _built_in_files().get(str(name).lower())


def _built_in_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_BUILT_IN.glob("*.toml"))}


def _find(name: StrPath) -> Path:
    path = built_in_file(name) or Path(name)
    if not path.is_file():
        raise ConfigError(f"no domain {name}; give a TOML file or {', '.join(_built_in_files())}")
    return path
