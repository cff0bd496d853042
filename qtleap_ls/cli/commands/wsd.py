"""`qtleap wsd`: tagging word senses, and building a thesaurus or a supersense tagger."""

from __future__ import annotations

import click

from ...core.errors import ConfigError
from ...core.files import open_output
from ...formats.lines import Context
from .. import options
from ..base import Group, tell
from ..senses import SenseOptions, disambiguation_options, omw_option, wordnet_option


@click.group(cls=Group, epilog="qtleap wsd tag -s en --domain it help.txt -o help.conllu")
def command() -> None:
    """Word senses and supersenses from WordNet."""


@command.command(epilog="qtleap wsd tag -s en --domain it help.txt -o help.conllu")
@click.argument("file", type=options.INPUT, default="-")
@options.source
@options.output
@options.context
@click.option("--model", metavar="NAME|FOLDER", help="The language's spaCy pipeline.")
@options.input_format
@click.option("--explain", is_flag=True, help="List each word's best sense and its gloss.")
@disambiguation_options
def tag(
    file: str,
    source_language: str,
    output: str | None,
    context: Context | None,
    model: str | None,
    format: str | None,
    explain: bool,
    senses: SenseOptions,
) -> None:
    """Annotate text or CoNLL-U with senses, and write CoNLL-U."""
    from ...formats.corpora.conllu_output import add_metadata, format_conllu
    from ...formats.corpora.corpus import Input
    from ...wsd.corpus import tag_corpus
    from ...wsd.explain import explain_senses
    from ...wsd.knowledge.wordnet import load_wordnet

    docs = tag_corpus(Input(file, format), source_language, senses.steps(), model, context)
    with open_output(output) as out:
        for doc in docs:
            if explain:
                out.write(explain_senses(doc, load_wordnet(senses.wordnet)).encode())
            else:
                out.write(format_conllu(add_metadata(doc)).encode())


@command.command("senses", epilog="qtleap wsd senses mouse")
@click.argument("word")
@options.language("source", required=False)
@wordnet_option
@omw_option
def list_senses(word: str, source_language: str, wordnet: str | None, omw: tuple[str, ...]) -> None:
    """List the senses of a lemma, with their identifiers."""
    from ...wsd.explain import describe_senses
    from ...wsd.knowledge.wordnet import load_wordnet

    click.echo(describe_senses(word, source_language or "en", load_wordnet(wordnet), omw), nl=False)


@command.command(
    epilog="qtleap wsd thesaurus -s en manuals.txt -o it.thesaurus\n"
    "qtleap wsd thesaurus -s en --vectors glove.txt -o glove.thesaurus"
)
@click.argument("corpus", type=options.FILE, nargs=-1)
@options.source
@options.output
@click.option("--vectors", metavar="FILE|MODEL", help="A word2vec or GloVe file, or a spaCy model.")
@click.option("--neighbours", type=click.IntRange(1, 200), default=20, help="For each word.")
@click.option("--min-count", type=click.IntRange(min=1), default=5, help="Of a word in CORPUS.")
@click.option("--epochs", type=click.IntRange(min=1), default=10, help="Passes over CORPUS.")
@wordnet_option
@omw_option
def thesaurus(
    corpus: tuple[str, ...],
    source_language: str,
    output: str | None,
    vectors: str | None,
    neighbours: int,
    min_count: int,
    epochs: int,
    wordnet: str | None,
    omw: tuple[str, ...],
) -> None:
    """Build a domain thesaurus from a CORPUS of text files, or from word vectors."""
    if bool(corpus) == bool(vectors):
        raise ConfigError("give either a corpus or --vectors")
    from ...wsd.knowledge.thesaurus import (
        format_thesaurus,
        lemmatizer,
        thesaurus_from_corpus,
        thesaurus_from_vectors,
    )

    lemma_of = lemmatizer(source_language, wordnet, omw)
    with open_output(output) as out:
        if vectors:
            built = thesaurus_from_vectors(vectors, lemma_of, neighbours)
        else:
            built = thesaurus_from_corpus(corpus, lemma_of, neighbours, min_count, epochs)
        out.write(format_thesaurus(built).encode())
    tell(f"{len(built):,} words have neighbours")


@command.command(epilog="qtleap wsd train -o supersenses.npz")
@click.option("-o", "--output", type=click.Path(dir_okay=False), required=True, help="The model.")
@click.option("--semcor", type=options.FILE_OR_FOLDER, help="SemCor, if not in a usual place.")
@click.option("--model", metavar="NAME|FOLDER", help="The English spaCy pipeline.")
@click.option("--epochs", type=click.IntRange(min=1), default=3, help="Passes over SemCor.")
@wordnet_option
def train(
    output: str, semcor: str | None, model: str | None, epochs: int, wordnet: str | None
) -> None:
    """Train the supersense tagger on SemCor."""
    from ...wsd.tagging.supersenses import train_supersenses

    sentences = train_supersenses(output, semcor, model, wordnet, epochs)
    tell(f"trained on {sentences:,} sentences; use it with --supersense-model {output}")
