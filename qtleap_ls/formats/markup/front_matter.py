"""The title, description and the like in a page's front matter: YAML, TOML or JSON."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

FRONT_MATTER = re.compile(
    r"""(?s)---[ \t]*\n(?!\s*\n).*?\n(---|\.\.\.)[ \t]*$|\+\+\+[ \t]*\n.*?\n\+\+\+[ \t]*$"""
    r"""|\{[ \t]*\n\s*"\w+"\s*:.*?\n\}[ \t]*$""",
    re.MULTILINE,
)
_READABLE = re.compile(
    r"(?i)(?:(?:link|sub|short|long|nav|menu|page|meta|seo|og|twitter|sidebar|pagination|image)"
    r"[_:-]?)?(?:title|description|label|alt|caption)"
    r"|summary|excerpt|abstract|tagline|lead|intro|headline|heading|byline|teaser"
)
_TOML_STRING = re.compile(
    r"""\#.* | (?:(?<![\w-])([\w-]++)["']?[ \t]*+=[ \t]*+)?
    ("{3}(?s:\\.|(?!"{3}).)*+"{3,5} | '{3}(?s:(?!'{3}).)*+'{3,5} | "(?:\\.|[^"\n])*+" | '[^'\n]*+')
    """,
    re.VERBOSE,
)
_PROPERTIES = re.compile(r"(?:[&!]\S*+\s++)*+")  # YAML's anchors and tags
_PARAGRAPH = re.compile(r"\S[^\r\n]*+(?:\r?\n[ \t]*+(?![-*] )\S[^\r\n]*+)*+")


class Value(NamedTuple):
    """A text with its place, and how to spell another text there."""

    start: int
    end: int
    text: str
    spell: Callable[[str], str]


def readable_values(front: str) -> list[Value]:
    """`front` includes its fences. What no parser accepts has no values."""
    if not _READABLE.search(front):
        return []
    if front.startswith("+"):
        return list(_toml_values(front))
    import yaml

    with suppress(yaml.YAMLError):
        return list(_yaml_values(front))
    return []


def _toml_values(front: str) -> Iterator[Value]:
    for found in _TOML_STRING.finditer(front):
        if found[1] and _READABLE.fullmatch(found[1]):
            with suppress(tomllib.TOMLDecodeError):
                text = tomllib.loads(f"text = {found[2]}")["text"]
                yield Value(*found.span(2), text, partial(_in_toml, found[2][0]))


def _yaml_values(front: str) -> Iterator[Value]:
    import yaml

    # For each open collection: None in a list; else the key whose value is next, or "" for a key.
    keys: list[str | None] = [None]
    for event in yaml.parse(front, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            keys.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        is_nested = len(keys) > 2
        if (key := keys[-1]) is not None:
            keys[-1] = "" if key else getattr(event, "value", "") or "?"
        if isinstance(event, yaml.CollectionStartEvent):
            keys.append("" if isinstance(event, yaml.MappingStartEvent) else None)
        elif isinstance(event, yaml.ScalarEvent) and _is_readable(key, event.value, is_nested):
            assert event.start_mark and event.end_mark
            start = next(_PROPERTIES.finditer(front, event.start_mark.index)).end()
            end = event.end_mark.index
            if event.style in ("|", ">"):
                for found in _PARAGRAPH.finditer(front, front.find("\n", start), end):
                    yield Value(*found.span(), found[0], str.strip)
            elif event.style or _is_string(event.value):
                yield Value(start, end, event.value, partial(_in_yaml, event.style, is_nested))


def _is_readable(key: str | None, value: str, is_nested: bool) -> bool:
    if key in ("parent", "grand_parent"):  # Just the Docs names a page's parent by its title
        return not is_nested and value[:1].isupper()
    # MyST's `label` is an id, while Starlight's `sidebar.label` is shown.
    return bool(key and _READABLE.fullmatch(key)) and (is_nested or key != "label")


def _is_string(plain: str) -> bool:
    """Whether YAML reads it as this very text, and not as a number, a date or a mapping."""
    import yaml

    with suppress(yaml.YAMLError, ValueError, RecursionError):
        return bool(yaml.safe_load(f"key: {plain}") == {"key": plain})
    return False


def _in_yaml(style: str | None, is_nested: bool, text: str) -> str:
    if style == "'":
        return "'" + text.replace("'", "''") + "'"
    ends_in_braces = is_nested and re.search(r"[,\[\]{}?:]", text)
    return _quoted(text) if style or ends_in_braces or not _is_string(text) else text


def _in_toml(quote: str, text: str) -> str:
    return f"'{text}'" if quote == "'" and quote not in text else _quoted(text)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
