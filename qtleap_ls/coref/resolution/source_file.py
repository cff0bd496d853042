"""A source file with its antecedents: reading it, and listing its links."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...analysis.parse import Analyze
from ...core.block import Pipeline
from ...core.document import Document
from ...core.errors import ConfigError, InputError
from ...formats.corpora.corpus import Input
from ...formats.lines import Context
from .block import ResolvePronouns


@dataclass(frozen=True)
class Original:
    """`model` is Analyze's option, and `links` is ResolvePronouns'."""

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
            docs = self._annotated(docs)
        return Pipeline([Analyze(self.model), ResolvePronouns(self.links)]).stream(docs)

    def _annotated(self, docs: Iterable[Document]) -> Iterator[Document]:
        found = False
        for doc in docs:
            found = found or any("Entity" in t.misc for text in doc.texts() for t in text.tokens)
            yield doc
        if not found:
            cause = "no word has CorefUD's Entity annotation; leave out --links read"
            raise InputError.at(self.file.name, None, cause)


def list_links(docs: Iterable[Document]) -> Iterator[str]:
    """A table with a row for each link."""
    yield "line\tword\tform\tantecedent_line\tantecedent_word\tantecedent"
    for doc in docs:
        places = {
            id(token): f"{segment.number}\t{position}\t{' '.join(token.form.split())}"
            for segment in doc
            for position, token in enumerate(segment.source.tokens, 1)
        }
        for token in (token for text in doc.texts() for token in text.tokens if token.antecedent):
            yield f"{places[id(token)]}\t{places[id(token.antecedent)]}"
