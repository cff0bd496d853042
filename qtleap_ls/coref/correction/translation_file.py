"""A translation that is already in a file, read together with its original and their alignment."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...analysis.models import find_spacy
from ...analysis.parse import Analyze
from ...analysis.tokens import Tokenize
from ...core.document import Document
from ...core.errors import InputError, MissingError
from ...core.files import StrPath, display_name, read_lines
from ...core.text import Text
from ...formats.corpora.alignments import parse_links
from ...formats.corpora.conllu_output import format_conllu
from ...formats.corpora.corpus import Input
from ...formats.lines import format_lines
from ..resolution.source_file import SourceFile


def read_translation(
    file: Input,
    language: str,
    original: SourceFile | None = None,
    alignments: StrPath | None = None,
    model: str | None = None,
    tags: bool = True,
) -> Iterator[Document]:
    """Documents for AgreePronouns. With a noun lexicon, a translation needs no `tags`."""
    docs = _as_targets(file.documents(language), language)
    if original:
        docs = _with_original(docs, original.read(), original.file.name)
    if model:
        docs = Analyze(model, "target").stream(docs)
    elif tags:
        docs = (_analysed(doc, file.name, needs_tree=not original) for doc in docs)
    elif not file.is_conllu:
        docs = Tokenize("target").stream(docs)
    if original and alignments:
        docs = _with_alignments(docs, alignments, (not original.file.is_conllu, not file.is_conllu))
    return docs


def format_translation(doc: Document, file: Input) -> str:
    """The target side, in the format of the file that it was read from."""
    return format_conllu(doc, "target") if file.is_conllu else format_lines(doc)


def _analysed(doc: Document, name: str, needs_tree: bool) -> Document:
    """Use spaCy only on what has no analysis, since it lacks some languages."""
    unanalysed = [
        segment
        for segment, text in zip(doc, doc.texts("target"), strict=True)
        if text.string.strip()
        and not any(token.upos and (token.deprel or not needs_tree) for token in text.tokens)
    ]
    if unanalysed:
        try:
            find_spacy(doc.target_language)
        except MissingError as error:
            cause = f"{name}, line {unanalysed[0].number} is not parsed, and {error}"
            instead = "where spaCy has no model, as for Czech, give parsed CoNLL-U or --nouns"
            raise MissingError(f"{cause} ({instead})") from error
        Analyze(side="target").process(replace(doc, segments=unanalysed))
    return doc


def _as_targets(translation: Iterable[Document], language: str) -> Iterator[Document]:
    """Turn what a reader took for the source into the target."""
    for doc in translation:
        segments = [replace(segment, source=Text(""), target=segment.source) for segment in doc]
        yield Document(segments, "en", language)


def _with_original(
    translation: Iterable[Document], original: Iterable[Document], name: str
) -> Iterator[Document]:
    """Give each segment its source, and the source's context. `name` is the original's."""
    targets = ((segment, doc.target_language) for doc in translation for segment in doc)
    count = 0
    for doc in original:
        for at, segment in enumerate(doc):
            if (found := next(targets, None)) is None:
                raise _length_mismatch(name, f"the translation ends after {count}")
            translated, doc.target_language = found
            doc.segments[at] = replace(translated, source=segment.source, context=segment.context)
            count += 1
        yield doc
    if next(targets, None):
        raise _length_mismatch(name, f"it ends after {count}, and the translation goes on")


def _length_mismatch(name: str, how: str) -> InputError:
    return InputError.at(name, None, f"{how}; give one line or CoNLL-U sentence for each")


def _with_alignments(
    docs: Iterable[Document], path: StrPath, by_spaces: tuple[bool, bool]
) -> Iterator[Document]:
    """Add Pharaoh links, a line a segment.

    `by_spaces` says, for the source and the target, whether the links count space-separated words
    and not tokens.
    """
    name, lines = display_name(path), read_lines(path)
    for doc in docs:
        for segment, target in zip(doc, doc.texts("target"), strict=True):
            if (line := next(lines, None)) is None:
                raise _length_mismatch(name, "it ends before the translation")
            sources, targets = map(_tokens_by_word, (segment.source, target), by_spaces)
            links = parse_links(line[1], len(sources), len(targets), path, line[0])
            segment.alignment = [(a, b) for i, j in links for a in sources[i] for b in targets[j]]
        yield doc
    if any(line.strip() for _, line in lines):
        raise _length_mismatch(name, "it goes on after the translation")


def _tokens_by_word(text: Text, by_spaces: bool) -> Sequence[Sequence[int]]:
    """The token indexes of each word that a link can name: `[[0, 1], [2]]` for "don't go"."""
    if not by_spaces:
        return [[index] for index in range(len(text.tokens))]
    starts = [match.start() for match in re.finditer(r"[^ \t]+", text.string)]
    words: list[list[int]] = [[] for _ in starts]
    for index, token in enumerate(text.tokens):
        if any(map(str.isalnum, token.form)):
            words[bisect_right(starts, token.start) - 1].append(index)
    return words
