"""Real apps' catalogs: python -m benchmarks.apps DATA_FOLDER [engine] [labels] [updates] [speed]

engine: each source catalog goes through Apertium, and the platform's parser reads the result.
labels: the German catalog, as a gazetteer, must localise its own labels in a sentence.
updates: the German catalog is updated twice, and must keep its translations.
speed: each catalog, and ten copies of its messages, with `cat` as the engine.

The checks use other programs' parsers and a pattern of their own, and none of the product's code.
"""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .app_parsers import Messages, accepted_by, messages_of, repeated
from .catalogs import APERTIUM, QTLEAP


class App(NamedTuple):
    name: str
    pattern: str  # of its paths
    english: str = "en"
    german: str = "de"

    def path(self, data: Path, language: str) -> Path:
        code = self.english if language == "en" else self.german
        return data / "projects" / self.pattern.format(code)


APPS = (
    App("nested JSON", "excalidraw/packages/excalidraw/locales/{}.json", german="de-DE"),
    App("i18next", "element-call/locales/{}/app.json"),
    App("FormatJS", "overseerr/src/i18n/locale/{}.json"),
    App("WebExtension", "keepassxc-browser/keepassxc-browser/_locales/{}/messages.json"),
    App("ARB", "wger/lib/l10n/app_{}.arb"),
    App("Android", "aegis/app/src/main/res/values{}/strings.xml", "", "-de-rDE"),
    App(".strings", "stats/Stats/Supporting Files/{}.lproj/Localizable.strings"),
    App(".xcstrings", "icecubes/IceCubesApp/Resources/Localization/Localizable.xcstrings"),
    App(".properties", "cryptomator/src/main/resources/i18n/strings{}.properties", "", "_de"),
    App("Rails", "thredded/config/locales/{}.yml"),
    App("Fluent", "firefox-send/public/locales/{}/send.ftl", "en-US"),
    App("Qt", "keepassxc/share/translations/keepassxc_{}.ts"),
    App(".resx", "naps2/NAPS2.Lib/Lang/Resources/UiStrings{}.resx", "", ".de"),
)

_VARIABLE = re.compile(
    r"""\{\{[^{}]+\}\} | %\{\w+\} | \{\s*[-$]?[\w-]+\s*(?:\}|,|->) | \$\w+\$ | \$\d | %\#@\w+@
    | %L?[\dn](?![\d$]) | %(?:\.\d)?(?:ll)?[sdf@] | </?\w+(?=/?>|\s\w+=)""",
    re.VERBOSE,
)
_BRANCH = re.compile(r"(?:(?<=[,}])|(?<=[,}] ))(=\d|zero|one|two|few|many|other) ?\{")
_LABEL = re.compile(r"[A-Z][a-z]+(?: [A-Za-z][a-z]+){0,2}")


def variables(message: str) -> Counter[str] | set[str]:
    """A message with plurals may get more branches, so there only the names count."""
    found = _VARIABLE.findall(_BRANCH.sub("", re.sub(r"%\d+\$", "%", message)))
    return set(found) if re.search(r"plural,|->", message) else Counter(found)


def translate(*options: object, language: str = "de", given: str = "") -> str:
    command = [str(QTLEAP), "translate", "-s", "en", "-t", language, *map(str, options)]
    done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(command)}\n{done.stderr}")
    return done.stdout


def through_engine(app: App, data: Path, scratch: Path) -> str:
    source = app.path(data, "en")
    output = scratch / f"out{source.suffix}"
    if source.suffix == ".xcstrings":  # it has Spanish already
        catalog = json.loads(source.read_bytes())
        for entry in catalog["strings"].values():
            entry.get("localizations", {}).pop("es", None)
        (source := scratch / source.name).write_text(json.dumps(catalog, indent=2))
    translate(source, "-o", output, "--engine", APERTIUM, language="es")
    before, after = messages_of(source, "en"), messages_of(output, "es")
    lost = [key for key in before if key not in after]
    wrong = [k for k in before if k in after and variables(before[k]) != variables(after[k])]
    for key in lost + wrong:
        print(f"  {key}: {before[key]!r} -> {after.get(key)!r}", file=sys.stderr)
    changed = sum(after.get(key) != text for key, text in before.items())
    parser = accepted_by(output, app.name)
    return f"{len(before):,} | {changed:,} | {len(lost)} | {len(wrong)} | {parser}"


