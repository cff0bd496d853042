"""Identifiers, calls, options and other fragments of code in running text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core import kinds
from ...core.text import Span
from ..detector import CAPITAL, DIGIT, Detector, Line, Places, compiled, rule

_START = r"(?<![\w%$])"
_SNAKE_CASE = rf"{_START}(?:[^\W_]++(?:_++[^\W_]++)++_*+|_++[^\W_]++_\w*+)"
# One capital inside a word is no proof: iPhone, YouTube and McDonald are prose.
_CAMEL_CASE = rf"""(?x) {_START}(?:
    [a-z]{{2,}}+\d*+[A-Z][a-z] | [a-z]{{3,}}+(?!OS)[A-Z]{{2}}
  | [A-Za-z][a-z\d]*+(?:[A-Z]++[a-z\d]{{2,}}+){{2}}
)\w*+"""
_MEMBERS = r"(?:\.[a-z_]\w*+(?:\([^()\s]*+\))?){0,20}+"
_TWO_WORDS = rf"{_START}[A-Z](?:[a-z\d]++|[A-Z]{{1,4}})[A-Z][a-z]{{2}}\w*+"
_CLASS_ENDINGS = ("Error", "Exception", "Warning", "Listener", "Handler", "Factory")
_SCOPED = rf"{_START}(?<!::)[A-Za-z_]\w*+(?:::~?[A-Za-z_]\w*+)++"
_ARROWED = r"(?<![\w%$>-])(?:\$\w++|this|self)(?:->[a-z_]\w*+)++"
_GENERIC = rf"{_START}[A-Z]\w*+<[A-Z][\w<]{{0,80}}+(?:, ?[A-Z][\w<]{{0,80}}+){{0,4}}+>++"

_INDEXED = rf"""{_START}[a-z_]\w*+(?:\[(?:0|[ijk]|-1|"\w++"|'\w++')\])++{_MEMBERS}"""

_STRING = r'"[^"\n]{0,200}+"'
_ARGUMENTS = rf'(?:[^()"\n]++|{_STRING})*+'
for _ in range(4):
    _ARGUMENTS = rf'(?:[^()"\n]++|{_STRING}|\({_ARGUMENTS}\))*+'
_CALL = rf"""(?x) (?<![\w%$.-])=?(?P<name>[A-Za-z_][\w-]*+(?:\.\w++)*+)
    (?<!-)\((?P<arguments>{_ARGUMENTS})\)(?:(?=\.\w++\(){_MEMBERS})?
"""

_VALUE = r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|(?:[.,:]*+[\w/~$%*+@{}\\=-]++|<[\w-]++>)++)"""
_ASSIGNMENT = rf"(?<![\w%$.-])[A-Za-z_][\w.-]*+={_VALUE}"
_SETTING = r"""(?x) (?<![\w%$.-])[a-z_](?:
    (?P<key>[\w.]{2,}+)\ =\ (?=[\d"]|true\b|false\b) | [\w.]*+\ [=!]==?[ ]
)(?:"[^"\n]{0,200}"|\w++(?:\.\w++)*+)"""
_QUERY = r"""(?x) \bSELECT\ (?:\*|[\w.()*]++(?:,\ [\w.()*]++){0,20}+)\ FROM\ [a-z]\w*+
    (?:\ (?:WHERE|AND|OR)\ [\w.]++\ ?(?:[<>!=]{1,2}|LIKE)\ ?(?:'[^']{0,200}'|\w++)){0,20}+;?
"""
_OPTION = rf"""(?x) (?<![^\s("'“‘„«\[|/,\x02])
    --?(?P<name>[A-Za-z][A-Za-z\d]*+(?:[_.-][A-Za-z\d]++)*+)(?![\w-])
    (?:={_VALUE} | \[=[\w-]++\] | (?<=-[A-Z])(?=/\w){_VALUE})?
"""

_HEX = r"[\da-fA-F]"
_NUMBERS = rf"""(?x) {_START}(?:
    0x{_HEX}++ | U\+{_HEX}{{4,6}} | {_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}
  | (?=\d*+[a-fA-F]++\d++[a-fA-F]){_HEX}{{7,}}+ | v\d++(?:\.\d++)++(?:-\w++(?:\.\d++)?)?
  | CVE-\d{{4}}-\d++
)\b"""
_HANDLE = (
    r"""(?<![^\s("'“‘\[\x02])(?:@[A-Za-z_]|#(?=\d*+[A-Za-z])\w|#(?=\d{6}\b)\d)\w++(?:[/-]\w++)*+"""
)
_ESCAPE = r"\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[nrt]|[A-Za-z]\w*+|\([a-z][\w.]*+\)|[^\w\s\x02])"


def _is_identifier(match: re.Match[str], line: Line) -> bool:
    """Tell `user_id` from a label with an accelerator, such as `Sa_ve` or `te_xt`."""
    first, _, last = match[0].partition("_")
    if not (first + last).isalpha() or not last.islower():
        return True
    if last == "id" or (first.isupper() and min(len(first), len(last)) > 2):
        return True
    short, long = sorted((first, last), key=len)
    whole = len(short) > 2 or short in line.words.function_words or short in ("id", "db", "ip")
    return first.islower() and whole and len(short) > 1 and len(short + long) > 5


def _is_named(match: re.Match[str], line: Line) -> bool:
    """Does a neighbour say that this is code, as in "call open(path)" or "the DataSet class"?"""
    before, after = line.word_before(match.start()), line.word_after(match.end())
    called = match[0][-1] == ")" and before in line.words.run_words
    return called or not line.words.code_nouns.isdisjoint((before, after))


def _is_class(match: re.Match[str], line: Line) -> bool:
    return match[0].endswith(_CLASS_ENDINGS) or _is_named(match, line)


def _is_call(match: re.Match[str], line: Line) -> bool:
    """Tell `mount(8)` and `=SUM(A1:A9)` from "file(s)" and from a missing space."""
    name, arguments = match["name"], match["arguments"]
    if not arguments or match[0][0] == "=":
        return True
    if compiled(r"[1-9][a-z]{0,4}").fullmatch(arguments):
        return not name.istitle()
    if compiled(r"[^\W\d]{2} [^\W\d]{2}").search(compiled(_STRING).sub("", arguments)):
        return False
    if name.isupper():  # a spreadsheet function, whose arguments may be described in words
        return bool(compiled(r'[\d"]|^[a-z][;,]').search(arguments)) and not compiled(
            "[a-z]{3}"
        ).search(compiled(_STRING).sub("", arguments))
    if compiled(r"[._]|[a-z][A-Z]").search(name):
        return arguments not in ("s", "es")
    if name.islower() and arguments not in ("s", "es") and _is_named(match, line):
        return True
    return name.islower() and bool(
        compiled(r"""["'=_*&]|^[xyz\d]$|\b\w, ?\w\b""").search(arguments)
    )


def _is_option(match: re.Match[str], line: Line) -> bool:
    """Tell `-n` from a dash before a word, a list's bullet, and German "Name und -pfad"."""
    name = match["name"]
    if len(name) == 1 or "=" in match[0]:
        return True
    if match[0][1] == "-":
        return not (name.istitle() and name.isalpha())
    if name.istitle() and name.isalpha():
        return match.start() > 0 and (len(name) == 2 or name in ("Wall", "Wextra", "Werror"))
    if (name.lower() in line.words.function_words and len(name) > 2) or line.words.is_adverb(name):
        return False
    return len(name) <= 3 or not (line.words.dash_starts_words or match.start() == 0)


def _settings(line: Line, places: Places) -> Iterator[Span]:
    """`timeout = 30` and `a != b`, which start one word before the `=`."""
    for start, _ in places:
        match = compiled(_SETTING).search(line.string, line.start_before(start), start + 250)
        if not match or match.start() > start:
            continue
        plain = match["key"] and match["key"].isalpha() and match["key"].islower()
        if not plain or line.word_before(match.start()) in line.words.verbs:  # not "1 inch = 2.54"
            yield Span(*match.span(), kinds.CODE)


OPTION_HINT = r"-(?<![\w-].)-?[A-Za-z]"
DETECTORS = (
    rule(kinds.OPTION, "-", _OPTION, _is_option, hint=OPTION_HINT),
    rule(kinds.CODE, "_", _SNAKE_CASE, _is_identifier),
    rule(kinds.CODE, CAPITAL, _CAMEL_CASE),
    rule(kinds.CODE, CAPITAL, _TWO_WORDS, _is_class),
    rule(kinds.CODE, ">", _ARROWED),
    rule(kinds.CODE, "<", _GENERIC, hint=""),
    rule(kinds.CODE, "_", r"(?<![\w.])[a-z]{2}_[A-Z]{2}\.[\w-]{4,}+"),  # a locale and its encoding
    rule(kinds.CODE, "^", r"(?<!\w)\^[\[(\\]\S{1,200}\$(?!\w)"),  # a regular expression
    rule(kinds.OPTION, "/", r"(?<!\S)/\?"),
    rule(kinds.CODE, ":", _SCOPED),
    rule(kinds.CODE, "[", _INDEXED),
    rule(kinds.CODE, "(", _CALL, _is_call, hint=r"\((?<=\w.)(?!s\))"),
    rule(kinds.CODE, "=", _ASSIGNMENT, hint=r"\w=."),
    Detector(_settings, "=", r"^[=!]?==?$"),
    replace(rule(kinds.CODE, "", _QUERY, hint=""), is_trigger=lambda word, _: word == "SELECT"),
    rule(kinds.CODE, DIGIT, _NUMBERS),
    rule(kinds.CODE, "@#", _HANDLE),
    rule(kinds.CODE, "\\", _ESCAPE),
)
