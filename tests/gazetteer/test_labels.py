"""The default scoring: what is a label, how it is worded, and what the engine is left with."""

import unicodedata
from concurrent.futures import ThreadPoolExecutor

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtleap_ls import ConfigError, Document, Gazetteer, HideIT, Pipeline, Span, Translator
from qtleap_ls.formats.catalogs.gaz import write_gaz

SPANISH = {
    "File": "Archivo",
    "FILE": "FICHERO",
    "Save": "Guardar",
    "Save As": "Guardar como",
    "Open": "Abrir",
    "Open File": "Abrir archivo",
    "Edit": "Editar",
    "Tools": "Herramientas",
    "Options": "Opciones",
    "Print": "Imprimir",
    "Print Preview": "Vista previa",
    "Borders": "Bordes",
    "Start": "Inicio",
    "Start at": "Empezar en",
    "Play": "Reproducir",
    "Access": "Acceso",
    "Windows": "Ventanas",
    "Shift": "Desplazamiento",
    "Delete": "Eliminar",
    "Tables": "Tablas",
    "Administrator": "Administrador",
    "OK": "Aceptar",
    "ID": "Identificador",
    "General": "General",
    "Export as IPv4": "Exportar como IPv4",
    "3D Objects": "Objetos 3D",
    "Café Mode": "Modo café",
    "Find & Replace": "Buscar y reemplazar",
    "Saves the current file.": "Guarda el archivo actual.",
}


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    rows = [(f"ui_{n}", *pair) for n, pair in enumerate(SPANISH.items())]
    return write_gaz(tmp_path_factory.mktemp("gaz") / "ui", "en", "es", rows)[0]


@pytest.fixture(scope="module")
def blocks(spanish):
    return Pipeline([HideIT(), Gazetteer(spanish)])


def marked(block, string, source="en", target="es"):
    """The string with the wording of each label and product in brackets."""
    [text] = block.process(Document.from_strings([string], source, target)).texts()
    for span in reversed(text.spans):
        if span.kind in ("label", "product"):
            string = f"{string[: span.start]}[{text.wording(span)}]{string[span.end :]}"
    return string


def catalog(path, *messages, language="de"):
    file = polib.POFile()
    file.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    file.extend(polib.POEntry(msgctxt=c, msgid=text, msgstr=gloss) for c, text, gloss in messages)
    file.save(str(path))
    return path


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("Click Save.", "Click [Guardar]."),
        ("Click OK and wait.", "Click [Aceptar] and wait."),
        ("Then click on Save As...", "Then click on [Guardar como]..."),
        ("Use the Print button.", "Use the [Imprimir] button."),
        ("The Print Preview dialog opens.", "The [Vista previa] dialog opens."),
        ("Open File menu.", "Open [Archivo] menu."),
        ("Look in the Edit Menu now.", "Look in the [Editar] Menu now."),
        ("Click Start at the bottom.", "Click [Inicio] at the bottom."),
        ("Fill in the Start at box.", "Fill in the [Empezar en] box."),
        ("Open the Find & Replace dialog.", "Open the [Buscar y reemplazar] dialog."),
        ("Use the 3D Objects bar.", "Use the [Objetos 3D] bar."),
        ("“Save” keeps your work.", "“[Guardar]” keeps your work."),
        ("Now click 'save' to finish.", "Now click '[Guardar]' to finish."),
        ("<b>Save</b> keeps your work.", "<b>[Guardar]</b> keeps your work."),
        ("**Print** is on the left.", "**[Imprimir]** is on the left."),
        ("Print Preview - shows the page.", "[Vista previa] - shows the page."),
        ("Choose Export as IPv4 now.", "Choose [Exportar como IPv4] now."),
        ("Open the Windows menu.", "Open the [Ventanas] menu."),
        ("Saves the current file.", "[Guarda el archivo actual.]"),
        ("Saves  the current\xa0file.", "[Guarda el archivo actual.]"),
        ("  Print Preview:", "  [Vista previa]:"),
    ],
)
def test_labels_are_found(blocks, string, expected):
    assert marked(blocks, string) == expected


