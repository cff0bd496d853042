"""Scoring in batches must give what sacreBLEU and nltk give for the whole."""

import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.nist_score import corpus_nist
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.significance import PairedTest

from qtleap_ls.evaluation import sacre
from qtleap_ls.evaluation.metrics import evaluate

PARTS = [*"abAß中😀.,-1'\t\xa0    ", "&amp;", "<skipped>", "-\n", "the ", "a b ", "'s"]
LINES = st.lists(st.sampled_from(PARTS), max_size=25).map("".join)


@pytest.fixture(autouse=True, scope="module")
def small_batches():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sacre, "BATCH", 3)
        yield


def damaged(words, rng, times):
    words = list(words)
    for _ in range(times):
        start, length = rng.randrange(len(words) + 1), rng.choice([1, 1, 3, 8])
        cut, words[start : start + length] = words[start : start + length], []
        at = rng.randrange(len(words) + 1)
        words[at:at] = rng.choice([cut, cut, [], ["new"] * length])
    return words


def corpus(columns, size=40):
    rng = random.Random(1)
    rows = [rng.choices("abcdefghij", k=rng.randrange(20)) for _ in range(size)]
    return [[" ".join(damaged(row, rng, 1)) for row in rows] for _ in range(columns)]


@settings(max_examples=60)
@given(
    st.lists(st.tuples(LINES, LINES, LINES, LINES), min_size=1, max_size=7),
    st.integers(1, 3),
    st.sampled_from([("de", "13a"), ("zh", "zh"), ("ja", "char")]),
)
def test_scores_and_signatures_are_sacrebleus(rows, count, setting):
    lines, *references = list(zip(*rows, strict=True))[: 1 + count]
    language, tokens = setting
    asian = language != "de"
    theirs = {
        "BLEU": BLEU(tokenize=tokens),
        "chrF": CHRF(),
        "TER": TER(normalized=asian, asian_support=asian),
    }
    ours = evaluate({"a": lines}, references, language=language, metrics=theirs)["a"]
    for name, metric in theirs.items():
        assert ours[name].score == metric.corpus_score(lines, references).score
        assert ours[name].signature == str(metric.get_signature())


@pytest.mark.parametrize("count", [1, 3])
def test_p_values_are_sacrebleus(count):
    columns = corpus(3 + count)
    systems, references = dict(zip("abc", columns, strict=False)), columns[3:]
    for name, metric in {"BLEU": BLEU(), "chrF": CHRF(), "TER": TER()}.items():
        signatures, results = PairedTest(list(systems.items()), {name: metric}, references, "bs")()
        [(key, signature)] = signatures.items()
        ours = [row[name] for row in evaluate(systems, references, metrics=[name]).values()]
        assert [(s.score, s.p) for s in ours] == [(r.score, r.p_value) for r in results[key]]
        assert ours[0].signature == str(signature)


@pytest.mark.parametrize("count", [1, 3])
def test_nist_is_nltks(count):
    lines, *references = corpus(1 + count)
    wanted = [[line.split() for line in row] for row in zip(*references, strict=True)]
    for longest in (3, 100):
        given = [line.split()[:longest] for line in lines]
        ours = evaluate({"a": list(map(" ".join, given))}, references, metrics=["NIST"])["a"]
        theirs = corpus_nist(wanted, given, min(5, longest))
        assert ours["NIST"].score == pytest.approx(theirs, rel=1e-12, abs=0)


def test_a_line_takes_under_two_kilobytes(monkeypatch):
    monkeypatch.setattr(sacre, "BATCH", 100)
    first, second, reference = corpus(3, size=3000)
    evaluate({"a": first[:9], "b": second[:9]}, [reference[:9]])  # imports
    tracemalloc.start()
    evaluate({"a": first, "b": second}, [reference], metrics=["BLEU"])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3000 * 2000
