from pathlib import Path

import pytest

from qtleap_ls import Analyze, Document, MissingError
from qtleap_ls.analysis.models import find_spacy
from qtleap_ls.wsd.knowledge.wordnet import load_wordnet


@pytest.fixture(scope="session")
def wordnet(need):
    try:
        return load_wordnet()
    except MissingError:
        need(False, "WordNet")


@pytest.fixture(scope="session")
def analyzed(need, wordnet):
    """English lines with lemmas and tags."""
    try:
        find_spacy("en")
    except MissingError:
        need(False, "spaCy's English model")
    return lambda *lines: Analyze(tree=False).process(Document.from_strings(lines, "en"))


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "examples" / "senses"
