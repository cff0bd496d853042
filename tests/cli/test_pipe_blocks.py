"""Blocks after the engine in the pipe, which must see what they see in qtleap translate."""

import json
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import Document, HideIT, Mask, Span
from qtleap_ls.core.scenario import Step
from qtleap_ls.masking.rebuild import source_of
from qtleap_ls.project.pipe.post import restore_file

ROOT = Path(__file__).parents[2]
BLOCKS = """
import json, re
from qtleap_ls import Block, Span, Text
from qtleap_ls.core.document import Problem

class Before(Block):
    def process(self, doc):
        for segment in doc:
            text = segment.source
            found = re.finditer("key", text.string)
            options = {"Taste": 0.75, "Schlüssel & Co": 0.25}
            text.add_spans(Span(*match.span(), "term", 1, options) for match in found)
            if text.string.startswith("Known"):
                span = Span(8, 12, "path", origin=text.spans[0])
                segment.target, segment.state = Text("Bekannt /a/b", [span]), "final"
        return doc

class Describe(Block):
    reads = ("note",)

    def __init__(self, needs=(), note=None):
        self.requires = ("translation", *needs)
        self.note = open(note).read() if note else ""

    def process(self, doc):
        for context in doc.contexts():
            for segment in context:
                source, target = segment.source, segment.target
                at = {id(span): index for index, span in enumerate(source.spans)}
                seen = {
                    "source": source.string,
                    "target": target.string,
                    "spans": [[source[s], s.kind, s.translations] for s in source.spans],
                    "links": [[s.noun, at.get(id(s.partner))] for s in source.spans],
                    "origins": [[target[s], at[id(s.origin)]] for s in target.spans],
                    "tokens": [token.form for token in source.tokens],
                    "context": [segment.context, len(context)],
                    "rest": [segment.number, segment.state, *doc.languages, self.note],
                }
                segment.target = Text(json.dumps(seen))
                segment.problems.append(Problem("described", code="seen", severity="note"))
        return doc

class Append(Block):
    def __init__(self, model, times=1):
        self.ending = model * times

    def process(self, doc):
        for text in doc.texts("target"):
            text.string += self.ending
        return doc
"""
TEXT = (
    "\ufeff  Click the Apply button, and press the key.\r\n"
    "Copy <b>%s</b><i>key</i> to %d of /etc/hosts\tor xxxURLabcxxx \n"
    "\n"
    "Known /a/b\n"
    "Choose Tools > Settings and lose /tmp/lost"
)
# It swaps two variables, and loses a line's last path.
ENGINE = "sed -uE 's/(xxxVAR[a-z]*)(.*)(xxxVAR[a-z]*)/\\3\\2\\1/; s/lose xxx.*/verliere/'"
PRE = "qtleap-pre -s en -t de --scenario s.toml --state state"
POST = "qtleap-post --state state"


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "pipe_blocks.py").write_text(BLOCKS, encoding="utf-8")

    def write(before="", after='name = "pipe_blocks:Describe"'):
        steps = [
            *('name = "HideIT"', 'name = "pipe_blocks:Before"'),
            f'name = "Gazetteer"\npaths = ["{ROOT}/examples/catalogs/de"]',
            *(before, 'name = "Translate"\nretry = false', after),
        ]
        (tmp_path / "s.toml").write_text("".join(f"[[block]]\n{step}\n" for step in steps if step))

    return write


def described(output):
    return [json.loads(line) for line in output.removeprefix("\ufeff").splitlines()]


@pytest.mark.parametrize("context", ["line", "paragraph", "file"])
def test_a_block_sees_what_it_sees_in_translate(run, tmp_path, scenario, context):
    scenario('name = "Tokenize"', 'name = "pipe_blocks:Describe"\nneeds = ["tokens"]')
    piped = run(f"{PRE} --context {context} | {ENGINE} | {POST} --report piped", TEXT).out
    options = f'--scenario s.toml --context {context} --engine "{ENGINE}" --report whole'
    assert piped == run(f"qtleap translate -s en -t de {options}", TEXT).out
    assert (report := (tmp_path / "piped").read_text()) == (tmp_path / "whole").read_text()
    assert report.count('"seen"') == 5 and "span-lost" in report and "arguments-swapped" in report
    first, _, _, known, _ = described(piped)
    assert first["spans"][0][:2] == ["Apply", "label"]
    assert first["spans"][1] == ["key", "term", {"Taste": 0.75, "Schlüssel & Co": 0.25}]
    assert first["context"] == [1, {"line": 1, "paragraph": 3, "file": 5}[context]]
    assert (known["tokens"], known["rest"][1]) == (["Known", "/a/b"], "final")


@pytest.mark.parametrize("spans", ["placeholders", "xml"])
def test_moses_tokens(run, scenario, spans):
    scenario()
    masked = run(f"{PRE} --spans {spans}", "Press the key in /a/b.\nKnown /a/b\n").out
    chosen = masked.replace('"Taste||', '"')  # a decoder may prefer the second translation
    first, known = described(run(POST, chosen).out)
    wording = "Taste" if spans == "placeholders" else "Schlüssel & Co"
    assert (first["source"], known["source"]) == ("Press the key in /a/b.", "Known /a/b")
    assert first["origins"] == [[wording, 0], ["/a/b", 1]]
    assert len(first["spans"][0][2]) == 2 and known["origins"] == [["/a/b", 0]]


