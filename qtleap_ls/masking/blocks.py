"""Mask and ShowIT, for those who run the engine themselves between the two."""

from ..core.block import Block
from ..core.document import Document
from ..core.errors import ConfigError
from .render import already_translated, render, spans_to_hide, unsafe_characters
from .restore import restore
from .styles import find_style


class Mask(Block):
    """Put the line for the engine, with a placeholder for each span, in `segment.masked.line`.

    A segment that has a target already gets an empty line, and ShowIT gives it that target back.

    style: the placeholders' style, by name or template.
    """

    provides = ("placeholders",)

    def __init__(self, style: str = "default") -> None:
        self.style = find_style(style)

    def process(self, doc: Document) -> Document:
        for segment in doc.segments:
            if segment.target is not None:
                segment.masked = already_translated(segment.target)
                continue
            source = segment.source
            source.spans = spans_to_hide(source, self.style)
            segment.masked = render(source, source.spans, self.style, unsafe_characters(segment))
        return doc


class ShowIT(Block):
    """Restore the spans of masked segments, whose `target` holds the engine's answer.

    Translate restores by itself, so after it this block has nothing to do.

    style: the style that Mask used.
    """

    provides = ("translation",)

    def __init__(self, style: str = "default") -> None:
        self.style = find_style(style)

    def process(self, doc: Document) -> Document:
        for segment in doc.segments:
            if segment.target is None:
                raise ConfigError("ShowIT needs the engine's answer as each segment's target")
            if segment.masked:
                segment.target, problems = restore(
                    segment.masked,
                    segment.target.string,
                    self.style,
                    segment.number or 1,
                    segment.source.spans,
                    segment.dialect,
                )
                segment.problems += problems
                segment.masked = None
                segment.state = "final" if segment.state == "final" else "draft"
        return doc
