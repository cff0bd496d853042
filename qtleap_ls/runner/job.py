"""A job: work that is named and configured in plain data, so that any worker can build it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any, Generic, Protocol, TypeVar

from ..core.errors import ConfigError
from ..core.files import StrPath

Result = TypeVar("Result")


@dataclass(frozen=True)
class Job(Generic[Result]):
    """`factory` is "module:function". Each worker calls it once, with `config` as its keywords,
    and gets a function from a shard to a result. A shard's result must not depend on the others.

    `config` holds plain data and Scenarios. `returns` is the type of a result, such as
    `tuple[str, list[int]]`: anything that msgspec can decode, Structs and dataclasses included.
    If it `streams`, its function takes an iterable of shards, and yields a result for each.
    `files` are the files and folders that it reads, besides those of its Scenarios' blocks.
    """

    factory: str
    config: Mapping[str, Any]
    returns: type[Result]
    streams: bool = False
    files: Sequence[StrPath] = ()

    def build(self) -> Callable[[Iterable[Any]], Iterator[Result]]:
        module, _, name = self.factory.partition(":")
        try:
            factory = getattr(import_module(module), name)
        except (ImportError, AttributeError) as error:
            raise ConfigError(f"cannot load the job {self.factory}: {error}") from error
        work: Callable[[Any], Any] = factory(**self.config)
        return work if self.streams else partial(map, work)


class Pool(Protocol):
    """Workers that run one job."""

    capacity: int  # how many single shards may be under way

    def size(self) -> int:
        """How many workers there are now; at least one."""

    def submit(self, shards: list[Any]) -> Iterator[bytes]:
        """Start one worker on these. The iterator waits for each encoded result, or raises."""

    def close(self) -> None: ...
