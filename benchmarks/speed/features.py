"""The time and memory of every feature on 1, 1,000 and 100,000 lines."""

import re
import sys
from collections.abc import Iterator
from html import escape
from itertools import chain, islice, pairwise
from pathlib import Path

import polib

from qtleap_ls.core.files import write_lines

from .measure import Cost, FailedError, distinct, lines_of, run, save
from .targets import GAZ, PEER

SIZES = (1, 1_000, 100_000)
PAIR = "-s en -t de"
COPY = f"qtleap translate {PAIR} -g {GAZ} --engine cat"

# {} stands for the size's file name. A later command may use what an earlier one wrote.
COMMANDS = {
    "Translator": f"{PEER} {GAZ} our_translator < {{}}.en",
    "Pipeline, a line a call": f"{PEER} {GAZ} our_pipeline < {{}}.en",
    "qtleap-pre": f"qtleap-pre {PAIR} -g {GAZ} --state {{}}.state {{}}.en -o {{}}.masked",
    "qtleap-post": "qtleap-post --state {}.state {}.masked",
    "qtleap-pre --factors form": f"qtleap-pre {PAIR} --factors form --state m.state {{}}.en",
    "translate": f"{COPY} {{}}.en",
    "translate --glossary": f"{COPY} --glossary terms.tsv {{}}.en",
    "translate, Markdown": f"{COPY} {{}}.md",
    "translate, HTML": f"{COPY} {{}}.html",
    "translate, XLIFF": f"{COPY} {{}}.xlf",
    "translate, PO": f"{COPY} {{}}.pot",
    "gazetteer build": f"qtleap gazetteer build {PAIR} {{}}.po -o built",
    "gazetteer explain": f"qtleap gazetteer explain {PAIR} -g {GAZ} < {{}}.en",
    "eval": "qtleap eval --ref {}.en {}.masked",
    "ablate": f"qtleap ablate {PAIR} -g {GAZ} --engine cat --ref {{}}.en {{}}.en --html page.html",
    "probe": f"qtleap probe {PAIR} -g {GAZ} --engine cat {{}}.en",
    "factor, tokens": "qtleap factor -s en --factors form {}.en -o {}.tokens",
    "factor --check": "qtleap factor --check {}.tokens",
    "factor, synsets": "qtleap factor -s en --factors form,lemma,pos,synset {}.en",
    "wsd tag": "qtleap wsd tag -s en {}.en",
    "wsd thesaurus": "qtleap wsd thesaurus -s en {}.en -o thesaurus",
    "mwe mine": "qtleap mwe mine -s en {}.en",
    "mwe collapse": "qtleap mwe collapse -s en -l multiwords.txt {}.en",
    "mwe expand": "qtleap mwe expand {}.en",
    "coref resolve": "qtleap coref resolve {}.en",
    "coref senses": "qtleap coref senses {}.en",
    "coref agree": "qtleap coref agree -t de {}.de",
    "lex train": "qtleap lex train {}.source {}.de -o {}.lex",
    "lex align": "qtleap lex align {}.source {}.de",
    "lex convert": "qtleap lex convert {}.lex -o {}.f2e",
    "lex perplexity": "qtleap lex perplexity {}.lex --test {}.source {}.de",
    "lex train-choice": f"qtleap lex train-choice {PAIR} {{}}.source {{}}.de -o choice",
    "lex interpolate": "qtleap lex interpolate {}.lex 1.lex -o mixed.lex",
    "lex terms": f"qtleap lex terms {PAIR} --untagged {{}}.source {{}}.de",
    "lex vectors": "qtleap lex vectors --method lsa {}.en -o {}.vec",
    "relatedness": "qtleap relatedness --table same.tsv --vectors 1000.vec {}.pairs",
    "wiki sentences": f"qtleap wiki sentences {PAIR} --lines {{}}.articles.en {{}}.articles.de",
}


def features(folder: Path, data: Path, patience: float, only: str) -> Iterator[list[str]]:
    """A run that would take more than `patience` seconds is left out."""
    _write_inputs(folder, data)
    for name, command in COMMANDS.items():
        if not re.search(only, name):
            continue
        _cost(command, 1, folder)  # so that caches are warm
        one, some = _cost(command, 1, folder), _cost(command, 1_000, folder)
        is_slow = some and (some.cpu - (one.cpu if one else 0)) * 100 > patience
        costs = [one, some] if is_slow else [one, some, _cost(command, 100_000, folder)]
        cells = [f"{c.cpu:.2f} s, {c.megabytes:,.0f} MB" if c else "refused" for c in costs]
        yield [name, *cells, "not run"][:4]


def _cost(command: str, size: int, folder: Path) -> Cost | None:
    """None if the command refuses, as those that learn do with too little text."""
    try:
        return run(command.replace("{}", str(size)), folder)
    except FailedError as error:
        print(error, file=sys.stderr)
        return None


def _write_inputs(folder: Path, data: Path) -> None:
    stems = "train/libreoffice.en-de.{}", "train/europarl.de-en.{}.xz"
    sides = [list(lines_of(*(data / stem.format(x) for stem in stems))) for x in ("en", "de")]
    # There are 53,000 pairs, so beyond those each joins two.
    sides = [[*side, *map(" ".join, pairwise(side))] for side in sides]
    text = list(
        distinct(chain(["Choose File - Open."], lines_of(folder / "help", folder / "other")))
    )
    words = list(distinct(word for line in text for word in line.split() if word.isalpha()))
    write_lines(folder / "terms.tsv", (f"{word}\t{word.upper()}s" for word in words[2000:4000]))
    write_lines(folder / "same.tsv", (f"{word}\t{word}" for word in words[:2000]))
    write_lines(folder / "multiwords.txt", ["set up", "in order to", "as well as"])
    for size in SIZES:
        stem, lines = folder / str(size), text[:size]
        write_lines(f"{stem}.en", lines)
        write_lines(f"{stem}.md", (f"{escape(line, quote=False)}\n" for line in lines))
        write_lines(f"{stem}.html", (f"<p>{escape(line)}</p>" for line in lines))
        units = (
            f'<unit id="{n}"><segment><source>{escape(x)}</source></segment></unit>'
            for n, x in enumerate(lines)
        )
        head = '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en">'
        write_lines(f"{stem}.xlf", [head, '<file id="f">', *units, "</file></xliff>"])
        for suffix, translate in ("pot", lambda _: ""), ("po", str.upper):
            catalog = polib.POFile(wrapwidth=0)
            catalog.metadata = {"Language": "de", "Content-Type": "text/plain; charset=UTF-8"}
            catalog.extend(polib.POEntry(msgid=line, msgstr=translate(line)) for line in lines)
            catalog.save(f"{stem}.{suffix}")
        write_lines(f"{stem}.pairs", (f"{words[n % 997]}\t{words[n % 1009]}" for n in range(size)))
        for side, suffix, language in zip(sides, ("source", "de"), ("en", "de"), strict=True):
            save(Path(f"{stem}.{suffix}"), side, size)
            (articles := Path(f"{stem}.articles.{language}")).mkdir()
            for first in range(0, size, 100):
                save(articles / f"{first}.txt", islice(side, first, min(size, first + 100)))
