"""Reusing a translation for a source that differs from its own in spans, numbers or spacing.

Say that the memory has `Copie 5 archivos a /tmp` for `Copy 5 files to /tmp`. Then `Copy 7 files
to /srv` gets `Copie 7 archivos a /srv`. Wherever the result could be wrong, there is none.
"""

import re
import unicodedata
from collections.abc import Callable

from ...core import kinds
from ...core.document import Languages, Segment
from ...core.find import find_spans
from ...core.kinds import KINDS
from ...core.orthography.scripts import is_spaced_letter
from ...core.text import Span, Text, apply_edits
from ...masking.arguments import keep_arguments
from ...masking.pieces import blanked, original_of, splice
from .numbers import NUMBER, number_edits

_WORDED = (kinds.ICU, kinds.ENTITY, kinds.BREAK)  # another one would need another translation
_SHORTEST_NAME = 4  # a shorter one may be part of any word
_MARKS = {kind: chr(code) for code, kind in enumerate(KINDS, 0x10F000)}  # of private use
_SPACING = re.compile(r"(?! \S)\s+")
_LINE_BREAK = re.compile(r"(?<!\s)[^\S\n]*+\n\s*+")
_SINGLE_BREAK = re.compile(r"(?<!\s)[^\S\n]*+\n[^\S\n]*+(?!\s)")
_PARAGRAPH_END = re.compile(r"\S[^\S\n]*+\n[^\S\n]*+\n\s*+")
_MEANT_BREAK = re.compile(r"[.:!?。] ?\r?\n|\n[^a-z]")
_ENDING = re.compile(r"['’:-]?([^\W\d_])")
_ELISION = re.compile(r"[^\W\d_]['’]")

Edit = tuple[int, int, Text]


def template(text: Text) -> str:
    """What two sources share if they differ only in spans, numbers and spacing."""
    edits = ((span.start, span.end, _mark(text, span)) for span in text.spans)
    string = apply_edits(text.string, edits) if text.spans else text.string
    string = _SPACING.sub(_layout, NUMBER.sub("\1", string).strip())
    return unicodedata.normalize("NFC", string)


def _mark(text: Text, span: Span) -> str:
    if span.kind in _WORDED:
        return NUMBER.sub(r"_\g<0>", text[span])  # so that the 0 of `=0 {` is no value
    if span.partner:
        return "\2" if span.partner.start > span.start else "\3"
    kind = kinds.CODE if text.string[span.start] == "`" else span.kind
    return _MARKS.get(kinds.VARIABLE if KINDS[kind].is_argument else kind, "\4")


def _layout(space: re.Match[str]) -> str:
    """Blank lines and columns count; a single line break may only wrap a sentence."""
    return "\n" if space[0].count("\n") > 1 else "\t" if "\t" in space[0].split("\n")[0] else " "


def reuse(
    old: Text,
    translation: Text,
    segment: Segment,
    languages: Languages,
    hide: Callable[[Text], None],
) -> tuple[Text, bool] | None:
    """The translation of `old` for a segment with the same template, and whether values changed.

    `hide` marks what HideIT finds in a translation.
    """
    new = segment.source
    if len(old.spans) != len(new.spans):  # one has a template's mark as a character
        return None
    counterparts = dict(zip(map(id, old.spans), new.spans, strict=True))
    values: dict[tuple[object, ...], tuple[object, ...]] = {}
    for before, after in zip(old.spans, new.spans, strict=True):
        if values.setdefault(_value(old, before), _value(new, after)) != _value(new, after):
            return None  # two that are alike now differ, and we cannot tell which is which
    changed = [span for span in old.spans if old[span] != new[counterparts[id(span)]]]

    target = Text(translation.string)
    target.spans = find_spans(old, target)
    is_nested = _match_pairs(old, target)
    # A format other than PO writes only a translation that has all of its markup.
    is_strict = segment.parsed and not segment.msgid
    own = [span for span in old.spans if is_strict and counterparts[id(span)].origin]
    if needed := changed + own:
        found = {id(span.origin) for span in target.spans}
        if not (is_nested and found.issuperset(map(id, needed))) or find_spans(
            old, target, changed
        ):
            return None
    target.add_spans(Span(span.start, span.end, kinds.TAG) for span in translation.spans)
    if changed and _has_words_for_old_values(old, changed, target):
        return None
    hide(target)
    if (is_strict or changed) and _has_other_markup(target, segment.parsed, translation):
        return None

    numbers = number_edits(blanked(old), blanked(new), blanked(target), languages)
    breaks = _joined_lines(old, new, target)
    if numbers is None or breaks is None:
        return None
    edits = [(start, end, Text(number)) for start, end, number in numbers]
    words = list(edits)
    for span in target.spans:
        if id(span.origin) in counterparts:
            after = counterparts[id(span.origin)]
            value = Text(
                new[after], [Span(0, len(new[after]), after.kind, origin=original_of(after))]
            )
            edits.append((span.start, span.end, value))
            if value.string != target[span] and not KINDS[span.kind].is_structure:
                words.append(edits[-1])
    if any(_is_inflected(target.string, start, end) for start, end, _ in words):
        return None
    target = splice(target, sorted(edits + breaks, key=lambda edit: edit[0]))
    if changed and not _keeps_arguments(target, segment):
        return None
    return target, bool(changed or numbers)


