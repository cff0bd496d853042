import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from qtleap_ls.analysis.models import find_spacy
from qtleap_ls.core.errors import MissingError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The commands under test are those of this interpreter, and its caches stay beside it.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
os.environ.setdefault("QTLEAP_CACHE", str(Path(sys.prefix, "cache")))
os.environ["QTLEAP_ANSWERS"] = "off"  # outside a test; see `answers`
os.environ.pop("QTLEAP_ANSWERS_MB", None)

# A run in the background ignores these signals, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def answers(tmp_path_factory, monkeypatch):
    """A folder of its own for each test's saved answers, so that none gets another's."""
    folder = tmp_path_factory.getbasetemp() / "answers" / os.urandom(8).hex()
    monkeypatch.setenv("QTLEAP_ANSWERS", str(folder))
    return folder


@pytest.fixture(scope="session")
def need():
    """Skip a test when something is not installed; under CI, fail it."""

    def check(available, what):
        if not available:
            stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
            stop(f"{what} is not installed")

    return check


@pytest.fixture(scope="session")
def model(need):
    """Call it with a language whose spaCy model the test needs."""

    def check(language):
        try:
            find_spacy(language)
        except MissingError:
            need(False, f"spaCy's model for {language}")

    return check


@pytest.fixture(scope="session")
def apertium(need):
    """A shell command that translates English to Spanish, a line for a line."""
    need(shutil.which("apertium"), "Debian's apertium-eng-spa")
    return "sed G | apertium -u eng-spa | sed 'n;d'"


@pytest.fixture
def run(tmp_path):
    """Run a shell command in the test's folder, and check its exit status.

    The result has `out` and `err` as text, with their line endings untouched.
    """

    def run_command(command, stdin="", status=0):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        shell = ["bash", "-o", "pipefail", "-c", command]
        done = subprocess.run(shell, input=data, capture_output=True, cwd=tmp_path, timeout=300)
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.err, done.err
        assert done.returncode == status, done.err
        return done

    return run_command
