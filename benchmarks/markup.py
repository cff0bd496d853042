"""Tagged text through t5-small, which cannot write `<`: python -m benchmarks.markup DATA"""

import html
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from lxml import etree
from sacrebleu import corpus_bleu

from qtleap_ls import Translator
from qtleap_ls.cli.tables import print_table
from qtleap_ls.core.files import read_lines
from qtleap_ls.engines.hf import NeuralEngine

SETS = {"salesforce.en-fr": "fr", "dev-eurlex": "de"}
TAG = re.compile(r"<[^>]*>")


def stripped(lines: list[str]) -> list[str]:
    return [html.unescape(TAG.sub("", line)) for line in lines]


def contents(line: str) -> dict[str, list[str]] | None:
    """The text of each element, by its tag and attributes; None if the line is not well formed."""
    try:
        root = etree.fromstring(f"<line>{line}</line>")
    except etree.XMLSyntaxError:
        return None
    found = defaultdict(list)
    for element in root.iterdescendants():
        found[f"{element.tag} {element.items()}"].append("".join(map(str, element.itertext())))
    return found


def likeness(first: str, second: str) -> float:
    """Dice's coefficient over the character 4-grams of the words."""
    ours, theirs = (
        {f" {word} "[at : at + 4] for word in words for at in range(max(1, len(word) - 1))}
        for words in (re.findall(r"\w+", text.lower()) for text in (first, second))
    )
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours or theirs else 1


def encloses(enclosed: str, models: list[str], line: str) -> bool:
    """Whether the words in a pair are nearly the line's best match for one of the models."""
    words = line.split()
    for model in models:
        sizes = range(1, len(model.split()) + 4)
        runs = (" ".join(words[at : at + size]) for size in sizes for at in range(len(words)))
        best = max((likeness(run, model) for run in runs), default=0)
        if likeness(enclosed, model) >= max(0.75 * best, 0.1):
            return True
    return False


def pairs_right(
    sources: list[str], ours: list[str], references: list[str], engine: NeuralEngine
) -> str:
    cases = []
    for source, line, reference in zip(sources, ours, references, strict=True):
        before, after, wanted = (contents(text) or {} for text in (source, line, reference))
        for tag, texts in before.items():
            for index, text in enumerate(texts):
                if text.strip():
                    enclosed = "".join(after.get(tag, [])[index : index + 1])
                    models = [text, *wanted.get(tag, [])[index : index + 1]]
                    cases.append((enclosed, models, stripped([line])[0]))
    alone = engine([models[0] for _, models, _ in cases])
    right = sum(
        encloses(e, [*m, own], line) for (e, m, line), own in zip(cases, alone, strict=True)
    )
    return f"{right / len(cases):.1%} of {len(cases):,}"


def main(data: Path) -> None:
    rows = [["set", "tags intact", "BLEU", "stripped source", "pairs right", "lines guessed"]]
    for name, language in SETS.items():
        sources, references = (
            [line for _, line in read_lines(data / "markup" / f"{name}.{side}")]
            for side in ("en", language)
        )
        engine = NeuralEngine("google-t5/t5-small", "en", language)
        doc = Translator("en", language, engine).document(sources)
        intact = sum(
            contents(line) is not None
            and Counter(TAG.findall(line)) == Counter(TAG.findall(source))
            for source, line in zip(sources, doc.translations, strict=True)
        )
        plain = Translator("en", language, engine, scenario="none")(stripped(sources))
        outputs = stripped(doc.translations), plain
        rows.append(
            [
                name,
                f"{intact:,} of {len(sources):,}",
                *(f"{corpus_bleu(lines, [stripped(references)]).score:.2f}" for lines in outputs),
                pairs_right(sources, doc.translations, references, engine),
                str(sum(any(problem.guess for problem in s.problems) for s in doc)),
            ]
        )
    print_table([*rows, ["target", "all", "within 0.3", "", "90%", ""]])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
