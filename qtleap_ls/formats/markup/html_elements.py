"""What the elements and attributes of HTML mean for a translation."""

import re

from . import jsx
from .templates import CAPTIONS


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


BLOCKS = _names("""address article aside blockquote body caption center col colgroup dd details
    dialog dir div dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6
    head header hgroup hr html legend li main menu nav noframes noscript ol optgroup option p pre
    search section summary table tbody td tfoot th thead title tr ul xmp""")
# No sentence runs across these either, though they may stand inside a paragraph.
OTHER_BOUNDARIES = _names("""audio button canvas iframe link meta object rp rt script select
    style template textarea video""")
VOID = _names("area base br col embed frame hr img input link meta param source track wbr")
CODE = _names("""code kbd math pre samp svg tt var
    BlockMath Code CodeBlock InlineCode InlineMath Kbd Math Mermaid""")
RAW_TEXT = _names("script style textarea xmp")
# Elements whose end tag may be left out, with the start tags that imply it.
ENDED_BY = {
    "p": BLOCKS,
    "head": _names("body"),
    "li": _names("li"),
    "option": _names("option optgroup"),
    "tr": _names("tr tbody tfoot"),
    **dict.fromkeys(("dt", "dd"), _names("dt dd")),
    **dict.fromkeys(("td", "th"), _names("td th tr tbody tfoot")),
}
# DocBook's spans for a key and a program.
CODE_SPANS = _names("command keycap")
# In an icon font, a word such as `delete` is the name of a picture.
KEPT_CLASS = re.compile(
    r"(?<!\S)(notranslate|material-(icons|symbols)\S*|arithmatex|katex|math|mermaid|plantuml)(?!\S)"
)
_READABLE = _names("""abbr alt label placeholder summary title aria-braillelabel
    aria-brailleroledescription aria-colindextext aria-description aria-label aria-placeholder
    aria-roledescription aria-rowindextext aria-valuetext""")
_READABLE_META = re.compile(r"(\w+:)?(description|keywords|title)", re.IGNORECASE)


def readable_attributes(name: str, attributes: dict[str, str]) -> frozenset[str]:
    """The attributes of this element that people read."""
    if jsx.is_component(name):
        return _READABLE | CAPTIONS
    about = attributes.get("name") or attributes.get("property", "")
    if name == "meta" and _READABLE_META.fullmatch(about):
        return _READABLE | {"content"}
    # The value of a button that has a name is also data for the server.
    button = attributes.get("type", "").lower() in ("button", "reset", "submit")
    return _READABLE | {"value"} if name == "input" and button and not about else _READABLE
