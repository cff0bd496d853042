"""Our speed as ratios to comparable tools, and how it scales."""

import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from qtleap_ls.core.files import write_lines

from .measure import lengthened, lines_of, run, save
from .peers import PROTECTED

Row = tuple[str, str, str, str, str]

GAZ = "labels.en-de.en.gaz"
PEER = "python -m benchmarks.speed.peers"
PRE = f"qtleap-pre -s en -t de -g {GAZ} --state {{}}.state -o {{}}.masked"
POST = "qtleap-post --state {}.state {}.masked"
TOKENIZE = "qtleap factor -s en --factors form {}"
MOSES = "tokenizer.perl"
PERL = f"perl {MOSES} -q -l en -no-escape"
TEXTS = ("help", "unseen", "other")


def command_time(command: str, text: str, folder: Path) -> float:
    """Microseconds a line, less the time that the command takes to start."""
    start, whole = (
        run(f"{command.replace('{}', name)} < {name}", folder, repeats=3).cpu
        for name in ("one", text)
    )
    return 1e6 * (whole - start) / sum(1 for _ in lines_of(folder / text))


def library_time(tool: str, text: str, folder: Path, warm: str = "") -> float:
    """The same for a library, which times itself."""
    run(f"for _ in 1 2 3; do {PEER} {tool} {GAZ} {warm} < {text}; done > times", folder)
    return min(map(float, lines_of(folder / "times")))


def compare(job: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    rates = f"{1e6 / ours:,.0f} lines/s", f"{peer} {1e6 / theirs:,.0f}"
    return job, *rates, f"{theirs / ours:.2f}", target


def pipe(folder: Path) -> Iterator[Row]:
    peers = {"spacy_matcher": "2", "sacremoses_protecting": "6", "flashtext_and_regex": ""}
    write_lines(folder / "protected", PROTECTED)
    for text in TEXTS:
        job, ours = f"qtleap-pre, {text}", command_time(PRE, text, folder)
        for peer, target in peers.items():
            yield compare(job, ours, peer, library_time(peer, text, folder), target)
        yield from _beside_perl(job, ours, "-protected protected", text, folder)
        ours, peer = command_time(POST, text, folder), "sacremoses_detokenizer"
        yield compare(f"qtleap-post, {text}", ours, peer, library_time(peer, text, folder), "3")


def tokens(folder: Path) -> Iterator[Row]:
    for text in TEXTS:
        theirs = library_time("sacremoses_tokenizer", text, folder)
        ours = library_time("our_tokenizer", text, folder)
        yield compare(f"MosesTokenizer, {text}", ours, "sacremoses", theirs, "5")
        job, ours = f"factor --factors form, {text}", command_time(TOKENIZE, text, folder)
        yield compare(job, ours, "sacremoses", theirs, "5")
        yield from _beside_perl(job, ours, "", text, folder)


def _beside_perl(job: str, ours: float, options: str, text: str, folder: Path) -> Iterator[Row]:
    if (folder / MOSES).exists():
        yield compare(job, ours, MOSES, command_time(f"{PERL} {options}", text, folder), "")


def profile(folder: Path) -> Iterator[Row]:
    for text in TEXTS:
        run(f"python -m benchmarks.speed.stages {GAZ} < {text} > times", folder, repeats=2)
        for line in lines_of(folder / "times"):
            stage, spent = line.split("\t")
            yield f"{stage}, {text}", spent, "", "", ""


def sentence(folder: Path) -> Iterator[Row]:
    for text in TEXTS:
        ours, theirs = (
            library_time(t, text, folder, "warm") for t in ("our_pipeline", "spacy_matcher")
        )
        yield compare(f"one sentence, {text}", ours, "spacy_matcher", theirs, "1")


def start(folder: Path) -> Iterator[Row]:
    """D5.7's largest gazetteer is not at hand, so one is made from random runs of real words."""
    words = [word for line in lines_of(folder / "help", folder / "other") for word in line.split()]
    chance = random.Random(0)
    phrases: dict[str, None] = {}
    while len(phrases) < 230_000:
        at = chance.randrange(len(words))
        phrases[" ".join(words[at : at + chance.randint(1, 8)]).capitalize()] = None
    for language, spell in ("en", str), ("de", str.upper):
        rows = (f"id{number}\t{spell(phrase)}" for number, phrase in enumerate(phrases))
        write_lines(folder / f"large.en-de.{language}.gaz", rows)
    command = "qtleap-pre -s en -t de -g large.en-de.en.gaz --state state < one"
    cold = run(command, folder)
    ours, theirs = (run(c, folder, repeats=7) for c in (command, "python -c 'import sacremoses'"))
    times = f"{ours.wall * 1000:.0f} ms", f"import sacremoses {theirs.wall * 1000:.0f}"
    yield "first line, 230,000 entries", *times, f"{theirs.wall / ours.wall:.2f}", "1"
    yield "  its memory", f"{ours.megabytes:.0f} MB", "", "", "150 MB"
    yield "  on first use", f"{cold.wall:.1f} s", "", "", ""


def neural(folder: Path) -> Iterator[Row]:
    save(folder / "sample", islice(lines_of(folder / "help"), 0, None, 25))
    command = f"qtleap translate -s en -t de -g {GAZ} --engine hf:google-t5/t5-small"
    run(f"{command} one", folder)
    loading = run(f"{command} --scenario none one", folder).cpu
    ours, alone = (
        run(f"{command} --scenario {name} sample", folder, repeats=2).cpu - loading
        for name in ("default", "none")
    )
    yield (
        "t5-small, help",
        f"{ours:.1f} s",
        f"alone {alone:.1f}",
        f"{ours / alone - 1:+.1%}",
        "+10%",
    )


def scale(folder: Path) -> Iterator[Row]:
    sizes = {"tenth": 100_000, "million": 1_000_000}
    for name, size in sizes.items():
        save(folder / name, lengthened(folder / "help", size))
    commands = {
        "qtleap-pre": PRE,
        "qtleap-post": POST,
        "qtleap translate": f"qtleap translate -s en -t de -g {GAZ} --engine cat",
        "qtleap factor": TOKENIZE,
    }
    for job, command in commands.items():
        few, many = (run(f"{command.replace('{}', name)} < {name}", folder) for name in sizes)
        costs = (f"{cost.cpu:.1f} s, {cost.megabytes:.0f} MB" for cost in (many, few))
        yield (
            f"{job}, 1,000,000 lines",
            next(costs),
            f"100,000: {next(costs)}",
            f"{many.cpu / few.cpu:.1f}",
            "10",
        )


def cores(folder: Path) -> Iterator[Row]:
    save(folder / "long", lengthened(folder / "help", 500_000))
    commands = {
        "qtleap-pre": f"qtleap-pre -s en -t de -g {GAZ} --state state long",
        "qtleap factor": "qtleap factor -s en --factors form,lemma,pos help",
    }
    for job, command in commands.items():
        one, two = (run(f"{command} -j {n} -o out{n}", folder).wall for n in (1, 2))
        run("cmp out1 out2", folder)
        yield f"{job} -j 2", f"{two:.1f} s", f"-j 1 {one:.1f}", f"{one / two:.2f}", "1.7"
