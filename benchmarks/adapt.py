"""What a post-editor gains, and what it costs: python -m benchmarks.adapt DATA_FOLDER

docs/adapting.md describes the trials, and docs/quality.md the data.
"""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from sacrebleu import BLEU, CHRF

from qtleap_ls import Languages, PostEdit, Scenario, Translator
from qtleap_ls.cli.base import Command
from qtleap_ls.cli.tables import print_table
from qtleap_ls.project.adapt.learn import describe, learn
from qtleap_ls.project.adapt.triplets import Triplet, read_pairs, with_engine
from qtleap_ls.translate.settings import configure

from .quality import ENGINES, MANUALS, Row, lines_of


class Trial(NamedTuple):
    """What a model learns from. Paths are within the data folder."""

    language: str
    catalogs: str
    memory: str = ""
    engine: str = ""
    sample: int | None = None


SPANISH, GERMAN = "train/libreoffice.en-es.en", "train/libreoffice.en-de.en"
TRIALS = {
    "apertium": Trial("es", "es"),
    "apertium-memory": Trial("es", "es", SPANISH),
    "apertium-gnome": Trial("es", "es/gnome"),
    "apertium-3000": Trial("es", "es", sample=3000),
    "t5-memory": Trial("de", "de/libreoffice", GERMAN),
    "t5-catalogs": Trial("de", "de/libreoffice"),
    "t5-gnome": Trial("de", "de/gnome"),
    "t5-base": Trial("de", "de/libreoffice", GERMAN, "hf:google-t5/t5-base", 5000),
}


def learn_model(triplets: list[Triplet], languages: Languages, path: Path) -> str:
    start = time.process_time()
    model = learn(triplets, languages)
    model.save(path)
    seconds = time.process_time() - start
    # `getrusage` would count the peak of the process that started this one.
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) >> 10
    size = path.stat().st_size >> 20
    cost = f"{len(triplets):,} pairs in {seconds:.0f} CPU s and {peak} MB, to a file of {size} MB"
    return f"{cost}\n{describe(model.summary)}"


def rows(data: Path, trial: Trial, engine: str, model: Path) -> Iterator[Row]:
    yield "set", "engine alone", "default", "post-edited", "gain", "chrF default", "post-edited"
    language = trial.language
    sets = {f"manuals/{name}": f"{language}/{catalogs}" for name, catalogs in MANUALS.items()}
    sets = {"qtleap/answers": "es"} | sets if language == "es" else sets
    start = time.process_time()
    block = PostEdit(model)
    loading, editing, count, gains = time.process_time() - start, 0.0, 0, []
    for name, catalogs in sets.items():
        sources, wanted = (lines_of(data / f"{name}.en-{language}.{x}") for x in ("en", language))
        alone = Translator("en", language, engine, scenario="none")(sources)
        gazetteer = data / "catalogs" / catalogs
        doc = Translator("en", language, engine, gazetteers=gazetteer).document(sources)
        default, start = doc.translations, time.process_time()
        edited = block.process(doc).translations
        editing, count = editing + time.process_time() - start, count + len(sources)
        bleu = [BLEU().corpus_score(lines, [wanted]).score for lines in (alone, default, edited)]
        chrf = [CHRF().corpus_score(lines, [wanted]).score for lines in (default, edited)]
        gains.append(bleu[2] - bleu[0])
        yield name, *(f"{s:.2f}" for s in bleu), f"{gains[-1]:+.2f}", *(f"{s:.2f}" for s in chrf)
    yield "mean", "", "", "", f"{fmean(gains):+.2f}", "", ""
    click.echo(f"loads in {loading:.2f} CPU s, and edits {count / editing:.0f} lines a CPU s")


@click.command(cls=Command, epilog="python -m benchmarks.adapt data/ apertium t5-memory")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", metavar="[TRIAL]...", nargs=-1, type=click.Choice(list(TRIALS)))
@click.option("--keep", type=click.Path(exists=True, file_okay=False), help="Put the models here.")
def command(data: Path, names: tuple[str, ...], keep: str | None) -> None:
    """Learn each trial's model, and print its scores on the quality sets."""
    del os.environ["QTLEAP_ANSWERS"]  # no engine is timed here, and trials share many sources
    for name in names or TRIALS:
        trial = TRIALS[name]
        engine, languages = trial.engine or ENGINES[trial.language], Languages("en", trial.language)
        catalogs = data / "catalogs" / trial.catalogs
        scenario = configure(Scenario.load(), gazetteers=catalogs, engine=engine)
        memory = [data / trial.memory] if trial.memory else []
        pairs = read_pairs(scenario, memory, languages, trial.sample)
        triplets = with_engine(pairs, scenario, languages)
        # In a new process, so that the peak of memory is without the engine's.
        with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            model = Path(keep or folder, f"{name}.model")
            click.echo(f"\n{name}: {pool.submit(learn_model, triplets, languages, model).result()}")
            print_table(list(rows(data, trial, engine, model)))


if __name__ == "__main__":
    command()
