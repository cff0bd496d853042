"""Glossaries as spreadsheets and translation tools save them: CSV, TSV, TBX and TMX."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...core.errors import ConfigError, InputError
from ...core.files import StrPath, display_name, extension
from ...core.languages import language_code
from ..languages import closest, language_named
from ..markup.xml import parse_xml
from .delimited import Row, read_table

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
_HEADER_ROWS = 12  # how far down a header may stand
_SIDES = {
    **dict.fromkeys(("source", "src", "term", "original", "from"), "source"),
    **dict.fromkeys(("target", "tgt", "trg", "translation", "to"), "target"),
    **dict.fromkeys(("text", "word", "language"), ""),
}
_BETWEEN_PARTS = re.compile(r"[\s()\[\]:]+|_(?=term|text)|(?<=term)_")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_UNWANTED = re.compile("deprecated|superseded|not ?recommended|forbidden|obsolete", re.IGNORECASE)
_STATUS = re.compile("status|usage$|normativeAuthorization", re.IGNORECASE)
_NO_TRANSLATION = re.compile(r"[-–—?]*|#N/A|#[A-Z/0]+[!?]")  # a dash, or a formula's error
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\ufeff"))  # they come along with pasted text
_NATIVE_CODE = [f"{{*}}{name}" for name in ("bpt", "ept", "ph", "it", "ut")]

Concept = dict[str, list[tuple[str, bool]]]  # for each language, terms and whether each is wanted


def read_glossary(path: StrPath, source: str, target: str) -> list[tuple[str, str]]:
    """Each term with its translation, in the file's order. Terms without one are left out."""
    if extension(path) in _WORKBOOKS:
        raise InputError.at(path, None, "this is a workbook; save its sheet as CSV (UTF-8)")
    if extension(path) in (".po", ".mo", ".gaz"):
        raise InputError.at(path, None, "this is a gazetteer; give it with -g")
    read = _read_xml if extension(path) in (".tbx", ".tmx", ".xml") else _read_sheet
    rows = read(path, source, target)
    pairs = ((_tidy(term.translate(_INVISIBLE)), _tidy(gloss)) for term, gloss in rows)
    if found := [pair for pair in pairs if pair[0] and not _NO_TRANSLATION.fullmatch(pair[1])]:
        return found
    fix = f"no term has both its {source} and its {target} filled in; check the file"
    raise InputError.at(display_name(path), None, fix)


