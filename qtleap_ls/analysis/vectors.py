"""Word vectors: read from word2vec or GloVe files or a spaCy model, or trained on a corpus."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedIOBase
from itertools import chain, islice
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..core.errors import ConfigError, InputError, MissingError, needs_extra
from ..core.files import StrPath, extension, open_bytes, open_output, read_lines, write_lines
from ..core.progress import track
from .models import find_spacy, is_pipeline_name

Floats = NDArray[np.float32]
WordVectors = Iterator[tuple[str, Floats]]

MAX_DIMENSIONS = 10_000
_NUMBER = re.compile(r"-?\d+(\.\d+)?(e-?\d+)?")
_HEADER = re.compile(r"\s*(\d+)\s+(\d+)\s*")


class Vectors:
    """Words, each with its row of `matrix`. Look-up is exact, case included."""

    def __init__(self, words: Iterable[str], matrix: Floats) -> None:
        self.words = list(words)
        self.matrix = np.asarray(matrix, np.float32)
        if self.matrix.ndim != 2 or len(self.matrix) != len(self.words):
            raise ConfigError("give a matrix with one row for each word")
        # Of a repeated word, the first and commonest entry counts.
        self.rows = dict(zip(reversed(self.words), reversed(range(len(self.words))), strict=True))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.rows

    def __getitem__(self, word: str) -> Floats:
        vector: Floats = self.matrix[self.rows[word]]
        return vector

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two known words."""
        return float(unit(self[first]) @ unit(self[second]))

    def save(self, path: StrPath) -> None:
        """Write word2vec's format: binary if the name ends in `.bin`, and otherwise text."""
        header = f"{len(self)} {self.matrix.shape[1]}"
        entries = zip((re.sub("[ \n]", "_", word) for word in self.words), self.matrix, strict=True)
        if extension(path) == ".bin":
            with open_output(path) as file:
                file.write(f"{header}\n".encode())
                file.writelines(b"%b %b\n" % (w.encode(), v.tobytes()) for w, v in entries)
        else:
            write_lines(path, chain([header], (" ".join([w, *map(str, v)]) for w, v in entries)))


