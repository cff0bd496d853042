import numpy as np

from qtleap_ls.lexical.alignment import keys


def test_keys_are_numbered_in_sorted_order(monkeypatch):
    monkeypatch.setattr(keys, "_CHUNK", 100)
    monkeypatch.setattr(keys, "_RECENT_BITS", 6)
    words = np.random.default_rng(1).integers(0, 70, (2, 30, 200))
    arrays = words[0] << 32 | words[1]
    wanted, places = np.unique(arrays.ravel(), return_inverse=True)
    known = keys.distinct(arrays)
    assert known.tolist() == wanted.tolist()
    assert keys.finder(known)(arrays.ravel()).tolist() == places.tolist()
    assert keys.distinct([]).size == 0
