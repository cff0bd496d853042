"""Reading gazetteers in each form, and the cache of compiled ones."""

import gzip
import shutil
import unicodedata

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from pygtrie import Trie

from qtleap_ls import ConfigError, InputError
from qtleap_ls.cli.commands.gazetteer import command
from qtleap_ls.core.orthography.words import folded_words
from qtleap_ls.formats.catalogs.gaz import write_gaz
from qtleap_ls.gazetteer.lexicon import Lexicon, pack
from qtleap_ls.gazetteer.sources import Message

MESSAGES = """
msgid "_File"
msgstr "_Datei"

msgid "Save ~As..."
msgstr "Speichern ~unter …"

msgid "Name:"
msgstr "Name (_N):"

msgid "~Conditional"
msgstr "Bedingte~ Formatierung"

msgid "Page"
msgid_plural "Pages"
msgstr[0] "Seite"
msgstr[1] "Seiten"

#, fuzzy
msgid "Quit"
msgstr "Quitte"

msgid "Help"
msgstr ""

#~ msgid "Old"
#~ msgstr "Alt"
"""
SAVE = '\nmsgid "Save"\nmsgstr "{}"\n'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("QTLEAP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "gazetteers"


def po(path, body=MESSAGES, language="de"):
    path.parent.mkdir(parents=True, exist_ok=True)
    header = f'"Language: {language}\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n'
    path.write_text(f'msgid ""\nmsgstr ""\n{header}{body}', encoding="utf-8")
    return path


def best(path, phrase, source="en", target="de"):
    return next(iter(Lexicon.load(path, source, target).translations(phrase)), None)


@pytest.mark.parametrize("form", ["po", "mo", "gaz", "gaz.gz"])
def test_entries_are_as_the_interface_shows_them(tmp_path, run, need, form):
    path = po(tmp_path / "app.po")
    if form == "mo":
        need(shutil.which("msgfmt"), "gettext")
        run("msgfmt app.po -o app.mo")
        path = tmp_path / "app.mo"
    elif form != "po":
        run("qtleap gazetteer build -s en -t de app.po -o app" + " --gzip" * (form != "gaz"))
        path = tmp_path / f"app.en-de.de.{form}"
    expected = {
        "File": "Datei",
        "save as": "Speichern unter",
        "Name": "Name",
        "Conditional": "Bedingte Formatierung",
        "Page": "Seite",
    } | dict.fromkeys(["Quit", "Help", "Old", "Save"])
    assert {phrase: best(path, phrase) for phrase in expected} == expected
    assert best(path, "Speichern unter", "DE", "en-GB") == "Save As"


def test_building_keeps_the_priority_of_paths(tmp_path, run):
    po(tmp_path / "a" / "de.po", SAVE.format("Sichern"))
    po(tmp_path / "b" / "de.po", SAVE.format("Speichern") + MESSAGES)
    assert "wrote 6 entries" in run("qtleap gazetteer build -s en -t de a b -o all").err
    lexicon = Lexicon.load(tmp_path / "all.en-de.en.gaz", "en", "de")
    assert lexicon.translations("Save") == {"Sichern": 1}


def test_matches_come_shortest_first(tmp_path):
    phrases = ["a", "a b", "a b c", "a b c d e", "a b c d e f g", "a x"]
    path, _ = write_gaz(tmp_path / "g", "en", "de", [(p, p, p) for p in phrases])
    assert [end for end, _ in Lexicon.load(path, "en", "de").matches("z A b C d e f", 2)] == [
        3,
        5,
        7,
        11,
    ]


WORDS = st.sampled_from(["a", "A", "ab", "b", "é", "e\u0301", "!", "-", "\1", "文", "\U0010ffff"])
PHRASES = st.lists(st.tuples(WORDS, st.sampled_from(["", " ", "  "])).map("".join), max_size=5)


@given(st.lists(PHRASES.map("".join), max_size=30), PHRASES.map("".join))
def test_the_sorted_lists_find_what_a_trie_finds(phrases, text):
    lexicon = Lexicon(pack([[Message("id", phrase, "said") for phrase in phrases]]))
    trie = Trie.fromkeys(filter(None, map(folded_words, phrases)))
    words = folded_words(text)
    found = [folded_words(text[:end]) for end, _ in lexicon.matches(text)]
    assert found == [step.key for step in trie.prefixes(words)]
    assert bool(lexicon.lookup(text)) == (words in trie)
    assert all(lexicon.may_have(phrase) for phrase in phrases if phrase)


@pytest.mark.parametrize(("source", "target"), [("en", "fr"), ("de", "fr")])
def test_a_catalog_that_cannot_serve_the_pair_is_refused(tmp_path, source, target):
    with pytest.raises(InputError, match=rf"app\.po: this is for de, .* {source} to {target}"):
        Lexicon.load(po(tmp_path / "app.po"), source, target)


def test_a_folder_gives_the_closest_variety(tmp_path):
    for language, word in [
        ("pt", "Guardar"),
        ("pt_BR", "Salvar"),
        ("de", "Speichern"),
        ("en", "Save"),
    ]:
        po(tmp_path / "po" / f"{language}.po", SAVE.format(word), language)
    folder = tmp_path / "po"
    assert best(folder, "Save", target="pt-br") == "Salvar"
    assert best(folder, "Save", target="pt_PT") == "Guardar"
    assert best(folder, "Save", target="de_CH") == "Speichern"
    assert best(folder, "Speichern", "de_CH", "en") == "Save"


def test_a_catalog_without_a_language_gets_it_from_its_path(tmp_path):
    po(tmp_path / "locale/de/LC_MESSAGES/app.po", SAVE.format("Speichern"), "")
    po(tmp_path / "locale/fr/LC_MESSAGES/app.po", SAVE.format("Enregistrer"), "")
    assert Lexicon.load(tmp_path / "locale", "en", "fr").translations("Save") == {"Enregistrer": 1}
    assert best(po(tmp_path / "ui.po", SAVE.format("Sichern"), ""), "Save") == "Sichern"


def test_lists_as_people_save_them(tmp_path):
    english = "\ufeff# labels\r\n\r\nk_2\tOpen \r\nk_1\tQuit\t\r\n"
    german = unicodedata.normalize("NFD", "k_1\tBeenden\nk_2\tÖffnen")
    (tmp_path / "Toy.EN.GAZ").write_bytes(english.encode())
    (tmp_path / "toy.de.gaz.gz").write_bytes(gzip.compress(german.encode()))
    assert best(tmp_path / "Toy.EN.GAZ", "Open") == "Öffnen"


@pytest.mark.parametrize(
    ("english", "german", "message"),
    [
        ("a\tOne\nb Two\n", "a\tEins\n", r"en\.gaz, line 2: write an identifier, one tab"),
        ("a\tOne\nb\tTwo\n", "a\tEins\n", r"en\.gaz, line 2: b is missing from the other"),
        ("a\tOne\n", "a\tEins\na\tZwei\n", r"de\.gaz, line 2: a is also on line 1"),
        ("a\tOne\n", None, r"en\.gaz: its partner is missing"),
    ],
)
def test_faults_in_lists_are_named(tmp_path, english, german, message):
    (tmp_path / "toy.en.gaz").write_text(english)
    if german:
        (tmp_path / "toy.de.gaz").write_text(german)
    with pytest.raises(InputError, match=message):
        Lexicon.load(tmp_path / "toy.en.gaz", "en", "de")


def test_other_paths_are_refused(tmp_path):
    (tmp_path / "terms.csv").write_text("a,b\n")
    for name, message in [(".", "holds no"), ("terms.csv", "as a glossary"), ("x.po", "no such")]:
        with pytest.raises(InputError, match=message):
            Lexicon.load(tmp_path / name, "en", "de")


def test_an_empty_catalog_is_refused(tmp_path):
    (tmp_path / "de.po").touch()
    with pytest.raises(InputError, match="is empty"):
        Lexicon.load(tmp_path, "en", "de")


def test_the_cache_follows_the_contents_and_survives_damage(tmp_path, cache):
    path = po(tmp_path / "de.po", SAVE.format("Sichern"))
    assert best(path, "Save") == "Sichern"
    [stored] = cache.iterdir()
    before = stored.stat().st_ino
    assert best(path, "Save") == "Sichern"
    assert stored.stat().st_ino == before
    stored.write_bytes(stored.read_bytes()[:-9])
    assert best(path, "Save") == "Sichern"
    stored.write_bytes(stored.read_bytes().replace(b"\xa7Sichern", bytes(8)))
    assert best(path, "Save") == "Sichern"
    assert best(po(path, SAVE.format("Ablegen")), "Save") == "Ablegen"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch):
    path = po(tmp_path / "de.po")
    monkeypatch.setenv("QTLEAP_CACHE", str(path))
    assert best(path, "File") == "Datei"


