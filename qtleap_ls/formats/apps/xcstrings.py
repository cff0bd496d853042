"""Xcode's string catalogs: one JSON file with every language.

Xcode writes the file anew each time, and so do we, in its layout.
"""

import json
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from ...core.document import Languages
from ...core.errors import InputError
from ...core.files import StrPath
from ...core.languages import likely_subtags
from ..declared import declared_language, language_tag
from ..documents import File
from ..languages import closeness, closest, same_language
from .common.apple import APPLE
from .common.catalog import LOCKED, TextFile
from .common.history import History, is_outdated
from .common.messages import Keyed, Message, fill, segments_of
from .common.plurals import Form, target_forms

Json = dict[str, Any]
Place = tuple[str, ...]  # of a text in a localization, as ("variations", "plural", "one")

_EMPTY = re.compile(r'(?m)^( *+)(".*" : )\{\}(?=,?$)')


class StringCatalog(TextFile):
    def __init__(self, path: StrPath) -> None:
        super().__init__(path)
        try:
            self.data: Json = json.loads(self.text)
            self.original = declared_language(self.data["sourceLanguage"])
            self.strings: dict[str, Json] = self.data["strings"]
            names = {
                name for entry in self.strings.values() for name in entry.get("localizations", {})
            }
        except json.JSONDecodeError as error:
            fix = f"cannot be read as JSON ({error.msg}); correct it or export it again"
            raise self.error(error.pos, fix) from error
        except (AttributeError, KeyError, TypeError, RecursionError) as error:
            raise self.invalid() from error
        self.names: dict[str, str] = {
            declared_language(name): name for name in (*sorted(names), self.data["sourceLanguage"])
        }

    def invalid(self) -> InputError:
        return InputError.at(self.name, None, "this is no string catalog as Xcode writes them")

    def name_of(self, language: str) -> str:
        """The file's own name for a language, or else Xcode's."""
        if (code := closest(self.names, language)) and closeness(code, language) == 2:
            return self.names[code]
        if language in ("zh", "zh_CN", "zh_TW"):
            return f"zh-{likely_subtags(language).script}"
        return language_tag(language)

    def localization(self, key: str, name: str) -> Json:
        """The key is its own text in the app's language."""
        found: Json = self.strings.get(key, {}).get("localizations", {}).get(name, {})
        is_original = name == self.data["sourceLanguage"] and key in self.strings
        return found or (
            {"stringUnit": {"state": "translated", "value": key}} if is_original else {}
        )

    def lines(self) -> dict[str, int]:
        lines, line, at = {}, 1, 0
        indentation = re.search(r'"strings"\s*:\s*\{\s*?(\n[ \t]*)"', self.text)
        for found in re.finditer(f'{indentation[1]}"', self.text) if indentation else ():
            line += self.text.count("\n", at, found.end())
            at = found.end()
            lines[json.JSONDecoder().raw_decode(self.text, at - 1)[0]] = line
        return lines

    def write(self, data: Json) -> bytes:
        indentation = re.match(r'\{\n([ \t]+)"[^"]*"( ?:)', self.text)
        step, colon = indentation.groups() if indentation else ("  ", " :")
        text = json.dumps(data, ensure_ascii=False, indent=step, separators=(",", f"{colon} "))
        text = _EMPTY.sub(r"\1\2{\n\n\1}", text)
        return self.encode(text + self.text[len(self.text.rstrip()) :])


def read(path: StrPath, languages: Languages) -> File:
    return _file(StringCatalog(path), languages, None, {})


def _file(
    source: StringCatalog, languages: Languages, path: StrPath | None, history: History
) -> File:
    output = StringCatalog(path) if path else source
    names = (
        source.names.get(closest(source.names, languages.source), ""),
        output.name_of(languages.target),
    )
    messages: list[Message] = []
    dropped: dict[str, str] = {}
    strings = {}
    try:
        lines = source.lines()
        for key, entry in source.strings.items():
            own = entry.get("localizations", {})
            earlier = output.strings.get(key, {}).get("localizations", {})
            merged = _merged(own, earlier, names[1])
            note, wording = entry.get("comment", ""), source.localization(key, names[0])
            if wording and entry.get("shouldTranslate", True) and not LOCKED.search(note):
                old = merged.get(names[1]) or source.localization(key, names[1])
                found, new = _messages(f"{names[1]}/{key}", wording, old, languages.target, history)
                for message in found:
                    message.line, message.note = lines.get(key, 0), note
                    message.translation_line = message.line
                    message.context = message.key.partition("/")[2]
                messages += found
                if new is not old and found:
                    dropped |= _lost(f"{names[1]}/{key}", old, found)
                    merged = dict(sorted((merged | {names[1]: new}).items()))
            strings[key] = entry if merged == own else _with(entry, "localizations", merged)
        for key, entry in output.strings.items():
            if key not in strings:
                for name, old in entry.get("localizations", {}).items():
                    if name != names[0]:
                        dropped |= _lost(f"{name}/{key}", old, [])
        segments = segments_of(messages, "", history)
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise source.invalid() from error

    def render() -> bytes:
        fill(messages, segments, languages.target)
        data = source.data | {"strings": strings}
        return output.encode(output.text) if data == output.data else output.write(data)

    refusal = None
    if not same_language(source.original, languages.source):
        fix = f"its sourceLanguage is {source.original}, not {languages.source}; correct -s"
        refusal = InputError.at(source.name, None, fix)
    language = closest(source.names, languages.target) if names[0] else ""
    declared = Languages(languages.source, language)
    keyed = Keyed(messages, partial(_file, source, languages), dropped, None)
    return File(segments, render, declared, refusal, keyed=keyed)