def _value(text: Text, span: Span) -> tuple[object, ...]:
    """What tells a span from others. The `</a>` of two links differ in their partners."""
    partner = span.partner
    return (text[span], text[partner], partner.start > span.start) if partner else (text[span],)


def _match_pairs(source: Text, target: Text) -> bool:
    """Make each closing tag end the pair that is open, which may have moved. False if none does."""
    opened: list[Span] = []
    for span in target.spans:
        if not (span.origin and (partner := span.origin.partner)):
            continue
        if partner.start > span.origin.start:
            opened.append(span)
            continue
        if not opened or not (start := opened.pop()).origin or not start.origin.partner:
            return False
        if source[start.origin.partner] == target[span]:
            span.origin = start.origin.partner
        elif source[partner] == target[start]:
            start.origin = partner
        else:
            return False
    return not opened


def _has_other_markup(target: Text, is_parsed: bool, translation: Text) -> bool:
    """Whether the translator added markup, which may be in a syntax that the file does not have."""
    return bool(is_parsed or translation.spans) and any(
        span.kind in (kinds.TAG, kinds.ENTITY) or target.string[span.start] == "`"
        for span in target.spans
        if not span.origin
    )


def _has_words_for_old_values(old: Text, changed: list[Span], target: Text) -> bool:
    """As `foo_bars` for `foo_bar`; or any word, where the source has nothing but spans."""
    words = blanked(target)
    if not any(map(str.isalpha, blanked(old))):
        return any(map(str.isalpha, words))
    values = (old[span].strip("`") for span in changed if not KINDS[span.kind].is_structure)
    return any(len(value) >= _SHORTEST_NAME and value in words for value in values)


def _joined_lines(old: Text, new: Text, target: Text) -> list[Edit] | None:
    """The edits that remove line breaks which the new source lacks; None if it needs others."""
    source = new.string.strip()
    if "\n" not in source:
        pattern = _LINE_BREAK
    elif _words_by_line(old) == _words_by_line(new):
        return []
    elif _MEANT_BREAK.search(_PARAGRAPH_END.sub(" ", source)):
        return None
    else:
        pattern = _SINGLE_BREAK
    breaks = pattern.finditer(blanked(target)) if "\n" in target.string else ()
    return [(*found.span(), Text(" ")) for found in breaks]


def _words_by_line(text: Text) -> list[int]:
    return [len(line.split()) for line in blanked(text).strip().split("\n")]


def _is_inflected(string: str, start: int, end: int) -> bool:
    """Whether letters are attached that depend on the value, as in `1er`, `5'te` or `l'%s`."""
    ending = _ENDING.match(string, end)
    has_ending = ending and is_spaced_letter(ending[1]) and not ending[1].isupper()
    return bool(has_ending or (start > 1 and _ELISION.match(string, start - 2)))


def _keeps_arguments(target: Text, segment: Segment) -> bool:
    """Number the arguments that the translation has in another order. False if that cannot be."""
    own = {id(original_of(span)) for span in segment.source.spans}
    spans = [span for span in target.spans if id(span.origin) in own]
    spans.sort(key=lambda span: original_of(span).start)
    return not any(problem.guess for problem in keep_arguments(target, spans, segment.dialect))
