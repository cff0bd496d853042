"""The entries of a PO file with their offsets, so that one can change and the rest stay as it is.

polib keeps no offsets and rewraps all that it writes, so here it only spells new strings.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import polib

from ...core.errors import InputError

_STRINGS = r'(?:\s*+"(?:[^"\\\n]++|\\.)*+")++'
_COMMENTS = re.compile(r"\ufeff?(?:\s*+#[^\n]*+)*+\s*+")
_FIELD = re.compile(rf"\s*+(msgctxt|msgid_plural|msgid|msgstr)(?:\[(\d{{1,2}})\])?({_STRINGS})")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_ESCAPE = re.compile(r"(?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})++|\\.")
_ORDER = re.compile(r"(msgctxt )?msgid (msgstr|msgid_plural( msgstr\[\])+)")
_FLAGS = re.compile(r"^[ \t]*#,([^\r\n]*)", re.MULTILINE)
_OBSOLETE = re.compile(r"(?s).*^#~[^\n]*", re.MULTILINE)
_PREVIOUS = re.compile(r"^#\||\Z", re.MULTILINE)
_LETTERS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


@dataclass(slots=True)
class Entry:
    """A message. `start` is where its own comments begin, and `head` is all up to its msgstr."""

    line: int
    start: int
    end: int
    comments: str
    head: str
    context: str
    msgid: str
    plural: str | None
    translations: list[str]

    @property
    def flags(self) -> list[str]:
        return ",".join(_FLAGS.findall(self.comments)).replace(",", " ").split()

    def write(self, translations: list[str], newline: str, fuzzy: bool = True) -> str:
        """The entry with other translations."""
        comments = self.comments
        if fuzzy and "fuzzy" not in self.flags:
            # gettext reads only the last line of flags, and writes it before any `#|` lines.
            if lines := list(_FLAGS.finditer(comments)):
                at, flag = lines[-1].start(1), " fuzzy,"
            else:
                at, flag = next(_PREVIOUS.finditer(comments)).start(), f"#, fuzzy{newline}"
            comments = comments[:at] + flag + comments[at:]
        entry = polib.POEntry(msgstr=translations[0])
        if self.plural is not None:
            entry.msgstr_plural = dict(enumerate(translations))
        _, _, strings = entry.__unicode__(0 if "no-wrap" in self.flags else 79).partition("\n")
        return comments + self.head + strings.rstrip("\n").replace("\n", newline)


def read_entries(text: str, name: str, encoding: str) -> Iterator[Entry]:
    """The entries that are not obsolete."""
    done, line = 0, 1
    while (start := next(_COMMENTS.finditer(text, done)).end()) < len(text):
        fields = _read_fields(text, start)
        line += text.count("\n", done, start)
        end = fields[-1].end() if fields else start
        if not _ORDER.fullmatch(" ".join(field[1] + "[]" * bool(field[2]) for field in fields)):
            stop = len(text) - len(text[end:].lstrip())
            cause = "not PO syntax, or a quote lacks its backslash; check the file with msgfmt"
            raise InputError.at(name, line + text.count("\n", start, stop), cause)
        values = {field[1]: _value(field[3], encoding) for field in fields}
        answers = [field for field in fields if field[1] == "msgstr"]
        obsolete = _OBSOLETE.match(text, done, start)
        own = obsolete.end() if obsolete else done
        yield Entry(
            line,
            own,
            end,
            comments=text[own:start],
            head=text[start : answers[0].start(1)],
            context=values.get("msgctxt", ""),
            msgid=values["msgid"],
            plural=values.get("msgid_plural"),
            translations=[_value(field[3], encoding) for field in answers],
        )
        line += text.count("\n", start, end)
        done = end


def _read_fields(text: str, start: int) -> list[re.Match[str]]:
    fields: list[re.Match[str]] = []
    while field := _FIELD.match(text, start):
        if fields and fields[-1][1] == "msgstr" != field[1]:
            break
        fields.append(field)
        start = field.end()
    return fields


def _value(strings: str, encoding: str) -> str:
    parts = _STRING.findall(strings)
    if "\\" not in strings:
        return "".join(parts)

    def unescape(found: re.Match[str]) -> str:
        if found[0][1] not in "01234567x" or found[0] == "\\x":
            return _LETTERS.get(found[0][1], found[0][1])
        codes = found[0].split("\\")[1:]
        data = bytes(int(code[1:], 16) if "x" in code else int(code, 8) & 255 for code in codes)
        return data.decode(encoding, "replace")

    return "".join([_ESCAPE.sub(unescape, string) for string in parts])
