"""HTML, XML and XLIFF tags, entities, and code in backticks.

They are read in one pass from the left, since a backtick may lie in a tag and a tag in backticks.
"""

import re
from collections import Counter
from collections.abc import Iterator

from ...core import kinds
from ...core.text import Span, Text, settle
from ..detector import Detector, Line, Places, compiled

_VALUE = r"""(?:"[^"]{0,4000}+"|'[^']{0,4000}+'|[^\s"'<>]++)"""
_TAG = rf"""(?x)
    <(?P<closing>/)?(?P<name>[^\W\d][\w:.-]*+|\d{{1,3}}(?=/?>))
    (?P<attributes>(?:\s++[\w:@.-]++(?:\s*+=\s*+{_VALUE})?|\s++\{{\.\.\.\w++\}}){{0,100}}+)\s*+/?>
  | <!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->
  | <!\[CDATA\[ | \]\]> | <![A-Za-z][^<>]*+>
  | <\?\w(?:[^<?]++|\?(?!>))*+\?>
  | (?P<entity>&(?!amp;)(?:[A-Za-z][\w.-]{{1,40}}|\#\d{{1,7}}|\#[xX][\da-fA-F]{{1,6}});)
"""
# A backtick after a letter is an apostrophe, and `this' is an old way of quoting.
_TAG_OR_BACKTICKS = (
    _TAG
    + r"""
  | (?<![\w`\\])(?P<ticks>`{1,4})(?!`)
    (?:\ [^`]++|(?:[^`]++|(?!(?P=ticks)(?!`))`++){1,20}+(?<!\ ))(?P=ticks)(?!`)
"""
)
_NO_TRANSLATION = r"""\btranslate\s*=\s*["']?no\b|\bnotranslate\b|mtype=["']protected"""
# XLIFF's and TMX's <ph> holds native code, while DITA's holds a phrase to translate.
_NATIVE_PH = r"""<ph\b[^>]*?\s(?:id=["']?\d|x=|ctype=|type=)|<ph\b[^>]*+>\s*+(?:&lt;|[\\{%$])"""

_FoundTag = tuple[Span, re.Match[str]]


def _find(line: Line, places: Places) -> list[Span]:
    spans: list[Span] = []
    tags: list[_FoundTag] = []
    for match in line.matches(_TAG if line.parsed else _TAG_OR_BACKTICKS, places):
        span = Span(*match.span(), {"&": kinds.ENTITY, "`": kinds.CODE}.get(match[0][0], kinds.TAG))
        if match["name"]:
            tags.append((span, match))
        else:
            spans.append(span)
    _pair_elements(tags)
    if line.parsed:  # the format has taken its own markup, so these are words about markup
        spans += (span for span, match in tags if span.partner or _is_tag(match, line))
        return [Span(span.start, span.end, kinds.CODE) for span in spans]
    spans = settle(Text(line.string), [*spans, *_elements(tags, line)])
    _pair_native(spans, line.string)
    return spans


def _pair_elements(tags: list[_FoundTag]) -> None:
    """Pair each closing tag with the nearest open one of its name."""
    opened: list[tuple[str, Span]] = []
    waiting: Counter[str] = Counter()
    for span, match in tags:
        name = match["name"].lower()
        if match["closing"]:
            while waiting[name] and not span.partner:
                other_name, other = opened.pop()
                waiting[other_name] -= 1
                if other_name == name:
                    other.pair_with(span)
        elif not match[0].endswith("/>"):
            opened.append((name, span))
            waiting[name] += 1


def _elements(tags: list[_FoundTag], line: Line) -> Iterator[Span]:
    """The tags, or the whole element where its content is not for translation."""
    covered = 0
    for span, match in tags:
        if span.start < covered:
            continue
        if span.partner and not match["closing"] and (kind := _whole_kind(match, line)):
            covered = span.partner.end
            yield Span(span.start, covered, kind)
        elif span.partner or _is_tag(match, line):
            yield span


def _whole_kind(tag: re.Match[str], line: Line) -> str | None:
    name = tag["name"].lower()
    if name in line.words.code_elements:
        return kinds.CODE
    if tag["attributes"] and compiled(_NO_TRANSLATION).search(tag["attributes"]):
        return kinds.CODE
    native = name == "ph" and compiled(_NATIVE_PH).match(line.string, tag.start())
    return (
        kinds.TAG
        if native or name in ("bpt", "ept") or (name == "it" and "pos=" in tag[0])
        else None
    )


def _is_tag(tag: re.Match[str], line: Line) -> bool:
    """Tell a lone tag from words in angle brackets: `<user>`, `<no name>`, `a<b and c>d`."""
    attributes, words = tag["attributes"], line.words
    if tag["closing"] or "=" in attributes or tag[0].endswith("/>"):
        return True
    return tag["name"].lower() in words.html_elements and words.html_flags >= {*attributes.split()}


def _pair_native(spans: list[Span], string: str) -> None:
    """Pair the XLIFF elements that stand for the two ends of a pair in the native format."""
    opened: dict[str, Span] = {}
    for span in spans:
        if match := compiled(r"<(bpt|ept|bx|ex|sc|ec)\s[^>]*").match(string, span.start):
            ids = dict(compiled(r"""\s(rid|startRef|i|id)=["']?([\w.-]+)""").findall(match[0]))
            key = ids.get("rid") or ids.get("startRef") or ids.get("i") or ids.get("id", "")
            if span.partner:
                continue
            if match[1] in ("bpt", "bx", "sc"):
                opened[key] = span
            elif key in opened:
                opened.pop(key).pair_with(span)


def _ampersands(line: Line, places: Places) -> Iterator[Span]:
    for match in line.matches(r"&amp;(?:#?\w{2,10};)?", places):
        yield Span(*match.span(), kinds.CODE if line.parsed else kinds.ENTITY)


TAGS = Detector(_find, "<`&]", r"<[\w/!?]|`|&[\w#.-]{2,41};|\]\]>")
# Apart from the other entities, so that a URL with `&amp;` in it stays in one piece.
AMPERSANDS = Detector(_ampersands, "&")
