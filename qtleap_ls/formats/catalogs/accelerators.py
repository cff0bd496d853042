"""Accelerators, as in `_File`: finding one, taking it out, and marking a key in a translation."""

import re
from collections.abc import Container, Iterable

from ...core.document import Accelerator
from ...core.orthography.scripts import CJK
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
_LETTERS = re.compile(r"[^\W\d]+")
_SYNTAX = re.compile(r"[%{}$<>\\@=#_&~]")
_ENDING = re.compile(r"(?:\.\.\.|[…:：])?\Z")
_KEY_NAME = re.compile(r"(?<=[a-z]_)[A-Z]")
_CAPITALISED = re.compile(r"[A-Z][a-z]*_[a-z]")
_HAS_NO_KEY = re.compile(f"[{CJK}]")  # these are typed through an input method


def markers_in(messages: Iterable[str]) -> set[str]:
    """The markers that a catalog uses. `_` counts only if a message is like `_File` or `E_xit`."""
    return {
        found[1]
        for found in filter(None, map(_find, messages))
        if not _is_key_name(found)
        and (found[1] != "_" or not _is_inside_word(found) or _CAPITALISED.match(found.string))
    }


def take_accelerator(
    message: str, markers: Container[str] | None = None
) -> tuple[str, Accelerator | None]:
    """The message as the interface shows it, and its accelerator.

    Give the catalog's `markers` where a wrong guess would damage a name, such as `Page_Up`.
    """
    found = _find(message)
    if not found or (markers is not None and (found[1] not in markers or _is_key_name(found))):
        return message, None
    before, after = message[: found.start()], message[found.end() :]
    if found[1] == "&":
        before, after = _DOUBLED.sub("&", before), _DOUBLED.sub("&", after)
    offset = len(before) if found.re is _INLINE else None
    return before + after, Accelerator(found[1], found[2], offset)


def words_in(messages: Iterable[str]) -> set[str]:
    """The words of a catalog, in lower case."""
    return {word.lstrip("_") for word in _LETTERS.findall("\n".join(messages).lower())}


def splits_word(shown: str, offset: int, words: Container[str]) -> bool:
    """Whether the marker at this offset stood inside one of a catalog's words.

    That of `hard_ware` did, if the catalog has `hardware`. That of `user_name` may have joined two
    words, though the catalog has `username`, since it has `name` too.
    """
    word = next((w for w in _LETTERS.finditer(shown) if w.start() < offset < w.end()), None)
    return bool(word and word[0].lower() in words and shown[offset : word.end()] not in words)


def shown_translation(message: str, source: str, accelerator: Accelerator | None) -> str:
    """A translation as the interface shows it, given what the interface shows as its source."""
    if found := _find(message):
        is_copied = found[1] + found[2] in source  # as in `user_id`, or the directive `~a`
        return message if is_copied else take_accelerator(message)[0]
    # Translators also put the marker where no rule would look for it.
    marker = accelerator.marker if accelerator else ""
    is_marked = marker and message.count(marker) == 1 and f" {marker} " not in message
    return message.replace(marker, "") if is_marked and marker not in source else message


def _find(message: str) -> re.Match[str] | None:
    """The accelerator of `&File`, `_File`, `~File` or `保存(_S)`.

    The match covers what to remove; its groups are the marker and the key. A message has one
    accelerator at most, and the marks in `R&D`, `&amp;`, `open_file` and `~5` are none.
    """
    if not _MARKER.search(message):
        return None
    if appended := _APPENDED.search(message):
        return appended
    found = [match for match in _INLINE.finditer(message) if _marks_a_key(match)]
    if len(found) > 1:  # as in `_Set user_id`
        found = [match for match in found if match[1] != "_" or not _is_inside_word(match)]
    return found[0] if len(found) == 1 else None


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


def _is_key_name(match: re.Match[str]) -> bool:
    """As `Page_Up` is."""
    return bool(_KEY_NAME.match(match.string, match.start(2)))


def _is_name(left: str, right: str, message: str) -> bool:
    """Whether an underscore inside a word joins a name: `open_file`, `SDL_image`, `MAX_SIZE`."""
    if "." in right or (left[0] in "'\"`" and right[-1] == left[0]):
        return True
    left, right = re.findall(r"[^\W_]+", left)[-1], re.findall(r"[^\W_]+", right)[0]
    if left.isupper() and len(left) > 1:
        is_acronym = len(left + right) <= _LONGEST_ACRONYM and len(right) < 3  # `HT_ML`, `PD_F`
        return not (is_acronym and (right.isupper() or len(right) < 2))
    if left.islower():
        return not (right.islower() or right.isdigit()) or not _is_like_label(message)
    return not (right.islower() or _is_like_label(message))


def _is_like_label(message: str) -> bool:
    """Whether a message is shaped like a menu item or a field's name, and not like a sentence."""
    if message.endswith((".", "!")) and not message.endswith("..."):
        return False
    return (not message[:1].islower() or message.endswith(":")) and message.count(" ", 0, 200) < 8


def mark_key(text: Text, accelerator: Accelerator) -> str:
    """The text with a marked key: the source's if it has that letter, or else an initial."""
    string, places, marker, key = text.string, _free_letters(text), *accelerator[:2]
    if not places or any(_HAS_NO_KEY.match(string, at) for at in places):
        return _ENDING.sub(rf"({marker}{key.upper()})\g<0>", _literal(string, marker), count=1)

    def rank(at: int) -> tuple[bool, ...]:
        letter, previous = string[at], string[at - 1 : at]
        return letter.lower() != key.lower(), not letter.isascii(), previous.isalnum()

    at = min(places, key=rank)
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
