"""Android, Apple, Java, Fluent, Qt and .NET."""

import json
import shutil
from pathlib import Path

import pytest
from fluent.syntax import ast, parse

from qtleap_ls.core.errors import InputError
from qtleap_ls.formats.documents import load

LRELEASE = shutil.which("lrelease", path="/usr/lib/qt6/bin")
XLIFF = 'xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"'
ANDROID = rf"""<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE resources [<!ENTITY app "Notes">]>
<resources {XLIFF}>
    <string name="id" translatable="false">Secret</string>
    <color name="red">#f00</color>

    <!-- An error -->
    <string name="a">We can\'t open \"%1$s\" &amp; more.\nTry
        again</string>
    <string name="b">"It's  here "</string>
    <string name="c">Tap <b>Save</b> in <xliff:g id="n">%s</xliff:g> &lt; &app;</string>
    <string name="d"><![CDATA[Read <a href=\"x\">this</a>]]></string>
    <string name="e">\@home is 50% off</string>
    <string name="f">@string/a</string>
    <plurals name="cats">
        <item quantity="one">%d cat</item>
        <item quantity="other">%d cats</item>
    </plurals>
    <string-array name="sizes">
        <item>Small</item>
        <item>@string/b</item>
    </string-array>
</resources>
"""


def test_android(translate):
    done = translate("values/strings.xml", ANDROID, "cs")
    assert done.text.endswith(rf"""<resources {XLIFF}>
    <!-- An error -->
    <string name="a">WE CAN\'T OPEN \"%1$s\" &amp; MORE.\nTRY AGAIN</string>
    <string name="b">IT\'S \u0020HERE\u0020</string>
    <string name="c">TAP <b>SAVE</b> IN <xliff:g id="n">%s</xliff:g> &lt; &app;</string>
    <string name="d"><![CDATA[READ <a href=\"x\">THIS</a>]]></string>
    <string name="e">\@home IS 50% OFF</string>
    <string name="f">@string/a</string>
    <plurals name="cats">
        <item quantity="one">%d CAT</item>
        <item quantity="few">%d CATS</item>
        <item quantity="many">%d CATS</item>
        <item quantity="other">%d CATS</item>
    </plurals>
    <string-array name="sizes">
        <item>SMALL</item>
        <item>@string/b</item>
    </string-array>
</resources>
""")
    assert done.sent[0].startswith("We can't open \"") and not any("\\" in s for s in done.sent)
    segments = load("values/strings.xml", "android", "en", "cs").segments
    assert (segments[0].key, segments[0].note, segments[0].number) == ("a", "An error", 8)
    assert segments[6].note == "The form for 2, 3, 4"


def test_aapt2_takes_a_merged_file_from_a_wild_engine(write, update, run, need):
    need(shutil.which("aapt2"), "Debian's aapt")
    write("values/strings.xml", ANDROID)
    own = '<plurals name="cats"><item quantity="other">%d kotów</item></plurals>'
    write("values-pl/strings.xml", f"<resources>\n  {own}\n</resources>")
    done = update(
        "values/strings.xml", "values-pl/strings.xml", "pl", lambda s: f"?{s} 5% a 6% b'\"<\\"
    )
    assert own in done.text
    run("aapt2 compile values-pl/strings.xml -o .")


def test_a_memory_s_android_string_is_copied_with_its_markup(write, update):
    text = '<resources><string name="a">{}</string></resources>'
    write("old/values/strings.xml", text.format("Tap <b>Save</b>"))
    write("old/values-fr/strings.xml", french := text.format(r"<b>L\'enregistrer</b>"))
    assert update("old/values/strings.xml", "fr.xml", "fr", memory=["old"]).text == french


def test_a_correction_takes_its_source_s_new_number(write, update):
    text = '<resources><string name="a">{}</string></resources>'
    write("en.xml", text.format("Wait 5 days")), write("fr.xml", text.format(r"J\'attends 5 jours"))
    update("en.xml", "fr.xml", "fr")
    write("en.xml", text.format("Wait 7 days"))
    done = update("en.xml", "fr.xml", "fr")
    assert (done.sent, done.text) == ([], text.format(r"J\'attends 7 jours"))


