"""Blocks that make a multiword expression one node, and its words again (D5.7 section 6.3)."""

import math
import os
import threading
from collections import Counter
from collections.abc import Iterable

from ..analysis.tokens import annotations
from ..core.block import Block
from ..core.document import Document, Segment, Side
from ..core.errors import ConfigError, InputError, check_choice
from ..core.files import StrPath, as_paths
from ..core.text import Sentence, Text
from .lists import Expression, format_list, read_list
from .match import ExpressionMatcher
from .nodes import merge, split
from .spelling import SPELLED, untie

THRESHOLD = 0.2


class CollapseMultiwords(Block):
    """Merge each listed expression into its top word, which takes over its dependents.

    The node's form is the expression with its spaces, and its `parts` are the words.

    paths: lists from `qtleap mwe mine`, or with an expression on each line.
    threshold: merge only expressions whose compositionality is below this.
    only: a list, such as a record from training; expressions that it lacks are not merged.
    record: a list to which each expression is added when it is first merged.
    treelets: merge only words that are connected in the tree; if false, no parser is needed.
    side: "source" or "target".
    """

    reads = ("paths", "only")

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath],
        threshold: float = THRESHOLD,
        only: StrPath | None = None,
        record: StrPath | None = None,
        treelets: bool = True,
        side: Side = "source",
    ) -> None:
        if not isinstance(threshold, int | float) or math.isnan(threshold):
            raise ConfigError(f"the threshold is {threshold!r}; give a number such as {THRESHOLD}")
        self.side, self.record = side, record
        self.requires = annotations(side, "tree" if treelets else "tokens")
        scores: dict[str, float] = {}
        for path in as_paths(paths):
            scores = read_list(path) | scores
        allowed = read_list(only) if only else scores
        scores = {text: s for text, s in scores.items() if s < threshold and text in allowed}
        self.matcher = ExpressionMatcher(scores, treelets)
        self._recorded = set(read_list(record) if record and os.path.exists(record) else ())
        self._lock = threading.Lock()

    def process(self, doc: Document) -> Document:
        seen = self.collapse(doc)
        if self.record:
            self._add_to_record(self.record, seen)
        return doc

    def collapse(self, doc: Document) -> Counter[str]:
        """Merge the expressions of a document, and count them."""
        seen: Counter[str] = Counter()
        for segment, text in zip(doc, doc.texts(self.side), strict=True):
            _split(segment, text, self.side)  # what is already collapsed is matched afresh
            sentences = text.sentences or [Sentence(0, len(text.tokens))]
            if matches := [m for s in sentences for m in self.matcher.matches(text, s)]:
                text.sentences = sentences
                groups = merge(text, matches)
                _realign(segment, self.side, [[at] for at, g in enumerate(groups) for _ in g])
                seen.update(match.expression for match in matches)
        return seen

    def _add_to_record(self, path: StrPath, seen: Iterable[str]) -> None:
        # One appended write at a time, so that several workers can share the file.
        with self._lock, open(path, "ab", buffering=0) as file:
            new = [text for text in seen if text not in self._recorded]
            self._recorded.update(new)
            header, *rows = format_list(Expression(text, self.matcher.scores[text]) for text in new)
            lines = rows if file.tell() else [header, *rows]
            file.write("".join(f"{line}\n" for line in lines).encode())


class ExpandMultiwords(Block):
    """Undo CollapseMultiwords: split merged nodes, and untie `set‿foot‿in` in a translation.

    side: "source" or "target"; by default both.
    """

    def __init__(self, side: Side | None = None) -> None:
        self.sides: tuple[Side, ...] = (side,) if side else ("source", "target")
        check_choice("side", self.sides[0], ("source", "target"))

    def process(self, doc: Document) -> Document:
        for segment in doc:
            for side in self.sides:
                text = segment.source if side == "source" else segment.target
                if text and text.tokens:
                    _split(segment, text, side)
                elif text and side == "target":
                    _untie_between_spans(text)
        return doc


def _split(segment: Segment, text: Text, side: Side) -> None:
    try:
        if groups := split(text):
            _realign(segment, side, groups)
    except InputError as error:
        raise InputError(f"the sentence at line {segment.number}: {error}") from error


def _realign(segment: Segment, side: Side, new: Iterable[Iterable[int]]) -> None:
    """Give each link of a token to the tokens that replace it."""
    indices = list(new)
    links = (
        (at, target) if side == "source" else (source, at)
        for source, target in segment.alignment
        for at in indices[source if side == "source" else target]
    )
    segment.alignment = list(dict.fromkeys(links))


def _untie_between_spans(text: Text) -> None:
    """A span holds the user's own text, which was never tied."""
    if not SPELLED.search(text.string):
        return
    string, position = "", 0
    for span in text.spans:
        string += untie(text.string[position : span.start])
        kept, position = text[span], span.end
        span.start, span.end = len(string), len(string) + len(kept)
        string += kept
    text.string = string + untie(text.string[position:])
