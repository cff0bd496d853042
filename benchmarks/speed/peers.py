"""Comparable tools, and our library, as line filters: python -m benchmarks.speed.peers GAZ TOOL

Each tool is a function from the gazetteer's expressions to a function over lines.
"""

import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

Filter = Callable[[Iterable[str]], Iterable[Any]]

PROTECTED = [r"\w+://\S+", r"[\w.+-]+@[\w.-]+", r"(?:~|\.{0,2})/[\w./-]+", r"</?\w+[^<>]*>"]


def _expressions(gaz: str) -> list[str]:
    with open(gaz, encoding="utf-8") as file:
        return [line.rstrip("\n").partition("\t")[2] for line in file if "\t" in line]


def spacy_matcher(gaz: str) -> Filter:
    import spacy
    from spacy.matcher import PhraseMatcher

    nlp = spacy.blank("en")
    matcher = PhraseMatcher(nlp.vocab)
    matcher.add("label", list(map(nlp.tokenizer, _expressions(gaz))))
    tokenizer = nlp.tokenizer
    return lambda lines: (matcher(tokenizer(line)) for line in lines)


def flashtext_and_regex(gaz: str) -> Filter:
    from flashtext import KeywordProcessor

    keywords, pattern = KeywordProcessor(case_sensitive=True), re.compile("|".join(PROTECTED))
    keywords.add_keywords_from_list(_expressions(gaz))
    return lambda lines: ((pattern.findall(x), keywords.extract_keywords(x, True)) for x in lines)


def sacremoses_protecting(_: str) -> Filter:
    from sacremoses import MosesTokenizer

    tokenize = MosesTokenizer("en").tokenize
    return lambda lines: (tokenize(line, protected_patterns=PROTECTED) for line in lines)


def sacremoses_tokenizer(_: str) -> Filter:
    from sacremoses import MosesTokenizer

    tokenize = MosesTokenizer("en").tokenize
    return lambda lines: (tokenize(line, escape=False) for line in lines)


def sacremoses_detokenizer(_: str) -> Filter:
    from sacremoses import MosesDetokenizer

    detokenize = MosesDetokenizer("en").detokenize
    return lambda lines: (detokenize(line.split()) for line in lines)


def our_tokenizer(_: str) -> Filter:
    from qtleap_ls.analysis.tokens import MosesTokenizer

    tokenize = MosesTokenizer("en")
    return lambda lines: map(tokenize, lines)


def our_pipeline(gaz: str) -> Filter:
    """Each line as a document of its own, as a service has it."""
    from qtleap_ls import Document, Gazetteer, Glossary, HideIT, Pipeline

    pipeline = Pipeline([HideIT(), Glossary(), Gazetteer(gaz)])
    return lambda lines: (pipeline.process(Document.from_strings([x], "en", "de")) for x in lines)


def our_translator(gaz: str) -> Filter:
    """All the blocks around an engine that copies, a thousand lines at a time."""
    from qtleap_ls import Translator

    translate = Translator("en", "de", list, gazetteers=gaz)
    return lambda lines: map(translate, _batches(iter(lines)))


def _batches(lines: Iterator[str]) -> Iterator[list[str]]:
    return iter(lambda: list(islice(lines, 1000)), [])


def seconds(work: Filter, lines: Iterable[str]) -> float:
    start = time.process_time()
    deque(work(lines), maxlen=0)
    return time.process_time() - start


def main(gaz: str, tool: str, warm: str = "") -> None:
    """Print a tool's seconds for the lines, once loaded; if warm, twice those for a second half."""
    work, lines = globals()[tool](gaz), sys.stdin.read().splitlines()
    if warm:
        seconds(work, lines[::2])
    print(2 * seconds(work, lines[1::2]) if warm else seconds(work, lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