def unit(vectors: Floats) -> Floats:
    """A vector, or each row of a matrix, at length one. Zero stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Floats = vectors / np.maximum(lengths, np.float32(1e-12))
    return scaled


def load_vectors(source: StrPath, limit: int | None = None) -> Vectors:
    """Read a file or a spaCy model; `limit` keeps only a file's first, and commonest, words.

    A file is word2vec text, GloVe or, if named `.bin`, word2vec binary; it may be compressed.
    """
    path = Path(source)
    if path.is_dir() or (not path.exists() and is_pipeline_name(str(source))):
        return _from_spacy(source)
    if not path.exists():
        raise InputError.at(source, None, "no such file; give word vectors or a spaCy model")
    entries = _read_binary(source) if extension(source) == ".bin" else _read_text(source)
    words, numbers = [], bytearray()
    for word, vector in track(islice(entries, limit), "word vectors read"):
        words.append(unicodedata.normalize("NFC", word))
        numbers += vector.data
    if not words:
        raise InputError.at(source, None, "it has no word vectors; give a word2vec or GloVe file")
    matrix = np.frombuffer(numbers, np.float32).reshape(len(words), -1)
    if not np.isfinite(matrix).all():
        word = words[int(np.isfinite(matrix).all(axis=1).argmin())]
        raise InputError.at(source, None, f"the vector of {word!r} is not finite; remove it")
    return Vectors(words, matrix)


def train_vectors(
    sentences: Iterable[Sequence[str]],
    *,
    size: int = 100,
    window: int = 5,
    min_count: int = 5,
    epochs: int = 5,
    skip_gram: bool = True,
    seed: int = 1,
    workers: int = 1,
) -> Vectors:
    """Train word2vec on sentences that can be read again and again, as each epoch reads them.

    With one worker, a seed always gives the same vectors.
    """
    with needs_extra("analysis"):
        from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec

    if isinstance(sentences, Iterator):
        raise ConfigError("word2vec reads its corpus several times; give a list, not an iterator")
    corpus = _SplitSentences(sentences, MAX_WORDS_IN_BATCH)
    model = Word2Vec(
        vector_size=size,
        window=window,
        min_count=min_count,
        sg=int(skip_gram),
        seed=seed,
        workers=workers,
    )
    model.build_vocab(corpus)
    if not len(model.wv):
        raise InputError(f"no word occurs {min_count} times or more; give a larger corpus")
    model.train(corpus, total_examples=model.corpus_count, epochs=epochs)
    return Vectors(model.wv.index_to_key, model.wv.vectors)


class _SplitSentences:
    """A corpus with its long sentences split, since gensim silently drops their ends."""

    def __init__(self, sentences: Iterable[Sequence[str]], length: int) -> None:
        self.sentences, self.length = sentences, length

    def __iter__(self) -> Iterator[list[str]]:
        for words in track(self.sentences, "sentences in this pass of word2vec"):
            for start in range(0, len(words), self.length):
                yield list(words[start : start + self.length])


def _from_spacy(name: StrPath) -> Vectors:
    """Read the files directly, which is several times quicker than loading the vocabulary."""
    folder = find_spacy(name) / "vocab"
    from spacy.strings import get_string_id

    rows = msgspec.msgpack.decode((folder / "key2row").read_bytes())
    if not rows:
        raise MissingError(f"{name} has no word vectors; use an md or lg model, or a vector file")
    words = msgspec.json.decode((folder / "strings.json").read_bytes())
    strings = {get_string_id(word): word for word in words}
    keys = [key for key in rows if key in strings]
    table = np.load(folder / "vectors", mmap_mode="r")
    return Vectors(map(strings.__getitem__, keys), table[[rows[key] for key in keys]])


def _read_text(path: StrPath) -> WordVectors:
    size = count = announced = 0
    for number, line in read_lines(path):
        if not line.strip():
            continue
        if not size and (header := _HEADER.fullmatch(line)):
            announced, size = map(int, header.groups())
            continue
        # Only ASCII separates fields: a no-break space may be part of a word.
        fields = line.replace("\t", " ").rstrip(" ").split(" ")
        size = size or len(fields) - 1
        try:
            vector = np.array(fields[-size:], np.float32)
        except ValueError:
            vector = None
        # Some of GloVe's words have spaces in them, but a number after the word is one too many.
        if (
            vector is None
            or not 0 < size < len(fields)
            or any(map(_NUMBER.fullmatch, fields[1:-size]))
        ):
            expected = f"expected a word and {size or 'its'} numbers; name a binary file .bin"
            raise InputError.at(path, number, expected)
        count += 1
        yield " ".join(fields[:-size]), vector
    if count < announced:
        raise _truncated_error(path, count, announced)


def _read_binary(path: StrPath) -> WordVectors:
    with open_bytes(path) as file:
        header = _HEADER.fullmatch(file.readline(100).decode("latin-1"))
        if not header or not 0 < int(header[2]) <= MAX_DIMENSIONS:
            raise InputError.at(path, 1, "this is not word2vec's binary format; give a text file")
        announced, size = map(int, header.groups())
        for count in range(announced):
            word, data = _read_word(file), file.read(4 * size)
            if len(data) < 4 * size:
                raise _truncated_error(path, count, announced)
            yield word, np.frombuffer(data, "<f4")


def _read_word(file: BufferedIOBase) -> str:
    word = bytearray()
    while (byte := file.read(1)) not in (b" ", b""):
        word += byte
    # word2vec cuts long words at a byte, which may be in the middle of a character.
    return word.lstrip(b"\n").decode(errors="replace")


def _truncated_error(path: StrPath, count: int, announced: int) -> InputError:
    return InputError.at(path, None, f"it ends after {count} of {announced} words; copy it again")
