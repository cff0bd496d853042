"""How placeholders are spelled, and how they are recognised after an engine has been at them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product
from zlib import crc32

from ..core.errors import ConfigError
from ..core.kinds import KINDS
from ..core.text import Span

STYLES = {
    "default": "xxx{KIND}{id}xxx",
    "numbered": "xxx{KIND}{n}xxx",
    "compact": "xx{KIND}{n}xx",
    "short": "XQ{id}Z",
    "word": "Zq{n}",
    "underscores": "__{n}__",
    "braces": "{{n}}",
    "brackets": "⟦{n}⟧",
    "xml": "<x{n}/>",
}

# What {KIND} may say. A closed set, so that it can be searched for.
_NAMES = sorted({kind.placeholder for kind in KINDS.values()})

# An id is two letters from the line and a check letter. So one wrong letter never gives another
# line's id. There is no x, and no doubled letter, since engines drop one of the two.
_LETTERS = "abcdefghijklmnopqrstuvwyz"
_ID_COUNT = 571  # a prime, so that any stride visits them all
_IDS = [
    _LETTERS[a] + _LETTERS[b] + _LETTERS[check]
    for a, b in product(range(25), repeat=2)
    if a != b and b != (check := (2 * a + 3 * b + 7) % 25)
][:_ID_COUNT]
_STRIDE = 211
_ID_SET = frozenset(_IDS)

# Direction marks, joiners and the zero-width space.
INVISIBLE = "".join(map(chr, [0x61C, *range(0x200B, 0x2010), *range(0x202A, 0x202F)]))
INVISIBLE += "".join(map(chr, [0x2060, *range(0x2066, 0x206A)]))
_GAP = f"[ \u00a0{INVISIBLE}]{{0,3}}"
_GAPS = re.compile(f"[ \u00a0{INVISIBLE}]")
_FIELD = re.compile(r"(\{(?:KIND|kind|id|n)\})")
_FULL_WIDTH = re.compile("[Ａ-Ｚａ-ｚ０-９]{7,}")
_SAME = {"%": "%٪％"}


class Style:
    """A template with the fields {KIND} or {kind}, and {id} (letters) or {n} (a number).

    `tight` finds placeholders that are whole but for their case; `loose` finds damaged ones.
    """

    def __init__(self, template: str) -> None:
        parts = [part for part in _FIELD.split(template) if part]
        _check(template, parts)
        self.template = template
        self.has_ids = "{id}" in parts
        self._format = "".join(
            part if _FIELD.fullmatch(part) else part.replace("{", "{{").replace("}", "}}")
            for part in parts
        )
        self._affixes = {name: self._affixes_for(name) for name in _NAMES}
        # A short opening, such as `Zq`, could occur inside a word, so no letter may precede it.
        is_short = len(parts[0]) < 3 and parts[0][0].isalpha() and parts[1].lower() != "{kind}"
        start = "(?<![A-Za-z])" if is_short else ""
        self.tight = re.compile(f"({start}{''.join(map(_tight, parts))})")
        self.loose = re.compile(f"({start}{_loose(parts)})")
        self._anywhere = re.compile(_loose(parts)) if is_short else self.loose
        self._initials = _forms(parts[0][0])

    def has_lookalike(self, string: str) -> bool:
        """Whether `loose` may match in some part of this. Most strings lack its first character."""
        for initial in self._initials:
            if initial in string:
                return self._anywhere.search(string) is not None
        return False

    def placeholders(self, string: str, spans: Sequence[Span]) -> list[str]:
        """A distinct placeholder for each of a line's spans."""
        seed = crc32(string.encode("utf-8", "replace"))
        names = []
        for index, span in enumerate(spans):
            head, tail = self._affixes[KINDS[span.kind].placeholder]
            key = _IDS[(seed + index * _STRIDE) % _ID_COUNT] if self.has_ids else str(index + 1)
            if index >= _ID_COUNT and self.has_ids:
                key += str(index // _ID_COUNT)
            names.append(f"{head}{key}{tail}")
        return names

    def mend(self, answer: str, placeholder: str, words: str) -> str:
        """Mend a placeholder of which only the class and the id are left as they were.

        What the source's own `words` have, such as `CLASSPATH1`, is left alone.
        """
        core = re.fullmatch(rf"(\w)\1+({'|'.join(_NAMES)})(\w+?)\1+", placeholder)
        if not core:
            return answer
        # The `xxx` may be gone, or be written in another script's letters of the same shape.
        border, name, key = f"[{_any_case(core[1])[1:-1]}хХχΧ×]", core[2], core[3]
        opening, closing = (
            f"{border}{{2,4}}[ _-]|{border}{{0,4}}",
            f"[ _-]{border}{{2,4}}|{border}{{0,4}}",
        )
        damaged = rf"(?:{opening}){name}[ _-]?{key}(?!\d)(?:{closing})"
        if re.search(damaged, words):
            return answer
        answer = _FULL_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), answer)
        return re.sub(damaged, placeholder, answer, count=1)

    def has_valid_id(self, found: str) -> bool:
        """Whether a placeholder's id has the right check letter, which shows it is undamaged."""
        key = canonical(found)
        return self.has_ids and any(
            key.startswith(canonical(head))
            and key.endswith(canonical(tail))
            and key[len(canonical(head)) : len(key) - len(canonical(tail))] in _ID_SET
            for head, tail in self._affixes.values()
        )

    def _affixes_for(self, name: str) -> list[str]:
        return self._format.format(KIND=name, kind=name.lower(), id="\0", n="\0").split("\0")


