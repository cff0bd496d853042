"""What a glossary's cells mean: a term, several alternatives, or a remark that there is none."""

import re
import unicodedata
from collections.abc import Iterator

_NO_TERM = re.compile(
    r"""[-–—?.…/]* | \#N/A | \#[A-Z/0]+[!?]  # a dash, or a formula's error
    | [(\[<]?(?: t\.?b\.?[acd] | n[/.]\ ?a | k\.\ ?a | to\ be\ (?:defined|determined|confirmed
        | decided|translated) | (?-i:TODO|FIXME) )[.?!]*[)\]>]?""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME_AS_TERM = re.compile(r"[(\[<]?(?:DNT|do(?: not|n['’]t) translate)[.!]?[)\]>]?", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"(?:&#?\w++;|[^;；|])++")  # the `;` of `&amp;` separates nothing
_LIST_OF_WORDS = re.compile(r"[^\W\d]++(?:, [^\W\d]++)++")
_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\ufeff"))  # they come along with pasted text


def tidy_pair(term: str, translation: str) -> tuple[str, str]:
    return _tidy(term.translate(_INVISIBLE)), _tidy(translation)


def pairs_in(source: str, target: str) -> Iterator[tuple[str, str]]:
    """Each term of a row with each of its translations, the preferred one first.

    `door` and `Tür; Pforte` give (door, Tür) and (door, Pforte). `door` and `TBD` give nothing.
    """
    source, target = tidy_pair(source, target)
    for term in _alternatives(source):
        for translation in _translations(term, target):
            # `TODO` is also the Spanish for `ALL`.
            if not _NO_TERM.fullmatch(translation) or (translation == "TODO" and term.isupper()):
                yield term, term if _SAME_AS_TERM.fullmatch(translation) else translation


def _alternatives(cell: str) -> list[str]:
    return [term for term in _split(cell) if not _NO_TERM.fullmatch(term)]


def _translations(term: str, cell: str) -> list[str]:
    """A slash or a comma may be part of a translation, as in `Ein / Aus` for `on/off`."""
    if term.isalpha() and _LIST_OF_WORDS.fullmatch(cell):
        return cell.split(", ")
    return _split(cell if "/" in term else cell.replace(" / ", ";"))


def _split(cell: str) -> list[str]:
    return [part.strip() for part in _ALTERNATIVE.findall(cell)]


def _tidy(text: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", unicodedata.normalize("NFC", text)).strip()