def test_apple_strings_in_utf_16(translate):
    text = '/* A verb */\n"a" = "Say \\"hi\\" to %@\\U2026"; // x\n\nkey = word;\n"Quit";\n'
    done = translate("en.lproj/A.strings", text.encode("utf-16"))
    wanted = '/* A verb */\n"a" = "SAY \\"HI\\" TO %@…"; // x\n\nkey = "WORD";\n"Quit" = "QUIT";\n'
    assert done.data == wanted.encode("utf-16")
    with pytest.raises(InputError, match=r"line 2: .*semicolon"):
        translate("en.lproj/A.strings", '"a" = "b";\n"c" = "d"\n"e" = "f";')


def test_comments_stay_when_keys_come_and_go(write, update):
    write(
        "en.strings",
        '// Licence\n\n/* One */\n"a" = "One";\n\n// Menus\n\n"b" = "Two";\n"c" = "Three";\n',
    )
    write("de.strings", '// Team\n\n/* Hm */\n"b" = "Zwei"; // ok\n')
    merged = '// Team\n\n/* One */\n"a" = "ONE";\n/* Hm */\n"b" = "Zwei"; // ok\n"c" = "THREE";\n'
    assert update("en.strings", "de.strings").text == merged
    write("en.strings", '"b" = "Two more";\n')
    assert (
        update("en.strings", "de.strings").text == '// Team\n\n/* Hm */\n"b" = "TWO MORE"; // ok\n'
    )


def unit(value, state="translated"):
    return {"stringUnit": {"state": state, "value": value}}


def plural(state="translated", **forms):
    return {"variations": {"plural": {name: unit(text, state) for name, text in forms.items()}}}


def test_xcstrings(write, update):
    cats = {"argNum": 1, "formatSpecifier": "lld"}
    english = unit("See %#@cats@") | {
        "substitutions": {"cats": cats | plural(one="%arg cat", other="%arg cats")}
    }
    strings = {
        "^[%lld dog](inflect: true)": {},
        "Acme": {"shouldTranslate": False},
        "cats": {"comment": "Pets", "localizations": {"en": english}},
        "%lld sheep": {"localizations": {"pl": plural(one="Owca", few="Owce")}},
    }
    path = write("a.xcstrings", json.dumps({"sourceLanguage": "en", "strings": strings}))
    done = update(path, path, "pl")
    forms = dict.fromkeys(["few", "many", "other"], "%arg CATS") | {"one": "%arg CAT"}
    polish = unit("SEE %#@cats@", "needs_review") | {
        "substitutions": {"cats": cats | plural("needs_review", **forms)}
    }
    strings["cats"]["localizations"]["pl"] = polish
    dog = unit("^[%lld DOG](inflect: true)", "needs_review")
    strings["^[%lld dog](inflect: true)"] = {"localizations": {"pl": dog}}
    assert json.loads(done.text)["strings"] == strings
    assert '"zh-Hans" : {' in update(path, path, "zh_CN").text
    assert update(path, path, "pl").sent == []
    with pytest.raises(InputError, match="its sourceLanguage is en, not pl"):
        load(path, "xcstrings", "pl", "de")


def test_properties(translate):
    text = "! Old\na\\ b : One \\\n    line\\tmore\nc = We can''t open ''{0}''\n"
    text += "d It's 5% \\u00e9\ne=Open {0}\nf=\n"
    done = translate(
        "messages.properties",
        text,
        "fr",
        engine=lambda s: s.replace("Open ", "L'").replace("One", "Ü😀"),
    )
    assert done.text == (
        "! Old\na\\ b : \\u00DC\\uD83D\\uDE00 line\\tmore\nc = We can''t open ''{0}''\n"
        "d It's 5% \\u00e9\ne=L''{0}\nf=\n"
    )
    assert not any("''" in line or "\\" in line for line in done.sent)
    assert translate("messages.properties", "a=Café\n").text == "a=CAFÉ\n"
    assert translate("messages.properties", b"a=Caf\xe9\n").text == "a=CAF\\u00C9\n"


FLUENT = """\
### The app

-brand = Notes
    .gender = neuter

# A button
save = Save in { -brand }
    .title = Use <a href="{ $url }">this</a> {"{"}
    .accesskey = s
cats =
    You have { $n ->
        [0] no cats
        [one] a cat
       *[other] { NUMBER($n) } cats
    } here.
system = { PLATFORM() ->
    [macos] Settings
   *[other] Options
  }
"""


