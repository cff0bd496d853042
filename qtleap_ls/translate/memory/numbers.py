"""Putting other numbers into a translation, where no word and no separator depends on them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from ...core.document import Languages
from ...core.languages import standard_language, subtags

if TYPE_CHECKING:
    from babel import Locale

# With its separators: `1.5`, `10:30`, `1 000`. The digit of `MP3` is part of a word.
NUMBER = re.compile(r"(?<![\dA-Za-z_])\d++(?:[.,:]\d++|[ \u00a0\u202f'’]\d{3}(?!\d))*+")
_DIGITS = re.compile(r"\d+")
_COUNTED = re.compile(r"[\s-]*+[^\W\d]|\s*+\0")  # a word or a span, which may agree with it
_MAX_LENGTH = 25  # Babel's decimals have 28 digits

Edit = tuple[int, int, str]


def number_edits(old: str, new: str, target: str, languages: Languages) -> list[Edit] | None:
    """The edits that give `target`, a translation of `old`, the numbers of `new`; None if unsure.

    `1,5 GB`, from `1.5 GB`, becomes `2,25 GB` for `2.25 GB`. The strings have their spans blanked.
    """
    olds, news = list(NUMBER.finditer(old)), NUMBER.findall(new)
    if [number[0] for number in olds] == news:
        return []
    found = list(NUMBER.finditer(target))
    # A number may have been spelled out, or converted to another unit.
    if len(olds) != len(news) or Counter(map(_groups, olds)) != Counter(map(_groups, found)):
        return None
    changes: dict[tuple[str, ...], tuple[str, str]] = {}
    for number, value in zip(olds, news, strict=True):
        is_ambiguous = changes.setdefault(_groups(number), (number[0], value)) != (number[0], value)
        if is_ambiguous or _shape(number[0]) != _shape(value):
            return None
    counts = {_groups(n) for n in (*olds, *found) if _COUNTED.match(n.string, n.end())}
    for before, after in map(changes.__getitem__, counts):
        if before != after and not _same_plural(before, after, languages):
            return None
    return list(_edits(found, changes))


def _edits(
    found: list[re.Match[str]], changes: dict[tuple[str, ...], tuple[str, str]]
) -> Iterator[Edit]:
    for number in found:
        before, after = changes[_groups(number)]
        if before != after:
            yield *number.span(), _DIGITS.sub("{}", number[0]).format(*_DIGITS.findall(after))


def _groups(number: re.Match[str]) -> tuple[str, ...]:
    """What `1,000.5` and `1.000,5` share."""
    return tuple(_DIGITS.findall(number[0]))


def _shape(number: str) -> list[tuple[str, bool]]:
    """Its separators, each with whether it may mark thousands."""
    return [(mark, len(digits) == 3) for mark, digits in re.findall(r"(\D)(\d+)", number)]


def _same_plural(one: str, other: str, languages: Languages) -> bool:
    """Whether a noun has one form after both: in Polish after 5 and 12, but not after 22."""
    from babel.numbers import parse_decimal

    source, target = map(_locale, languages)
    if not target or max(len(one), len(other)) > _MAX_LENGTH:
        return False
    try:
        values = [parse_decimal(number, source or "en") for number in (one, other)]
    except ValueError:
        return True  # a version or a time of day, which counts nothing
    return target.plural_form(values[0]) == target.plural_form(values[1])


@cache
def _locale(code: str) -> "Locale | None":
    from babel import Locale, UnknownLocaleError

    language = standard_language(code)
    for region in subtags(code).region or None, None:
        with suppress(UnknownLocaleError):
            return Locale(language, region)
    return None
