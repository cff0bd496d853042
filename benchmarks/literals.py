"""What HideIT saves and costs: python -m benchmarks.literals DATA_FOLDER [PART]...

The parts are apertium, t5, speed and linear; all of them run by default.
"""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import process_time

from sacrebleu import corpus_bleu

from qtleap_ls import Document, HideIT, InputError, Translator

from .quality import ENGINES, lines_of

MANUALS = ("debian", "gnome", "libreoffice")
BATCH = 500
HOSTILE = (
    *"./\\\"'([{<*%`_$&A ",
    *("a.", "a/", "a(", "a@", '"a ', "[a](", "<a ", '<a b="', "<b>", "{{", "{n,plural,a{", "$("),
    *("*a ", "%s", "Aa", "ls ", "a.exe ", "C:\\a ", "http://", "🇵", "中a", "./\"'([{<*%`A"),
    *("A<A", "a == ", "mount, ssh and "),
)


def literals(language: str, engine: str, data: Path) -> None:
    """The share of the authors' marked literals that are in the output, and BLEU."""
    translators = {
        name: Translator("en", language, engine, scenario=name) for name in ("none", "default")
    }
    kept, total = dict.fromkeys(translators, 0), 0
    for manual in MANUALS:
        stem = f"{data}/manuals/{manual}.en-{language}"
        source, reference = lines_of(Path(f"{stem}.en")), lines_of(Path(f"{stem}.{language}"))
        marked = [json.loads(line)["literal"] for line in lines_of(Path(f"{stem}.spans.jsonl"))]
        count = sum(map(len, marked))
        total += count
        for name, translator in translators.items():
            output = translator(source)
            pairs = zip(output, marked, strict=True)
            found = sum(literal in line for line, wanted in pairs for literal in wanted)
            kept[name] += found
            bleu = corpus_bleu(output, [reference]).score
            print(f"{manual}.en-{language}, {name}: {found} of {count} literals, BLEU {bleu:.2f}")
    shares = ", ".join(f"{name} {found / total:.1%}" for name, found in kept.items())
    print(f"literals kept, en-{language}: {shares} (target: 95%)")


def seconds(lines: list[str], batch: int) -> float:
    """The CPU time of HideIT alone."""
    block, spent = HideIT(), 0.0
    for start in range(0, len(lines), batch):
        doc = Document.from_strings(lines[start : start + batch], "en")
        began = process_time()
        with suppress(InputError):  # refusing deep nesting must be quick too
            block.process(doc)
        spent += process_time() - began
    return spent


def speed(data: Path) -> None:
    for name in ("train/libreoffice.en-de.en", "manuals/gnome.en-de.en", "manuals/debian.en-de.en"):
        lines = lines_of(data / name)
        scale = 1e6 * 100 / sum(map(len, lines))
        first, again = seconds(lines, BATCH) * scale, seconds(lines, BATCH) * scale
        single = seconds(lines, 1) * 1e6 / len(lines)
        print(
            f"{name}: {first:.1f} µs per 100 characters at first, {again:.1f} with its words "
            f"known; {single:.1f} µs a one-line document"
        )


def linear(_: Path) -> None:
    """Linear time makes a line four times as long cost four times as much; quadratic, sixteen."""
    rows = []
    for unit in HOSTILE:
        short, long = (seconds([unit * (size // len(unit))], 1) for size in (250_000, 1_000_000))
        rows.append((long, long / short, unit))
    slowest, steepest = max(rows), max(rows, key=lambda row: row[1])
    print(f"a million characters, slowest of {len(rows)}: {slowest[0]:.1f} s for {slowest[2]!r}")
    print(f"four times the length: at most {steepest[1]:.1f} times the time, for {steepest[2]!r}")


PARTS: dict[str, Callable[[Path], None]] = {
    "speed": speed,
    "linear": linear,
    "apertium": partial(literals, "es", ENGINES["es"]),
    "t5": partial(literals, "de", ENGINES["de"]),
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not PARTS.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    for part in sys.argv[2:] or PARTS:
        PARTS[part](Path(sys.argv[1]))
