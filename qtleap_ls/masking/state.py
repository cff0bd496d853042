"""The state file, through which qtleap-pre tells qtleap-post what each placeholder stands for.

It is text: a version line, a line of settings, a JSON record for each line, and an end mark.
Readers skip fields that they do not know, so the version rises only where that would change the
result: version 2 is written for a scenario with blocks after the engine, and otherwise version 1.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, BinaryIO, Literal

import msgspec

from ..core.document import Languages, Segment, State
from ..core.errors import ConfigError, InputError
from ..core.files import StrPath
from ..core.masked import Masked, TranslatedSlot
from ..core.scenario import Scenario
from ..core.text import Span
from ..core.versions import check_version, version_line

KIND, VERSION = "state", 2
_OWNER_ONLY = 0o600  # it holds what was hidden
_END = b"# end"
_DISCARD = "discard the output"


class Header(msgspec.Struct, omit_defaults=True):
    style: str
    settings: dict[str, Any] = {}  # whatever else post must know, such as Moses's factors
    languages: Languages | None = None
    context: Literal["line", "paragraph", "file"] = "line"
    scenario: Scenario | None = None  # only if it has blocks after the engine


class Record(msgspec.Struct, array_like=True, gc=False):
    """What restoring a line needs."""

    masked: Masked
    ending: str = "\n"
    bom: str = ""


class StoredSpan(msgspec.Struct, array_like=True):
    """A Span, with the indices of its partner and of its origin among the source's spans."""

    start: int
    end: int
    kind: str
    translations: dict[str, float]
    noun: int
    partner: int
    origin: int


class StoredSegment(msgspec.Struct, array_like=True):
    """A segment whose masked line does not tell all: Moses is shown spans, or it has a target."""

    source: str
    spans: list[StoredSpan]
    target_spans: list[StoredSpan] | None
    state: State


class _FullMasked(Masked, gc=False):
    slots: list[TranslatedSlot]  # type: ignore[assignment]


class FullRecord(Record, gc=False):
    """The same line of the file, with the fields that only rebuilding its segment needs."""

    masked: _FullMasked
    stored: StoredSegment | None = None


def _plain(value: Any) -> Any:
    """A block may give a span's translations as any mapping, and weigh them in NumPy's floats."""
    return dict(value) if isinstance(value, Mapping) else float(value)


_encoder = msgspec.json.Encoder(enc_hook=_plain)
_decoder = msgspec.json.Decoder(Record)


def encode_records(segments: Iterable[Segment]) -> bytes:
    return _encoder.encode_lines(
        [
            Record(masked, s.margins[1], s.margins[0])
            if s.target is None and len(masked.slots) == len(s.source.spans)
            else (masked, s.margins[1], s.margins[0], _stored_segment(s))
            for s in segments
            if (masked := s.masked)
        ]
    )


def _stored_segment(segment: Segment) -> StoredSegment:
    source, target = segment.source, segment.target
    target_spans = _stored_spans(target.spans, source.spans) if target else None
    return StoredSegment(source.string, _stored_spans(source.spans), target_spans, segment.state)


def _stored_spans(spans: list[Span], origins: Sequence[Span] = ()) -> list[StoredSpan]:
    own, theirs = ({id(span): at for at, span in enumerate(side)} for side in (spans, origins))
    return [
        StoredSpan(
            *(span.start, span.end, span.kind, span.translations, span.noun),
            partner=own.get(id(span.partner), -1),
            origin=theirs.get(id(span.origin), -1),
        )
        for span in spans
    ]


@contextmanager
def write_state(path: StrPath, header: Header) -> Iterator[BinaryIO]:
    """Open a state file for records. Only a run that ends well gives it its end mark."""
    if os.path.isfile(path):
        with open(path, "rb") as old:
            if not f"# qtleap {KIND} ".encode().startswith(old.read(15)):
                raise ConfigError(f"{path} exists and is not a state file; choose another name")
    version = VERSION if header.scenario else 1
    with open(path, "wb", opener=partial(os.open, mode=_OWNER_ONLY)) as file:
        if os.path.isfile(path):  # an older file keeps its mode
            with suppress(PermissionError):  # a file system without modes
                os.chmod(path, _OWNER_ONLY)
        file.write(f"{version_line(KIND, version)}\n".encode() + _encoder.encode(header) + b"\n")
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

    def take(self, count: int, in_full: bool = False) -> list[Record]:
        """The records of the next `count` lines; with `in_full`, each is a FullRecord."""
        decode = (msgspec.json.Decoder(FullRecord) if in_full else _decoder).decode
        records: list[Record] = []
        line = b""
        try:
            for line in islice(self._file, count):
                records.append(decode(line))
        except (msgspec.DecodeError, UnicodeError) as error:
            self.count += len(records)
            if line.startswith(_END):
                raise self._mismatch(f"more than {self.count:,}", self.count) from None
            damaged = f"the state is cut off or damaged; {_DISCARD}"
            raise self._error(self.count + 3, damaged) from error
        self.count += len(records)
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
