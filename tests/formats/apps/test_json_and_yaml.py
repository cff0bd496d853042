import json
import re
from pathlib import Path

import pytest
import yaml

from qtleap_ls.core.errors import InputError
from qtleap_ls.formats.documents import load

FILES = "{n, plural, =0 {No files} one {One file} other {# files}}"


def values(done):
    return json.loads(done.text)


def elide(line):
    return line.replace("the ", "l'").replace("Open", "J'ouvre")


def test_all_but_the_texts_of_json_stays(translate):
    text = '{ // Menus\n\t"a" : "Caf\\u00e9", // short\n\t"n": [1.50, null, "Yes"], "b": {},\n}'
    assert translate("en.json", text).text == text.replace("Caf\\u00e9", "CAFÉ").replace(
        "Yes", "YES"
    )


def test_i18next_s_plurals_get_the_target_s_categories(translate):
    source = {"file_one": "One file", "file_other": "{{count}} files", "arrow_one": "Arrow"}
    source |= {"kind_other": "Other", "place_ordinal_one": "First", "place_ordinal_other": "Later"}
    done = translate("en.json", json.dumps(source), "ru")
    forms = dict.fromkeys(["file_one", "file_few", "file_many", "file_other"], "{{count}} FILES")
    rest = {"arrow_one": "ARROW", "kind_other": "OTHER", "place_ordinal_other": "LATER"}
    assert list(values(done).items()) == list((forms | rest).items())
    assert done.told == [("plural-copied", "")] * 3
    assert values(translate("en.json", json.dumps(source), "pl"))["file_one"] == "ONE FILE"
    assert "file_one" not in values(translate("en.json", json.dumps(source), "ja"))


def test_the_plurals_of_older_i18next(translate):
    source = '{"cat": "A cat", "cat_plural": "Cats"}'
    assert values(translate("en.json", source)) == {"cat": "A CAT", "cat_plural": "CATS"}
    assert values(translate("en.json", source, "pl")) == {
        "cat_0": "A CAT",
        "cat_1": "CATS",
        "cat_2": "CATS",
    }


def test_a_translator_s_plural_forms_stay_and_go_together(write, update):
    write("en.json", '{"f_one": "{{count}} file", "f_other": "{{count}} files", "a": "Open"}')
    write("pl.json", '{"f_zero": "Nic", "f_one": "Plik", "f_few": "Pliki", "a": "Otwórz"}')
    done = update("en.json", "pl.json", "pl")
    assert list(values(done).values()) == ["Nic", "Plik", "Pliki", "{{count}} FILES", "Otwórz"]
    write("en.json", '{"a": "Open"}')
    done = update("en.json", "pl.json", "pl")
    assert done.text == '{"a": "Otwórz"}'
    assert sorted(text for _, text in done.told) == ["Nic", "Plik", "Pliki"]


def test_icu_branches_get_the_target_s_categories(translate):
    nested = f"{{g, select, a {{{FILES}}} other {{None}}}}"
    source = json.dumps({"a": FILES, "b": nested})
    polish = (
        "{n, plural, =0 {NO FILES} one {ONE FILE} few {# FILES} many {# FILES} other {# FILES}}"
    )
    wanted = {"a": polish, "b": f"{{g, select, a {{{polish}}} other {{NONE}}}}"}
    assert values(translate("en.json", source, "pl")) == wanted
    assert "one {# FILES}" in values(translate("en.json", source, "ru"))["a"]
    assert "one" not in values(translate("en.json", source, "ja"))["a"]


@pytest.mark.parametrize(
    ("name", "source", "wanted"),
    [
        ("en.json", [FILES, "Open the {name}"], "J'ouvre l''{name}"),
        ("en.json", [FILES, "Open ''{name}'' or '{'"], "J''ouvre ''{name}'' or '{'"),
        ("en.json", ["Open the {{name}}"], "J'ouvre l'{{name}}"),
        ("en.json", ["Open the {name}"], "J'ouvre l’{name}"),
        ("en.arb", [FILES, "Open the {name}"], "J'ouvre l’{name}"),
        ("en.arb", ["Open '{name}' now"], "J'ouvre '{name}' now"),
        ("en.arb", ["Open the {name}''s box"], "J''ouvre l''{name}''s box"),
    ],
)
def test_an_apostrophe_never_hides_a_variable(translate, name, source, wanted):
    done = translate(name, json.dumps(dict(enumerate(source))), "fr", engine=elide)
    assert list(values(done).values())[-1] == wanted
    assert not any("''" in line for line in done.sent)