@pytest.mark.parametrize(
    "string",
    [
        "Access your drive first.",
        "It is done. Save your work and print it.",
        "Note: Print the file first.",
        "Inserting and Editing Tables",
        "How to Print in Colour",
        "Get it from Amazon Play today.",
        "Open the Print Shop Deluxe first.",
        "You need an Administrator account.",
        "Give the process ID to him.",
        'Tick "Open in a new window" there.',
        "The file's name is Save-2 or /tmp/Open.",
        "Saves the\ncurrent file.",
        "It is <em>open</em> now.",
        "if size > file then stop",
        "Read the Terms of Access and the Tools of Power.",
    ],
)
def test_ordinary_words_are_left_to_the_engine(blocks, string):
    assert marked(blocks, string) == string


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("Get it on Google Play.", "Get it on [Google Play]."),
        (
            "Restart Windows and open Microsoft Access.",
            "Restart [Windows] and open Microsoft [Access].",
        ),
        ("See the Knowledge Base or the Word Count.", "See the Knowledge Base or the Word Count."),
        ("Hold down Shift, then press Delete.", "Hold down [Mayús], then press [Supr]."),
        ("Press the Delete button.", "Press the [Eliminar] button."),
    ],
)
def test_programs_and_keys_are_not_labels(blocks, string, expected):
    assert marked(blocks, string) == expected


@pytest.mark.parametrize("delimiter", [">", "->", "→", "▸", "»"])
@pytest.mark.parametrize("spacing", ["{}", " {} ", "{} ", "\xa0{} "])
def test_a_chain_is_one_span_with_its_delimiters(blocks, delimiter, spacing):
    join = spacing.format(delimiter).join
    path, localized = (
        join(["File", "Tools", "Save As"]),
        join(["Archivo", "Herramientas", "Guardar como"]),
    )
    assert marked(blocks, f"Choose {path} now.") == f"Choose [{localized}] now."


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("Choose Tools - Options - General.", "Choose [Herramientas - Opciones - General]."),
        ("File > Open shows them.", "[Archivo > Abrir] shows them."),
        ("Open File > Print first.", "Open [Archivo > Imprimir] first."),
        ("go to tools > options first", "go to [Herramientas > Opciones] first"),
        ("Use File > print preview now.", "Use [Archivo > Vista previa] now."),
        ("Use File > My Stuff > Open.", "Use [Archivo > My Stuff > Abrir]."),
        ("Use Edit > Frobnicate now.", "Use [Editar] > Frobnicate now."),
        ("Use Start > My Games > Card Games.", "Use [Inicio] > My Games > Card Games."),
        ("Use File > Open or Edit > Delete.", "Use [Archivo > Abrir] or [Editar > Eliminar]."),
        ("Use “File” > “Open” now.", "Use “[Archivo” > “Abrir]” now."),
        ("Use <b>File</b> > <b>open</b>.", "Use <b>[Archivo]</b> > <b>[Abrir]</b>."),
        ("Use <b>File</b> &gt; <b>open</b>.", "Use <b>[Archivo]</b> &gt; <b>[Abrir]</b>."),
        ("Use File &gt; Open now.", "Use [Archivo] &gt; [Abrir] now."),
        ("Use File > Open > Last One.", "Use [Archivo > Abrir] > Last One."),
        ("Tables - Print all of them.", "[Tablas] - Print all of them."),
        ("Click «Save» or «Open».", "Click «[Guardar]» or «[Abrir]»."),
    ],
)
def test_chains(blocks, string, expected):
    assert marked(blocks, string) == expected


def test_decomposed_accents_match(blocks):
    assert marked(blocks, unicodedata.normalize("NFD", "Pick Café Mode.")) == "Pick [Modo café]."
    chain = unicodedata.normalize("NFD", "Pick Café Mode > Café Mode > Open.")
    assert marked(blocks, chain) == "Pick [Modo café > Modo café > Abrir]."


def test_quotes_change_only_around_a_label_that_was_localised(blocks):
    assert marked(blocks, 'Click "Save" or "Other".') == 'Click [«Guardar»] or "Other".'
    assert marked(blocks, 'Try X ("Save") now.') == 'Try X ("[Guardar]") now.'
    assert marked(blocks, 'Click "General".') == 'Click "[General]".'


def test_the_engine_reads_the_noun_before_the_label(spanish, apertium):
    translate = Translator("en", "es", apertium, gazetteers=spanish)
    button, tab = translate(["Use the Print button.", "The Borders tab is empty."])
    assert button.endswith(" el botón Imprimir.")
    assert tab.startswith("La pestaña Bordes ")


def test_a_product_is_hidden_only_from_an_engine_that_translates_it(spanish, apertium):
    asked = []
    echo = Translator("en", "es", lambda lines: asked.extend(lines) or lines, gazetteers=spanish)
    assert echo(["I use Windows here."]) == asked == ["I use Windows here."]
    [line] = Translator("en", "es", apertium, gazetteers=spanish)(["I use Windows here."])
    assert " Windows " in line


