"""Manuals in PO files through Apertium: python -m benchmarks.manuals DATA_FOLDER

Spyder's manual is translated with Spyder's own catalog as the gazetteer, and docutils reads each
message and its translation. The checks use none of the product's code.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polib
from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import roles

from .catalogs import APERTIUM, QTLEAP

_LABEL = re.compile(r":(?:guilabel|menuselection):`([^`]+)`")
_TARGET = re.compile(r"<([^<>]+)>$")
_SETTINGS = {"report_level": 5, "halt_level": 5}
_CATALOGS = {
    "reStructuredText": "spyder-docs/doc/locales/pot/panes.pot",
    "man": "xz/po4a/de.po",
    "AsciiDoc": "kicad-doc/src/kicad/po/es.po",
}


def _role(name: str, raw: str, text: str, *_: Any, **__: Any) -> tuple[list[Any], list[Any]]:
    """Stands in for each of Sphinx's roles, and keeps what must not change."""
    target = found[1] if (found := _TARGET.search(text)) else text
    is_text = name in ("guilabel", "menuselection", "dfn", "abbr")
    return [nodes.inline(raw, text, role=name, refuri="" if is_text else target)], []


def structure(message: str) -> Counter[tuple[str, ...]]:
    """What docutils makes of a message: its errors, and each element with what it points to."""
    for name in re.findall(r":([\w:.-]+):`", message):
        roles.register_local_role(name, _role)
    tree = publish_doctree(message, settings_overrides=_SETTINGS)
    found = Counter[tuple[str, ...]]()
    for node in tree.findall(nodes.Element):
        if isinstance(node, nodes.system_message):
            found["error", node[0].astext()] += node["level"] > 1
        elif isinstance(node, nodes.literal):
            found["literal", node.astext()] += 1
        elif isinstance(node, nodes.Inline) and not isinstance(node, nodes.target):
            found[node.tagname, node.get("role", ""), node.get("refuri", "")] += 1
    # The targets of named links are elsewhere in the manual, so both sides lack the same ones.
    found.update(("error", error[0].astext()) for error in tree.transform_messages)
    return +found


def _plain(label: str) -> str:
    return re.sub(r"\\?&(?=\w)|(\.\.\.|[…:.])$", "", label.strip()).strip().casefold()


def _labels(message: str) -> list[str]:
    return [_plain(step) for path in _LABEL.findall(message) for step in path.split("-->")]


def localised(entries: list[polib.POEntry], catalog: Path) -> Iterator[bool]:
    """For each marked label that the catalog has, whether the translation has its wording."""
    wordings: dict[str, set[str]] = {}
    for entry in polib.pofile(str(catalog)).translated_entries():
        wordings.setdefault(_plain(entry.msgid), set()).add(_plain(entry.msgstr))
    for entry in entries:
        written = set(_labels(entry.msgstr))
        yield from (bool(wordings[x] & written) for x in _labels(entry.msgid) if x in wordings)


def cost(catalog: Path, copies: int, folder: Path) -> str:
    """The CPU time and memory that so many copies of a catalog's messages take, with `tr`."""
    template = polib.POFile()
    for copy, entry in product(range(copies), polib.pofile(str(catalog))):
        kept = {name: getattr(entry, name) for name in ("msgid", "comment", "occurrences", "flags")}
        template.append(polib.POEntry(msgctxt=str(copy), **kept))
    template.save(str(path := folder / "copies.pot"))
    command = [str(QTLEAP), "translate", "-s", "en", "-t", "es", "--engine", "tr e E", str(path)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    seconds = usage.ru_utime + usage.ru_stime
    return f"{len(template):,} messages in {seconds:.2f} s and {usage.ru_maxrss / 1024:.0f} MB"


def main(data: Path) -> None:
    templates = data / "projects/spyder-docs/doc/locales/pot"
    catalog = data / "projects/spyder/spyder/locale/es/LC_MESSAGES/spyder.po"
    with TemporaryDirectory() as out:
        options = ["-s", "en", "-t", "es", "--engine", APERTIUM, "-g", str(catalog), "-o", out]
        subprocess.run([QTLEAP, "translate", templates, *options], check=True)
        entries = [entry for path in Path(out).glob("*.po") for entry in polib.pofile(str(path))]
    pairs = [(structure(entry.msgid), structure(entry.msgstr)) for entry in entries]
    errors = sum(any(key[0] == "error" for key in new - old) for old, new in pairs)
    labels = list(localised(entries, catalog))
    print(f"messages: {len(entries)}, of which {sum(bool(e.msgstr) for e in entries)} translated")
    print(f"with a new error: {errors}")
    print(f"with other elements or targets: {sum(old != new for old, new in pairs)}")
    print(f"labels localised: {sum(labels)} of {len(labels)} ({sum(labels) / len(labels):.1%})")
    with TemporaryDirectory() as out:
        for markup, name in _CATALOGS.items():
            costs = (cost(data / "projects" / name, copies, Path(out)) for copies in (1, 10, 40))
            print(f"{markup}: {'; '.join(costs)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
