"""Tagging a corpus file with senses."""

from collections.abc import Iterable, Iterator

from ..core.document import Document
from ..core.progress import track
from ..core.scenario import Scenario, Step
from ..formats.corpora.corpus import Input
from ..formats.lines import Context


def tag_corpus(
    file: Input,
    language: str,
    steps: Iterable[Step],
    model: str | None = None,
    context: Context | None = None,
) -> Iterator[Document]:
    """Run the sense blocks in `steps`, after spaCy's `model` has added missing lemmas and tags."""
    analyze = Step("Analyze", {"model": model, "tree": False})
    pipeline = Scenario("wsd", (analyze, *steps)).pipeline()
    docs = pipeline.stream(file.documents(language, context=context))
    return track(docs, "segments", lambda doc: len(doc.segments))
