"""Glossaries as spreadsheets and translation tools save them: XLSX, CSV, TSV, TBX and TMX."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...core.files import StrPath, display_name, extension
from ..languages import closest, language_named
from ..markup.xml import parse_xml
from .delimited import TableRow, read_tables
from .headers import HEADER_ROWS, Columns, columns_headed, split_header
from .term_cells import pairs_in, tidy_pair
from .tmx import language_of, plain_text, variants_of

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_SIDES = {
    **dict.fromkeys(("source", "src", "term", "original", "from"), "source"),
    **dict.fromkeys(("target", "tgt", "trg", "translation", "to"), "target"),
    **dict.fromkeys(("text", "word", "language"), ""),
}
_ALSO_WORDS = ("id", "in", "no")  # as headings, these codes count only if nothing else does
_BETWEEN_PARTS = re.compile(r"[\s()\[\]:]+|_(?=term|text)|(?<=term)_")
_UNWANTED = re.compile("deprecated|superseded|not ?recommended|forbidden|obsolete", re.IGNORECASE)
_STATUS = re.compile(".*(status|usage$|normativeAuthorization)", re.IGNORECASE | re.DOTALL)

Concept = dict[str, list[tuple[str, bool]]]  # for each language, terms and whether each is wanted


def read_glossary(path: StrPath, source: str, target: str) -> list[tuple[str, str]]:
    """Each term with each of its translations, in the file's order."""
    if extension(path) in (".tbx", ".tmx", ".xml"):
        pairs = (tidy_pair(*row) for row in _read_xml(path, source, target))
    else:
        pairs = (pair for row in _read_sheets(path, source, target) for pair in pairs_in(*row))
    if found := list(filter(all, pairs)):
        return found
    fix = f"no term has both its {source} and its {target} filled in; check the file"
    raise InputError.at(display_name(path), None, fix)


def _read_sheets(path: StrPath, source: str, target: str) -> Iterator[tuple[str, str]]:
    """Of several sheets, those with a header for the pair: the others may be notes or a legend."""
    tables = read_tables(path)
    headed = [
        rows
        for rows in (tables if len(tables) > 1 else ())
        if any(_term_columns(cells, source, target) for _, cells in rows[:HEADER_ROWS])
    ]
    if len(tables) > 1 and not headed:
        fix = f"none of its sheets has columns for {source} and {target}; head them so"
        raise InputError.at(path, None, fix)
    for rows in headed or tables:
        yield from _read_sheet(path, rows, source, target)


def _read_sheet(
    path: StrPath, rows: list[TableRow], source: str, target: str
) -> Iterator[tuple[str, str]]:
    coded = [_ends_in_languages(row.cells, source, target) for row in rows[:HEADER_ROWS]]
    if coded[0] and 3 * sum(coded) > 2 * len(coded):  # one such row may be a header
        return _rows_for_pair(rows, source, target)
    header, named, body = split_header(
        rows, lambda cells: _term_columns(cells, source, target), bilingual=True
    )
    if not named and (header or not _is_term_pair(rows[0].cells, source, target)):
        has = ", ".join(rows[0].cells[:8])
        fix = f"no columns for {source} and {target} among: {has}; head them {source} and {target}"
        raise InputError.at(display_name(path), rows[0].line, fix)
    left, right = named or (0, 1)
    statuses = set(columns_headed(header, _STATUS)) - {left, right}
    return (
        (cells[left], cells[right])
        for _, cells in body
        if not any(_UNWANTED.match(cells[column]) for column in statuses)
    )


def _ends_in_languages(cells: list[str], source: str, target: str) -> bool:
    return len(cells) == 4 and all(language_named(cell, source, target) for cell in cells[2:])


def _rows_for_pair(rows: list[TableRow], source: str, target: str) -> Iterator[tuple[str, str]]:
    """From a table in which each row ends in its own two languages."""
    for _, cells in rows:
        terms = {language_named(cells[side + 2], source, target): cells[side] for side in (0, 1)}
        left, right = closest(terms, source), closest(terms, target)
        if left and right and left != right:
            yield terms[left], terms[right]


def _term_columns(header: list[str], source: str, target: str) -> Columns | None:
    """The columns of the two languages, or else those headed as the source and the target."""
    headings = [_heading(cell, source, target) for cell in header]
    columns = [at for at, name in enumerate(headings) if name not in ("", "source", "target")]
    sure = [at for at in columns if header[at].casefold() not in _ALSO_WORDS]

    def find(language: str, side: str) -> int | None:
        for candidates in sure, columns:
            if code := closest((headings[at] for at in candidates), language):
                return next(at for at in candidates if headings[at] == code)
        return headings.index(side) if side in headings else None

    left, right = find(source, "source"), find(target, "target")
    return None if left is None or right is None or left == right else (left, right)


def _is_term_pair(cells: list[str], source: str, target: str) -> bool:
    """Whether a first row is two terms, and not a header that lacks one of the languages."""
    if len(cells) > 2:
        return False
    left, right = headings = [_heading(cell, source, target) for cell in cells]
    if left and right:
        return left == right  # `English,Englisch`
    # `German,Note` is a header, but `IT,EDV` is not.
    named = {heading for heading, cell in zip(headings, cells, strict=True) if len(cell) > 3}
    named -= {"source", "target"}
    return not (closest(named, source) or closest(named, target))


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
        return max(languages, key=lambda code: (code not in _ALSO_WORDS, len(code)))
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
        concept.setdefault(language_of(section), []).extend(
            (_text(term), not _UNWANTED.search(_status(term))) for term in terms
        )
    return concept


def _status(term: Element) -> str:
    """What the notes beside a term say of its use. Each tool has its own name for that field."""
    notes = (note for group in term.itersiblings("{*}*") for note in group.iter("{*}*"))
    said = (note.text or "" for note in notes if _STATUS.match(note.get("type", note.tag)))
    return " ".join(said).casefold()


def _tmx_concept(unit: Element) -> Concept:
    return {
        language: [(plain_text(seg), True) for seg in variant.iter("{*}seg")]
        for language, variant in variants_of(unit).items()
    }


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))
