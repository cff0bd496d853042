"""HideIT (D5.7 section 4.1): mark what must reach the translation unchanged."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from ..core.block import Block
from ..core.document import Document, Segment
from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import StrPath, as_paths, read_lines
from ..core.text import Span, Text, apply_edits
from .detector import BRIDGE, Line, Places, view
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
    variables,
)
from .keep import Patterns, Phrases
from .nesting import MAX_NESTING, unpair_crossing
from .prefilter import Sieve
from .vocabulary import vocabulary

KINDS = (
    *("url", "mail", "path", "file", "command", "option", "code", "keep"),
    *("format", "variable", "emoji", "entity", "tag", "icu"),
)
_TECHNICAL_KINDS = frozenset(("command", "path", "option", "code"))

# Structure comes first, and each of these sees only what those before it have left.
_STRUCTURE = (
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
_DETECTORS = _STRUCTURE + _LITERALS
_MARKUP_SIGNS = str.maketrans(dict.fromkeys("<>&`[]*_~", BRIDGE))


class HideIT(Block):
    """Mark URLs, paths, commands, code, variables and markup, so that the engine cannot harm them.

    kinds: what to look for; by default all of url, mail, path, file, command, option, code,
        format, variable, emoji, entity, tag and icu.
    patterns: regular expressions whose matches are kept too.
    keep: do-not-translate lists: UTF-8 files with a phrase on each line.
    phrases: do-not-translate phrases, given directly.
    """

    def __init__(
        self,
        kinds: Iterable[str] | None = None,
        patterns: Iterable[str] = (),
        keep: StrPath | Iterable[StrPath] = (),
        phrases: Iterable[str] = (),
    ) -> None:
        chosen = KINDS if kinds is None else _strings("kinds", kinds)
        self.kinds = {"keep", *(check_choice("kind", kind, KINDS) for kind in chosen)}
        listed = [
            phrase
            for path in as_paths(keep)
            for _, line in read_lines(path)
            for phrase in line.splitlines()
        ]
        self._finders: list[Callable[[str], Iterable[Span]]] = []
        if patterns := _strings("patterns", patterns):
            self._finders.append(Patterns(patterns).find)
        if phrases := _strings("phrases", phrases) + listed:
            self._finders.append(Phrases(phrases).find)

    def process(self, doc: Document) -> Document:
        sieve = _sieve(doc.source_language)
        strings = [view(segment.source) for segment in doc.segments]
        rows = sieve.sift(strings)
        for row, segment in enumerate(doc.segments):
            if not (row in rows or self._finders or segment.dialect):
                continue
            text, places = segment.source, rows.get(row, {})
            line = Line(strings[row], sieve.words, segment.dialect, segment.parsed)
            directives = line.syntax.spans(text.string) if line.syntax else []
            if places and min(places) < len(_STRUCTURE):
                places = self._mark_structure(segment, line, places, directives, sieve)
            self._mark_literals(text, line, places, directives)
        return doc

    def _mark_structure(
        self,
        segment: Segment,
        line: Line,
        places: dict[int, Places],
        directives: list[Span],
        sieve: Sieve,
    ) -> dict[int, Places]:
        """Add the spans of markup, take them out of the line, and sift what is left."""
        text, string = segment.source, line.string
        for index, detector in enumerate(_STRUCTURE):
            if index not in places:
                continue
            line.string = _without_markup_signs(string, directives)
            if spans := self._chosen(detector.find(line, places[index])):
                text.add_spans(spans, merge=True)
                string = view(text)
                places = sieve.sift([string]).get(0, {})
        line.string = string
        if unpair_crossing(text.spans) > MAX_NESTING:
            raise InputError(
                f"segment {segment.number} has markup nested over the limit of {MAX_NESTING} "
                "levels; split it"
            )
        return {index: found for index, found in places.items() if index >= len(_STRUCTURE)}

    def _mark_literals(
        self, text: Text, line: Line, places: dict[int, Places], directives: list[Span]
    ) -> None:
        spans = self._chosen(directives) if directives else []
        for find in self._finders:
            spans += find(text.string)
        for index in sorted(places):
            for span in _DETECTORS[index].find(line, places[index]):
                line.technical |= span.kind in _TECHNICAL_KINDS
                if span.kind in self.kinds:
                    spans.append(span)
        if not spans:
            return
        if line.dialect:
            # The order of directives matters, so none may vanish inside a path or a command.
            text.add_spans([span for span in spans if span.kind == "format"], merge=True)
            spans = [span for span in spans if span.kind != "format"]
        text.add_spans(spans, merge=True)

    def _chosen(self, spans: Iterable[Span]) -> list[Span]:
        return [span for span in spans if span.kind in self.kinds]


def _without_markup_signs(string: str, directives: list[Span]) -> str:
    """The string with no sign of markup in a directive, so that Ruby's `%<title>s` has no tag."""
    edits = ((s.start, s.end, string[s.start : s.end].translate(_MARKUP_SIGNS)) for s in directives)
    return apply_edits(string, edits) if directives else string


@lru_cache(maxsize=16)
def _sieve(language: str) -> Sieve:
    return Sieve(_DETECTORS, vocabulary(language))


def _strings(option: str, value: Iterable[str]) -> list[str]:
    """Let an option take one string or several."""
    values = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    if not all(isinstance(one, str) for one in values):
        raise ConfigError(f"HideIT's `{option}` must be a list of strings, not {value!r}")
    return values
