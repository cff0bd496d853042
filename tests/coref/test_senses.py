import pytest

from qtleap_ls import Document, MissingError, RepairSenses, Segment
from qtleap_ls.wsd.knowledge.wordnet import load_wordnet

DEVICE, RODENT = "wn30-03793489-n", "wn30-02330245-n"


@pytest.fixture(scope="module")
def wordnet(need):
    try:
        return load_wordnet()
    except MissingError:
        need(False, "WordNet")


@pytest.fixture
def repair(wordnet, tree):
    """Chain words that have these senses, and repair them."""

    def run(*mentions, **options):
        text = tree(*(f"x/{'NOUN' if senses else 'PRON'}/0/root" for senses in mentions))
        for previous, token, senses in zip(
            [None, *text.tokens], text.tokens, mentions, strict=False
        ):
            token.senses, token.antecedent = senses, previous
        segment = Segment(text)
        RepairSenses(**options).process(Document([segment], "en"))
        return [token.senses for token in text.tokens], segment.problems

    return run


def test_mentions_take_the_sense_that_is_likeliest_for_all(repair):
    senses, problems = repair({RODENT: 0.6, DEVICE: 0.4}, {}, {DEVICE: 0.9, RODENT: 0.1})
    assert list(senses[0].items()) == [(DEVICE, 0.6), (RODENT, 0.4)]
    assert list(senses[2].items()) == [(DEVICE, 0.9), (RODENT, 0.1)]
    assert [(p.span, p.code, p.severity) for p in problems] == [("x", "sense-changed", "note")]


def test_the_papers_portuguese_is_a_language(repair, wordnet):
    language, speech = wordnet.synsets("language", "n")[:2]
    portuguese = wordnet.synsets("portuguese", "n")[0]
    senses, _ = repair({speech: 0.7, language: 0.3}, {portuguese: 1.0})
    assert [next(iter(one)) for one in senses] == [language, portuguese]


def test_chains_that_agree_or_cannot_are_left_alone(repair, wordnet):
    general = wordnet.ancestors(DEVICE)[1]
    for mentions in ([{DEVICE: 0.5, RODENT: 0.5}, {general: 1.0}], [{DEVICE: 1.0}, {RODENT: 1.0}]):
        senses, problems = repair(*map(dict, mentions))
        assert [list(one) for one in senses] == [list(one) for one in mentions]
        assert not problems


def test_a_pronoun_takes_its_antecedents_senses_on_request(repair):
    assert repair({DEVICE: 1.0}, {})[0][1] == {}
    assert repair({DEVICE: 1.0}, {}, pronouns=True)[0][1] == {DEVICE: 1.0}
