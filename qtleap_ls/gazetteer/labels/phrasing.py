"""From labels to spans that leave the engine a sentence which it can translate well."""

from ...core.languages import base_language, language_data
from ...core.text import Span
from ...core.words import capitalized
from .cues import TAG, Cues
from .match import Match, collapse
from .right_context import Sequels


class Phrasing:
    """What a pair of languages does with the quotes, article and noun around a label.

    `edges` are the offsets at which earlier spans start and end.
    """

    def __init__(self, cues: Cues, sequels: Sequels, source: str, target: str) -> None:
        data = language_data("labels", target)
        self._cues, self._sequels = cues, sequels
        self._quotes: str = data.get("quotes", "")
        self._phrases: dict[str, str] = data.get("phrases", {}).get(base_language(source), {})
        compounded = data.get("compounded", {}).get(base_language(source), ())
        self._left_in_place = cues.key_words.union(compounded)  # "the key X" would open a door

    def label(self, string: str, match: Match, edges: set[int]) -> Span:
        """The span for a match that stands alone.

        A program's name, or a word such as `Bluetooth` that little marks as a label and that stays
        the same, is a "product": it is hidden only from an engine that would translate it.
        """
        if not match.translations or (
            match.score <= 2 and next(iter(match.translations)) == string[match.start : match.end]
        ):
            return Span(match.start, match.end, "product", match.score)
        span = match.span()
        self._fit(string, span, edges)
        return span

    def chain(self, string: str, members: list[Match], edges: set[int]) -> list[Span]:
        """One span for a menu path, or for each part of it between tags.

        An unknown member stays as it is between known ones. At either end, or in a path that is
        mostly unknown and so some other program's, it is left to the engine.
        """
        known = [at for at, member in enumerate(members) if member.entry]
        ours = 2 * len(known) > len(members)
        members = members[known[0] : known[-1] + 1]
        parts: list[list[Span]] = [[]]
        for member in members:
            if not (ours or member.entry):
                parts.append([])
            elif parts[-1] and TAG in string[parts[-1][-1].end : member.start]:
                parts.append([member.span()])
            else:
                parts[-1].append(member.span())
        spans = [collapse(string, part) for part in parts if any(s.translations for s in part)]
        if len(spans) == 1:
            self._fit(string, spans[0], edges)
        return spans

    def _fit(self, string: str, span: Span, edges: set[int]) -> None:
        """Take in the quotes, and turn "the Borders tab" into "the tab Borders"."""
        start, end, frame = span.start, span.end, "{}"
        if self._quotes and string.startswith('"', end):
            found = string[start:end]
            in_prose = string[max(0, start - 2) : start] in ('"', ' "')  # and not in `LEN("Text")`
            if in_prose and found not in span.translations and '"' not in found:
                start, end, frame = start - 1, end + 1, "{}".join(self._quotes)
        noun = self._sequels.at(string, end).noun if string.startswith(" ", end) else ""
        # A noun that is a required term must stay one.
        if noun and edges.isdisjoint((end + 1, stop := end + 1 + len(noun))):
            before = string[max(0, start - 12) : start]
            article = before[:-1].rpartition(" ")[2].lstrip("(" + TAG)
            if article.lower() in self._cues.articles and before.endswith(" "):
                if phrase := self._phrases.get(noun):
                    frame = (capitalized(phrase) if article.istitle() else phrase).format(frame)
                    start, end = start - len(article) - 1, stop
                elif noun not in self._left_in_place:
                    span.noun = stop - end
        if frame != "{}":
            span.start, span.end = start, end
            span.translations = {frame.format(t): p for t, p in span.translations.items()}
