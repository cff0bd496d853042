"""Merging a PO file with its new template, as msgmerge does when it makes no fuzzy matches.

An entry that has not changed keeps its bytes, and one that is gone becomes obsolete.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress

from ...core.errors import InputError
from ...core.files import StrPath
from .po_entries import PoEntry, PoFile, read_entries, read_po

Key = tuple[str, str]

_COMMENT_LINES = re.compile(r"(?m)(?:^[ \t]*+#.*(?:\n|\Z))++")
_CREATED = re.compile(r'(?m)^"POT-Creation-Date:.*\\n"')
_CHARSET = re.compile(r"(?i)(?<=charset=)[\w.:-]+")
_FROM_CODE = re.compile(r".*-format|(no-)?wrap|range:.*|\d+\.\.\d+")  # the flags of xgettext


def merge(template: StrPath, existing: StrPath, outdated: Mapping[int, bool]) -> bytes:
    new, old = read_po(template), read_po(existing)
    newline = "\r\n" if old.text.partition("\n")[0].endswith("\r") else "\n"
    obsolete = [entry for block in _obsolete_blocks(old) for entry in _uncommented(block, old)]
    earlier: dict[Key, deque[PoEntry]] = defaultdict(deque)
    for entry in *_messages(old), *obsolete:
        earlier[_key(entry)].append(entry)

    merged: list[str] = []
    retired: list[PoEntry] = []
    for entry in _messages(new):
        found = earlier[_key(entry)].popleft() if earlier[_key(entry)] else None
        if found and (found.plural != entry.plural or _is_stale(found, outdated)):
            retired += _previous(found, old)
            merged.append(_comments(entry, found, fuzzy=False) + _untranslated(entry))
        elif found and _rank(found) >= _rank(entry):
            merged.append(_comments(entry, found, found.is_fuzzy) + found.body)
        else:
            merged.append(_comments(entry, found or entry, entry.is_fuzzy) + entry.body)
    text = old.text
    if list(map(_lines, merged)) != [_lines(e.comments + e.body) for e in _messages(old)]:
        live = set(map(_key, _messages(new)))
        retired += [entry for entry in _messages(old) if _key(entry) not in live]
        entries = [_header(new, old), *merged, *_obsolete_entries(old, retired, live)]
        blocks = (newline.join(_lines(entry)) for entry in entries if entry)
        text = (2 * newline).join(blocks) + newline
    with suppress(UnicodeEncodeError):
        if old.keeps_charset:
            return text.encode(old.encoding)
    return _CHARSET.sub("UTF-8", text, count=1).encode()


def _key(entry: PoEntry) -> Key:
    return entry.key, entry.msgid


def _messages(file: PoFile) -> list[PoEntry]:
    return [entry for entry in file.entries if any(_key(entry))]


def _lines(text: str) -> list[str]:
    return [line.rstrip("\r") for line in text.split("\n") if line.strip()]


def _rank(entry: PoEntry) -> int:
    """A template may have translations too. A person's beats a fuzzy one, and that beats none."""
    return any(entry.translations) * (1 if entry.is_fuzzy else 2)


def _header(new: PoFile, old: PoFile) -> str:
    header = next((e.comments + e.body for e in old.entries[:1] if not any(_key(e))), "")
    created = _CREATED.search(new.text)
    return _CREATED.sub(lambda _: created[0], header) if created else header


def _comments(new: PoEntry, old: PoEntry, fuzzy: bool) -> str:
    """The translator's comments and flags from the old entry, and the developer's from the new."""
    flags = ["fuzzy"] * fuzzy + [flag for flag in new.flags if flag != "fuzzy"]
    flags += [f for f in old.flags if f not in ("fuzzy", *flags) and not _FROM_CODE.fullmatch(f)]
    previous = _marked(old, "|") if fuzzy else []
    if (
        set(flags) == set(old.flags)
        and previous == _marked(old, "|")
        and all(_words(new, mark) == _words(old, mark) for mark in ".:")
    ):
        return old.comments
    own = [*_translators(old), *_marked(new, "."), *_marked(new, ":")]
    flag_lines = ["#, " + ", ".join(flags).replace(":, ", ": ")] if flags else []
    return "".join(f"{line}\n" for line in (*own, *flag_lines, *previous))


def _marked(entry: PoEntry, mark: str) -> list[str]:
    return [line for line in _lines(entry.comments) if line.lstrip().startswith(f"#{mark}")]


def _words(entry: PoEntry, mark: str) -> list[str]:
    return [word for line in _marked(entry, mark) for word in line.lstrip()[2:].split()]


def _translators(entry: PoEntry) -> list[str]:
    return [line for line in _lines(entry.comments) if not re.match(r"\s*#[.:,=|]", line)]


def _untranslated(entry: PoEntry) -> str:
    return entry.head + ('msgstr ""' if entry.plural is None else 'msgstr[0] ""\nmsgstr[1] ""')


def _is_stale(entry: PoEntry, outdated: Mapping[int, bool]) -> bool:
    """Whether msgmerge took its translation from another message."""
    if not entry.is_fuzzy:
        return False
    previous = _previous(entry)
    return outdated.get(entry.line, bool(previous) and _key(previous[0]) != _key(entry))


def _previous(entry: PoEntry, file: PoFile | None = None) -> list[PoEntry]:
    """The entry that its `#|` lines tell of, with its translation; or none."""
    head = "".join(line.lstrip()[2:].lstrip() + "\n" for line in _marked(entry, "|"))
    with suppress(InputError):
        text = head + entry.body.removeprefix(entry.head)
        return list(read_entries(text, "", file.encoding if file else "UTF-8"))
    return []


def _obsolete_blocks(file: PoFile) -> Iterator[str]:
    """The comments that belong to no live entry."""
    ends, starts = [0, *(e.end for e in file.entries)], [*(e.start for e in file.entries), None]
    for start, end in zip(ends, starts, strict=True):
        yield from _COMMENT_LINES.findall(file.text[start:end])


def _uncommented(block: str, file: PoFile) -> list[PoEntry]:
    text = re.sub(r"(?m)^#~ ?", "", block.replace("#~|", "#|"))
    with suppress(InputError):  # it then stays as it is
        entries = list(read_entries(text, file.name, file.encoding))
        for entry in entries:
            entry.line = 0
        return entries
    return []


def _obsolete_entries(old: PoFile, retired: list[PoEntry], live: set[Key]) -> Iterator[str]:
    """The new ones and then the old ones. msgfmt allows each message once, obsolete or not."""
    taken = set(live)

    def commented(entries: list[PoEntry]) -> Iterator[str]:
        for entry in entries:
            if _key(entry) not in taken and (any(entry.translations) or _translators(entry)):
                taken.add(_key(entry))
                previous = [line.replace("#|", "#~|", 1) for line in _marked(entry, "|")]
                body = [f"#~ {line}" for line in _lines(entry.body)]
                yield "\n".join([*_translators(entry), *_marked(entry, ","), *previous, *body])

    yield from commented(retired)
    for block in _obsolete_blocks(old):
        entries = _uncommented(block, old)
        yield from [block] if taken.isdisjoint(map(_key, entries)) else commented(entries)
