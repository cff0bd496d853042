"""What the markups share: their interface, and a translation in parts that each can write."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...core import kinds
from ...core.text import Span, Text

# "text" is still to be escaped. "kept" was protected, but is no markup, as a path is.
Role = Literal["text", "kept", "url", "open", "close", "single"]


@dataclass(slots=True)
class Part:
    """A stretch of a translation. The ends of a pair know what the source has `between` them."""

    role: Role
    string: str
    between: str = ""


class Markup(NamedTuple):
    """A markup language.

    spans: finds a message's markup. What the engine is to translate lies between a pair of tags.
    join: writes the parts of a translation, given its source, so that they mean what they did.
    """

    spans: Callable[[str], list[Span]]
    join: Callable[[list[Part], str], str]

    def write(self, target: Text, source: str) -> str:
        return self.join(_tidied(list(self._parts(target, source))), source)

    def _parts(self, target: Text, source: str) -> Iterator[Part]:
        own = {span.start: span for span in self.spans(source)}
        done = 0
        for span in target.spans:
            yield Part("text", target.string[done : span.start])
            string, origin, done = target[span], span.origin or span, span.end
            if origin.translations:
                if own.keys().isdisjoint(range(origin.start, origin.end)):
                    yield Part("text", string)
                else:  # a label that includes its markup
                    spans = self.spans(string)
                    yield from self._parts(Text(string, spans), string)
            elif (markup := own.get(origin.start)) and markup.end == origin.end:
                yield _markup_part(markup, string, source)
            else:
                yield Part("url" if span.kind in (kinds.URL, kinds.MAIL) else "kept", string)
        yield Part("text", target.string[done:])


def pair(opening: tuple[int, int], closing: tuple[int, int]) -> list[Span]:
    first, last = Span(*opening, kinds.TAG), Span(*closing, kinds.TAG)
    first.pair_with(last)
    return [first, last]


def _markup_part(span: Span, string: str, source: str) -> Part:
    if not (other := span.partner):
        return Part("single", string)
    if span.start < other.start:
        return Part("open", string, source[span.end : other.start])
    return Part("close", string, source[other.end : span.start])


def _tidied(parts: list[Part]) -> list[Part]:
    """No pair is empty, or has a space just inside it: either would leave its marks as text."""
    tidy: list[Part] = []
    for part in parts:
        if part.role == "text" and tidy and tidy[-1].role == "open":
            words = part.string.lstrip()
            tidy.insert(-1, Part("text", part.string.removesuffix(words)))
            part = Part("text", words)
        if part.role == "close" and tidy:
            space = ""
            while len(tidy) > 1 and tidy[-1].role == "text" and tidy[-1].string[-1:].isspace():
                whole = tidy.pop().string
                space = whole[len(words := whole.rstrip()) :] + space
                tidy += [Part("text", words)] * bool(words)
            if tidy[-1].role == "open":
                tidy.append(Part("kept", part.between))
            tidy.append(part)
            part = Part("text", space)
        if part.string:
            tidy.append(part)
    return [part for part in tidy if part.string]


def neighbours(parts: list[Part]) -> Iterator[tuple[str, Part, str]]:
    """Each part, with the characters before and after it; a space at either end."""
    for at, part in enumerate(parts):
        before = parts[at - 1].string[-1] if at else " "
        yield before, part, parts[at + 1].string[0] if at + 1 < len(parts) else " "


def delimited_url(before: str, url: str, after: str) -> str:
    """A bare address would take in the letters that touch it, as Chinese and Japanese ones do."""
    ends = after.isascii() and not after.isalnum()
    return " " * (before.isalnum() or not before.isascii()) + url + " " * (not ends)
