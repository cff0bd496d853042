"""One language's Wikipedia, as a folder of the files that Wikimedia publishes."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path

from ..core.errors import InputError
from ..core.files import StrPath
from ..core.languages import base_language
from ..formats.corpora.sql_dumps import NULL, read_columns, read_rows, text
from ..formats.corpora.wiki_pages import ARTICLE, CATEGORY, Page, read_pages

_COMPRESSED = r"(\.(gz|bz2|xz|zst))?"
_WIKI = re.compile(r"([a-z_]+)wiki-")
_TABLE = re.compile(rf"(.*-)?(?P<table>\w+)\.sql{_COMPRESSED}")
# The classic pages-articles files, whole or in parts, and the content file exports.
_EXPORT = re.compile(
    rf"(?!.*(stub-|abstract|logging|-history|-rss)).*\.xml(-p\d+p\d+)?{_COMPRESSED}"
)
_ID_RANGE = re.compile(r"-p(\d+)p(\d+)\.")


def wiki_code(language: str) -> str:
    """What Wikipedia calls a language."""
    return {"nb": "no"}.get(code := base_language(language), code)


class Dump:
    """Files are known by their names, so one folder may hold the dumps of several languages."""

    def __init__(self, folder: StrPath, language: str) -> None:
        self.folder, self.language, self.code = folder, language, wiki_code(language)
        self.files = [
            path
            for path in sorted(Path(folder).iterdir())
            if not path.name.startswith(".")
            and (not (wiki := _WIKI.match(path.name)) or wiki[1] == self.code)
        ]

    def table(self, name: str) -> Path:
        found = self._tables(name)
        if not found:
            raise self._missing(f"{self.code}wiki-latest-{name}.sql.gz")
        if len(found) > 1:
            fix = f"it holds both {found[0].name} and {found[1].name}; keep the files of one date"
            raise InputError.at(self.folder, None, fix)
        return found[0]

    def exports(self) -> list[Path]:
        found = [path for path in self.files if _EXPORT.fullmatch(path.name)]
        if not found:
            raise self._missing(f"the .xml.bz2 files of {self.code}wiki's pages")
        return found

    def titles(self, namespace: int) -> Iterator[tuple[int, str]]:
        """The ids and titles of a namespace's pages, without redirects."""
        if not self._tables("page"):
            pages = (page for path in self.exports() for page in read_pages(path))
            return ((p.id, p.title) for p in pages if p.namespace == namespace and not p.redirect)
        columns = "page_id", "page_namespace", "page_title", "page_is_redirect"
        wanted = b"%d" % namespace, b"0"
        return (
            (int(number), _title(title))
            for number, space, title, redirect in read_rows(self.table("page"), columns)
            if (space, redirect) == wanted and number != NULL
        )

    def category_links(self) -> Iterator[tuple[int, str]]:
        """The id of each page that is in a category, with that category's title.

        Since MediaWiki 1.45, a link has only `cl_target_id`, and the title is in `linktarget`.
        Before 1.44 it had only `cl_to`; in between, a row may have either.
        """
        path = self.table("categorylinks")
        present = read_columns(path)
        columns = [name for name in ("cl_target_id", "cl_to") if name in present]
        titles: dict[bytes, str] = {}
        if "cl_to" not in columns or ("cl_target_id" in columns and self._tables("linktarget")):
            rows = read_rows(self.table("linktarget"), ("lt_id", "lt_namespace", "lt_title"))
            titles = {key: _title(title) for key, space, title in rows if space == b"%d" % CATEGORY}
        named, own_title = "cl_to" in columns, lru_cache(1 << 20)(_title)
        for row in read_rows(path, ["cl_from", *(columns or ["cl_target_id"])]):
            if (title := titles.get(row[1]) or (named and own_title(row[-1]))) and row[0] != NULL:
                yield int(row[0]), title

    def language_links(self, language: str) -> dict[int, str]:
        """For each page that has one, the title of the whole page in another language."""
        codes = {b"'%b'" % code.encode() for code in (wiki_code(language), base_language(language))}
        rows = read_rows(self.table("langlinks"), ("ll_from", "ll_lang", "ll_title"))
        links = ((number, _title(title)) for number, code, title in rows if code in codes)
        return {int(n): title for n, title in links if title and "#" not in title and n != NULL}

    def articles(self, ids: Collection[int] | None = None) -> Iterator[Page]:
        """All articles, or those with these ids. Files that cannot hold any are skipped."""
        left = None if ids is None else set(ids)
        for path in self.exports():
            if left is not None and not _may_hold(path, left):
                continue
            for page in read_pages(path):
                if left is None or page.id in left:
                    if page.namespace == ARTICLE and not page.redirect:
                        yield page
                    if left:
                        left.remove(page.id)
                        if not left:
                            return

    def _tables(self, name: str) -> list[Path]:
        matches = ((path, _TABLE.fullmatch(path.name)) for path in self.files)
        return [path for path, match in matches if match and match["table"] == name]

    def _missing(self, what: str) -> InputError:
        return InputError.at(
            self.folder, None, f"it lacks {what}; get that from dumps.wikimedia.org"
        )


def _title(value: bytes) -> str:
    return text(value).replace("_", " ")


def _may_hold(path: Path, ids: Collection[int]) -> bool:
    ends = _ID_RANGE.search(path.name)
    return any(not ends or int(ends[1]) <= number <= int(ends[2]) for number in ids)
