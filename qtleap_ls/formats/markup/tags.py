"""HTML and XML tags as they are spelled, so that one attribute can change and nothing else.

Parsers forget quotes, letter case and offsets, and so cannot write a file back as it was.
"""

import re
from collections.abc import Iterator, Mapping

from ...core.text import apply_edits

# Each alternative runs to the end of the file rather than fail, which keeps scanning linear.
MARKUP = r"""
    <(?P<slash>/?)(?P<name>[A-Za-z_][^\s/>]*+)(?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))*+>?
  | <!--(?:-?>|.*?(?:-->|\Z))
  | <!\[CDATA\[.*?(?:\]\]>|\Z)
"""
_NAME = re.compile(r"<[^\s/>]*")
_ATTRIBUTE = re.compile(r"""([^\s/>=]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]*+))?""")


def find_attributes(tag: str) -> Iterator[re.Match[str]]:
    """A start tag's attributes. The groups are the name, and the value in its quotes."""
    name = _NAME.match(tag)
    return _ATTRIBUTE.finditer(tag, name.end() if name else 0)


def unquote(value: str | None) -> str:
    return value[1:-1] if value and value[0] in "\"'" else value or ""


def closes_itself(tag: str) -> bool:
    """`<a href=/docs/>` does not, since its slash is part of the value."""
    return tag.endswith("/>") and all(found.end() < len(tag) - 1 for found in find_attributes(tag))


def set_attributes(tag: str, values: Mapping[str, str]) -> str:
    """The tag with these values, which are already escaped. New attributes come last."""
    missing = {name.lower(): f'{name}="{value}"' for name, value in values.items()}
    edits = [
        (*found.span(), new)
        for found in find_attributes(tag)
        if (new := missing.pop(found[1].lower(), None))
    ]
    end = len(tag.removesuffix("/>" if closes_itself(tag) else ">").rstrip())
    return apply_edits(tag, [*edits, *((end, end, f" {new}") for new in missing.values())])
