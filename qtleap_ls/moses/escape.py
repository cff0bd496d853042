"""Writing any text as one Moses factor, and reading it back."""

import re
from functools import lru_cache
from unicodedata import normalize

from ..mwe import spelling

ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
# Characters that other tools take for line ends or drop unseen, the BOM among them.
CONTROLS = "".join(map(chr, [*range(0x20), *range(0x7F, 0xA0), 0xFEFF]))

_RESERVED = re.compile(f"[{re.escape(''.join(ESCAPES))}{CONTROLS}]")
_UNESCAPES = {entity: character for character, entity in ESCAPES.items()}
_UNESCAPES |= {"&bar;": "|", "&bra;": "[", "&ket;": "]"}  # from older releases of Moses
_ENTITY = re.compile("|".join(_UNESCAPES))


@lru_cache(maxsize=50_000)
def escape(text: str) -> str:
    """Escape what Moses reserves, join words with `‿`, and drop control characters."""
    return escape_words(" ".join(text.split())).replace(" ", spelling.TIE)


def escape_words(text: str) -> str:
    """The same for words that are parted by spaces, and stay so."""
    text = spelling.escape(normalize("NFC", text))
    return _RESERVED.sub(lambda found: ESCAPES.get(found[0], ""), text)


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: _UNESCAPES[entity[0]], spelling.untie(text))
