"""Languages as users' files name them, and choosing among the varieties that a file offers."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ..core.languages import base_language, language_code, resource

_CODE = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl))*")
_SAME = ({"zh", "zh_CN", "zh_Hans", "zh_Hans_CN"}, {"zh_TW", "zh_Hant", "zh_Hant_TW"})


def language_named(text: str, *expected: str) -> str:
    """The code for `German`, `deu` or `de-de`, or an empty string for a word such as `ui`.

    A code counts if it is that of a well-known language, or of one of the `expected`.
    """
    text, names = text.strip().casefold(), _names()
    if code := _CODE.fullmatch(text):
        is_well_known = len(resource("languages/names").get(code[1], ())) > 1  # `ID` is a heading
        if is_well_known or code[1] in map(base_language, expected):
            return language_code(text)
    return names.get(text, "")


@cache
def _names() -> dict[str, str]:
    table = resource("languages/names")
    return {name.casefold(): code for code, names in reversed(table.items()) for name in names}


@lru_cache(maxsize=1024)
def closeness(code: str, wanted: str) -> int:
    """2 for the same language, 1 for another variety of it, and 0 for another language."""
    if not code or (base := base_language(code)) != base_language(wanted):
        return 0
    both = {language_code(code), language_code(wanted)}
    home = {base, f"{base}_{base.upper()}"}  # es_ES is what es means
    return 2 if len(both) == 1 or any(both <= same for same in (home, *_SAME)) else 1


def closest(codes: Iterable[str], wanted: str) -> str:
    """The first of the codes that suits a language best, or an empty string if none does."""
    best = max(codes, key=lambda code: closeness(code, wanted), default="")
    return best if closeness(best, wanted) else ""
