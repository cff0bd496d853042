"""Reading a source file, as text or CoNLL-U, and giving its pronouns their antecedents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...analysis.parse import Analyze
from ...core.block import Pipeline
from ...core.document import Document
from ...core.errors import ConfigError, InputError
from ...formats.corpora.conllu_output import add_metadata, format_conllu
from ...formats.corpora.corpus import Input
from ...formats.lines import Context
from .block import ResolvePronouns
from .corefud import annotate


@dataclass(frozen=True)
class SourceFile:
    """A file and how to analyse it: `model` is as in Analyze, and `links` in ResolvePronouns."""

    file: Input
    language: str = "en"
    context: Context | None = None
    model: str | None = None
    links: str = "resolve"

    def read(self) -> Iterator[Document]:
        docs = self.file.documents(self.language, context=self.context)
        if self.links == "read":
            if not self.file.is_conllu:
                fix = f"--links read needs a .conllu file, and {self.file.name} is text"
                raise ConfigError(fix)
            docs = self._require_entities(docs)
        return Pipeline([Analyze(self.model), ResolvePronouns(self.links)]).stream(docs)

    def as_corefud(self) -> Iterator[str]:
        """CoNLL-U in pieces, with the links as `Entity` annotation. Links that were read stay."""
        docs = map(add_metadata, self.read())
        return map(format_conllu, docs if self.links == "read" else annotate(docs))

    def _require_entities(self, docs: Iterable[Document]) -> Iterator[Document]:
        found = False
        for doc in docs:
            found = found or any("Entity" in t.misc for text in doc.texts() for t in text.tokens)
            yield doc
        if not found:
            cause = "no word has CorefUD's Entity annotation; leave out --links read"
            raise InputError.at(self.file.name, None, cause)
