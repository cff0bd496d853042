"""`qtleap mwe`: mine multiword expressions, collapse them, and expand them again."""

from typing import Any

import click

from ...core.files import open_output
from ...formats.corpora.corpus import Input
from .. import options
from ..base import Group, tell


@click.group(cls=Group, epilog="qtleap mwe mine corpus.en -o multiwords.tsv")
def command() -> None:
    """Find multiword expressions, and make each of them one token."""


@command.command(epilog="qtleap mwe mine -s en -j 4 wikipedia.en.gz -o multiwords.tsv")
@click.argument("corpus", type=options.INPUT, nargs=-1, required=True)
@options.language("source", required=False)
@options.input_format
@click.option(
    "--min-count",
    type=click.IntRange(min=3),
    help="Ignore rarer n-grams; by default 5 to 20, by the corpus's size.",
)
@click.option(
    "--top",
    type=click.FloatRange(0, 1, min_open=True),
    default=0.1,
    help="The share of n-grams to score, by the Poisson measure.",
)
@click.option(
    "--cohesion",
    type=click.FloatRange(-1, 1),
    default=0.4,
    help="The least normalised PMI between an expression's halves.",
)
@click.option(
    "--epochs",
    type=click.IntRange(min=1),
    help="Passes of each word2vec; by default 3 to 50, more for a smaller corpus.",
)
@click.option(
    "--memory",
    metavar="MB",
    type=click.IntRange(min=200),
    default=1000,
    help="Counts beyond this go to the temporary folder.",
)
@options.jobs
@options.scheduler
@options.output
def mine(corpus: list[str], source_language: str, output: str | None, **settings: Any) -> None:
    """List the expressions of text or CoNLL-U files, the least compositional first.

    The columns are the expression, its compositionality (-2 if it is undefined, as when a word
    hardly occurs elsewhere), its count and its Poisson measure. The language is English unless -s
    says otherwise. Scores need millions of words to mean much.
    """
    from ...mwe.lists import format_list
    from ...mwe.mine import mine

    with open_output(output) as file:
        lines = format_list(mine(corpus, source_language or "en", **settings))
        file.writelines(f"{line}\n".encode() for line in lines)


@command.command(epilog="qtleap mwe collapse -l multiwords.tsv --record seen.tsv train.conllu")
@click.argument("corpus", type=options.INPUT, default="-")
@click.option(
    "-l",
    "--list",
    "paths",
    type=options.FILE,
    multiple=True,
    required=True,
    help="Expressions: a table from `qtleap mwe mine`, or one on each line.",
)
@options.language("source", required=False)
@click.option(
    "--threshold", type=float, default=0.2, help="Merge only below this compositionality."
)
@click.option("--only", type=options.FILE, help="Merge only what this list, a record, has too.")
@click.option("--record", type=click.Path(dir_okay=False), help="List what was merged here.")
@click.option(
    "--treelets/--no-treelets",
    default=True,
    help="Merge only words that are connected in the tree; without this no parser is needed.",
)
@click.option("--model", help="The spaCy pipeline for input that has no tree.")
@options.input_format
@click.option(
    "--to", type=options.CORPUS_FORMAT, help="The output's format; by default the input's."
)
@options.jobs
@options.scheduler
@options.output
def collapse(corpus: str, source_language: str, format: str | None, **settings: Any) -> None:
    """Merge expressions: into one node in a .conllu file, or as set‿foot‿in in text.

    The language is English unless -s says otherwise.
    """
    from ...mwe.corpus import collapse_file

    merged = collapse_file(Input(corpus, format), language=source_language or "en", **settings)
    total = sum(expression.occurrences or 0 for expression in merged)
    tell(f"merged {total:,} occurrences of {len(merged):,} expressions")


@command.command(epilog="qtleap mwe expand collapsed.conllu")
@click.argument("corpus", type=options.INPUT, default="-")
@options.input_format
@options.output
def expand(corpus: str, format: str | None, output: str | None) -> None:
    """Undo `qtleap mwe collapse`, on text or on a .conllu file."""
    from ...mwe.corpus import expand_file

    expand_file(Input(corpus, format), output)