@lru_cache(maxsize=32)
def find_style(name: str = "default") -> Style:
    """The style with this name, or with this template."""
    if name not in STYLES and not _FIELD.search(name):
        choices = f"{', '.join(STYLES)}, or give a template such as 'QQ{{n}}QQ'"
        raise ConfigError(f"unknown placeholder style {name!r}; choose from {choices}")
    return Style(STYLES.get(name, name))


def canonical(found: str) -> str:
    """A placeholder without what engines add or change: case, gaps, and other scripts' signs."""
    key = _GAPS.sub("", found).lower()
    if key.isascii():
        return key
    plain = {twin: sign for sign, twins in _SAME.items() for twin in twins}
    return "".join(str(unicodedata.decimal(c, plain.get(c, c))) for c in key)


def _check(template: str, parts: list[str]) -> None:
    ends_open = parts[-1] == "{id}" or parts[-1].lower() == "{kind}"
    if parts.count("{id}") + parts.count("{n}") != 1:
        fault = "needs either {id} or {n}, once"
    elif _FIELD.fullmatch(parts[0]) or ends_open:
        fault = "must start with fixed text, and end with fixed text or {n}"
    elif not template.isprintable() or " " in template or re.search(r"\d", template):
        fault = "must hold no spaces or digits"
    elif "{id}" in parts and parts[0].isalpha() and len(parts[0]) < 2:
        fault = "would match ordinary words; start it with two rare letters"
    else:
        return
    raise ConfigError(f"the placeholder template {template!r} {fault}")


def _forms(character: str) -> list[str]:
    return sorted(
        {character, character.lower()[0], character.upper()[0], *_SAME.get(character, "")}
    )


def _any_case(character: str) -> str:
    # Spelled out, since the search is several times slower with IGNORECASE.
    return f"[{''.join(map(re.escape, _forms(character)))}]"


def _class_names(gap: str) -> str:
    return f"(?:{'|'.join(gap.join(map(_any_case, name)) for name in _NAMES)})"


def _tight(part: str) -> str:
    fields = {"{kind}": _class_names(""), "{id}": "[A-Za-z]{3}[0-9]{0,5}", "{n}": "[0-9]{1,7}"}
    return fields.get(part.lower()) or "".join(map(_any_case, part))


def _spaced(part: str) -> str:
    fields = {
        "{kind}": _class_names(_GAP),
        "{id}": f"[A-Za-z](?:{_GAP}[A-Za-z]){{1,4}}?\\d{{0,5}}",
        "{n}": r"\d{1,7}",
    }
    return fields.get(part.lower()) or _GAP.join(map(_any_case, part))


def _loose(parts: list[str]) -> str:
    """Gaps anywhere; and for a template like the default, the damaged forms that engines write."""
    spaced = _GAP.join(map(_spaced, parts))
    border = _repeated_letter(parts[0])
    if not (border and parts[1].lower() == "{kind}" and border == _repeated_letter(parts[-1])):
        return spaced
    middle = r"[^\W_]"
    # Both borders are there, and the class is translated or lost.
    renamed = rf"{border}{{2}}(?!{border}){middle}{{2,16}}?{border}{{3}}"
    if len(parts[0]) < 3 and "{n}" in parts:  # short borders count only around a number
        renamed += rf"|{border}{{1,2}}+[^\W\d_]{{0,15}}+\d{{1,7}}{border}{{2,3}}"
    return (
        rf"{border}(?:{spaced.removeprefix(border)}{border}{{0,2}}"
        # The opening and the class are there, but the rest is cut short or misspelled.
        rf"|{border}{{1,4}}{_class_names('')}"
        rf"(?:[_-]?{middle}{{0,6}}?{border}{{2,5}}|{middle}{{0,4}})"
        rf"|{renamed})"
    )


def _repeated_letter(part: str) -> str:
    """The pattern of the letter that a part like `xxx` repeats."""
    repeated = len(part) > 1 and len(list(groupby(part))) == 1 and part.isalpha()
    return _any_case(part[0]) if repeated else ""
