"""Sphinx's roles and links in text of no known markup, such as a line or an XLIFF unit."""

from ...core.text import Span
from ..detector import Detector, Line, Places


def _find(line: Line, places: Places) -> list[Span]:
    if line.parsed:
        return []
    from ...formats.inline import rst

    return rst.spans(line.string) if rst.is_certain(line.string) else [*rst.myst_roles(line.string)]


ROLES = Detector(_find, "`", r"\w[:}]`|`_")
