"""Translating a PO or POT file in place. New translations are fuzzy, and old ones are kept."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ...core.document import Problem, Segment
from ...core.errors import InputError
from ...core.files import BOM, StrPath, display_name, read_blocks
from ...core.text import Text, edited
from ..declared import decode_declared, encode_parts, whose_language
from ..documents import Loaded, target_of
from .accelerators import find_key, mark_key, markers_in, strip_accelerator
from .directives import accidental_directives, dialect_of, escape_directives
from .plurals import numbers_by_form, plural_rule
from .po_entries import Entry, read_entries

_CHARSET = re.compile(rb'(?mi)^(?:msgstr )?"Content-Type:[^"]*charset=(?!CHARSET)([\w.:-]+)')
_VARIABLE = re.compile(r"[%{$]")
# These ask for the translators' names, and not for a translation.
_CREDITS = re.compile(r"translator[-_]credits|(NAME|EMAIL) OF TRANSLATORS")
_SHARED = Problem("one translation fills several plural forms")
_CONTENT_TYPE = {"Content-Type": "text/plain; charset=UTF-8"}


def load(path: StrPath, source_language: str, target_language: str) -> Loaded:
    data = b"".join(read_blocks(path))
    if b"\n" not in data:  # lines that end in CR alone would all be one comment
        data = data.replace(b"\r", b"\n")
    name = display_name(path)
    declared = found[1].decode() if (found := _CHARSET.search(data)) else ""
    text, encoding = decode_declared(data, declared or "UTF-8", name)
    # msgfmt refuses a BOM.
    file = _File(text.removeprefix(BOM), name, encoding, source_language, target_language)

    def render() -> bytes:
        try:
            if declared and not text.startswith(BOM):
                return encode_parts(file.write({}), encoding)
        except UnicodeEncodeError:
            pass  # the translations need more characters than the file's charset has
        return encode_parts(file.write(_CONTENT_TYPE), "UTF-8")

    return Loaded(file.segments, render)


class _File:
    def __init__(self, text: str, name: str, encoding: str, source: str, target: str) -> None:
        self.segments: list[Segment] = []
        self._text, self._name = text, name
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        entries = list(read_entries(text, name, encoding))
        if not entries or entries[0].msgid or entries[0].context:
            self._header = Entry(1, 0, 0, "", f'msgid ""{self._newline}', "", "", None, [""])
        else:
            self._header = entries.pop(0)
        entries = [entry for entry in entries if entry.msgid]
        plurals = any(entry.plural is not None for entry in entries)
        self._fields = self._header_changes(source, target, plurals)
        self._markers = markers_in(entry.msgid for entry in entries)
        self._forms = self._read_forms() if plurals else []
        self._wanted = [
            (entry, self._plan(entry))
            for entry in entries
            if not all(entry.translations) and not _CREDITS.fullmatch(entry.context or entry.msgid)
        ]

    def write(self, more_fields: dict[str, str]) -> Iterator[str]:
        edits = (
            (entry.start, entry.end, entry.write([form() for form in forms], self._newline))
            for entry, forms in self._wanted
        )
        yield self._write_header(more_fields)
        yield from edited(self._text, edits, self._header.end)

    def _write_header(self, more: dict[str, str]) -> str:
        header = old = self._header.translations[0]
        for name, value in (self._fields | more).items():
            header, count = re.subn(rf"(?mi)^{name}:.*", f"{name}: {value}", header)
            if not count:
                header = f"{header.rstrip()}\n{name}: {value}\n".lstrip()
        if header == old:
            return self._text[: self._header.end]
        gap = "" if self._header.end else 2 * self._newline
        written = self._header.write([header], self._newline, fuzzy=False)
        return self._text[: self._header.start] + written + gap

    def _field(self, name: str) -> str:
        found = re.search(rf"(?mi)^{name}:(.*)", self._header.translations[0])
        return found[1].strip() if found else ""

    def _error(self, cause: str) -> InputError:
        return InputError.at(self._name, self._header.line, cause)

    def _header_changes(self, source: str, target: str, plurals: bool) -> dict[str, str]:
        changes = {}
        declared, rule = self._field("Language"), self._field("Plural-Forms")
        whose = whose_language(declared, source, target)
        if whose == "other":
            raise self._error(f"its Language is {declared}, not {target}; correct it or -t")
        if whose != "target":
            changes["Language"] = target
        # A template has a stand-in for the rule, or the source's.
        if ("INTEGER" in rule or whose == "source") if rule else plurals:
            if usual := plural_rule(target):
                changes["Plural-Forms"] = usual
            elif plurals:
                raise self._error(
                    f"the plural forms of {target} are not known; "
                    f"set Language and Plural-Forms in the header"
                )
        if self._field("Content-Transfer-Encoding") == "ENCODING":
            changes["Content-Transfer-Encoding"] = "8bit"
        return changes

    def _read_forms(self) -> list[list[int]]:
        try:
            return numbers_by_form(self._fields.get("Plural-Forms") or self._field("Plural-Forms"))
        except ValueError as error:
            example = "nplurals=2; plural=(n != 1);"
            raise self._error(f"its Plural-Forms is not a rule such as {example}") from error

    def _plan(self, entry: Entry) -> list[Callable[[], str]]:
        """How to write each msgstr of an entry."""
        if entry.plural is None:
            return [self._message(entry, entry.msgid).write]
        messages: dict[str, _Message] = {}
        forms: list[Callable[[], str]] = []
        # "One file" will not do for a form that 21 takes too.
        counts = bool(_VARIABLE.search(entry.msgid)) >= bool(_VARIABLE.search(entry.plural))
        for at, numbers in enumerate(self._forms):
            if old := "".join(entry.translations[at : at + 1]):
                forms.append(partial(str, old))
                continue
            singular = numbers == [1] or (1 in numbers and counts and len(self._forms) > 1)
            string = entry.msgid if singular else entry.plural
            if string not in messages:
                messages[string] = self._message(entry, string)
            elif numbers and _SHARED not in messages[string].segment.problems:
                messages[string].segment.problems.append(_SHARED)
            forms.append(messages[string].write)
        return forms + [partial(str, old) for old in entry.translations[len(forms) :] if old]

    def _message(self, entry: Entry, string: str) -> "_Message":
        message = _Message(entry, string, self._markers)
        self.segments.append(message.segment)
        return message


class _Message:
    """A msgid as a segment, without its accelerator and the white space around it."""

    __slots__ = "_after", "_before", "_key", "_string", "segment"

    def __init__(self, entry: Entry, string: str, markers: set[str]) -> None:
        self._string = string
        inner = string.strip()
        self._before, _, self._after = string.partition(inner) if inner else (string, "", "")
        found = find_key(inner) if markers else None
        self._key = (found[1], found[2]) if found and found[1] in markers else None
        shown, dialect = strip_accelerator(inner) if self._key else inner, dialect_of(entry.flags)
        source = Text(shown, accidental_directives(shown, dialect))
        self.segment = Segment(source, number=entry.line, context=entry.start, dialect=dialect)
        for span in source.spans:
            why = f"kept, as a directive; if it is none, flag the entry no-{dialect}-format"
            self.segment.problems.append(Problem(why, source[span]))

    def write(self) -> str:
        source, target = self.segment.source, target_of(self.segment)
        if target.string == source.string or not target.string.strip():
            return self._string
        target = escape_directives(target, source, self.segment.dialect)
        string = mark_key(target, *self._key) if self._key else target.string
        return self._before + string.strip() + self._after
