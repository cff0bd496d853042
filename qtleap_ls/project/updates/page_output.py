"""Reading a page's output: the records of its lock file, brought in line with what it now has."""

import re

from ...core.document import Languages
from ...core.errors import InputError
from ...core.files import InMemory, lock_path
from ...formats.documents import find_format
from .base import Mode, NoRecordError
from .edits import Edits, adopt, find_edits
from .lock import damaged
from .output import Output
from .page_source import PageSource
from .units import cut, join, newline_of

_CONFLICT = re.compile(r"(?m)^(?:<{7}|>{7}) ")


class PageOutput:
    """`text` is empty if the page is to be written anew, as its source is saved."""

    def __init__(
        self, found: Output, source: PageSource, format: str, language: str, mode: Mode
    ) -> None:
        self.records = records = found.lock.records if found.lock else []
        self.edits = Edits(found.lock.order if found.lock else [])
        self.text, self._newline, self._encode = "", source.newline, source.encode
        if records and (records[0].source.text or records[-1].source.text or len(records) < 2):
            raise damaged(lock_path(found.path))
        if not found.data:
            for record in records:  # whoever deletes a page wants new drafts
                if record.state == "draft":
                    record.target, record.state = [record.source], "untranslated"
        elif records or mode != "overwrite":
            data = InMemory.of(str(found.path), found.data)
            self._read(data, source, format, language, mode)

    def encode(self, text: str) -> bytes:
        return self._encode(text.replace("\n", self._newline))

    def _read(
        self, path: InMemory, source: PageSource, format: str, language: str, mode: Mode
    ) -> None:
        layout = find_format(format).read(path, Languages(language, language)).layout
        assert layout
        parts = list(layout.parts())
        page = [unit for unit, _, _ in cut(parts)]
        text = join(page)
        if mode != "overwrite":
            if (mark := _CONFLICT.search(text)) and not _CONFLICT.search(source.text):
                line = text.count("\n", 0, mark.start()) + 1
                raise InputError.at(path, line, "git has marked a conflict here; resolve it first")
            if not self.records and text == source.text:  # a mere copy
                return
            self.text, self._newline, self._encode = text, newline_of(parts), layout.encode
        if self.records:
            self.edits = find_edits(self.edits.order, page)
        elif mode == "adopt":
            self.records, self.edits = adopt(source.records, page)
        else:
            raise NoRecordError(str(path))
