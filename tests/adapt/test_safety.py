"""What a post-editor must never do, even with weights that reward every edit."""

import random
import re

import pytest

from qtleap_ls import Document, PostEdit, Text, Translator
from qtleap_ls.adapt.decoding.features import COLUMN

SENTENCE = (
    "you can select and save the new file , not open a menu of your files without the driver ."
)
WORDS = [*SENTENCE.split(), "never", "click", "to"]
KEPT = [
    *("/etc/fstab", "https://example.org/a", "%s", "{name}", "%dpx", "`ls -l`", "user_id"),
    *(
        "3",
        "1,500.25",
        "v2.1",
        "Qwertz Asdf 7",
        "PDF",
        "GnuCash Live",
        "LibreOffice Qwertz",
        "(",
        ")",
        "?",
        "\t",
        "&amp;",
    ),
    *("<b>the file</b>", "<br/>", "{n, plural, one {the file} other {# files}}", "folder", "日本"),
]
FIXED = re.compile(r"\d[\d.,]*\d|\d|Qwertz Asdf 7|PDF|GnuCash|LibreOffice Qwertz|日本|[()?.]")
NEGATION = re.compile(r"(?i)\b(?:no|nunca|sin|ning[uú]n\w*|ni|nada)\b")


@pytest.fixture(scope="module")
def eager(post_editor):
    block = PostEdit(post_editor)
    block.model.caution.most = 0
    block.model.weights[COLUMN["edits"]] = 8
    return block


def drafted(apertium, lines, **options):
    translate = Translator("en", "es", apertium, cache=False, **options)
    return translate.document(lines, [{"folder": "carpeta de red"}] * len(lines))


def test_what_is_fixed_stays(apertium, eager):
    draw = random.Random(0)
    lines = [
        " ".join(draw.choice(draw.choice([WORDS, WORDS, KEPT])) for _ in range(draw.randint(0, 25)))
        for _ in range(400)
    ]
    doc = drafted(apertium, lines)
    drafts = doc.texts("target")
    edited = eager.process(doc).texts("target")
    assert sum(new.string != old.string for old, new in zip(drafts, edited, strict=True)) > 300
    for old, new in zip(drafts, edited, strict=True):
        spans = [[(text[s], s.kind, id(s.origin)) for s in text.spans] for text in (old, new)]
        assert spans[0] == spans[1]
        partners = [[s.partner and t.spans.index(s.partner) for s in t.spans] for t in (old, new)]
        assert partners[0] == partners[1]
        assert FIXED.findall(old.string) == FIXED.findall(new.string)
        assert len(NEGATION.findall(old.string)) == len(NEGATION.findall(new.string))
        assert old.string.count("%dpx") == new.string.count("%dpx")
        assert not re.search(r"<b>\s*</b>|⁀|<(span|name|number|end)>", new.string)


def test_a_line_does_not_depend_on_its_batch(apertium, post_editor, memory):
    lines = memory.with_name("new.en").read_text().splitlines()
    block, doc = PostEdit(post_editor), drafted(apertium, lines)
    alone = [block.process(Document([s], "en", "es")).translations[0] for s in doc]
    assert block.process(drafted(apertium, lines)).translations == alone


def test_a_name_keeps_a_word_that_is_otherwise_edited(post_editor):
    drafts = {"Open Carta Lima.": "Abre Carta Lima.", "Open the menu.": "Abre la carta."}
    translate = Translator("en", "es", lambda ls: list(map(drafts.get, ls)), post_edit=post_editor)
    assert translate(drafts) == ["Abra Carta Lima.", "Abra el menú."]


@pytest.mark.parametrize("line", ["", "  ", "...", "/etc/fstab", "Save the file " * 5000])
def test_a_line_with_no_words_or_too_many_is_left(post_editor, line):
    def engine(lines):
        return [line.replace("Save the file", "Salvar la lima") for line in lines]

    plain, edited = (Translator("en", "es", engine, post_edit=m) for m in (None, post_editor))
    assert edited([line]) == plain([line])


def test_an_abbreviation_and_a_compound_stay_whole(eager):
    doc = Document.from_strings(["Save the file, e.g. the table, etc. and the E-Mail."], "en", "es")
    doc.segments[0].target = Text("Salvar la lima, p.ej. la mesa, etc. y el Correo-Web.")
    [edited] = eager.process(doc).translations
    assert "lima" not in edited
    assert re.search(r"p\.ej\. .*etc\. .*Correo-Web", edited)


def test_a_persons_translation_is_left(apertium, eager):
    doc = drafted(apertium, ["Save the file."])
    doc.segments[0].state = "final"
    assert eager.process(doc).translations == ["Salvar la lima."]
