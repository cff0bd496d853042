"""ShowIT's work (D5.7 4.1): an engine's answer becomes a translation that has every span once."""

import re
from collections.abc import Sequence

from ..core.document import Problem
from ..core.errors import EngineError
from ..core.masked import Masked
from ..core.orthography.scripts import CJK
from ..core.text import Span, Text
from .arguments import keep_arguments
from .locate import is_from_another_line, locate
from .nesting import fill_empty_pairs, nest
from .paste import paste, place_spans
from .styles import Style

# A translation and what was done to get it.
Restored = tuple[Text, list[Problem]]

_ALPHANUMERIC = re.compile(r"[^\W_]")
_LINE_BREAKS = re.compile(r"[\0\r\n]+")
_SENTENCE_BREAKS = re.compile(r"(?<!\b\w)[.!?]\s+[^\sa-z]|[。！？।؟]\s*\S")


def restore(
    masked: Masked,
    answer: str,
    style: Style,
    line: int = 0,
    origins: Sequence[Span] = (),
    dialect: str | None = "",
) -> Restored:
    """The translation, with a span for each of `origins`, the spans that were rendered.

    Given the `line`'s number, an answer that is another line's is refused, so that values never
    cross between lines. With no `dialect`, the order of variables is left to the caller.
    """
    slots = masked.slots
    answer = answer.strip()
    texts = _split_if_intact(masked, answer, style)
    if texts and not (slots or masked.unsafe):
        return Text(masked.before + answer + masked.after), []
    order = in_order = list(range(len(slots)))
    problems: list[Problem] = []
    if not texts:
        if line and is_from_another_line(masked, answer, style):
            raise EngineError(
                f"line {line} came back with another line's placeholders: the engine dropped or "
                "added a line, or the state file is from another run; discard the output"
            )
        answer, problems = _usable(masked, answer, style)
        (texts, found), repairs = locate(masked, answer, style)
        order, misnested = nest(slots, found)
        problems += repairs + misnested
    if len(answer) == len(masked.line) and answer.lower() == masked.line.lower():
        _put_nouns_back(masked, texts)
    if len(slots) > 1:
        problems += fill_empty_pairs(masked, style, texts, order)

    pieces = paste(masked, texts, order)
    target = Text(masked.before + "".join(pieces) + masked.after)
    is_reordered = order != in_order
    if origins or is_reordered:
        spans = place_spans(masked, pieces, order, origins)
        target.spans = [spans[index] for index in order]
        if is_reordered and dialect is not None:
            problems += keep_arguments(target, spans, dialect)
    return target, problems


def _split_if_intact(masked: Masked, answer: str, style: Style) -> list[str] | None:
    """The texts between the placeholders, or None if the answer may need repair."""
    texts, words = [answer], answer
    if slots := masked.slots:
        parts = style.tight.split(answer)
        if parts[1::2] != [slot.placeholder for slot in slots]:
            return None
        texts = parts[::2]
        words = "|".join(texts)
    if not masked.size:
        return texts if answer == masked.line else None
    is_plain = (
        words.isprintable() and _ALPHANUMERIC.search(words) and not style.has_lookalike(words)
    )
    return texts if is_plain and 0 < 0.75 * masked.size < len(words) - len(slots) else None


def _usable(masked: Masked, answer: str, style: Style) -> tuple[str, list[Problem]]:
    """The answer on one line; or the source, if it needed no engine or got no translation."""
    has_words = _ALPHANUMERIC.search(style.loose.sub("", answer))
    if not masked.size:
        is_another = masked.slots and has_words and not style.loose.search(answer)
        what = "has nothing to translate, but the engine gave words; they are dropped"
        return masked.line, [Problem(what, code="words-invented")] if is_another else []
    if not has_words:
        what = "the engine gave no words; left untranslated"
        return masked.line, [Problem(what, code="untranslated", severity="error")]
    answer = " ".join(filter(None, map(str.strip, _LINE_BREAKS.split(answer))))
    if _is_cut_short(*(style.loose.sub("XX", text) for text in (masked.line, answer))):
        what = "the translation is far too short; part of it may be missing"
        return answer, [Problem(what, code="too-short")]
    return answer, []


def _is_cut_short(line: str, answer: str) -> bool:
    has_fewer_sentences = len(_SENTENCE_BREAKS.findall(answer)) < len(
        _SENTENCE_BREAKS.findall(line)
    )
    least = _size(line) * (0.75 if has_fewer_sentences else 0.4)
    return _size(line) >= 25 and _size(answer) < least


def _size(text: str) -> int:
    """A length that is alike across scripts: a Han character says as much as three letters."""
    return len(text) + 2 * len(re.findall(f"[{CJK}]", text))


def _put_nouns_back(masked: Masked, texts: list[str]) -> None:
    """A line that the engine left untranslated gets the source's word order again."""
    for index, slot in enumerate(masked.slots):
        if slot.noun:
            text, at = texts[index], -len(slot.noun) - 1
            texts[index : index + 2] = text[:at], f" {text[at:-1]}{texts[index + 1]}"
