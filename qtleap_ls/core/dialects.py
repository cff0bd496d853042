"""The dialects of format strings, by gettext's names: `c` is the dialect of `c-format`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import kinds
from .text import Span


class Dialect(NamedTuple):
    """How one programming language writes format strings.

    `pattern` matches each directive. These groups in it have a meaning:

    number: the directive takes an argument by position. The group holds the argument's number,
        as the `2$` of `%2$s`, or is empty where a number would go.
    fixed: the directive depends on the order of the others, and cannot be numbered.
    variable, code: its span is of that kind.
    """

    sign: str  # the character that opens a directive
    pattern: str
    doubled: str = ""  # characters that are written twice to be literal text
    number: str = ""  # how to write a number, counted from {zero} or {one}; empty if one cannot
    quoted: str = ""  # characters that are put between apostrophes to be literal text

    def directives(self, string: str) -> Iterator[re.Match[str]]:
        return re.finditer(self.pattern, string, re.VERBOSE)

    def spans(self, string: str) -> list[Span]:
        """A span for each directive."""
        usual = kinds.VARIABLE if self.sign == "{" else kinds.FORMAT
        spans = []
        for match in self.directives(string):
            named = (kind for kind in (kinds.VARIABLE, kinds.CODE) if match.groupdict().get(kind))
            spans.append(Span(*match.span(), next(named, usual)))
        return spans


# Parts of printf's syntax, which HideIT also looks for in text of no known dialect.
WIDTH = r"(?:[1-9]\d*+|\*(?:\d+\$)?)?(?:\.(?:\d++|\*(?:\d+\$)?)?)?"
CONVERSION = (
    r"(?:(?:hh?|ll?|I64|I32|[qjzt])[diouxX]|[lL][feEgGsc]|[tT][A-Za-z](?![a-z])|<PRI\w{2,12}>"
    r"|[diouxXeEfFgGaAcCsSpnrbB@])"
)
CAPITALS = r"%(?!I32|I64)[A-Z][A-Z\d_]{2,}+(?:\(x86\))?(?:%(?![\w%]))?"  # %PRODUCTNAME

_NUMBER = r"(?P<number>\d+\$|)"
_FLAGS = r"[-+\#0',(I\ ]{0,6}"


def _printf(
    own: str = "%%",
    flags: str = _FLAGS,
    conversion: str = rf"(?:{CONVERSION}|[hlLqjzt]{{0,2}}[A-Za-z])",
    number: str = "{one}$",
) -> Dialect:
    """A relative of C's printf. `own` matches its directives of any other shape."""
    # Apple's %#@name@, and Ruby's %{name} and %<name>d.
    named = rf"{CAPITALS} | %\#@\w+@ | %\{{\w+\}} | %<(?!PRI)\w++>[-+\#\d.]*+[A-Za-z]"
    usual = rf"%(?:\([\w\ .-]{{1,60}}\)|{_NUMBER}){flags}{WIDTH}{conversion}"
    return Dialect("%", rf"(?P<variable>{named}) | %% | {own} | {usual}", "%", number)


def _lisp(no_argument: str, number: str) -> Dialect:
    """A relative of Common Lisp's format. Loops, choices and jumps are `fixed`."""
    parameters = r"(?:[-+]?\d++|'.|,){0,20}+[:@]{0,2}"
    pattern = rf"""
        ~{parameters}(?:[{no_argument}]|\n[\ \t]*+)
      | (?P<number>)~{parameters}(?i:[abcdefgorswxy$])
      | (?P<fixed>~(?:[-+]?\d++|'.|[,vV\#]){{0,20}}+[:@]{{0,2}}(?:/[\w:*+-]++/|\S))
    """
    return Dialect("~", pattern, "~", number)


