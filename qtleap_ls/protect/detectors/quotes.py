"""Quoted literals. Most quotations are prose or interface labels, so each needs a reason."""

import re
from collections.abc import Iterator

from ...core import kinds
from ...core.text import Span
from ..detector import NON_ASCII, Detector, Line, Places, compiled
from ..vocabulary import Vocabulary

# Each branch starts with its quotation mark, which lets the search skip to the next one.
_QUOTATIONS = r"""(?x)
    "(?<![\w"]")(?![\s"])((?:[^"“”\n$]++|\$\((?:[^()\n]|\([^()\n]*+\)){1,200}+\)|\$){1,50}+)["”](?!\w)
  | “([^“”„"\n]++)[”"] | „([^“”„"\n]++)[”“"] | «\s?([^«»\n]*[^«»\s])\s?» | 「([^「」\n]++)」
  | '(?<![\w']')(?!\s)([^'‘’`\n]++)['’](?!\w) | ‘([^'‘’`\n]++)['’](?!\w)
"""
_ROOT = r"[A-Za-z]:\\|~?/\w[^\s/]*/|\\\\\w|%\w+%\\|HK[A-Z_]+\\"
_SHELL_SYNTAX = r" --?[A-Za-z]| (?:\|\|?|&&) [a-z]| [<>]{1,2} ?[/~]| [A-Z_]+=| /[a-z?]"
_CODE_WORD = r"[=\\@|^*\[]|[a-z]\d|\w[_.]\w[a-z]|^[a-z-]+/$"
_COMPOUND = r"[a-z]{3,}+-[a-z]{3}[a-z-]*+"
_DIRECTIVE = r"(?:[#:][a-z]{4,}+|\|\|?|&&)(?: [a-z]++){1,2}"
_VARIABLE = r"[%{\x00-\x1f]|\$[\w(]"


def _find(line: Line, places: Places) -> Iterator[Span]:
    for match in line.matches(_QUOTATIONS, places):
        group = match.lastindex or 0
        if " " in match[group]:
            kind = _phrase_kind(match[group], line.words)
        else:
            kind = kinds.CODE if _is_literal(match[group], match, line) else None
        if kind:
            yield Span(*match.span(group), kind)


def _phrase_kind(phrase: str, words: Vocabulary) -> str | None:
    first, *rest = phrase.split(" ")
    if not first.islower() and phrase.replace(" ", "").isalpha():
        return None
    prose = sum(word in words.function_words for word in rest if len(word) > 1)
    if compiled(_ROOT).match(phrase) and (not prose or "\\" in rest[-1]):
        return kinds.COMMAND if " -" in phrase else kinds.PATH
    if _is_command(phrase, prose, words):
        return kinds.COMMAND
    if not prose and compiled(_DIRECTIVE).fullmatch(phrase):
        return kinds.CODE
    if len(rest) == 1 and compiled(r"[A-Za-z][a-z]+[A-Z_][a-z]\w*:").fullmatch(first):
        return kinds.CODE  # a setting and its value
    stem, _, extension = rest[-1].rpartition(".")
    named = stem and extension in words.extensions and first.istitle() and len(rest) < 4
    return kinds.FILE if named and not prose and not words.is_prose(first) else None


def _is_command(phrase: str, prose: int, words: Vocabulary) -> bool:
    """`prose` counts the function words after the first word."""
    first, second, *_ = phrase.split(" ")
    syntax = bool(compiled(_SHELL_SYNTAX).search(phrase))
    subcommand = second in words.subcommands
    if words.is_name(first):
        return syntax or not prose or (subcommand and first in words.tools)
    if words.is_program(first):
        technical = compiled(r"[/$*=~]|\w[._]\w").search(phrase)
        plain = not prose and (bool(technical) or (subcommand and first in words.tools))
        return plain or (syntax and prose < 2)
    named = compiled(r"[a-z][\w.-]*").fullmatch(first) and not words.is_prose(first)
    return bool(named) and syntax and prose < 2


def _is_literal(word: str, quotation: re.Match[str], line: Line) -> bool:
    words = line.words
    if not word.isalnum():
        if compiled(_VARIABLE).search(word):
            return False  # they have rules of their own
        if not compiled(r"\w").search(word):
            return True
    after = line.word_after(quotation.end())
    if not word.isascii() or (
        word.isalpha() and not word.islower() and after not in words.file_nouns
    ):
        return False
    before = line.word_before(quotation.start())
    if before in words.label_words or after in words.label_words:
        return False
    if compiled(_CODE_WORD).search(word) or after in words.file_nouns:
        return True
    if compiled(_COMPOUND).fullmatch(word):
        first, *_, last = word.split("-")
        if not (words.is_prose(first) or first in words.prefixes or last in words.compound_endings):
            return True
    if not (word.islower() and word[-1].isalnum()):
        return False
    if words.is_program(word) or quotation.start() == 0 or line.technical:
        return True
    return any(
        noun in words.program_nouns or noun in words.literal_nouns for noun in (before, after)
    )


QUOTED = Detector(_find, "\"'" + NON_ASCII, r"""["'‘“„«「](?:(?<=[^"'])|(?<!\w.).)""")
