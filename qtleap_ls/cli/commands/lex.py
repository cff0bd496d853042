"""`qtleap lex`: translation tables, and the models that are built on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ...core.errors import ConfigError
from ...core.files import write_lines
from .. import options
from ..base import Group, tell
from ..senses import SenseOptions, sense_options

if TYPE_CHECKING:
    from ...lexical.word_choice.features import NodeSet, SenseFeatures

_source = click.argument("source", type=options.INPUT)
_target = click.argument("target", type=options.INPUT)
_tables = click.argument("tables", type=options.FILE, nargs=-1, required=True)
_alignments = click.option(
    "--alignments",
    type=options.INPUT,
    help="Pharaoh links between the corpus's space-separated tokens.",
)
_tokenized = click.option("--tokenized", is_flag=True, help="Split the text only at its spaces.")
_model = click.option("--model", help="A spaCy model for the source; by default its small one.")
_model_output = click.option(
    "-o", "--output", type=click.Path(dir_okay=False), required=True, help="Write the model here."
)


def _corpus(name: str, help: str, required: bool = False) -> options.Function:
    return click.option(
        name, type=options.FILE, nargs=2, metavar="SOURCE TARGET", help=help, required=required
    )


@click.group(cls=Group, epilog="qtleap lex train corpus.en corpus.de -o en-de.lex")
def command() -> None:
    """Train and combine lexical translation models."""


@command.command(epilog="qtleap lex train corpus.en corpus.de -o en-de.lex")
@_source
@_target
@_alignments
@_tokenized
@click.option("--keep-case", is_flag=True, help="Do not put words in lower case.")
@options.output
def train(
    source: str,
    target: str,
    alignments: str | None,
    tokenized: bool,
    keep_case: bool,
    output: str | None,
) -> None:
    """Train a table of P(target word | source word) on a parallel corpus.

    A corpus without alignments is aligned first. An output whose name has .f2e is written in
    Moses's format.
    """
    from ...lexical.alignment.corpus import aligned_corpus
    from ...lexical.table import LexicalTable

    table = LexicalTable.train(aligned_corpus(source, target, alignments, tokenized), keep_case)
    table.save(output)
    tell(f"{len(table):,} source words")


@command.command(epilog="qtleap lex align corpus.tok.en corpus.tok.de -o corpus.align")
@_source
@_target
@options.output
def align(source: str, target: str, output: str | None) -> None:
    """Print Pharaoh links between the space-separated tokens of a parallel corpus."""
    from ...formats.corpora.alignments import format_links
    from ...lexical.alignment.corpus import aligned_corpus

    corpus = aligned_corpus(source, target, tokenized=True)
    write_lines(output, (format_links(pair.links) for pair in corpus))


@command.command(epilog="qtleap lex convert dictionary.tsv -o lex.f2e")
@click.argument("table", type=options.FILE)
@options.output
def convert(table: str, output: str | None) -> None:
    """Write a table or a dictionary in our format or, if the name has .f2e, in Moses's."""
    from ...lexical.table import LexicalTable

    LexicalTable.load(table).save(output)


@command.command(epilog="qtleap lex interpolate general.lex it.lex --tune dev.en dev.de -o mix.lex")
@_tables
@click.option("--weights", metavar="W,W...", help="A weight for each table; by default equal.")
@_corpus("--tune", "Choose the weights that suit this development set best.")
@_alignments
@_tokenized
@options.output
def interpolate(
    tables: tuple[str, ...],
    weights: str | None,
    tune: tuple[str, str] | None,
    alignments: str | None,
    tokenized: bool,
    output: str | None,
) -> None:
    """Mix lexical tables, or Moses phrase tables."""
    from ...lexical.interpolate import interpolate
    from ...lexical.tune import DevelopmentSet

    if (tune and weights) or (not tune and (alignments or tokenized)):
        raise ConfigError("give either --weights, or --tune with its --alignments or --tokenized")
    try:
        shares = list(map(float, weights.split(","))) if weights else None
    except ValueError as error:
        raise ConfigError(f"write --weights as numbers such as 0.7,0.3, not {weights}") from error
    if tune:
        development = DevelopmentSet(tables, *tune, alignments, tokenized)
        shares = development.best_weights()
        tell(f"weights {','.join(f'{share:.3g}' for share in shares)}")
        tell(f"perplexity {development.perplexity(shares):.2f}")
    interpolate(tables, output, shares)


@command.command(epilog="qtleap lex perplexity general.lex it.lex mix.lex --test test.en test.de")
@_tables
@_corpus("--test", "The parallel corpus to predict.", required=True)
@_alignments
@_tokenized
def perplexity(
    tables: tuple[str, ...], test: tuple[str, str], alignments: str | None, tokenized: bool
) -> None:
    """Print each table's perplexity on a parallel corpus; lower is better."""
    from ...lexical.tune import DevelopmentSet

    corpus = DevelopmentSet(tables, *test, alignments, tokenized)
    for table, value in zip(tables, corpus.perplexity_of_each(), strict=True):
        click.echo(f"{table}\t{value:.2f}")


