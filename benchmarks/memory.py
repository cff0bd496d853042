"""What a memory and saved answers cost: python -m benchmarks.memory DATA_FOLDER"""

import os
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from rapidfuzz import fuzz, process

from qtleap_ls import Document, HideIT, Memory
from qtleap_ls.translate.memory.index import MIN_SIMILARITY
from qtleap_ls.translate.memory.values import template

from .speed.measure import lines_of, run, save

ENTRIES = 100_000
TRANSLATE = "qtleap translate -s en -t de --engine cat"


def write_memory(data: Path, folder: Path) -> None:
    """LibreOffice's help and Europarl; each later copy of a line has a word of its own."""
    for language in "en", "de":
        names = f"libreoffice.en-de.{language}", f"europarl.de-en.{language}.xz"
        lines = list(lines_of(*(data / "train" / name for name in names)))
        numbered = enumerate(islice(cycle(lines), ENTRIES))
        varied = (f"{line} w{n:x}" if n >= len(lines) else line for n, line in numbered)
        save(folder / f"memory.{language}", varied)
    save(folder / "new.txt", (f"{line} too" for line in lines_of(folder / "memory.en")))


def time_commands(folder: Path) -> None:
    for name, command, repeats in (
        ("one line", f"echo Hello | {TRANSLATE}", 3),
        ("one line, compiling the memory", f"echo Hello | {TRANSLATE} --memory memory.en", 1),
        ("one line, with the compiled memory", f"echo Hello | {TRANSLATE} --memory memory.en", 3),
        ("all lines, saving no answers", f"{TRANSLATE} --no-cache new.txt", 3),
        ("all lines", f"{TRANSLATE} new.txt", 3),
        ("all lines, none in the memory", f"{TRANSLATE} --memory memory.en new.txt", 1),
        ("all lines, all in the memory", f"{TRANSLATE} --memory memory.en memory.en", 1),
    ):
        print(f"{name}: {run(command, folder, repeats).cpu:.2f} s")


def compare_near_matches(data: Path, folder: Path) -> None:
    """The index against a comparison with every entry, on the test lines of three manuals."""
    lines = list(lines_of(*sorted(data.glob("manuals/*.en-de.en"))))
    doc = Memory(folder / "memory.en").process(Document.from_strings(lines, "en", "de"))
    searches = [(s.source.string, s.examples) for s in doc if s.examples]
    entries = _templates(list(lines_of(folder / "memory.en")))
    start = time.process_time()
    ours = [max((example.score for example in search()), default=0) for _, search in searches]
    middle = time.process_time()
    best = [
        process.extractOne(line, entries, scorer=fuzz.ratio, score_cutoff=MIN_SIMILARITY)
        for line in _templates([line for line, _ in searches])
    ]
    found = [own >= one[1] for own, one in zip(ours, best, strict=True) if one]
    times = [1000 * t / len(ours) for t in (middle - start, time.process_time() - middle)]
    print(f"the nearest match was found for {sum(found)} of {len(found)} lines that have one")
    print("{:.1f} ms a line, and {:.1f} ms to compare it with every entry".format(*times))


def _templates(lines: list[str]) -> list[str]:
    return list(map(template, HideIT().process(Document.from_strings(lines, "en")).texts()))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        os.environ["QTLEAP_CACHE"] = scratch
        write_memory(Path(sys.argv[1]), Path(scratch))
        time_commands(Path(scratch))
        compare_near_matches(Path(sys.argv[1]), Path(scratch))