def _messages(
    name: str, wording: Json, old: Json, language: str, history: History
) -> tuple[list[Message], Json]:
    """A string's messages, and its localization: the `old` one, if that lacks nothing."""
    new, forms = deepcopy(wording), dict[Place, Form]()
    _set_forms(new, (), language, forms)
    units, translations = dict(_units(new)), {p: u for p, u in _units(old) if u.get("value")}
    messages = []
    for place, unit in units.items():
        if unit["value"].strip():
            messages.append(
                Message(_key(name, place), unit["value"], APPLE, 0, form=forms.get(place))
            )
            messages[-1].put = partial(_put, unit)
    places = [place for place, unit in units.items() if unit["value"].strip()]
    outdated = [is_outdated(history, message.key, message.source) for message in messages]
    translations = {
        place: unit
        for place, unit in translations.items()
        if unit.get("state") != "new" and not _is_refused(history, _key(name, place), unit["value"])
    }
    # A translator may vary a text by number or by device in another way than the source does.
    is_whole = (
        bool(translations) and len(translations) == len(list(_units(old))) and not any(outdated)
    )
    for place, message, is_old in zip(places, messages, outdated, strict=True):
        unit = translations.get(place) or ([*translations.values()][-1] if is_whole else {})
        if unit and not is_old:
            message.translation = unit["value"]
            message.is_draft = unit.get("state") != "translated" or (
                place not in translations and not message.form
            )
            message.is_approved = not message.is_draft
            units[place].update(unit)
    return messages, old if is_whole else new


def _merged(source: Json, output: Json, target: str) -> Json:
    """A string's localizations. The source has the last word, except on a target of the output."""

    def is_finished(localizations: Json) -> bool:
        states = {unit.get("state") for _, unit in _units(localizations.get(target, {}))}
        return states == {"translated"}

    if target not in output or (is_finished(source) and not is_finished(output)):
        return output | source
    return output | source | {target: output[target]}


def _set_forms(node: Json, place: Place, language: str, forms: dict[Place, Form]) -> None:
    if place[-2:] == ("variations", "plural"):
        texts = {name: " ".join(u["value"] for _, u in _units(node[name])) for name in node}
        wanted = sorted(target_forms(texts, language), key=lambda form: form.category)
        copies = {form.category: deepcopy(node[form.origin]) for form in wanted}
        node.clear()
        node.update(copies)
        forms |= {(*place, form.category): form for form in wanted}
    for name, child in node.items():
        if isinstance(child, dict):
            _set_forms(child, (*place, name), language, forms)


def _units(node: Json, place: Place = ()) -> Iterator[tuple[Place, Json]]:
    for name, child in node.items():
        if name == "stringUnit":
            yield place, child
        elif isinstance(child, dict):
            yield from _units(child, (*place, name))


def _key(name: str, place: Place) -> str:
    steps = (
        step for step in place if step not in ("variations", "substitutions", "plural", "device")
    )
    return "|".join([name, *steps])


def _lost(name: str, old: Json, messages: list[Message]) -> dict[str, str]:
    kept = {message.key for message in messages if message.translation is not None}
    values = {_key(name, place): unit.get("value", "") for place, unit in _units(old)}
    return {key: value for key, value in values.items() if value and key not in kept}


def _is_refused(history: History, key: str, value: str) -> bool:
    return key in history and history[key].state == "untranslated" and history[key].source == value


def _put(unit: Json, value: str, is_final: bool) -> None:
    unit.update(state="translated" if is_final else "needs_review", value=value)


def _with(entry: Json, name: str, value: Json) -> Json:
    return dict(sorted((entry | {name: value}).items()))
