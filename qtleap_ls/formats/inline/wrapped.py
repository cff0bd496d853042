"""A message that is wrapped in markup as a whole, as `<b>Font</b>` is, and so is a label still."""

import re
from html import unescape

_OPENING = r"<bpt\b[^<>]*+>[^<>]*+</bpt>|<[^\W_][^<>]*+>"
_CLOSING = r"<ept\b[^<>]*+>[^<>]*+</ept>|</[^<>]++>|<ex\b[^<>]*+>"
_TAGGED = re.compile(rf"(?:(?:{_OPENING})\s*+)++([^<>]++)(?:(?:{_CLOSING})\s*+)++[:：….]*")
_MARKED = re.compile(r"(\*{1,3}|__)([^\W_][^*_]*+)\1|(:guilabel:`)([^`]++)`")


def unwrapped(message: str) -> str:
    """`Font` for `<b>Font</b>`, `**Font**` and Qt's `<html><head/><body><p>Font</p>...`."""
    if message[:1] == "<" and (found := _TAGGED.fullmatch(message)):
        return unescape(found[1]).strip()
    if message[:1] in "*_:" and (found := _MARKED.fullmatch(message)):
        return found[2] or found[4]
    return message