def test_an_engine_s_braces_and_number_signs_are_no_syntax(translate):
    done = translate("en.json", json.dumps({"a": FILES}), engine=lambda s: s.replace("No", "{#}"))
    assert values(done)["a"] == FILES.replace("No", "('#')")
    assert values(translate("en.arb", '{"a": "Open"}', engine=lambda _: "{Auf"))["a"] == "(Auf"


def test_vue_s_links_and_plurals(translate):
    done = translate("en.json", '{"a": "no cars | one car", "b": "See @:menu.help or {\'@\'}"}')
    assert values(done) == {"a": "NO CARS | ONE CAR", "b": "SEE @:menu.help OR {'@'}"}
    assert {"no cars", "one car"} < set(done.sent)


def test_metadata_is_a_note_and_follows_its_message(write, update):
    def entry(text, content):
        return {"a": {"message": text, "description": "A hint", "placeholders": {"n": content}}}

    write("_locales/en/messages.json", json.dumps(entry("Pay $5 to $N$s", "$1")))
    [segment] = load("_locales/en/messages.json", "json", "en", "de").segments
    assert (segment.key, segment.note) == ("a", "A hint")
    paths = "_locales/en/messages.json", "_locales/de/messages.json"
    assert values(update(*paths)) == entry("PAY $5 TO $N$S", "$1")
    write(paths[0], json.dumps(entry("Ask $N$", "$2")))
    assert values(update(*paths)) == entry("ASK $N$", "$2")


def test_a_list_of_messages_is_merged_by_their_ids(write, update):
    one, two = {"id": "a", "defaultMessage": "One"}, {"id": "b", "defaultMessage": "Two"}
    write("en.json", json.dumps([one, two]))
    write("de.json", json.dumps([two | {"defaultMessage": "Zwei"}]))
    assert [m["defaultMessage"] for m in values(update("en.json", "de.json"))] == ["ONE", "Zwei"]


def test_an_item_put_into_a_list_shifts_no_translation(write, update):
    write("en.json", '{"sizes": ["Small", "Large"], "days": ["Monday", "Friday"]}')
    write("de.json", '{"sizes": ["Klein", "Groß"], "days": ["Freitag"]}')
    assert update("en.json", "de.json").told == [("correction-replaced", "Freitag")]
    write("en.json", '{"sizes": ["Small", "Medium", "Large"]}')
    assert update("en.json", "de.json").text == '{"sizes": ["Klein", "MEDIUM", "Groß"]}'


def test_an_output_keeps_its_order_indentation_and_own_keys(write, update):
    write("en.json", '{\n  "n": {\n    "a": "New"\n  },\n  "b": "Two",\n  "c": "Three"\n}')
    write("de.json", '{\n\t"c": "Drei",\n\t"own": "Eigen",\n\t"b": "Zwei"\n}\n')
    wanted = (
        '{\n\t"n": {\n\t  "a": "NEW"\n\t},\n\t"c": "Drei",\n\t"own": "Eigen",\n\t"b": "Zwei"\n}\n'
    )
    assert update("en.json", "de.json").text == wanted


def test_copies_of_the_source_are_no_translations(write, update):
    source = '{"a": "OK", "b": "This is a whole sentence", "c": "Open"}'
    (
        write("en.json", source),
        write("de.json", source),
        write("fr.json", source.replace("Open", "Ouvrir")),
    )
    assert len(update("en.json", "de.json").sent) == 3
    assert update("en.json", "fr.json", "fr").sent == ["This is a whole sentence"]


def test_arb_gets_its_locale_and_keeps_its_metadata(write, update):
    metadata = {"description": "A greeting", "placeholders": {"name": {"type": "String"}}}
    source = {"hi": "Hi {name}", "@hi": metadata, "logo": "a logo", "@logo": {"type": "image"}}
    write("app_en.arb", json.dumps(source))
    done = update("app_en.arb", "app_pt_BR.arb", "pt_BR")
    assert list(values(done).items()) == [
        ("@@locale", "pt_BR"),
        *(source | {"hi": "HI {name}"}).items(),
    ]
    assert load("app_en.arb", "arb", "en", "de").segments[0].note == "A greeting"
    with pytest.raises(InputError, match="it is in pt_BR, not en"):
        update("app_pt_BR.arb", "app_de.arb")


