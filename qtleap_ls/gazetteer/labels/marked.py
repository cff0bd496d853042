"""Labels that an author has marked as such, as with :guilabel:`Save` or `<uicontrol>`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core import kinds
from ...core.text import Span, Text
from ..lexicon import FINAL_MARKS, Lexicon
from .evidence import scored
from .match import LabelMatch, collapse

# Sphinx, MyST and AsciiDoc; then DITA, DocBook and Mallard, also in XLIFF's codes and in classes.
_ELEMENTS = r"(?:uicontrol|wintitle|menuselection|gui(?:label|button|icon|(?:sub)?menu(?:item)?))"
_OPENING = rf"""(?x)
    [:{{](?:guilabel|menuselection)[:}}]` | \A(?:btn:\[|menu:)\Z
  | (?:<|&lt;)(?:\w+:)?(?:{_ELEMENTS}|gui)[\s>&] | (?:class|ctype)=["'][\w\ -]*?\b{_ELEMENTS}\b
"""
_STEP = r"(?<!\s)\s*+(?:-->|->|&gt;|[>→‣▸]{})\s*+"
_KEY = r"(?<!&)&(?![&\s]|#?\w+;)"  # Sphinx's accelerator, as in `&File`
_LONGEST = 400  # characters


class Marked(NamedTuple):
    """A pair of tags around a label or a menu path, with those members that the lexicon has."""

    opening: Span
    closing: Span
    members: list[LabelMatch]
    is_complete: bool  # it has the first and the last

    def span(self, text: Text) -> Span:
        """One span for the members. It takes in their tags, unless a format may own those.

        So the engine gets one placeholder for :guilabel:`Save`, and cannot move words into it.
        """
        opening, closing = self.opening, self.closing
        if text[opening][0] in "<&{":
            return collapse(text.string, (member.span() for member in self.members))
        spans = [member.span() for member in self.members]
        if not self.is_complete:
            return collapse(text.string, spans)
        signs = rf"[\\{text[closing][-1]}]" if text[closing][-1] == "`" else r"\]"
        for span in spans:
            wording = re.sub(signs, r"\\\g<0>", text.wording(span))
            span.translations = {re.sub(_KEY, "&&", wording) if "`" in signs else wording: 1.0}
        ends = (Span(tag.start, tag.end, kinds.LABEL) for tag in (opening, closing))
        return collapse(text.string, [next(ends), *spans, next(ends)])


def find_marked(text: Text, lexicon: Lexicon) -> Iterator[Marked]:
    """Whatever their case and their place in the sentence."""
    for opening in text.spans:
        closing = opening.partner
        if not (closing and 0 < closing.start - opening.end <= _LONGEST):
            continue
        if not re.search(_OPENING, tag := text[opening]):
            continue
        cue = "menu" if "menu" in tag else "button" if "btn" in tag or "button" in tag else ""
        stretches = [(opening.end, closing.start)]
        if not _member(text.string, *stretches[0], lexicon, cue):
            stretches = _steps(text.string, *stretches[0], r"|\[|," if tag == "menu:" else "")
        found = [_member(text.string, *stretch, lexicon, cue) for stretch in stretches]
        if members := [member for member in found if member]:
            yield Marked(opening, closing, members, bool(found[0] and found[-1]))


def _steps(string: str, start: int, end: int, more: str) -> list[tuple[int, int]]:
    gaps = re.compile(_STEP.format(more)).finditer(string, start, end)
    edges = [start, *(edge for gap in gaps for edge in gap.span()), end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _member(string: str, start: int, end: int, lexicon: Lexicon, cue: str) -> LabelMatch | None:
    start = end - len(string[start:end].lstrip())
    phrase = string[start:end].rstrip()
    for found in phrase, phrase.rstrip(FINAL_MARKS + " "):
        if entry := lexicon.lookup(re.sub(_KEY, "", found).replace("&&", "&")):
            return scored(start, start + len(found), ["marked as a label"], entry, cue)
    return None
