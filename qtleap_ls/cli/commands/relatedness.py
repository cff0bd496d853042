"""`qtleap relatedness`: score word pairs of any language through English vectors."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from ...core.files import read_lines, write_lines
from .. import options
from ..base import Command, tell

if TYPE_CHECKING:
    from ...lexical.relatedness import Relatedness, ScoringMethod


@click.command(
    cls=Command, epilog="qtleap relatedness --table de-en.lex --vectors en_core_web_lg pairs.tsv"
)
@click.argument("path", metavar="[PAIRS]", type=options.INPUT, default="-")
@click.option(
    "--table",
    "tables",
    type=options.FILE,
    multiple=True,
    required=True,
    help="A lexical table or a dictionary into English. Several count equally.",
)
@click.option("--vectors", required=True, help="English vectors: a file or a spaCy model.")
@click.option(
    "--method",
    type=click.Choice(["weighted", "paper"]),
    default="weighted",
    help="Discount unlikely translations, or take the highest cosine of any two.",
)
@click.option(
    "--cutoff",
    type=click.FloatRange(0, 1),
    default=0.05,
    help="Ignore a translation below this fraction of the best one's probability.",
)
@click.option(
    "--sentences",
    is_flag=True,
    help="Read sentences, and print each word's translation and vector as JSON Lines.",
)
@options.as_json
@options.output
def command(
    path: str,
    tables: tuple[str, ...],
    vectors: str,
    method: ScoringMethod,
    cutoff: float,
    sentences: bool,
    as_json: bool,
    output: str | None,
) -> None:
    """Score how related the words of each pair are.

    It prints a line a pair with the score last, or nan if a word is not covered. Coverage goes to
    standard error, with Spearman's correlation if the pairs have ratings.
    """
    from ...formats.tables.word_pairs import read_pairs
    from ...lexical.relatedness import Relatedness

    pairs = [] if sentences else read_pairs(path)
    model = Relatedness(tables, vectors, method, cutoff)
    if sentences:
        write_lines(output, _format_meanings(model, path))
        return
    result = model.evaluate(pairs)
    rows = [(*pair[:2], score) for pair, score in zip(pairs, result.scores, strict=True)]
    if as_json:
        write_lines(output, [json.dumps(asdict(result) | {"scores": rows}, ensure_ascii=False)])
    else:
        write_lines(output, (f"{a}\t{b}\t{'nan' if s is None else f'{s:.4f}'}" for a, b, s in rows))
    tell(f"coverage: {result.covered:,} of {len(pairs):,} pairs ({result.coverage:.1%})")
    if not result.covered:
        tell("check that the table translates from the pairs' language into that of the vectors")
    for figure, over in (result.spearman, "all"), (result.spearman_covered, "covered"):
        if figure is not None:
            tell(f"Spearman over {over} pairs: {figure:.3f}")


def _format_meanings(model: Relatedness, path: str) -> Iterator[str]:
    from ...lexical.words import has_letter, tokens

    covered = total = 0
    for _, line in read_lines(path):
        found = list(filter(None, model.meanings(line)))
        covered += len(found)
        total += sum(map(has_letter, tokens(line)))
        words = [word._asdict() | {"vector": word.vector.tolist()} for word in found]
        yield json.dumps(words, ensure_ascii=False)
    tell(f"coverage: {covered:,} of {total:,} words")
