"""The plugin interface: a block, and a pipeline of blocks."""

import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from .document import Document
from .errors import ConfigError
from .files import StrPath


class Block(ABC):
    """One step. Its constructor is its configuration, and `process` is its work.

    `requires` and `provides` name annotations, such as "tokens", "tree" or "translation".
    `reads` names the options that are files or folders to read, so that a resumed run or a
    worker can tell whether they have changed.
    """

    requires: Collection[str] = ()
    provides: Collection[str] = ()
    reads: Collection[str] = ()

    @classmethod
    def files(cls, options: Mapping[str, Any]) -> Iterator[StrPath]:
        """The files and folders that the block reads, given these arguments of its constructor."""
        for name in cls.reads:
            value = options.get(name)
            values = value if isinstance(value, list | tuple) else [value]
            yield from (path for path in values if isinstance(path, str | os.PathLike))

    @abstractmethod
    def process(self, doc: Document) -> Document:
        """Annotate the document and return it."""

    def stream(self, docs: Iterable[Document]) -> Iterator[Document]:
        """Process documents as they come, in order."""
        return map(self.process, docs)


class Pipeline(Block):
    """Blocks in order. `given` names the annotations that its input already has."""

    def __init__(self, blocks: Iterable[Block], given: Collection[str] = ()) -> None:
        self.blocks = list(blocks)
        available = set(given)
        for position, block in enumerate(self.blocks):
            if not isinstance(block, Block):
                raise ConfigError(f"{block!r} is not a block; give an instance of a Block class")
            for need in block.requires:
                if need not in available:
                    raise ConfigError(_explain_order(block, need, self.blocks[position + 1 :]))
            available.update(block.provides)
        self.requires = tuple(given)
        self.provides = tuple(sorted(available))

    def process(self, doc: Document) -> Document:
        for block in self.blocks:
            doc = _checked(block.process(doc))
        return doc

    def stream(self, docs: Iterable[Document]) -> Iterator[Document]:
        for block in self.blocks:
            docs = map(_checked, block.stream(docs))
        return iter(docs)


def _checked(doc: object) -> Document:
    if not isinstance(doc, Document):
        raise ConfigError(f"a block's process() returned {doc!r}; end it with `return doc`")
    return doc


def _explain_order(block: Block, need: str, later: list[Block]) -> str:
    name = type(block).__name__
    for other in later:
        if need in getattr(other, "provides", ()):
            return f"{name} requires {need!r}; move it after {type(other).__name__}"
    return f"{name} requires {need!r}; put a block that provides it first (see `qtleap blocks`)"
