"""Word sense disambiguation over WordNet 3.0 (D5.7 sections 2, 3.1 and 3.2)."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from ..core.block import Block
from ..core.document import Document
from ..core.errors import ConfigError, check_choice, needs_extra
from ..core.files import StrPath, as_paths
from ..core.languages import base_language

if TYPE_CHECKING:
    from .annotator import SenseAnnotator

METHODS = ("pagerank", "first")
MAX_WINDOW = 1000


class Disambiguate(Block):
    """Give each content word its WordNet 3.0 senses and their supersenses, with probabilities.

    method: "pagerank" weighs senses by the words around them; "first" keeps WordNet's order.
    domain: "it", or a TOML file of topics, senses and relations; or a list of these.
    thesaurus: a file from `qtleap wsd thesaurus`; each word's nearest neighbours count with it.
    window: how many content words count on each side, within the segment's context.
    multiwords: find WordNet's multiwords, such as "hard disk" and "turn ... off". None are
        sought in input that has only its own lemmas and tags, as sense-tagged corpora do.
    wordnet: the folder of WordNet 3.0, if it is not in a usual place.
    omw: Open Multilingual Wordnet files or folders, for other languages than English.
    """

    requires = ("lemmas",)
    provides = ("senses", "supersenses")
    reads = ("thesaurus", "wordnet", "omw")

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        from .knowledge.domain import built_in_file

        yield from super().files(options)
        yield from (path for path in as_paths(options.get("domain", ())) if not built_in_file(path))

    def __init__(
        self,
        method: str = "pagerank",
        domain: StrPath | Iterable[StrPath] = (),
        thesaurus: StrPath | None = None,
        window: int = 100,
        multiwords: bool = True,
        wordnet: StrPath | None = None,
        omw: StrPath | Iterable[StrPath] = (),
    ) -> None:
        from .knowledge.domain import SenseDomain
        from .knowledge.wordnet import load_wordnet

        self.method = check_choice("method", method, METHODS)
        self.window, self.multiwords, self.omw = window, multiwords, as_paths(omw)
        if not isinstance(window, int) or not 0 <= window <= MAX_WINDOW:
            raise ConfigError(f"window must be a whole number from 0 to {MAX_WINDOW}")
        domains = as_paths(domain)
        if method == "first" and (domains or thesaurus):
            raise ConfigError("the method first takes no domain or thesaurus; use pagerank")
        self.domain = SenseDomain(load_wordnet(wordnet), domains)
        self.thesaurus: dict[str, list[str]] = {}
        if thesaurus:
            from .knowledge.thesaurus import read_thesaurus

            self.thesaurus = read_thesaurus(thesaurus)
        self._annotator = cache(self._load)
        self._lock = threading.Lock()

    def process(self, doc: Document) -> Document:
        with self._lock:  # loading is slow, so threads wait for the first one's result
            annotate = self._annotator(base_language(doc.source_language))
        annotate(doc)
        return doc

    def _load(self, language: str) -> SenseAnnotator:
        with needs_extra("analysis"):
            from .annotator import SenseAnnotator
            from .knowledge.inventory import SenseInventory
            from .knowledge.omw import load_lexicon
            from .mentions import MentionFinder
            from .scoring.lexeme_models import LexemeModels
            from .scoring.methods import FirstSense, PersonalizedPageRank

        lexicon = load_lexicon(self.domain.wordnet, language, self.omw)
        inventory = SenseInventory(lexicon, self.domain, language)
        finder = MentionFinder(inventory, self.multiwords)
        if self.method == "first":
            return SenseAnnotator(finder, FirstSense(inventory))
        models = LexemeModels(inventory, self.thesaurus, english=language == "en")
        return SenseAnnotator(finder, PersonalizedPageRank(models, self.window))
