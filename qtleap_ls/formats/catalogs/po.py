"""PO and POT files. New translations are fuzzy, and old ones are kept."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ...core import kinds
from ...core.dialects import DIALECTS
from ...core.document import Languages, Problem, Segment
from ...core.errors import InputError
from ...core.files import StrPath
from ...core.text import Text, edited
from ..declared import declared_language, encode_parts, is_other_source, whose_language
from ..documents import File, is_reused, is_untranslated, target_of
from ..inline.parts import Markup
from .accelerators import (
    mark_key,
    markers_in,
    shown_translation,
    splits_word,
    take_accelerator,
    words_in,
)
from .directives import accidental_directives, dialect_of, escape_directives
from .plurals import numbers_by_form, plural_rule
from .po_entries import PoEntry, read_po
from .po_markup import Markups, is_of_document
from .po_merge import merge

_VARIABLE = re.compile(r"[%{$]")
# These ask for the translators' names, and not for a translation.
_CREDITS = re.compile(r"translator[-_]credits|(NAME|EMAIL) OF TRANSLATORS")
_PLURAL_COPIED = Problem("one translation fills several plural forms", code="plural-copied")
_CONTENT_TYPE = {"Content-Type": "text/plain; charset=UTF-8"}


def read(path: StrPath, languages: Languages) -> File:
    po = read_po(path)
    catalog = Catalog(po.text, po.entries, po.name, languages)
    encoding, keeps_charset = po.encoding, po.keeps_charset

    def render() -> bytes:
        try:
            if keeps_charset:
                return encode_parts(catalog.write({}), encoding)
        except UnicodeEncodeError:
            pass  # the translations need more characters than the file's charset has
        return encode_parts(catalog.write(_CONTENT_TYPE), "UTF-8")

    declared = catalog.declared_languages()
    merges, skipped = partial(merge, path), catalog.skipped
    return File(catalog.segments, render, declared, catalog.refusal, merge=merges, skipped=skipped)


class Catalog:
    """A catalog's entries as segments: one for each translation that it has or lacks."""

    def __init__(self, text: str, entries: list[PoEntry], name: str, languages: Languages) -> None:
        self.segments: list[Segment] = []
        self.refusal: InputError | None = None
        self._text, self._name = text, name
        self._newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        if not entries or entries[0].msgid or entries[0].key:
            self._header = PoEntry("", "", None, [""], head=f'msgid ""{self._newline}')
        else:
            self._header = entries[0]
        entries = [e for e in entries if e.msgid and not _CREDITS.fullmatch(e.key or e.msgid)]
        self._markups = Markups(entries)
        wanted = [e for e in entries if any(e.translations) or not self._markups.is_code(e)]
        self.skipped, entries = len(entries) - len(wanted), wanted
        plurals = any(entry.plural is not None for entry in entries)
        self._fields = self._header_changes(*languages, plurals)
        self._markers = markers_in(entry.msgid for entry in entries)
        self._words = words_in(entry.msgid for entry in entries if "_" in self._markers)
        self._forms = self._read_forms() if plurals else []
        self._singular = next((at for at, form in enumerate(self._forms) if 1 in form), 0)
        self._unfinished = []
        for context, entry in enumerate(entries):
            count = len(self.segments)
            forms = self._add_segments(entry, context)
            if not all(entry.translations):
                self._unfinished.append((entry, forms, self.segments[count:]))

    def declared_languages(self) -> Languages:
        source, target, poedit = (
            declared_language(self._field(name))
            for name in ("X-Source-Language", "Language", "X-Poedit-Language")
        )
        return Languages(source, target or poedit)

    def write(self, more_fields: dict[str, str]) -> Iterator[str]:
        yield self._write_header(more_fields)
        yield from edited(self._text, self._edits(), self._header.end)

    def _edits(self) -> Iterator[tuple[int, int, str]]:
        for entry, forms, segments in self._unfinished:
            if not any(map(is_untranslated, segments)):
                fuzzy = not segments or any(segment.state != "final" for segment in segments)
                written = entry.write([form() for form in forms], self._newline, fuzzy)
                yield entry.start, entry.end, written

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

    def _refuse(self, cause: str) -> None:
        self.refusal = self.refusal or InputError.at(self._name, self._header.line, cause)

    def _header_changes(self, source: str, target: str, plurals: bool) -> dict[str, str]:
        changes = {}
        declared, rule = self._field("Language"), self._field("Plural-Forms")
        whose = whose_language(declared, source, target)
        if whose == "other":
            self._refuse(f"its Language is {declared}, not {target}; correct it or -t")
        if is_other_source(original := self._field("X-Source-Language"), source):
            self._refuse(f"its X-Source-Language is {original}, not {source}; correct it or -s")
        if whose != "target":
            changes["Language"] = target
        # A template has `nplurals=INTEGER`, or the source language's rule.
        if ("INTEGER" in rule or whose == "source") if rule else plurals:
            if usual := plural_rule(target):
                changes["Plural-Forms"] = usual
            elif plurals:
                fix = "set Language and Plural-Forms in the header"
                self._refuse(f"the plural forms of {target} are not known; {fix}")
        if self._field("Content-Transfer-Encoding") == "ENCODING":
            changes["Content-Transfer-Encoding"] = "8bit"
        return changes

    def _read_forms(self) -> list[list[int]]:
        try:
            return numbers_by_form(self._fields.get("Plural-Forms") or self._field("Plural-Forms"))
        except ValueError:
            self._refuse("its Plural-Forms is not a rule such as nplurals=2; plural=(n != 1);")
            return []

    def _add_segments(self, entry: PoEntry, context: int) -> list[Callable[[], str]]:
        """Add an entry's segments, and return a function for each msgstr that gives its text."""
        forms: list[Callable[[], str]] = []
        untranslated: dict[bool, Segment] = {}
        for at in range(max(len(entry.translations), len(self._forms) if entry.plural else 1)):
            if old := "".join(entry.translations[at : at + 1]):
                segment = self._segment(
                    entry, context, plural=bool(entry.plural) and at != self._singular
                )
                shown = shown_translation(old.strip(), segment.source.string, segment.accelerator)
                segment.target, segment.msgstrs = Text(shown), tuple(entry.translations)
                segment.state = "draft" if entry.is_fuzzy else "final"
                forms.append(partial(str, old))
            elif entry.plural is None or at < len(self._forms):
                plural = self._takes_plural(entry, at)
                if plural not in untranslated:
                    untranslated[plural] = self._new_segment(entry, context, plural)
                elif self._forms[at] and _PLURAL_COPIED not in untranslated[plural].problems:
                    untranslated[plural].problems.append(_PLURAL_COPIED)
                form = at, len(self._forms) if entry.plural else 1
                written = untranslated[plural], entry.original(plural), self._markups.of(entry)
                forms.append(partial(_msgstr, *written, *form))
        return forms

    def _takes_plural(self, entry: PoEntry, form: int) -> bool:
        """Whether a form is to be translated from the msgid_plural."""
        if entry.plural is None or (numbers := self._forms[form]) == [1]:
            return False
        # "One file" will not do for a form that 21 takes too.
        shows_number = bool(_VARIABLE.search(entry.msgid)) >= bool(_VARIABLE.search(entry.plural))
        return not (1 in numbers and shows_number and len(self._forms) > 1)

    def _segment(self, entry: PoEntry, context: int, plural: bool) -> Segment:
        """Its source lacks the accelerator, and the white space at the message's ends."""
        note, dialect = (entry.note, dialect_of(entry.flags)) if entry.comments else ("", "")
        syntax = DIALECTS.get(dialect)
        markers = self._markers - {syntax.sign} if syntax else self._markers  # Scheme has `~a`
        if (markup := self._markups.of(entry)) or is_of_document(entry):
            markers = set()
        shown, accelerator = take_accelerator(entry.original(plural).strip(), markers)
        segment = Segment(Text(shown), number=entry.line, context=context, key=entry.key)
        segment.note, segment.dialect = note, dialect
        segment.plural, segment.accelerator = plural, accelerator
        segment.msgid = f"{entry.msgid}\0{entry.plural}" if entry.plural else entry.msgid
        if markup:
            segment.source.spans, segment.parsed = markup.spans(shown), True
        self.segments.append(segment)
        return segment

    def _new_segment(self, entry: PoEntry, context: int, plural: bool) -> Segment:
        """A segment that is still to be translated."""
        segment = self._segment(entry, context, plural)
        source, dialect, accelerator = segment.source, segment.dialect, segment.accelerator
        if accelerator and splits_word(source.string, accelerator.offset or 0, self._words):
            segment.accelerator = accelerator._replace(splits_word=True)
        source.add_spans(accidental_directives(source.string, dialect))
        for span in (span for span in source.spans if span.kind == kinds.FORMAT):
            why = f"kept, as a directive; if it is none, flag the entry no-{dialect}-format"
            segment.problems.append(Problem(why, source[span], code="directive-in-prose"))
        return segment


def _msgstr(segment: Segment, original: str, markup: Markup | None, form: int, forms: int) -> str:
    """The segment's translation, with the white space at the ends of the original."""
    source, target = segment.source, target_of(segment)
    if len(segment.msgstrs) == forms and segment.msgstrs[form] and _is_as_written(segment):
        segment.problems[:] = (one for one in segment.problems if one != _PLURAL_COPIED)
        return segment.msgstrs[form]
    if target.string == source.string or not target.string.strip():
        return original
    target = escape_directives(target, source, segment.dialect)
    string = mark_key(target, segment.accelerator) if segment.accelerator else target.string
    if markup and not is_reused(segment):
        string = markup.write(target, source.string)
    before, _, after = original.partition(original.strip() or original)
    return before + string.strip() + after


def _is_as_written(segment: Segment) -> bool:
    """Whether no block has changed the target since a memory gave it."""
    source, words = segment.source.string, target_of(segment).string.split()
    shown = (shown_translation(one.strip(), source, segment.accelerator) for one in segment.msgstrs)
    return words in map(str.split, (*segment.msgstrs, *shown))
