"""The names by which links reach a heading, and which of them the pages of a folder use."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

_LINK = re.compile(
    r"""(?:\]\(\s*+<?|\]:[ ]*+<?|\b(?:href|to)=["']?|ref\s++["`]
    |\{\{\s*+[\w.]++\s*+\}\}|\{%\s*+(?:link|post_url)\s++)
    ([^\s"'()<>\[\]{}\#=]*+)(?:\s*+%\})?\#([^\s"'`()<>]++)""",
    re.VERBOSE,
)
_OWN_ADDRESS = re.compile(r"""(?m)^(?:slug|id|permalink|url) ?[:=] *+["']?([^\s"']++)""")
_DECORATION = re.compile(r"^[\d_.-]+[_.-]|(?:\.[a-z]{2})?\.(?:mdx?|markdown|x?html?)$")
_INDEXES = ("index", "_index", "readme")


class Slugs:
    """Names a page's headings in turn, as GitHub, Hugo and Docusaurus do, and as MkDocs does."""

    def __init__(self) -> None:
        self._seen = Counter[tuple[str, str]]()

    def of(self, title: str) -> list[str]:
        words = re.sub(r"[^\w -]", "", title.lower())
        in_ascii = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
        slugs = {"-": words.replace(" ", "-"), "_": re.sub("[ -]+", "-", in_ascii.strip())}
        names = []
        for joiner, slug in slugs.items():
            repeats = self._seen[joiner, slug]
            self._seen[joiner, slug] += 1
            names.append(f"{slug}{joiner}{repeats}" if repeats else slug)
        return list(dict.fromkeys(names))


def own_fragments(text: str) -> set[str]:
    """`setup` for a page with a link to `#setup`."""
    return {fragment for address, fragment in _links(text) if not address}


def linked_fragments(pages: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """For each page's path and text, the fragments that the pages' links give after its name.

    Sites map files to addresses in many ways, so only the last name counts: `../guide/#setup`
    and `/docs/guide.html#setup` both reach `02-guide.md` and `guide/index.md`.
    """
    fragments: dict[str, set[str]] = defaultdict(set)
    names = {}
    for path, text in pages:
        file = Path(path).absolute()
        stated = _OWN_ADDRESS.findall(text, 0, 4096)
        names[path] = {_name(address, file) for address in (file.name, *stated)}
        for address, fragment in _links(text):
            if address and "//" not in address:
                fragments[_name(address, file)].add(fragment)
        if file.stem.lower() in _INDEXES:
            names[path].add("")  # it may be the site's `/`
    return {
        path: tuple(sorted({fragment for name in own for fragment in fragments[name]}))
        for path, own in names.items()
    }


def _links(text: str) -> Iterator[tuple[str, str]]:
    return ((unquote(address), unquote(name).lower()) for address, name in _LINK.findall(text))


def _name(address: str, page: Path) -> str:
    names: list[str] = []
    for part in PurePosixPath(page.parent.as_posix(), address.partition("?")[0].lower()).parts[1:]:
        if part == "..":
            del names[-1:]
        elif (name := _DECORATION.sub("", part.lower())) not in _INDEXES:
            names.append(name)
    return names[-1] if names else ""
