"""A block, a format and an engine from another package, through the commands."""

import json

import pytest

MODULE = """
from pathlib import Path
from qtleap_ls import Block, Capabilities, Engine, File, Hypothesis, Segment, Text

class Pairs:
    extensions = (".pairs",)

    def read(self, path, languages):
        rows = [line.split("|") for line in Path(path).read_text().splitlines()]
        segments = [
            Segment(Text(source), Text(target) if target else None, number, key=key)
            for number, (key, source, target) in enumerate(rows, 1)
        ]
        lines = (f"{s.key}|{s.source.string}|{s.target.string}\\n" for s in segments)
        return File(segments, lambda: "".join(lines).encode())

class Signing(Engine):
    capabilities = Capabilities(style="word")

    def __init__(self, name):
        self.name = name

    def translate(self, requests, languages):
        said = (f"{r.line} {self.name} {languages.target} {r.segment.key}" for r in requests)
        return [[Hypothesis(line)] for line in said]

class Echo(Engine):
    def translate(self, requests, languages):
        return [[Hypothesis(request.line)] for request in requests]

class Metered(Engine):
    def translate(self, requests, languages):
        with open("asked", "a") as log:
            for request in requests:
                if Path("no-quota").exists() and request.line == "Line 90":
                    raise OSError("out of quota")
                print(request.line, file=log)
        return [[Hypothesis(request.line.upper())] for request in requests]

class Unfinished(Engine):
    pass

class Greetings(Block):
    def process(self, doc):
        for segment in doc:
            if segment.source.string.startswith("Hello"):
                segment.target = Text(segment.source.string.replace("Hello", "Hallo"))
        return doc

class AllGreetings(Greetings):
    provides = ("translation",)
"""
ENTRY_POINTS = """
[qtleap_ls.formats]
pairs = acme:Pairs
[qtleap_ls.engines]
signing = acme:Signing
echo = acme:Echo
metered = acme:Metered
unfinished = acme:Unfinished
broken = acme:Missing
wrong = acme:Pairs
[qtleap_ls.blocks]
Greetings = acme:Greetings
AllGreetings = acme:AllGreetings
"""
TRANSLATE = "qtleap translate -s en -t de"


@pytest.fixture(autouse=True)
def package(tmp_path, monkeypatch):
    (info := tmp_path / "site/acme-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: acme\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    (tmp_path / "site/acme.py").write_text(MODULE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=":")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    (tmp_path / "app").mkdir()
    (tmp_path / "app/de.pairs").write_text("save|Save|Sichern\nhint|Open /etc/hosts|\n")
    for block in "Greetings", "AllGreetings":
        (tmp_path / block).write_text(f'[[block]]\nname = "HideIT"\n[[block]]\nname = "{block}"\n')


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_format_and_an_engine_translate_a_folder(run, tmp_path, jobs):
    run(f"{TRANSLATE} --engine signing:by -j {jobs} app -o out")
    expected = "save|Save|Sichern\nhint|Open /etc/hosts|Open /etc/hosts by de hint\n"
    assert (tmp_path / "out/de.pairs").read_text() == expected


@pytest.mark.parametrize("source", ["in.txt", "< in.txt"])
def test_an_engine_with_no_signature_resumes_but_is_not_cached(run, source):
    command = f"rm -f asked; {TRANSLATE} --engine metered: {source} -o out && wc -l < asked"
    run(f"seq -f 'Line %g' 100 > in.txt; touch no-quota; {command}", status=1)
    assert run(f"rm no-quota; {command}; {command}").out.split() == ["12", "100"]


def test_an_engine_needs_no_constructor(run):
    assert run(f"{TRANSLATE} --engine echo:", "Hi\n").out == "Hi\n"


@pytest.mark.parametrize("option", ["-g app", "-g app/de.pairs", "--glossary app/de.pairs"])
def test_a_format_serves_as_gazetteer_and_glossary(run, option):
    assert run(f"{TRANSLATE} --engine cat {option}", "Click Save.\n").out == "Click Sichern.\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--engine broken:x", "cannot load acme:Missing"),
        ("--engine wrong:x", "must name a subclass of Engine"),
        ("--engine unfinished:x", "that defines `translate`"),
        ("--engine echo:x", "Echo cannot be made from 'x'"),
        ("--engine cat --format docx", "choose from text, po, xliff, markdown, mdx, html, json"),
    ],
)
def test_a_wrong_plugin_is_named(run, options, message):
    assert message in run(f"{TRANSLATE} {options}", "Hi\n", status=2).err


@pytest.mark.parametrize("scenario", ["Greetings", "AllGreetings"])
def test_a_block_that_translates_needs_no_engine_and_none_overwrites_it(run, scenario):
    assert run(f"{TRANSLATE} --scenario {scenario}", "Hello you\n").out == "Hallo you\n"
    command = f"{TRANSLATE} --scenario {scenario} --engine 'tr a-z A-Z'"
    assert run(command, "Hello you\nBye\n").out == "Hallo you\nBYE\n"


@pytest.mark.parametrize("moses", ["", "--factors form"])
def test_the_pipe_carries_a_blocks_translation(run, moses):
    pre = f"qtleap-pre -s en -t de --scenario Greetings --state s {moses}"
    done = run(f"{pre} | tr a-z A-Z | qtleap-post --state s --strict", "Hello you \nBye\n")
    assert done.out == "Hallo you \nBYE\n"


def test_a_blocks_translation_keeps_markup_and_directives(run, tmp_path):
    command = f"{TRANSLATE} --scenario AllGreetings --strict --format"
    assert run(f"{command} html", "<p>Hello <b>you</b></p>").out == "<p>Hallo <b>you</b></p>"
    entry = '#, c-format\nmsgid "Hello %s"\nmsgstr ""\n'
    assert 'msgstr "Hallo %s"' in run(f"{command} po", entry).out


def test_a_report_gives_code_and_severity(run, tmp_path):
    run(f"{TRANSLATE} --engine 'sed s/.*//' --report report", "Good day\n", status=1)
    problem = json.loads((tmp_path / "report").read_text())
    assert (problem["code"], problem["severity"], problem["guess"]) == (
        "untranslated",
        "error",
        True,
    )
