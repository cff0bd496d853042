"""What each of the apps' formats must do: be updated, and serve as a gazetteer and a memory."""

import json
import re
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from qtleap_ls import Text, Translator
from qtleap_ls.core.errors import InputError
from qtleap_ls.formats.documents import format_of, load
from qtleap_ls.gazetteer.sources import read_messages


def lines(template, before="", after=""):
    def text(messages, language, sources=None):
        rows = (
            template.format(k=k, v=escape(v), s=(sources or messages)[k])
            for k, v in messages.items()
        )
        return before.format(language) + "".join(rows) + after

    return text


def as_json(shape):
    return lambda messages, language, _=None: json.dumps(shape(messages, language), indent=2) + "\n"


def qt(messages, language, sources=None):
    translation = (
        "<translation>{v}</translation>" if sources else '<translation type="unfinished"/>'
    )
    row = f'  <message id="{{k}}">\n    <source>{{s}}</source>\n    {translation}\n  </message>\n'
    start = '<TS version="2.1" language="{}">\n<context>\n  <name>Main</name>\n'
    return lines(row, start, "</context>\n</TS>\n")(messages, language, sources)


def xcstrings(messages, language, sources=None):
    def entry(key):
        texts = {language: messages[key], "en": (sources or messages)[key]}
        units = {
            code: {"stringUnit": {"state": "translated", "value": v}} for code, v in texts.items()
        }
        return {"localizations": units}

    catalog = {"sourceLanguage": "en", "strings": {key: entry(key) for key in messages}}
    return json.dumps(catalog, indent=2, separators=(",", " : "))


# The English file, the German one, and how to write either.
FORMATS = {
    "nested": ("en.json", "de-DE.json", as_json(lambda m, _: {"menu": m})),
    "i18next": ("locales/en/app.json", "locales/de/app.json", as_json(lambda m, _: m)),
    "formatjs": (
        *("lang/en.json", "lang/de.json"),
        as_json(lambda m, _: {k: {"defaultMessage": v, "description": "Hi"} for k, v in m.items()}),
    ),
    "extension": (
        *("_locales/en/messages.json", "_locales/de/messages.json"),
        as_json(lambda m, _: {k: {"message": v} for k, v in m.items()}),
    ),
    "arb": ("app_en.arb", "app_de.arb", as_json(lambda m, code: {"@@locale": code} | m)),
    "android": (
        *("res/values/strings.xml", "res/values-de-rDE/strings.xml"),
        lines('    <string name="{k}">{v}</string>\n', "<resources>\n", "</resources>\n"),
    ),
    "strings": ("Base.lproj/Main.strings", "de.lproj/Main.strings", lines('"{k}" = "{v}";\n')),
    "xcstrings": ("a/Localizable.xcstrings", "b/Localizable.xcstrings", xcstrings),
    "properties": ("messages.properties", "messages_de.properties", lines("{k}={v}\n")),
    "rails": ("shop.en.yml", "shop.de.yml", lines("    {k}: {v}\n", "{}:\n  menu:\n")),
    "fluent": ("en-US/app/main.ftl", "de/app/main.ftl", lines("{k} = {v}\n")),
    "qt": ("app_en.ts", "app_de.ts", qt),
    "resx": (
        *("Ui.resx", "Ui.de.resx"),
        lines('  <data name="{k}">\n    <value>{v}</value>\n  </data>\n', "<root>\n", "</root>\n"),
    ),
}  # fmt: skip
ENGLISH = {"open": "Open", "save": "Save As", "quit": "Quit", "help": "Get some help"}
GERMAN = {"save": "Speichern unter", "open": "Laden"}


class App:
    def __init__(self, name, write, update):
        self.name, (self.source, self.output, self.text) = name, FORMATS[name]
        self._write, self._update = write, update
        self.english(ENGLISH)

    def english(self, messages):
        self._write(self.source, self.text(messages, "en"))

    def german(self, messages=GERMAN):
        self._write(self.output, self.text(messages, "de", ENGLISH | {"own": "Own"}))

    def update(self, **options):
        return self._update(self.source, self.output, **options)

    def edit(self, old, new):
        text = Path(self.output).read_text()
        assert old in text
        self._write(self.output, text.replace(old, new))


