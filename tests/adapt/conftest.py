import subprocess
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def memory():
    return EXAMPLES / "adapt/help.en"


@pytest.fixture(scope="session")
def post_editor(tmp_path_factory, apertium, memory):
    """A model of Apertium's English to Spanish, learned from the example."""
    path = tmp_path_factory.mktemp("adapt") / "es.model"
    options = ["-s", "en", "-t", "es", "--engine", apertium, "--no-cache", "--memory", memory]
    subprocess.run(["qtleap", "adapt", *options, "-o", path], check=True, capture_output=True)
    return path