@command.command(epilog="qtleap lex terms -s en -t de corpus.en corpus.de -g po/ -o glossary.csv")
@click.argument("corpus", metavar="[SOURCE TARGET]", type=options.INPUT, nargs=-1)
@options.source
@options.target
@click.option(
    "-g",
    "--gazetteer",
    "catalogs",
    type=options.FILE_OR_FOLDER,
    multiple=True,
    help="A .gaz, .po or .mo file, or a folder of them.",
)
@_alignments
@_model
@click.option("--untagged", is_flag=True, help="Use no spaCy model, and keep more than nouns.")
@click.option("--min-count", type=click.IntRange(min=1), default=3, help="A term's least uses.")
@click.option(
    "--min-share",
    type=click.FloatRange(0, 1),
    default=0.6,
    help="The least part of a term's uses that have its translation.",
)
@click.option("--top", type=click.IntRange(min=1), default=500, help="The most terms to write.")
@options.output
def terms(
    corpus: tuple[str, ...],
    source_language: str,
    target_language: str,
    catalogs: tuple[str, ...],
    alignments: str | None,
    model: str | None,
    untagged: bool,
    min_count: int,
    min_share: float,
    top: int,
    output: str | None,
) -> None:
    """Propose a glossary from a parallel corpus or catalogs, as CSV that --glossary reads."""
    from ...analysis.parse import Analyze
    from ...lexical.terms import propose_terms, read_aligned_sources, write_terms

    if len(corpus) != 2 and (corpus or not catalogs):
        raise ConfigError("give the two files of a corpus, or catalogs with -g, or both")
    if alignments and catalogs:
        raise ConfigError("--alignments is for a corpus alone; leave out it or -g")
    languages = source_language, target_language
    tagger = None if untagged else Analyze(model, tree=False)
    docs = read_aligned_sources(corpus, catalogs, *languages, alignments)
    found = propose_terms(docs, tagger, min_count, min_share, top)
    write_terms(output, found, *languages)
    tell(f"{len(found):,} terms")


@command.command(
    "train-choice", epilog="qtleap lex train-choice -s en -t de corpus.en corpus.de -o en-de.choice"
)
@_source
@_target
@options.source
@options.target
@_alignments
@_model
@click.option(
    "--features",
    "kinds",
    type=click.Choice(["none", "synset", "supersense", "both"]),
    default="both",
    help="The WordNet features to add to lemmas and tags.",
)
@click.option(
    "--nodes",
    type=click.Choice(["node", "parent", "siblings", "all"]),
    default="parent",
    help="Take them from the word alone, or also from its parent, its siblings, or all.",
)
@click.option("--probabilities", is_flag=True, help="Use every likely sense, and not the best.")
@click.option("--vectors", help="Add embeddings from this file or spaCy model.")
@click.option("--lemmas", is_flag=True, help="Choose lemmas, and not word forms.")
@sense_options
@click.option(
    "--held-out",
    metavar="PAIRS",
    type=click.IntRange(min=0),
    default=0,
    help="Keep this many first pairs from training, and report the accuracy on them.",
)
@_model_output
def train_choice(
    source: str,
    target: str,
    source_language: str,
    target_language: str,
    alignments: str | None,
    model: str | None,
    kinds: SenseFeatures,
    nodes: NodeSet,
    probabilities: bool,
    vectors: str | None,
    lemmas: bool,
    senses: SenseOptions,
    held_out: int,
    output: str,
) -> None:
    """Train the model that picks a word's translation from the words around it, for ChooseWords.

    Either side of the corpus may be CoNLL-U, whose analysis is then kept.
    """
    from ...analysis.vectors import load_vectors
    from ...lexical.word_choice.features import ChoiceFeatures, shrink
    from ...lexical.word_choice.train import train_on_corpus

    embeddings = shrink(load_vectors(vectors)) if vectors else None
    chooser, test = train_on_corpus(
        (source, target),
        (source_language, target_language),
        ChoiceFeatures(kinds, nodes, probabilities, embeddings),
        senses.steps(supersenses_only=kinds == "supersense"),
        alignments=alignments,
        spacy_model=model,
        lemmas=lemmas,
        held_out=held_out,
    )
    chooser.save(output)
    tell(f"{len(chooser.candidates):,} source words")
    if test:
        tell(str(chooser.evaluate(test)))


@command.command(epilog="qtleap lex vectors articles/ --method lsa -o lsa.vec")
@click.argument("corpus", type=options.FILE_OR_FOLDER)
@click.option("--method", type=click.Choice(["lsa", "esa"]), default="lsa", help="The model.")
@click.option(
    "--size",
    type=click.IntRange(min=1),
    help="LSA's dimensions (300), or the documents that ESA keeps for a word (1500).",
)
@click.option("--min-count", type=click.IntRange(min=1), default=5, help="A word's least uses.")
@_model_output
def vectors(corpus: str, method: str, size: int | None, min_count: int, output: str) -> None:
    """Train word vectors on documents: the lines of a file, or the files of a folder."""
    from ...lexical.lsa_esa import train_space

    space = train_space(corpus, method, size, min_count)
    space.save(output)
    tell(f"{len(space):,} words")
