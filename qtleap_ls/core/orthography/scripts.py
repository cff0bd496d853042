"""Classes of characters by Unicode script, to put between the brackets of a pattern for `re`.

    re.compile(f"[{CJK}]+").findall("Save 保存") == ["保存"]

Each class is defined by properties of the `regex` package. Importing that would delay every
command, so the ranges are kept in resources/scripts.json. After a change here, or for a new version
of Unicode, write that file again with `python -m qtleap_ls.core.orthography.scripts`.

A class takes up to 3 ms to compile, so compile on first use a pattern that few texts need.
"""

import re
from functools import cache

from msgspec import json

from ..languages import RESOURCES

_FILE = RESOURCES / "scripts.json"

_EUROPEAN = r"[\p{Latin}\p{Greek}\p{Cyrillic}]"
# Signs that both kinds of kana use, such as `ー`, belong to neither script.
_KANA = r"\p{Hiragana}\p{Katakana}\p{InHiragana}\p{InKatakana}[\p{scx=Katakana}&&\p{L}]"
_CJK = rf"[\p{{Han}}\p{{Bopomofo}}\p{{Hangul}}{_KANA}]"
_UNSPACED = rf"[{_CJK}\p{{Thai}}\p{{Lao}}\p{{Myanmar}}\p{{Khmer}}]"
PROPERTIES = {
    "cjk": _CJK,
    "unspaced": _UNSPACED,
    "non_european": rf"[[{_CJK}[^{_EUROPEAN}\p{{Common}}\p{{Inherited}}]]&&\w]",
    "capitals": rf"[{_EUROPEAN}&&\p{{Lu}}]",
    "small_letters": rf"[{_EUROPEAN}&&\p{{Ll}}]",
    "accents": r"\p{InCombiningDiacriticalMarks}",
    "marks": rf"[\p{{Mn}}\p{{Mc}}--{_UNSPACED}--\p{{Variation_Selector}}]",
}
_RANGES = json.decode(_FILE.read_bytes(), type=dict[str, str])

# Chinese, Japanese and Korean, without their punctuation.
CJK = _RANGES["cjk"]
# Scripts in which a word may end with no space after it: CJK, Thai, Lao, Burmese and Khmer.
UNSPACED = _RANGES["unspaced"]
# The letters, digits and marks of every script but Latin, Greek and Cyrillic.
NON_EUROPEAN = _RANGES["non_european"]
# The letters of Latin, Greek and Cyrillic.
CAPITALS, SMALL_LETTERS = _RANGES["capitals"], _RANGES["small_letters"]
# The accents of those letters, where they are characters of their own (NFD).
ACCENTS = _RANGES["accents"]
# The accents and vowel signs of all but the unspaced scripts. `\w` leaves them out.
MARKS = _RANGES["marks"]


@cache
def is_spaced_letter(character: str) -> bool:
    """Whether this is a letter or digit of a script that puts spaces between its words."""
    return character.isalnum() and (character.isascii() or not re.match(f"[{UNSPACED}]", character))


def compute_ranges(properties: str) -> str:
    r"""A class of `regex` as ranges for `re`: `\p{ASCII_Hex_Digit}` gives `0-9A-Fa-f`.

    Ranges run on over unassigned code points, which makes them fewer. Plane 1, mostly of historic
    scripts, is left out: `re` would try its many ranges one by one on every character.
    """
    import regex

    ranges = []
    for start, end in (0, 0x10000), (0x20000, 0x40000):
        characters = "".join(map(chr, range(start, end)))
        for run in regex.findall(rf"(?V1){properties}(?:\p{{Cn}}*+{properties})*", characters):
            first, last = re.escape(run[0]), re.escape(run[-1])
            ranges.append(f"{first}-{last}" if len(run) > 2 else re.escape(run))
    return "".join(ranges)


if __name__ == "__main__":
    from json import dumps

    table = {name: compute_ranges(properties) for name, properties in PROPERTIES.items()}
    _FILE.write_text(dumps(table, indent=2) + "\n")
