from pathlib import Path

import pytest

from qtleap_ls import ConfigError, Scenario
from qtleap_ls.core.scenario import Step
from qtleap_ls.runner.job import Job
from qtleap_ls.runner.signature import Signature

FILES = ["po/de.po", "po/.draft", "de/out", "toy.en.gaz", "toy.cs.gaz", "other.cs.gaz", "mine.py"]
FILES += ["bin/my-engine", "my model", "signed.py"]
BLOCK = "from qtleap_ls import HideIT\nclass Reader(HideIT): reads = ['words']\n"


def scenario(block="Gazetteer", **options):
    return Scenario("mine", (Step(block, options),), ".")


@pytest.mark.parametrize(
    ("value", "signed"),
    [
        (scenario(paths=["po"]), {"po/de.po"}),
        (scenario(paths="toy.en.gaz"), {"toy.en.gaz", "toy.cs.gaz"}),
        (scenario("signed:Reader", words="de/out", log="mine.py"), {"signed.py", "de/out"}),
        (scenario("Translate", engine="hf:de"), {"de/out"}),
        (scenario("HideIT", keep=["mine.py"], phrases=["my model"]), {"mine.py"}),
        ([{"nested": scenario("Glossary", paths="de/out")}], {"de/out"}),
        (scenario("Translate", engine="python 'mine.py' | tr / ."), {"mine.py"}),
        (scenario("Translate", engine="(python ~/mine.py)&&cat<de/out"), {"mine.py", "de/out"}),
        (scenario("Translate", engine="sh -c 'python $HOME/mine.py' 2>> de/out"), {"mine.py"}),
        (scenario("Translate", engine="my-engine -f 'my model'"), {"bin/my-engine", "my model"}),
        ("de", set()),
        (("./de", Path("po"), "mine.py"), set()),
    ],
)
def test_which_files_change_a_signature(value, signed, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for file in map(Path, FILES):
        file.parent.mkdir(exist_ok=True)
        file.write_text(BLOCK)
        file.chmod(0o700)
    job = Job("a:b", {"value": value}, str)
    changed = set()
    for name in FILES:
        before = Signature.of(job).digest
        Path(name).write_text(f"{BLOCK}# new")
        if Signature.of(job).digest != before:
            changed.add(name)
    assert changed == signed


def test_a_job_declares_files_of_its_own(tmp_path):
    (path := tmp_path / "list").write_text("old")
    signature = Signature.of(Job("a:b", {}, str, files=[path]))
    signature.verify()
    path.write_text("new")
    with pytest.raises(ConfigError, match="list is missing or different on a worker"):
        signature.verify()


def test_an_option_changes_a_signature():
    jobs = [Job("a:b", {"scenario": scenario(scoring=name)}, str) for name in ("a", "b", "a")]
    first, second, again = (Signature.of(job).digest for job in jobs)
    assert first == again != second
