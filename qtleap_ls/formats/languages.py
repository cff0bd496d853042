"""Languages as users' files name them, and choosing among the varieties that a file offers."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from msgspec import DecodeError, json

from ..core.files import cache_folder, fingerprint, write_lines
from ..core.languages import language_code, likely_subtags, standard_language

_CODE = re.compile(r"([a-z]{2,3})((?:[-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl))*(?:@[a-z]+)?)")
# Their codes count anywhere. Those of other languages are too often words: `id`, `is`, `to`.
_WELL_KNOWN = (
    *("ar", "bg", "ca", "cs", "da", "de", "el", "en", "es", "eu", "fi", "fr", "he", "hi", "hu"),
    *("it", "ja", "ko", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sv", "th", "tr", "uk", "vi"),
    "zh",
)
# Names that Babel lacks.
_OTHER_NAMES = {
    "bn": ["bengali"],
    "cs": ["česky"],
    "en": ["anglicky"],
    "es": ["castellano"],
    "nb": ["norwegian", "norsk", "norwegisch", "noruego", "norvégien"],
    "pt_BR": ["portuguese (brazil)", "português (brasil)"],
    "zh_CN": ["chinese (simplified)", "简体中文"],
    "zh_TW": ["chinese (traditional)", "繁體中文"],
}


def language_named(text: str, *expected: str) -> str:
    """The code for `German`, `deu` or `de-de`, or an empty string for a word such as `ui`.

    A code counts if it is that of a well-known language, or of one of the `expected`.
    """
    text = text.strip().casefold()
    if code := _CODE.fullmatch(text):
        language = _tables()["codes"].get(code[1], code[1]) if len(code[1]) == 3 else code[1]
        wanted = {*map(standard_language, expected)}
        # Asking for the standard code of every short word would import langcodes.
        standard = standard_language(language) if len(language) == 2 else language
        if language in _WELL_KNOWN or standard in wanted:
            return language_code(language + code[2])
    return text and _tables()["names"].get(text, "")


def closeness(code: str, wanted: str) -> int:
    """2 for the same language, 1 for another variety of it, and 0 for another language.

    langcodes' own distance will not do, since it puts Danish near Norwegian.
    """
    if not same_language(code, wanted):
        return 0
    return 2 if code == wanted or likely_subtags(code) == likely_subtags(wanted) else 1


def same_language(code: str, wanted: str) -> bool:
    """Whatever their varieties: `no` and `nb_NO` are, and `nn` and `nb` are not."""
    return bool(code) and standard_language(code) == standard_language(wanted)


def closest(codes: Iterable[str], wanted: str) -> str:
    """The first of the codes that suits a language best, or an empty string if none does."""
    varieties = [code for code in codes if same_language(code, wanted)]
    if len(varieties) == 1:
        return varieties[0]
    return max(varieties, key=lambda code: (closeness(code, wanted), code == wanted), default="")


@cache
def _tables() -> dict[str, dict[str, str]]:
    """Languages by their names and by their three-letter codes. Babel is slow to list them."""
    name = f"{fingerprint([__file__])}.json"
    with suppress(OSError, ValueError, DecodeError):
        return dict(json.decode((cache_folder("languages") / name).read_bytes()))
    tables = {"names": _names(), "codes": _long_codes()}
    with suppress(OSError):  # a cache that cannot be written costs only time
        write_lines(cache_folder("languages") / name, [json.encode(tables).decode()])
    return tables


def _names() -> dict[str, str]:
    """In English; and a well-known language's also in itself, German, Spanish and French."""
    from babel import Locale, localedata

    names = []
    for code in _WELL_KNOWN:
        names += [(Locale(within).languages[code], code) for within in (code, "de", "es", "fr")]
        names.append((Locale(code).languages["en"], "en"))
    for code, name in Locale("en").languages.items():
        if len(code) == 2 or (localedata.exists(code) and len(name) > 2):  # not Slave, Fang or Ga
            names.append((name, code))
    names += [(name, code) for code, others in _OTHER_NAMES.items() for name in others]
    return {name.casefold(): code for name, code in names}


def _long_codes() -> dict[str, str]:
    from babel.core import get_global

    codes = (code for code in get_global("language_aliases") if len(code) == 3)
    return {code: standard_language(code) for code in codes}
