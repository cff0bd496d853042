"""Which files of a folder are sources, which go with them, and which are left out."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from urllib.parse import unquote

from ..core.files import LOCK_SUFFIX, read_blocks
from .updates.lock import source_of
from .updates.orphans import outputs_in

# Only links count: a page that merely mentions `.env` must not get it published.
_LINK = re.compile(
    r"""(?:\]\(|^[ ]{0,3}\[[^\[\]^]++\]:[ ]*+|\burl\(|@import[ ]++
    |\b(?:src|srcset|href|poster|data)=)
    (?:"([^"\n]*+)"|'([^'\n]*+)'|<([^<>\n]*+)>|([^\s()<>]++))""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def walk(folder: Path, outputs: Collection[Path], left_out: dict[Path, str]) -> list[Path]:
    """Its visible files, also through links. `left_out` is told what was passed over, and why."""
    given = {path.resolve() for path in outputs}
    skipped = given.union(path.resolve() for path in _earlier_outputs(folder))

    def visit(place: Path, above: list[Path]) -> Iterator[Path]:
        for path in sorted(place.iterdir()):
            real = Path(os.path.realpath(path))
            if path.name.startswith("."):
                if not (
                    path.name.endswith(LOCK_SUFFIX) or path.name.startswith((".git", ".qtleap-"))
                ):
                    left_out[path] = "hidden"
            elif not skipped.isdisjoint([real, *(p for p in real.parents if p not in above)]):
                if real not in given:
                    left_out[path] = "an output"
            elif path.is_file():
                yield path
            elif not path.is_dir():
                left_out[path] = "no regular file"
            elif real in above:
                left_out[path] = "a link to a folder above it"
            else:
                yield from visit(path, [real, *real.parents, *above])

    root = folder.resolve()
    return list(visit(folder, [root, *root.parents]))


def hidden_files_of(page: Path, folder: Path) -> Iterator[Path]:
    """The hidden files of the folder that a page or a style sheet links to."""
    text = b"".join(read_blocks(page)).decode(errors="replace")
    root = os.path.abspath(folder)
    for link in set(map("".join, _LINK.findall(text))):
        # A `srcset` has several, each with its size.
        for name in link, *link.replace(",", " ").split():
            name = unquote(re.split("[#?]", name)[0])
            start = folder if name.startswith("/") else page.parent
            path = Path(os.path.abspath(start / name.lstrip("/")))
            if path.is_relative_to(root) and os.path.isfile(path):
                own = path.relative_to(root)
                if any(part.startswith(".") for part in own.parts):
                    yield folder / own


def _earlier_outputs(folder: Path) -> Iterator[Path]:
    """Files that were translated from this folder into it, and the folders that were made so."""
    root = Path(os.path.abspath(folder))
    for output, lock in outputs_in(root, below=True):
        source = source_of(output, lock.header)
        if source != output and source.is_relative_to(root) and lock.header.source != "-":
            yield output
            # `de/guide/a.md` from `guide/a.md` shows that all of `de` is an output.
            made, origin = output.parent, source.parent
            while made.name == origin.name and root not in (made, origin):
                made, origin = made.parent, origin.parent
            if output.stem == source.stem and not source.is_relative_to(made):
                yield made