def _tidy(text: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", text)).strip()


def _read_sheet(path: StrPath, source: str, target: str) -> Iterator[tuple[str, str]]:
    rows = read_table(path)
    if not rows:
        return iter(())
    coded = [_ends_in_languages(row.cells, source, target) for row in rows[:_HEADER_ROWS]]
    if coded[0] and 3 * sum(coded) > 2 * len(coded):  # one such row may be a header
        return _rows_for_pair(rows, source, target)
    start, left, right = _find_columns(rows, source, target)
    if left == right:
        has = ", ".join(rows[0].cells[:8])
        fix = f"no columns for {source} and {target} among: {has}; head them {source} and {target}"
        raise InputError.at(display_name(path), rows[0].line, fix)
    notes = [column for column in range(len(rows[0].cells)) if column not in (left, right)]
    header = rows[start - 1].cells
    statuses = [column for column in notes if _STATUS.search(header[column])]
    return (
        (cells[left], cells[right])
        for _, cells in rows[start:]
        if not any(_UNWANTED.match(cells[column]) for column in statuses)
    )


def _ends_in_languages(cells: list[str], source: str, target: str) -> bool:
    return len(cells) == 4 and all(language_named(cell, source, target) for cell in cells[2:])


def _rows_for_pair(rows: list[Row], source: str, target: str) -> Iterator[tuple[str, str]]:
    """From a table in which each row ends in its own two languages."""
    for _, cells in rows:
        terms = {language_named(cells[side + 2], source, target): cells[side] for side in (0, 1)}
        left, right = closest(terms, source), closest(terms, target)
        if left and right and left != right:
            yield terms[left], terms[right]


def _find_columns(rows: list[Row], source: str, target: str) -> tuple[int, int, int]:
    """The first row of terms, and the columns of the source and the target; equal if unknown."""
    tops = [[_heading(cell, source, target) for cell in row.cells] for row in rows[:_HEADER_ROWS]]
    for at, header in enumerate(tops):
        codes = [heading for heading in header if heading not in ("", "source", "target")]
        left, right = closest(codes, source) or "source", closest(codes, target) or "target"
        if left != right and left in header and right in header:
            return at + 1, header.index(left), header.index(right)
    # With no header there must be two columns. A row that names a language is a header's half.
    first = {top for top, cell in zip(tops[0], rows[0].cells, strict=True) if len(cell) > 3}
    half = "" in tops[0] and not first.isdisjoint((source, target))
    foreign = all(tops[0]) and tops[0][0] != tops[0][1]
    return (0, 0, 0) if len(tops[0]) > 2 or half or foreign else (0, 0, 1)


def _heading(cell: str, source: str, target: str) -> str:
    """The language or the side that a header's cell names, or an empty string."""
    text = " ".join(cell.casefold().split()).strip(":* ")
    if whole := language_named(text, source, target):
        return whole
    # "Term (en-US)", "German term", "source_text"; but not "English definition".
    parts = [part for part in _BETWEEN_PARTS.split(text) if part]
    names = [language_named(part, source, target) or _SIDES.get(part) for part in parts]
    if not names or None in (names[:1] if "(" in text else names):
        return ""
    languages = [name for name in names if name and name not in ("source", "target")]
    if languages:
        return max(languages, key=len)
    return "target" if "target" in names else "source" if "source" in names else ""


def _read_xml(path: StrPath, source: str, target: str) -> Iterator[tuple[str, str]]:
    root = parse_xml(path)
    concepts = [
        *map(_tbx_concept, root.iter("{*}termEntry", "{*}conceptEntry")),
        *map(_tmx_concept, root.iter("{*}tu")),
    ]
    if not concepts and root.tag.rpartition("}")[2].lower() not in ("tbx", "martif", "tmx"):
        raise InputError.at(path, None, "this XML is neither TBX nor TMX; export it as one of them")
    languages = sorted({code for concept in concepts for code in concept if code})
    if concepts and not (closest(languages, source) and closest(languages, target)):
        has = ", ".join(languages) or "no language"
        raise InputError.at(
            path, None, f"this is for {has}, not {source} and {target}; check -s, -t"
        )
    for concept in concepts:
        wanted = [term for term, good in concept.get(closest(concept, target), ()) if good and term]
        for term, _ in concept.get(closest(concept, source), ()) if wanted else ():
            yield term, wanted[0]


def _tbx_concept(entry: Element) -> Concept:
    concept: Concept = {}
    for section in entry.iter("{*}langSet", "{*}langSec"):
        terms = sorted(section.iter("{*}term"), key=lambda term: "preferred" not in _status(term))
        concept.setdefault(_language(section), []).extend(
            (_text(term), not _UNWANTED.search(_status(term))) for term in terms
        )
    return concept


def _status(term: Element) -> str:
    """What the notes beside a term say of its use. Each tool has its own name for that field."""
    notes = (note for group in term.itersiblings("{*}*") for note in group.iter("{*}*"))
    said = (note.text or "" for note in notes if _STATUS.search(note.get("type", note.tag)))
    return " ".join(said).casefold()


def _tmx_concept(unit: Element) -> Concept:
    from lxml.etree import strip_elements

    strip_elements(unit, *_NATIVE_CODE, with_tail=False)
    return {
        _language(variant): [(_text(segment), True) for segment in variant.iter("{*}seg")]
        for variant in unit.iter("{*}tuv")
    }


def _language(element: Element) -> str:
    code = element.get(_XML_LANG) or element.get("lang") or ""
    try:
        return language_named(code) or language_code(code)
    except ConfigError:
        return ""


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))
