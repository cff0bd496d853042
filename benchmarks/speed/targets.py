"""Our speed as ratios to comparable tools, and how it scales."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from qtleap_ls.core.files import write_lines

from . import peers
from .measure import lengthened, lines_of, run, save

Row = tuple[str, str, str, str, str]

GAZ = "labels.en-de.en.gaz"
PEER = "python -m benchmarks.speed.peers"
PRE = f"qtleap-pre -s en -t de -g {GAZ} --state {{}}.state -o {{}}.masked"
POST = "qtleap-post --state {}.state {}.masked"
TOKENIZE = "qtleap factor -s en --factors form {}"
MOSES = "tokenizer.perl"
PERL = f"perl {MOSES} -q -l en -no-escape"
TEXTS = ("help", "unseen", "other")
ROUNDS = 5

# A command reads standard input, and {} in it stands for the text's name. Other names are of
# functions in peers.py, which time themselves.
Tool = str


def line_times(tools: Sequence[Tool], text: str, folder: Path) -> list[float]:
    """Each tool's least microseconds a line, without start-up.

    They take turns, since a shared machine is slow for minutes at a time.
    """
    lines = sum(1 for _ in lines_of(folder / text))
    trials = [[_seconds(tool, text, folder) for tool in tools] for _ in range(ROUNDS)]
    least = (
        [min(times) for times in zip(*runs, strict=True)] for runs in zip(*trials, strict=True)
    )
    return [1e6 * (whole - start) / lines for start, whole in least]


def _seconds(tool: Tool, text: str, folder: Path) -> tuple[float, float]:
    """The CPU time to start, and for the whole text."""
    if hasattr(peers, tool.split()[0]):
        run(f"{PEER} {GAZ} {tool} < {text} > times", folder)
        return 0, float((folder / "times").read_text())
    start, whole = (run(f"{tool.replace('{}', x)} < {x}", folder).cpu for x in ("one", text))
    return start, whole


def race(job: str, ours: Tool, targets: dict[Tool, str], folder: Path) -> Iterator[Row]:
    """Our rate beside each peer's, on each text."""
    rivals = [tool for tool in targets if MOSES not in tool or (folder / MOSES).exists()]
    for text in TEXTS:
        own, *others = line_times([ours, *rivals], text, folder)
        for rival, theirs in zip(rivals, others, strict=True):
            rates = f"{1e6 / own:,.0f} lines/s", f"{rival.split(' -')[0]} {1e6 / theirs:,.0f}"
            yield f"{job}, {text}", *rates, f"{theirs / own:.2f}", targets[rival]


def pipe(folder: Path) -> Iterator[Row]:
    write_lines(folder / "protected", peers.PROTECTED)
    targets = {"spacy_matcher": "2", "sacremoses_protecting": "6", "flashtext_and_regex": ""}
    yield from race("qtleap-pre", PRE, targets | {f"{PERL} -protected protected": ""}, folder)
    yield from race("qtleap-post", POST, {"sacremoses_detokenizer": "3"}, folder)


def tokens(folder: Path) -> Iterator[Row]:
    for job, ours in ("MosesTokenizer", "our_tokenizer"), ("factor --factors form", TOKENIZE):
        yield from race(job, ours, {"sacremoses_tokenizer": "5", PERL: ""}, folder)


def profile(folder: Path) -> Iterator[Row]:
    for text in TEXTS:
        run(f"python -m benchmarks.speed.stages {GAZ} < {text} > times", folder, repeats=2)
        for line in lines_of(folder / "times"):
            stage, spent = line.split("\t")
            yield f"{stage}, {text}", spent, "", "", ""


def sentence(folder: Path) -> Iterator[Row]:
    yield from race("one sentence", "our_pipeline --warm", {"spacy_matcher --warm": "1"}, folder)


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
    tools = [f"{command} --scenario {name}" for name in ("default", "none")]
    ours, alone = line_times(tools, "sample", folder)
    times = f"{ours / 1000:.1f} ms a line", f"alone {alone / 1000:.1f}"
    yield "t5-small, help", *times, f"{ours / alone - 1:+.1%}", "+10%"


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
        "qtleap translate": f"qtleap translate -s en -t de -g {GAZ} --engine cat long",
        "qtleap factor": "qtleap factor -s en --factors form,lemma,pos help",
    }
    for job, command in commands.items():
        trials = [
            [run(f"{command} -j {n} -o out{n}", folder).wall for n in (1, 2)] for _ in range(3)
        ]
        one, two = map(min, *trials)
        run("cmp out1 out2", folder)
        yield f"{job} -j 2", f"{two:.1f} s", f"-j 1 {one:.1f}", f"{one / two:.2f}", "1.7"
