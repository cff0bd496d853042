"""Apps' catalogs as other programs read them, for benchmarks.apps.

It needs Debian's aapt, qt6-l10n-tools, ruby and default-jdk, and on NODE_PATH the npm package
@formatjs/icu-messageformat-parser. Nothing of Apple's or of .NET's is used.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.etree import ElementTree

import yaml
from fluent.syntax import ast, parse
from fluent.syntax.serializer import serialize_pattern

Messages = dict[str, str]

_JAVA = """
public class Dump {
    public static void main(String[] files) throws Exception {
        var bundle = new java.util.PropertyResourceBundle(new java.io.FileInputStream(files[0]));
        for (var key : bundle.keySet())
            System.out.write((key + "\\0" + bundle.getString(key) + "\\0").getBytes("UTF-8"));
        System.out.flush();
    }
}"""
_FORMATJS = """
const { parse } = require("@formatjs/icu-messageformat-parser");
for (const text of JSON.parse(require("fs").readFileSync(0))) parse(text);
"""
_STRINGS = re.compile(r'//.*|/\*[\s\S]*?\*/|"((?:[^"\\]|\\.)*)"\s*=\s*"((?:[^"\\]|\\.)*)"\s*;|(\S)')


def messages_of(path: Path, language: str) -> Messages:
    """Each text that is to be translated, or its translation, by its key."""
    text = path.read_text("utf-8-sig")
    match path.suffix:
        case ".json" | ".arb":
            found = _flat(json.loads(text))
            return {k: v for k, v in found if k[1] != "@" and not k.endswith("/description")}
        case ".yml":
            return dict(_flat(yaml.safe_load(text)[language]))
        case ".xcstrings":
            strings = json.loads(text)["strings"]
            own = {key: one.get("localizations", {}).get(language) for key, one in strings.items()}
            plain = {key: {"stringUnit": {"value": key}} for key in own if language == "en" and key}
            found = _flat(plain | {key: one for key, one in own.items() if one})
            return {key: value for key, value in found if key.endswith("/value")}
        case ".strings":
            if stray := next((rest for *_, rest in _STRINGS.findall(text) if rest), None):
                raise ValueError(f"{path} has a stray {stray}")
            return {key: value for key, value, _ in _STRINGS.findall(text) if key}
        case ".properties":
            with TemporaryDirectory() as scratch:
                Path(scratch, "Dump.java").write_text(_JAVA)
                fields = _run("java", f"{scratch}/Dump.java", path).split("\0")
            return dict(zip(fields[::2], fields[1::2], strict=False))
        case ".ftl":
            entries = parse(text).body
            if any(isinstance(entry, ast.Junk) for entry in entries):
                raise ValueError(f"{path} has junk")
            named = (entry for entry in entries if isinstance(entry, ast.Message | ast.Term))
            return {e.id.name: serialize_pattern(e.value).strip() for e in named if e.value}
    return dict(_xml_messages(ElementTree.fromstring(text), language))


def _flat(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(inner, f"{key}/{name}")
    elif isinstance(value, str):
        yield key, value


def _xml_messages(root: ElementTree.Element, language: str) -> Iterator[tuple[str, str]]:
    for data in root.findall("data"):
        yield data.attrib["name"], data.findtext("value", "")
    for context in root.findall("context"):
        for message in context.findall("message"):
            key = context.findtext("name"), message.findtext("source"), message.findtext("comment")
            paths = ["source"] if language == "en" else ["*/numerusform", "translation"]
            yield str(key), next(t for t in map(message.findtext, paths) if t is not None)
    for resource in root if root.tag == "resources" else ():
        items = [resource] if resource.tag == "string" else list(resource)
        for at, item in enumerate(items if resource.get("translatable") != "false" else ()):
            inner = "".join(ElementTree.tostring(child, "unicode") for child in item)
            yield f"{resource.get('name')}/{item.get('quantity', at)}", (item.text or "") + inner


def accepted_by(path: Path, name: str) -> str:
    """The parser that has read the file. One that refuses it raises an error."""
    with TemporaryDirectory() as scratch:
        if name == "Android":
            Path(scratch, "values").mkdir()
            (copy := Path(scratch, "values", "strings.xml")).write_bytes(path.read_bytes())
            _run("aapt2", "compile", copy, "-o", scratch)
            return "aapt2"
        if name == "Qt":
            _run("/usr/lib/qt6/bin/lrelease", path, "-qm", f"{scratch}/out.qm")
            return "lrelease"
    if name in ("FormatJS", "ARB"):
        _run("node", "-e", _FORMATJS, given=json.dumps(list(messages_of(path, "").values())))
        return "FormatJS"
    if name == "Rails":
        _run("ruby", "-ryaml", "-e", "YAML.load_file(ARGV[0])", path)
        return "Ruby"
    others = {".ftl": "fluent.syntax", ".properties": "Java", ".resx": "expat", ".strings": "-"}
    return others.get(path.suffix, "Python's json")


def repeated(path: Path, copies: int) -> str:
    """A catalog with each message several times, under other keys."""
    text = path.read_text("utf-8-sig")
    marks = ["x" * copy for copy in range(copies)]

    def renamed(messages: dict[str, Any]) -> dict[str, Any]:
        return {re.sub("^@?", rf"\g<0>{m}", k): v for m in marks for k, v in messages.items()}

    if path.suffix in (".json", ".arb", ".xcstrings"):
        data = json.loads(text)
        data = data | {"strings": renamed(data["strings"])} if "strings" in data else renamed(data)
        return json.dumps(data, indent=2, ensure_ascii=False)
    if path.suffix == ".yml":
        copied = json.loads(json.dumps(renamed(yaml.safe_load(text)["en"])))  # with no aliases
        return yaml.safe_dump({"en": copied}, allow_unicode=True)
    body = re.search(
        r"<context>.*</context>|<string .*(?=</resources>)|\n  <data .*</data>", text, re.DOTALL
    )
    start, end = body.span() if body else (0, len(text))
    key = r'<name>|name="' if body else r'(?m)^["-]?(?=\w)'
    parts = (re.sub(key, rf"\g<0>{mark}", text[start:end]) for mark in marks)
    return text[:start] + "\n".join(parts) + text[end:]


def _run(*command: object, given: str = "") -> str:
    words = list(map(str, command))
    return subprocess.run(words, input=given, stdout=subprocess.PIPE, text=True, check=True).stdout
