from itertools import pairwise, product

import numpy as np
import pytest

from qtleap_ls import ConfigError, Document, InputError, TagSupersenses
from qtleap_ls.wsd.tagging.crf import LinearChainCRF
from qtleap_ls.wsd.tagging.supersenses import train_supersenses
from qtleap_ls.wsd.tagging.tagger import LABELS


def write_semcor(folder, content):
    (folder / "brown1/tagfiles").mkdir(parents=True)
    (folder / "brown1/tagfiles/br-a01.xml").write_text(content)
    return folder


@pytest.fixture(scope="module")
def tagger(analyzed, tmp_path_factory):
    sentences = "".join(
        f'<s><wf lemma="person" lexsn="1:03:00::">{name}</wf><wf lexsn="2:34:00::">ate</wf>'
        f'<wf>the</wf><wf lexsn="1:13:00::">{food}</wf><punc>.</punc></s>'
        for name in ("Mary_Stone", "John_Brook", "Anna_Field", "Peter_Marsh")
        for food in ("bread", "soup", "cheese", "rice")
    )
    folder = write_semcor(tmp_path_factory.mktemp("semcor"), f"<context>{sentences}</context>")
    assert train_supersenses(folder / "model.npz", folder, epochs=20) == 16
    return TagSupersenses(folder / "model.npz")


def test_there_are_83_labels():
    assert len(set(LABELS)) == 83


def test_it_tags_words_that_it_has_not_seen(tagger, analyzed):
    tokens = tagger.process(analyzed("", "Laura Quillon ate the pasta.")).texts()[1].tokens
    labels = ["B-noun.person", "I-noun.person", "B-verb.consumption", "O", "B-noun.food", "O"]
    assert [token.misc["Supersense"] for token in tokens] == labels
    assert 0.5 < tokens[4].supersenses["noun.food"] < 1
    assert tokens[3].supersenses == {}


def test_a_line_is_tagged_alike_in_any_batch(tagger, analyzed):
    alone = tagger.process(analyzed("Mary ate.")).texts()[0]
    assert tagger.process(analyzed("The soup " * 400, "Mary ate.")).texts()[1] == alone


def test_marginals_equal_a_sum_over_all_paths():
    random = np.random.default_rng(0)
    crf = LinearChainCRF(random.normal(size=(5, 3)).astype(np.float32), random.normal(size=(3, 3)))
    sequences = [random.integers(5, size=(length, 2)) for length in (3, 1, 4)]
    expected = []
    for sequence in sequences:
        scores, places = crf.weights[sequence].sum(axis=1), range(len(sequence))
        sums = np.zeros(scores.shape)
        for path in product(range(3), repeat=len(sequence)):
            steps = sum(crf.transitions[pair] for pair in pairwise(path))
            sums[places, path] += np.exp(scores[places, path].sum() + steps)
        expected.append(sums / sums[0].sum())
    assert crf.marginals(sequences) == pytest.approx(np.concatenate(expected), abs=1e-5)


def test_bad_input_is_refused(tagger, tmp_path):
    with pytest.raises(ConfigError, match="English only"):
        tagger.process(Document([], "de"))
    with pytest.raises(InputError, match=r"br-a01\.xml, line 2"):
        train_supersenses(tmp_path / "model", write_semcor(tmp_path, "<s>\n<wf cmd=done>"))
    with pytest.raises(InputError, match="not a whole qtleap supersenses file"):
        TagSupersenses(tmp_path / "brown1/tagfiles/br-a01.xml")
