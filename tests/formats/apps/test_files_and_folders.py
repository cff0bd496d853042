"""Which files are catalogs, and what their paths say."""

from pathlib import Path

import pytest

from qtleap_ls import Translator
from qtleap_ls.core.errors import InputError
from qtleap_ls.gazetteer.sources import read_messages

STRINGS = '<resources><string name="a">{}</string></resources>'
NO_CATALOGS = {
    "package.json": '{"name": "shop", "description": "A small shop", "license": "MIT"}',
    "app.json": '{"name": "My Shop", "version": "1.2.0", "description": "A small shop"}',
    "tasks.json": '{"scripts": {"build": "tsc -p .", "test": "jest --ci"}, "title": "Shop"}',
    "en/people.json": '[{"name": "Ann Lee", "city": "New York"}]',
    "locales/percentages.json": '{"de": 90, "en": 100}',
    "user_id.json": '{"mode": "fast", "theme": "dark", "size": 3}',
    "config.json": '{"locale": "en", "theme": "dark", "title": "Shop"}',
    "messages.json": '[{"role": "User", "content": "Open the door"}]',
    "application-it.yml": "profile: test\nmode: update\n",
    "ci.yml": "name: Run the tests\non: push\njobs:\n  a:\n    name: Build it all\n",
    "docs/en/mkdocs.yml": "site_name: The Shop\nnav:\n- Getting started: index.md\n",
    "chart.yaml": "a: {{ .Values.a }} b\n",
    "res/layout/main.xml": '<LinearLayout><TextView text="Open the door"/></LinearLayout>',
    "res/values/colors.xml": '<resources><color name="red">#f00</color></resources>',
    "en.ts": 'export default { open: "Open the door" };\n',
    "application.properties": "server.port=8080\nspring.application.name=shop\n",
    "en/mail.ftl": "<#if user>\nHello ${user}\n</#if>\n",
}


@pytest.mark.parametrize("name", NO_CATALOGS)
def test_a_file_that_is_no_catalog_is_refused(translate, name):
    with pytest.raises(InputError, match="this is no catalog"):
        translate(name, NO_CATALOGS[name])


def test_in_a_folder_they_are_skipped_or_copied(write, update):
    for name, text in NO_CATALOGS.items():
        write(f"site/{name}", text)
    write("site/i18n/en.json", '{"a": "Open"}')
    assert len(update("site", "out").left_out) == len(NO_CATALOGS)
    write("site/index.md", "Hello\n")
    assert update("site", "out").sent == ["Hello"]
    assert {name: Path("out", name).read_text() for name in NO_CATALOGS} == NO_CATALOGS


def test_a_named_file_needs_no_catalog_s_path_and_a_format_overrules(write, translate, run):
    assert translate("a.json", '{"a": "Open", "b": "the door"}').sent == ["Open", "the door"]
    write("a.json", '{"a": "open"}')
    command = "qtleap translate -s en -t de --engine 'tr a-z A-Z'"
    assert "give --format json" in run(f"{command} a.json", status=1).err
    assert run(f"{command} --format json < a.json").out == '{"a": "OPEN"}'


@pytest.mark.parametrize(
    ("target", "android", "other", "java"),
    [("pt_BR", "pt-rBR", "pt-BR", "pt_BR"), ("sr_Latn", "b+sr+Latn", "sr-Latn", "sr_Latn")],
)
def test_a_folder_s_catalogs_get_the_target_s_names(write, update, target, android, other, java):
    files = {
        "values{}-night/strings.xml": ("", f"-{android}", STRINGS.format("Open")),
        "i18n/{}.json": ("en", other, '{"a": "Open"}'),
        "locales/{}/id.json": ("en", other, '{"a": "Open"}'),
        "_locales/{}/messages.json": ("en", java, '{"a": {"message": "Open"}}'),
        "{}.lproj/Main.strings": ("en", other, '"a" = "Open";'),
        "messages{}.properties": ("", f"_{java}", "a=Open"),
        "Ui{}.resx": ("", f".{other}", '<root><data name="a"><value>Open</value></data></root>'),
    }
    for pattern, (english, name, text) in files.items():
        write("app/" + pattern.format(english), text)
        write(
            "app/" + pattern.format(name[0] * (not english) + "fr"), text.replace("Open", "Ouvrir")
        )
    done = update("app", "out", target)
    assert list(done.left_out.values()) == ["in another language"] * len(files)
    written = {str(p): p.read_text() for p in Path("out").rglob("[!.]*") if p.is_file()}
    wanted = {
        "out/" + p.format(name): t.replace("Open", "OPEN") for p, (_, name, t) in files.items()
    }
    assert written == wanted


def test_any_two_languages_are_paired_and_the_closest_variety_wins(write):
    for code, text in ("", "Open"), ("-fr", "Ouvrir"), ("-pt", "Abrir"), ("-pt-rBR", "Abra"):
        write(f"res/values{code}/strings.xml", STRINGS.format(text))
    write("res/values-en-rGB/strings.xml", STRINGS.format("Do open"))

    def pairs(path, *languages):
        return [(m.source, m.target) for m in read_messages(Path(path), *languages)]

    assert pairs("res", "en", "pt_BR") == [("Open", "Abra")]
    assert pairs("res/values-pt", "fr", "pt") == [("Ouvrir", "Abrir")]
    assert pairs("res/values/strings.xml", "en", "fr") == [("Open", "Ouvrir")]
    with pytest.raises(InputError, match="add the es catalog as res/values-es/strings"):
        pairs("res/values-fr/strings.xml", "fr", "es")


def test_a_changed_partner_is_not_served_from_the_cache(write):
    write("locales/de/app.json", '{"a": "Laden"}')
    for english in "Open", "Load":
        write("locales/en/app.json", f'{{"a": "{english}"}}')
        for option in "gazetteers", "memory":
            assert Translator("en", "de", "cat", **{option: "locales/de"})([english]) == ["Laden"]


def test_another_language_s_file_is_not_updated(write, update):
    write("en.json", '{"a": "Open"}'), write("fr.json", '{"b": "Fermer"}')
    write("en.yml", "en:\n  a: Open\n"), write("x.yml", "fr:\n  b: Fermer\n")
    with pytest.raises(InputError, match="its path says fr, not de"):
        update("en.json", "fr.json")
    with pytest.raises(InputError, match="it is in fr, not de"):
        update("en.yml", "x.yml")
