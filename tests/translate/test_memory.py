"""What a memory gives a segment, what it must not, and what it offers an engine."""

import json
import random
from xml.sax.saxutils import escape

import polib
import pytest

from qtleap_ls import (
    Capabilities,
    Document,
    Engine,
    Hypothesis,
    InputError,
    Memory,
    Segment,
    Text,
    Translator,
)
from qtleap_ls.translate.memory import block

ENGINE = "--engine 'tr a-z A-Z'"
POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("QTLEAP_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def tmx(tmp_path):
    """Write units of a source, a target and perhaps a key."""

    def write(*units, language="de", name="memory.tmx", escape=escape):
        body = "\n".join(
            f'<tu tuid="{"".join(key)}"><tuv xml:lang="en"><seg>{escape(source)}</seg></tuv>'
            f'<tuv xml:lang="{language}"><seg>{escape(target)}</seg></tuv></tu>'
            for source, target, *key in units
        )
        (tmp_path / name).write_text(f'<tmx version="1.4"><header/><body>{body}</body></tmx>')
        return tmp_path / name

    return write


def look_up(paths, string, language="de", **fields):
    [segment] = Memory(paths).process(Document([Segment(Text(string), **fields)], "en", language))
    return segment.target and (segment.target.string, segment.state)


class Learner(Engine):
    def __init__(self, takes_examples=True):
        self.capabilities, self.requests = Capabilities(takes_examples=takes_examples), []

    def translate(self, requests, languages):
        self.requests += requests
        return [[Hypothesis(request.line.upper())] for request in requests]


def test_only_what_the_memory_lacks_goes_to_the_engine(tmx):
    path, engine = tmx(("Edit /etc/hosts", "/etc/hosts bearbeiten")), Learner()
    doc = Translator("en", "de", engine, memory=path).document([" Edit /etc/hosts ", "", "Quit"])
    assert doc.translations == [" /etc/hosts bearbeiten ", "", "QUIT"]
    assert [request.line for request in engine.requests] == ["Quit"]
    first = doc.segments[0]
    [note], [span] = first.problems, first.target.spans
    assert (first.state, note.code, note.severity) == ("final", "memory", "note")
    assert note.what == f"from {path}, line 1"
    assert first.target[span] == "/etc/hosts" and span.origin is first.source.spans[0]


def test_the_same_key_comes_first_and_then_the_earlier_path_and_then_the_commoner(tmx):
    first = tmx(("Open", "Offen", "a"), ("Open", "Auf", "b"), ("Open", "Offen", "c"), name="1.tmx")
    second = tmx(("Open", "Öffnen", "verb"), name="2.tmx")
    assert look_up([first, second], "Open", key="verb") == ("Öffnen", "final")
    assert look_up([first, second], "Open", key="b") == ("Auf", "final")
    assert look_up([first, second], "Open") == ("Offen", "draft")
    assert look_up([second, tmx(("Open", "Ohne Schlüssel"))], "Open") == ("Öffnen", "final")
    assert look_up([second, first], "Open") == ("Öffnen", "final")
    assert look_up([second, first], "Open", key="other") == ("Öffnen", "draft")


def test_a_key_is_found_among_many_entries_with_one_source(tmx):
    path = tmx(*[("OK", f"Gut {'!' * n}", f"key{n}") for n in range(1, 200)])
    for n in 1, 100, 199:
        assert look_up(path, "OK", key=f"key{n}") == (f"Gut {'!' * n}", "final")


@pytest.mark.parametrize(
    ("language", "source", "target", "new", "expected"),
    [
        (
            "de",
            "Copy 5 files to /tmp/a",
            "5 Dateien nach /tmp/a",
            "Copy 70 files to /srv/b",
            "70 Dateien nach /srv/b",
        ),
        (
            "de",
            "Move /a/b to /c/d",
            "Nach /c/d von /a/b",
            "Move /c/d to /a/b",
            "Nach /a/b von /c/d",
        ),
        ("de", "Page 3 of 12", "Von 12 Seite 3", "Page 12 of 3", "Von 3 Seite 12"),
        ("de", "Step 1:", "Schritt 1:", "Step 2:", "Schritt 2:"),
        ("de", "Needs 1.5 GB", "Braucht 1,5 GB", "Needs 2.25 GB", "Braucht 2,25 GB"),
        (
            "fr",
            "Up to 2,000 rows",
            "Au plus 2\u202f000 lignes",
            "Up to 15,500 rows",
            "Au plus 15\u202f500 lignes",
        ),
        (
            "de",
            "Get version 1.2.3 now",
            "Hol Version 1.2.3",
            "Get version 2.0.1 now",
            "Hol Version 2.0.1",
        ),
        ("pl", "Delete 5 files", "Usuń 5 plików", "Delete 12 files", "Usuń 12 plików"),
        ("ja", "Found 1 match", "1件の一致", "Found 22 match", "22件の一致"),
        ("de", "Hello, %s!", "Hallo, %s!", "Hello, {name}!", "Hallo, {name}!"),
        ("de", "{a} has {b}", "{b} ist bei {a}", "{x} has {y}", "{y} ist bei {x}"),
        (
            "de",
            "Click <b>Save</b> now",
            "Nun <b>Sichern</b>",
            "Click **Save** now",
            "Nun **Sichern**",
        ),
        (
            "de",
            "See [this](http://a.example) or [that](http://b.example)",
            "Siehe [jenes](http://b.example) oder [dies](http://a.example)",
            'See <a href="c">this</a> or <i>that</i>',
            'Siehe <i>jenes</i> oder <a href="c">dies</a>',
        ),
        # The plural, the separators or an ending would have to change.
        ("de", "5 selected", "5 sind markiert", "1 selected", None),
        ("pl", "Delete 5 files", "Usuń 5 plików", "Delete 22 files", None),
        ("tlh", "Delete 5 files", "5 teywI' yIQaw'", "Delete 6 files", None),
        ("de", "Up to 500 rows", "Bis 500 Zeilen", "Up to 1,500 rows", None),
        ("de", "Up to 1,000 m", "Bis 1.000 m", "Up to 2,5 m", None),
        ("pl", "Has 5 bits", "Ma 5 bitów", f"Has {'5' * 40} bits", None),
        ("tr", "Starts at 5", "5'te başlar", "Starts at 6", None),
        ("fi", "Open /a/b", "Avaa /a/b:n", "Open /c/d", None),
        # The translation does not show where a value belongs.
        ("de", "Try 2 times", "Zweimal versuchen", "Try 3 times", None),
        ("de", "Go 5 miles", "5 Meilen (8 km) gehen", "Go 6 miles", None),
        ("de", "At 3:00 PM", "Um 15:00 Uhr", "At 4:00 PM", None),
        ("ar", "Page 5", "صفحة ٥", "Page 6", None),
        ("de", "Page 3 of 3", "Von 3 Seite 3", "Page 3 of 4", None),
        ("de", "Move %s to %s", "Nach %s von %s", "Move %s to %d", None),
        (
            "de",
            "See http://a.example/en",
            "Siehe http://a.example/de",
            "See http://b.example",
            None,
        ),
        ("de", "Open /a/b", "/a/b öffnen, ja /a/b", "Open /c/d", None),
        # It is another text.
        ("de", "Open /a/b", "Ordner /a/b öffnen", "Open http://a.example", None),
        ("de", "Play the MP3", "Spiel die MP3", "Play the MP4", None),
        ("de", "Delete the file", "Datei löschen", "Delete the files", None),
        ("de", "Delete the file", "Datei löschen", "Delete the file?", None),
        ("de", "Name Size", "Name Größe", "Name\tSize", None),
        (
            "de",
            "{n, plural, =0 {No} other {All}}",
            "{n, plural, =0 {Kein} other {Alle}}",
            "{n, plural, =2 {No} other {All}}",
            None,
        ),
    ],
)
def test_new_values_are_put_in_only_where_that_is_sure(
    tmx, language, source, target, new, expected
):
    path = tmx((source, target), language=language)
    assert look_up(path, new, language) == (expected and (expected, "draft"))
    assert look_up(path, source, language) == (target, "final")


def test_arguments_that_would_change_places_are_numbered_or_else_not_used(tmx):
    path = tmx(("{a} has {b}", "{b} ist bei {a}"))
    assert look_up(path, "%s has %d", dialect="c") == ("%2$d ist bei %1$s", "draft")
    assert look_up(path, "%s has %d", dialect="python") is None


@pytest.mark.parametrize(
    ("source", "target", "new", "expected"),
    [
        ("Save it. Quit.", "Sichern. Ende.", "Save\u00a0it.  Quit. ", "Sichern. Ende. "),
        ("Save the\n  file", "Die Datei\n  sichern", "Save the file", "Die Datei sichern"),
        ("Save the file", "Die Datei\nsichern", "Save the file", "Die Datei sichern"),
        ("Save the\nfile", "Die Datei\nsichern", "Save the\nfile", "Die Datei\nsichern"),
        ("Save the\nfile", "Die Datei\nsichern", "Save\nthe file", "Die Datei sichern"),
        ("Save it. Quit.", "Sichern. Ende.", "Save it.\nQuit.", None),
        ("A caf\u00e9", "Ein Lokal", "A cafe\u0301", "Ein Lokal"),
    ],
)
def test_spacing_may_differ_and_a_line_stays_one_line(tmx, source, target, new, expected):
    assert look_up(tmx((source, target)), new) == (expected and (expected, "final"))


def test_random_values_land_where_the_translation_has_their_like(tmx):
    chance = random.Random(1)

    def values():
        numbers, names = chance.sample(range(2, 30), 2), chance.sample("abcd", 2)
        return [*numbers, *(f"/usr/{name}" for name in names)]

    source = "Copy {0} of {1} files from {2} to {3} now"
    for _ in range(40):
        target = " und ".join(chance.sample(["{0}", "{1}", "{2}", "{3}"], 4))
        old, new = values(), values()
        path = tmx((source.format(*old), target.format(*old)))
        assert look_up(path, source.format(*new))[0] == target.format(*new)


def test_a_memory_that_translates_nothing_changes_nothing_but_spacing(tmx):
    chance = random.Random(3)
    pieces = ["Go ", "to ", "<b>", "</b>", "<i>", "</i>", "**", "/a/b ", "/c ", "%s ", "{n} ", "5 "]
    pieces += [
        "12 ",
        "1.5 ",
        "2.25 ",
        "\n",
        "\n\n",
        "\t",
        "[",
        "](http://a.example)",
        "&amp;",
        ". ",
    ]
    strings = ["Do " + "".join(chance.choices(pieces, k=chance.randint(1, 5))) for _ in range(4000)]
    memory = Memory(tmx(*[(string, string) for string in strings[:2000]]))
    doc = memory.process(Document.from_strings(strings[2000:], "en", "de"))
    found = [segment for segment in doc if segment.target]
    assert sum(segment.state == "draft" for segment in found) > 100
    for segment in found:
        assert segment.target.string.split() == segment.source.string.split()
        assert "\n" in segment.source.string or "\n" not in segment.target.string


def test_a_page_gets_its_own_markup_in_the_translators_order(tmx, run, tmp_path):
    def pair(number, opening, words, closing):
        return f'<bpt i="{number}">{opening}</bpt>{words}<ept i="{number}">{closing}</ept>'

    bold, link = ("&lt;b>", "&lt;/b>"), ('&lt;a href="old">', "&lt;/a>")
    tmx(
        (
            f"Click {pair(1, bold[0], 'Save', bold[1])} in {pair(2, link[0], 'it', link[1])}.",
            f"In {pair(2, link[0], 'ihm', link[1])} auf {pair(1, bold[0], 'Sichern', bold[1])}.",
        ),
        ("Close it.", f"Bitte {pair(1, bold[0], 'schließen', bold[1])}."),
        ("Tom or Jerry", "Tom &amp; Jerry"),
        escape=str,
    )
    (tmp_path / "a.md").write_text("Click **Save** in\n[it](new).\n\nClose it.\n")
    (tmp_path / "a.html").write_text("<p>Click <i>Save</i> in <u>it</u>.<p>Tom or Jerry")
    command = f"qtleap translate -s en -t de {ENGINE} --memory memory.tmx"
    assert run(f"{command} a.md").out == "In [ihm](new) auf **Sichern**.\n\nCLOSE IT.\n"
    assert run(f"{command} a.html").out == "<p>In <u>ihm</u> auf <i>Sichern</i>.<p>Tom &amp; Jerry"


@pytest.mark.parametrize("suffix", ["po", "mo"])
def test_a_catalog_gives_its_template_each_translation_as_it_was_written(run, tmp_path, suffix):
    forms = {0: "%d plik", 1: "%d pliki", 2: "%d plików"}
    entries = [
        {"msgid": "_Open", "msgstr": "O_twórz"},
        {"msgid": "O_pen", "msgstr": "_Otwórz plik"},
        {"msgid": "  Open", "msgstr": " Otwieranie"},
        {"msgid": "_Open", "msgctxt": "state", "msgstr": "Otwarty"},
        {"msgid": "Set the user_id first", "msgstr": "Najpierw ustaw user_id"},
        {"msgid": "Choose `&Run` in the menu", "msgstr": "Wybierz `&Uruchom` w menu"},
        {"msgid": "A long hint: \n", "msgstr": "Długa\nwskazówka: \n"},
        {"msgid": "%s has %d%%", "msgstr": "%2$d%% ma %1$s", "flags": ["c-format"]},
        {"msgid": "%d file", "msgid_plural": "%d files", "msgstr_plural": forms},
    ]
    for name, blank in ("pl.po", {}), ("a.pot", {"msgstr": "", "msgstr_plural": {0: "", 1: ""}}):
        catalog = polib.POFile()
        catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
        catalog.metadata |= {} if blank else {"Language": "pl", "Plural-Forms": POLISH}
        catalog += (polib.POEntry(**{k: blank.get(k, v) for k, v in e.items()}) for e in entries)
        catalog.save(str(tmp_path / name))
    human = polib.pofile(str(tmp_path / "pl.po"))
    human.save_as_mofile(str(tmp_path / "pl.mo"))
    done = run(f"qtleap translate -s en -t pl --engine false --memory pl.{suffix} --strict a.pot")
    assert [(e.msgstr, e.msgstr_plural) for e in polib.pofile(done.out)] == [
        (e.msgstr, e.msgstr_plural) for e in human
    ]


def test_a_language_with_one_plural_form_gets_it(run, tmp_path):
    header = 'msgid ""\nmsgstr "Language: ja\\nPlural-Forms: nplurals=1; plural=0;\\n"\n\n'
    message = 'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "{}"\n'
    (tmp_path / "ja.po").write_text(header + message.format("%d 個"))
    (tmp_path / "new.po").write_text(header + message.format(""))
    done = run("qtleap translate -s en -t ja --engine false --memory ja.po new.po")
    assert 'msgstr[0] "%d 個"' in done.out


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_command_reports_what_the_memory_gave(run, tmp_path, jobs):
    (tmp_path / "help.en").write_text("Wait 5 seconds\n")
    (tmp_path / "help.de").write_text("5 Sekunden warten\n")
    command = f"qtleap translate -s en -t de {ENGINE} --memory help.de --report r -j {jobs}"
    assert run(command, "Quit\r\nWait 9 seconds\r\n").out == "QUIT\r\n9 Sekunden warten\r\n"
    note = json.loads((tmp_path / "r").read_text())
    assert (note["line"], note["what"]) == (2, "from help.en, line 1, with new values")


def test_near_matches_are_offered_without_what_is_hidden_and_never_used(tmx):
    path = tmx(
        ("Save the ACME-1 report to <b>/srv/a</b>", "Bericht ACME-1 in <b>/srv/b</b> sichern"),
        ("Save the old report", "Alten Bericht sichern"),
        ("Print the report on both sides of each sheet", "Beidseitig drucken"),
    )
    for engine in Learner(), Learner(takes_examples=False):
        translate = Translator("en", "de", engine, memory=path, patterns=r"ACME-\d")
        assert translate(["Save the ACME-2 reports to /srv/c"]) == [
            "SAVE THE ACME-2 REPORTS TO /srv/c"
        ]
        offered = [example[:2] for example in engine.requests[0].examples]
        expected = [
            ("Save the … report to …", "Bericht … in … sichern"),
            ("Save the old report", "Alten Bericht sichern"),
        ]
        assert offered == (expected if engine.capabilities.takes_examples else [])


def test_the_nearest_match_is_found_among_many_with_the_same_words(tmx):
    chance = random.Random(2)
    words = ["".join(chance.choices(["ba", "le", "mi", "no", "tu", "ra"], k=3)) for _ in range(300)]
    sources = [" ".join(chance.sample(words, chance.randint(6, 14))) for _ in range(3000)]
    engine, path = Learner(), tmx(*[(source, source.title()) for source in sources])
    Translator("en", "de", engine, memory=path)([f"{source} too" for source in sources[:50]])
    assert [request.examples[0].source for request in engine.requests] == sources[:50]


def test_a_memory_is_compiled_again_only_when_it_changes_or_its_cache_is_damaged(
    tmx, tmp_path, monkeypatch
):
    packs, pack = [], block.pack
    monkeypatch.setattr(block, "pack", lambda entries: packs.append(1) or pack(entries))
    path = tmx(("Quit", "Ende"))
    assert look_up(path, "Quit") == look_up(path, "Quit") == ("Ende", "final") and len(packs) == 1
    [stored] = (tmp_path / "cache/memories").iterdir()
    stored.write_bytes(stored.read_bytes()[:-9])
    assert look_up(path, "Quit") == ("Ende", "final")
    assert look_up(tmx(("Quit", "Raus")), "Quit") == ("Raus", "final")


def test_a_memory_of_other_languages_is_refused_at_once(tmx):
    with pytest.raises(InputError, match="cannot translate en to fr"):
        Translator("en", "fr", list, memory=tmx(("Quit", "Ende")))


@pytest.mark.parametrize(("known", "wanted"), [("", "state"), ("verb", ""), ("verb", "state")])
def test_a_message_with_another_context_or_none_gets_only_a_draft(tmp_path, known, wanted):
    catalog = polib.POFile()
    catalog.append(polib.POEntry(msgid="Open", msgctxt=known or None, msgstr="Öffnen"))
    catalog.save(str(path := tmp_path / "de.po"))
    assert look_up(path, "Open", key=wanted, msgid="Open") == ("Öffnen", "draft")
    assert look_up(path, "Open", key=known, msgid="Open") == ("Öffnen", "final")


@pytest.mark.parametrize(
    ("source", "target", "new"),
    [
        ("Run foo_bar now", "Starte foo_bar (foo_bars Hilfe)", "Run baz_qux now"),
        ("Run `make` now", "Starte `make`, also make", "Run `ninja` now"),
        ("/tmp/a", "/tmp/a (temporär)", "/srv/b"),
        ("%s", "%s Dateien", "{name}"),
    ],
)
def test_words_that_go_with_an_old_value_are_not_given_to_a_new_one(tmx, source, target, new):
    assert look_up(tmx((source, target)), new) is None
