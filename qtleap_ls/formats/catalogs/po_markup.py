"""Which markup a PO entry is written in, by what Sphinx and po4a say in its comments."""

import re

from ..inline import asciidoc, pod, rst
from ..inline.parts import Markup
from .po_entries import PoEntry

_TYPE = re.compile(r"^[ \t]*#\. type: ?([^\r\n]*)", re.MULTILINE)
_REFERENCES = re.compile(r"^[ \t]*#:([^\r\n]*)", re.MULTILINE)
_RST_FILE = re.compile(r"\.(?:rst|rest)\b|:docstring|\bof \w+\.\w")
_RST_PERHAPS = re.compile(r"\A\s*\Z|\.(?:txt|inc)\b|<\w+>")

# po4a's markups, each with the files that have it, and the types that only it has.
_PO4A = (
    (
        asciidoc.MARKUP,
        r"\.(?:adoc|asciidoc|asc)\b",
        r"Title ==|delimited block|Block title|Target for macro|Labeled list|Table$|Attribute :",
    ),
    (pod.POD, r"\.(?:pod|pm|pl)\b", r"=head\d|=item|textblock|verbatim$"),
    (pod.MAN, r"\.(?:[1-9][a-z]*|man)(?:\.in)?(?:[:\s]|$)", r"(?:TH|SH|SS|TP|IP|Sh|Dd|tbl table)$"),
)
_CODE_TYPE = re.compile(
    r"Fenced code block|Code fence info|verbatim$|delimited block [-.+/]|Target for macro"
    r"|Yaml Front Matter (?!.*(?i:title|description|summary|caption|keywords|tags|text))"
    r"|Content of: .*<(?:programlisting|screen|synopsis|pre|code|codeblock|script|style)>$"
    r"|groff code|(?:ds|de|ie|if|so)$|(?:verbatim|lstlisting|minted|(?:small)?example)$"
)
_TABLES = ("Table", "delimited block |")
# po4a takes the indent off a literal paragraph. It also leaves some prose unwrapped.
_PROSE = re.compile(r"[*_\[`\"(]|\.+ |\d+\. |- |[^\W\da-z]|(?s:.*) \+$", re.MULTILINE)


class Markups:
    """The markups of one catalog. An entry that shows none has that of the others."""

    def __init__(self, entries: list[PoEntry]) -> None:
        typed = [entry for entry in entries if "type:" in entry.comments]
        types = {_type(entry) for entry in typed}
        self._po4a = next(
            (one for one, _, own in _PO4A if any(re.match(own, kind) for kind in types)), None
        )
        self._is_sphinx = any(
            rst.is_certain(entry.msgid) and _RST_PERHAPS.search(_references(entry))
            for entry in entries
        )

    def of(self, entry: PoEntry) -> Markup | None:
        """None for a program's message, and for Markdown and XML, which HideIT knows."""
        if kind := _type(entry):
            markup = self._of_po4a(entry)
            is_table = markup is asciidoc.MARKUP and kind.startswith(_TABLES)
            if markup:
                return asciidoc.TABLE if is_table else markup
        if rst.is_certain(entry.msgid) and ".md" not in _references(entry):
            return rst.MARKUP
        if not self._is_sphinx and not _RST_FILE.search(entry.comments):
            return None
        references = _references(entry)
        is_rst = _RST_FILE.search(references) or (
            self._is_sphinx and _RST_PERHAPS.search(references)
        )
        return rst.MARKUP if is_rst else None

    def _of_po4a(self, entry: PoEntry) -> Markup | None:
        references = _references(entry)
        if "markdown-text" in entry.flags or re.search(r"\.(?:md|xml|html?)\b", references):
            return None
        named = (one for one, files, _ in _PO4A if re.search(files, references))
        guessed = pod.MAN if re.search("[BI]<[^<>]+>", entry.msgid) else None
        return next(named, self._po4a or guessed)

    def is_code(self, entry: PoEntry) -> bool:
        """Whether it is a listing, a file's name or the like."""
        if not (kind := _type(entry)):
            # Sphinx joins the lines of a paragraph, and not those of a literal block.
            is_block = "\n" in entry.msgid.strip() or entry.msgid.startswith((">>> ", "$ "))
            return is_block and ".rst" in _references(entry)
        if _CODE_TYPE.match(kind):
            return True
        if kind != "Plain text" or "no-wrap" not in entry.flags:
            return False
        markup = self._of_po4a(entry)
        if markup is pod.MAN:  # text between .nf and .fi, or .EX and .EE
            return True
        if markup is asciidoc.MARKUP:
            return not _PROSE.match(entry.msgid)
        return "markdown-text" in entry.flags and entry.msgid.startswith(("    ", "\t"))


def is_of_document(entry: PoEntry) -> bool:
    """Whether po4a or MyST took it from a document, where `_` and `&` mark no keys."""
    return bool(_type(entry)) or ".md:" in entry.comments


def _type(entry: PoEntry) -> str:
    found = _TYPE.search(entry.comments) if "type:" in entry.comments else None
    return found[1].strip() if found else ""


def _references(entry: PoEntry) -> str:
    return " ".join(_REFERENCES.findall(entry.comments))
