"""A correction whose source has changed is an entry of the memory. Kept segments are final."""

from html import escape
from pathlib import Path

import pytest

from qtleap_ls import Capabilities, Engine, Hypothesis

OLD, CORRECTION = "Copy 5 files to /srv/old now.", "Kopiere jetzt 5 Dateien nach /srv/old."
NEW, EXPECTED = "Copy 7 files to /mnt/new now.", "Kopiere jetzt 7 Dateien nach /mnt/new."
FORMS = {
    "md": "{0}\n\n",
    "html": "<p>{0}</p>\n",
    "txt": "{0}\n",
    "po": 'msgid "{0}"\nmsgstr ""\n\n',
    "xlf": '<trans-unit id="{1}"><source>{0}</source></trans-unit>',
}
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en"><body>{}</body></file></xliff>"""
BLOCK = """
from qtleap_ls import Block, Text

class Polish(Block):
    def process(self, doc):
        for segment in doc:
            if segment.state != "final":
                print(segment.source.string, file=open("seen", "a"))
            segment.target = Text(segment.target.string + "!")
        return doc
"""


def source(suffix, *texts):
    body = "".join(FORMS[suffix].format(text, at) for at, text in enumerate(texts))
    return XLIFF.format(body) if suffix == "xlf" else body


def correct_and_reword(files, update, suffix):
    files[f"en/a.{suffix}"] = source(suffix, OLD)
    update()
    files.edit(output := f"de/a.{suffix}", "COPY 5 FILES TO /srv/old NOW.", CORRECTION)
    files[output] = files[output].replace("#, fuzzy\n", "")
    files[output] = files[output].replace("needs-review-translation", "final")
    files[f"en/a.{suffix}"] = source(suffix, "Something else.")


@pytest.mark.parametrize("is_later", [False, True])
@pytest.mark.parametrize("second", FORMS)
@pytest.mark.parametrize("first", FORMS)
def test_an_old_correction_takes_new_values_in_any_format(files, update, first, second, is_later):
    correct_and_reword(files, update, first)
    if is_later:
        update()
    files[f"en/b.{second}"] = source(second, NEW)
    assert update().sent == ([] if is_later else ["Something else."])
    assert EXPECTED in files[f"de/b.{second}"]
    assert second != "po" or "#, fuzzy" in files["de/b.po"]


@pytest.mark.parametrize(
    ("old", "correction", "new", "expected"),
    [
        ("Press **Go** 5 times", "5 Mal **Los**", "Press <b>Go</b> 6 times", "6 Mal <b>Los</b>"),
        ("# 1. Install it", "# 1. Einrichten", "1. Install it", "1. Einrichten"),
        ("Wait 5 days. Go.", "WAIT 5 DAYS!\n\nGO.", "Wait 6 days. Go.", "WAIT 6 DAYS! GO."),
        ("Wait 5 days", "Warte *5* Tage", "Wait 6 days", "WAIT 6 DAYS"),
        ("Wait 5 days", "Warte 5 Tage & <mehr", "Wait 6 days", escape("Warte 6 Tage & <mehr")),
    ],
)
def test_markup_is_written_as_the_new_page_has_it(files, update, old, correction, new, expected):
    files["en/a.md"] = old + "\n"
    update()
    files["de/a.md"], files["en/a.md"] = correction + "\n", "Other\n"
    files["en/b.html"] = f"<p>{new}</p>"
    update()
    assert files["de/b.html"] == f"<p>{expected}</p>"


def test_an_old_correction_is_an_example_for_a_like_text(files, update):
    class Learner(Engine):
        capabilities = Capabilities(takes_examples=True)

        def translate(self, requests, languages):
            examples.extend(example.target for one in requests for example in one.examples)
            return [[Hypothesis(request.line)] for request in requests]

    examples = []
    correct_and_reword(files, update, "md")
    files["en/a.md"] = OLD.replace("Copy", "Move")
    update(whole_engine=Learner())
    assert examples == ["Kopiere jetzt 5 Dateien nach …."]


def test_overwriting_uses_no_old_correction(files, update):
    correct_and_reword(files, update, "md")
    update()
    files["en/a.md"] = NEW
    assert update(mode="overwrite").counts["translated"] == 1


def test_workers_and_dry_runs_have_the_old_corrections(files, update, run):
    correct_and_reword(files, update, "md")
    files["en/a.md"] = NEW
    command = "qtleap translate -s en -t de --engine false en -o de"
    assert "0 segments" in run(f"{command} --dry-run").out
    run(f"{command} -j 2")
    assert files["de/a.md"].strip() == EXPECTED


@pytest.mark.parametrize("suffix", ["md", "po", "xlf"])
def test_blocks_after_the_engine_see_kept_drafts_as_final(files, run, suffix):
    files["own.py"] = BLOCK
    files["s.toml"] = '[[block]]\nname = "Translate"\n[[block]]\nname = "own:Polish"\n'
    for texts in ["one"], ["one", "two"]:
        Path("seen").unlink(missing_ok=True)
        files[f"en/a.{suffix}"] = source(suffix, *texts)
        run("qtleap translate -s en -t de --scenario s.toml --engine rev en -o de")
    output = files[f"de/a.{suffix}"]
    assert (files["seen"], output.count("eno!"), output.count("!")) == ("two\n", 1, 2)
    assert suffix == "md" or output.count("fuzzy") + output.count("needs-review") == 2
