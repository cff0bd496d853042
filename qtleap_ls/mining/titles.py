"""A gazetteer from Wikipedia's titles and their language links (D5.7 section 4.2)."""

import re
from collections.abc import Iterable, Iterator

from ..core.errors import InputError
from ..core.files import StrPath
from ..formats.corpora.wiki_pages import ARTICLE
from .domain import read_articles
from .dump import Dump, wiki_code

_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)$")
_OTHER_NAMESPACE = re.compile(r"[^\s:]+:\S")


def linked_titles(
    dump: Dump, language: str, domain: StrPath | None = None, target_domain: StrPath | None = None
) -> list[tuple[int, str, str]]:
    """The id, title and title in another language of all articles, or of the domains' lists."""
    titles = _listed(domain, dump.code) if domain else dump.titles(ARTICLE)
    links = dump.language_links(language)
    if target_domain:
        allowed = {title for _, title in _listed(target_domain, wiki_code(language))}
        links = {number: title for number, title in links.items() if title in allowed}
    linked = [(number, title, links.pop(number)) for number, title in titles if number in links]
    if not linked:
        fix = f"none of the articles has a link to {language}; check -t, or widen the domain"
        raise InputError.at(dump.table("langlinks"), None, fix)
    return linked


def gazetteer_entries(titles: Iterable[tuple[int, str, str]]) -> Iterator[tuple[str, str, str]]:
    """Titles as running text has them: "Mouse" for "Mouse (computing)"."""
    for number, title, translation in titles:
        if not _OTHER_NAMESPACE.match(translation) or ":" in title:
            yield f"wiki_{number}", _QUALIFIER.sub("", title), _QUALIFIER.sub("", translation)


def _listed(domain: StrPath, wiki: str) -> list[tuple[int, str]]:
    return [(article.id, article.title) for article in read_articles(domain, wiki)]
