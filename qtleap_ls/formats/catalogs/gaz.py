"""D5.7's gazetteer files (section 4.2): a list for each language, paired by identifiers.

`toy.en-cs.en.gaz` and `toy.en-cs.cs.gaz` each hold lines of an identifier, a tab and an expression.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

from ...core.errors import ConfigError, InputError
from ...core.files import StrPath, open_output, read_lines
from ...core.languages import language_code

_LANGUAGE = r"[a-z]{2,3}(?:[-_][a-z0-9]{2,4})*(?:@[a-z]+)?"
_NAME = re.compile(rf"(?i)(|.*\.)({_LANGUAGE})\.gaz(?:\.(?:gz|bz2|xz|zst))?")


def split_name(path: Path) -> tuple[str, str]:
    """What a list's name shares with its partner's, and its language."""
    if not (match := _NAME.fullmatch(path.name)):
        raise InputError.at(path, None, "the name has no language; name it like toy.en-cs.en.gaz")
    return match[1].lower(), language_code(match[2])


def sibling_lists(path: Path) -> dict[str, Path]:
    """All the lists of the gazetteer that this one belongs to, by language."""
    stem, language = split_name(path)
    named = {p: split_name(p) for p in sorted(path.parent.iterdir()) if _NAME.fullmatch(p.name)}
    return {code: p for p, (shared, code) in named.items() if shared == stem} | {language: path}


def read_gaz(source_list: StrPath, target_list: StrPath) -> Iterator[tuple[str, str, str]]:
    """Each identifier with its expression and translation, in the source list's order."""
    sources, targets = _read_list(source_list), _read_list(target_list)
    for path, entries, other in (source_list, sources, targets), (target_list, targets, sources):
        for identifier, (line, _) in entries.items():
            if identifier not in other:
                fix = f"{identifier} is missing from the other list; add it there, or remove it"
                raise InputError.at(path, line, fix)
    for identifier, (_, expression) in sources.items():
        if expression and (translation := targets[identifier][1]):
            yield identifier, expression, translation


def write_gaz(
    prefix: StrPath,
    source_language: str,
    target_language: str,
    entries: Iterable[tuple[str, str, str]],
    compress: bool = False,
) -> tuple[Path, Path]:
    """Write (identifier, expression, translation) rows as `PREFIX.en-cs.en.gaz` and its partner."""
    if os.path.basename(prefix) in ("", "-", ".", ".."):
        raise ConfigError(f"'{prefix}' cannot start the two lists' names; give one like out/editor")
    stem = f"{prefix}.{source_language}-{target_language}"
    suffix = "gaz.gz" if compress else "gaz"
    paths = Path(f"{stem}.{source_language}.{suffix}"), Path(f"{stem}.{target_language}.{suffix}")
    with ExitStack() as stack:
        files = [stack.enter_context(open_output(path)) for path in paths]
        for identifier, *expressions in entries:
            name = "_".join(identifier.split())
            for file, expression in zip(files, expressions, strict=True):
                file.write(f"{name}\t{_one_line(expression)}\n".encode())
    return paths


def _one_line(expression: str) -> str:
    return re.sub(r"[ \t\r\n]+", " ", expression).strip()


def _read_list(path: StrPath) -> dict[str, tuple[int, str]]:
    entries: dict[str, tuple[int, str]] = {}
    for line, text in read_lines(path):
        identifier, tab, expression = text.partition("\t")
        identifier, expression = identifier.strip(), expression.strip()
        if not expression and (not identifier or identifier.startswith("#")):
            continue
        if not tab or not identifier or "\t" in expression:
            raise InputError.at(path, line, "write an identifier, one tab, and an expression")
        if identifier in entries:
            fix = f"{identifier} is also on line {entries[identifier][0]}; rename one of the two"
            raise InputError.at(path, line, fix)
        entries[identifier] = line, expression
    return entries
