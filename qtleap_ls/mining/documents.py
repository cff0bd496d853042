"""Pairs of comparable documents: the files of two folders, or linked Wikipedia articles."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..analysis.sentences import split_sentences
from ..core.errors import InputError
from ..core.files import StrPath, read_lines, refuse_pipe, visible_files
from ..core.languages import base_language
from ..formats.corpora.wiki_pages import paragraphs
from .dump import Dump
from .sentences import DocumentPair

DocumentReader = Callable[[], Iterator[DocumentPair]]  # each call starts from the first


def pair_files(
    source: StrPath, target: StrPath, languages: tuple[str, str]
) -> tuple[list[tuple[Path, Path]], list[Path]]:
    """The files that have a partner, and those that have none. Two plain files are partners.

    Partners have the same path but for a language code: `a/intro.en.txt` and `a/intro.es.txt`.
    If no names agree, the folders themselves are the one pair.
    """
    if Path(source).is_dir() != Path(target).is_dir():
        raise InputError.at(source, None, "give two folders or two files, and not one of each")
    if not Path(source).is_dir():
        refuse_pipe(source)
        refuse_pipe(target)
        return [(Path(source), Path(target))], []
    folders = visible_files(source), visible_files(target)
    left, right = (
        {_shared_name(path.relative_to(folder), language): path for path in files}
        for folder, files, language in zip((source, target), folders, languages, strict=True)
    )
    pairs = [(path, right[name]) for name, path in left.items() if right.get(name, path) != path]
    if pairs:
        return pairs, sorted({*folders[0], *folders[1]}.difference(*pairs))
    if not all(folders):
        raise InputError.at(target if folders[0] else source, None, "it has no files; add the text")
    if not set(map(Path.resolve, folders[0])).isdisjoint(map(Path.resolve, folders[1])):
        fix = f"it shares files with {target}; give each language a folder of its own"
        raise InputError.at(source, None, fix)
    return [(Path(source), Path(target))], []


def file_documents(
    pairs: list[tuple[Path, Path]], languages: tuple[str, str], whole_lines: bool = False
) -> DocumentReader:
    def units(path: Path, language: str) -> list[str]:
        files = visible_files(path) if path.is_dir() else [path]
        lines = [" ".join(line.split()) for file in files for _, line in read_lines(file)]
        return lines if whole_lines else _sentences(lines, language)

    return lambda: (DocumentPair(str(pair[0]), *map(units, pair, languages)) for pair in pairs)


@contextmanager
def article_documents(
    source: Dump, target: Dump, titles: Iterable[tuple[int, str, str]]
) -> Iterator[tuple[DocumentReader, int]]:
    """Linked articles, and their number. Each dump is read once, into a temporary database."""
    if both := sorted(set(source.exports()) & set(target.exports())):
        fix = f"its name shows no language; start it with {source.code}wiki- or {target.code}wiki-"
        raise InputError.at(both[0], None, fix)
    partners = {number: translation for number, _, translation in titles}
    wanted = set(partners.values())
    # An unnamed database is a temporary file.
    with closing(sqlite3.connect("")) as store:
        store.execute("CREATE TABLE target (title PRIMARY KEY, prose)")
        store.execute("CREATE TABLE source (id PRIMARY KEY, title, partner, prose)")
        store.executemany(
            "REPLACE INTO target VALUES (?, ?)",
            (
                (p.title, "\n".join(paragraphs(p.wikitext)))
                for p in target.articles()
                if p.title in wanted
            ),
        )
        store.executemany(
            "REPLACE INTO source VALUES (?, ?, ?, ?)",
            (
                (p.id, p.title, partners[p.id], "\n".join(paragraphs(p.wikitext)))
                for p in source.articles(partners)
            ),
        )
        joined = "FROM source CROSS JOIN target ON partner = target.title"

        def documents() -> Iterator[DocumentPair]:
            query = f"SELECT source.title, source.prose, target.prose {joined} ORDER BY id"
            for title, ours, theirs in store.execute(query):
                left = _sentences(ours.split("\n"), source.language)
                right = _sentences(theirs.split("\n"), target.language)
                # What both have word for word is a bibliography or a list of names.
                copies = set(left) & set(right)
                yield DocumentPair(
                    title, *([s for s in side if s not in copies] for side in (left, right))
                )

        yield documents, store.execute(f"SELECT count(*) {joined}").fetchone()[0]


def _sentences(lines: Iterable[str], language: str) -> list[str]:
    return [line[start:end] for line in lines for start, end in split_sentences(line, language)]


def _shared_name(path: Path, language: str) -> Path:
    stem, *suffixes = path.name.split(".")
    codes = language.lower(), base_language(language)
    kept = [suffix for suffix in suffixes if suffix.lower().replace("-", "_") not in codes]
    return path.with_name(".".join([stem, *kept]))