def test_german_nouns_are_not_labels(tmp_path):
    messages = [
        ("File", "Datei"),
        ("Folder", "Ordner"),
        ("Save", "Speichern"),
        ("Print", "Drucken"),
    ]
    block = Gazetteer(catalog(tmp_path / "de.po", *((None, *pair) for pair in messages)))
    for ordinary in (
        "Die Datei liegt im Ordner, den Sie zum Speichern nutzen.",
        "Klicken Sie auf die Datei.",
        "Nach dem Drucken können Sie Ordner löschen.",
    ):
        assert marked(block, ordinary, "de", "en") == ordinary
    assert marked(block, "Klicken Sie auf Speichern.", "de", "en") == "Klicken Sie auf [Save]."
    assert marked(block, "Im Menü Datei steht es.", "de", "en") == "Im Menü [File] steht es."
    assert marked(block, "Wählen Sie Datei > Drucken.", "de", "en") == "Wählen Sie [File > Print]."
    assert marked(block, "Dort steht »Ordner«.", "de", "en") == "Dort steht »[Folder]«."


def test_spanish_names_are_read_whole(tmp_path):
    messages = [("Control", "Control"), ("Settings", "Ajustes"), ("offsets", "Ajustes de red")]
    block = Gazetteer(catalog(tmp_path / "es.po", *((None, *m) for m in messages), language="es"))
    assert marked(block, "Abra Ajustes de la barra.", "es", "en") == "Abra [Settings] de la barra."
    ordinary = "Vaya a Ajustes de red o al Panel de Control."
    assert marked(block, ordinary, "es", "en") == ordinary


def test_a_script_without_capitals_has_labels_in_brackets(tmp_path):
    block = Gazetteer(catalog(tmp_path / "ja.po", (None, "_Save", "保存(_S)"), language="ja"))
    assert (
        marked(block, "保存するには「保存」を押します。", "ja", "en")
        == "保存するには「[Save]」を押します。"
    )


def test_the_commonest_translation_wins_and_the_others_keep_their_share(tmp_path):
    messages = [("a", "View", "Zeigen"), ("b", "View", "Ansicht"), ("c", "View", "Ansicht")]
    doc = Document.from_strings(["Pick View."], "en", "de")
    [span] = Gazetteer(catalog(tmp_path / "de.po", *messages)).process(doc).texts()[0].spans
    assert span.translations == pytest.approx({"Ansicht": 2 / 3, "Zeigen": 1 / 3})


def test_context_and_neighbours_choose_the_translation(tmp_path):
    messages = [
        ("state|1", "Open", "Offen"),
        ("state|2", "Open", "Offen"),
        ("picker|button", "Open", "Öffnen"),
        ("a|1", "Record", "Datensatz"),
        ("a|2", "Record", "Datensatz"),
        ("changes|3", "Record", "Aufzeichnen"),
        ("changes|4", "Changes", "Änderungen"),
    ]
    block = Gazetteer(catalog(tmp_path / "de.po", *messages))
    assert marked(block, "It says Open.", target="de") == "It says [Offen]."
    assert marked(block, "Use the Open button.", target="de") == "Use the [Öffnen] button."
    assert marked(block, "Pick Record.", target="de") == "Pick [Datensatz]."
    assert (
        marked(block, "Pick Changes > Record.", target="de") == "Pick [Änderungen > Aufzeichnen]."
    )


def test_an_earlier_path_has_priority_whatever_the_counts(tmp_path):
    ours = catalog(tmp_path / "ours.po", (None, "Save", "Sichern"))
    theirs = catalog(tmp_path / "theirs.po", *((c, "Save", "Speichern") for c in "abc"))
    assert marked(Gazetteer([ours, theirs]), "Pick Save.", target="de") == "Pick [Sichern]."
    assert marked(Gazetteer([theirs, ours]), "Pick Save.", target="de") == "Pick [Speichern]."


def worded(paths, string, key, scoring="default"):
    doc = Document.from_strings([string], "en", "de")
    doc.segments[0].key = key
    [text] = Gazetteer(paths, scoring).process(doc).texts()
    return [text.wording(span) for span in text.spans]


MENUS = [(f"menu|{n}", "_Open", "Ö_ffnen") for n in range(9)]
TICKET = ("ticket state", "Open", "Offen")


