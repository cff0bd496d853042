"""Shell commands in running text: where one starts, and where it ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from ...core import kinds
from ...core.text import Span
from ..detector import Detector, Line, Places, compiled
from ..vocabulary import Vocabulary
from .code import OPTION_HINT

_HEAD = r"""(?x) (?<![\w./~%$@=+\\-])
    (?:[a-z]|[.~]{0,2}/\w|[A-Z][a-z]+-[A-Z]|[A-Z][A-Za-z]++(?=\ [/-]))(?:\.?[\w/+-]++)*+
"""
_QUOTED = r"""(?:"[^"\s][^"\n]{0,200}"|'[^'\s][^'\n]{0,200}'|" "|' ')(?!\w)"""
_ARGUMENT = rf"""(?x)\ {{1,3}}(
    (?:[\w.-]++=|-\w)?{_QUOTED} | \.\.?(?![\w./]) | \\; | \.\.\. | …
  | (?:[.,;:!?]*+(?:[\w/\\~$%*+@=^&|<>\#{{}}\[\]-]++|(?<=\$)\([^()\n]*+\)))++
    (?:(?<=\b[A-Za-z]):(?!\w))?
)"""
_PIPES = ("|", "||", "&&")
_REDIRECTIONS = (">", ">>", "<", "2>", "&>", "--")
_TECHNICAL = r"""(?x) ^(?:--?[A-Za-z\d]|\+\w|["'.…]|[A-Z]{2,}$)
  | [\\=$*~_@{<\d] | \w[.:]\w | ^/ | /$ | \w/\w | [a-z]\+\w
"""
_PLACE = r""" (?:[~/$"']|\.[./\w]|\w++[./:\\][\w/\\])"""
_OPTION_SOON = r"(?: [a-z]++(?= --))? -[\w-]"
_SWITCH = r" (?:/[\w?]|--?[A-Za-z])"
_MAX_WORDS = 6  # in a row that look like prose


class _Cue(IntEnum):
    """How strongly the words before a name say that a command starts there."""

    NONE = 0
    USE = 1
    RUN = 2


@dataclass(slots=True)
class _Command:
    """A command as far as it is read.

    A plain word is `waiting` until a later argument shows that it belongs to the command, as
    `origin` is in `git push origin --force`.
    """

    words: Vocabulary
    cue: _Cue
    program: str
    end: int
    arguments: int = 0
    certain: bool = False  # it has something that prose never has
    operands: int = 0  # the plain words that its subcommand is sure to take
    subcommands: int = 0

    def read(self, string: str) -> None:
        waiting: list[int] = []
        position, operator, word = self.end, "", ""
        while match := compiled(_ARGUMENT).match(string, position):
            if len(waiting) > _MAX_WORDS or (self.arguments > _MAX_WORDS and self._is_doubtful()):
                break
            word, position = match[1], match.end()
            if word in _PIPES or word in _REDIRECTIONS:
                if operator:
                    break
                operator = word
            elif self._takes(word, operator, len(waiting)):
                self.end, self.arguments = position, self.arguments + 1
                waiting, operator = [], ""
            elif operator or not _is_plain(word, self.words):
                break
            else:
                waiting.append(position)
            word = ""
        if waiting and word in self.words.determiners:
            waiting.pop()  # a verb, as in "git push origin sends the changes"
        closed = not word or word in self.words.determiners or word in self.words.verbs
        self._take_plain(waiting, closed)

    def _is_doubtful(self) -> bool:
        return not (self.certain or self.cue == _Cue.RUN or self.program in self.words.programs)

    def _takes(self, word: str, operator: str, waiting: int) -> bool:
        """Is the word, with any that wait before it, a part of the command?"""
        words = self.words
        wrapped = self.program in words.wrappers and not waiting and words.is_program(word)
        if wrapped or (operator in _PIPES and (words.is_program(word) or self.certain)):
            self.program, self.subcommands, self.operands = word, 0, int(word == "grep")
            self.certain = self.certain or self.cue > _Cue.NONE or word in words.programs
            self.cue = _Cue.RUN if self.certain else self.cue
            return True
        if self._is_subcommand(word) and not waiting and not operator:
            self.subcommands += word != "compose"  # `docker compose` has subcommands of its own
            self.operands = int(word in words.open_subcommands)
            return True
        if f"{self.program}:{word}" in words.stock_arguments and not waiting:
            return True
        if _is_cmdlet(self.program, words) and word[0].isupper() and word != "I" and not waiting:
            return True
        if words.is_prose(word) or (word in (".", "...", "…") and waiting):
            return False
        if compiled(_TECHNICAL).search(word):
            option = word[0] == "-" or "=" in word
            if waiting > (2 if self.cue or option else self.operands):
                return False
            self.certain = self.certain or (option and not waiting)
            self.operands = 0
            return True
        return bool(operator) and self.certain and word.islower()

    def _is_subcommand(self, word: str) -> bool:
        if self.program not in self.words.tools or word not in self.words.subcommands:
            return False
        if word in self.words.function_words:  # "docker-compose up", but not "go up"
            return self.program not in self.words.wordlike_programs and not self.subcommands
        return self.subcommands < 3

    def _take_plain(self, ends: list[int], closed: bool) -> None:
        """Take the plain words at the end. `closed` says that a verb or a stop follows them."""
        named = self.program in self.words.programs or self.program in (
            "cd",
            "ping",
            "echo",
            "unset",
        )
        announced = (self.cue and self.arguments) or (self.cue == _Cue.RUN and named)
        if not (announced and self.words.function_words and len(ends) <= _MAX_WORDS):
            ends = ends[: self.operands or (self.certain and closed and len(ends) == 1)]
        if ends:
            self.end, self.arguments = ends[-1], self.arguments + len(ends)


def _is_plain(word: str, words: Vocabulary) -> bool:
    prose = words.is_prose(word) or words.is_adverb(word)
    return word.isascii() and word[0].isalpha() and not prose


def _is_cmdlet(word: str, words: Vocabulary) -> bool:
    verb, _, noun = word.partition("-")
    return verb in words.cmdlet_verbs and len(noun) > 3 and noun[0].isupper() and noun.isalnum()


def _cue(line: Line, start: int) -> _Cue:
    before = line.word_before(start)
    if before.rstrip(":") in line.words.run_words or before == "$":
        return _Cue.RUN
    if before.rstrip(":") in line.words.program_nouns or before.endswith(":"):
        return _Cue.USE
    return _Cue.USE if before in line.words.use_words else _Cue.NONE


def _command_end(line: Line, name: str, end: int, cue: _Cue) -> int | None:
    """Where the command whose first word is `name`, up to `end`, ends; None if it is prose."""
    words = line.words
    if (
        name.isalpha()
        and name.lower() in words.programs
        and compiled(_SWITCH).match(line.string, end)
    ):
        name = name.lower()  # Windows takes any case
    program = name.removesuffix(".exe")
    cmdlet = _is_cmdlet(name, words) and (
        cue == _Cue.RUN or name.startswith("Get-") or not name.istitle()
    )
    runnable = name.startswith(("./", "../")) or "bin/" in name or name.endswith((".exe", ".sh"))
    if not (runnable or cmdlet or words.is_program(program)):
        # An unknown program needs an option after it, and a verb before it or a name's shape.
        optioned = compiled(_OPTION_SOON).match(line.string, end) and not words.is_prose(name)
        named = "-" in name if name[0].isupper() else cue == _Cue.RUN or words.is_name(name)
        if not (optioned and named):
            return None
    command = _Command(words, cue, program, end, certain=cmdlet)
    command.read(line.string)
    unlike_prose = name not in words.function_words
    terse = unlike_prose and name in words.terse_programs
    if cmdlet or (unlike_prose and name in words.programs):
        sure = True
    elif not command.arguments:
        following = line.word_after(end)
        alone = not following or following in words.function_words
        sure = cue == _Cue.RUN and alone and (terse or name in words.shell_words)
    elif command.certain or cue == _Cue.RUN:
        sure = cue > _Cue.NONE or not words.is_prose(name)
    elif command.subcommands:
        sure = terse or cue == _Cue.USE
    else:
        sure = terse and bool(compiled(_PLACE).match(line.string, end))
    return command.end if sure else None


def _find(line: Line, places: Places) -> Iterator[Span]:
    covered = 0
    for match in _heads(line, places):
        name, (start, end) = match[0], match.span()
        if start < covered:
            continue
        plausible = line.words.is_program(name.lower()) or not name.isalpha()
        if not (plausible or compiled(_OPTION_SOON).match(line.string, end)):
            continue
        # In "use this or that", the second command shares the first one's verb.
        cue = _cue(line, start) or _Cue(covered > 0 and start - covered <= len(", and then "))
        if stop := _command_end(line, name, end, cue):
            covered = stop
            yield Span(start, stop, kinds.COMMAND)


def _heads(line: Line, places: Places) -> Iterator[re.Match[str]]:
    """The words that may open a command. The trigger may be its first or second argument."""
    seen = 0
    for start, end in places:
        if _is_prose_use(line, start, end):
            continue
        start = max(seen, line.start_before(line.start_before(start)))
        yield from compiled(_HEAD).finditer(line.string, start, end)
        seen = end


def _is_prose_use(line: Line, start: int, end: int) -> bool:
    """Tell the "make" and "go" of prose. An option after one is a trigger of its own."""
    words = line.words
    if line.string[start:end].rstrip(".,") not in words.wordlike_programs:
        return False
    before = line.word_before(start).rstrip(":")
    announced = before in words.run_words or before in words.wrappers or before == "$"
    return not announced and line.word_after(end) not in words.subcommands


def _is_listed(word: str, words: Vocabulary) -> bool:
    lists = (words.programs, words.terse_programs, words.tools, words.shell_words)
    return any(word in names for names in lists)


_HINT = rf"""(?x) {OPTION_HINT} | bin/ | \x02[a-z] | [a-z]\x02
  | ^(?:[A-Z][a-z]++-[A-Z][a-z]{{3}} | [A-Z_]++= | \|$ | -\d$
    | [.~]*+/[\w.?] | [\w*-]++\.[a-z]{{2,4}}\b)
"""
COMMANDS = Detector(_find, "-=|/.\x02", _HINT, _is_listed)