@pytest.fixture(params=FORMATS)
def app(request, write, update):
    return App(request.param, write, update)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_only_the_messages_and_the_language_change(app):
    text = app.update().text.replace(' type="unfinished"', "").replace("needs_review", "translated")
    assert text == app.text({k: v.upper() for k, v in ENGLISH.items()}, "de", ENGLISH)


def test_people_s_translations_stay_and_a_second_run_does_nothing(app):
    app.german()
    done = app.update()
    assert (done.sent, done.told) == (["Quit", "Get some help"], [])
    assert all(text in done.text for text in (*GERMAN.values(), "QUIT", "GET SOME HELP"))
    before = everything()
    assert (app.update().sent, everything()) == ([], before)


def test_a_changed_source_is_translated_and_its_correction_shown_and_kept(app):
    app.update()
    app.edit("QUIT", "Beenden")
    app.edit("OPEN", "Laden")
    app.english({"new": "Print"} | ENGLISH | {"quit": "Quit now"})
    done = app.update()
    assert (done.sent, done.told) == (["Print", "Quit now"], [("correction-replaced", "Beenden")])
    assert re.findall("PRINT|Laden|QUIT NOW|Beenden", done.text) == ["PRINT", "Laden", "QUIT NOW"]
    app.english(ENGLISH)
    done = app.update()
    assert (done.sent, done.told) == ([], [])
    assert re.findall("PRINT|Laden|QUIT NOW|Beenden", done.text) == ["Laden", "Beenden"]


def test_a_removed_key_goes_and_a_renamed_one_keeps_its_translation(app):
    app.german()
    app.update()
    app.english({"load": "Open", "quit": "Quit"})
    done = app.update()
    assert (done.sent, done.told) == ([], [("correction-removed", "Speichern unter")])
    assert re.findall("load|open|Laden|save|HELP", done.text) == ["load", "Laden"]


def test_random_changes_to_the_source(app):
    """Each key gets the translation of its own text, and no other is left in the file."""
    random = Random(app.name)
    texts = [f"{verb} {noun}" for verb in ("Open", "Close") for noun in ("doors", "boxes", "eyes")]
    for _ in range(8):
        keys = random.sample("abcdef", random.randint(1, 5))
        app.english(english := dict(zip(keys, random.sample(texts, len(keys)), strict=True)))
        text = app.update().text
        if "OPEN" in text:
            app.edit("OPEN", "Öffne")
        source = load(app.source, format_of(app.source), "en", "de")
        both = source.keyed.with_output(app.output, {})
        shown = [segment.target.string.replace("Öffne", "OPEN") for segment in both.segments]
        assert shown == [text.upper() for text in english.values()]
        assert len(re.findall("DOORS|BOXES|EYES", text)) == len(keys)
        assert app.update().sent == []


def test_an_emptied_translation_and_a_refused_one_are_asked_for_again(app):
    done = app.update(engine=lambda line: "" if line == "Quit" else line.upper())
    assert done.told == [("untranslated", "")]
    app.edit("OPEN", '{ "" }' if app.name == "fluent" else "")
    assert app.update().sent == ["Open", "Quit"][app.name == "fluent" :]
    assert app.update().sent == []


def test_a_deleted_output_gets_its_corrections_back_and_overwriting_shows_them(app):
    app.german()
    app.update()
    Path(app.output).unlink()
    assert app.update().sent == ["Quit", "Get some help"]
    done = app.update(mode="overwrite")
    assert done.sent == list(ENGLISH.values())
    assert sorted(done.told) == [("correction-replaced", text) for text in sorted(GERMAN.values())]


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_bom_and_line_endings_stay(app, write, ending):
    app.german()
    for name in app.source, app.output:
        write(name, "\ufeff" + Path(name).read_text().replace("\n", ending))
    done = app.update()
    assert done.sent == ["Quit", "Get some help"]
    assert done.text.startswith("\ufeff") and set(re.findall("\r\n?|\n", done.text)) == {ending}