_C = _printf("%m")
_BRACES = Dialect(
    "{",
    r"\{\{ | \}\} | \{(?:(?P<number>\d*+)(?=[}:!.,\[]))?(?:[^{}]++|\{[^{}]*+\})*+\}",
    doubled="{}",
    number="{zero}",
)
_QT = Dialect("%", rf"(?P<variable>{CAPITALS}) | %L?(?:\d\d?|n)")
_SMALLTALK = Dialect("%", r"%[%1-9]", doubled="%")
_GCC_FLAGS, _GCC_CONVERSION = r"[q+\#]{0,3}", r"(?:(?:ll?|[wzt])[dioux]|[A-Za-z@{])"

DIALECTS = {
    "c": _C,
    "objc": _C,
    "awk": _printf(),
    "elisp": _printf(),
    "javascript": _printf(),
    "librep": _printf(),
    "ruby": _printf(),
    "tcl": _printf(),
    "lua": _printf(number=""),
    "python": _printf(number=""),
    "perl": _printf(flags=rf"{_FLAGS}(?:\*?v)?"),
    "php": _printf(flags=r"(?:[-+0\ ]|'.){0,6}"),
    # `%<s` repeats the argument before it.
    "java-printf": _printf(rf"%n | (?P<fixed>%<{_FLAGS}{WIDTH}(?:[tT]?[A-Za-z]))"),
    # GCC quotes code as %<this%>. A directive between the marks stays a span of its own.
    "gcc-internal": _printf(r"(?P<code>%<[^%]*+%>|%[<>']) | %[mR}]", _GCC_FLAGS, _GCC_CONVERSION),
    "gfc-internal": _printf(r"(?P<code>%<[^%]*+%>|%[<>'])", _GCC_FLAGS, _GCC_CONVERSION, ""),
    # `%1%`; printf's syntax; and that between bars, as `%|1$+5|`. `%|20t|` moves to a column.
    "boost": Dialect(
        "%",
        rf"""
            %% | %[1-9]\d*+% | %n | %\d*+(?:t|T.) | %\|\d*+(?:t|T.)\|
          | %(?P<bar>\|)?{_NUMBER}[-+\#0'_=\ ]{{0,6}}{WIDTH}[hlL]{{0,2}}
            (?(bar)[A-Za-z]?\||[A-Za-z])
        """,
        doubled="%",
        number="{one}$",
    ),
    "go": Dialect(
        "%",
        r"""
            %% | %[-+\#0\ ]{0,6}(?:\d++|(?:\[\d++\])?\*)?(?:\.(?:\d++|(?:\[\d++\])?\*)?)?
            (?P<number>\[\d++\]|)[A-Za-z]
        """,
        doubled="%",
        number="[{one}]",
    ),
    "object-pascal": Dialect(
        "%",
        r"%% | %(?P<number>[\d*]*+:|)-?(?:\d++|\*)?(?:\.(?:\d++|\*))?(?i:[defgmnpsux])",
        doubled="%",
        number="{zero}:",
    ),
    "smalltalk": _SMALLTALK,
    "ycp": _SMALLTALK,
    "qt": _QT,
    "qt-plural": _QT,
    "kde": _QT,
    "kde-kuit": _QT,
    # `~1@*` jumps to the second argument. Guile's built-in `format` has no jumps.
    "lisp": _lisp(r"~%&|_iItT", number="~{zero}@*"),
    "scheme": _lisp(r"~%&|_/!qQtT", number=""),
    "c++": _BRACES,
    "csharp": _BRACES,
    "python-brace": _BRACES,
    "rust": _BRACES,
    # MessageFormat. A `choice` has text in it, so HideIT reads that as it does an ICU message.
    "java": Dialect(
        "{",
        r"""
            \{\d++(?:,[^{}|\#]*+|,\s*+number[^{}]*+)?\}
          | (?<!')(?:'')*+'(?:[{}](?:[^']|'')*+|[|\#<≤]++)'
        """,
        doubled="'",
        quoted="{}",
    ),
}

# What ends a limit in Java's `{0,choice,0#no files|1#one file|1<{0} files}`.
CHOICE_RELATIONS = "#<≤"
