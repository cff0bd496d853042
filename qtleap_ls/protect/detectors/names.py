"""Names of programs and packages that stand bare in a sentence."""

from collections.abc import Iterator

from ...core import kinds
from ...core.text import Span
from ..detector import Detector, Line, Places, compiled
from ..vocabulary import Vocabulary

_NAME = r"(?<![\w./%$@-])[A-Za-z][A-Za-z\d]*+(?:-[A-Za-z\d]++)*+(?:-?\*)?(?![\w/'’-])"
_MEMBER = r" ([a-z][a-z\d-]{0,40}+)(?![\w/'’])"
_MAX_MEMBERS = 4


def _find(line: Line, places: Places) -> Iterator[Span]:
    for start, end in places:
        if match := compiled(_NAME).search(line.string, start, end):
            if match[0] in line.words.program_nouns:
                yield from _beside_noun(line, *match.span())
            elif line.words.is_name(match[0].rstrip("-*")):
                yield Span(*match.span(), kinds.CODE)
                yield from _listed_before(line, match.start())
                yield from _listed_after(line, match.end())


def _listed_before(line: Line, start: int) -> Iterator[Span]:
    """In "mount, lsblk and fdisk", a doubtful word is a name because the next member is one."""
    words, string = line.words, line.string
    for _ in range(_MAX_MEMBERS):
        member = line.word_before(start)
        if joined := member in words.conjunctions:
            start -= len(member) + 1
            member = line.word_before(start)
        start -= len(member) + 1
        name = member.removesuffix(",")
        if not (joined or name != member) or not string.startswith(name, start):
            return
        if not _may_be_member(name, words):
            return
        yield Span(start, start + len(name), kinds.CODE)


def _listed_after(line: Line, end: int) -> Iterator[Span]:
    """The members that follow a name. In "use ssh and copy the file", a verb follows instead."""
    words = line.words
    for _ in range(_MAX_MEMBERS):
        start = end + line.string.startswith(",", end)
        if (joint := line.word_after(start)) in words.conjunctions:
            start += len(joint) + 1
        match = compiled(_MEMBER).match(line.string, start) if start > end else None
        if not match or not _may_be_member(match[1], words):
            return
        end = match.end()
        after = line.word_after(end)
        if after and after not in words.conjunctions and after not in words.program_nouns:
            return
        yield Span(start + 1, end, kinds.CODE)


def _may_be_member(word: str, words: Vocabulary) -> bool:
    if "-" in word:
        parts = word.split("-")
        return word.islower() and all(p.isalnum() and p not in words.function_words for p in parts)
    return words.is_program(word) and not words.is_prose(word)


def _beside_noun(line: Line, start: int, end: int) -> Iterator[Span]:
    """As in "the find command" and "the command cat", but not "to find commands"."""
    string, words = line.string, line.words
    before, after = line.word_before(start), line.word_after(end)
    left = start - 1 - len(before)
    if _may_be_name(before, line) and string.startswith(before, left):
        singular = string[end - 1] != "s"
        if singular or "-" in before or _opens_phrase(line.word_before(left), words):
            yield Span(left, start - 1, kinds.CODE)
            if not singular:
                yield from _listed_before(line, left)
    program = after in words.terse_programs or after in words.tools
    if program and not words.is_prose(after) and string.startswith(after, end + 1):
        yield Span(end + 1, end + 1 + len(after), kinds.CODE)


def _opens_phrase(word: str, words: Vocabulary) -> bool:
    return word in words.determiners or word in words.conjunctions


def _may_be_name(word: str, line: Line) -> bool:
    words = line.words
    if "-" not in word:
        return words.is_program(word) and not words.is_prose(word)
    first, *_, last = word.split("-")
    if words.is_prose(first) or last in words.function_words or last in words.compound_endings:
        return False
    plausible = last in words.package_parts or (line.technical and len(first) > 1)
    return plausible and bool(compiled(_NAME).fullmatch(word))


def _is_name_or_noun(word: str, words: Vocabulary) -> bool:
    return word in words.program_nouns or words.is_name(word.rstrip("-*"))


NAMES = Detector(_find, "*", is_trigger=_is_name_or_noun)