@pytest.mark.parametrize(("context", "lines"), [("line", 1), ("paragraph", 2)])
def test_a_whole_context_is_answered_at_once(tmp_path, scenario, context, lines):
    scenario()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = f"{PRE} --context {context} | {POST}"
    with subprocess.Popen(command, shell=True, cwd=tmp_path, **pipes) as process:
        for _ in range(2):
            process.stdin.write(b"one" + b"\n" * lines)
            for _ in range(lines):
                assert select.select([process.stdout], [], [], 60)[0], "no line came out"
                assert json.loads(process.stdout.readline())["context"][1] == lines


def test_pronouns(run, model):
    model("en")
    model("de")
    pre = "qtleap-pre -s en -t de --scenario pronouns --context paragraph --state state"
    engine = "sed 's/The lamp.*/Die Lampe ist sehr alt./; s/It no.*/Es funktioniert nicht mehr./'"
    done = run(f"{pre} | {engine} | {POST}", "The lamp is very old.\nIt no longer works.\n")
    assert done.out == "Die Lampe ist sehr alt.\nSie funktioniert nicht mehr.\n"


def test_post_may_run_in_another_folder(run, tmp_path, scenario):
    scenario(after='name = "pipe_blocks:Describe"\nnote = "note"')
    (tmp_path / "note").write_text("found")
    done = run(f"mkdir away; {PRE} | (cd away; qtleap-post --state ../state)", "one\n")
    assert described(done.out)[0]["rest"][-1] == "found"


def test_mistakes_in_a_scenario_are_named(run, scenario):
    scenario(after='name = "Agree"')
    assert "unknown block 'Agree'" in run(PRE, "one\n", status=2).err
    scenario(after='name = "pipe_blocks:Describe"\nneeds = ["tree"]')
    assert "Describe requires 'tree'" in run(f"{PRE} | {POST}", "one\n", status=2).err


def test_lines_that_shift_fail_the_run(run, scenario):
    scenario()
    assert "gave 1 lines" in run(f"{PRE} --context file | sed 2d | {POST}", "a\nb\n", 1).err


@pytest.fixture
def restored(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])

    def restore(answers, *steps):
        (tmp_path / "answers").write_text(answers, encoding="utf-8")
        return "".join(restore_file(tmp_path / "answers", tmp_path / "state", lambda *_: 0, steps))

    return restore


@pytest.mark.parametrize(
    ("after", "version", "result"),
    [
        ("", 1, "one!\n"),
        ('name = "pipe_blocks:Append"\nmodel = "?"\ntimes = 2', 2, "one!!\n"),
        ('name = "pipe_blocks:Describe"', 2, '"target": "one!"'),
    ],
)
def test_a_step_of_post_runs_first_or_sets_options(
    run, tmp_path, scenario, restored, after, version, result
):
    scenario(after=after)
    assert result in restored(run(PRE, "one\n").out, Step("pipe_blocks:Append", {"model": "!"}))
    assert (tmp_path / "state").read_text().startswith(f"# qtleap state {version}\n")


def test_a_state_of_the_release_takes_steps(tmp_path, scenario, restored):
    shutil.copy(ROOT / "tests/released/0.2.0/helpdesk.state", tmp_path / "state")
    records = (tmp_path / "state").read_text(encoding="utf-8").splitlines()[2:-1]
    answers = "".join(f"{json.loads(record)[0][0]}\n" for record in records)
    first, second, _ = described(restored(answers, Step("pipe_blocks:Describe", {})))
    assert first["rest"] == [1, "draft", "und", "", ""]
    assert first["origins"][0] == ["Extras > Einstellungen > E-Mail-Konten", 0]
    assert second["spans"][0] == ["~/.cache/notes/search", "path", {}]


PARTS = [
    "Save",
    " tab",
    " ",
    "   ",
    "\t",
    "<b>",
    "</b>",
    "%s",
    "/a/b",
    "_",
    ".",
    "é",
    "&lt;",
    "XQ1",
]


@given(
    st.lists(st.sampled_from([*PARTS, "xxxURL1xxx"])).map("".join),
    st.sampled_from(["default", "numbered", "short", "word"]),
)
def test_the_source_is_rebuilt_from_its_masked_line(string, style):
    doc = HideIT().process(Document.from_strings([string], "en", "de"))
    [segment] = doc.segments
    for start in (at for at in range(len(string)) if string.startswith("Save", at)):
        noun = 4 * string.startswith(" tab", start + 4)
        segment.source.add_spans([Span(start, start + 4, "label", 0, {"a < b": 1.0}, noun)])
    Mask(style).process(doc)
    rebuilt = source_of(segment.masked)
    assert rebuilt.string == string
    assert [(s.start, s.end, s.kind, s.translations) for s in rebuilt.spans] == [
        (s.start, s.end, s.kind, s.translations) for s in segment.source.spans
    ]
