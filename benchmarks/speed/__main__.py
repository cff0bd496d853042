"""python -m benchmarks.speed DATA [PART]..."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from . import targets
from .features import SIZES, features
from .measure import help_text, other_text, run, save, unseen_text

MANUALS = ("/usr/share/gimp/2.0/help/en", "/usr/share/doc/postgresql-doc-15/html")
PARTS = {
    part.__name__: part
    for part in (
        *(targets.pipe, targets.tokens, targets.profile, targets.sentence, targets.start),
        *(targets.neural, targets.scale, targets.cores),
    )
}


def print_rows(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A Markdown table, a row as soon as it is measured."""
    print("\n|", " | ".join(header), "|\n|" + " --- |" * len(header))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


@click.command()
@click.argument("data", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice([*PARTS, "features"]))
@click.option("--dictionary", type=Path, default="/usr/share/dictd/gcide.dict.dz")
@click.option(
    "--manual", "manuals", type=Path, multiple=True, default=MANUALS, help="Of HTML pages."
)
@click.option("--moses", type=click.Path(exists=True), help="Moses's tokenizer.perl, to time too.")
@click.option("--patience", default=600.0, help="Leave out runs of more seconds than this.")
@click.option("--only", default="", help="Time the features whose names match this pattern.")
def main(
    data: Path,
    parts: tuple[str, ...],
    dictionary: Path,
    manuals: tuple[Path, ...],
    moses: str | None,
    patience: float,
    only: str,
) -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sizes = {
            "help": save(folder / "help", help_text(data)),
            "unseen": save(folder / "unseen", unseen_text(manuals)),
            "other": save(folder / "other", other_text(data, dictionary), 100_000),
        }
        for name, lines in sizes.items():
            print(f"{name}: {lines:,} lines of {os.path.getsize(folder / name) / lines:.0f} bytes")
        if moses:
            (folder / targets.MOSES).symlink_to(Path(moses).resolve())
        save(folder / "one", ["Choose File - Open to open /etc/hosts."])
        run(f"qtleap gazetteer build -s en -t de {data}/catalogs/de/libreoffice -o labels", folder)
        chosen = [part for name, part in PARTS.items() if name in parts or not parts]
        if chosen:
            rows = (row for part in chosen for row in part(folder))
            print_rows(["job", "ours", "peer", "ratio", "target"], rows)
        if "features" in parts or not parts:
            header = ["feature", *(f"{size:,}" for size in SIZES)]
            print_rows(header, features(folder, data, patience, only))


if __name__ == "__main__":
    main()
