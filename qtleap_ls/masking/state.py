"""The state file, through which qtleap-pre tells qtleap-post what each placeholder stands for.

It is text: a version line, a line of settings, a JSON record for each line, and an end mark.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

import msgspec

from ..core.document import Segment
from ..core.errors import ConfigError, InputError
from ..core.files import StrPath
from ..core.masked import Masked
from ..core.versions import check_version, version_line

KIND, VERSION = "state", 1
_END = b"# end"
_DISCARD = "discard the output"


class Header(msgspec.Struct):
    style: str
    settings: dict[str, Any] = {}  # whatever else post must know, such as Moses's factors


class Record(msgspec.Struct, array_like=True, gc=False):
    masked: Masked
    ending: str = "\n"
    bom: str = ""


_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Record)


def encode_records(segments: Iterable[Segment]) -> bytes:
    return _encoder.encode_lines(
        [Record(s.masked, s.margins[1], s.margins[0]) for s in segments if s.masked]
    )


@contextmanager
def write_state(path: StrPath, header: Header) -> Iterator[BinaryIO]:
    """Open a state file for records. Only a run that ends well gives it its end mark."""
    if os.path.isfile(path):
        with open(path, "rb") as old:
            if not f"# qtleap {KIND} ".encode().startswith(old.read(15)):
                raise ConfigError(f"{path} exists and is not a state file; choose another name")
    with open(path, "wb") as file:
        file.write(f"{version_line(KIND, VERSION)}\n".encode() + _encoder.encode(header) + b"\n")
        file.flush()
        yield file
        file.write(_END + b"\n")


class StateReader:
    """Reads records as the engine's lines arrive, while pre may still be writing later ones."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.count = 0
        first = file.readline(100).decode(errors="replace").removeprefix("\ufeff")
        if not first:
            raise self._error(None, "the state is empty; run qtleap-pre with this --state first")
        check_version(file.name, first, KIND, VERSION)
        try:
            self.header = msgspec.json.decode(file.readline(), type=Header)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self._error(2, "the state is cut off or damaged; run qtleap-pre again") from error

    def take(self, count: int) -> list[Record]:
        """The records of the next `count` lines."""
        records = []
        for line in islice(self._file, count):
            try:
                records.append(_decoder.decode(line))
            except (msgspec.DecodeError, UnicodeError) as error:
                if line.startswith(_END):
                    raise self._mismatch(f"more than {self.count:,}", self.count) from None
                damaged = f"the state is cut off or damaged; {_DISCARD}"
                raise self._error(self.count + 3, damaged) from error
            self.count += 1
        if len(records) < count:
            raise self._cut_off()
        return records

    def finish(self) -> None:
        """Check that the engine's lines and the state end together."""
        for unanswered, line in enumerate(self._file):
            if line.startswith(_END):
                if unanswered:
                    raise self._mismatch(f"{self.count:,}", self.count + unanswered)
                return
        raise self._cut_off()

    def _mismatch(self, answered: str, asked: int) -> InputError:
        counts = f"the engine gave {answered} lines for the state's {asked:,}"
        return self._error(None, f"{counts}; it must give a line for a line, so {_DISCARD}")

    def _cut_off(self) -> InputError:
        causes = "qtleap-pre did not finish, or the engine added lines or stopped early"
        return self._error(
            None, f"the state is cut off at line {self.count:,}: {causes}; {_DISCARD}"
        )

    def _error(self, line: int | None, message: str) -> InputError:
        return InputError.at(self._file.name, line, message)
