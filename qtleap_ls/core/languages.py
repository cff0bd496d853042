"""Language codes as people type them, and the per-language data that ships in resources/.

langcodes and Babel are slow to import, so the usual codes are handled without them.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from .errors import ConfigError

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the folder inside the package; a checkout holds it beside the package.
RESOURCES = next(p for p in (_PACKAGE / "resources", _PACKAGE.parent / "resources") if p.is_dir())

_CODE = re.compile(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8})*)(?:\.[\w-]+)?(@\w+)?")
_SCRIPT_MODIFIERS = {"arabic": "Arab", "cyrillic": "Cyrl", "devanagari": "Deva", "latin": "Latn"}
# Older two-letter codes, and the long codes of the languages in resources/.
_ALIASES = {
    "in": "id", "iw": "he", "ji": "yi", "jw": "jv", "mo": "ro", "no": "nb", "tl": "fil",
    "ces": "cs", "cze": "cs", "deu": "de", "ger": "de", "eng": "en", "spa": "es",
    "fra": "fr", "fre": "fr", "dut": "nl", "nld": "nl", "por": "pt",
}  # fmt: skip


class Subtags(NamedTuple):
    """The parts of a language code. Those that it lacks are empty."""

    language: str
    script: str = ""
    region: str = ""
    variant: str = ""


@lru_cache(maxsize=256)
def language_code(code: str) -> str:
    """The code in gettext's spelling: `pt-br` gives `pt_BR`, and `DE` gives `de`."""
    match = _CODE.fullmatch(code.strip())
    if not match:
        raise ConfigError(f"{code!r} is not a language code; give one such as en, de or pt_BR")
    subtags = re.split("[-_]", match[2])[1:]
    subtags = [tag.title() if len(tag) == 4 else tag.upper() for tag in subtags]
    return "_".join([match[1].lower(), *subtags]) + (match[3] or "")


def base_language(code: str) -> str:
    """The language without its region or script: `pt` for `pt_BR`."""
    return re.split("[_@]", language_code(code))[0]


@lru_cache(maxsize=256)
def subtags(code: str) -> Subtags:
    """The parts as BCP 47 spells them: `sr_RS@latin` has `sr`, `Latn` and `RS`."""
    language, *tags = re.split("[_@]", language_code(code))
    script, region, variants = "", "", []
    for tag in tags:
        tag = _SCRIPT_MODIFIERS.get(tag, tag)
        if re.fullmatch("[A-Z][a-z]{3}", tag):
            script = tag
        elif re.fullmatch("[A-Z]{2}|[0-9]{3}", tag):
            region = tag
        else:
            variants.append(tag.lower())
    return Subtags(language, script, region, "-".join(variants))


@lru_cache(maxsize=256)
def standard_language(code: str) -> str:
    """One code for all those of a language: `he` for `he_IL`, `iw` and `heb`."""
    language = base_language(code)
    if len(language) == 3 and language not in _ALIASES:
        from langcodes import Language

        found = Language.get(language)
        if len(str(found)) == 3:
            found = found.prefer_macrolanguage()  # `zh` for `cmn`
        # Not Serbian for Montenegrin, which langcodes takes to be `sr-ME`.
        if str(found) == found.language:
            language = str(found)
    return _ALIASES.get(language, language)


@lru_cache(maxsize=256)
def likely_subtags(code: str) -> Subtags:
    """The parts, with the script and region that the code implies: `zh_TW` has `Hant`."""
    from langcodes import Language

    language, (_, script, region, variant) = standard_language(code), subtags(code)
    if language == "pt":  # in catalogs it means Portugal, where langcodes assumes Brazil
        region = region or "PT"
    likely = Language.get("-".join(filter(None, (language, script, region)))).maximize()
    return Subtags(language, likely.script or "", likely.territory or "", variant)


def language_name(code: str) -> str:
    """In English: `Ukrainian`, `Brazilian Portuguese`, or `German (locale de_LU)`."""
    from babel import Locale

    names, code = Locale("en").languages, language_code(code)
    if code in names:
        return str(names[code])
    language, script, *_ = likely_subtags(code)
    name = names.get(f"{language}_{script}") or names.get(language, "the language")
    return f"{name} (locale {code})"


@cache
def language_data(topic: str, code: str) -> dict[str, Any]:
    """The table in resources/TOPIC/CODE.toml, or the base language's, or else an empty one."""
    base = base_language(code)
    language = _ALIASES.get(base, base)
    for name in (language + language_code(code).removeprefix(base), language):
        if (RESOURCES / topic / f"{name}.toml").is_file():
            return resource(f"{topic}/{name}")
    return {}


@cache
def resource(name: str) -> dict[str, Any]:
    """The table in resources/NAME.toml."""
    return tomllib.loads((RESOURCES / f"{name}.toml").read_text(encoding="utf-8"))