RAILS = """\
# The shop
---
en:
  base: &base
    # A verb
    open: Open  # short
    answer: Nope
  shop:
    <<: *base
    link: :base.open
    quoted: 'It''s %{name}'
    block: |
      First line.

      Second line.
    folded: >-
      One long
      line
    flow: {a: Left, b: [Right, 3]}
    list:
    - Up
    - name: Down
      size: 2
    cats:
      one: A cat
      other: "%{count} cats"
    empty:
    flag: yes
  date:
    order: [year, month]
    format: "%d %B %Y"
"""


def test_rails(translate):
    done = translate("en.yml", RAILS, "pl", engine=lambda s: "No" if s == "Nope" else s.upper())
    wanted = (
        RAILS.replace("\nen:", "\npl:").replace("Nope", '"No"').replace("long\n      ", "long ")
    )
    more = '      few: "%{count} cats"\n      many: "%{count} cats"\n      other'
    wanted = wanted.replace("      other", more).replace(' cats"', ' CATS"')
    for text in re.findall(
        r"Open|It''s|\w+ line(?=\.)|One long line|Left|Right|Up|Down|A cat", wanted
    ):
        wanted = wanted.replace(text, text.upper())
    assert done.text == wanted
    first = load("en.yml", "yaml", "en", "de").segments[0]
    assert (first.key, first.note, first.number) == ("base.open", "A verb", 6)


def test_the_anchor_and_the_tag_of_a_text_stay(translate):
    text = "en:\n  a: &a Open\n  b: !!str Quit\n  c: *a\n  d:\n  - &d Help\n  e: [&e Save, *e]\n"
    wanted = re.sub("[A-Z][a-z]+", lambda word: word[0].upper(), text).replace("en:", "de:")
    assert translate("en.yml", text).text == wanted


def test_i18next_s_intervals(translate):
    done = translate("en.json", '{"a_interval": "(1)[one cat];(2-inf)[some cats];"}')
    assert values(done) == {"a_interval": "(1)[ONE CAT];(2-inf)[SOME CATS];"}


def test_norwegian_is_not_false(translate):
    assert yaml.safe_load(translate("en.yml", "en:\n  a: Open\n", "no").text) == {
        "no": {"a": "OPEN"}
    }


@pytest.mark.parametrize(
    "output",
    [
        "de:\n    base:\n        open: Auf # geprüft\n"
        "    shop:\n        list:\n            - Hoch\n            - size: 2\n",
        "de:\n base: {open: Auf}\n shop: {}",
        "fr:\n  a: Un\nde:\n  base:\n    open: Auf\n  shop:\n",
    ],
)
def test_rails_is_merged_into_any_layout(write, update, output):
    write("en.yml", RAILS), write("de.yml", output)
    merged = yaml.safe_load(update("en.yml", "de.yml").text)["de"]
    fresh = yaml.safe_load(update("en.yml", "fresh.yml").text)["de"]
    assert merged["base"].pop("open") == merged["shop"].pop("open") == "Auf"
    del (
        fresh["base"]["open"],
        fresh["shop"]["open"],
        fresh["shop"]["list"][0],
        merged["shop"]["list"][0],
    )
    assert merged == fresh
    assert ("# geprüft" in output) == ("Auf # geprüft\n" in Path("de.yml").read_text())


def test_a_translator_may_give_plural_forms_to_a_single_text(write, update):
    write("en.yml", "en:\n  sheep: '%{count} sheep'\n  size: 2\n  link: :a\n")
    own = "pl:\n  sheep:\n    one: Owca\n    few: Owce\n  size: 3\n  link: :a\n"
    write("pl.yml", own)
    assert update("en.yml", "pl.yml", "pl").text == own
    write("en.yml", "en:\n  sheep: '%{count} sheep'\n  size: 2\n  link: :b\n")
    assert update("en.yml", "pl.yml", "pl").text == own.replace(":a", ":b")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("en.json", '{\n"a": "One"\n"b": "Two"}', "line 3: cannot be read as JSON"),
        ("en.json", '{"a": "\\q"}', "cannot be read as JSON"),
        ("en.json", '{"a":' * 5000, "nested over the limit"),
        ("en.yml", "en:\n  a: b: c\n", "line 2: cannot be read as YAML"),
        ("en.yml", "en: " + "[" * 500 + "]" * 500, "nested over the limit"),
        ("en.yml", "en:\n  a: One\n---\nb: Two\n", "one document"),
        ("en.yml", "de:\n  a: Eins\n", "it is in de, not en"),
        ("en.json", '{"a": "One"}'.encode("utf-16-le"), "UTF-16 with no BOM"),
    ],
    ids=range(8),
)
def test_bad_files_are_refused(translate, name, text, cause):
    with pytest.raises(InputError, match=cause):
        translate(name, text)
