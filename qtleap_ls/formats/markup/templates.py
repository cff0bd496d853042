"""Template tags, such as the shortcodes of Hugo, and the captions among their arguments."""

import re
from functools import partial

from ...core.document import Segment
from ...core.text import apply_edits
from .passages import Piece, PieceKind, plain_value

SHORTCODE = r"\{\{[<%](?:(?!\{\{[<%]|[>%]\}\}).)*+[>%]\}\}"
TEMPLATE_VALUE = rf"(?:{SHORTCODE}|\{{\{{[^{{}}]*+\}}\}}\}}?)"
TEMPLATE_STATEMENT = r"\{%(?:(?!\{%|%\}).)*+%\}"
_ARGUMENTS = r"\((?:[^()]++|\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))*+\)"
ANGULAR = rf"""(?<!\w)@(?:(?:else\s++)?if|else|for|empty|switch|case|default|defer|placeholder
    |loading|error)\s*+(?:{_ARGUMENTS}\s*+)?\{{ | (?<!\w)@let\s++[\w$]++\s*+=[^;@]*+;"""
# The shortcodes and Liquid tags that hold code.
CODE_TAG = r"""\{(?:%-?|\{[<%])\s*+(?P<name>highlight|code(?:block)?|comment|mermaid|katex|math|kbd
    |plantuml|goat|chart|tab(?=\s[^{}]*?lang=))(?![\w-])"""
# The arguments of shortcodes and components that people read.
CAPTIONS = frozenset(
    ("alt", "caption", "description", "heading", "label", "subtitle", "summary", "text", "title")
)

_NAME = re.compile(r"\{(?:\{[<%]|%-?)\s*+(?P<end>/\s*+|end)?(?P<name>\w[\w./-]*+)")
_ARGUMENT = re.compile(
    r"""(?:(?<![\w.-])([\w-]++)=)?("(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|`[^`]*+`)""", re.DOTALL
)


def paired_names(text: str) -> set[str]:
    """The tags that a page closes, as with `{{< /note >}}` or `{% endnote %}`."""
    return {found["name"] for found in _NAME.finditer(text) if found["end"]}


def role_of(tag: str, paired: set[str]) -> tuple[PieceKind, str]:
    """Whether a tag opens or closes a pair or stands alone, and the pair's name."""
    found = _NAME.match(tag)
    if not found or found["name"] not in paired or tag.rstrip("}%> ").endswith("/"):
        return "code", ""
    return "close" if found["end"] else "open", "{" + found["name"]


def with_captions(tag: Piece, segments: list[Segment]) -> Piece:
    """Let a tag's captions be translated. Their segments are added to `segments`."""
    if tag.raw[3:].lstrip().startswith("/*"):  # Hugo shows such a shortcode as code
        return tag
    count, writers = len(segments), []
    for found in _ARGUMENT.finditer(tag.raw):
        if (found[1] or "").lower() in CAPTIONS and found[2][1:-1] not in ("true", "false"):
            quote, raw = found[2][0], found[2][1:-1]
            text = raw.replace("\\" + quote, quote)
            write = plain_value(raw, text, tag.line, segments, partial(_escape, quote))
            writers.append((found.start(2) + 1, found.end(2) - 1, write))
    if len(segments) > count:
        tag.segments = segments[count:]
        tag.rewrite = lambda: apply_edits(tag.raw, [(a, b, write()) for a, b, write in writers])
    return tag


def _escape(quote: str, text: str) -> str:
    if quote == "`":  # a raw string has no escapes
        return text.replace("`", "'")
    return text.rstrip("\\").replace(quote, "\\" + quote)
