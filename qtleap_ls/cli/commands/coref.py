"""`qtleap coref`: finding antecedents, and making pronouns and senses agree with them."""

from collections.abc import Iterable, Iterator
from typing import Any

import click

from ...core.document import Document
from ...core.errors import ConfigError
from ...core.files import extension, open_output, write_lines
from ...formats.corpora.conllu_output import add_metadata, format_conllu
from ...formats.corpora.corpus import Input
from ...formats.lines import Context
from .. import options
from ..base import Group, tell
from ..report import reporting

_source = click.option("-s", "--source", metavar="LANG", default="en", help="The source language.")
_model = click.option("--model", metavar="NAME", help="The spaCy pipeline for the source.")
_links = click.option(
    "--links",
    type=click.Choice(["resolve", "read"]),
    default="resolve",
    help="Find the source's antecedents by rule, or read those of a CorefUD file.",
)


@click.group(cls=Group, epilog="qtleap coref agree -t cs translation.conllu")
def command() -> None:
    """Resolve pronouns, and correct translations and senses by their antecedents."""


@command.command(epilog="qtleap coref resolve --context paragraph story.txt")
@click.argument("file", type=options.INPUT, default="-")
@_source
@_model
@_links
@options.context
@options.input_format
@click.option(
    "--to",
    type=click.Choice(["tsv", "conllu"]),
    help="A row a link (the default), or CoNLL-U with CorefUD's Entity annotation.",
)
@options.output
def resolve(
    file: str, source: str, format: str | None, to: str | None, output: str | None, **how: Any
) -> None:
    """Link the pronouns of English text or CoNLL-U to their antecedents."""
    from ...coref.resolution.links import list_links
    from ...coref.resolution.source_file import SourceFile

    given = SourceFile(Input(file, format), source, **how)
    if to == "conllu" or (not to and extension(output or "") == ".conllu"):
        _write(output, given.as_corefud())
    else:
        write_lines(output, list_links(given.read()))


@command.command(
    epilog="qtleap coref agree -t cs translation.conllu\n"
    "qtleap coref agree -t de --original help.en --table en-de.lex help.de"
)
@click.argument("file", type=options.INPUT, default="-")
@_source
@options.target
@click.option(
    "--original",
    type=options.FILE,
    help="The source, as text or CoNLL-U. Without it, only relative pronouns are corrected.",
)
@click.option("--alignments", type=options.FILE, help="Pharaoh links, from the original to FILE.")
@click.option("--table", type=options.FILE, help="A lexical table or a dictionary.")
@click.option(
    "-g",
    "--gazetteer",
    type=options.FILE_OR_FOLDER,
    multiple=True,
    help="Catalogs, as a dictionary.",
)
@click.option("--nouns", type=options.FILE, help="A lexicon from `qtleap coref nouns`.")
@_model
@click.option("--target-model", metavar="NAME", help="The spaCy pipeline for the translation.")
@_links
@click.option("--doubt", is_flag=True, help="FILE is a parser's output, which may be wrong.")
@options.input_format
@options.context
@options.report
@options.output
def agree(
    file: str,
    source: str,
    target_language: str,
    original: str | None,
    alignments: str | None,
    table: str | None,
    gazetteer: tuple[str, ...],
    nouns: str | None,
    model: str | None,
    target_model: str | None,
    links: str,
    doubt: bool,
    format: str | None,
    context: Context | None,
    report: str | None,
    output: str | None,
) -> None:
    """Correct the gender and number of the pronouns in a translation, and print it.

    FILE is text or CoNLL-U. Standard input is CoNLL-U unless --from says otherwise.
    """
    from ...coref.correction.block import AgreePronouns
    from ...coref.correction.paradigms import grammar_of
    from ...coref.correction.translation_file import format_translation, read_translation
    from ...coref.resolution.source_file import SourceFile

    grammar_of(target_language)
    if not original and (alignments or table or gazetteer or links == "read"):
        raise ConfigError("antecedents and their translations need the source; add --original FILE")
    given = Input(file, format or ("conllu" if file == "-" else None))
    if not original and nouns and not given.is_conllu and not target_model:
        raise ConfigError("without a tree, pronouns are found from the source; add --original FILE")
    english = SourceFile(Input(original), source, context, model, links) if original else None
    docs = read_translation(given, target_language, english, alignments, target_model, not nouns)
    block = AgreePronouns(table, gazetteer, nouns=nouns, trust=False if doubt else None)
    if not original:
        hint = "without --original, only relative pronouns are checked"
    else:
        hint = "" if context else "antecedents are sought in one line or newdoc; see --context"
    docs = _reported(block.stream(docs), report, hint)
    _write(output, (format_translation(doc, given) for doc in docs))


@command.command(epilog="qtleap coref nouns cs_pdt-ud-train.conllu -o cs.nouns")
@click.argument("treebanks", type=options.INPUT, nargs=-1, required=True)
@options.output
def nouns(treebanks: tuple[str, ...], output: str | None) -> None:
    """Collect the gender and number of the nouns in CoNLL-U treebanks."""
    from ...coref.correction.noun_lexicon import NounLexicon

    lexicon = NounLexicon.from_treebanks(treebanks)
    lexicon.save(output)
    tell(f"{len(lexicon.readings):,} noun forms")


@command.command(epilog="qtleap coref senses --context file story.txt -o story.conllu")
@click.argument("file", type=options.INPUT, default="-")
@_model
@_links
@click.option("--wordnet", type=click.Path(exists=True), help="A folder with WordNet 3.0.")
@click.option("--pronouns", is_flag=True, help="Also give pronouns their antecedents' senses.")
@options.input_format
@options.context
@options.report
@options.output
def senses(
    file: str,
    format: str | None,
    wordnet: str | None,
    pronouns: bool,
    report: str | None,
    output: str | None,
    **how: Any,
) -> None:
    """Print CoNLL-U in which the mentions of one thing agree on their senses.

    The senses of a CoNLL-U file are used if it has any; otherwise words are disambiguated first.
    """
    from ...coref.resolution.source_file import SourceFile
    from ...coref.senses import repair_senses

    docs = repair_senses(SourceFile(Input(file, format), **how).read(), wordnet, pronouns)
    _write(output, (format_conllu(add_metadata(doc)) for doc in _reported(docs, report)))


def _reported(docs: Iterable[Document], path: str | None, if_none: str = "") -> Iterator[Document]:
    """Pass documents on, and then say how many words changed, with the hint `if_none` for 0."""
    count = 0
    with reporting(path, strict=False) as report:
        for doc in docs:
            for segment in doc:
                report.add(segment.number, segment.problems)
                count += len(segment.problems)
            yield doc
    hint = if_none if not count else "" if path else "--report FILE lists changes"
    tell(f"Changed {count:,} word{'s' * (count != 1)}" + (hint and f" ({hint})"))


def _write(path: str | None, pieces: Iterable[str]) -> None:
    with open_output(path) as file:
        for piece in pieces:
            file.write(piece.encode())
            file.flush()
