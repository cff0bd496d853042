"""The work on one shard of a corpus, as the runner's workers do it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, compress
from typing import Literal, NamedTuple
from unicodedata import normalize

from ..analysis.tokens import moses_tokenizer
from ..analysis.truecase import count_casing
from ..core.document import Document, Segment
from ..core.text import Sentence, Text
from ..formats.corpora.conllu_output import add_metadata, format_conllu
from ..formats.corpora.corpus import Input, TextShard, is_conllu
from ..formats.lines import Context
from .annotate import SideAnnotator, SideSettings
from .factors import FactoredToken
from .spans import closed_style, group_tokens, pair_spans

OutputFormat = Literal["moses", "files", "conllu"]
CorpusShard = list[tuple[str, list[TextShard]]]  # each side's file name and some of its text


class LengthLimits(NamedTuple):
    """Which pairs are fit for training. The defaults are those usual with GIZA++."""

    max_length: int = 80
    max_ratio: float = 9.0

    def drop_reason(self, lengths: list[int]) -> str:
        """Why a pair with these numbers of tokens is dropped, or "" if it is kept."""
        if min(lengths) == 0:
            return "empty"
        if max(lengths) > self.max_length:
            return "too long"
        return "lopsided" if max(lengths) > self.max_ratio * min(lengths) else ""


class CorpusSettings(NamedTuple):
    """How a corpus of one side or two is prepared."""

    sides: Sequence[SideSettings]
    target_language: str = ""
    format: OutputFormat = "moses"
    mask: bool = False
    style: str | None = None
    limits: LengthLimits | None = None
    context: Context | None = None


@dataclass
class FactoredShard:
    """A worker's result for one shard."""

    outputs: list[str] = field(default_factory=list)  # the text for each file
    drop_reasons: list[str] = field(default_factory=list)  # why each pair was dropped, or ""
    multiwords: dict[str, int] = field(default_factory=dict)


class Factorer:
    """Annotates, masks, cleans and formats a shard."""

    def __init__(self, settings: CorpusSettings) -> None:
        self.settings = settings
        self.style = closed_style(settings.style)
        self.annotators = list(map(SideAnnotator, settings.sides))

    def __call__(self, shard: CorpusShard) -> FactoredShard:
        docs = self._annotate(_parse(shard, self.settings))
        if self.settings.format == "conllu":
            for (name, _), doc in zip(shard, docs, strict=True):
                if not is_conllu(name):
                    _one_sentence_a_line(doc)
        merged, *_ = map(SideAnnotator.finish, self.annotators, docs)
        names = [self._placeholders(text) for text in docs[0].texts()]
        sides = [
            list(map(partial(_masked_tokens, annotator), doc.texts(), names))
            for annotator, doc in zip(self.annotators, docs, strict=True)
        ]
        drop_reasons = [""] * len(names)
        if limits := self.settings.limits:
            drop_reasons = [
                limits.drop_reason(list(map(len, pair))) for pair in zip(*sides, strict=True)
            ]
        kept = [not reason for reason in drop_reasons]
        multiwords, outputs = Counter[str](), []
        for seen in filter(None, compress(merged, kept)):
            multiwords.update(seen)
        for annotator, doc, lines in zip(self.annotators, docs, sides, strict=True):
            outputs += self._write(annotator, compress(doc, kept), list(compress(lines, kept)))
        return FactoredShard(outputs, drop_reasons, dict(multiwords))

    def _annotate(self, docs: list[Document]) -> list[Document]:
        first, *others = self.annotators
        docs[0] = first.find_spans(docs[0])
        self._choose_spans(docs)
        docs[0] = first.analyze(first.tokenize(docs[0]))
        self._choose_spans(docs)  # blocks that read the analysis may have added some
        for annotator in others:
            docs[1] = annotator.analyze(annotator.tokenize(docs[1]))
        return docs

    def _choose_spans(self, docs: list[Document]) -> None:
        """Keep only the spans to mask: none without `mask`, else those that both sides have."""
        if not self.settings.mask:
            for text in docs[0].texts():
                text.spans = []
        elif len(docs) == 2:
            for source, target in zip(docs[0].texts(), docs[1].texts(), strict=True):
                if source.spans:
                    pair_spans(source, target)

    def _placeholders(self, source: Text) -> dict[int, str]:
        """The placeholder of each span, by the span's `id`."""
        if not source.spans:
            return {}
        names = self.style.placeholders("", source.spans)
        return dict(zip(map(id, source.spans), names, strict=True))

    def _write(
        self,
        annotator: SideAnnotator,
        segments: Iterable[Segment],
        lines: list[list[FactoredToken]],
    ) -> list[str]:
        """The text for each of a side's files."""
        if self.settings.format == "conllu":
            docs = (Document([segment], annotator.settings.language) for segment in segments)
            return ["".join(map(format_conllu, docs))]
        files = [lines]
        if self.settings.format == "files":
            positions = range(len(annotator.factors))
            files = [[[t.split("|")[at] for t in line] for line in lines] for at in positions]
        return ["\n".join([*map(" ".join, file), ""]) for file in files]


def _masked_tokens(
    annotator: SideAnnotator, text: Text, placeholders: dict[int, str]
) -> list[FactoredToken]:
    groups = annotator.factored_tokens(text)
    if not text.spans:
        return groups[0]
    names = [placeholders[id(span.origin or span)] for span in text.spans]
    groups[1::2] = [[annotator.factors.of_placeholder(name)] for name in names]
    for name, tokens in zip(names, group_tokens(text)[1::2], strict=True):
        for token in tokens:  # CoNLL-U keeps the words
            token.misc["Placeholder"] = name
    return list(chain.from_iterable(groups))


def _one_sentence_a_line(doc: Document) -> None:
    """Make each line one CoNLL-U sentence, so that the sides of a corpus stay parallel."""
    for text in doc.texts():
        roots = [at for at, token in enumerate(text.tokens) if token.deprel == "root"]
        for at in roots[1:]:
            text.tokens[at].head, text.tokens[at].deprel = roots[0], "parataxis"
        text.sentences = [Sentence(0, len(text.tokens))] if text.tokens else []
    add_metadata(doc)


def _parse(shard: CorpusShard, settings: CorpusSettings) -> list[Document]:
    """Each side as a document of its own. The source's contexts hold for both."""
    languages = [side.language for side in settings.sides]
    others = settings.target_language, languages[0]
    docs = []
    for (name, shards), language, other in zip(shard, languages, others, strict=False):
        segments = [
            segment
            for number, text in shards
            for segment in Input(name).parse(number, normalize("NFC", text), settings.context)
        ]
        docs.append(Document(segments, language, other))
    for source, target in zip(docs[0], docs[-1], strict=True):
        target.context = source.context
    return docs


def casing_counter(settings: CorpusSettings) -> Callable[[CorpusShard], list[dict[str, int]]]:
    """A job that counts the forms of each side, to train truecasing."""

    def count(shard: CorpusShard) -> list[dict[str, int]]:
        return [count_casing(_forms(doc)) for doc in _parse(shard, settings)]

    return count


def _forms(doc: Document) -> Iterator[list[str]]:
    split = moses_tokenizer(doc.source_language).forms
    return ([token.form for token in text.tokens] or split(text.string) for text in doc.texts())
