"""What an output's lock file says of its keys: the source of each translation, and whose it is."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, Struct, json

from ....core.files import lock_path, read_lines


class Recorded(NamedTuple):
    """A message when its output was last written. The state is that of a lock file's record."""

    source: str
    translation: str
    state: str


History = Mapping[str, Recorded]


class _Record(Struct):
    """A line of a lock file, if it has a message with its translation."""

    key: str
    source: str
    target: str
    state: str = "draft"
    retired: bool = False


def read_history(output: Path) -> History:
    """For a catalog that serves as a memory or a gazetteer. Only an update needs a sound lock."""
    history, decoder = {}, json.Decoder(_Record)
    for _, line in read_lines(lock_path(output)) if lock_path(output).is_file() else ():
        with suppress(DecodeError):
            if line and not (record := decoder.decode(line)).retired:
                history[record.key] = Recorded(record.source, record.target, record.state)
    return history


def is_outdated(history: History, key: str, source: str) -> bool:
    return key in history and history[key].source != source


def is_placeholder(history: History, key: str, source: str, translation: str) -> bool:
    """Whether a translation is empty, or the source again where that stands for none."""
    if translation != source:
        return not translation.strip()
    if recorded := history.get(key):
        return recorded.state == "untranslated"
    # Translation platforms export these. A short text or a name may be the same in both languages.
    return len(words := source.split()) >= 4 and any(map(str.islower, words))
