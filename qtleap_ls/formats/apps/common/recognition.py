"""Telling a catalog from settings and data, in formats that are used for all three."""

import re
from pathlib import Path

from ...languages import language_named
from .nodes import Node
from .paths import slots

_CATALOG_NAME = re.compile(
    r"locale|i18n|l10n|intl|lang|translation|message|string|label|bundle|\bnls\b", re.IGNORECASE
)
_SETTINGS_NAME = re.compile(
    r"""(?x) \.|(?:package(?:-lock)?|composer|manifest|bower|deno|[tj]sconfig(?:\..+)?|.+\.schema
      |_category_|gradle(?:-wrapper)?|log4j2?|logging|mkdocs|pubspec|crowdin
      |(?:application|appsettings|bootstrap|docker-compose)(?:[.-].+)?)\.\w+$"""
)
_VERSION = re.compile(r"v?\d+(?:\.\d+)+\S*")
# One word with a digit, a sign or a capital inside it; or a command with options, paths or a pipe.
_TECHNICAL = re.compile(
    r"""(?x) (?:true|false|null)$
      | (?=[!-~]++$) (?:[\^~./#*@$\d]|\S*?(?:\w[./:_@=\\]+\w|\d|[a-z][A-Z]))
      | (?=[a-z.]) .*?(?:\s--?[a-z]|&&|\s\|\s|\w/\w|\w\.[a-z]{2}|\$\{)"""
)


def has_catalog_path(path: Path) -> bool:
    """Whether its path names a language or catalogs, or its neighbours are its translations."""
    first = slots(path)[0]
    if first.language or _CATALOG_NAME.search(f"{path.absolute().parent.name}/{path.stem}"):
        return True
    return any(map(language_named, first.varieties()))


def is_surely_catalog(path: Path) -> bool:
    """As `de.json`, `app_de.properties` and `locales/de/app.json` are, but not `user_id.json`."""
    if re.search(r"(?i)(?:messages|strings|translations?|bundle)$", path.stem):
        return True
    for slot in (slot for slot in slots(path) if slot.language):
        if slot.below == Path() and (not slot.before or language_named(slot.language)):
            return not _SETTINGS_NAME.match(path.name)
        if slot.below != Path() and _CATALOG_NAME.search("/".join(slot.folder.parts[-2:])):
            return True
    return False


def has_messages(root: Node, path: Path, is_likely: bool) -> bool:
    """Whether enough of its values are words for people. Fewer will do if a catalog `is_likely`."""
    values = {node.name: node.value for node in root.children or ()}
    if _VERSION.fullmatch(values.get("version", "")) and ("name" in values or not is_likely):
        return False
    if not is_likely and (_SETTINGS_NAME.match(path.name) or "$schema" in values):
        return False
    records = {
        leaf
        for group, children in root.groups()
        if group.is_list and children[0].children and not is_likely
        for leaf in group.leaves()
    }
    leaves = [leaf for leaf in root.leaves() if leaf.value.strip()]
    texts = [leaf.value for leaf in leaves if leaf.syntax and leaf not in records]
    words = [t for t in texts if not _TECHNICAL.match(t[:200]) and any(map(str.isalpha, t))]
    if is_likely:
        return len(words) >= 0.3 * len(leaves)
    # A lone word in lower case or in capitals may be a setting's value.
    prose = [text for text in words if " " in text or not (text.islower() or text[2:].isupper())]
    return bool(prose) and len(words) >= 0.75 * len(leaves) and len(prose) >= 0.55 * len(leaves)
