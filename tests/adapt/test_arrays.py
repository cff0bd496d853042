import numpy as np
import pytest

from qtleap_ls.adapt.arrays import Lines, Lookup, best_of_each, equal_pairs
from qtleap_ls.adapt.models.language_model import ORDER, train_language_model

SEEDS = pytest.mark.parametrize("seed", range(5))


@SEEDS
def test_a_lookup_is_a_dictionary(seed):
    draw = np.random.default_rng(seed)
    keys = np.unique(draw.integers(-(2**62), 2**62, 10**seed))
    lookup = Lookup(keys[::2], keys[::2] % 1000 + 1)
    known = dict(zip(lookup.keys.tolist(), lookup.values.tolist(), strict=True))
    assert lookup[keys].tolist() == [known.get(key, 0) for key in keys.tolist()]


@SEEDS
def test_the_best_of_each_group_and_equal_pairs(seed):
    draw = np.random.default_rng(seed)
    groups, scores = draw.integers(0, 20, 200), draw.integers(-500, 500, 200) / 4
    ranked = sorted(range(200), key=lambda at: (groups[at], -scores[at]))
    best = [at for group in range(20) for at in [a for a in ranked if groups[a] == group][:3]]
    assert best_of_each(groups, scores, 3).tolist() == best
    pairs = [(i, j) for i in range(50) for j in range(150) if groups[i] == groups[50 + j]]
    assert list(zip(*equal_pairs(groups[:50], groups[50:]), strict=True)) == pairs


@SEEDS
def test_the_language_model_sums_to_one(seed):
    draw, size = np.random.default_rng(seed), 9
    lines = [[1, *draw.integers(3, size, draw.integers(1, 9)), 2] for _ in range(200)]
    model = train_language_model(Lines(np.concatenate(lines), np.cumsum([0, *map(len, lines)])))
    for history in [[0, 0, 1], [0, 1, 4], [3, 99, 5], *draw.integers(3, size, (20, ORDER - 1))]:
        windows = np.array([[*history, word] for word in range(1, size + 1)])  # the last is unknown
        assert np.exp(model.score(windows)).sum() == pytest.approx(1, abs=1e-4)