def test_fluent(translate):
    done = translate("en/main.ftl", FLUENT, "pl")
    assert done.text == FLUENT.partition("save =")[0] + (
        """\
save = SAVE IN { -brand }
    .title = USE <a href="{ $url }">THIS</a> { "{" }
    .accesskey = s
cats =
    YOU HAVE { $n ->
        [0] NO CATS
        [one] A CAT
        [few] { NUMBER($n) } CATS
        [many] { NUMBER($n) } CATS
       *[other] { NUMBER($n) } CATS
    } HERE.
system =
    { PLATFORM() ->
        [macos] SETTINGS
       *[other] OPTIONS
    }
"""
    )
    wild = translate("en/main.ftl", FLUENT, engine=lambda line: f"[{line} }}{{")
    assert not any(isinstance(entry, ast.Junk) for entry in parse(wild.text).body)
    with pytest.raises(InputError, match="line 2: cannot be read as Fluent"):
        translate("en/main.ftl", "a = One\nb = { $x $y }\n")


def test_a_fluent_translation_may_have_its_own_grammar(write, update):
    write("en/main.ftl", FLUENT)
    own = "-brand = { $case ->\n  *[nom] Notatki\n   [loc] Notatkach\n}\n"
    own += "  .gender = plural\n-own = X\n"
    write("pl/main.ftl", own + "save =\n  .title = Użyj\ncats = Koty\n")
    text = update("en/main.ftl", "pl/main.ftl", "pl").text
    assert text.startswith(
        own + "save = SAVE IN { -brand }\n  .title = Użyj\n  .accesskey = s\ncats = Koty\n"
    )


QT = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>Main</name>
    <message>
        <location filename="main.cpp" line="3"/>
        <source>E&amp;xit &lt;b&gt;%1&lt;/b&gt;</source>
        <comment>menu</comment>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n file</numerusform>
            <numerusform>%n files</numerusform>
        </translation>
    </message>
    <message>
        <source>Old</source>
        <translation type="vanished">Old one</translation>
    </message>
</context>
</TS>
"""


@pytest.mark.parametrize(("language", "forms"), [("pl", 3), ("fr", 2), ("tr", 1), ("ar", 6)])
def test_qt_gets_the_forms_that_lrelease_wants(translate, write, run, need, language, forms):
    done = translate("app_en.ts", QT, language)
    assert f'language="{language}"' in done.text and "Old" not in done.text
    assert '<translation type="unfinished">E&amp;XIT &lt;b&gt;%1&lt;/b&gt;<' in done.text
    assert (done.text.count("<numerusform>%n FILE"), done.text.count("FILE<")) == (forms, forms > 1)
    need(LRELEASE, "Debian's qt6-l10n-tools")
    said = run(f"{LRELEASE} {write('out.ts', done.text)}")
    assert "(0 finished and 2 unfinished)" in said.out and not said.err


def test_qt_fills_a_translator_s_file(write, update):
    german = (
        QT.replace("en_US", "de").replace(">%n file<", ">%n Datei<").replace(">%n files<", "><")
    )
    done = update(write("de.ts", german), "de.ts")
    wanted = german.replace('"></translation>', '">E&amp;XIT &lt;b&gt;%1&lt;/b&gt;</translation>')
    wanted = wanted.replace("<numerusform><", "<numerusform>%n FILE(S)<")
    assert done.text == wanted.replace("<translation>", '<translation type="unfinished">')
    assert update("de.ts", "copy.ts").text == done.text
    write("en.ts", QT.replace('"vanished">Old one', '"unfinished">'))
    assert '"unfinished">Old one' in update("en.ts", write("b.ts", done.text)).text
    with pytest.raises(InputError, match="its language is de, not fr"):
        update("de.ts", "fr.ts", "fr")


def test_resx(translate):
    text = """<root>
  <!-- <data name="x"><value>An example</value></data> -->
  <resheader name="version"><value>2.0</value></resheader>
  <data name="a" xml:space="preserve">
    <value>&amp;Open {0:N2} of {{all}}</value>
    <comment>A menu</comment>
  </data>
  <data name="b"><value>Brand</value><comment>{Locked}</comment></data>
  <data name="c" type="System.Drawing.Color, System.Drawing"><value>Blue</value></data>
  <data name="&gt;&gt;ok.Name"><value>okay</value></data>
  <data name="d"><value/></data>
</root>"""
    done = translate("Ui.resx", text)
    wanted = text.replace("Open {0:N2} of {{all}}", "OPEN {0:N2} OF {{ALL}}")
    assert done.text == wanted
    assert load("Ui.resx", "resx", "en", "de").segments[0].note == "A menu"
    assert Path("Ui.resx").read_text() == text
