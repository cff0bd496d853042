"""Word senses: python -m benchmarks.senses DATA_FOLDER [PART]...

The parts are accuracy, domain, speed and supersenses. Times are CPU seconds.
"""

import gc
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

from qtleap_ls import Analyze, Block, Disambiguate, Document, Segment, TagSupersenses, Text, Token
from qtleap_ls.analysis.models import load_spacy
from qtleap_ls.formats.corpora.conllu import parse_conllu
from qtleap_ls.formats.lines import read_documents
from qtleap_ls.wsd.knowledge.wordnet import load_wordnet
from qtleap_ls.wsd.tagging.semcor import plain_supersense
from qtleap_ls.wsd.tagging.supersenses import train_supersenses
from qtleap_ls.wsd.tagging.tagger import CLASSES

UPOS = {"PRT": "PART", "CONJ": "CCONJ", ".": "PUNCT"}
STREUSLE_NAMES = {"n.NATURALOBJECT": "noun.object", "n.OTHER": "noun.Tops"}

Instances = list[tuple[Token, list[str]]]  # each with its right synsets


def read_standard_set(path: Path, by_document: bool = True) -> tuple[Document, Instances]:
    """A set in the format of Raganato et al. (2017), with its own lemmas and tags."""
    lines = path.with_name(path.name.replace("data.xml", "gold.key.txt")).read_text().splitlines()
    gold = {name: load_wordnet().from_keys(keys) for name, *keys in map(str.split, lines)}
    segments: list[Segment] = []
    instances = []
    for number, document in enumerate(etree.parse(path).iter("text")):
        for sentence in document:
            text = Text("")
            for word in sentence:
                form, start, tag = word.text or "", len(text.string), word.get("pos", "")
                lemma = word.get("lemma", "")
                text.tokens.append(Token(start, start + len(form), form, lemma, UPOS.get(tag, tag)))
                text.string += f"{form} "
                if word.tag == "instance":
                    instances.append((text.tokens[-1], gold[word.get("id", "")]))
            segments.append(Segment(text, context=number if by_document else len(segments)))
    return Document(segments, "en"), instances


def f1(right: int, answered: int, asked: int) -> str:
    return f"{200 * right / (answered + asked):.1f}"


def score(instances: Instances) -> str:
    right = sum(next(iter(token.senses), "") in gold for token, gold in instances)
    return f1(right, sum(bool(token.senses) for token, _ in instances), len(instances))


def accuracy(data: Path) -> None:
    for title, block, by_document, as_text in (
        ("first sense (published: 65.7)", Disambiguate("first"), True, False),
        ("pagerank, a document as context (target 67.3)", Disambiguate(), True, False),
        ("pagerank, a sentence as context (target 67.3)", Disambiguate(), False, False),
        ("the same, joining multiwords as in plain text", Disambiguate(), False, True),
    ):
        scores, together = [], []
        for path in sorted(data.glob("wsd/*.data.xml")):
            doc, instances = read_standard_set(path, by_document)
            for text in doc.texts():
                text.guessed = as_text
            block.process(doc)
            scores.append(f"{path.name.partition('.')[0]} {score(instances)}")
            together += instances
        print(f"{title}: F1 {score(together)} ({', '.join(scores)})")


def domain(data: Path) -> None:
    for names in [], ["it"]:
        block = Disambiguate(domain=names)
        doc = Analyze().process(Document.from_strings(["Click the right mouse button"], "en"))
        senses = block.process(doc).segments[0].source.tokens[3].senses
        print(f"domain {names}: the mouse is the device at {senses['wn30-03793489-n']:.2f}")
        # SemEval-2015's second document is the manual of a calculator program.
        doc, instances = read_standard_set(data / "wsd/semeval2015.data.xml", by_document=False)
        manual, _ = read_standard_set(data / "wsd/semeval2015.data.xml")
        pairs = zip(block.process(doc), manual, strict=True)
        tokens = {
            id(token) for s, whole in pairs if whole.context == 1 for token in s.source.tokens
        }
        print(f"  F1 on a software manual: {score([i for i in instances if id(i[0]) in tokens])}")


