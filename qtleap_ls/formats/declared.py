"""What a file declares about itself: its encoding, its language and its direction of writing."""

import codecs
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import Literal

from ..core.errors import ConfigError, InputError
from ..core.files import encoding_of
from ..core.languages import base_language, language_code, likely_subtags, subtags
from .languages import closeness, closest, language_named

# Babel has the direction only of its own locales, and not of a script.
_RIGHT_TO_LEFT = ("Adlm", "Arab", "Aran", "Armi", "Hebr", "Mand", "Nkoo", "Rohg", "Syrc", "Thaa")


def decode_declared(data: bytes, declared: str, name: str) -> tuple[str, str]:
    """The text and its encoding. A BOM overrules the declaration, and stays in the text."""
    encoding = encoding_of(data, declared)
    try:
        return data.decode(encoding), encoding
    except LookupError as error:
        fix = f"it declares the unknown encoding {encoding}; save and declare it as UTF-8"
        raise InputError.at(name, None, fix) from error
    except UnicodeDecodeError as error:
        fix = f"the text is not {encoding}; save it so, or declare the encoding that it has"
        raise InputError.at(name, data.count(b"\n", 0, error.start) + 1, fix) from error


def encode_parts(parts: Iterable[str], encoding: str, errors: str = "strict") -> bytes:
    """Part by part, since one emoji makes a joined string take four bytes a character."""
    data = BytesIO()
    data.writelines(codecs.iterencode(parts, encoding, errors))
    return data.getvalue()


def declared_language(value: str) -> str:
    """The code for `de-DE` or `German`, or an empty string for a template's `LL` or `LANGUAGE`."""
    with suppress(ConfigError):
        return "" if value == "LL" else language_code(value)
    return language_named(value)


def whose_language(
    value: str, source: str, target: str
) -> Literal["target", "source", "other", ""]:
    """Whose language a file's target is declared to be in. Templates often name the source's."""
    if not (code := declared_language(value)):
        return ""
    if not (nearest := closest((target, source), code)):
        return "other"
    if nearest != target:
        return "source"
    # `pt` agrees with `pt_BR`, but `pt_PT` does not.
    is_general = base_language(code) == code or base_language(target) == target
    return "target" if is_general or closeness(code, target) == 2 else "other"


def is_other_source(value: str, source: str) -> bool:
    """Whether a file declares that its sources are in another language. Any variety will do."""
    code = declared_language(value)
    return code not in ("", "und", "mul", "zxx") and not closeness(code, source)


def language_tag(code: str) -> str:
    """A language code as HTML and XML spell it: `pt-BR` for `pt_BR`, `sr-Latn` for `sr@latin`."""
    variant = subtags(code.partition("@")[0]).variant  # a modifier such as `@euro` is not one
    return "-".join(filter(None, subtags(code)._replace(variant=variant)))


def direction(code: str) -> str:
    """`ltr` or `rtl`."""
    # `sd_IN` is written as `sd` is, unless it names another script.
    codes = [code] if subtags(code).script else [code, base_language(code)]
    return "rtl" if any(likely_subtags(c).script in _RIGHT_TO_LEFT for c in codes) else "ltr"
