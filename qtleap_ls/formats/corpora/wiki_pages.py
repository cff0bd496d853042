"""MediaWiki's XML exports, of any schema version, and the running text in a page's wikitext."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...core.errors import InputError, needs_extra
from ...core.files import StrPath, read_blocks
from ...core.progress import track

ARTICLE, CATEGORY = 0, 14

_NOT_PROSE = re.compile(
    "ref|references|table|gallery|imagemap|timeline|math|chem|score|graph|mapframe|"
    "pre|source|syntaxhighlight|templatedata|includeonly"
)
# Files, categories and other languages. Their prefixes are translated, so any prefix counts; in
# an article's own title, such as "Halo: Reach", a space follows the colon.
_NAMESPACED = re.compile(r"\s*[^\s:]+(?::\S|\s*:.*\.\w{3,4}\s*$)")
_LEFTOVERS = re.compile(r"'{2,}|__[A-Z]+__|\s?\([\s,;]*\)")


class Page(NamedTuple):
    """`title` has no namespace prefix."""

    id: int
    namespace: int
    title: str
    redirect: bool
    wikitext: str = ""


def read_pages(path: StrPath) -> Iterator[Page]:
    """Stream an export. Of several revisions of a page, the last counts."""
    from lxml import etree

    parser = etree.XMLPullParser(tag="{*}page", resolve_entities=False, no_network=True)
    try:
        for block in track(read_blocks(path), f"bytes of {path} read", len):
            parser.feed(block)
            for _, element in parser.read_events():
                yield _take_page(element, path)
        root = parser.close()
    except etree.XMLSyntaxError as error:
        cause = " ".join(error.msg.partition(", line ")[0].split())
        fix = f"cannot be read as XML ({cause}); download it again"
        raise InputError.at(path, error.lineno, fix) from error
    if etree.QName(root).localname != "mediawiki":
        raise InputError.at(path, None, "this XML is not a MediaWiki export")


def _take_page(element: Any, path: StrPath) -> Page:
    """Read a page, and drop it from the tree so that memory does not grow."""
    try:
        number, namespace = int(element.findtext("{*}id")), int(element.findtext("{*}ns"))
    except (TypeError, ValueError) as error:
        fix = "a page needs numbers in <id> and <ns>; download the file again"
        raise InputError.at(path, element.sourceline, fix) from error
    title = element.findtext("{*}title", "")
    texts = element.findall("{*}revision/{*}text")
    page = Page(
        number,
        namespace,
        title if namespace == ARTICLE else title.partition(":")[2],
        element.find("{*}redirect") is not None,
        (texts[-1].text or "") if texts else "",
    )
    element.clear()
    while element.getprevious() is not None:
        del element.getparent()[0]
    return page


def paragraphs(wikitext: str) -> list[str]:
    """The prose, without templates, tables, notes, captions, headings and formulas."""
    with needs_extra("lexical"):
        import mwparserfromhell

    # Unbalanced bold and italic marks would hide the markup after them from the parser.
    prose = _prose(mwparserfromhell.parse(wikitext, skip_style_tags=True))
    lines = (" ".join(line.split()) for line in _LEFTOVERS.sub("", prose).split("\n"))
    return list(filter(None, lines))


def _prose(code: Any) -> str:
    return "".join(map(_visible_text, code.nodes)) if code else ""


def _visible_text(node: Any) -> str:
    match type(node).__name__:
        case "Text":
            return str(node)
        case "HTMLEntity":
            return str(node.normalize())
        case "Wikilink" if not _NAMESPACED.match(str(node.title)):
            return _prose(node.text or node.title).removeprefix(":")
        case "ExternalLink":
            return _prose(node.title if node.brackets else node.url)
        case "Tag" if not _NOT_PROSE.fullmatch(name := str(node.tag).lower()):
            return "\n" if name == "br" else _prose(node.contents)
    return ""
