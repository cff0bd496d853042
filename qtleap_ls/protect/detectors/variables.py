"""What a program fills in: directives and variables, as far as they can be guessed by shape."""

import re
from collections.abc import Iterator

from ...core import kinds
from ...core.dialects import CAPITALS, CONVERSION, WIDTH
from ...core.text import Span
from ..detector import Detector, Line, Places, compiled, rule

_ARGUMENT = r"(?:\d+\$|\([\w .-]{1,60}\)|<(?!PRI))"
_NAMED = r"%\#@\w+@ | %[{][\w.:-]+[}] | %<(?!PRI)\w+>[-+\d.]*[a-z]?"

# `20% off`, `100%sure` and `10%-os` are prose, and `%name` is more than `%n`.
_GUESSED = rf"""(?x)
    %%(?![A-Z_]{{2,}}+%%)
  | (?P<code>(?:%[\dA-F]{{2}}(?<!%\d\d)|%\d\d(?=%[\dA-F]{{2}}))(?:%[\dA-F]{{2}})++)
  | (?P<variable>{_NAMED} | {CAPITALS} | %[^\W\d]\w{{2,}}+(?:\(x86\))?%(?![\w%])
      | (?<!\d)%(?![lh]{{2}}|[sd](?:[A-Z]|[a-z]{{0,3}}\b))[A-Za-z][a-z_]{{3,}}+\w*+
      | %%[A-Z_]{{2,}}+%% | %\d%(?![\w%]) | %s\d\b | %\d+![\w.*]+!)
  | %\d\d?(?=[a-z]{{4}})
  | (?:(?<!\d)|(?!%-?[^\W\d]\.?[^\W\d]))%{_ARGUMENT}?[-+\#0']{{0,4}}(?:\(?,)?{WIDTH}{CONVERSION}
    (?:(?<!\.[a-zA-Z])(?<!,[a-zA-Z])|(?![a-z]))
  | %L?\d\d?(?!\d) | %Ln
  | (?<!\d)%[-_0^]?:{{0,3}}(?:[EO](?=[A-Za-z]))?[A-Za-z]
"""
_TIME = r"%[-_0^]?:{0,3}[EO]?[A-Za-z]"
_ONLY_TIME = r"%[-_0^]?(?:[YyHMBZ]|[IlkTRDVjmz]|O[A-Za-z])(?![A-Za-z\d_])"
_TIMES = rf"{_TIME}(?:[-:∶/.]?{_TIME})*+(?![A-Z_])"


def _percents(line: Line, places: Places) -> Iterator[Span]:
    if line.syntax and line.syntax.sign != "{":
        return  # the dialect says what is a directive; the `%` of Lisp's `~%Usage` opens none
    if "%s" not in line.string and compiled(_ONLY_TIME).search(line.string):
        # strftime's fields are names, free to move, though `%d` looks like printf's.
        for match in line.matches(_TIMES, places):
            yield Span(*match.span(), kinds.VARIABLE)
    for match in line.matches(_GUESSED, places):
        yield Span(*match.span(), match.lastgroup or kinds.FORMAT)


_FIELD = r"[\w\x02][\w\x02.:\[\]-]*+"
_BRACES = rf"""(?x)
    [$\#]?\{{\{{\{{?[^{{}}\n]++(?:\{{[^{{}}\n]*+\}}[^{{}}\n]++)*+\}}\}}\}}?
  | \{{%(?:[^{{%]++|%(?!\}})|\{{(?!%))*+%\}} | \{{\#[^{{}}\#]*+\#\}}
  | [$\#@]\{{(?:[^{{}}\n]++|\{{[^{{}}\n]*+\}})*+\}}
  | \{{\ ?[$!/\#@-][\w/][^{{}}\n]*+\}}
  | \{{\ {_FIELD}\ \}} | \{{[A-Za-z]++\ [A-Za-z]++\}} | \{{[\dA-Fa-f-]{{36}}\}}
  | \{{[\w.]++\([^{{}}\n]*+\}} | \{{\w++[=|][^{{}}\n]*+\}}
  | \{{\s*+[\w.]++\s*+,\s*+(?:-?\d|(?:number|date|time|choice|duration|ordinal|spellout|list)\b)
    (?:[^{{}}]++|\{{[^{{}}]*+\}})*+\}}
  | \{{(?:[\w\x02][\w\x02.\[\]'"-]*+)?(?:![rsa])?(?::(?:[^{{}}\n]|\{{\w*+\}}){{0,40}}+)?\}}
"""


def _braces(line: Line, places: Places) -> Iterator[Span]:
    if line.syntax and "{" in line.syntax.doubled:
        return  # `{{these words}}` are text between escaped braces
    for match in line.matches(_BRACES, places):
        yield Span(*match.span(), kinds.VARIABLE)


_DOLLARS = r"""(?x)
    \$[A-Z]{1,3}\$\d++ | \$t?\((?:[^()\n]++|\([^()\n]*+\))*+\)
  | \$[\w\#]++\$(?!\w) | (?<![A-Z])\$\$?[A-Za-z_]\w*+(?::[A-Za-z_]\w*+|(?<=[a-z])(?:\.[a-z]\w++)++)?
  | \$(?P<number>[1-9])(?![.,]?\d|[kKmMbB]\b)
  | (?<![\w$])\$[?@*\#](?!\w)
"""


def _is_no_price(match: re.Match[str], line: Line) -> bool:
    """Tell the argument `$1` from the price in "costs $5": by its neighbours, and its size."""
    if not match["number"] or line.dialect:
        return True
    start, end = match.span()
    if not line.words.money_words.isdisjoint((line.word_before(start), line.word_after(end))):
        return False
    return match["number"] <= "3" or "$1" in line.string[max(start - 200, 0) : end + 200]


def _is_no_rank(match: re.Match[str], line: Line) -> bool:
    """`#1` alone means "number one"; with `#2` near it, both are arguments."""
    near = line.string[max(match.start() - 200, 0) : match.end() + 200]
    return bool(match[1] or line.dialect) or ("#1" in near and "#2" in near)


DETECTORS = (
    Detector(_percents, "%"),
    Detector(_braces, "{}"),
    rule(kinds.VARIABLE, "$", _DOLLARS, _is_no_price, hint=""),
    rule(kinds.VARIABLE, "%", r"<%[=#@ -](?:[^<%]++|%(?!>)|<(?!%))*+%>", hint=""),
    rule(kinds.CODE, "<", r"<<\w++>>|<[^\W\d][\w:.-]*+>"),
    rule(kinds.VARIABLE, "|", r"\*\|[\w:]++\|\*"),
    rule(kinds.VARIABLE, "#@", r"(?<!\w)([#@])\w++\1|(?<![\w&#])#[1-9](?![.,]?\w)", _is_no_rank),
    rule(kinds.VARIABLE, "[", r"\[\[[\w.:-]++\]\]|\[[A-Z]++_[A-Z_\d]++\]|\[\^[\w-]++\]"),
    # Laravel's and SQL's :name, and a chat's :smile:.
    rule(kinds.VARIABLE, ":", r"""(?<![^\s("'“‘\[/–-]):(?:[a-z_]\w++|[A-Z][A-Z_]++\b):?"""),
)