@pytest.mark.parametrize(
    ("string", "key", "expected"),
    [
        ("Open", "ticket state", ["Offen"]),
        ("Open:", "ticket state", ["Offen"]),
        ("Use the Open button or Open.", "ticket state", ["Offen", "Offen"]),
        ("Open", "two\nlines", ["AUF"]),
        ("Open", "menu|3", ["Öffnen"]),
        ("Open", "Ticket State", ["Öffnen"]),
        ("Open", "ticket", ["Öffnen"]),
        ("Open", "two", ["Öffnen"]),
        ("Open", "", ["Öffnen"]),
    ],
)
def test_an_equal_key_wins_the_vote(tmp_path, string, key, expected):
    others = ("two\nlines", "OPEN", "AUF"), (None, "Open", "Aufmachen")
    assert worded(catalog(tmp_path / "de.po", *MENUS, TICKET, *others), string, key) == expected


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ([MENUS, [TICKET]], "Offen"),
        ([[(None, "Open", "Auf")], [TICKET]], "Auf"),
        ([MENUS, [(None, "Open", "Auf")], [TICKET]], "Auf"),
        ([[TICKET], [(None, "Open", "Auf")]], "Offen"),
        ([[(None, "open", "auf")], [*MENUS, TICKET]], "Offen"),
        ([[("ticket state", "Open", "Neu")], [TICKET]], "Neu"),
    ],
)
def test_an_equal_key_yields_only_to_an_earlier_path_without_a_key(tmp_path, paths, expected):
    files = [catalog(tmp_path / f"{n}.po", *messages) for n, messages in enumerate(paths)]
    assert worded(files, "Open", "ticket state") == [expected]


def test_the_papers_scoring_ignores_keys(tmp_path):
    path = catalog(tmp_path / "de.po", *MENUS, TICKET)
    assert worded(path, "Now pick Open.", "ticket state", "paper") == ["Öffnen"]


def test_a_capital_of_any_european_alphabet_starts_a_label(tmp_path):
    block = Gazetteer(catalog(tmp_path / "vi.po", (None, "Hide", "Ẩn"), language="vi"))
    assert marked(block, "Hãy chọn Ẩn ngay.", "vi", "en") == "Hãy chọn [Hide] ngay."


def test_a_term_yields_only_to_a_longer_label(spanish):
    translate = Translator("en", "es", lambda lines: lines, gazetteers=spanish)
    lines, terms = ["Click Print Preview.", "Click Print."], [{"print": "estampar"}] * 2
    assert translate(lines, terms) == ["Click Vista previa.", "Click estampar."]


def test_a_required_term_beside_a_label_is_kept(spanish):
    translate = Translator("en", "es", lambda lines: lines, gazetteers=spanish)
    assert translate(["See the Borders tab."], [{"tab": "ficha"}]) == ["See the Bordes ficha."]


def test_an_earlier_span_that_the_label_would_change_wins(spanish):
    doc = Document.from_strings(["Click Print Preview."], "en", "es")
    doc.texts()[0].add_spans([Span(12, 19, "keep")])
    assert [span.kind for span in Gazetteer(spanish).process(doc).texts()[0].spans] == ["keep"]


PIECES = [*SPANISH, "the ", " tab", " key", "click ", *" >-»«\"'.:\n\x01é{}", "<b>", "</b>", " - "]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_spans_never_overlap_or_reach_outside(blocks, string):
    [text] = blocks.process(Document.from_strings([string], "en", "es")).texts()
    offsets = [0, *(n for span in text.spans for n in (span.start, span.end)), len(string)]
    assert offsets == sorted(offsets)
    assert all(text.wording(span) and span.end + span.noun <= len(string) for span in text.spans)


def test_threads_may_share_a_block(spanish):
    block = Gazetteer(spanish)
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(lambda _: marked(block, "Click Save As."), range(40)))
    assert results == {"Click [Guardar como]."}


def test_wrong_options_are_refused(spanish):
    with pytest.raises(ConfigError, match="default, paper"):
        Gazetteer(scoring="best")
    with pytest.raises(ConfigError, match="target language"):
        Gazetteer(spanish).process(Document.from_strings(["Save"], "en"))


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("Use «Print» in File » Save As", ["Imprimir", "Archivo » Guardar como"]),
        ("Now try « Print » Save As.", ["Imprimir", "Guardar como"]),
        ("Use »Print« »Save«", ["Imprimir", "Guardar"]),
    ],
)
def test_a_guillemet_is_a_quote_or_a_delimiter(spanish, string, expected):
    [text] = Gazetteer(spanish).process(Document.from_strings([string], "en", "es")).texts()
    assert [text.wording(span) for span in text.spans] == expected
