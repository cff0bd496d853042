"""Lines for the Moses decoder: tokens and factors, with spans as placeholders or as XML."""

from functools import lru_cache
from itertools import chain, filterfalse
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from ..core.document import Document, Segment
from ..core.text import Span
from ..masking.render import already_translated, render, spans_to_hide
from ..masking.state import Header
from .annotate import SideAnnotator, SideSettings
from .decoder_output import DecoderOutput
from .escape import escape
from .factors import FactoredToken, Factors
from .spans import closed_style

SpanMode = Literal["placeholders", "xml", "ne"]


class DecoderSettings(NamedTuple):
    """`target` says how translations in XML are factored.

    `spans` is "placeholders"; "xml", which offers a span's translations and forces the other
    placeholders through; or "ne", which leaves those others to -placeholder-factor.
    """

    source: SideSettings
    target: SideSettings
    spans: SpanMode = "placeholders"
    style: str | None = None

    def header(self) -> Header:
        """The state file's header, with what reading the decoder's answers will need."""
        source, target = self.source, self.target
        factors = [Factors(side.factors) for side in (source, target)]
        lowered = any(side.names[side.word] == "lower" for side in factors)
        recased = lowered or source.casing is not None
        output = DecoderOutput(source.language, target.language, recased, factors[1].word)
        return Header(closed_style(self.style).template, {"moses": asdict(output)})


class DecoderInput:
    """Prepares text as `qtleap factor` prepared the source side of the training corpus."""

    def __init__(self, settings: DecoderSettings) -> None:
        self.mode = settings.spans
        self.source = SideAnnotator(settings.source, offsets=self.mode != "placeholders")
        self.target = SideAnnotator(settings.target) if self.mode != "placeholders" else self.source
        self.style = closed_style(settings.style)
        self._translation = lru_cache(10_000)(self._factor_translation)

    def __call__(self, doc: Document) -> tuple[list[Segment], list[str]]:
        """The segments, whose `masked` is set for restoring the answers, and a line for each."""
        doc = self.source.find_spans(doc)
        offered = []
        for text in doc.texts():
            text.spans = spans_to_hide(text, self.style)
            if spans := list(filter(self._is_offered, text.spans)):
                offered.append((text, spans))
                text.spans = list(filterfalse(self._is_offered, text.spans))
        self.source.tokenize(doc)  # the decoder may translate an offered span word by word
        for text, spans in offered:
            text.add_spans(spans)
        doc = self.source.analyze(doc)
        self.source.finish(doc)
        return doc.segments, list(map(self._line, doc))

    def _is_offered(self, span: Span) -> bool:
        return self.mode != "placeholders" and any(map(escape, span.translations))

    def _line(self, segment: Segment) -> str:
        if segment.target is not None:
            segment.masked = already_translated(segment.target)
            return ""
        text = segment.source
        hidden = [span for span in text.spans if not self._is_offered(span)]
        segment.masked = render(text, hidden, self.style)
        slots = iter(segment.masked.slots)
        parts, *groups = self.source.factored_tokens(text)
        for span, inside, after in zip(text.spans, groups[::2], groups[1::2], strict=True):
            if self._is_offered(span):
                parts += self._offer(span, inside), *after
            else:
                parts += self._placeholder(next(slots).placeholder), *after
        return " ".join(parts)

    def _placeholder(self, placeholder: str) -> str:
        token = self.source.factors.of_placeholder(placeholder)
        if self.mode == "placeholders":
            return token
        translation = self.target.factors.of_placeholder(placeholder)
        if self.mode == "ne":
            return _element("ne", token, translation=translation, entity=escape(placeholder))
        return _element("term", token, translation=translation)

    def _offer(self, span: Span, rows: list[FactoredToken]) -> str:
        ranked = sorted(span.translations.items(), key=lambda option: -option[1])
        weights = {text: max(weight, 1e-6) for text, weight in ranked if escape(text)}
        total = sum(weights.values())
        return _element(
            "term",
            " ".join(rows),
            translation="||".join(map(self._translation, weights)),
            prob="||".join(f"{weight / total:.4g}" for weight in weights.values()),
        )

    def _factor_translation(self, wording: str) -> str:
        doc = Document.from_strings([wording], self.target.settings.language)
        doc = self.target.analyze(self.target.tokenize(doc))
        self.target.finish(doc)
        return " ".join(chain.from_iterable(self.target.factored_tokens(doc.segments[0].source)))


def _element(name: str, content: str, **attributes: str) -> str:
    # A backslash at the end of a value would swallow its quote.
    values = {key: value + " " * value.endswith("\\") for key, value in attributes.items()}
    listed = " ".join(f'{key}="{value}"' for key, value in values.items())
    return f"<{name} {listed}>{content}</{name}>"
