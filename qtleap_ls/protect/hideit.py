"""HideIT (D5.7 section 4.1): mark what must reach the translation unchanged."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from ..core import kinds
from ..core.block import Block
from ..core.document import Document, Segment
from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import StrPath, as_paths, read_lines
from ..core.kinds import KEEP
from ..core.text import Span, Text, Token, apply_edits
from .detector import INNER_SPAN, Line, Places, simplify
from .detectors import (
    addresses,
    code,
    commands,
    emoji,
    icu,
    markdown,
    markup,
    names,
    paths,
    quotes,
    roles,
    variables,
)
from .keep import KeptPatterns, KeptPhrases
from .nesting import MAX_NESTING, unpair_crossing
from .prefilter import Prefilter
from .vocabulary import vocabulary

_DETECTED_KINDS = (
    *(kinds.URL, kinds.MAIL, kinds.PATH, kinds.FILE, kinds.COMMAND, kinds.OPTION, kinds.CODE),
    *(kinds.KEEP, kinds.FORMAT, kinds.VARIABLE, kinds.EMOJI, kinds.ENTITY, kinds.TAG, kinds.ICU),
)

# Markup comes first, and each of these sees only what those before it have left.
_MARKUP = (
    roles.ROLES,
    markup.TAGS,
    icu.MESSAGES,
    icu.CHOICES,
    markdown.FORUM_TAGS,
    markdown.LINKS,
    markdown.EMPHASIS,
)
# These all see the same text. Of two equal matches, the earlier detector's names the kind.
_LITERALS = (
    *variables.DETECTORS,
    *addresses.DETECTORS,
    *paths.DETECTORS,
    commands.COMMANDS,
    *code.DETECTORS,
    names.NAMES,
    quotes.QUOTED,
    markup.AMPERSANDS,
    emoji.EMOJI,
)
_DETECTORS = _MARKUP + _LITERALS
_MARKUP_SIGNS = str.maketrans(dict.fromkeys("<>&`[]*_~", INNER_SPAN))


class HideIT(Block):
    """Mark URLs, paths, commands, code, variables and markup, so that the engine cannot harm them.

    kinds: what to look for; by default all of url, mail, path, file, command, option, code,
        format, variable, emoji, entity, tag and icu.
    patterns: regular expressions whose matches are kept too.
    keep: do-not-translate lists: UTF-8 files with a phrase on each line.
    phrases: do-not-translate phrases, given directly.
    """

    reads = ("keep",)

    def __init__(
        self,
        kinds: Iterable[str] | None = None,
        patterns: Iterable[str] = (),
        keep: StrPath | Iterable[StrPath] = (),
        phrases: Iterable[str] = (),
    ) -> None:
        chosen = _DETECTED_KINDS if kinds is None else _strings("kinds", kinds)
        self.kinds = {KEEP, *(check_choice("kind", kind, _DETECTED_KINDS) for kind in chosen)}
        listed = [
            phrase
            for path in as_paths(keep)
            for _, line in read_lines(path)
            for phrase in line.splitlines()
        ]
        self._finders: list[Callable[[str], Iterable[Span]]] = []
        if patterns := _strings("patterns", patterns):
            self._finders.append(KeptPatterns(patterns).find)
        if phrases := _strings("phrases", phrases) + listed:
            self._finders.append(KeptPhrases(phrases).find)

    def process(self, doc: Document) -> Document:
        prefilter = _prefilter(doc.source_language)
        for segment in doc.segments:
            if segment.accelerator:
                self._keep_protected_marker(segment, prefilter)
        self._mark(doc.segments, prefilter)
        return doc

    def _mark(self, segments: list[Segment], prefilter: Prefilter) -> None:
        strings = [simplify(segment.source) for segment in segments]
        for segment, string in zip(segments, strings, strict=True):
            places, text, dialect = prefilter.places(string), segment.source, segment.dialect
            if places or self._finders or dialect:
                line = Line(string, prefilter.words, dialect, segment.parsed)
                directives = line.syntax.spans(text.string) if dialect and line.syntax else []
                if places and min(places) < len(_MARKUP):
                    places = self._mark_markup(segment, line, places, directives, prefilter)
                self._mark_literals(text, line, places, directives)

    def _keep_protected_marker(self, segment: Segment, prefilter: Prefilter) -> None:
        """Put back what a format took for an accelerator, if it is in a span, as in `user_id`."""
        text, accelerator = segment.source, segment.accelerator
        if not accelerator or (at := accelerator.offset) is None:
            return
        written = Text(text.string[:at] + accelerator.marker + text.string[at:])
        self._mark([replace(segment, source=written)], prefilter)
        if not (span := next((s for s in written.spans if s.start <= at < s.end), None)):
            return
        is_snake_case = span.kind == kinds.CODE and written[span].replace("_", "").isalpha()
        if is_snake_case and accelerator.splits_word:
            return
        text.string, segment.accelerator = written.string, None
        stretches: list[Span | Token] = [*text.spans, *text.tokens]
        for stretch in stretches:
            stretch.start += stretch.start >= at
            stretch.end += stretch.end > at

    def _mark_markup(
        self,
        segment: Segment,
        line: Line,
        places: dict[int, Places],
        directives: list[Span],
        prefilter: Prefilter,
    ) -> dict[int, Places]:
        """Add the spans of markup, take them out of the line, and return the places left in it."""
        text, string = segment.source, line.string
        for index, detector in enumerate(_MARKUP):
            if index not in places:
                continue
            line.string = _without_markup_signs(string, directives)
            if spans := self._chosen(detector.find(line, places[index])):
                text.add_spans(spans, merge=True)
                places = prefilter.places(string := simplify(text))
        line.string = string
        if unpair_crossing(text.spans) > MAX_NESTING:
            raise InputError(
                f"segment {segment.number} has markup nested over the limit of {MAX_NESTING} "
                "levels; split it"
            )
        return {index: found for index, found in places.items() if index >= len(_MARKUP)}

    def _mark_literals(
        self, text: Text, line: Line, places: dict[int, Places], directives: list[Span]
    ) -> None:
        spans = self._chosen(directives) if directives else []
        for find in self._finders:
            spans += find(text.string)
        for index in sorted(places):
            for span in _DETECTORS[index].find(line, places[index]):
                line.technical |= kinds.KINDS[span.kind].is_technical
                if span.kind in self.kinds:
                    spans.append(span)
        if not spans:
            return
        if line.dialect:
            # A directive stays a span of its own, even inside a path or a command.
            text.add_spans([span for span in spans if span.kind == kinds.FORMAT], merge=True)
            spans = [span for span in spans if span.kind != kinds.FORMAT]
        text.add_spans(spans, merge=True)

    def _chosen(self, spans: Iterable[Span]) -> list[Span]:
        return [span for span in spans if span.kind in self.kinds]


def _without_markup_signs(string: str, directives: list[Span]) -> str:
    """The string with no sign of markup in a directive, so that Ruby's `%<title>s` has no tag."""
    edits = ((s.start, s.end, string[s.start : s.end].translate(_MARKUP_SIGNS)) for s in directives)
    return apply_edits(string, edits) if directives else string


@lru_cache(maxsize=16)
def _prefilter(language: str) -> Prefilter:
    return Prefilter(_DETECTORS, vocabulary(language))


def _strings(option: str, value: Iterable[str]) -> list[str]:
    """Let an option take one string or several."""
    values = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    if not all(isinstance(one, str) for one in values):
        raise ConfigError(f"HideIT's `{option}` must be a list of strings, not {value!r}")
    return values
