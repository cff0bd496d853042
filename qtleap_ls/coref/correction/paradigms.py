"""A language's pronoun and predicate tables, and reinflecting a word by them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...core.errors import ConfigError
from ...core.languages import RESOURCES, language_data
from ..tree import Word
from .agreement import ANY, NOTHING, Agreement, narrow, parse

KINDS = ("relative", "personal", "possessive")


@dataclass(frozen=True, slots=True)
class Cell:
    """One cell of a paradigm table. The first of its `forms` is the one that we write."""

    forms: tuple[str, ...]
    lemma: str
    kind: str
    table: int  # its number; a pronoun is reinflected within its table, and possessives share -1
    referent: Agreement  # empty for the reflexive possessive ("svůj"), which fits any subject
    case: str
    owned: Agreement | None  # of the noun that a possessive modifies; None for other pronouns

    @property
    def is_reflexive(self) -> bool:
        return not self.referent


class Grammar:
    """The contents of resources/pronouns/LANGUAGE.toml."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.cases: list[str] = data["cases"].split()
        self.homonyms = frozenset(data.get("homonyms", "").split())
        self.polite = frozenset(data.get("polite", "").split())
        self.subjects = frozenset(data.get("subjects", "").split())
        self.impersonal = frozenset(data.get("impersonal", "").split())
        self.clausal_object_verbs = frozenset(data.get("of_clauses", "").split())
        self.case_endings: list[str] = data.get("case_endings", "").split()
        self.compounds: bool = data.get("compounds", False)
        self.capital_nouns: bool = data.get("capital_nouns", False)
        self.drops_subjects: bool = data.get("drops_subjects", False)
        self.natural_gender: bool = data.get("natural_gender", False)
        self.has_articles = "article" in data
        self.endings = {
            ending: parse(gender)
            for gender, endings in data.get("endings", {}).items()
            for ending in endings.split()
        }
        self.demonstratives: dict[str, str] = {}
        self._default = parse(data.get("default_gender", ""))
        self._predicates: dict[str, Any] = data.get("predicates", {})
        self._readings: dict[tuple[str, str], list[Cell]] = defaultdict(list)
        self._by_case: dict[tuple[str, int, str], list[Cell]] = defaultdict(list)
        for kind in (*KINDS, "article"):
            for number, table in enumerate(data.get(kind, ())):
                self.demonstratives |= table.get("stand_ins", {})
                for cell in self._cells(kind, number, table):
                    self._by_case[kind, cell.table, cell.case].append(cell)
                    for form in cell.forms:
                        self._readings[kind, form].append(cell)

    def _cells(self, kind: str, number: int, table: dict[str, Any]) -> Iterator[Cell]:
        rows, owner = table["forms"], table.get("owner")
        if isinstance(rows, str):
            rows = {"": f"{rows} " * len(self.cases)}
        for features, row in rows.items():
            entries = [_expand(entry, table.get("stems", "").split()) for entry in row.split()]
            lemma = table.get("lemma", entries[0][0])
            for case, forms in zip(self.cases, entries, strict=True):
                if forms == ("-",):
                    continue
                if owner is None:
                    yield Cell(forms, lemma, kind, number, parse(features), case, None)
                else:
                    referent = NOTHING if owner == "subject" else parse(owner)
                    yield Cell(forms, lemma, kind, -1, referent, case, parse(features))

    def readings(self, kind: str, form: str) -> list[Cell]:
        """The cells that hold a form."""
        return self._readings.get((kind, form), [])

    def alternatives(self, old: Cell, owned: Agreement = ANY) -> Iterator[Cell]:
        """The cells that differ from this one in their referent alone."""
        for cell in self._by_case[old.kind, old.table, old.case]:
            if cell.owned is None or cell.owned & narrow(old.owned or ANY, owned):
                yield cell

    def inflect(
        self, readings: Collection[Cell], referent: Agreement | None, owned: Agreement = ANY
    ) -> Cell | None:
        """The cell of the same case for another referent, or the reflexive one for None.

        So "ihn" and a feminine give the cell of "sie". The result is None if several forms fit.
        """
        readings = [old for old in readings if (old.owned or ANY) & owned] or readings
        cells = [cell for old in readings for cell in self.alternatives(old, owned)]
        if referent is None:
            found = [cell for cell in cells if cell.is_reflexive]
        else:
            found = [cell for cell in cells if cell.referent & narrow(referent, self._default)]
        return found[0] if len({cell.forms[0] for cell in found}) == 1 else None

    def predicate_forms(self, word: Word) -> list[tuple[Agreement, str]]:
        """All forms of a participle or adjective; none if it does not show gender."""
        is_adjective = word.upos == "ADJ"
        rows: list[str] = []
        if is_adjective or word.feature("VerbForm") == "Part" or word.feature("Tense") == "Past":
            rows += self._predicates.get("participles", ())
        if is_adjective and word.feature("Degree") in ("", "Pos"):
            # Only the lemma tells the plural of "drahý" from that of "drzý", or from "cizí".
            adjectives = self._predicates.get("adjectives", ())
            rows += [row for row in adjectives if word.lemma.endswith(row.split()[0])]
        for endings in map(str.split, rows):
            if ending := max(filter(word.form.endswith, endings), key=len, default=""):
                stem, columns = word.form.removesuffix(ending), self._predicates["columns"]
                return [(parse(c), stem + end) for c, end in zip(columns, endings, strict=True)]
        return []


def _expand(entry: str, stems: list[str]) -> tuple[str, ...]:
    """The forms of an entry such as "ho/jej", or "~em" for each of the table's stems."""
    if entry.startswith("~"):
        return tuple(stem + entry[1:] for stem in stems)
    return tuple(entry.split("/"))


def in_case(readings: list[Cell], cases: Collection[str]) -> list[Cell]:
    """The readings in these cases, or all of them if there are none."""
    return [cell for cell in readings if cell.case in cases] or readings


def fits(readings: Iterable[Cell], referent: Agreement) -> bool:
    return any(cell.referent & referent for cell in readings)


@cache
def grammar_of(language: str) -> Grammar:
    data = language_data("pronouns", language) if language else {}
    if "cases" not in data:
        stems = sorted(path.stem for path in (RESOURCES / "pronouns").glob("*.toml"))
        known = ", ".join(stem for stem in stems if "cases" in language_data("pronouns", stem))
        raise ConfigError(
            f"there are no pronoun tables for the target language {language!r}; choose from {known}"
        )
    return Grammar(data)
