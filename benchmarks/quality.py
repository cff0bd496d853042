"""What `default` and `paper` gain over the engine alone: python -m benchmarks.quality DATA_FOLDER

Spanish is translated by Apertium and German by t5-small. docs/quality.md describes the data.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean

import click
from sacrebleu import BLEU

from qtleap_ls import Translator
from qtleap_ls.cli.base import Command
from qtleap_ls.cli.tables import print_table
from qtleap_ls.core.files import read_lines
from qtleap_ls.core.progress import track

# The blank lines stop Apertium from moving words from one line to the next.
ENGINES = {
    "es": "sed G | apertium -u eng-spa | sed 'n;d'",
    "en": "sed G | apertium -u spa-eng | sed 'n;d'",
    "de": "hf:google-t5/t5-small",
}
ENGINE_NAMES = {"es": "Apertium", "de": "t5-small"}
SCENARIOS = ("paper", "default")
# Debian Reference gets GNOME's catalogs, which are unrelated to it on purpose.
MANUALS = {"libreoffice": "libreoffice", "gnome": "gnome", "debian": "gnome"}

Row = tuple[str, ...]


def lines_of(path: Path) -> list[str]:
    return [line for _, line in read_lines(path)]


@dataclass
class Trial:
    """A test set, with the translations that each scenario gives."""

    name: str
    source_language: str
    target_language: str
    sources: list[str]
    references: list[str]
    gazetteers: tuple[Path, ...] = ()
    terms: list[dict[str, str]] | None = None

    @cached_property
    def outputs(self) -> dict[str, list[str]]:
        pair, engine = (self.source_language, self.target_language), ENGINES[self.target_language]
        return {
            scenario: Translator(*pair, engine, gazetteers=self.gazetteers, scenario=scenario)(
                self.sources, self.terms
            )
            for scenario in ("none", *SCENARIOS)
        }

    @cached_property
    def bleu(self) -> dict[str, float]:
        metric = BLEU(references=[self.references])
        return {name: metric.corpus_score(out, None).score for name, out in self.outputs.items()}

    def gain(self, scenario: str) -> float:
        return self.bleu[scenario] - self.bleu["none"]

    def row(self, target: str = "") -> Row:
        gains = (f"{self.gain(scenario):+.2f}" for scenario in SCENARIOS)
        return self.name, f"{self.bleu['none']:.2f}", *gains, target


def parallel(data: Path, stem: str, source: str, target: str, catalogs: str) -> Trial:
    texts = (lines_of(data / f"{stem}.{language}") for language in (source, target))
    name = f"{stem.partition('.')[0]}, {source}-{target}"
    return Trial(name, source, target, next(texts), next(texts), (data / "catalogs" / catalogs,))


def label_rows(data: Path, language: str) -> Iterator[Row]:
    """The gains on one engine's sets, and the literals of the manuals that get through."""
    stems = {f"manuals/{name}.en-{language}": catalogs for name, catalogs in MANUALS.items()}
    manuals = [parallel(data, s, "en", language, f"{language}/{c}") for s, c in stems.items()]
    helpdesk = [parallel(data, "qtleap/answers.en-es", "en", "es", "es")] * (language == "es")
    yield from (trial.row("no loss") for trial in helpdesk + manuals)
    means = (fmean(trial.gain(scenario) for trial in helpdesk + manuals) for scenario in SCENARIOS)
    target = "+2.0" if language == "es" else "+1.2"
    yield f"mean on {ENGINE_NAMES[language]}", "", *(f"{mean:+.2f}" for mean in means), target

    marked = [json.loads(line) for stem in stems for line in lines_of(data / f"{stem}.spans.jsonl")]
    shares = []
    for scenario in ("none", *SCENARIOS):
        outputs = (line for trial in manuals for line in trial.outputs[scenario])
        pairs = zip(marked, outputs, strict=True)
        shares.append(fmean(text in output for spans, output in pairs for text in spans["literal"]))
    yield f"literals unchanged, {ENGINE_NAMES[language]}", *(f"{s:.1%}" for s in shares), "95%"


def term_rows(data: Path, language: str) -> Iterator[Row]:
    records = list(map(json.loads, lines_of(data / f"terminology/wmt25.en-{language}.jsonl")))
    sources, references, terms = ([r[key] for r in records] for key in ("en", language, "proper"))
    trial = Trial(f"terminology, en-{language}", "en", language, sources, references, terms=terms)
    yield trial.row("+2.5")
    shares = (
        fmean(
            term.casefold() in output.casefold()
            for required, output in zip(terms, outputs, strict=True)
            for term in required.values()
        )
        for outputs in trial.outputs.values()
    )
    yield f"required terms, {ENGINE_NAMES[language]}", *(f"{s:.1%}" for s in shares), "98%"


def all_rows(data: Path, languages: list[str]) -> Iterator[Row]:
    yield "set", "engine alone", *SCENARIOS, "target"
    for language in languages:
        yield from label_rows(data, language)
        yield from term_rows(data, language)
    if "es" in languages:
        yield parallel(data, "qtleap/questions.en-es", "en", "es", "es").row("no loss")
        for name in ("answers", "questions"):
            yield parallel(data, f"qtleap/{name}.en-es", "es", "en", "es").row("no loss")


@click.command(cls=Command, epilog="python -m benchmarks.quality data/ --engine Apertium")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--engine", type=click.Choice(list(ENGINE_NAMES.values())), help="Run only this one.")
def command(data: Path, engine: str | None) -> None:
    """Print BLEU for the engine alone, and each scenario's gain, beside the targets."""
    languages = [code for code, name in ENGINE_NAMES.items() if engine in (None, name)]
    print_table(list(track(all_rows(data, languages), "rows measured")))


if __name__ == "__main__":
    command()