def test_an_empty_source_empties_no_output(app):
    app.update()
    app.english({})
    with pytest.raises(InputError, match=r"it has no messages|no catalog"):
        app.update()


def test_conflict_marks_are_refused(app, write):
    app.german()
    first, _, rest = Path(app.output).read_text().partition("\n")
    write(app.output, f"{first}\n<<<<<<< HEAD\n=======\n>>>>>>> other\n{rest}")
    with pytest.raises(InputError, match=r"line 2: .*conflict"):
        app.update()


def test_as_a_gazetteer_and_a_memory(app):
    app.german()
    for path in app.output, ".":
        translator = Translator("en", "de", "cat", gazetteers=path)
        assert translator(["Then click Save As."]) == ["Then click Speichern unter."]
        assert Translator("en", "de", "cat", memory=path)(["Open", "Quit"]) == ["Laden", "Quit"]
    pairs = {(m.source, m.target) for m in read_messages(Path(app.output), "de", "en")}
    assert pairs == {("Laden", "Open"), ("Speichern unter", "Save As")}
    with pytest.raises(InputError, match=r"cannot translate en to fr|add the fr catalog"):
        read_messages(Path(app.output), "en", "fr")


def test_our_drafts_and_outdated_translations_are_no_memory(app):
    app.german()
    app.update(gazetteers=[app.output])
    assert {m.target for m in read_messages(Path(app.output), "en", "de")} == {*GERMAN.values()}
    app.english(ENGLISH | {"open": "Print"})
    assert app.update(memory=[app.output]).sent == ["Print"]


def test_a_missing_partner_is_named(app):
    app.german()
    Path(app.source).unlink()
    if app.name in ("qt", "xcstrings"):
        assert len(read_messages(Path(app.output), "en", "de")) == 2
        return
    wanted = app.source.replace("Base", "en").replace("en-US", "en")
    with pytest.raises(InputError, match=f"add the en catalog as .*{wanted}$"):
        read_messages(Path(app.output), "en", "de")


def test_a_source_is_its_own_output_only_if_it_has_both_languages(app, update):
    if app.name in ("qt", "xcstrings"):
        assert "QUIT" in update(app.source, app.source).text
        assert update(app.source, app.source).sent == []
    else:
        with pytest.raises(InputError, match="this is the source too"):
            update(app.source, app.source, mode="overwrite")


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("a é😀\"'\\\n\t&<>#:=@?*[].!|-;/", min_size=1).map(str.strip).filter(bool))
def test_any_translation_is_read_back_as_text(app, write, text):
    format = format_of(app.source)
    file = load(app.source, format, "en", "de")
    for segment in file.segments:
        segment.target = Text(text)
    written = load(app.source, format, "en", "de").keyed.with_output(
        write(app.output, file.render()), {}
    )
    for segment in written.segments:
        shown = segment.target.string
        if app.name == "fluent":  # it has no escapes but literals, and drops some white space
            assert re.sub(r'\{ "(.)" \}', r"\1", shown).split() == text.split()
        else:
            assert shown == text or (app.name in ("formatjs", "arb") and "'" in text)


def test_sync_on_several_processes(write, update, run):
    tables = ""
    for name, (source, output, text) in FORMATS.items():
        write(f"{name}/{source}", text(ENGLISH, "en"))
        output = source if name == "xcstrings" else output.replace("de", "{lang}", 1)
        output = re.sub("-r?DE", "", output)
        tables += f'[[files]]\nsource = "{name}/{source}"\noutput = "{name}/{output}"\n'
    write("qtleap.toml", f'source = "en"\ntargets = ["pl", "de"]\nengine = "tr a-z A-Z"\n{tables}')
    run("qtleap sync --check", status=1)
    assert run("qtleap sync --jobs 2").out.count(f"{4 * len(FORMATS)} translated") == 2
    before = everything()
    assert run("qtleap sync && qtleap sync --check").out.count(" 0 translated") == 2
    assert everything() == before
    catalog = json.loads(before[Path("xcstrings/a/Localizable.xcstrings")])
    assert list(catalog["strings"]["open"]["localizations"]) == ["de", "en", "pl"]
