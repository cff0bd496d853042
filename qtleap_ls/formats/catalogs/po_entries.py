"""The entries of a PO file with their offsets, so that one can change and the rest stay as it is.

polib keeps no offsets and rewraps all that it writes, so here it only spells new strings.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import polib

from ...core.errors import InputError
from ...core.files import BOM, StrPath, display_name, read_blocks
from ..declared import decode_declared

_CHARSET = re.compile(rb'(?mi)^(?:msgstr )?"Content-Type:[^"]*charset=(?!CHARSET)([\w.:-]+)')
_STRINGS = r'(?:\s*+"(?:[^"\\\n]++|\\.)*+")++'
_COMMENTS = re.compile(r"\ufeff?(?:\s*+#[^\n]*+)*+\s*+")
_FIELD = re.compile(rf"\s*+(msgctxt|msgid_plural|msgid|msgstr)(?:\[(\d{{1,2}})\])?({_STRINGS})")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|x([0-9a-fA-F]{1,2})|(.))")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_ORDER = re.compile(r"(msgctxt )?msgid (msgstr|msgid_plural( msgstr\[\])+)")
_FLAGS = re.compile(r"^[ \t]*#[,=]([^\r\n]*)", re.MULTILINE)
_COMMA_FLAGS = re.compile(r"^[ \t]*#,", re.MULTILINE)  # gettext before 0.26 knows no `#=`
_NOTE = re.compile(r"^[ \t]*#\.([^\r\n]*)", re.MULTILINE)
_OBSOLETE = re.compile(r"(?s).*^#~[^\n]*", re.MULTILINE)
_PREVIOUS = re.compile(r"^#\||\Z", re.MULTILINE)
_LETTERS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


@dataclass(slots=True)
class PoEntry:
    """A message. `start` is where its own comments begin, and `head` is all up to its msgstr."""

    key: str  # the msgctxt
    msgid: str
    plural: str | None
    translations: list[str]
    line: int = 1
    start: int = 0
    end: int = 0
    comments: str = ""
    head: str = ""
    body: str = ""  # all but its comments

    @property
    def flags(self) -> list[str]:
        return ",".join(_FLAGS.findall(self.comments)).replace(",", " ").split()

    @property
    def is_fuzzy(self) -> bool:
        return "fuzzy" in self.comments and "fuzzy" in self.flags

    @property
    def note(self) -> str:
        return "\n".join(map(str.strip, _NOTE.findall(self.comments)))

    def original(self, plural: bool) -> str:
        return (self.plural or "") if plural else self.msgid

    def write(self, translations: list[str], newline: str, fuzzy: bool = True) -> str:
        """The entry with other translations."""
        comments = self.comments
        if fuzzy and "fuzzy" not in self.flags:
            # gettext reads only the last line of flags, and writes it before any `#|` lines.
            if lines := list(_COMMA_FLAGS.finditer(comments)):
                at, flag = lines[-1].end(), " fuzzy,"
            else:
                at, flag = next(_PREVIOUS.finditer(comments)).start(), f"#, fuzzy{newline}"
            comments = comments[:at] + flag + comments[at:]
        entry = polib.POEntry(msgstr=translations[0])
        if self.plural is not None:
            entry.msgstr_plural = dict(enumerate(translations))
        _, _, strings = entry.__unicode__(0 if "no-wrap" in self.flags else 79).partition("\n")
        return comments + self.head + strings.rstrip("\n").replace("\n", newline)


class PoFile(NamedTuple):
    name: str
    text: str
    encoding: str
    keeps_charset: bool  # its header declares the encoding that it has
    entries: list[PoEntry]


def read_po(path: StrPath) -> PoFile:
    data = b"".join(read_blocks(path))
    if b"\n" not in data:  # lines that end in CR alone would all be one comment
        data = data.replace(b"\r", b"\n")
    name = display_name(path)
    declared = found[1].decode() if (found := _CHARSET.search(data)) else ""
    whole, encoding = decode_declared(data, declared or "UTF-8", name)
    text = whole.removeprefix(BOM)  # msgfmt refuses a BOM
    entries = list(read_entries(text, name, encoding))
    return PoFile(name, text, encoding, bool(declared) and text == whole, entries)


def read_entries(text: str, name: str, encoding: str) -> Iterator[PoEntry]:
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
        msgstrs = [field for field in fields if field[1] == "msgstr"]
        values = {field[1]: _value(field[3], encoding) for field in fields[: -len(msgstrs)]}
        obsolete = _OBSOLETE.match(text, done, start)
        own = obsolete.end() if obsolete else done
        yield PoEntry(
            key=values.get("msgctxt", ""),
            msgid=values["msgid"],
            plural=values.get("msgid_plural"),
            translations=[_value(field[3], encoding) for field in msgstrs],
            line=line,
            start=own,
            end=end,
            comments=text[own:start],
            head=text[start : msgstrs[0].start(1)],
            body=text[start:end],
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

    # The bytes of one character may be escaped in two strings, so they are decoded at the end.
    text = "".join([_ESCAPE.sub(_unescape, string) for string in parts])
    if not _ESCAPED_BYTE.search(text):
        return text
    return text.encode(encoding, "surrogateescape").decode(encoding, "replace")


def _unescape(escape: re.Match[str]) -> str:
    octal, hexadecimal, other = escape.groups()
    if other:
        return _LETTERS.get(other, other)
    byte = int(octal, 8) & 255 if octal else int(hexadecimal, 16)
    return bytes([byte]).decode("ascii", "surrogateescape")
