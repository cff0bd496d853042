"""URLs, hosts, mail addresses, and the dotted names of files and program objects."""

import re
from collections.abc import Iterator

from ...core import kinds
from ...core.text import Span
from ..detector import Detector, Line, Places, compiled, rule
from ..vocabulary import Vocabulary

# Punctuation counts only when more of the URL follows it, and brackets only in pairs. Letters of
# another script count only between delimiters, since a Chinese sentence goes on with no space.
_TAIL = r"""(?:[.,;:!?'*|]*+(?:
    [\w\x01~$&+=@/\#%-]++ | \([^\s()]*+\) | \[[^\s\[\]]*+\] | \{[^\s{}]*+\}
  | (?<=[/=\#_-])\x02++(?=[/&?\#_\s-]|\.\w|$) | (?:(?<=/wiki/)|(?<==))\x02++
))"""
_SCHEME = r"""(?:
    (?:(?:chrome|moz|ms|view|x)-)?[A-Za-z][A-Za-z\d+]{1,20}(?::[a-z]{2,12})?://
  | (?:mailto|tel|sms|sip|urn|xmpp|magnet|about|doi|geo|shell|ms-settings):(?=[\w+?])
  | data:(?=[a-z]+/)
)"""
_URL = rf"(?x) <{_SCHEME}[^\s<>]++> | (?<![^\W_])(?<!%){_SCHEME}{_TAIL}*+"
_PORT_AND_PATH = rf"(?x:(?::\d{{1,5}}\b)?(?:(?=/|[?\#]\w){_TAIL}++)?)"
_BYTE = r"(?:25[0-5]|2[0-4]\d|[01]?\d?\d)"
_HOST = rf"""(?x: (?<![\w.])(?:
    {_BYTE}(?:\.{_BYTE}){{3}}(?!\.?\d)
  | localhost(?=[:/]\w) | (?<!-)[a-z][a-z\d-]{{2,30}}(?=:\d{{4,5}}\b)
))"""
_HEX = r"[\da-fA-F]"
_GROUPS = rf"(?:{_HEX}{{1,4}}(?::{_HEX}{{1,4}}){{0,6}})"
_IPV6_OR_MAC = rf"""(?x) (?<![\w:-])(?:
    {_HEX}{{2}}([:-])(?:{_HEX}{{2}}\1){{4}}{_HEX}{{2}}
  | (?:{_HEX}{{1,4}}:){{7}}{_HEX}{{1,4}}
  | (?=[a-fA-F:]{{0,30}}\d){_GROUPS}?::{_GROUPS}?(?:%\w+|/\d+)?
  | \[[\da-fA-F]*+:[\da-fA-F:.]++\](?::\d+|(?<=::1\]))
)(?!\w)"""
_MAIL = r"""(?x)
    (?:(?P<bracket><)|(?<![\w.+%$-])(?<!\w')|(?<=\.\.)(?=\w))
    \w[\w+-]*+(?:[.'][\w+-]++)*+@\w(?:[\w-]*+(?:\.\w[\w-]*+)++|[\w-]{2,}+)
    (?::[\w~/](?:\.*+[\w/~-]++)*+)?(?(bracket)>)
"""
_PART = r"\w++(?:[+-]++\w++)*+"
_DOTTED = rf"""(?x)
    (?<![\w%$])(?<!\w[+-])(?<![+-][+-])(?:{_PART}|\*)(?:\.(?:{_PART}|\*(?!\w)))++
  | (?:(?<![\w.])|(?<=%[sd\d]))(?:\.{_PART})++
"""
_COPY = r"\w[\w.-]{0,40}+ \(\d++\)\.(\w++)"


def _dotted_names(line: Line, places: Places) -> Iterator[Span]:
    end = 0
    for match in line.matches_within(_DOTTED, places):
        if match.start() < end:
            continue
        start, end = match.span()
        *parts, last = match[0].split(".")
        suffix = last.partition("-")[0]
        if suffix in line.words.extensions or suffix in line.words.domains:
            end -= len(last) - len(suffix)  # as in "a setup.exe-based installer"
            last = suffix
        if parts[0]:
            kind = _kind([*parts, last], line.string[end : end + 1] == "/", line.words)
        else:
            kind = _dotfile_kind([*parts[1:], last], line.string[start - 1 : start], line.words)
        if kind == kinds.CODE and match[0].islower() and len(parts) > 1:
            kind = kinds.URL if line.string.startswith("/", end) else kind  # an unlisted domain
        if kind == kinds.URL and (rest := compiled(_PORT_AND_PATH).match(line.string, end)):
            end = rest.end()
        if kind:
            yield Span(start, end, kind)


def _copies(line: Line, places: Places) -> Iterator[Span]:
    """The names that browsers give to second downloads: `photo (1).jpg`."""
    for start, end in places:
        match = compiled(_COPY).search(line.string, line.start_before(start), end)
        if match and match[1].lower() in line.words.extensions:
            yield Span(*match.span(), kinds.FILE)


def _dotfile_kind(parts: list[str], before: str, words: Vocabulary) -> str | None:
    """`.png` and `.bashrc` are names; `.Then` and `.5` are not."""
    name = parts[0]
    if name.lower() in words.extensions and not name.istitle() and not words.is_prose(name):
        return kinds.FILE
    free = before.isspace() or before in "\"'“‘„«(["
    named = name[0].islower() or len(parts) > 1 or not name.istitle()
    return kinds.FILE if free and named and name[0].isalpha() and not words.is_prose(name) else None


def _kind(parts: list[str], has_path: bool, words: Vocabulary) -> str | None:
    """Tell a host, a file and an object from an abbreviation and from a missing space."""
    first, last = parts[0], parts[-1]
    suffix = "" if last.istitle() and last.isalpha() else last.lower()
    plausible = len(parts) > 2 or has_path or suffix not in words.function_words
    if first.lower() == "www" or (has_path and suffix in words.domains):
        return kinds.URL
    if "*" in (first, last):
        return kinds.FILE if first == "*" else None
    if suffix in words.extensions and plausible and len(suffix) + len(parts[-2]) > 2:
        return kinds.FILE
    if max(map(len, parts)) < 3 or not any(part[0].isalpha() for part in parts[:-1]):
        return None
    if suffix in words.domains and plausible and (last.islower() or first.isupper()):
        return kinds.URL
    if len(parts) > 2:
        named = sum(len(part) > 1 and part[0].isalpha() for part in parts) > 1
        run_on = any(part.istitle() and words.is_prose(part) for part in parts[1:])
        return kinds.CODE if named and not run_on else None
    if min(len(first), len(last)) < 2 or not suffix[:1].isalpha() or words.is_prose(first):
        return None
    if compiled(r"_|[a-z][A-Z]").search(last):
        return kinds.CODE
    # Without a list of the language's words, this cannot be told from a missing space.
    lower = (first + last).islower() and (first + last).isascii()
    return kinds.CODE if lower and words.function_words and not words.is_prose(last) else None


def _has_more_than_a_scheme(match: re.Match[str], line: Line) -> bool:
    return not match[0].endswith(":")


DETECTORS = (
    rule(kinds.URL, ":", _URL, _has_more_than_a_scheme),
    rule(kinds.MAIL, "@", _MAIL),
    rule(kinds.URL, ".:/", _HOST + _PORT_AND_PATH),
    rule(kinds.URL, ":-", _IPV6_OR_MAC),
    Detector(_copies, "(", r"\)\.\w"),
    Detector(_dotted_names, ".", r"\.[^\W\d]|\.\*|\.7z|\.3gp"),
)
