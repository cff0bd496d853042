"""Reading people's translations from TMX files, catalogs, and pairs of parallel text files."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from ..core.document import Segment
from ..core.errors import InputError
from ..core.files import StrPath, as_paths, visible_files
from ..core.languages import language_code
from ..core.text import Text
from ..formats.bilingual import FittedCatalog, PairReader, is_bilingual, with_siblings
from ..formats.catalogs.gaz import read_gaz
from ..formats.corpora.parallel import Partners, read_pair
from ..formats.languages import same_language

_KINDS = (
    "TMX, a catalog (.po, .mo, XLIFF, .gaz, an app's), or text files named like help.en and help.de"
)

Translations = Iterator[tuple[Path, Segment]]


def read_memory(paths: StrPath | Iterable[StrPath], source: str, target: str) -> Translations:
    """Each translation by a person, with its file; of a pair of files, that is the source's.

    A segment is final and in a context of its own. Markup that its format declares, such as
    TMX's inline codes, is spans on both sides. A file that several paths lead to counts once.
    """
    source, target = language_code(source), language_code(target)
    contexts = count(1)
    earlier: set[Path] = set()
    for path in as_paths(paths):
        reader = PairReader(source, target)
        is_new: dict[Path, bool] = {}
        for file, segment in _translations(path, reader):
            if file not in is_new:
                is_new[file] = file.resolve() not in earlier
                earlier.add(file.resolve())
            if is_new[file]:
                segment.context, segment.state = next(contexts), "final"
                yield file, segment
        if not is_new:
            raise InputError.at(path, None, _why_nothing(reader))


def memory_files(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    """Every file that `read_memory` may read for these paths, whatever the languages."""
    partners = Partners()
    found: list[Path] = []
    for path in as_paths(paths):
        files = _files(path)
        found += with_siblings(file for file in files if files[file])
        for file in files:
            if not files[file]:
                groups = (group for group in partners.of(file) if len(group) > 1)
                found += (partner for group in groups for partner in group.values())
    return list(dict.fromkeys(found))


def _files(path: Path) -> dict[Path, bool]:
    """Each with whether it is a catalog or the like, and not text."""
    if not path.exists():
        raise InputError.at(path, None, "there is no such file or folder")
    files = visible_files(path) if path.is_dir() else [path]
    return {file: is_bilingual(file, is_named=file == path) for file in files}


def _translations(path: Path, reader: PairReader) -> Translations:
    files = _files(path)
    bilingual = [file for file in files if files[file]]
    yield from reader.catalogs(bilingual, _from_catalog)
    for file, segments in reader.memories(bilingual):
        yield from _usable(file, segments)
    for left, right in reader.lists(bilingual):
        rows = enumerate(read_gaz(left, right), 1)
        yield from ((left, Segment(Text(a), Text(b), n, key=key)) for n, (key, a, b) in rows)
    for left, right in _pairs([file for file in files if not files[file]], reader):
        yield from _usable(left, read_pair(left, right))
    reader.check_partners()
    if not (bilingual or reader.languages):
        raise InputError.at(path, None, f"found no translations here; give {_KINDS}")


def _pairs(files: list[Path], reader: PairReader) -> list[tuple[Path, Path]]:
    """The source's and the target's file of each pair that one of these files belongs to."""
    partners, pairs = Partners(), {}
    for file in files:
        groups = list(partners.of(file))
        if sides := next(filter(None, map(reader.sides, groups)), None):
            pairs[sides[0]] = sides[1]
        elif all(len(group) == 1 for group in groups):
            for own, other in (reader.source, reader.target), (reader.target, reader.source):
                if any(same_language(code, own) for [code] in groups):
                    fix = f"its partner is missing; name that alike, with {other} for {own}"
                    raise InputError.at(file, None, fix)
    return list(pairs.items())


def _from_catalog(catalog: FittedCatalog) -> Translations:
    for file, segment in _usable(catalog.path, catalog.segments):
        if catalog.is_reversed and segment.target:
            segment.source, segment.target = segment.target, segment.source
            segment.accelerator, segment.msgid, segment.msgstrs = None, "", ()
        yield file, segment


def _usable(file: Path, segments: Iterable[Segment]) -> Translations:
    for segment in segments:
        is_filled = segment.target and segment.target.string.strip()
        if is_filled and segment.source.string.strip() and segment.state != "draft":
            yield file, segment


def _why_nothing(reader: PairReader) -> str:
    if reader.fitted or not reader.languages:
        return "nothing here is translated by a person; fuzzy and machine-made entries do not count"
    return f"{reader.mismatch()}; check -s and -t"
