import math
import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import InputError
from qtleap_ls.mwe.batches import sort_into_batches
from qtleap_ls.mwe.compositionality import ExpressionScore
from qtleap_ls.mwe.counts import Ngram, count_candidates
from qtleap_ls.mwe.filters import nested, plausible
from qtleap_ls.mwe.mine import mine
from qtleap_ls.mwe.words import read_words


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Two topics. `red tape` belongs to one and its words to the other, unlike `sea water`."""
    rng = random.Random(1)
    common = [f"stop{n}" for n in range(50)]
    sea = [*(f"wave{n}" for n in range(100)), "sea", "water", "red", "tape"]
    office = [f"desk{n}" for n in range(100)]
    lines = []
    for number in range(3000):
        topic = (sea, office)[number % 2]
        words = rng.choices(topic, k=6) + rng.choices(common, k=6)
        rng.shuffle(words)
        if number % 20 < 3:
            words.insert(4, ["sea water", "red tape", "Hong Kong"][number % 20])
        lines.append(" ".join(words) + ".\n")
    path = tmp_path_factory.mktemp("corpus") / "corpus.en"
    path.write_text("".join(lines))
    return path


def test_an_idiom_ranks_before_a_literal_phrase_and_after_an_undefined_one(corpus):
    found = mine(corpus, epochs=10, top=1)
    assert [expression.text for expression in found[:2]] == ["Hong Kong", "red tape"]
    scores = {expression.text: expression.compositionality for expression in found}
    assert scores["Hong Kong"] == -2
    assert -1 < scores["red tape"] < 0.2 < 0.5 < scores["sea water"]


def test_processes_and_a_pipe_give_the_same_list(corpus, run):
    settings = "--epochs 1 --top 1 --cohesion 0.2 --min-count 3"
    table = run(f"qtleap mwe mine {settings} {corpus}").out
    assert table.startswith("# qtleap multiwords 1\nHong Kong\t-2.0000\t150\t")
    assert len(sort_into_batches(row.split("\t")[0] for row in table.splitlines()[1:])) > 1
    assert run(f"qtleap mwe mine {settings} -j 2 -", corpus.read_text()).out == table


@pytest.mark.parametrize("text", ["", "One short line.\n"])
def test_too_little_text_is_refused(tmp_path, text):
    (tmp_path / "corpus").write_text(text)
    with pytest.raises(InputError, match="give a larger corpus"):
        mine(tmp_path / "corpus")


def test_conllu_is_never_mined_as_text(tmp_path):
    (tmp_path / "trees").write_text("1\tred\t_\t_\t_\t_\t0\troot\t_\t_\n")
    assert list(read_words([tmp_path / "trees"], "conllu")) == [["red"]]
    with pytest.raises(InputError, match="give --from conllu"):
        mine(tmp_path / "trees")


def test_words_lose_urls_and_keep_case_hyphens_and_apostrophes(tmp_path):
    text = "\ufeffSee http://a.b/c, e\u0301 don’t\u00a0'well-known' हिन्दी\r\n\r\n"
    (tmp_path / "corpus").write_bytes(text.encode())
    [[line]] = read_words([tmp_path / "corpus"])
    assert line == "| See | é don't | well-known | हिन्दी"


def test_counts_and_the_poisson_measure_agree_with_plain_python():
    rng = random.Random(2)
    lines = [" ".join(rng.choices("abcdef|", [9, 5, 3, 2, 1, 1, 2], k=9)) for _ in range(200)]
    phrases = [phrase.split() for line in lines for phrase in line.split("|")]
    counts = Counter(
        " ".join(words[at : at + n])
        for words in phrases
        for n in (1, 2, 3)
        for at in range(len(words) - n + 1)
    )
    total = sum(map(len, phrases))
    frequent = {text: f for text, f in counts.items() if " " in text and f >= 5}
    poisson = {}
    for text, f in frequent.items():
        expected = total * math.prod(counts[word] / total for word in text.split())
        if f > expected:
            poisson[text] = expected - f * math.log(expected) + math.lgamma(f + 1)
    found = count_candidates([lines[:50], lines[50:]], top=0.1)
    best = sorted(poisson, key=poisson.get, reverse=True)[: math.ceil(len(frequent) / 10)]
    assert (found.words, found.commonest[0]) == (total, "a")
    assert [candidate[:3] for candidate in found.candidates] == [
        (text, counts[text], pytest.approx(poisson[text] / math.log(total))) for text in best
    ]


def test_counts_note_the_usual_neighbours():
    lines = [f"x{n} Cape of Good Hope y{n}" for n in range(9)]
    found = {c.text: c[-2:] for c in count_candidates([lines], top=1).candidates}
    assert found["of Good Hope"] == ("Cape", "")
    assert found["Cape of"] == ("", "Good")


def overlap(first, second):
    a, b = first.split(), second.split()
    inside = f" {first} " in f" {second} " or f" {second} " in f" {first} "
    return inside or any(a[-n:] == b[:n] or b[-n:] == a[:n] for n in (1, 2))


@given(
    st.lists(st.from_regex(r"[a-d]( [a-d]){1,2}", fullmatch=True), unique=True), st.integers(1, 3)
)
def test_each_expression_gets_the_first_batch_that_it_does_not_overlap(expressions, count):
    batches = sort_into_batches(expressions, count)
    assert len(batches) <= count
    assert not any(overlap(*pair) for batch in batches for pair in combinations(batch, 2))
    for text in expressions:
        own = next((at for at, batch in enumerate(batches) if text in batch), count)
        assert all(any(overlap(text, other) for other in batches[at]) for at in range(own))


@pytest.mark.parametrize(
    ("text", "changes", "is_kept"),
    [
        ("salt and pepper", {}, True),
        ("And pepper", {}, False),
        ("salt is", {}, False),
        ("such as", {"cohesion": 0.5}, False),
        ("Hong Kong", {}, True),
        ("page 12", {}, False),
        ("man who runs", {}, False),
        ("In fact", {}, False),
        ("red tape", {"cohesion": 0.2}, False),
        ("Good Hope", {"before": "of"}, False),
        ("United States", {"before": "the"}, True),
        ("in spite", {"after": "of"}, False),
    ],
)
def test_filters(text, changes, is_kept):
    sound = Ngram("in fact", 9, 9.0, 0.9, "", "")
    candidate = sound._replace(text=text, **changes)
    assert (
        candidate
        in plausible([sound, candidate], "en_GB", {"of", "in", "such", "as", "hong", "kong"})
    ) == is_kept


def test_of_two_nested_expressions_that_mean_the_same_the_less_compositional_stays():
    scores = {
        "set foot": ExpressionScore(0.3, b"\x10\x01"),
        "set foot in": ExpressionScore(0.1, b"\x10\x02"),
        "foot in": ExpressionScore(0.4, b"\x01\x10"),
        "to set foot": ExpressionScore(0.5, b"\x10\x00"),
    }
    assert nested(scores) == {"set foot", "to set foot"}
