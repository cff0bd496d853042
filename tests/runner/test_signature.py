from pathlib import Path

import pytest

from qtleap_ls import Scenario
from qtleap_ls.core.scenario import Step
from qtleap_ls.runner.job import Job
from qtleap_ls.runner.signature import Signature

FILES = ["po/de.po", "po/.draft", "de/out", "toy.en.gaz", "toy.cs.gaz", "other.cs.gaz", "mine.py"]
FILES += ["bin/my-engine", "my model"]


def scenario(block="Gazetteer", **options):
    return Scenario("mine", (Step(block, options),), ".")


@pytest.mark.parametrize(
    ("value", "signed"),
    [
        (scenario(paths=["po"]), {"po/de.po"}),
        (scenario(paths="toy.en.gaz"), {"toy.en.gaz", "toy.cs.gaz"}),
        (scenario("mine:Block"), {"mine.py"}),
        (scenario("Translate", engine="python 'mine.py' | tr / ."), {"mine.py"}),
        (scenario("Translate", engine="(python ~/mine.py)&&cat<de/out"), {"mine.py", "de/out"}),
        (scenario("Translate", engine="sh -c 'python $HOME/mine.py' 2>> de/out"), {"mine.py"}),
        (scenario("Translate", engine="my-engine -f 'my model'"), {"bin/my-engine", "my model"}),
        (scenario(record="mine.py", patterns=[".", "/"]), set()),
        ("de", set()),
        (("./de", Path("po")), {"de/out", "po/de.po"}),
        (dict.fromkeys(range(1000), "mine.py"), set()),
    ],
)
def test_which_files_change_a_signature(value, signed, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for file in map(Path, FILES):
        file.parent.mkdir(exist_ok=True)
        file.write_text("old")
        file.chmod(0o700)
    job = Job("a:b", {"value": value}, str)
    changed = set()
    for name in FILES:
        before = Signature.of(job).digest
        Path(name).write_text("new")
        if Signature.of(job).digest != before:
            changed.add(name)
    assert changed == signed


def test_an_option_changes_a_signature():
    jobs = [Job("a:b", {"scenario": scenario(scoring=name)}, str) for name in ("a", "b", "a")]
    first, second, again = (Signature.of(job).digest for job in jobs)
    assert first == again != second
