"""Telling a structured file from plain text, so that its syntax is never translated as prose.

A file that no format claims is text, unless its name or its first lines say otherwise. So
`corpus.en` is text, and `guide.rst` is refused with the way forward.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from ..core.errors import InputError
from ..core.files import BOM, StrPath, display_name, extension, read_chunks
from .documents import FORMATS, PAGES, find_format, format_names

_HEAD = 8192  # characters; a licence may come before a catalog's first message

_PO4A = "extract a PO file with po4a, and translate that"
_OKAPI = "extract XLIFF with Okapi's tikal or your CAT tool, and translate that"
_CATALOG = "convert it to PO or XLIFF, and translate that"
# What each is, its extensions, and the way forward. No extension is a language's two-letter code.
_KINDS = (
    ("reStructuredText", ".rst .rest", "run sphinx-build -b gettext, and translate its .pot files"),
    ("AsciiDoc", ".adoc .asciidoc", _PO4A),
    ("a man page", ".man .roff .mdoc", _PO4A),
    ("POD", ".pod", _PO4A),
    ("TeX", ".tex .latex .texi .texinfo", _PO4A),
    (
        "XML",
        ".xml .dita .ditamap .docbook .dbk .page .sgml .svg .ui .xaml .plist .stringsdict",
        "extract a PO file with itstool or po4a, and translate that",
    ),
    (
        "an office document",
        ".docx .doc .odt .fodt .rtf .pptx .ppt .odp .xlsx .xls .ods .idml .epub .pdf",
        _OKAPI,
    ),
    ("a table", ".csv .tsv", _OKAPI),
    ("subtitles", ".srt .vtt .ass", _OKAPI),
    ("an archive", ".zip .tar .mqxlz .sdlppx .xlz", "unpack it, and translate the files in it"),
    ("a compiled catalog", ".mo .gmo .qm", "translate the catalog that it was made from"),
    ("a memory or a termbase", ".tmx .tbx .gaz", "give it as --memory or --glossary"),
    ("a treebank", ".conllu", "translate its text"),
    ("markup", ".org .textile .wiki .mediawiki .typ .ipynb .rmd .qmd", "convert it to Markdown"),
    ("JSON", ".jsonl .jsonc .json5", _CATALOG),
    ("a list of keys and values", ".ini .toml .cfg .conf .desktop", _CATALOG),
    ("an app's catalog", ".rc", _CATALOG),
    (
        "source code",
        ".py .js .jsx .tsx .vue .css .php .rb .java .go .c .h .cpp .swift .bash .sql",
        "extract its messages with xgettext, and translate those",
    ),
)

_PREAMBLE = r"\A(?:\s*+<\?xml[^>]*+>)?(?:\s*+(?:<!--(?s:.*?)-->|<!DOCTYPE[^>]*+>))*+\s*+"
_COMMENTS = r"\A(?:\s*+(?:#|//).*+|\s*+/\*(?s:.*?)\*/|\s*+^---$)*+\s*+"
_KEY = r"[\w.-]++[ \t]*+="
_ENTRY = rf"(?:{_KEY}.*+(?:\n[ \t#}}].*+|\n)*+)"
_REST_OF_JSON = r"(?:.{8000}|(?s:.*)[]},]$)"  # a long line is cut off
_NESTED = r"\w[^<>]*+>\n[ \t]++<"
# Extensions, each with text that its files contain, and a pattern that prose does not match.
_SIGNATURES = (
    (".po", "msgid", rf'{_COMMENTS}(?:msgctxt\s.*+\s*+(?:".*+\s*+)*+)?msgid\s*+"(?s:.*)^\s?msgstr'),
    (".xlf", "xliff", rf"{_PREAMBLE}<(?:\w+:)?xliff\b"),
    (".ts", "<TS", rf"{_PREAMBLE}<TS\b"),
    (".resx", "<resheader", rf"{_PREAMBLE}<root\b"),
    (".html", "<", rf"(?i){_PREAMBLE}<html\b.*+\s*+\S|\A\s*+<!DOCTYPE html.*+\s*+<"),
    (".xml", "<resources", rf"{_PREAMBLE}<resources\b"),
    (".sgml", "<", rf"\A(?=\s*+<\?xml){_PREAMBLE}<\w|{_PREAMBLE}<{_NESTED}"),
    (".json", '"', rf'\A\s*+(?:\[\s*+)?\{{\s*+"(?:[^"\\\n]|\\.)*+"\s*+:{_REST_OF_JSON}'),
    (".strings", '";', rf'{_COMMENTS}"(?:[^"\\]|\\.)*+"\s*+=\s*+"(?:[^"\\]|\\.)*+";'),
    (".ini", "=", rf"{_COMMENTS}\[[\w .-]++\]\n\s*+{_KEY}"),
    (".properties .ftl", "=", rf"{_COMMENTS}(?:{_ENTRY}{{3}}|{_ENTRY}{{2}}\Z)"),
    (".ftl", "->\n", rf"{_COMMENTS}{_ENTRY}*?{_KEY}\s*+\{{ ?\$.*->$"),
    (
        ".yml",
        ":\n",
        rf"""{_COMMENTS}["']?[a-z][\w-]*+["']?:\n\s*+(?<=  )["']?[a-z][\w.-]*+["']?:""",
    ),
    (".rst", ".. ", r"(?:\A|\n\n)\.\. (?:[a-z][\w:-]*::(?: |$)|_[\w -]++:$)"),
    (".adoc", "= ", r"\A={1,2} \w.*+\n(?:.*+\n){0,2}:[\w-]++:|\A= \w.*+\n\n(?s:.*)^== \w"),
    (".man", "\n.S", r"^\.(?:TH|Dt) .*+\n(?s:.*)^\.S[Hh] "),
    (".pod", "=head1", r"(?:\A|\n\n)=head1 .*+\n\n"),
    (".tex", "\\begin{", r"^\\documentclass[\[{]"),
    (".srt", " --> ", r"\A(?:WEBVTT|1\n\d\d:\d\d:\d\d,\d+ --> )"),
    (".rtf", "{\\rtf", r"\A\{\\rtf"),
    (".pdf", "%PDF-", r"\A%PDF-\d"),
    (".bash", "#!/", r"\A#!/.*+\n\s*+\S"),
)

