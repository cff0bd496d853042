"""The short way to a whole pipeline: a scenario, a pair of languages and an engine."""

from collections.abc import Iterable, Mapping

from ..core.document import Document
from ..core.errors import ConfigError
from ..core.files import StrPath
from ..core.scenario import Scenario
from .block import AnyEngine
from .settings import Paths, configure


class Translator:
    """A translate function with the blocks of a scenario around it. Threads may share one.

    The keywords are the options of `qtleap translate`, and Translate's `signature`.
    """

    def __init__(
        self,
        source_language: str,
        target_language: str,
        engine: AnyEngine = None,
        *,
        gazetteers: Paths = (),
        glossaries: Paths = (),
        memory: Paths = (),
        post_edit: StrPath | None = None,
        keep: Paths = (),
        patterns: Iterable[str] = (),
        scenario: StrPath | Scenario = "default",
        style: str | None = None,
        sentences: bool | None = None,
        timeout: float | None = None,
        cache: bool | None = None,
        signature: str | None = None,
    ) -> None:
        if not isinstance(scenario, Scenario):
            scenario = Scenario.load(scenario)
        scenario = configure(
            scenario,
            gazetteers=gazetteers,
            glossaries=glossaries,
            memory=memory,
            post_edit=post_edit,
            keep=keep,
            patterns=patterns,
            engine=engine,
            style=style,
            sentences=sentences,
            timeout=timeout,
            cache=cache,
            signature=signature,
        )
        self.languages = source_language, target_language
        self.pipeline = scenario.pipeline()
        # Catalogs are read, and refused, now and not in the middle of a service's first request.
        self([])

    def __call__(
        self, strings: Iterable[str], terms: Iterable[Mapping[str, str]] | None = None
    ) -> list[str]:
        """Translate the strings; `terms` holds a glossary for each."""
        return self.document(strings, terms).translations

    def document(
        self, strings: Iterable[str], terms: Iterable[Mapping[str, str]] | None = None
    ) -> Document:
        """Translate the strings, and keep each segment's spans and problems."""
        doc = Document.from_strings(strings, *self.languages)
        if terms is not None:
            glossaries = list(terms)
            if len(glossaries) != len(doc.segments):
                raise ConfigError("`terms` must be a list with one mapping for each string")
            for segment, glossary in zip(doc, glossaries, strict=True):
                segment.terms = glossary
        return self.pipeline.process(doc)
