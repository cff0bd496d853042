"""Making spans of labels, with the quotes, article and noun around them."""

from ...core import kinds
from ...core.languages import base_language, language_data
from ...core.orthography.words import capitalized
from ...core.text import Span
from .cues import TAG, Cues
from .match import LabelMatch, collapse
from .right_context import RightContextReader


class SpanBuilder:
    """Makes the spans of labels and menu paths for one pair of languages.

    `edges` are the offsets at which earlier spans start and end.
    """

    def __init__(
        self, cues: Cues, right_context: RightContextReader, source: str, target: str
    ) -> None:
        data = language_data("labels", target)
        self._cues, self._right_context = cues, right_context
        self._quotes: str = data.get("quotes", "")
        self._phrases: dict[str, str] = data.get("phrases", {}).get(base_language(source), {})
        compounded = data.get("compounded", {}).get(base_language(source), ())
        # These nouns stay after the label: an engine takes "the key X" for the key to a lock.
        self._left_in_place = cues.key_words.union(compounded)

    def label(self, string: str, match: LabelMatch, edges: set[int]) -> Span:
        """The span for a match that stands alone.

        A program's name is a "product", and so is a word with a low score that is its own
        translation, such as `Bluetooth`. It is hidden only from an engine that would translate it.
        """
        if not match.translations or (
            match.score <= 2 and next(iter(match.translations)) == string[match.start : match.end]
        ):
            return Span(match.start, match.end, kinds.PRODUCT, match.score)
        return self.extended(string, match.span(), edges)

    def menu_path(self, string: str, members: list[LabelMatch], edges: set[int]) -> list[Span]:
        """One span for a menu path, or for each part of it between tags.

        An unknown member stays as it is between known ones. At either end, or in a path that is
        mostly unknown (probably another program's), it is left to the engine.
        """
        known = [at for at, member in enumerate(members) if member.entry]
        mostly_known = 2 * len(known) > len(members)
        members = members[known[0] : known[-1] + 1]
        parts: list[list[Span]] = [[]]
        for member in members:
            if not (mostly_known or member.entry):
                parts.append([])
            elif parts[-1] and TAG in string[parts[-1][-1].end : member.start]:
                parts.append([member.span()])
            else:
                parts[-1].append(member.span())
        spans = [collapse(string, part) for part in parts if any(s.translations for s in part)]
        return [self.extended(string, spans[0], edges)] if len(spans) == 1 else spans

    def extended(self, string: str, span: Span, edges: set[int]) -> Span:
        """Extend the span over its quotes, and turn "the Borders tab" into "the tab Borders"."""
        start, end, template = span.start, span.end, "{}"
        if self._quotes and string.startswith('"', end):
            found = string[start:end]
            in_prose = string[max(0, start - 2) : start] in ('"', ' "')  # and not in `LEN("Text")`
            if in_prose and found not in span.translations and '"' not in found:
                start, end, template = start - 1, end + 1, "{}".join(self._quotes)
        noun = self._right_context.at(string, end).noun if string.startswith(" ", end) else ""
        # A noun that is a required term must stay one.
        if noun and edges.isdisjoint((end + 1, stop := end + 1 + len(noun))):
            before = string[max(0, start - 12) : start]
            article = before[:-1].rpartition(" ")[2].lstrip("(" + TAG)
            if article.lower() in self._cues.articles and before.endswith(" "):
                if phrase := self._phrases.get(noun):
                    phrase = capitalized(phrase) if article.istitle() else phrase
                    start, end, template = start - len(article) - 1, stop, phrase.format(template)
                elif noun not in self._left_in_place:
                    span.noun = stop - end
        if template != "{}":
            span.start, span.end = start, end
            span.translations = {template.format(t): p for t, p in span.translations.items()}
        return span