_MACHINE_NAME = (
    r"(?i)(?:.*[-_.])?(?:requirements|constraints)(?:[-_./].*)?"
    r"|robots|(?:app-)?ads|security|humans|llms(?:-full)?|sitemap|CMake\w+|conanfile|meson_options"
    r"|runtime|packages|apt|version|.*wordlist|\w*sums?|entry_points|top_level"
)
_MACHINE_LINE = (
    r"[\w.-]++(?:\[[\w, -]++\])? ?(?:[=~!<>]=|[<>]) ?\d.*|-[rce] \S+|\w++://\S+|[\da-f]{32,}\s.*"
    r"|(?i:user-agent|allow|disallow|sitemap|crawl-delay):.*"
)


def refuse_structured(path: StrPath) -> None:
    """For a file that no format claims. What comes through a pipe is left to `only_text`."""
    if advice := advice_for(extension(path)):
        raise _refusal(path, advice)
    is_stream = os.fspath(path).startswith("/dev/") or not os.path.isfile(path)
    if advice := _advice_by_content(head := "" if is_stream else _head(path)):
        raise _refusal(path, advice)
    if _is_for_programs(Path(path), head):
        raise _refusal(path, "this is read by programs; copy it")


def refuse_as_lines(path: StrPath) -> None:
    """For a command that takes nothing but lines of text. Those of a page will do."""
    suffix = extension(path)
    # Not plugins' formats: looking for them would delay every start.
    names = [name for name, format in FORMATS.items() if suffix in format.extensions]
    advice = "this is for qtleap translate" if names else advice_for(suffix)
    if advice and PAGES.keys().isdisjoint(names):
        raise InputError.at(path, None, f"{advice}; to mask its lines, give it on standard input")


def only_text(shards: Iterable[tuple[int, str]], path: StrPath) -> Iterator[tuple[int, str]]:
    """The shards of a stream, unless it starts as a structured file does."""
    head = ""
    for number, text in shards:
        if len(head) < _HEAD and (advice := _advice_by_content(head := head + text[:_HEAD])):
            raise _refusal(path, advice)
        yield number, text


def is_prose(path: Path) -> bool:
    """Whether a folder's `.txt` file is for people, unlike robots.txt."""
    head = _head(path)
    return not (_is_for_programs(path, head) or _advice_by_content(head))


def advice_for(suffix: str) -> str:
    """What a file with this extension is and how to get it translated; nothing for text."""
    return "this is {}; {}".format(*kind) if (kind := _kind_named(suffix)) else ""


def _kind_named(suffix: str) -> tuple[str, str] | None:
    return next(((name, fix) for name, suffixes, fix in _KINDS if suffix in suffixes.split()), None)


def _advice_by_content(head: str) -> str:
    head = head.removeprefix(BOM).replace("\r\n", "\n")
    if len(head) > 7 and 3 * head.count("\0", 0, 99) > len(head[:99]):
        return "this is binary, or UTF-16 without a BOM; save it as UTF-8"
    for suffixes, needle, pattern in _SIGNATURES:
        if needle in head and re.search(pattern, head, re.MULTILINE):
            wanted = set(suffixes.split())
            names = [n for n in format_names() if wanted.intersection(find_format(n).extensions)]
            if not names:
                return advice_for(min(wanted)) or f"this is a {suffixes} file; {_CATALOG}"
            options = " or ".join(f"--format {name}" for name in names)
            return f"this looks like a {' or '.join(sorted(wanted))} file; give {options}"
    return ""


def _is_for_programs(path: Path, head: str) -> bool:
    """By its name, unless it has a sentence, as a page of requirements does; or by its lines."""
    if extension(path) != ".txt":
        return False
    lines = [line.strip() for line in head.removeprefix(BOM).splitlines()]
    lines = [line for line in lines if line[:1] not in "#"]
    if any(re.fullmatch(_MACHINE_NAME, n) for n in (path.stem, f"{path.parent.name}/")):
        return not any(re.match(r"(?:[^\W\d]++,? ){2}[^\W\d]", line) for line in lines)
    return len(lines) > 1 and all(re.fullmatch(_MACHINE_LINE, line) for line in lines)


def _head(path: StrPath) -> str:
    with closing(read_chunks(path)) as chunks:
        return "".join(islice(chunks, 2))[:_HEAD]  # a last line with no ending is a chunk too


def _refusal(path: StrPath, advice: str) -> InputError:
    fix = f"{advice}, or give --format text to translate every line"
    return InputError.at(display_name(path), None, fix)
