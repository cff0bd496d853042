"""LSA and ESA, the count-based models of Barzegar et al., section IV, trained on documents."""

from __future__ import annotations

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import numpy as np

from ..analysis.vectors import Floats, Vectors, load_vectors
from ..core.errors import InputError
from ..core.files import StrPath, read_lines, read_text, visible_files
from ..core.progress import track
from ..core.versions import load_arrays, save_arrays
from .arrays import Matrix, sparse
from .words import words

KIND, VERSION = "concept vectors", 1


class ConceptVectors:
    """ESA's vectors: a word's weight in each document. The matrix is sparse."""

    def __init__(self, words: Iterable[str], matrix: Matrix) -> None:
        self.rows = {word: row for row, word in enumerate(words)}
        self.matrix = matrix

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def __getitem__(self, word: str) -> Floats:
        vector: Floats = self.matrix[[self.rows[word]]].toarray()[0]
        return vector

    def save(self, path: StrPath) -> None:
        arrays = {
            name: getattr(self.matrix, name) for name in ("data", "indices", "indptr", "shape")
        }
        vocabulary = np.frombuffer("\n".join(self.rows).encode(), np.uint8)
        save_arrays(path, KIND, VERSION, arrays | {"words": vocabulary})

    @classmethod
    def load(cls, path: StrPath) -> ConceptVectors:
        arrays = load_arrays(path, KIND, VERSION)
        parts = arrays["data"], arrays["indices"], arrays["indptr"]
        matrix = sparse().csr_array(parts, shape=arrays["shape"])
        return cls(arrays["words"].tobytes().decode().split("\n"), matrix)


def load_space(source: StrPath) -> Vectors | ConceptVectors:
    """ESA's vectors from their archive, or any that `load_vectors` reads."""
    return ConceptVectors.load(source) if _is_archive(source) else load_vectors(source)


def _is_archive(source: StrPath) -> bool:
    if not Path(source).is_file():
        return False
    with open(source, "rb") as file:
        return file.read(4) == b"PK\3\4"


def read_documents(corpus: StrPath) -> Iterator[list[str]]:
    """The words of each file in a folder, or of each line in a file."""
    if Path(corpus).is_dir():
        return (words(read_text(path)) for path in visible_files(corpus))
    return (words(line) for _, line in read_lines(corpus))


def train_space(
    corpus: StrPath, method: str, size: int | None = None, min_count: int = 5
) -> Vectors | ConceptVectors:
    """Train "lsa" or "esa" on a file or a folder. Each method has its own default `size`."""
    train = train_esa if method == "esa" else train_lsa
    return train(read_documents(corpus), min_count=min_count, **({"size": size} if size else {}))


def train_lsa(documents: Iterable[list[str]], size: int = 300, min_count: int = 5) -> Vectors:
    """Latent semantic analysis: the strongest directions of the word-by-document matrix."""
    vocabulary, matrix = _tf_idf(documents, min_count)
    from scipy.sparse.linalg import svds

    size = min(size, min(matrix.shape) - 1)
    start = np.random.default_rng(1).random(min(matrix.shape), np.float32)
    directions, strengths, _ = svds(matrix, size, v0=start, return_singular_vectors="u")
    return Vectors(vocabulary, (directions * np.sqrt(strengths))[:, ::-1])


def train_esa(
    documents: Iterable[list[str]], size: int = 1500, min_count: int = 5
) -> ConceptVectors:
    """Explicit semantic analysis: each word keeps the `size` documents where it weighs most."""
    vocabulary, matrix = _tf_idf(documents, min_count)
    for row in np.flatnonzero(np.diff(matrix.indptr) > size):
        weights = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]]
        weights[np.argpartition(weights, -size)[:-size]] = 0
    matrix.eliminate_zeros()
    return ConceptVectors(vocabulary, matrix)


def _tf_idf(documents: Iterable[list[str]], min_count: int) -> tuple[list[str], Matrix]:
    """Words, commonest first, and their TF-IDF in each document, whose length is scaled to one."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    rows, counts, ends = array("i"), array("f"), array("q", [0])
    for document in track(filter(None, documents), "documents read"):
        found = Counter(document)
        rows.extend(map(numbers.__getitem__, found))
        counts.extend(found.values())
        ends.append(len(rows))
    matrix = sparse().csc_array((counts, rows, ends), (len(numbers), len(ends) - 1)).tocsr()
    totals = matrix.sum(axis=1)
    kept = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals >= min_count)]
    matrix = matrix[kept]
    if min(matrix.shape) < 2:
        need = f"two documents, and two words that occur {min_count} times"
        raise InputError(f"the corpus is too small; it needs at least {need}")
    document_counts = np.diff(matrix.indptr)
    matrix.data = 1 + np.log(matrix.data)
    matrix.data *= np.repeat(np.log((matrix.shape[1] + 1) / document_counts), document_counts)
    matrix.data /= np.sqrt(matrix.power(2).sum(axis=0))[matrix.indices]
    vocabulary = list(numbers)
    return [vocabulary[row] for row in kept], matrix
