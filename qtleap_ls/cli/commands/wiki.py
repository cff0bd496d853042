"""`qtleap wiki`: domains, gazetteers and parallel sentences from Wikipedia's dumps."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ...core.files import read_lines
from .. import options
from ..base import Group, tell

if TYPE_CHECKING:
    from ...mining.documents import DocumentReader

_SCORE = click.FloatRange(0, 1)
_folder = click.argument("folder", type=click.Path(exists=True, file_okay=False))
_domain = click.option(
    "--domain", type=options.FILE, help="Only the articles that `qtleap wiki domain` listed here."
)
_table = click.option(
    "--table", type=options.FILE, help="A lexical table or a dictionary, from source to target."
)
_learn = click.option(
    "--learn/--no-learn", default=True, help="Mine twice, with the words that the first pass finds."
)


@click.group(
    cls=Group, epilog='qtleap wiki domain dumps/ -s en --root "Computer science" -o cs.tsv'
)
def command() -> None:
    """Mine Wikipedia's dumps, or any comparable text.

    A FOLDER holds the .sql.gz and .xml.bz2 files as Wikimedia names them.
    """


@command.command(epilog='qtleap wiki domain dumps/ -s en --root "Computer science" -o cs.tsv')
@_folder
@options.source
@click.option("--root", "roots", multiple=True, required=True, help="A category to start from.")
@click.option(
    "--vocabulary",
    type=options.FILE,
    help="The domain's words; by default the commonest tenth in the root's articles.",
)
@click.option(
    "--min-share",
    type=click.FloatRange(0, 1),
    default=0.5,
    help="Stop at a level where fewer of the categories' titles have a word of the domain.",
)
@click.option("--max-depth", type=click.IntRange(min=0), help="Go no deeper than this.")
@options.output
def domain(
    folder: str,
    source_language: str,
    roots: tuple[str, ...],
    vocabulary: str | None,
    min_share: float,
    max_depth: int | None,
    output: str | None,
) -> None:
    """List a domain's articles by walking the category graph."""
    from ...mining.domain import find_domain, write_articles
    from ...mining.dump import Dump

    dump = Dump(folder, source_language)
    words = [line for _, line in read_lines(vocabulary)] if vocabulary else None
    found = find_domain(dump, roots, words, min_share, max_depth)
    write_articles(output, found.articles, dump.code)
    for depth, categories, in_domain, kept in found.levels:
        verdict = "" if kept else "; stopped"
        tell(f"depth {depth}: {in_domain:,} of {categories:,} categories in the domain{verdict}")
    tell(f"{len(found.articles):,} articles")


@command.command(epilog="qtleap wiki gazetteer dumps/ -s en -t es --domain cs.tsv -o wiki")
@_folder
@options.source
@options.target
@_domain
@click.option(
    "-o",
    "--output",
    metavar="PREFIX",
    required=True,
    help="Write PREFIX.en-es.en.gaz and PREFIX.en-es.es.gaz.",
)
def gazetteer(
    folder: str, source_language: str, target_language: str, domain: str | None, output: str
) -> None:
    """Write a gazetteer from the language links of the source's titles."""
    from ...formats.catalogs.gaz import write_gaz
    from ...mining.dump import Dump
    from ...mining.titles import gazetteer_entries, linked_titles

    titles = linked_titles(Dump(folder, source_language), target_language, domain)
    entries = list(gazetteer_entries(titles))
    paths = write_gaz(output, source_language, target_language, entries)
    tell(f"{len(entries):,} entries in {paths[0]} and {paths[1]}")


@command.command(epilog="qtleap wiki corpus dumps/ -s en -t es --domain cs.tsv -o mined.tsv")
@_folder
@options.source
@options.target
@_domain
@click.option("--target-domain", type=options.FILE, help="The same, for the target's articles.")
@_table
@click.option("--threshold", type=_SCORE, default=0.32, help="A pair's least score.")
@_learn
@options.output
def corpus(
    folder: str,
    source_language: str,
    target_language: str,
    domain: str | None,
    target_domain: str | None,
    table: str | None,
    threshold: float | None,
    learn: bool,
    output: str | None,
) -> None:
    """Mine parallel sentences from linked articles. FOLDER holds both languages' dumps."""
    from ...mining.documents import article_documents
    from ...mining.dump import Dump
    from ...mining.titles import linked_titles

    source, target = Dump(folder, source_language), Dump(folder, target_language)
    titles = linked_titles(source, target_language, domain, target_domain)
    with article_documents(source, target, titles) as (documents, count):
        tell(f"{count:,} of {len(titles):,} linked articles found in both dumps")
        _mine(documents, table, threshold, learn, output)


@command.command(epilog="qtleap wiki sentences en/ es/ -s en -t es --table en-es.lex -o mined.tsv")
@click.argument("source", type=options.FILE_OR_FOLDER)
@click.argument("target", type=options.FILE_OR_FOLDER)
@options.source
@options.target
@click.option("--lines", is_flag=True, help="Pair whole lines, and do not split them.")
@_table
@click.option(
    "--threshold", type=_SCORE, help="A pair's least score: 0.19, or 0.26 with any table."
)
@_learn
@options.output
def sentences(
    source: str,
    target: str,
    source_language: str,
    target_language: str,
    lines: bool,
    table: str | None,
    threshold: float | None,
    learn: bool,
    output: str | None,
) -> None:
    """Mine parallel sentences from two text files, or from two folders of them.

    Files of the same name are partners. If there are none, each folder counts as one document.
    It prints the source, the target, the score and the document, with tabs between them.
    """
    from ...mining.documents import file_documents, pair_files

    languages = source_language, target_language
    pairs, alone = pair_files(source, target, languages)
    if alone:
        tell(f"{len(alone):,} files have no partner, such as {alone[0]}")
    elif pairs[0][0].is_dir():
        tell("no files have the same name, so each folder counts as one document")
    _mine(file_documents(pairs, languages, lines), table, threshold, learn, output)


def _mine(
    documents: DocumentReader,
    table: str | None,
    threshold: float | None,
    learn: bool,
    output: str | None,
) -> None:
    from ...lexical.table import LexicalTable
    from ...mining.sentences import mine, write_mined

    pairs = mine(documents, LexicalTable.load(table) if table else None, threshold, learn)
    tell(f"{write_mined(output, pairs):,} pairs")
