"""Pronoun resolution and agreement: python -m benchmarks.pronouns DATA_FOLDER [PART]..."""

import csv
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from functools import cache
from pathlib import Path
from time import process_time

from sacrebleu import corpus_bleu

from qtleap_ls import (
    AgreePronouns,
    Analyze,
    Document,
    Pipeline,
    ResolvePronouns,
    Segment,
    Text,
    Token,
)
from qtleap_ls.core.files import read_lines
from qtleap_ls.coref.correction.paradigms import Cell, grammar_of, in_case
from qtleap_ls.coref.correction.rewrite import Change, apply_changes
from qtleap_ls.coref.resolution.corefud import read_mentions
from qtleap_ls.engines.hf import NeuralEngine
from qtleap_ls.formats.corpora.conllu import read_conllu

CASES = Path(__file__).parent / "cases/pronouns.tsv"
EXAMPLES = Path(__file__).parent.parent / "examples/pronouns"
THIRD_PERSON = re.compile(r"he|him|his|she|hers?|its?|they|them|theirs?", re.IGNORECASE)
GERMAN_PRONOUN = re.compile(r"\b(er|ihn|ihm|sie|es|(sein|ihr)(e[mnrs]?)?)\b|[.?] (Er|Sie|Es)\b")


def read_whole(path: Path, language: str) -> Document:
    return Document([segment for doc in read_conllu(path, language) for segment in doc], language)


def tokens_of(doc: Document) -> list[Token]:
    return [token for text in doc.texts() for token in text.tokens]


def figure_5(_: Path) -> None:
    doc = read_whole(EXAMPLES / "chair.en.conllu", "en")
    doc.target_language = "cs"
    czech = read_whole(EXAMPLES / "chair.cs.conllu", "cs")
    for segment, target, (_number, links) in zip(
        doc, czech.texts(), read_lines(EXAMPLES / "chair.align"), strict=True
    ):
        segment.target = target
        segment.alignment = [(int(i), int(j)) for i, j in re.findall(r"(\d+)-(\d+)", links)]
    before = " ".join(doc.translations)
    AgreePronouns(guess=False).process(ResolvePronouns().process(doc))
    print(f"Figure 5: {before} -> {' '.join(doc.translations)} (target: ji)")


def relatives(data: Path) -> None:
    """Each relative pronoun is given, in turn, each wrong form of its case."""
    total: dict[str, float] = defaultdict(float)
    for language in ("cs", "de", "nl"):
        counts: dict[str, float] = defaultdict(float)
        for path in sorted(data.glob(f"treebanks/{language}_*.conllu")):
            for text in read_whole(path, language).texts():
                counts["changed"] += len(corrected(text, language).problems)
                for index, wrong in wrong_forms(text, language):
                    fixed = [
                        corrected(spoilt(text, index, cell), language).target for cell in wrong
                    ]
                    counts["right"] += sum(t.string == text.string for t in fixed if t) / len(wrong)
                    counts["pronouns"] += 1
        print(f"Relative pronouns, {language}: {shares(counts)}")
        for name, count in counts.items():
            total[name] += count
    print(f"Relative pronouns, all: {shares(total)} (targets: 95% or more; 1% or less)")


def shares(counts: dict[str, float]) -> str:
    right, changed, of = counts["right"], counts["changed"], counts["pronouns"]
    untouched = f"{changed:.0f} ({changed / of:.1%}) changed when untouched"
    return f"{right / of:.1%} of {of:.0f} put right; {untouched}"


def corrected(text: Text, language: str) -> Segment:
    segment = Segment(Text(""), deepcopy(text))
    AgreePronouns().process(Document([segment], "en", language))
    return segment


def wrong_forms(text: Text, language: str) -> Iterator[tuple[int, list[Cell]]]:
    grammar = grammar_of(language)
    for index, token in enumerate(text.tokens):
        readings = grammar.readings("relative", token.form.lower())
        if not readings or "Rel" not in token.feats.get("PronType", ""):
            continue
        # The German treebank tags a demonstrative as it does a relative, which follows a comma.
        before = {other.form for other in text.tokens[max(index - 2, 0) : index]}
        if not relative_clause(text, token) or (
            language == "de" and not before & {",", "und", "("}
        ):
            continue
        owns = "Poss" in token.feats or token.deprel == "det"
        readings = [cell for cell in readings if (cell.owned is not None) == owns] or readings
        old = in_case(readings, [token.feats.get("Case", "")])[0]
        wrong = {cell.forms[0]: cell for cell in grammar.alternatives(old)}
        if others := [cell for cell in wrong.values() if token.form.lower() not in cell.forms]:
            yield index, others


def relative_clause(text: Text, token: Token) -> Token | None:
    while token.head is not None:
        token = text.tokens[token.head]
        if token.deprel.startswith("acl"):
            return token
    return None


def spoilt(text: Text, index: int, cell: Cell) -> Text:
    text = deepcopy(text)
    token = text.tokens[index]
    gender, _, number = min(cell.referent)
    suffix = "" if cell.owned is None else "[psor]"
    feats = token.feats | {f"Gender{suffix}": gender, f"Number{suffix}": number}
    feats.pop("Animacy", None)
    apply_changes(text, [Change(token, cell.forms[0], cell.lemma, feats)])
    return text


