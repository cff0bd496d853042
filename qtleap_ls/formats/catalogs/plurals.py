"""gettext's plural rules: each language's usual one, and the numbers that take each form."""

import gettext
import re
from functools import cache, lru_cache

from ...core.languages import base_language, resource

_RULE = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")


def plural_rule(language: str) -> str | None:
    """The value of the Plural-Forms header for a language."""
    return _rules().get(language) or _rules().get(base_language(language))


@lru_cache(maxsize=64)
def numbers_by_form(rule: str) -> list[list[int]]:
    """For each form, the numbers up to 1,000 that take it. A bad rule raises ValueError."""
    found = _RULE.fullmatch(rule)
    if not found:
        raise ValueError(rule)
    form_of = gettext.c2py(found[2])
    forms: list[list[int]] = [[] for _ in range(int(found[1]))]
    try:
        for number in range(1001):
            forms[form_of(number)].append(number)
    except (IndexError, ZeroDivisionError) as error:
        raise ValueError(rule) from error
    return forms


@cache
def _rules() -> dict[str, str]:
    table = resource("plurals")
    return {
        language: f"nplurals={rule['forms']}; plural={rule['plural']};"
        for rule in table["rule"]
        for language in rule["languages"].split()
    }
