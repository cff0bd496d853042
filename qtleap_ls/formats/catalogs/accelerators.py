"""Accelerators, as in `_File`: finding one, taking it out, and marking a key in a translation."""

import re
from collections.abc import Iterable

from ...core.text import Text

_LONGEST_WORD = 80
_LONGEST_ACRONYM = 5
_MARKER = re.compile("[&_~]")
_APPENDED = re.compile(r" ?[(（]([&_~])([^\W_])[)）]")
_INLINE = re.compile(r"(?<![&_~])([&_~])(?!(?<=&)#?\w+;)(?=([^\W_]))")
_DOUBLED = re.compile(r"&&(?= )")
_BETWEEN_WORDS = re.compile(r"[\s<>(),;]")
_WITH_AMPERSAND = re.compile(r"\W*(?:AT&T|[A-Z]&[A-Z]s?)\W*")
_WORD = re.compile(r"\S+")
_SYNTAX = re.compile(r"[%{}$<>\\@=#_&~]")
_ENDING = re.compile(r"(?:\.\.\.|[…:：])?\Z")
_KEY_NAME = re.compile(r"(?<=[a-z]_)[A-Z]")
_CAPITALISED = re.compile(r"[A-Z][a-z]*_[a-z]")
_FROM_INPUT_METHOD = 0x2E80  # from here on, no character has a key of its own


def find_accelerator(message: str) -> re.Match[str] | None:
    """The accelerator of `&File`, `_File`, `~File` or `保存(_S)`.

    The match covers what to remove; its groups are the marker and the key. A message has one
    accelerator at most, and the marks in `R&D`, `&amp;`, `open_file` and `~5` are none.
    """
    if not _MARKER.search(message):
        return None
    if appended := _APPENDED.search(message):
        return appended
    found = [match for match in _INLINE.finditer(message) if _marks_a_key(match)]
    return found[0] if len(found) == 1 else None


def strip_accelerator(message: str, marker: str | None = None) -> str:
    """The message as the interface shows it. Give `marker` if the original is known to have one."""
    if match := find_accelerator(message):
        message = message[: match.start()] + message[match.end() :]
        return _DOUBLED.sub("&", message) if match[1] == "&" else message
    # Translators also put the marker where no rule would look for it.
    stray = marker and message.count(marker) == 1 and f" {marker} " not in message
    return message.replace(marker, "") if marker and stray else message


def _marks_a_key(match: re.Match[str]) -> bool:
    message, at = match.string, match.start()
    # The word around the marker, with whatever would make it a path, a variable or a quoted name.
    left = _BETWEEN_WORDS.split(message[max(0, at - _LONGEST_WORD) : at])[-1]
    right = _BETWEEN_WORDS.split(message[at + 1 : at + _LONGEST_WORD])[0].rstrip(".:…")
    if re.search(r"[%$=?{]|\w\.\w|^[./]", left) or (match[1] in left + right):
        return False
    if match[1] == "~":
        return not left.endswith("/") and (not match[2].isdigit() or _is_like_label(message))
    if match[1] == "&":
        return not _WITH_AMPERSAND.fullmatch(f"{left}&{right}")
    return not left[-1:].isalnum() or not _is_name(left, right, message)


def _is_name(left: str, right: str, message: str) -> bool:
    """Whether an underscore inside a word joins a name: `open_file`, `SDL_image`, `MAX_SIZE`."""
    if "." in right or (left[0] in "'\"`" and right[-1] == left[0]):
        return True
    left, right = re.findall(r"[^\W_]+", left)[-1], re.findall(r"[^\W_]+", right)[0]
    if left.isupper() and len(left) > 1:
        return len(left + right) > _LONGEST_ACRONYM or not (right.isupper() or len(right) < 2)
    if left.islower():
        return not (right.islower() or right.isdigit()) or not _is_like_label(message)
    return not (right.islower() or _is_like_label(message))


def _is_like_label(message: str) -> bool:
    """Whether a message is shaped like a menu item or a field's name, and not like a sentence."""
    if message.endswith((".", "!")) and not message.endswith("..."):
        return False
    return (not message[:1].islower() or message.endswith(":")) and message.count(" ", 0, 200) < 8


def find_key(message: str) -> re.Match[str] | None:
    """The accelerator, unless it may be a name such as `Page_Up`, which stripping would damage."""
    found = find_accelerator(message)
    return None if found and _KEY_NAME.match(message, found.start(2)) else found


def markers_in(messages: Iterable[str]) -> set[str]:
    """The markers that a catalog uses. Without a `_File` or an `E_xit`, underscores join names."""
    return {
        key[1]
        for key in filter(None, map(find_key, messages))
        if key[1] != "_" or not _is_inside_word(key) or _CAPITALISED.match(key.string)
    }


def mark_key(text: Text, marker: str, key: str) -> str:
    """The text with a marked key: the source's if it has that letter, or else an initial."""
    string, places = text.string, _free_letters(text)
    if not places or any(ord(string[at]) >= _FROM_INPUT_METHOD for at in places):
        return _ENDING.sub(rf"({marker}{key.upper()})\g<0>", _literal(string, marker), count=1)

    def unfitness(at: int) -> tuple[bool, ...]:
        letter, previous = string[at], string[at - 1 : at]
        return letter.lower() != key.lower(), not letter.isascii(), previous.isalnum()

    at = min(places, key=unfitness)
    return _literal(string[:at], marker) + marker + _literal(string[at:], marker)


def _is_inside_word(key: re.Match[str]) -> bool:
    return key.string[key.start(1) - 1 : key.start(1)].isalnum()


def _free_letters(text: Text) -> list[int]:
    """The offsets of the letters and digits that are in no variable or tag."""
    characters = list(text.string)
    for span in text.spans:
        if _SYNTAX.search(text[span]) and not (span.origin or span).translations:
            characters[span.start : span.end] = " " * (span.end - span.start)
    words = [word for word in _WORD.finditer("".join(characters)) if not _SYNTAX.search(word[0])]
    return [at for word in words for at in range(*word.span()) if characters[at].isalnum()]


def _literal(text: str, marker: str) -> str:
    """Double an ampersand that is only a character, as in `Drag && Drop`."""
    return re.sub(r"(?<!&)&(?!&|#?\w+;)", "&&", text) if marker == "&" else text
