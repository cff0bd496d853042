"""Proposing a glossary: noun phrases that a parallel corpus nearly always translates one way."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import log
from pathlib import Path
from typing import NamedTuple

from ..core.block import Block
from ..core.document import Document
from ..core.files import StrPath, extension, open_output
from ..core.progress import track
from ..core.text import Text
from ..gazetteer.sources import read_messages
from .alignment.corpus import aligned_documents, read_texts
from .term_candidates import Occurrence, PhraseWords, TermCandidates
from .words import join_words, stems, stop_words

_MOSTLY = 0.7
_LEAST_REVERSE_SHARE = 0.2  # of a translation's uses; with less, it belongs to another term
_NOUN_PHRASE = re.compile(r"((ADJ|NOUN|PROPN) )*(NOUN|PROPN)( (ADP|DET|ADJ|NOUN|PROPN))*(?<!ADP)")


class ProposedTerm(NamedTuple):
    """`share` is the part of the term's `uses` that have this translation, in any inflection."""

    source: str
    target: str
    uses: int
    share: float


def propose_terms(
    docs: Iterable[Document],
    tagger: Block | None = None,
    min_count: int = 3,
    min_share: float = 0.6,
    limit: int = 500,
) -> list[ProposedTerm]:
    """The best terms of aligned documents, best first. A `tagger` keeps only noun phrases."""
    candidates = TermCandidates()
    for doc in docs:
        candidates.add(doc)
    if not candidates.phrases:
        return []
    language = candidates.languages[0]
    ranked = sorted(
        _terms(candidates, min_count, min_share), key=lambda found: -_usefulness(found[0])
    )
    nouns = (
        term
        for term, phrase in track(ranked, "phrases checked")
        if not tagger or _is_noun_phrase(term.source, candidates.samples(phrase), tagger, language)
    )
    return list(islice(nouns, limit))


def read_aligned_sources(
    corpus: Sequence[StrPath],
    catalogs: Iterable[StrPath],
    source: str,
    target: str,
    alignments: StrPath | None = None,
) -> Iterator[Document]:
    """The two files of a corpus, if any, and then the messages of catalogs, with word links."""
    texts = chain(read_texts(*corpus) if corpus else (), catalog_texts(catalogs, source, target))
    return aligned_documents(texts, source, target, alignments)


def catalog_texts(paths: Iterable[StrPath], source: str, target: str) -> list[tuple[Text, Text]]:
    """The messages of catalogs and gazetteers as a parallel corpus."""
    messages = (message for path in paths for message in read_messages(Path(path), source, target))
    return [(Text(message.source), Text(message.target)) for message in messages]


def write_terms(
    path: StrPath | None, terms: Iterable[ProposedTerm], source: str, target: str
) -> None:
    """A glossary as CSV, or TSV if so named. Terms start with a letter, so none is a formula."""
    text = io.StringIO()
    delimiter = "\t" if path and extension(path) == ".tsv" else ","
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow([source, target, "uses", "share"])
    writer.writerows((*term[:3], f"{term.share:.2f}") for term in terms)
    with open_output(path) as file:
        file.write(text.getvalue().encode())


def _terms(
    candidates: TermCandidates, min_count: int, min_share: float
) -> Iterator[tuple[ProposedTerm, PhraseWords]]:
    # A phrase that mostly occurs inside a longer one is no term by itself.
    fragments = {
        part
        for words in candidates.phrases
        for part in (words[1:], words[:-1])
        if (uses := candidates.uses(part)) >= min_count and candidates.uses(words) >= _MOSTLY * uses
    }
    stop, language = stop_words(candidates.languages[0]), candidates.languages[1]
    for words in candidates.phrases:
        uses = candidates.uses(words)
        if uses < min_count or words in fragments or words[0] in stop:
            continue
        if len(linked := candidates.linked(words)) < min_count:
            continue
        wording, count = _commonest(linked, language)
        if widened := list(candidates.widened(words)):
            # "touchpad" is linked to "táctil" alone, yet "panel" is always there too.
            wider, wider_count = _commonest(widened, language)
            if wider_count >= _MOSTLY * count:
                wording, count = wider, wider_count
        all_uses = candidates.wordings[wording]
        if count >= max(min_count, min_share * uses, _LEAST_REVERSE_SHARE * all_uses):
            translation = join_words(map(candidates.spellings[1].usual, wording))
            share = min(count / uses, 1)
            yield ProposedTerm(_spell(words, candidates), translation, uses, share), words


def _spell(words: PhraseWords, candidates: TermCandidates) -> str:
    """In lower case if each word usually is, and otherwise as the corpus writes the phrase."""
    if all(candidates.spellings[0].usual(word) == word for word in words):
        return join_words(words)
    samples = candidates.samples(words)
    seen = Counter(" ".join(line[start:end].split()) for line, start, end in samples)
    return max(seen, key=seen.__getitem__)


def _commonest(wordings: list[PhraseWords], language: str) -> tuple[PhraseWords, int]:
    """The commonest translation, and its count in all inflections.

    Of its frequent inflections the shortest is taken for the base form: `archivo`, not `archivos`.
    """
    groups: dict[PhraseWords, Counter[PhraseWords]] = defaultdict(Counter)
    for wording, count in Counter(wordings).items():
        groups[tuple(stems(wording, language))][wording] = count
    group = max(groups.values(), key=Counter.total)
    common = [wording for wording, n in group.most_common() if 2 * n >= max(group.values())]
    return min(common, key=lambda wording: sum(map(len, wording))), group.total()


def _usefulness(term: ProposedTerm) -> float:
    """An engine needs help least with single words, so a phrase counts for more."""
    return log(1 + term.uses) * term.share * (1.4 if " " in term.source else 1)


def _is_noun_phrase(term: str, samples: list[Occurrence], tagger: Block, language: str) -> bool:
    first, space, rest = term.partition(" ")
    term = (first.lower() if space else first) + space + rest  # or "Choose Tools" is a name
    strings = [string[:start] + term + string[end:] for string, start, end in samples]
    texts = tagger.process(Document.from_strings(strings, language)).texts()
    nouns = 0
    for text, (_, start, _) in zip(texts, samples, strict=True):
        inside = (token for token in text.tokens if 0 <= token.start - start < len(term))
        nouns += bool(_NOUN_PHRASE.fullmatch(" ".join(t.upos for t in inside if t.form != "-")))
    return nouns >= _MOSTLY * len(texts)
