"""Choosing a domain's articles by walking Wikipedia's category graph (D5.7 section 4.5)."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from math import ceil
from typing import NamedTuple

import numpy as np

from ..core.errors import ConfigError, InputError
from ..core.files import StrPath, read_lines, write_lines
from ..core.versions import check_version, version_line
from ..formats.corpora.wiki_pages import ARTICLE, CATEGORY, paragraphs
from ..lexical.words import fold, stems, stop_words, words
from .dump import Dump

KIND, VERSION = "wikipedia domain", 1
_VOCABULARY_SHARE = 0.1


class CategoryLevel(NamedTuple):
    """The categories at one depth, and how many have a word of the domain in their titles."""

    depth: int
    categories: int
    in_domain: int
    kept: bool


class Article(NamedTuple):
    id: int
    depth: int
    title: str


@dataclass(frozen=True)
class WikiDomain:
    """`articles` are in order of depth. `levels` ends with the one that stopped the walk."""

    articles: list[Article]
    levels: list[CategoryLevel]
    vocabulary: set[str]


def find_domain(
    dump: Dump,
    roots: Sequence[str],
    vocabulary: Iterable[str] | None = None,
    min_share: float = 0.5,
    max_depth: int | None = None,
) -> WikiDomain:
    """Go down from the root categories, a level at a time, while enough of it is in the domain.

    By default the vocabulary is the commonest tenth of the stems in the roots' articles.
    """
    stemmed = {stem for phrase in vocabulary or () for stem in _stems(phrase, dump.language)}
    if vocabulary is None:
        dump.exports()  # a missing file is better found before the long reading
    elif not stemmed:
        raise ConfigError("the vocabulary is empty, or all stop words; list the domain's words")
    graph = _CategoryGraph(dump)
    start = [graph.find(root) for root in roots]
    stemmed = stemmed or _common_stems(dump, graph, start)
    levels: list[CategoryLevel] = []
    depths: dict[int, int] = {}
    for depth, level in enumerate(
        islice(graph.levels(start), None if max_depth is None else max_depth + 1)
    ):
        in_domain = sum(not stemmed.isdisjoint(_stems(title, dump.language)) for title in level)
        kept = not depth or in_domain >= min_share * len(level)
        levels.append(CategoryLevel(depth, len(level), in_domain, kept))
        if not kept:
            break
        depths = dict.fromkeys(graph.members(level), depth) | depths
    articles = {Article(n, depths[n], title) for n, title in dump.titles(ARTICLE) if n in depths}
    return WikiDomain(sorted(articles, key=lambda a: (a.depth, a.title)), levels, stemmed)


def write_articles(path: StrPath | None, articles: Iterable[Article], wiki: str) -> None:
    lines = (f"{wiki}\t{number}\t{depth}\t{title}" for number, depth, title in articles)
    write_lines(path, chain([version_line(KIND, VERSION)], lines))


def read_articles(path: StrPath, wiki: str) -> list[Article]:
    lines = read_lines(path)
    check_version(path, next(lines, (1, ""))[1], KIND, VERSION)
    articles = []
    for line, row in lines:
        if row.strip():
            try:
                code, number, depth, title = row.split("\t")
                articles.append(Article(int(number), int(depth), title))
            except ValueError as error:
                fix = "expected a language, a page id, a depth and a title, with tabs between them"
                raise InputError.at(path, line, fix) from error
            if code != wiki:
                raise InputError.at(path, line, f"this is for {code}, not {wiki}; check -s and -t")
    return articles


class _CategoryGraph:
    """Which page is in which category, as two arrays: a large Wikipedia has 200 million links."""

    def __init__(self, dump: Dump) -> None:
        self.folder = dump.folder
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        pages, parents = array("I"), array("I")
        for page, category in dump.category_links():
            pages.append(page)
            parents.append(self.numbers[category])
        self.pages, self.parents = np.asarray(pages), np.asarray(parents)
        self.categories = dict(dump.titles(CATEGORY))

    def find(self, name: str) -> str:
        """A category as people write it: in any case, and perhaps with underscores or a prefix."""
        plain = " ".join(name.replace("_", " ").split())
        for wanted in plain, plain.partition(":")[2].strip():
            alike = (title for title in self.numbers if fold(title) == fold(wanted))
            if title := wanted if wanted in self.numbers else next(alike, ""):
                return title
        fix = f"no page is in a category {name!r}; check its spelling, and the language"
        raise InputError.at(self.folder, None, fix)

    def members(self, categories: Iterable[str]) -> list[int]:
        chosen = np.zeros(len(self.numbers), bool)
        chosen[[self.numbers[title] for title in categories if title in self.numbers]] = True
        return list(self.pages[chosen[self.parents]].tolist())

    def levels(self, roots: Iterable[str]) -> Iterator[set[str]]:
        """Breadth first. A category counts where it is first met, so cycles end."""
        level, seen = set(roots), set[str]()
        while level:
            yield level
            seen |= level
            level = {self.categories[n] for n in self.members(level) if n in self.categories} - seen


def _common_stems(dump: Dump, graph: _CategoryGraph, roots: list[str]) -> set[str]:
    """Many broad categories hold only other categories; then the next level's articles serve."""
    counts: Counter[str] = Counter()
    for level in islice(graph.levels(roots), 3):
        for page in dump.articles({n for n in graph.members(level) if n not in graph.categories}):
            counts.update(_stems(" ".join(paragraphs(page.wikitext)), dump.language))
        if counts:
            return {stem for stem, _ in counts.most_common(ceil(_VOCABULARY_SHARE * len(counts)))}
    fix = f"it has no article text in or near {roots[0]!r}; add those pages, or give a vocabulary"
    raise InputError.at(dump.folder, None, fix)


def _stems(text: str, language: str) -> list[str]:
    stop = stop_words(language)
    content = (word for word in words(text) if word not in stop and not word.isdigit())
    return stems((word for word in content if len(word) > 2 or not word.isascii()), language)