def test_two_processes_may_build_at_once(tmp_path, run, cache):
    po(tmp_path / "de.po")
    explain = "qtleap gazetteer explain -s en -t de -g de.po 'Click File'"
    assert (
        run(f"{explain} > one & {explain} > two; wait $! && cat one two").out.count("Click Datei")
        == 2
    )
    assert len(list(cache.iterdir())) == 1


def test_a_caret_marks_a_key_only_in_a_label(tmp_path):
    pairs = {"Find ^Again": "^Weitersuchen", "Press ^C": "^C drücken"}
    messages = "".join(f'msgid "{text}"\nmsgstr "{said}"\n\n' for text, said in pairs.items())
    (tmp_path / "de.po").write_text(messages)
    lexicon = Lexicon.load(tmp_path / "de.po", "en", "de")
    assert lexicon.translations("Find Again") == {"Weitersuchen": 1}
    assert lexicon.translations("Press ^C") == {"^C drücken": 1}


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("fr/app.po", ""),
        ("app_fr.po", ""),
        ("app.po", "French"),
        ("app.po", '\\n"\n"X-Poedit-Language: French'),
        ("app.po", 'de\\n"\n"X-Source-Language: fr'),
        (".venv/app.po", "de"),
    ],
)
def test_a_folders_other_catalogs_have_no_vote(tmp_path, name, header):
    po(tmp_path / "po" / name, SAVE.format("Enregistrer"), header)
    po(tmp_path / "po/de/app.po", SAVE.format("Speichern"), "")
    assert Lexicon.load(tmp_path / "po", "en", "de").translations("Save") == {"Speichern": 1}


def test_a_shortcut_is_no_part_of_a_label(tmp_path):
    body = '\nmsgid "&Open...\\tCtrl+O"\nmsgstr "Ö&ffnen...\\tStrg+O"\n'
    assert best(po(tmp_path / "app.po", body), "Open") == "Öffnen"


def test_a_compressed_catalog_is_read(tmp_path):
    (tmp_path / "de.po.gz").write_bytes(gzip.compress(SAVE.format("Speichern").encode()))
    assert Lexicon.load(tmp_path / "de.po.gz", "en", "de").translations("Save") == {"Speichern": 1}


def test_nothing_is_built_from_an_untranslated_catalog(tmp_path):
    path = po(tmp_path / "app.po", SAVE.format(""))
    arguments = ["build", "-s", "en", "-t", "de", str(path), "-o", str(tmp_path / "app")]
    assert CliRunner().invoke(command, arguments).exit_code
    assert not list(tmp_path.glob("*.gaz"))


def test_lists_need_a_name(tmp_path):
    with pytest.raises(ConfigError, match="like out/editor"):
        write_gaz(f"{tmp_path}/", "en", "de", [("a", "Save", "Speichern")])