def resolver(data: Path) -> None:
    """A link is right if it leads to the head of an earlier mention of the same entity."""
    path = next(data.glob("treebanks/en_gum*.conllu"))
    gold, own, parsed = (read_whole(path, "en") for _ in range(3))
    for text in parsed.texts():
        text.tokens = [Token(token.start, token.end, token.form) for token in text.tokens]
    for token in tokens_of(own):
        token.misc = {}
    Analyze().process(parsed)
    for name, doc, target in (
        ("its own trees", own, " (target: 70)"),
        ("spaCy's parse", parsed, ""),
    ):
        start = process_time()
        ResolvePronouns().process(doc)
        speed = len(tokens_of(doc)) / (process_time() - start)
        print(f"GUM, from {name}: {link_scores(gold, doc)}{target}; {speed:,.0f} tokens a second")

    right = total = 0
    for text, ours in zip(gold.texts(), parsed.texts(), strict=True):
        for token, found in zip(text.tokens, ours.tokens, strict=True):
            clause = relative_clause(text, token)
            if token.upos == "PRON" and token.feats.get("PronType") == "Rel" and clause:
                total += 1
                right += clause.head is not None and found.antecedent is ours.tokens[clause.head]
    print(
        f"GUM, relative pronouns from spaCy's parse: {right / total:.1%} of {total} (target: 80%)"
    )


def link_scores(gold: Document, doc: Document) -> str:
    entities: dict[int, set[tuple[int, str]]] = defaultdict(set)
    anaphors, seen = set(), set()
    for segment in gold:
        for name, words, head in read_mentions(segment.source):
            entities[id(head)].add(entity := (segment.context, name))
            if entity in seen and len(words) == 1:
                anaphors.add(id(head))
            seen.add(entity)
    truth = {id(ours): token for ours, token in zip(tokens_of(doc), tokens_of(gold), strict=True)}
    right = made = wanted = 0
    for ours in tokens_of(doc):
        if (token := truth[id(ours)]).upos == "PRON" and THIRD_PERSON.fullmatch(token.form):
            wanted += id(token) in anaphors
            if ours.antecedent:
                made += 1
                right += bool(entities[id(token)] & entities[id(truth[id(ours.antecedent)])])
    precision, recall = 100 * right / made, 100 * right / wanted
    f_score = 200 * right / (made + wanted)
    return f"precision {precision:.1f}, recall {recall:.1f} of {wanted}, F {f_score:.1f}"


@cache
def t5() -> NeuralEngine:
    return NeuralEngine("google-t5/t5-small", "en", "de")


def agreed(sources: list[str], translations: list[str]) -> Document:
    doc = Document.from_strings(sources, "en", "de")
    for segment, translation in zip(doc, translations, strict=True):
        segment.target = Text(translation)
    blocks = [Analyze(), ResolvePronouns(), Analyze(side="target"), AgreePronouns()]
    return Pipeline(blocks, given=["translation"]).process(doc)


def cases(_: Path) -> None:
    """A case is right if the translation has its noun and, after that, its pronoun."""
    with CASES.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    sources = [row["english"] for row in rows]
    before = t5()(sources)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row, old, new in zip(rows, before, agreed(sources, before).translations, strict=True):
        count = counts[row["part"]]
        count.update(all=1, changed=old != new)
        if row["noun"]:
            has_pronoun = bool(GERMAN_PRONOUN.search(after_noun(row, old) + after_noun(row, new)))
            count.update(before=is_right(row, old), after=is_right(row, new), able=has_pronoun)
            count.update(spoilt=is_right(row, old) and not is_right(row, new))
    for part in ("development", "held-out"):
        n = counts[part]
        print(
            f"t5-small, {n['all']} {part} cases: {n['before'] / n['all']:.1%} -> "
            f"{n['after'] / n['all']:.1%} right (target: 85%), {n['spoilt']} made wrong; "
            f"{n['after'] / n['able']:.1%} of the {n['able']} with both the noun and a pronoun"
        )
    n = counts["impersonal"]
    print(f"t5-small, {n['all']} cases where 'it' stands for no noun: {n['changed']} changed")


def after_noun(row: dict[str, str], translation: str) -> str:
    return "".join(re.split(row["noun"], translation, maxsplit=1, flags=re.IGNORECASE)[1:])


def is_right(row: dict[str, str], translation: str) -> bool:
    """ "Sie" with a capital counts only where the source's sentence opens with "It"."""
    pronoun = row["pronoun"]
    forms = pronoun + "(e[mnrs]?)?" * (pronoun in ("sein", "ihr"))
    rest = after_noun(row, translation)
    wrong = {"Masc": "es", "Fem": "es|ihn", "Neut": "ihn"}[row["gender"]]
    opens = bool(re.search(r"[.?] Its?\b", row["english"]))
    found = re.search(rf"\b{forms}\b" + rf"|[.?] {forms.capitalize()}\b" * opens, rest)
    return bool(found) and not re.search(rf"\b({wrong})\b", rest, re.IGNORECASE)


def manuals(data: Path) -> None:
    for path in sorted(data.glob("manuals/*.en-de.en")):
        sources, references = (
            [line for _, line in read_lines(path.with_suffix(side))] for side in (".en", ".de")
        )
        before = t5()(sources)
        doc = agreed(sources, before)
        old, new = (corpus_bleu(lines, [references]).score for lines in (before, doc.translations))
        changes, needless = (
            sum(len(segment.problems) for segment in one)
            for one in (doc, agreed(sources, references))
        )
        print(
            f"{path.stem}: BLEU {old:.2f} -> {new:.2f} (target: no fall), {changes} words changed; "
            f"{needless} changed in the human translation"
        )


PARTS = {part.__name__: part for part in (figure_5, relatives, resolver, cases, manuals)}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= PARTS.keys():
        sys.exit(f"{__doc__}\nThe parts are {', '.join(PARTS)}.")
    for chosen in sys.argv[2:] or PARTS:
        PARTS[chosen](Path(sys.argv[1]))
