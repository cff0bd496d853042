"""From a raw corpus to a ranked list of multiword expressions (D5.7 Figure 6)."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import ConfigError, InputError, needs_extra
from ..core.files import StrPath, as_paths, open_bytes
from .compositionality import MIN_OCCURRENCES, STOP_WORDS, default_epochs, score_expressions
from .counts import MEMORY, TOP, count_candidates
from .filters import COHESION, nested, plausible
from .lists import Expression
from .words import read_words


def mine(
    corpus: StrPath | Iterable[StrPath],
    language: str = "en",
    *,
    format: str | None = None,
    min_count: int | None = None,
    top: float = TOP,
    cohesion: float = COHESION,
    epochs: int | None = None,
    memory: int = MEMORY,
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[Expression]:
    """The expressions of some text or CoNLL-U files, the least compositional first."""
    if min_count is not None and min_count < MIN_OCCURRENCES:
        raise ConfigError(f"word2vec needs {MIN_OCCURRENCES} occurrences; raise the minimum count")
    with needs_extra("lexical"):
        import_module("gensim")  # now, and not after hours of counting
    with _rereadable(as_paths(corpus)) as paths:
        counts = count_candidates(read_words(paths, format), min_count, top, memory, jobs)
        stop_words = set(counts.commonest[:STOP_WORDS])
        candidates = list(plausible(counts.candidates, language, stop_words, cohesion))
        if not candidates:
            found = f"no expression stands out {counts.min_count} times in {counts.words:,} words"
            raise InputError(f"{found}; give a larger corpus, or lower --min-count and raise --top")
        texts = [candidate.text for candidate in candidates]
        epochs = epochs or default_epochs(counts.words)
        scores = score_expressions(paths, texts, counts.commonest, epochs, jobs, scheduler, format)
    kept = scores.keys() - nested(scores)
    expressions = [
        Expression(c.text, scores[c.text].compositionality, c.occurrences, c.association)
        for c in candidates
        if c.text in kept
    ]
    return sorted(expressions, key=lambda expression: expression.compositionality)


@contextmanager
def _rereadable(paths: list[Path]) -> Iterator[list[Path]]:
    """Each model reads the corpus again, so what comes through a pipe is copied to a file."""
    with TemporaryDirectory(prefix="qtleap-") as folder:
        files = []
        for number, path in enumerate(paths):
            if str(path) != "-" and path.is_file():
                # A worker has its own /dev/stdin, so links are followed here.
                files.append(path.resolve() if path.is_relative_to("/dev") else path)
                continue
            files.append(Path(folder, f"pipe-{number + 1}"))
            with open_bytes(path) as pipe, files[-1].open("wb") as copy:
                shutil.copyfileobj(pipe, copy)
        yield files
