"""Tables, relatedness and mining: python -m benchmarks.lexical DATA_FOLDER [PART]..."""

import random
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

from qtleap_ls import LexicalTable, Relatedness
from qtleap_ls.analysis.vectors import load_vectors
from qtleap_ls.core.files import write_lines
from qtleap_ls.formats.corpora.alignments import AlignedPair, read_aligned, read_parallel
from qtleap_ls.formats.tables.word_pairs import read_pairs
from qtleap_ls.lexical.alignment.align import PASSES, align
from qtleap_ls.lexical.alignment.corpus import aligned_corpus
from qtleap_ls.lexical.tune import DevelopmentSet
from qtleap_ls.mining.sentences import DocumentPair, mine

DICTIONARY = "/usr/share/dictd/freedict-deu-eng.index"
MANUALS = ("libreoffice", "gnome", "debian")
RATED = ("mc", "rg", "ws353", "simlex")
PARAGRAPHS = 50
SEEDS = range(10, 15)


def sides(data: Path, name: str, language: str) -> tuple[Path, Path]:
    return data / f"{name}.en-{language}.en", data / f"{name}.en-{language}.{language}"


def europarl(data: Path) -> list[AlignedPair]:
    """From German to English, with the links that it comes with."""
    return list(
        read_aligned(*(data / f"train/europarl.de-en.{x}.xz" for x in ("de", "en", "align")))
    )


def alignment(data: Path) -> None:
    given = europarl(data)
    start = process_time()
    found = align((pair.source, pair.target) for pair in given)
    speed = len(given) / (process_time() - start)
    shared = sum(len({*a.links} & {*b.links}) for a, b in zip(given, found, strict=True))
    precision, recall = (shared / sum(len(p.links) for p in side) for side in (found, given))
    print(f"Aligning Europarl: {speed:,.0f} pairs a CPU-second in all, both directions,")
    print(f"  so at least {speed * PASSES:,.0f} for each of {PASSES} passes (target: 2,000)")
    print(f"  against its own automatic links: precision {precision:.2f}, recall {recall:.2f}")


def interpolation(data: Path) -> None:
    """Tuned on the first half of the GNOME manual, and measured on the second."""
    reverse = (AlignedPair(t, s, [(j, i) for i, j in links]) for s, t, links in europarl(data))
    pairs = list(read_parallel(*sides(data, "manuals/gnome", "de")))
    with TemporaryDirectory() as name:
        folder = Path(name)
        tables = [folder / "europarl", folder / "libreoffice"]
        LexicalTable.train(reverse).save(tables[0])
        LexicalTable.train(aligned_corpus(*sides(data, "train/libreoffice", "de"))).save(tables[1])
        halves = []
        for half in pairs[: len(pairs) // 2], pairs[len(pairs) // 2 :]:
            write_lines(folder / "en", (source for source, _ in half))
            write_lines(folder / "de", (target for _, target in half))
            halves.append(DevelopmentSet(tables, folder / "en", folder / "de"))
    tuned = halves[0].best_weights()
    print("Perplexity on the GNOME manual, en-de (target: the mixture is lowest)")
    for label, weights in (
        ("Europarl", [1.0, 0.0]),
        ("LibreOffice", [0.0, 1.0]),
        ("equal weights", [1.0, 1.0]),
        (f"tuned, {tuned[0]:.2f} and {tuned[1]:.2f}", tuned),
    ):
        print(f"  {label:24}{halves[1].perplexity(weights):8.1f}")


def relatedness(data: Path) -> None:
    vectors = load_vectors("en_core_web_lg")
    dictionary, parliament = LexicalTable.load(DICTIONARY), LexicalTable.train(europarl(data))
    itself = LexicalTable((word, word, 1) for word in vectors.words)
    print("Spearman over all pairs, with coverage (target for German: a mean of 0.62)")
    for label, language, model in (
        ("German, FreeDict", "de", Relatedness(dictionary, vectors)),
        ("German, FreeDict, paper", "de", Relatedness(dictionary, vectors, "paper", 0)),
        ("German, with Europarl", "de", Relatedness([dictionary, parliament], vectors)),
        (
            "German, with Europarl, paper",
            "de",
            Relatedness([dictionary, parliament], vectors, "paper", 0),
        ),
        ("German, Europarl alone", "de", Relatedness(parliament, vectors)),
        ("English", "en", Relatedness(itself, vectors)),
        ("English, paper", "en", Relatedness(itself, vectors, "paper")),
    ):
        paths = (data / f"similarity/{language}-{name}.dataset" for name in RATED)
        results = [model.evaluate(read_pairs(path)) for path in paths]
        cells = (
            f"{name} {result.spearman or 0:.3f} ({result.coverage:.0%})"
            for name, result in zip(RATED, results, strict=True)
        )
        print(f"  {label:30}{mean(r.spearman or 0 for r in results):.3f}   {'  '.join(cells)}")


def shuffled(pairs: list[tuple[str, ...]], partnered: int, seed: int) -> Iterator[DocumentPair]:
    """Documents with 50 paragraphs on each side, of which only some have a partner."""
    shuffle = random.Random(seed).sample
    pairs, step = shuffle(pairs, len(pairs)), 2 * PARAGRAPHS - partnered
    for start in range(0, len(pairs) - step + 1, step):
        some = pairs[start : start + step]
        left, right = some[:PARAGRAPHS], some[:partnered] + some[PARAGRAPHS:]
        source, target = [pair[0] for pair in left], [pair[1] for pair in right]
        yield DocumentPair(str(start), shuffle(source, PARAGRAPHS), shuffle(target, PARAGRAPHS))


def mining_f1(pairs: list[tuple[str, ...]], partnered: int, seed: int, **options: Any) -> float:
    documents, known = list(shuffled(pairs, partnered, seed)), set(pairs)
    found = {(p.document, p.source, p.target) for p in mine(lambda: documents, **options)}
    right = {
        (name, *pair)
        for name, left, other in documents
        for pair in product(left, other)
        if pair in known
    }
    return 2 * len(found & right) / (len(found) + len(right))


def mining(data: Path) -> None:
    table = LexicalTable.train(aligned_corpus(*sides(data, "train/libreoffice", "es")))
    manuals = [list(read_parallel(*sides(data, f"manuals/{name}", "es"))) for name in MANUALS]
    settings: list[tuple[str, int, dict[str, Any]]] = [
        ("with a table (target: 0.97)", 25, {"table": table}),
        ("with a table, --no-learn", 25, {"table": table, "learn": False}),
        ("no table (target: 0.88)", 25, {}),
        ("no table, --no-learn", 25, {"learn": False}),
        ("a tenth partnered, with a table", 5, {"table": table, "threshold": 0.32}),
        ("a tenth partnered, no table", 5, {"threshold": 0.32}),
    ]
    print(f"Mining F1, en-es: the mean, and then {', '.join(MANUALS)}")
    for label, partnered, options in settings:
        scores = [
            mean(mining_f1(pairs, partnered, seed, **options) for seed in SEEDS)
            for pairs in manuals
        ]
        print(f"  {label:34}{mean(scores):.3f}   {'  '.join(f'{score:.3f}' for score in scores)}")


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (alignment, interpolation, relatedness, mining)}
    for chosen in sys.argv[2:] or PARTS:
        PARTS[chosen](Path(sys.argv[1]))
