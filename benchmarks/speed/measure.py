"""Timing a whole command, and the texts to time it on."""

import gzip
import os
import re
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

import lxml.html

from qtleap_ls.core.files import read_lines, write_lines


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


class FailedError(Exception):
    """A command that was to be timed did not end well."""


def run(command: str, folder: Path, repeats: int = 1) -> Cost:
    """The cost of a shell command and its children; of several runs, the quickest."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    one_core = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    environment = os.environ | one_core | {"PATH": path, "PYTHONPATH": os.getcwd()}
    # GNU time, since a child of this process would start with our own peak of memory.
    timed = ["time", "--format=%M", "--output=peak", "bash", "-c", f"({command}) > /dev/null"]
    costs = []
    for _ in range(repeats):
        # Saving answers is part of the cost, but no run may find those of another.
        shutil.rmtree(answers := folder.resolve() / "answers", ignore_errors=True)
        environment["QTLEAP_ANSWERS"] = str(answers)
        start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(timed, cwd=folder, env=environment, capture_output=True, text=True)
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode:
            raise FailedError(f"{command}\n{done.stderr}")
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        costs.append(Cost(cpu, wall, int((folder / "peak").read_text()) / 1024))
    return min(costs, key=lambda cost: cost.wall)


def lines_of(*paths: Path) -> Iterator[str]:
    return (line for path in paths for _, line in read_lines(path))


def distinct(lines: Iterable[str]) -> Iterator[str]:
    seen = set()
    for line in lines:
        if (key := hash(line)) not in seen:
            seen.add(key)
            yield line


def help_text(data: Path) -> Iterator[str]:
    """Software manuals, which are dense with labels and literals."""
    manuals = sorted(data.glob("train/libreoffice.*.en")) + sorted(data.glob("manuals/*.en"))
    return distinct(lines_of(*manuals))


def unseen_text(folders: Iterable[Path]) -> Iterator[str]:
    """The sentences of other programs' manuals, in HTML, which no rule was tuned on."""
    pages = (lxml.html.parse(page) for folder in folders for page in sorted(folder.glob("*.html")))
    paragraphs = ("".join(p.itertext()).split() for page in pages for p in page.iter("p"))
    sentences = (re.split(r"(?<=[a-z]\.) (?=[A-Z])", " ".join(words)) for words in paragraphs)
    return distinct(filter(None, chain.from_iterable(sentences)))


def other_text(data: Path, dictionary: Path) -> Iterator[str]:
    """Text that no rule was tuned on: parliament's debates, and then a dictionary's entries."""
    yield from distinct(lines_of(data / "train/europarl.de-en.en.xz"))
    with gzip.open(dictionary, "rt", encoding="latin-1") as entries:
        words = (word for line in entries for word in line.split() if word.isalpha())
        while line := " ".join(islice(words, 19)):
            yield line


def lengthened(path: Path, size: int) -> Iterator[str]:
    """A file's lines over and over, each with a word of its own so that every cache fills up."""
    lines = (line for _ in count() for line in lines_of(path))
    return (f"{line} w{number:x}" for number, line in enumerate(islice(lines, size)))


def save(path: Path, lines: Iterable[str], size: int | None = None) -> int:
    """Write the first `size` lines, and count them."""
    write_lines(path, islice(lines, size))
    return sum(1 for _ in lines_of(path))
