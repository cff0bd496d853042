"""gettext's plural rules: each language's usual one, and the numbers that take each form."""

import gettext
import re
from functools import lru_cache

from ...core.languages import standard_language, subtags

_RULE = re.compile(r"\s*nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+);?\s*")
# Babel has CLDR's rules. Catalogs in these languages have fewer forms, or another order.
_CUSTOMARY = {
    **dict.fromkeys(("ca", "es", "he", "it", "lld", "pt", "scn", "vec"), (2, "(n != 1)")),
    **dict.fromkeys(("br", "fr", "oc", "pt_BR"), (2, "(n > 1)")),
    "lv": (3, "(n%10==1 && n%100!=11 ? 0 : n != 0 ? 1 : 2)"),
    "mt": (4, "(n==1 ? 0 : n==0 || (n%100>1 && n%100<11) ? 1 : n%100>10 && n%100<20 ? 2 : 3)"),
}


def plural_rule(language: str) -> str | None:
    """The value of the Plural-Forms header for a language, if it is known."""
    base = standard_language(language)
    rule = _CUSTOMARY.get(f"{base}_{subtags(language).region}") or _CUSTOMARY.get(base)
    if not rule:
        # Not its `get_plural`, which gives English's rule to a language that it does not know.
        from babel.messages.plurals import PLURALS

        rule = PLURALS.get(base)
    return f"nplurals={rule[0]}; plural={rule[1]};" if rule else None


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