def speed(data: Path) -> None:
    path = data / "train/libreoffice.en-de.en"
    nlp = load_spacy("en", exclude=["senter", "parser", "ner"])
    start = time.process_time()
    tokens = sum(map(len, nlp.pipe(path.read_text(encoding="utf-8").splitlines(), batch_size=64)))
    tagging = time.process_time() - start
    print(f"spaCy's tagging: {tokens:,} tokens, {1e6 * tagging / tokens:.0f} µs each")
    docs = list(Analyze(tree=False).stream(read_documents(path, "en")))
    gc.freeze()  # a stream would not hold all of these for the collector to visit
    for lines in 1, 200:
        for doc in docs:
            for segment in doc:
                segment.context = segment.number // lines
        start = time.process_time()
        block = Disambiguate()
        for doc in docs:
            for text in block.process(doc).texts():
                for token in text.tokens:  # as a stream would, let them go
                    token.senses.clear()
                    token.supersenses.clear()
        spent = time.process_time() - start
        cost = f"{1e6 * spent / tokens:.1f} µs, {spent / tagging:.0%}"
        print(f"  contexts of {lines} lines: {cost} (target under 30%)")


def supersenses(data: Path) -> None:
    with TemporaryDirectory() as scratch, tarfile.open(data / "wsd/nltk_data.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
        semcor = next(Path(scratch).rglob("semcor"))
        start = time.process_time()
        train_supersenses(model := Path(scratch, "model.npz"), semcor)
        spent, size = time.process_time() - start, model.stat().st_size / 1e6
        print(f"training on SemCor: {spent:.0f} s, {size:.0f} MB")
        tagger = TagSupersenses(model)
    for title, block in ("first sense", Disambiguate("first")), ("tagger", tagger):
        print(f"{title}, on STREUSLE: {score_supersenses(data, block)}")


def score_supersenses(data: Path, block: Block) -> str:
    """F1 of noun and verb supersenses, at the first word of each expression."""
    content = (data / "wsd/streusle.ud_dev.conllulex").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in content.splitlines()]
    doc = Document(parse_conllu("\n".join("\t".join(row[:10]) for row in rows)), "en")
    tokens = [token for text in doc.texts() for token in text.tokens]
    if isinstance(block, Disambiguate):
        for token in tokens:  # to be fair to it: STREUSLE labels copulas
            token.upos = "VERB" if token.deprel == "cop" else token.upos
    block.process(doc)
    names = {f"{name[0]}.{name[5:]}".lower(): name for name in CLASSES}
    labels = (row[13] for row in rows if row[0].isdecimal())
    gold = [STREUSLE_NAMES.get(label) or names.get(label.lower(), "") for label in labels]
    found = [label for text in doc.texts() for label in first_word_labels(text)]
    right = sum(bool(ours) and ours == theirs for ours, theirs in zip(found, gold, strict=True))
    return f"F1 {f1(right, sum(map(bool, found)), sum(map(bool, gold)))}"


def first_word_labels(text: Text) -> Iterator[str]:
    seen: list[dict[str, float]] = []
    for token in text.tokens:
        label = plain_supersense(next(iter(token.supersenses), ""), token.lemma)
        if "Supersense" in token.misc:
            inside = token.misc["Supersense"].startswith("I")
        else:  # the words of a multiword have the same senses
            inside = token.senses in (seen[-5:] if token.xpos == "RP" else seen[-1:])
        seen.append(token.senses)
        yield label if label in CLASSES and not inside else ""


def main(data: str, *names: str) -> None:
    for part in accuracy, domain, speed, supersenses:
        if not names or part.__name__ in names:
            part(Path(data))


if __name__ == "__main__":
    main(*sys.argv[1:])