def _labels(english: Messages, german: Messages) -> dict[str, set[str]]:
    labels: dict[str, set[str]] = {}
    for key, text in english.items():
        label, translation = (
            re.sub(r"&(?=\w)|(?:\.\.\.|[…:])$", "", t).strip() for t in (text, german.get(key, ""))
        )
        if _LABEL.fullmatch(label) and translation:
            labels.setdefault(label, set()).add(" ".join(translation.split()))
    return {label: found for label, found in labels.items() if label not in found}


def own_labels(app: App, data: Path, scratch: Path) -> str:
    german = app.path(data, "de")
    labels = _labels(messages_of(app.path(data, "en"), "en"), messages_of(german, "de"))
    given = "".join(f'Click "{label}" to go on.\n' for label in labels)
    lines = translate("-g", german, "--engine", "cat", given=given).splitlines()
    missed = [
        line
        for line, wanted in zip(lines, labels.values(), strict=True)
        if not any(one in " ".join(line.split()) for one in wanted)
    ]
    print(*(f"  {line}\n" for line in missed), sep="", end="", file=sys.stderr)
    return f"{len(labels):,} | {len(labels) - len(missed):,}"


def updates(app: App, data: Path, scratch: Path) -> str:
    source, german = app.path(data, "en"), app.path(data, "de")
    output = Path(shutil.copyfile(german, scratch / f"out{german.suffix}"))
    translate(source, "-o", output, "--engine", "tr a-z A-Z")
    first = {path: path.read_bytes() for path in scratch.iterdir()}
    translate(source, "-o", output, "--engine", "false")
    is_same = first == {path: path.read_bytes() for path in scratch.iterdir()}
    english, before, after = (
        messages_of(source, "en"),
        messages_of(german, "de"),
        messages_of(output, "de"),
    )
    own = {key: text for key, text in before.items() if text and text != english.get(key)}
    kept = sum(after.get(key) == text for key, text in own.items())
    added = sum(after[key] != before.get(key) for key in after)
    return f"{len(own):,} | {kept:,} | {added:,} | {is_same}"


def _cost(source: Path, output: Path) -> tuple[float, float]:
    """CPU seconds and megabytes."""
    options = ["-s", "en", "-t", "sv", "--engine", "cat", "-o", str(output)]
    command = ["/usr/bin/time", "-f", "%U %S %M", str(QTLEAP), "translate", str(source), *options]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    user, system, kilobytes = map(float, said.split()[-3:])
    return user + system, kilobytes / 1024


def speed(app: App, data: Path, scratch: Path) -> str:
    original, cells = app.path(data, "en"), list[str]()
    for copies in 1, 10:
        (source := scratch / f"en{original.suffix}").write_text(repeated(original, copies))
        output = scratch / f"out{copies}{original.suffix}"
        (seconds, memory), (again, _) = _cost(source, output), _cost(source, output)
        cells += (
            f"{source.stat().st_size / 1000:,.0f}",
            f"{seconds:.2f}",
            f"{again:.2f}",
            f"{memory:.0f}",
        )
    return " | ".join(cells)


PARTS: dict[str, tuple[Callable[[App, Path, Path], str], str]] = {
    "engine": (through_engine, "messages | changed | keys lost | other variables | accepted by"),
    "labels": (own_labels, "labels | localised"),
    "updates": (updates, "translations | kept | added | second run same"),
    "speed": (speed, "kB | s | s again | MB | kB ×10 | s | s again | MB"),
}


def main(data: Path, *parts: str) -> None:
    for measure, header in (PARTS[part] for part in parts or PARTS):
        print(f"\n| format | {header} |")
        for app in APPS:
            with TemporaryDirectory() as scratch:
                print(f"| {app.name} | {measure(app, data, Path(scratch))} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not PARTS.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *sys.argv[2:])
